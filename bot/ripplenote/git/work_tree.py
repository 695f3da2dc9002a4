"""Uncommitted work as a git tree, made without touching the repository's index or objects."""

import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ripplenote.errors import UsageError
from ripplenote.git.repository import Repository, config_variables, decode_path

# Each of these would write beside the user's own index, or refuse a file that we only read.
_QUIET = {"core.splitIndex": "false", "core.safecrlf": "false", "core.hooksPath": "no-hooks"}


class _Redirected(Repository):
    """Another repository, with more variables set for each of its commands."""

    def __init__(self, inner: Repository, variables: Mapping[str, str]) -> None:
        super().__init__(inner.root, bare=inner.bare)
        self._inner = inner
        self._variables = variables

    def start(
        self, *args: str, env: Mapping[str, str] | None = None, errors: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        return self._inner.start(*args, env={**self._variables, **(env or {})}, errors=errors)


def stand_in_repository(folder: Path) -> Repository:
    """A repository for a plain folder. Its git directory is temporary, and lies elsewhere."""
    scratch = tempfile.mkdtemp(prefix="ripplenote-")
    variables = {"GIT_DIR": scratch, "GIT_WORK_TREE": str(folder)}
    repo = _Redirected(Repository(folder), variables)
    weakref.finalize(repo, shutil.rmtree, scratch, ignore_errors=True)
    repo.run("init", "--quiet", "--template=")
    return repo


def require_work_tree(repo: Repository) -> None:
    if repo.bare:
        raise UsageError(f"{repo.root} has no work tree; run this in a checkout.")


def work_tree_paths(repo: Repository, *options: str) -> list[str]:
    """Tracked and untracked files. `options` are those of `git ls-files`."""
    listing = repo.run("ls-files", "-z", "--cached", "--others", *options)
    return list(dict.fromkeys(filter(None, decode_path(listing).split("\0"))))


def has_uncommitted_work(repo: Repository) -> bool:
    status = ("--no-optional-locks", "status", "--porcelain", "--untracked-files=normal")
    return not repo.bare and bool(repo.run(*status))


def with_own_objects(repo: Repository, scratch: Path) -> Repository:
    """`repo`, with its index and any new objects in the folder `scratch`."""
    if repo.is_disposable:  # Our settings would displace those that hold its login.
        return _Redirected(repo, {"GIT_INDEX_FILE": str(scratch / "index")})
    objects = repo.root / repo.text("rev-parse", "--git-path", "objects")
    (scratch / "objects/info").mkdir(parents=True)
    (scratch / "objects/info/alternates").write_bytes(bytes(objects) + b"\n")
    env = {
        "GIT_INDEX_FILE": str(scratch / "index"),
        "GIT_OBJECT_DIRECTORY": str(scratch / "objects"),
        **config_variables(_QUIET.items()),
    }
    return _Redirected(repo, env)


class WorkTree:
    def __init__(self, repo: Repository) -> None:
        scratch = Path(tempfile.mkdtemp(prefix="ripplenote-"))
        with suppress(FileNotFoundError):
            # Its times tell git which files it need not read again.
            shutil.copy2(
                repo.root / repo.text("rev-parse", "--git-path", "index"), scratch / "index"
            )
        # Only this repository can read the trees that `capture` names.
        self.repo = with_own_objects(repo, scratch)
        weakref.finalize(self.repo, shutil.rmtree, scratch, ignore_errors=True)
        self._spare_index = {"GIT_INDEX_FILE": str(scratch / "spare-index")}
        self._tree: str | None = None

    def capture(self) -> str:
        """The hash of a tree that holds every file as it is now, bar the ignored ones."""
        changed = self.repo.run("add", "--all", "--verbose", "--ignore-errors", ok=(0, 1))
        if changed or self._tree is None:
            self._tree = self.repo.text("write-tree")
        return self._tree

    def staged(self) -> str:
        """The hash of a tree that holds what is staged. Ask before any `capture`."""
        if self.repo.run("ls-files", "--unmerged"):
            raise UsageError("Some files still have merge conflicts; resolve and stage them first.")
        return self.repo.text("write-tree")

    def overlay(self, rev: str, files: Mapping[str, tuple[bytes, bool] | None]) -> str:
        """The hash of `rev`'s tree with `files` in it: each a content and whether it is executable.

        None removes a file. One that `rev` has keeps its mode.
        """
        run, index = self.repo.run, self._spare_index
        run("read-tree", rev, env=index)
        listing = run("ls-files", "--stage", "-z", env=index).split(b"\0")
        modes = {row.partition(b"\t")[2]: row[:6] for row in listing}
        rows = []
        for path, file in sorted(files.items(), key=lambda item: item[1] is not None):
            name = path.encode(errors="surrogateescape")
            mode, blob = b"0", b"0" * len(rev)
            if file is not None:
                mode = modes.get(name, b"100755" if file[1] else b"100644")
                blob = run("hash-object", "-w", "--stdin", "--no-filters", stdin=file[0]).strip()
            rows.append(b"%s %s\t%s\0" % (mode, blob, name))
        run("update-index", "-z", "--index-info", stdin=b"".join(rows), env=index)
        return run("write-tree", "--missing-ok", env=index).decode().strip()
