"""Bounded retries, no duplicate write, and a message that names the fix."""

import socket

import pytest

from ripplenote.config.environment import Environment
from ripplenote.github import errors
from ripplenote.github.connection import connect

DRAFT = {"name": "One", "body": "Notes", "draft": True, "prerelease": False, "latest": True}
UNCLEAR = [500, 502, 503, 504, "reset", "timeout", "html"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("ripplenote.github.transport.TIMEOUT_SECONDS", 1)


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("kind", UNCLEAR)
def test_a_failed_post_leaves_one_comment(impatient, client, github, pull, kind, after):
    github.add_comment(1, "Summary", author="mallory")
    github.fail("POST .*/comments", kind, after=after)

    created = client.create_comment(1, "Summary")

    assert [comment.id for comment in github.comments_on(1, github.login)] == [created.id]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("draft", [False, True])
def test_a_failed_post_leaves_one_release(client, github, pull, draft, after):
    github.fail("POST .*/releases", 502, after=after)

    created = client.create_release("v1", **{**DRAFT, "draft": draft})

    assert [release.id for release in github.releases] == [created.id]


@pytest.mark.parametrize("after", [False, True])
def test_a_failed_merge_merges_once(client, github, repo, pull, after):
    github.fail("PUT", 502, after=after)

    client.squash_merge(1, head=pull.head_sha, title="Done", message="")

    assert repo.git("log", "--format=%s", "main").split() == ["Done", "Start"]


def test_a_write_that_lands_on_the_last_try_is_found(client, github, pull):
    github.fail("POST .*/comments", 502, times=3)
    github.fail("POST .*/comments", 502, after=True)

    assert client.create_comment(1, "Summary").id == github.comments[0].id


def test_nothing_is_resent_while_its_outcome_cannot_be_seen(client, github, pull):
    github.fail("POST .*/comments", 502, after=True)
    github.fail("GET .*/comments", 502, times=None)

    with pytest.raises(errors.GitHubError, match="whether it was done"):
        client.create_comment(1, "Summary")

    assert len(github.comments) == 1
    assert len(github.requests) == 5


@pytest.mark.parametrize(
    ("kind", "error", "tries", "words"),
    [
        (502, errors.Unavailable, 4, "status 502; run this again"),
        ("reset", errors.Unavailable, 4, "check the network and GITHUB_API_URL"),
        ("html", errors.Unavailable, 4, "check GITHUB_API_URL and any proxy"),
        ("retry-after", errors.RateLimited, 4, "run this again in 1 minute"),
        ("secondary-limit", errors.RateLimited, 2, "run this again in 1 minute"),
        (429, errors.RateLimited, 2, "rate limit was reached"),
        ("quota", errors.RateLimited, 1, "quota is used up; run this again in 30 minutes"),
        (401, errors.BadToken, 1, "set GITHUB_TOKEN"),
        (403, errors.PermissionDenied, 1, "give the token `pull-requests: read`"),
        (404, errors.NotFound, 1, "check that it exists"),
        (307, errors.GitHubError, 1, "GITHUB_REPOSITORY is the current name"),
    ],
)
def test_a_lasting_fault_ends_in_one_sentence(client, github, kind, error, tries, words):
    github.fail(kind=kind, times=None)

    with pytest.raises(error, match=words) as raised:
        client.pull_request(1)

    assert str(raised.value).startswith("Could not read pull request #1: ")
    assert github.token not in str(raised.value)
    assert len(github.requests) == tries


@pytest.mark.parametrize(("kind", "wait"), [("retry-after", 1), ("secondary-limit", 60), (429, 60)])
def test_waits_as_long_as_github_asks(client, github, pull, waits, kind, wait):
    github.fail(kind=kind)

    client.create_comment(1, "Summary")

    assert waits == [wait]
    assert len(github.requests) == 2


def test_graphql_retries_a_limit_sent_with_status_200_and_keeps_partial_data(client, github, pull):
    github.fail(kind="graphql-limit")
    query = """{ repository(owner: "octo", name: "demo") {
        a: pullRequest(number: 1) { title } b: pullRequest(number: 9) { title } } }"""

    assert client.graphql(query, {}) == {"repository": {"a": {"title": "Change x"}, "b": None}}


def test_graphql_with_no_data_raises(client):
    with pytest.raises(errors.NotFound):
        client.graphql('{ repository(owner: "octo", name: "gone") { nameWithOwner } }', {})


@pytest.mark.parametrize("kind", [400, 403, 404, 502, "html"])
def test_look_ups_outlive_graphql(client, github, pull, kind):
    github.open_issue("Crash")
    github.fail("graphql", kind, times=None)

    assert [issue.title for issue in client.linked_issues(1, "Fixes #2")] == ["Crash"]
    assert client.viewer() == "github-actions[bot]"


def test_a_read_only_token_names_each_permission(client, github, pull):
    github.make_read_only()

    with pytest.raises(errors.PermissionDenied, match="`pull-requests: write`"):
        client.create_comment(1, "Summary")
    with pytest.raises(errors.PermissionDenied, match="`contents: write`"):
        client.create_release("v1", **DRAFT)


def test_a_server_that_is_down_is_named(github, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("GITHUB_API_URL", f"http://{host}")
        with pytest.raises(errors.Unavailable, match=f"the connection to {host} failed"):
            connect(Environment(), None).pull_request(1)


def test_a_mangled_token_is_not_quoted(github, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_secret\nmore")

    with pytest.raises(errors.BadToken) as raised:
        connect(Environment(), None)

    assert "secret" not in str(raised.value)


def test_a_merge_is_tried_again_when_only_the_base_moved(client, github, pull):
    github.fail("PUT", "base-moved")
    client.squash_merge(1, head=pull.head_sha, title="Done", message="")
    assert pull.merge_commit


def test_a_repository_that_forbids_squashing_says_so_at_once(client, github, pull):
    github.allows_squash = False
    with pytest.raises(errors.Rejected, match="Squash merges are not allowed"):
        client.squash_merge(1, head=pull.head_sha, title="Done", message="")
    assert len(github.requests) == 1


def test_nothing_more_is_sent_on_a_spent_quota_but_graphql_has_its_own(client, github, pull):
    github.fail(kind="quota")
    for number in (1, 2):
        with pytest.raises(errors.RateLimited, match=f"pull request #{number}: .*used up"):
            client.pull_request(number)
    assert len(github.requests) == 1
    assert client.graphql("{viewer{login}}", {})
