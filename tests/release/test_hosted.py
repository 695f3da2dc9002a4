import pytest

from ripplenote.release.record import Record, encode_record
from ripplenote.release.worded_break import WordedBreak

US = "github-actions[bot]"


@pytest.fixture(autouse=True)
def started(project):
    project.release("v1.0.0")


def test_a_rebase_merge_is_one_entry(project, github, release):
    commits = [project.push("one"), project.push("two")]
    github.merged_pull(commits, "Export", number=7, labels=["enhancement", "bug"], author="ann")
    project.push("Fix directly")

    found = release()

    assert found["prs"] == [7, None]
    assert found["entries"][0]["commits"] == commits[::-1]
    assert (found["sections"]["Export"], found["entries"][0]["authors"]) == ("Features", ["ann"])
    assert "@ann" not in found["notes"]
    assert "/compare/v1.0.0..." in found["notes"]


def test_a_pull_request_of_a_fork_is_not_ours(project, github, release):
    shared, theirs = project.push("Fix both"), project.push("Fix theirs (#3)")
    github.merged_pull(shared, "In the fork", number=1, repository="fork/demo")
    github.merged_pull(shared, "Fix ours", number=2)
    github.merged_pull(theirs, "Fix theirs", number=3, repository="fork/demo")

    assert release()["prs"] == [2, None]


def test_a_merge_with_its_own_words_is_known_by_its_commit(project, github, release):
    project.branch("topic")
    work = project.push("work")
    project.switch("main")
    github.merged_pull([work, project.merge("topic", "Land it")], "Add export", number=5)

    found = release()

    assert (found["prs"], found["titles"]) == ([5], ["Add export"])


def test_a_push_is_not_given_to_the_pull_request_that_carried_its_branch(project, github, release):
    project.branch("develop")
    squash, push = project.push("Add export"), project.push("Fix directly")
    github.merged_pull(squash, "Add export", number=1, base="develop")
    project.switch("main")
    merge = project.merge("develop", "Merge pull request #2 from o/develop\n\nShip")
    github.merged_pull([squash, push, merge], "Ship", number=2)

    assert release()["prs"] == [1, None]


@pytest.mark.parametrize(
    ("author", "changes", "used"),
    [
        (US, {}, True),
        ("mallory", {}, False),
        (US, {"head": "0" * 40}, False),
        (US, {"title": "An earlier title"}, False),
    ],
)
def test_only_our_record_of_what_was_merged_is_used(
    project, github, release, author, changes, used
):
    sha = project.push("Exports (#1)")
    github.merged_pull(sha, "Exports", number=1)
    fields = {"head": sha, "title": "Exports", "line": "Export orders as CSV.", "type": "perf"}
    github.add_comment(1, "Summary\n" + encode_record(Record(**fields | changes)), author)

    assert (release()["sections"] == {"Export orders as CSV": "Performance"}) == used


def test_a_recorded_break_gives_way_to_the_comparison(project, github, release):
    sha = project.push("fix: tidy (#1)")
    github.merged_pull(sha, "fix: tidy", number=1)
    record = Record(sha, "fix: tidy", "Tidy", "fix", (WordedBreak("a.py::f", "was removed"),))
    github.add_comment(1, encode_record(record), US)

    assert release()["breaking"] == []
    assert release("--no-compare-api")["breaking"][0]["id"] == "a.py::f"


def test_a_skip_label_leaves_a_pull_request_out(project, github, release):
    github.merged_pull(project.push("fix: a (#1)"), "fix: a", number=1, labels=["Skip-Changelog"])

    assert release()["left_out"][0]["reason"] == "has the excluded label skip-changelog"


def test_a_failed_look_up_is_a_warning(project, github, release):
    project.push("fix: crash (#1)")
    github.fail(None, 403, times=None)

    found = release()

    assert found["prs"] == [1]
    assert "git alone" in found["warnings"][0]


def test_requests_grow_with_the_range_not_the_history(project, github, release):
    for number in range(1, 61):
        github.merged_pull(project.push(f"fix: n{number} (#{number})"), "fix: it", number=number)
    project.tag("v1.0.1")
    release("v1.0.1")
    assert len(github.requests) == 3

    project.release("v1.0.2", "fix: directly")
    release("v1.0.2")
    assert len(github.requests) == 4


def test_a_recorded_chore_that_edits_the_changelog_is_shown(project, github, release):
    title = "Update for compatibility with Werkzeug 2.3"
    sha = project.push(f"{title} (#1)", {"src/app.c": "1", "CHANGES.rst": "1"})
    github.merged_pull(sha, title, number=1)
    github.add_comment(1, encode_record(Record(sha, title, title, "chore")), US)

    assert release()["sections"] == {title: "Other changes"}
