"""The changed files between two revisions, with their hunks."""

import codecs
import difflib
from collections.abc import Collection, Iterator
from dataclasses import replace

from ripplenote.analysis.areas import area_of
from ripplenote.analysis.change import Content, FileChange, Hunk, Role, Status
from ripplenote.analysis.generated import DeclaredRoles, looks_generated
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.git import diff as git
from ripplenote.git.repository import Repository
from ripplenote.text import count, decode, is_binary, some_names

# Hunk lines kept in memory. Source has its own allowance, so that nothing else can use it up.
MAX_HUNK_LINES = 300_000
MAX_HUNK_BYTES = 40_000_000
_MAX_COUNTED_BYTES = 100_000_000
_MAX_COUNTED_LINES = 3_000_000
_MAX_UTF16_BYTES = 500_000  # difflib is slow.
_PATHS_PER_COMMAND = 50
_SPECIAL: dict[str, Content] = {"120000": "symlink", "160000": "submodule"}


def read_files(
    repo: Repository,
    base: str,
    head: str,
    warnings: list[str] | None = None,
    skim: Collection[Role] = (),
) -> list[FileChange]:
    """Files whose role is in `skim` get no hunks."""
    reader = _Reader(repo, base, head, skim)
    files = reader.read()
    if warnings is not None and reader.without_hunks:
        names = some_names(reader.without_hunks)
        total = count(len(reader.without_hunks), "file")
        warnings.append(f"The diff is too large to read line by line in {total}: {names}.")
    if warnings is not None and reader.in_utf16:
        warnings.append(
            f"git cannot search UTF-16 files such as {some_names(reader.in_utf16)}, "
            "so calls in them may be missing; save them as UTF-8."
        )
    statuses = [file.status for file in files]
    pairs = statuses.count("added") * statuses.count("removed")
    if warnings is not None and pairs > git.RENAME_LIMIT**2:
        warnings.append("So many files came and went that renames with edits were not looked for.")
    return files


def list_files(repo: Repository, base: str, head: str) -> list[FileChange]:
    """Paths, statuses and roles alone."""
    entries = git.read_entries(repo, base, head)
    return list(_describe_all(repo, base, entries).values())


class _Reader:
    def __init__(self, repo: Repository, base: str, head: str, skim: Collection[Role]) -> None:
        self._repo, self._base, self._head, self._skim = repo, base, head, skim
        self._spent = {True: (0, 0), False: (0, 0)}
        self.without_hunks: list[str] = []
        self.in_utf16: list[str] = []

    def read(self) -> list[FileChange]:
        entries, patches = git.read_patches(self._repo, self._base, self._head)
        files = _describe_all(self._repo, self._base, entries)
        silent = []
        for entry, patch in zip(entries, patches, strict=True):
            files[entry.path] = self._with_patch(files[entry.path], patch)
            is_same = entry.old and entry.new and entry.old.blob == entry.new.blob
            if not patch and not is_same and files[entry.path].content == "text":
                silent.append(entry)
        blobs = [side.blob for entry in silent for side in entry.sides if side.is_file]
        sizes = self._repo.blob_sizes(blobs)
        hidden = []
        for entry in silent:
            size = max(sizes.get(side.blob, 0) for side in entry.sides)
            if size > git.MAX_PATCH_BYTES:
                files[entry.path] = self._oversized(files[entry.path], entry, size)
            elif any(_is_binary(self._repo.read_object(side.blob)) for side in entry.sides):
                files[entry.path] = self._not_diffed(files[entry.path], entry, size)
            elif size:
                hidden.append(entry)
        for entry, patch in self._hidden_patches(hidden):
            files[entry.path] = self._with_patch(files[entry.path], patch)
        return list(files.values())

    def _not_diffed(self, file: FileChange, entry: git.Entry, size: int) -> FileChange:
        """git takes UTF-16 for binary, so code that is saved in it is compared here."""
        if not language_of(file.path):
            return replace(file, content="binary")
        read = self._repo.read_object
        old, new = ((read(side.blob) if side else None) or b"" for side in (entry.old, entry.new))
        marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        if not (old.startswith(marks) or new.startswith(marks)) or is_binary(old) or is_binary(new):
            return replace(file, content="binary")
        if new.startswith(marks):
            self.in_utf16.append(file.path)
        if size > _MAX_UTF16_BYTES:
            self._note_missing_hunks(file)
            return file
        before, after = (decode(side).encode().splitlines() for side in (old, new))
        rows = list(difflib.diff_bytes(difflib.unified_diff, before, after, lineterm=b""))
        return self._with_patch(file, b"".join(row + b"\n" for row in rows[2:]))

    def _hidden_patches(self, entries: list[git.Entry]) -> Iterator[tuple[git.Entry, bytes]]:
        """The patches of text files that a `-diff` attribute makes git call binary."""
        for start in range(0, len(entries), _PATHS_PER_COMMAND):
            wanted = entries[start : start + _PATHS_PER_COMMAND]
            paths = [side.path for entry in wanted for side in entry.sides]
            found, patches = git.read_patches(self._repo, self._base, self._head, as_text=paths)
            yield from (pair for pair in zip(found, patches, strict=True) if pair[0] in wanted)

    def _with_patch(self, file: FileChange, patch: bytes) -> FileChange:
        if file.content == "text" and _is_binary(patch):
            return replace(file, content="binary")
        file = replace(file, added=patch.count(b"\n+"), deleted=patch.count(b"\n-"))
        # A link's target is not ours to pass on.
        if not patch or file.content == "symlink" or file.role in self._skim:
            return file
        lines, size = self._spent[file.role == "source"]
        lines, size = lines + patch.count(b"\n"), size + len(patch)
        if lines > MAX_HUNK_LINES or size > MAX_HUNK_BYTES:
            self._note_missing_hunks(file)
            return file
        self._spent[file.role == "source"] = (lines, size)
        return replace(file, hunks=_parse_hunks(patch))

    def _oversized(self, file: FileChange, entry: git.Entry, size: int) -> FileChange:
        lines = []
        for side in entry.sides if size <= _MAX_COUNTED_BYTES else ():
            content = self._repo.read_object(side.blob) or b""
            if _is_binary(content):
                return replace(file, content="binary")
            lines.append(content.count(b"\n") + (content[-1:] not in b"\n"))
        self._note_missing_hunks(file)
        counts = None
        if len(lines) == 1:
            counts = (lines[0], 0) if entry.new else (0, lines[0])
        elif lines and sum(lines) <= _MAX_COUNTED_LINES:
            counts = git.count_changed_lines(self._repo, *(side.blob for side in entry.sides))
        return replace(file, added=counts[0], deleted=counts[1]) if counts else file

    def _note_missing_hunks(self, file: FileChange) -> None:
        if file.role not in MECHANICAL:
            self.without_hunks.append(file.path)


def _describe_all(repo: Repository, base: str, entries: list[git.Entry]) -> dict[str, FileChange]:
    # The base's attributes, so that a change cannot hide its own files.
    declared = DeclaredRoles(repo.read_object(f"{base}:.gitattributes"))
    files = {entry.path: _describe(entry, declared) for entry in entries}
    sources = {
        entry.path: entry.sides[-1].blob
        for entry in entries
        if entry.sides[-1].is_file and files[entry.path].role == "source"
    }
    # Both sides at once, which answers the later questions about sizes too.
    sizes = repo.blob_sizes([side.blob for e in entries if e.path in sources for side in e.sides])
    for path, blob in sources.items():
        is_small = sizes.get(blob, 0) <= git.MAX_PATCH_BYTES
        if is_small and looks_generated(path, repo.read_object(blob) or b""):
            files[path] = replace(files[path], role="generated")
    return files


def _describe(entry: git.Entry, declared: DeclaredRoles) -> FileChange:
    path = entry.path
    old_path = entry.old.path if entry.old and entry.old.path != path else None
    status: Status = "renamed" if old_path else "modified"
    if not (entry.old and entry.new):
        status = "added" if entry.new else "removed"
    modes = [side.mode for side in reversed(entry.sides)]
    content: Content = next((_SPECIAL[mode] for mode in modes if mode in _SPECIAL), "text")
    role = role_of(path)
    if role not in MECHANICAL:
        role = declared.of(path) or role
    return FileChange(path, status, old_path, content=content, role=role, area=area_of(path))


def _is_binary(content: bytes | None) -> bool:
    """As git judges it. Unlike in `text.is_binary`, UTF-16 counts: git gives it no hunks."""
    return b"\0" in (content or b"")[:8000]


def _parse_hunks(patch: bytes) -> tuple[Hunk, ...]:
    from unidiff.patch import PatchSet

    # unidiff misreads many real paths, so it gets a header of ours.
    [file] = PatchSet("--- a/file\n+++ b/file\n" + patch.decode(errors="replace"))
    return tuple(
        Hunk(
            hunk.source_start,
            hunk.target_start,
            hunk.section_header.strip(),
            tuple(
                line.line_type + line.value.removesuffix("\n").removesuffix("\r")
                for line in hunk
                if line.line_type in ("+", "-", " ")
            ),
        )
        for hunk in file
    )
