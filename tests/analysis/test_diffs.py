import os
import sys

import pytest

from ripplenote.analysis import diff
from ripplenote.analysis.pipeline import analyse, analyse_selection
from ripplenote.analysis.selection import select_range, select_uncommitted
from ripplenote.errors import UsageError
from ripplenote.git import diff as git_diff

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file names and modes")
CODE = "def greet(name):\n    return 'héllo ' + name\n"


def edits(change):
    return {item.id: item.change for item in change.symbols}


@posix_only
@pytest.mark.parametrize(
    "path",
    ["plan b/x.py", "café.py", 'say "hi".py', "tab\there.py", "new\ndiff --git a.py", "-x.py"],
)
def test_awkward_paths_are_exact(change, path):
    found = change({path: "def f():\n    return 1\n"}, {path: "def f():\n    return 2\n"})
    assert [(f.path, f.status, f.added, f.deleted) for f in found.files] == [
        (path, "modified", 1, 1)
    ]
    assert edits(found) == {f"{path}::f": "modified"}


@posix_only
def test_each_kind_of_entry_has_its_true_status(repo, workspace):
    names = ("old.txt", "original.txt", "run.py", "emptied.txt", "becomes_link.py")
    files = {name: f"# {name}\n" * 9 for name in names}
    base = repo.commit("Before", files | {"logo.png": b"\x89PNG\0a", "filled.txt": ""})
    repo.git("mv", "old.txt", "new.txt")
    (repo.path / "run.py").chmod(0o755)
    (repo.path / "becomes_link.py").unlink()
    os.symlink("def secret(): pass", repo.path / "becomes_link.py")
    os.symlink("run.py", repo.path / "link.py")
    repo.write({"copy.txt": files["original.txt"], "emptied.txt": "", "filled.txt": "x\n"})
    repo.write({"logo.png": b"\x89PNG\0b"})
    repo.git("add", "-A")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{base},module.py")
    repo.git("commit", "-qm", "After")

    found = analyse(workspace(), base, repo.git("rev-parse", "HEAD"))

    assert {f.path: (f.status, f.old_path, f.content) for f in found.files} == {
        "becomes_link.py": ("modified", None, "symlink"),
        "copy.txt": ("added", None, "text"),
        "emptied.txt": ("modified", None, "text"),
        "filled.txt": ("modified", None, "text"),
        "link.py": ("added", None, "symlink"),
        "logo.png": ("modified", None, "binary"),
        "module.py": ("added", None, "submodule"),
        "new.txt": ("renamed", "old.txt", "text"),
        "run.py": ("modified", None, "text"),
    }
    assert found.symbols == found.warnings == ()
    assert not any(file.hunks for file in found.files if file.content == "symlink")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: ("# coding: latin-1\n" + text).encode("latin-1"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\f\n" + text).encode(),
    ],
    ids=["latin-1", "bom", "crlf", "cr", "form feed"],
)
def test_encodings_give_the_same_symbols(change, save):
    other = "def other():\n    pass\n"
    found = change({"a.py": save(CODE + other)}, {"a.py": save(CODE.replace("+", "%") + other)})
    assert edits(found) == {"a.py::greet": "modified"}
    assert found.warnings == ()


@pytest.mark.parametrize("broken_side", [0, 1])
@pytest.mark.parametrize(
    "broken",
    [b"def f(:\n", b"x = '\xff'\n", b"x = " + b"(" * 500, b"x = 1" + b"+1" * 50_000],
    ids=["syntax", "bytes", "brackets", "depth"],
)
def test_a_file_that_does_not_parse_is_a_warning(change, broken, broken_side):
    sides = [{"bad.py": CODE, "good.py": "A = 1\n"}, {"bad.py": CODE, "good.py": "A = 2\n"}]
    sides[broken_side]["bad.py"] = broken
    found = change(*sides, callers=True)
    assert [(f.path, f.language) for f in found.files] == [("bad.py", None), ("good.py", "Python")]
    assert edits(found) == {"good.py::A": "modified"}
    assert any("`bad.py` could not be parsed" in warning for warning in found.warnings)


def test_git_config_has_no_effect(repo, workspace, monkeypatch):
    repo.commit("Before", {"a/b.py": CODE + "\nX = 1\n", "z.txt": "z\n"})
    repo.branch("topic")
    repo.commit("After", {"a/b.py": CODE + "\nX = 2\n", "z.txt": "y\n"})
    expected = analyse_selection(select_range(workspace(), "main", "topic"))
    for key, value in {
        "color.ui": "always",
        "color.diff": "always",
        "diff.noprefix": "true",
        "diff.mnemonicPrefix": "true",
        "diff.external": "false",
        "diff.context": "0",
        "diff.renames": "copies",
        "diff.suppressBlankEmpty": "true",
        "diff.shout.textconv": "false",
        "log.showSignature": "true",
    }.items():
        repo.git("config", key, value)
    repo.write({".git/info/attributes": "*.py diff=shout\n*.txt -diff\n"})
    monkeypatch.setenv("GIT_DIFF_OPTS", "--unified=0")
    assert analyse_selection(select_range(workspace(), "main", "topic")) == expected


@pytest.mark.parametrize("merged_in", [False, True])
def test_only_the_branch_s_own_changes(repo, workspace, merged_in):
    repo.commit("Start", {"a.py": "A = 1\n", "b.py": "B = 1\n"})
    repo.branch("topic")
    repo.commit("Ours", {"a.py": "A = 2\n"})
    repo.switch("main")
    repo.commit("Theirs", {"b.py": "B = 2\n"})
    repo.switch("topic")
    if merged_in:
        repo.git("merge", "-q", "--no-edit", "main")
    found = analyse_selection(select_range(workspace(), None, "HEAD"))
    assert [file.path for file in found.files] == ["a.py"]
    assert [commit.subject for commit in found.commits if not commit.is_merge] == ["Ours"]


def test_library_code_stands_out_among_translations(change):
    library = {f"shop/m{n}.py": f"def f{n}():\n    return {n}\n" for n in range(13)}
    translations = {f"shop/locale/l{n}/django.po": f'msgid "{n}"\n' for n in range(1387)}
    found = change({}, library | translations)
    assert {file.path for file in found.files if file.role == "source"} == set(library)
    assert sum(file.role == "translation" for file in found.files) == 1387
    assert len(found.symbols) == 13


def test_mechanical_files_are_named_and_not_parsed(change):
    files = {
        "uv.lock": "version = 1\n",
        "api_pb2.py": CODE,
        "client.py": "# Code generated by a tool. DO NOT EDIT.\n" + CODE,
        "declared.py": CODE,
        "app.js": "var a=1;" * 500,
        "shop/_vendor/six.py": CODE,
    }
    found = change({".gitattributes": "declared.py linguist-generated=true\n"}, files)
    assert {file.path: file.role for file in found.files} == dict.fromkeys(files, "generated") | {
        "uv.lock": "lock",
        "shop/_vendor/six.py": "vendored",
    }
    assert found.symbols == ()


def test_a_change_cannot_hide_itself_with_attributes(change):
    found = change({}, {".gitattributes": "*.py linguist-generated -diff\n", "a.py": CODE})
    assert (found.files[1].role, found.files[1].added) == ("source", 2)


def test_staged_work_before_the_first_commit(repo, workspace):
    repo.write({"a.py": CODE})
    repo.git("add", "a.py")
    repo.write({"a.py": "unstaged = 1\n"})
    assert edits(analyse_selection(select_uncommitted(workspace(), "index"))) == {
        "a.py::greet": "added"
    }


def test_unrelated_histories(repo, workspace):
    repo.commit("One")
    repo.git("checkout", "-q", "--orphan", "other")
    repo.commit("Two")
    with pytest.raises(UsageError, match="share no history"):
        analyse_selection(select_range(workspace(), "main", "other"))


def test_an_oversized_file_is_counted_but_not_read(change, monkeypatch):
    monkeypatch.setattr(git_diff, "MAX_PATCH_BYTES", 1000)
    lines = "".join(f"A{n} = {n}\n" for n in range(500))
    after = {"old.py": lines + "B = 1\n", "new.py": "x = 1\n" * 300, "small.py": CODE}
    found = change({"old.py": lines}, after, config="{max_file_bytes: 1000}")
    assert [(f.added, bool(f.hunks)) for f in found.files] == [(300, False), (1, False), (2, True)]
    assert edits(found) == {"small.py::greet": "added"}
    assert len(found.warnings) == 2
    assert [w for w in found.warnings if "`new.py` and `old.py`" not in w] == []


def test_past_the_limits_library_code_comes_first(change, monkeypatch):
    monkeypatch.setattr(diff, "MAX_HUNK_LINES", 5)
    files = {"tests/test_a.py": CODE, "tests/test_b.py": CODE, "zoo/core.py": CODE}
    found = change({}, files, config="{max_files: 1}")
    assert edits(found) == {"zoo/core.py::greet": "added"}
    assert [bool(file.hunks) for file in found.files] == [True, False, True]
    assert "1 of 3 source files" in found.warnings[1]
