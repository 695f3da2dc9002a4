"""Reruns, races and other people's comments."""

import base64
import json
import re
import zlib

import pytest

from ripplenote.action.pull_requests.fetched_pull import MARKER
from tests.rigs.github.state import BOT


def test_a_rerun_on_a_cold_cache_asks_no_model_and_writes_nothing(project, repo, writer):
    project.configure("pull_requests: {description: section, labels: {apply: [type, size]}}")
    pull = project.open_pull(body="Floats drift.")
    first = project.review(pull)
    assert "stray fractions of a cent" in project.comment(pull).body
    writer.requests.clear()
    project.github.requests.clear()

    repo.commit("docs: move the base on", {"README.md": "Shop"})
    again = project.review(pull)
    assert not writer.requests
    assert not project.writes
    assert again.outputs == first.outputs


@pytest.mark.parametrize("description", ["section", "when_empty"])
def test_our_earlier_text_is_not_fed_to_the_model(project, writer, description):
    project.configure(f"pull_requests: {{description: {description}}}")
    pull = project.open_pull()
    project.review(pull)
    assert "stray fractions" in pull.body
    writer.requests.clear()
    project.push(pull, {"README.md": "Shop"})
    project.review(pull, "synchronize")
    assert writer.requests
    assert "stray fractions" not in writer.sent


@pytest.mark.parametrize("what", ["title", "config", "model"])
def test_new_inputs_get_new_text(project, writer, what):
    pull = project.open_pull()
    project.review(pull)
    writer.wording["summary"] = "Worded afresh."
    if what == "title":
        pull.title = "fix: round all totals"
    if what == "config":
        project.configure("language: French")
    project.review(pull, RIPPLENOTE_MODEL="another" if what == "model" else "scripted")
    assert "Worded afresh." in project.comment(pull).body


def _with_state(body, change):
    packed = re.search(r"ripplenote:state 2 \w+ (\S+)", body)[1]
    state = change(json.loads(zlib.decompress(base64.b64decode(packed))))
    return body.replace(
        packed, base64.b64encode(zlib.compress(json.dumps(state).encode())).decode()
    )


@pytest.mark.parametrize(
    "tamper",
    [
        lambda body: body.replace("stray fractions of a cent", "planted"),
        lambda body: body.replace("state 2", "state 3"),
        lambda body: body[: body.index("ripplenote:state") + 60],
        lambda body: _with_state(body, lambda state: state | {"message": "planted"}),
        lambda body: _with_state(body, lambda state: state | {"labels": 5}),
        lambda body: _with_state(body, lambda state: state | {"title": ["planted"]}),
        lambda body: _with_state(body, lambda state: ["planted" * 100_000]),
    ],
)
def test_edited_state_is_not_believed(project, writer, tamper):
    pull = project.open_pull()
    project.review(pull)
    comment = project.comment(pull)
    comment.body = tamper(comment.body)
    writer.requests.clear()
    outcome = project.review(pull)
    assert writer.requests
    assert "planted" not in project.comment(pull).body + str(outcome.outputs)


def test_ours_is_found_on_page_three_and_a_copy_by_someone_else_is_ignored(project, github, writer):
    pull = project.open_pull()
    project.review(pull)
    genuine = github.comments.pop().body
    copy = github.add_comment(pull.number, genuine, "mallory")
    for number in range(220):
        github.add_comment(pull.number, f"Comment {number}")
    ours = github.add_comment(pull.number, f"{MARKER}\nOld text", BOT)
    another_workflow = github.add_comment(pull.number, f"Coverage. See {MARKER}", BOT)
    writer.wording["summary"] = "Worded afresh."

    project.review(pull)
    assert "Worded afresh." in ours.body
    assert copy.body == genuine
    assert project.ours(pull) == [ours, another_workflow]


def test_a_personal_token_finds_its_own_comment(project, github):
    github.login = "maintainer"
    pull = project.open_pull()
    project.review(pull)
    head = project.push(pull, {"README.md": "Shop"})
    project.review(pull, "synchronize")
    (comment,) = github.comments
    assert head[:7] in comment.body


def test_a_description_edited_while_the_model_runs_survives(project, writer):
    project.configure("pull_requests: {description: section}")
    pull = project.open_pull(body="First thoughts.")
    writer.meanwhile = lambda: setattr(pull, "body", "Second thoughts.")
    project.review(pull)
    assert pull.body.startswith("Second thoughts.\n\n<!-- ripplenote:start -->")


def test_a_run_overtaken_by_a_push_writes_nothing(project, writer):
    pull = project.open_pull()
    writer.meanwhile = lambda: project.push(pull, {"README.md": "Shop"})
    outcome = project.review(pull)
    assert outcome.exit_code == 0
    assert "newer run" in outcome.outputs["skipped"]
    assert not project.writes


def test_a_run_overtaken_by_the_run_for_a_new_title_writes_nothing(project, github, writer):
    pull = project.open_pull()

    def newer_run():
        pull.title = "fix: a better title"
        github.add_comment(pull.number, f"{MARKER}\nNewer", BOT)

    writer.meanwhile = newer_run
    project.review(pull)
    assert project.comment(pull).body.endswith("Newer")


def test_rerunning_an_old_job_keeps_the_newer_result(project, github, writer):
    pull = project.open_pull()
    old_head = github.events.pull_request(pull)
    project.push(pull, {"README.md": "Shop"})
    old_title = github.events.pull_request(pull, "synchronize")
    pull.title = "feat: a better title"
    project.review(pull, "edited")
    newest = project.comment(pull).body
    writer.requests.clear()
    assert [project.run(event).exit_code for event in (old_head, old_title)] == [0, 0]
    assert project.comment(pull).body == newest
    assert not writer.requests


def test_an_old_job_that_cannot_read_the_pull_request_keeps_the_newer_result(project, github):
    pull = project.open_pull()
    old = github.events.pull_request(pull)
    head = project.push(pull, {"README.md": "Shop"})
    project.review(pull, "synchronize")
    github.fail("GET .*/pulls/1$", 503, times=None)
    assert "newer run" in project.run(old).outputs["skipped"]
    assert head[:7] in project.comment(pull).body


def test_a_comment_posted_or_deleted_meanwhile_still_leaves_one(project, github, writer):
    pull = project.open_pull()
    writer.meanwhile = lambda: github.add_comment(pull.number, f"{MARKER}\nA twin run", BOT)
    project.review(pull)
    assert "stray fractions" in project.comment(pull).body

    head = project.push(pull, {"README.md": "Shop"})
    writer.meanwhile = github.comments.clear
    project.review(pull, "synchronize")
    assert head[:7] in project.comment(pull).body


def test_a_duplicate_left_by_a_race_is_removed(project, github):
    pull = project.open_pull()
    first, _ = (github.add_comment(pull.number, f"{MARKER}\nOld", BOT) for _ in range(2))
    project.review(pull)
    assert project.comment(pull) is first
