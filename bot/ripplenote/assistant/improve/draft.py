"""The change so far, over every round: as edits, as a git tree and, locally, on disk."""

import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from ripplenote.analysis.change import Change
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.assistant.editing.changeset import Changeset, FileEdit
from ripplenote.assistant.errors import Refused, ToolError
from ripplenote.assistant.improve.created import CreatedProject
from ripplenote.assistant.paths import on_disk
from ripplenote.assistant.view import View
from ripplenote.errors import RipplenoteError
from ripplenote.git.tree import Tree
from ripplenote.git.work_tree import WorkTree
from ripplenote.text import decode
from ripplenote.workspace import Workspace


class Draft:
    """A change to the commit `rev`, which is written nowhere."""

    def __init__(self, workspace: Workspace, rev: str | None, pull: Change | None = None) -> None:
        self._store = WorkTree(workspace.repo)
        self.workspace = replace(workspace, repo=self._store.repo)
        self.head = rev or workspace.repo.find_commit("HEAD")
        self.start = rev or self._store.capture()
        # Its privacy rules are those of the start, whatever an edit does to .gitignore.
        self.view = View(self.workspace, self.start, pull)
        self.pull = pull
        self.edits: dict[str, FileEdit] = {}  # Each from the file as it first was.
        self._analyse = cache(lambda base, head: analyse(self.workspace, base, head))
        self._snapshot = cache(lambda rev: snapshot_at(self.workspace, rev))

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot(self.trees()[1]) if self.edits else self.view.snapshot

    def read(self, path: str) -> bytes | None:
        if path in self.edits:
            return self.edits[path].after
        data = self.view.read(path)
        for place in (path, *map(str, PurePosixPath(path).parents[:-1])) if data is None else ():
            entry = self.workspace.repo.run("ls-tree", self.start, f":(literal){place}")
            if entry.startswith((b"120000", b"160000")):
                raise Refused(f"{place} is a symbolic link or a submodule; use a real path.")
        return data

    def trees(self, pending: Changeset | None = None) -> tuple[str, str]:
        """The trees before and after the change, which differ by our edits and nothing else."""
        edits = self._with(pending or Changeset()).values()
        return self._tree(edit.reversed() for edit in edits), self._tree(edits)

    def change(self, pending: Changeset | None = None) -> Change:
        """The facts of the change so far, or as it would be with `pending`."""
        return self._analyse(*self.trees(pending))

    def uncommitted(self, pending: Changeset) -> list[str]:
        """The files of `pending` that hold work which git could not bring back."""
        return []

    def apply(self, pending: Changeset) -> None:
        self.edits = self._with(pending)

    def undo(self) -> list[str]:
        """Take back what was written, and return the files that could not be put back."""
        return []

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """While this lasts, the files on disk are without the change."""
        yield

    def _with(self, pending: Changeset) -> dict[str, FileEdit]:
        edits = dict(self.edits)
        for edit in pending.edits:
            first = edits.get(edit.path, edit)
            edits[edit.path] = replace(first, after=edit.after, mode=first.mode or edit.mode)
        return {path: edit for path, edit in edits.items() if edit.before != edit.after}

    def _tree(self, edits: Iterable[FileEdit]) -> str:
        files = {
            edit.path: None if edit.after is None else (edit.after, bool((edit.mode or 0) & 0o100))
            for edit in edits
        }
        return self._store.overlay(self.start, files)


class WorkingDraft(Draft):
    """A change to the work tree, uncommitted work included."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, None)
        self.root = workspace.repo.root
        self._originals: dict[str, FileEdit] = {}
        self._written: dict[str, set[bytes | None]] = defaultdict(set)
        self._changed_by_others: set[str] = set()
        self._new_folders: set[Path] = set()
        self.created = CreatedProject(workspace)

    def read(self, path: str) -> bytes | None:
        file = on_disk(self.root, path)
        if any((self.root / up / ".git").exists() for up in PurePosixPath(path).parents[:-1]):
            raise Refused(f"{path} belongs to another repository; leave it alone.")
        try:
            return file.read_bytes() if file.exists() else None
        except OSError as error:
            raise ToolError(f"{path} cannot be read as a file ({error.strerror}).") from error

    def uncommitted(self, pending: Changeset) -> list[str]:
        repo = self.workspace.repo
        committed = Tree(repo, self.head or repo.empty_tree)
        # By text, since a checkout can have other line ends than the commit.
        return [
            edit.path
            for edit in pending.edits
            if edit.before is not None and edit.before not in self._written[edit.path]
            if not self.created.holds(edit.path, edit.before)
            if (saved := committed.read(edit.path)) is None or decode(saved) != decode(edit.before)
        ]

    def apply(self, pending: Changeset) -> None:
        # Noted first, so that an interruption at any moment can be undone.
        for edit in pending.edits:
            file = self.root / edit.path
            if edit.before not in self._written[edit.path]:
                # After someone else's change, undoing can go back only as far as that.
                self._changed_by_others |= {edit.path} & self._originals.keys()
                mode = stat.S_IMODE(file.stat().st_mode) if file.exists() else None
                self._originals[edit.path] = replace(edit, mode=mode)
            self._written[edit.path].add(edit.after)
            self._new_folders.update(folder for folder in file.parents if not folder.exists())
        try:
            pending.apply(self.root)
        except OSError as error:
            raise ToolError(
                f"The change could not be written ({error.strerror}); check the folder's "
                "permissions and free space."
            ) from error
        super().apply(pending)

    def undo(self) -> list[str]:
        """A file that someone else has changed since is left as it is."""
        left = {path for path, first in self._originals.items() if not self._put_back(first)}
        for folder in sorted(self._new_folders, reverse=True):
            with suppress(OSError):  # Something else is in it now.
                folder.rmdir()
        return sorted(left | self._changed_by_others)

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        firsts = (self._originals[path] for path in self.edits)
        edits = (replace(e, before=self.edits[e.path].after, after=e.before) for e in firsts)
        removal = Changeset(tuple(edits))
        modes = {
            edit.path: stat.S_IMODE((self.root / edit.path).stat().st_mode)
            for edit in removal.edits
            if (self.root / edit.path).exists()
        }
        restoring = tuple(
            replace(e, mode=modes.get(e.path)) for e in removal.apply(self.root).edits
        )
        try:
            yield
        finally:
            try:
                Changeset(restoring).apply(self.root)
            except (ToolError, OSError) as error:  # A ToolError would let the run go on.
                raise RipplenoteError(
                    "A file was edited while the tests ran without the change, so the change "
                    "could not be put back; apply the saved patch, or try again."
                ) from error

    def _put_back(self, first: FileEdit) -> bool:
        with suppress(OSError, ToolError):
            now = self.read(first.path)
            if now == first.before:
                return True
            if now in self._written[first.path]:
                Changeset((FileEdit(first.path, now, first.before, first.mode),)).apply(self.root)
                return True
        return False
