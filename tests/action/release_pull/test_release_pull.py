import copy
import re

import pytest

BRANCH = "ripplenote/release"
OLD = "## 1.0.0\n\n- First (#1)\n"


@pytest.fixture(autouse=True)
def released(project, repo, monkeypatch):
    monkeypatch.setattr("ripplenote.git.pushing.sleep", lambda seconds: None)
    settings = "{release: {pull_request: true, compare_api: false}, analysis: {pycg: false}}"
    project.configure(settings, {"CHANGELOG.md": OLD})
    repo.git("tag", "v1.0.0")


@pytest.fixture
def rerun(project, github):
    return lambda **options: project.run(github.events.push("refs/heads/main"), **options)


@pytest.fixture
def edit(repo):
    """A person's commit on the release branch."""

    def commit(old, new, paths=("CHANGELOG.md",)):
        repo.switch(BRANCH)
        files = {path: (repo.path / path).read_text().replace(old, new) for path in paths}
        sha = repo.commit("Reword", files)
        repo.switch("main")
        return sha

    return commit


def proposals(github):
    return [pull for pull in github.pulls.values() if pull.head == BRANCH]


def changelog(repo, rev=BRANCH):
    return repo.git("show", f"{rev}:CHANGELOG.md") + "\n"


def test_two_merges_make_one_pull_request_and_its_merge_one_release(project, repo, github, rerun):
    project.land("fix: round totals (#20)")
    (pull,) = proposals(github)
    assert pull.title == "chore: release v1.0.1"
    pull.body += "\n\nShip on Monday."

    assert project.land("feat: add tax (#21)").outputs["release-pull-request"] == str(pull.number)
    assert (proposals(github), pull.title) == ([pull], "chore: release v1.1.0")
    assert changelog(repo) == f"## 1.1.0\n\n- Add tax (#21)\n- Round totals (#20)\n\n{OLD}"
    assert 'version = "1.1.0"' in repo.git("show", f"{BRANCH}:pyproject.toml")
    assert repo.git("rev-parse", f"{BRANCH}^") == github.commit("main")
    assert "- Add tax (#21)" in pull.body
    github.requests.clear()
    assert "Done" not in rerun().log

    merge = github.squash(pull)
    assert rerun().outputs["tags"] == "v1.1.0"
    assert github.commit("v1.1.0") == merge
    assert [(r.tag_name, r.draft) for r in github.releases] == [("v1.1.0", True)]
    assert pull.body.endswith("Ship on Monday.")
    assert "Done" not in rerun().log

    project.land("fix: stop a crash (#23)")
    assert [each.title for each in proposals(github)] == [pull.title, "chore: release v1.1.1"]


@pytest.mark.parametrize("checkout", ["shallow", "none"])
def test_no_history_need_be_checked_out(project, repo, github, rerun, tmp_path, checkout):
    def run(name):
        if checkout == "shallow":
            return rerun(cwd=github.checkout(tmp_path / name))
        (tmp_path / name).mkdir()
        return rerun(cwd=tmp_path / name)

    repo.commit("fix: round totals (#20)", {"shop/a.py": "A = 1\n"})
    run("first")
    github.squash(*proposals(github))

    assert run("second").outputs["tags"] == "v1.0.1"


def test_a_persons_commit_stays_and_later_changes_go_on_top(project, repo, github, edit, rerun):
    project.land("fix: round totals (#20)")
    theirs = edit("Round totals (#20)", "Sums are tidier")

    project.land("feat: add tax (#21)")

    repo.git("merge-base", "--is-ancestor", theirs, BRANCH)
    assert changelog(repo) == f"## 1.1.0\n\n- Sums are tidier\n- Add tax (#21)\n\n{OLD}"
    assert "Done" not in rerun().log
    github.squash(*proposals(github))
    assert (rerun().outputs["tags"], len(proposals(github))) == ("v1.1.0", 1)
    project.land("fix: stop a crash (#23)")
    assert repo.git("rev-parse", f"{BRANCH}^") == github.commit("main")


@pytest.mark.parametrize("version", ["1.0.5", "3.0.0"])
def test_the_version_that_a_person_chose_is_tagged(project, github, edit, rerun, version):
    project.land("feat: add tax (#20)")
    edit("1.1.0", version, ("CHANGELOG.md", "pyproject.toml"))
    project.land("fix: round totals (#21)")
    github.squash(*proposals(github))

    assert rerun().outputs["tags"] == f"v{version}"


def test_an_amended_commit_is_a_persons(project, repo):
    project.land("fix: round totals (#20)")
    repo.switch(BRANCH)
    repo.write({"CHANGELOG.md": f"## 1.0.1\n\n- Mine\n\n{OLD}"})
    repo.git("commit", "-a", "--amend", "--no-edit")
    repo.switch("main")

    project.land("fix: stop a crash (#21)")

    assert changelog(repo) == f"## 1.0.1\n\n- Mine\n- Stop a crash (#21)\n\n{OLD}"


def test_a_commit_that_arrives_during_the_run_is_not_overwritten(project, github, edit):
    project.land("fix: round totals (#20)")
    theirs = []
    github.before("git-receive-pack", lambda: theirs.append(edit("Round", "Trim")))

    outcome = project.land("feat: add tax (#21)")

    assert (outcome.exit_code, [github.commit(BRANCH)]) == (0, theirs)
    assert "Somebody has just pushed" in outcome.log


def test_a_conflict_with_a_persons_commit_is_named(project, github, edit):
    project.land("fix: round totals (#20)")
    theirs = edit("Round", "Trim")

    project.land("docs: add a title", {"CHANGELOG.md": f"# News\n{OLD}"})

    assert github.commit(BRANCH) == theirs
    assert "conflict with that in `CHANGELOG.md`" in proposals(github)[0].body


def test_it_is_closed_when_the_release_was_made_by_hand(project, repo, github, rerun):
    project.land("fix: round totals (#20)")
    repo.git("tag", "v1.0.1")

    rerun()

    assert [pull.state for pull in proposals(github)] == ["closed"]


def test_one_that_was_closed_comes_back_only_with_a_new_change(project, github, rerun):
    project.land("fix: round totals (#20)")
    proposals(github)[0].state = "closed"

    rerun()
    assert len(proposals(github)) == 1
    project.land("fix: stop a crash (#22)")
    assert [pull.state for pull in proposals(github)] == ["closed", "open"]


def test_a_forks_branch_of_the_same_name_releases_nothing(project, repo, github, rerun):
    merge = repo.commit("docs: news", {"CHANGELOG.md": f"## 9.0.0\n\n- Mine\n\n{OLD}"})
    github.merged_pull(merge, "chore: release v9.0.0", head=BRANCH, fork="stranger")

    assert (rerun().exit_code, repo.git("tag")) == (0, "v1.0.0")


def test_the_tags_own_run_leaves_the_release_to_the_merges(project, github):
    project.land("fix: round totals (#20)")
    github.squash(*proposals(github))

    assert "default branch's run" in project.tag("v1.0.1").outputs["skipped"]


def test_packages_share_the_pull_request_and_get_a_tag_each(project, repo, github, rerun):
    packages = "[{tag_prefix: a@, paths: [a/]}, {tag_prefix: b@, paths: [b/]}]"
    manifests = {f"{name}/package.json": '{"version": "1.0.0"}' for name in "ab"}
    project.configure(f"release: {{pull_request: true, packages: {packages}}}", manifests)
    for tag in ("a@1.0.0", "b@1.0.0", "v1.0.1"):
        repo.git("tag", tag)
    project.land("fix: round totals (#20)", {"a/x.c": "1", "b/x.c": "1"})
    github.squash(*proposals(github))

    assert rerun().outputs["tags"] == "a@1.0.1 b@1.0.1"
    assert [release.tag_name for release in github.releases] == ["a@1.0.1", "b@1.0.1"]


def test_a_dry_run_changes_nothing(project, github):
    outcome = project.land("fix: round totals (#20)", INPUT_DRY_RUN="true")

    assert "Round totals" in outcome.job_summary
    assert (project.writes, github.commit(BRANCH)) == ([], None)


@pytest.mark.parametrize(
    ("scope", "fix"),
    [
        ("contents", "`contents: write`"),
        ("pull-requests", "`pull-requests: write`"),
        (None, "Allow GitHub Actions to create and approve pull requests"),
    ],
)
def test_a_missing_permission_or_setting_is_named(project, github, scope, fix):
    github.permissions[scope] = "read"
    github.actions_may_open_pulls = scope is not None

    outcome = project.land("fix: round totals (#20)")

    assert outcome.exit_code == 1
    assert fix in outcome.log.splitlines()[-1]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("stage", ["open", "update", "release"])
def test_failing_each_request_gives_one_of_everything(
    project, repo, github, edit, rerun, stage, after
):
    repo.commit("fix: round totals (#20)", {"shop/a.py": "A = 1\n"})
    if stage != "open":
        rerun()
        edit("Round totals (#20)", "A person's line")
        proposals(github)[0].body += "\n\nA person's words."
    if stage == "update":
        repo.commit("feat: add tax (#21)", {"shop/b.py": "B = 1\n"})
    elif stage == "release":
        github.squash(*proposals(github))
    refs = {ref: github.commit(ref) for ref in (f"refs/heads/{BRANCH}", "refs/tags/v1.0.1")}
    issues = copy.deepcopy(github.issues)

    def attempt(*fault):
        for ref, sha in refs.items():
            repo.git("update-ref", *([ref, sha] if sha else ["-d", ref]))
        github.issues, github.releases = copy.deepcopy(issues), []
        github.requests.clear()
        github.git_requests.clear()
        if fault:
            github.fail(*fault, after=after, times=None)
            failed = rerun()
            assert failed.exit_code == 0 or "::error::" in failed.log
            github.faults.clear()
        assert rerun().exit_code == 0
        return (
            [(pull.title, pull.state, pull.body) for pull in proposals(github)],
            [(release.tag_name, release.body) for release in github.releases],
            repo.git("tag").split(),
            changelog(repo),
        )

    right = attempt()
    of_git = dict.fromkeys(re.escape(str(request)) for request in github.git_requests)
    for request in [*range(len(github.requests)), *of_git]:
        assert attempt(request, 502) == right, request
    ((_, _, body),), releases, tags, text = right
    assert (len(releases), len(tags)) == ((1, 2) if stage == "release" else (0, 1))
    assert ("A person's words." in body) == ("A person's line" in text) == (stage != "open")
