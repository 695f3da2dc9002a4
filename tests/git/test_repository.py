import pytest

from ripplenote.errors import UsageError
from ripplenote.git.history import read_commits
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree


def test_a_folder_outside_git_is_refused(tmp_path):
    with pytest.raises(UsageError, match="not in a git repository"):
        Repository.discover(tmp_path)


@pytest.mark.parametrize("rev", ["nope", "--all", "HEAD~9", "HEAD^{tree}", "@{u}", "a..b"])
def test_an_unknown_revision_is_named(repo, rev):
    repo.commit("Start")
    with pytest.raises(UsageError, match="Unknown revision"):
        Repository.discover(repo.path).commit(rev)


def test_a_bare_clone_reads_like_any_other(repo, tmp_path):
    head = repo.commit("Start", {"pkg/café.py": "answer = 42\n", "other.txt": "answers\n"})
    repo.git("clone", "--bare", ".", str(tmp_path / "bare"))
    bare = Repository.discover(tmp_path / "bare")
    tree = Tree(bare, head)
    assert bare.default_branch() == "main"
    assert tree.read("pkg/café.py") == b"answer = 42\n"
    assert tree.mentioning(["answer"]) == ["pkg/café.py"]
    assert tree.sizes(["other.txt", "absent"]) == {"other.txt": 8}


def test_a_symlink_is_never_read(repo):
    (repo.path / "link").symlink_to("target")
    head = repo.commit("Start", {"target": "text"})
    assert Tree(Repository.discover(repo.path), head).read("link") is None


def test_commit_messages_arrive_whole(repo):
    messages = ["First\n\ncommit deadbeef\n\nMore", "Second: café"]
    hashes = [repo.commit(message) for message in messages]
    commits = read_commits(Repository.discover(repo.path), "--reverse", "HEAD")
    assert [(commit.sha, commit.message) for commit in commits] == list(
        zip(hashes, messages, strict=True)
    )


def test_the_root_is_found_from_any_folder(repo):
    repo.commit("Start", {"true/false/a.txt": "text"})
    inner, hidden = (Repository.discover(repo.path / name) for name in ("true/false", ".git/refs"))
    assert (inner.root, inner.bare) == (repo.path.resolve(), False)
    assert (hidden.root, hidden.bare) == (repo.path.resolve() / ".git", True)


def test_a_name_follows_its_branch(repo):
    first = repo.commit("Start")
    opened = Repository.discover(repo.path)
    assert opened.commit("main") == first
    second = repo.commit("Go on")
    repo.git("tag", "-a", "v1.0", "-m", "One")
    repo.git("gc", "--quiet")
    assert [opened.commit(name) for name in ("main", "HEAD", "v1.0")] == [second] * 3


def test_complaints_about_names_never_block_the_reader(repo):
    head = repo.commit("Start", {"a.txt": "text"})
    opened, tree = Repository.discover(repo.path), repo.git("rev-parse", "HEAD^{tree}")
    assert {opened.find_commit(tree) for _ in range(1_000)} == {None}
    assert opened.commit("HEAD") == head
