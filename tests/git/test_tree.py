import pytest

from ripplenote.git.repository import GitError, Repository
from ripplenote.git.tree import Tree

# More than a pipe holds, in both directions.
FILES = {f"f{n}.txt": f"{n % 50}\n" * 100 for n in range(2_000)}


@pytest.fixture
def tree(repo):
    repo.commit("Add files", FILES)
    return Tree(Repository.discover(repo.path), repo.git("rev-parse", "HEAD"))


def test_many_files_are_read_in_order(tree):
    found = [(path, data.decode()) for path, data in tree.read_many([*FILES, "absent"])]
    assert found == list(FILES.items())


def test_reading_can_stop_early(tree):
    files = tree.read_many(FILES)
    assert next(files)[0] == "f0.txt"
    files.close()
    assert tree.read("f1.txt") == FILES["f1.txt"].encode()


def test_a_failure_of_git_is_reported(tree, repo):
    assert tree.blobs
    (repo.path / ".git" / "config").write_text("[broken")
    with pytest.raises(GitError, match="git cat-file failed: bad config"):
        list(tree.read_many(FILES))


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_a_path_gives_the_same_with_or_without_the_listing(repo, tmp_path, object_format):
    folder = tmp_path / object_format
    (folder / "a b" / "c").mkdir(parents=True)
    (folder / "a b" / "c" / "café.py").write_text("deep")
    (folder / "1 top").write_text("top")
    (folder / "a b" / "link").symlink_to("c")
    for command in (["init", f"--object-format={object_format}"], ["add", "."]):
        repo.git("-C", str(folder), *command)
    tree = Tree(Repository.discover(folder), repo.git("-C", str(folder), "write-tree"))
    files = {"a b/c/café.py": b"deep", "1 top": b"top"}
    others = ["a b", "a b/link", "a b/link/café.py", "1 top/x", "./1 top", "../x", "a b/", ""]
    expected = [(files.get(path), path == "a b/link") for path in (*files, *others)]

    assert [(tree.read(path), tree.has_link(path)) for path in (*files, *others)] == expected
    assert tree.blobs.keys() == files.keys()
    assert [(tree.read(path), tree.has_link(path)) for path in (*files, *others)] == expected


@pytest.mark.parametrize("room", [1_000, 1_000_000])
def test_files_that_were_read_before_keep_their_places(tree, monkeypatch, room):
    monkeypatch.setattr("ripplenote.git.blobs._MOST_BYTES", room)
    for path in list(FILES)[::500]:
        tree.read(path)
    assert [(path, data.decode()) for path, data in tree.read_many(FILES)] == list(FILES.items())
