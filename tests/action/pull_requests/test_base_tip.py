"""A pull request's `base.sha` can be old, so trusted files come from the base branch's tip."""

import pytest


@pytest.mark.parametrize("checkout", ["full", "none"])
@pytest.mark.parametrize("action", ["opened", "synchronize"])
def test_a_mended_config_reaches_an_open_pull_request(project, tmp_path, action, checkout):
    project.configure("pull_requests: {comment: sometimes}")
    pull = project.open_pull()
    project.configure("pull_requests: {comment: always}")
    project.push(pull, {"README.md": "Shop"})
    (empty := tmp_path / "runner").mkdir()

    assert project.review(pull, action, cwd=empty if checkout == "none" else None).exit_code == 0
    assert "round totals" in project.comment(pull).body
    assert len(project.github.requests) <= 8


@pytest.mark.parametrize("state", ["open", "closed"])
def test_a_new_llmignore_holds_for_an_older_pull_request(project, github, writer, tmp_path, state):
    pull = project.open_pull()
    project.repo.commit("chore: hide prices", {".llmignore": "shop/prices.py\n"})
    pull.state = state
    command = github.add_comment(pull.number, "/ripplenote message", "maintainer")
    (empty := tmp_path / "runner").mkdir()

    project.run(github.events.issue_comment(command), cwd=empty)

    assert "round totals" in project.comment(pull).body
    assert "sum(items)" not in writer.sent


def test_a_tip_that_cannot_be_looked_up_is_a_warning(project, github):
    pull = project.open_pull()
    github.fail("git/ref", 503, times=None)
    assert "::warning::Could not find the tip of main" in project.review(pull).log
    assert project.comment(pull)
