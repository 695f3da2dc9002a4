"""Servers that offer less than GitHub does: bare REST with sparse objects, and no git."""

import itertools
import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from ripplenote.cli import main
from tests.action.conftest import PROJECT, ROUNDED

OTHERS = {"id": 1, "body": "<!-- ripplenote:summary -->\nTheirs", "user": {"login": "other[bot]"}}


class Stub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.login, self.graphql = "github-actions[bot]", (404, {})
        self.pull, self.compared = {}, None
        self.comments, self.releases, self.requests = [], [], []
        self.ids, self.lose_reply = itertools.count(2), False

    def answer(self, method, path, body):
        self.requests.append(f"{method} {path}")
        path = path.partition("?")[0].removeprefix("/repos/o/r/")
        items = self.releases if path.startswith("releases") else self.comments
        if path == "/graphql":
            return self.graphql
        if path == "/user":
            return 403, {"message": "Resource not accessible by integration"}
        if path == "pulls/7":
            return (202, {}) if self.pull is None else (200, self.pull)
        if path.endswith("pulls"):
            return 200, [self.pull] if path.startswith("commits/") else []
        if path.startswith("compare/") and self.compared:
            return 200, self.compared
        if re.fullmatch(r"issues/\d+", path):
            return 200, {"title": "Totals look odd"}
        if path in ("issues/7/comments", "releases"):
            if method == "GET":
                return 200, items
            items.append({"id": next(self.ids), **body, "user": {"login": self.login}})
            lost, self.lose_reply = self.lose_reply, False
            return (502, {}) if lost else (201, items[-1])
        for item in items:
            if re.fullmatch(rf"(issues/comments|releases)/{item['id']}", path):
                items.remove(item) if method == "DELETE" else item.update(body)
                return 200, {"id": item["id"]}
        return 404, {"message": "Not Found"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        status, reply = self.server.answer(self.command, self.path, body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def stub(monkeypatch):
    monkeypatch.setattr("ripplenote.github.transport.sleep", lambda seconds: None)
    with Stub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def act(stub, repo, tmp_path):
    def run(name, payload, folder=repo.path):
        (event := tmp_path / "event.json").write_text(json.dumps(payload))
        stub.requests.clear()
        environment = {
            "GITHUB_TOKEN": "some-token",
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_API_URL": f"http://127.0.0.1:{stub.server_port}",
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(event),
        }
        result = CliRunner().invoke(main, ["-C", str(folder), "action"], env=environment)
        assert "Traceback" not in result.output, result.output
        return result

    return run


@pytest.fixture
def pull(repo):
    base = repo.commit("feat: sell things", PROJECT)
    repo.branch("topic")
    repo.commit("wip", {"shop/coupons.py": ""})
    head = repo.commit("round", ROUNDED)
    text = {"title": "fix: round totals", "body": "Fixes #1, as do #2, #3 and #4."}
    return {"number": 7, **text, "base": {"sha": base, "ref": "main"}, "head": {"sha": head}}


@pytest.fixture
def review(act, pull):
    def run(**options):
        result = act("pull_request", {"pull_request": pull}, **options)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def shallow_copy(repo, folder, *commits):
    for command in (
        ("init", "-q", folder),
        ("-C", folder, "fetch", "-q", "--depth=1", repo.path.as_uri(), *commits),
    ):
        subprocess.run(["git", *command], check=True)
    return folder


@pytest.mark.parametrize("shallow", [False, True])
@pytest.mark.parametrize(
    "graphql",
    [
        (404, {}),
        (403, {}),
        (200, {"data": {"viewer": {"login": "github-actions"}}}),
        (200, {"errors": [{"message": "Unknown field"}]}),
    ],
)
def test_one_comment_in_eight_requests(stub, repo, pull, review, tmp_path, graphql, shallow):
    stub.graphql, folder = graphql, repo.path
    if shallow:
        ends = (pull["base"]["sha"], pull["head"]["sha"])
        folder = shallow_copy(repo, tmp_path / "runner", *ends)
        commits = [{"sha": sha} for sha in repo.git("rev-list", "--reverse", "main..topic").split()]
        stub.compared = {"merge_base_commit": {"sha": ends[0]}, "commits": commits}
    for title in ("fix: round totals", "fix: round every total"):
        pull["title"] = title
        review(folder=folder)
        (comment,) = stub.comments
        assert title in comment["body"]
        assert ("lacks 1 commit of this pull request" in comment["body"]) == shallow
        assert len(stub.requests) <= 8, stub.requests


def test_an_app_that_cannot_learn_its_login_leaves_one_comment(stub, pull, review):
    stub.login, stub.comments, stub.lose_reply = "notes-app[bot]", [dict(OTHERS)], True
    for title in ("fix: round totals", "fix: round every total"):
        pull["title"] = title
        review()
        theirs, ours = stub.comments
        assert theirs == OTHERS
        assert title in ours["body"]


def test_an_api_that_lags_behind_the_event_does_not_skip_it(stub, repo, pull, review):
    stub.pull = {"head": {"sha": repo.git("rev-parse", "HEAD^")}, "updated_at": "2026-01-01T10:00Z"}
    pull["updated_at"] = "2026-01-01T10:05Z"
    review()
    assert pull["head"]["sha"][:7] in stub.comments[0]["body"]


def test_a_request_that_stays_accepted_is_given_up(stub, review):
    stub.pull = None
    assert "still preparing" in review()
    assert len(stub.comments) == 1


def test_a_forks_pull_request_is_found_after_its_branch_is_renamed(stub, pull, act):
    stub.pull = pull
    run = {"head_sha": pull["head"]["sha"], "head_branch": "old"}
    run["head_repository"] = {"full_name": "stranger/r"}
    assert act("workflow_run", {"workflow_run": run}).exit_code == 0
    assert len(stub.comments) == 1


def test_a_tag_gets_one_draft(stub, repo, act):
    repo.commit("feat: sell things", PROJECT)
    repo.git("tag", "v1.0.0")
    repo.commit("fix: round totals (#7)", ROUNDED)
    repo.git("tag", "v1.0.1")
    stub.lose_reply = True
    for _ in range(2):
        assert act("push", {"ref": "refs/tags/v1.0.1"}).exit_code == 0
        (release,) = stub.releases
        assert release["draft"] and "Round totals (#7)" in release["body"]


def test_with_nowhere_to_fetch_from_the_error_names_the_setting(stub, repo, pull, act, tmp_path):
    folder = shallow_copy(repo, tmp_path / "runner", pull["head"]["sha"])
    for event in (("push", {"ref": "refs/tags/v1.0.1"}), ("pull_request", {"pull_request": pull})):
        result = act(*event, folder)
        assert result.exit_code == 1
        assert "fetch-depth: 0" in result.stderr
