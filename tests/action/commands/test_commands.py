import sys
from types import SimpleNamespace

import pytest

from ripplenote.action.commands.parse import Request, parse_request
from ripplenote.action.commands.table import Command


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("/ripplenote summary", Request("summary", "")),
        ("/Ripplenote  MERGE.\r\n", Request("merge", "")),
        ("/ripplenote", Request("help", "")),
        ("Thanks!\n/ripplenote message", Request("message", "")),
        ("/ripplenote ask what is `x`?\n\nAnd *y*?", Request("ask", "what is `x`?\n\nAnd *y*?")),
        ("> /ripplenote merge\n\n/ripplenote help", Request("help", "")),
        ("```\n/ripplenote merge\n```\n/ripplenote help", Request("help", "")),
        ("> /ripplenote merge", None),
        ("> They said\n/ripplenote merge", None),
        ("```\n/ripplenote merge", None),
        ("~~~~\n~~~\n/ripplenote merge\n~~~~", None),
        ("    /ripplenote merge", None),
        ("`/ripplenote merge`", None),
        ("`a\n/ripplenote merge\nb`", None),
        ("- /ripplenote merge", None),
        ("<!--\n\n/ripplenote merge\n\n-->", None),
        ("<pre>\n\n/ripplenote merge\n\n</pre>", None),
        ("<blockquote>\n\n/ripplenote merge\n\n</blockquote>", None),
        ("Do not type /ripplenote merge", None),
        ("/ripplenotes merge", None),
        ("&#47;ripplenote99: merge", None),
    ],
)
def test_only_ordinary_text_holds_a_command(body, expected):
    assert parse_request(body) == expected


def test_summary_overrides_skips_and_is_acknowledged(project, github):
    project.configure("pull_requests: {comment: findings}")
    pull = project.open_pull(draft=True)
    assert project.say(pull, "/ripplenote summary").exit_code == 0
    assert "### fix: round totals" in project.comment(pull).body
    assert github.comments[0].reactions


def test_message_replies_once_with_the_message_already_paid_for(project, github, writer):
    pull = project.open_pull()
    message = project.review(pull).outputs["message"]
    writer.requests.clear()
    event = github.events.issue_comment(github.add_comment(1, "/ripplenote message", "maintainer"))
    github.fail("POST .*/issues/1/comments", after=True)
    project.run(event)
    project.run(event)
    _, reply = project.ours(pull)
    assert f"```text\n{message.strip()}\n```" in reply.body
    assert not writer.requests


def test_ask_with_no_model_lists_the_files_that_match(project):
    pull = project.open_pull()
    project.say(pull, "/ripplenote ask where is the checkout?")
    assert "`shop/cart.py`" in project.comment(pull).body


def test_help_lists_what_is_on_and_answers_an_unknown_command(project):
    pull = project.open_pull()
    project.say(pull, "/ripplenote help")
    project.say(pull, "/ripplenote @everyone")
    listing, unknown = project.ours(pull)
    assert "`/ripplenote summary`" in listing.body
    assert "/ripplenote merge" not in listing.body
    assert "There is no command `@everyone`" in unknown.body


@pytest.mark.parametrize(
    ("author", "body", "action"),
    [
        ("alice", "/ripplenote summary", "created"),
        ("helper[bot]", "/ripplenote summary", "created"),
        ("maintainer", "> /ripplenote summary", "created"),
        ("maintainer", "<!-- ripplenote:reply 5 -->\n\n/ripplenote summary", "created"),
        ("maintainer", "/ripplenote summary", "edited"),
    ],
)
def test_nothing_is_triggered(project, github, author, body, action):
    github.collaborators["helper[bot]"] = "write"
    comment = github.add_comment(project.open_pull().number, body, author)
    event = github.events.issue_comment(comment, action)
    event.payload["comment"]["author_association"] = "MEMBER"
    assert project.run(event).exit_code == 0
    assert not project.writes


def test_a_new_command_is_one_module_and_one_row(project, github, monkeypatch):
    module = SimpleNamespace(run=lambda invocation: invocation.reply(invocation.argument * 9_000))
    monkeypatch.setitem(sys.modules, "ripplenote.action.commands.echo", module)
    row = Command("echo", "Repeat the text.", argument="TEXT")
    monkeypatch.setattr("ripplenote.action.commands.handler.COMMANDS", [row])
    pull = project.open_pull()
    project.say(pull, "/ripplenote echo")
    project.say(pull, f"/ripplenote echo Hi {github.token}")
    usage, reply = project.ours(pull)
    assert "`/ripplenote echo TEXT`" in usage.body
    assert "Cut short" in reply.body
    assert "Hi [REDACTED]" in reply.body


def test_a_command_on_a_plain_issue_is_ignored(project, github):
    assert project.say(github.open_issue("A bug"), "/ripplenote summary").exit_code == 0
    assert not github.requests


def test_merge_is_off_even_if_the_pull_request_turns_it_on(project):
    pull = project.open_pull(
        files={".github/ripplenote.yml": "pull_requests: {merge_command: true}"}
    )
    project.say(pull, "/ripplenote merge")
    assert pull.state == "open"
    assert "pull_requests.merge_command" in project.comment(pull).body


@pytest.fixture
def mergeable(project):
    project.configure("pull_requests: {merge_command: true}")
    return project.open_pull()


def test_merge_squashes_with_the_message_that_was_shown(project, repo, github, writer, mergeable):
    shown = project.review(mergeable).outputs["message"]
    mergeable.title = "feat: something else"
    writer.requests.clear()
    github.fail("PUT .*/merge", after=True)
    assert project.say(mergeable, "/ripplenote merge").exit_code == 0
    assert repo.git("log", "-1", "--format=%B", "main") == shown.strip()
    assert len(project.ours(mergeable)) == 1
    assert not writer.requests


def test_merge_takes_the_heading_of_a_two_line_comment(project, repo, mergeable):
    pull = project.open_pull("docs: mend a typo", files={"README.md": "Shop"})
    project.review(pull)
    project.say(pull, "/ripplenote merge")
    assert repo.git("log", "-1", "--format=%B", "main") == "docs: mend a typo (#2)"


def test_merge_refuses_a_moved_head_until_it_is_asked_again(project, mergeable):
    project.review(mergeable)
    project.push(mergeable, {"README.md": "Shop"})
    project.say(mergeable, "/ripplenote merge")
    assert mergeable.state == "open"
    assert "the head has moved" in project.ours(mergeable)[-1].body
    project.say(mergeable, "/ripplenote merge")
    assert mergeable.merge_commit


def test_merge_refuses_a_push_that_refreshed_the_comment_after_the_command(
    project, github, mergeable
):
    project.review(mergeable)
    event = github.events.issue_comment(github.add_comment(1, "/ripplenote merge", "maintainer"))
    project.push(mergeable, {"README.md": "Unreviewed"})
    project.review(mergeable, "synchronize")
    project.run(event)
    project.run(event)
    assert mergeable.state == "open"
    assert len(project.ours(mergeable)) == 2


@pytest.mark.parametrize("obstacle", ["unseen", "edited", "base", "push", "checks", "permission"])
def test_merge_says_why_it_did_not(project, repo, github, mergeable, obstacle):
    if obstacle != "unseen":
        project.review(mergeable)
    if obstacle == "edited":
        project.comment(mergeable).body = project.comment(mergeable).body.replace("round", "cut")
    if obstacle == "base":
        repo.git("branch", "stable", "main")
        mergeable.base = "stable"
    if obstacle == "push":
        github.before("PUT .*/merge", lambda: project.push(mergeable, {"README.md": "Shop"}))
    mergeable.mergeable = obstacle != "checks"
    github.permissions["contents"] = "read" if obstacle == "permission" else "write"
    assert project.say(mergeable, "/ripplenote merge").exit_code == 0
    assert mergeable.state == "open"
    assert "Not merged" in project.ours(mergeable)[-1].body
