import base64
import os
import subprocess

import pytest

from ripplenote.git.fetch import Fetcher, find_checkout
from ripplenote.git.history import read_commits
from ripplenote.git.patches import Patches
from ripplenote.git.remote import FetchError
from ripplenote.git.tree import Tree

CHECKOUTS = {"none": None, "shallow": 1, "deeper": 3, "full": 0}


@pytest.fixture
def forked(repo, github):
    """A fork's pull request that merged its base in, after which the base moved on."""
    repo.commit("Old", {"old.bin": os.urandom(200_000)})
    repo.git("tag", "-a", "v1.0.0", "-m", "First")
    repo.commit("Drop it", {"old.bin": None, "app.py": "x = 1\n"})
    repo.branch("feature")
    repo.commit("Mine 1", {"mine.py": "1\n"})
    repo.switch("main")
    for index in range(6):
        repo.commit(f"Theirs {index}", {"theirs.py": f"{index}\n"})
    repo.git("tag", "-a", "v1.1.0", "-m", "Second")
    repo.switch("feature")
    repo.git("merge", "-q", "main", "-m", "Mine 2")
    repo.commit("Mine 3", {"mine.py": "3\n"})
    repo.switch("main")
    for index in range(4):
        repo.git("commit", "-q", "--allow-empty", "-m", f"Later {index}")
    repo.commit("Config", {"config.yml": "new\n"})
    pull = github.open_pull("feature", fork="stranger")
    repo.git("branch", "-D", "feature")
    return pull


@pytest.fixture
def fetcher(github, client, tmp_path):
    def open_fetcher(kind, rev="main", token=github.token):
        folder = tmp_path / "work"
        if CHECKOUTS[kind] is None:
            folder.mkdir()
        else:
            github.checkout(folder, rev, depth=CHECKOUTS[kind])
        return Fetcher(find_checkout(folder), client.web_url, token)

    return open_fetcher


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("rev", "can_compare"), [("main", True), ("refs/pull/1/head", True), ("main", False)]
)
@pytest.mark.parametrize("kind", CHECKOUTS)
def test_every_checkout_gives_the_same_change_and_is_left_as_it_was(
    fetcher, forked, repo, github, client, tmp_path, monkeypatch, kind, rev, can_compare
):
    monkeypatch.setattr("ripplenote.git.fetch._DEPTHS", (2, 7, 2**31 - 1))
    if not can_compare:
        github.fail("compare", 500, times=None)
    with fetcher(kind, rev) as objects:
        before = contents(tmp_path / "work")
        change = objects.change(forked.base_sha, forked.head_sha, client.compare)

        assert change.merge_base == repo.git("rev-parse", "v1.1.0^{commit}")
        assert [commit.subject for commit in change.commits] == ["Mine 3", "Mine 2", "Mine 1"]
        assert len(read_commits(change.repo, change.merge_base)) == 8
        assert Tree(change.repo, forked.head_sha).read("mine.py") == b"3\n"
        assert Tree(change.repo, change.merge_base).read("theirs.py") == b"5\n"
        assert Tree(change.repo, forked.base_sha).read("config.yml") == b"new\n"
    assert contents(tmp_path / "work") == before
    if can_compare:
        assert github.git_bytes < 100_000  # The old file stayed behind.


def test_nothing_is_asked_when_all_is_local(fetcher, forked, github, client):
    with fetcher("full", forked.head_sha) as objects:
        change = objects.change(forked.base_sha, forked.head_sha, client.compare)
        assert objects.commits(forked.base_sha) is objects.history(tag="v1.1.0") is change.repo
        assert objects.history(branch="main") is change.repo
    assert github.requests == github.git_requests == []


def test_three_lone_commits_are_enough(fetcher, forked, repo, github, client, tmp_path):
    objects = fetcher("shallow")
    lone = (forked.head_sha, github.commit("v1.1.0"))
    fetch = ["git", "fetch", "-q", "--depth=1", repo.path.as_uri(), *lone]
    subprocess.run(fetch, cwd=tmp_path / "work", check=True)

    with objects:
        assert objects.change(forked.base_sha, lone[0], client.compare).merge_base == lone[1]
    assert github.git_requests == []


@pytest.mark.parametrize("kind", ["none", "shallow", "deeper"])
def test_a_release_gets_every_tag_and_its_history(fetcher, forked, repo, tmp_path, kind):
    with fetcher(kind, "v1.1.0") as objects:
        before = contents(tmp_path / "work")
        found = objects.history(tag="v1.1.0", branch="main")

        assert not found.is_shallow
        assert found.text("tag", "--format=%(subject)").split() == ["First", "Second"]
        assert found.text("rev-list", "--count", "HEAD") == "8"
        assert found.commit(found.default_branch()) == forked.base_sha
        assert len(Tree(found, "v1.0.0").read("old.bin")) == 200_000
    assert contents(tmp_path / "work") == before
    assert not found.root.exists()


def test_history_can_follow_lone_commits(fetcher, forked):
    with fetcher("none") as objects:
        objects.commits(forked.base_sha)
        assert objects.history(branch="main").text("rev-list", "--count", "HEAD") == "13"


def test_a_deleted_tag_is_simply_absent(fetcher, forked):
    with fetcher("shallow") as objects:
        assert objects.history(tag="v9").find_commit("refs/tags/v9") is None


def test_a_partial_clone_does_not_count_as_having_the_files(forked, repo, github, client, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-qn", "--filter=blob:none", repo.path.as_uri(), str(tmp_path / "work"))
    repo.git("-C", str(tmp_path / "work"), "remote", "set-url", "origin", client.web_url)

    with Fetcher(find_checkout(tmp_path / "work"), client.web_url, github.token) as objects:
        found = objects.commits(forked.base_sha)
        assert Tree(found, forked.base_sha).read("app.py") == b"x = 1\n"


def test_a_clone_of_a_folder_fetches_from_it(forked, repo, github, client, tmp_path):
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), str(tmp_path / "work"))

    with Fetcher(find_checkout(tmp_path / "work"), client.web_url, github.token) as objects:
        assert len(objects.change(forked.base_sha, forked.head_sha, client.compare).commits) == 3
    assert github.git_requests == []


def test_the_token_is_on_no_command_line_and_in_no_file(fetcher, forked, github, monkeypatch):
    commands, start = [], subprocess.Popen.__init__

    def record(self, args, **options):
        commands.append(" ".join(args))
        start(self, args, **options)

    monkeypatch.setattr(subprocess.Popen, "__init__", record)
    with fetcher("shallow") as objects:
        written = b"".join(contents(objects.commits(forked.head_sha).root).values())

    seen = written + "\n".join(commands).encode()
    assert github.git_requests
    assert github.token.encode() not in seen
    assert base64.b64encode(f"x-access-token:{github.token}".encode()) not in seen


def test_a_login_in_the_users_config_is_not_sent_as_well(
    fetcher, forked, github, monkeypatch, tmp_path
):
    (tmp_path / "config").write_text(f'[http "{github.url}/"]\nextraHeader = Authorization: x\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))

    with fetcher("none") as objects:
        assert objects.commits(forked.head_sha).find_commit(forked.head_sha)


@pytest.mark.parametrize("kind", [502, "reset"])
def test_an_interrupted_fetch_is_tried_again(fetcher, forked, github, kind):
    github.fail("git-upload-pack", kind, times=2)

    with fetcher("none") as objects:
        assert objects.commits(forked.head_sha).find_commit(forked.head_sha)


def test_failures_name_the_fix(fetcher, pull, repo, github, client):
    stray = repo.git("commit-tree", "-m", "Stray", "main^{tree}")
    with fetcher("none") as objects:
        with pytest.raises(FetchError, match="is not a commit hash"):
            objects.commits("--upload-pack=x")
        with pytest.raises(FetchError, match="a later push replaced it"):
            objects.commits("f" * 40)
        with pytest.raises(FetchError, match="shares no history"):
            objects.change(pull.base_sha, stray, client.compare)
        github.permissions.clear()
        with pytest.raises(FetchError, match="`contents: read`"):
            objects.commits(pull.head_sha)
        github.fail("info/refs", 503, times=None)
        with pytest.raises(FetchError, match="`fetch-depth: 0`"):
            objects.commits(pull.head_sha)


def test_a_release_fetches_only_the_files_that_it_reads(fetcher, forked, github):
    with fetcher("none") as objects:
        found = objects.history(tag="v1.1.0")
        tree = Tree(found, found.commit("v1.1.0"))
        assert tree.mentioning(["5"]) == ["theirs.py"]
        requests = len(github.git_requests)

        assert tree.read("app.py") == b"x = 1\n"
        assert found.default_branch() == "origin/main"
    assert len(github.git_requests) == requests
    assert github.git_bytes < 100_000


def test_the_patches_of_a_release_come_in_one_fetch(fetcher, forked, github):
    with fetcher("none") as objects:
        found = objects.history(tag="v1.1.0")
        github.git_requests.clear()

        assert len(set(map(Patches(found).identity, read_commits(found, "HEAD")))) == 8
    assert [request.method for request in github.git_requests].count("GET") == 1


def test_a_list_of_commits_that_was_cut_short_is_not_used(fetcher, forked, github, monkeypatch):
    monkeypatch.setattr("ripplenote.git.fetch._MOST_COMPARED", 1)
    newest = (github.commit("v1.1.0"), [forked.head_sha])

    with fetcher("none") as objects:
        change = objects.change(forked.base_sha, forked.head_sha, lambda base, head: newest)

    assert len(change.commits) == 3


def test_a_second_pull_request_can_follow_the_first(fetcher, forked, github, client):
    with fetcher("none") as objects:
        objects.change(forked.base_sha, forked.head_sha, client.compare)
        change = objects.change(github.commit("v1.0.0"), forked.head_sha, client.compare)

        assert len(Tree(change.repo, change.merge_base).read("old.bin")) == 200_000
