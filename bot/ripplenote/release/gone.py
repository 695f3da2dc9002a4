"""Finds the entries that announce a name which a later change took away again."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ripplenote.analysis.roles import role_of
from ripplenote.git.patches import FilePatch
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.release.breaks import DEFINERS
from ripplenote.release.findings import FilesOf
from ripplenote.release.sections import FOR_USERS
from ripplenote.release.values import Entry

# In backticks, or too like code to be a word.
_NAME = Regex(
    r"`(?:[\w.]+\.)?([\w-]{3,})(?:\(\))?`|(?<![\w`-])(--[a-z][\w-]+|[a-zA-Z]+(?:_|[a-z][A-Z])\w+)"
)
_ENDS = Regex(r"(?i)\b(?:remov|drop|renam|replac|delet|deprecat|revert)")


class _Doubt(NamedTuple):
    """A name that an entry brought to files which changed again."""

    place: int  # Of the entry.
    name: str
    alive: str  # A pattern for its uses.
    homes: set[str]

    def is_alive_in(self, text: bytes) -> bool:
        is_named = self.name.encode() in text
        return is_named and bool(re.search(self.alive, text.decode(errors="replace")))


def gone_names(entries: Sequence[Entry], head: Tree, files_of: FilesOf) -> list[tuple[Entry, str]]:
    """Only a name that the entry's own code brought counts, so others' names are no risk."""
    doubts = [doubt for doubt in _doubts(entries, files_of) if not _is_where_it_came(doubt, head)]
    if doubts:  # git would read the tree again for each name.
        for _, text in head.read_many(path for path in head.blobs if role_of(path) == "source"):
            doubts = [doubt for doubt in doubts if not doubt.is_alive_in(text)]
    gone: dict[int, str] = {}
    for doubt in doubts:
        gone.setdefault(doubt.place, doubt.name)
    return [(entries[place], name) for place, name in gone.items()]


def _doubts(entries: Sequence[Entry], files_of: FilesOf) -> Iterator[_Doubt]:
    last = {path: at for at, entry in enumerate(entries) for path in entry.paths}
    for at, entry in enumerate(entries):
        names = [ticked or bare for ticked, bare in _NAME.findall(entry.line)]
        if not names or entry.kind not in FOR_USERS or entry.parts or _ENDS.match(entry.line):
            continue
        later = {path for path in entry.paths if last[path] > at and role_of(path) == "source"}
        files = [f for f in files_of(entry) if role_of(f.path) == "source"] if later else []
        yield from filter(None, (_doubt(at, name, files, later) for name in names))


def _doubt(place: int, name: str, files: Sequence[FilePatch], later: set[str]) -> _Doubt | None:
    lines = [(file.path, line) for file in files for line in file.lines if name in line]
    word = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
    definition = rf"\b(?:{DEFINERS}) {re.escape(name)}\b"
    for pattern in (definition, word):
        found = {(path, line[0]) for path, line in lines if re.search(pattern, line)}
        if not found:
            continue
        if any(sign == "-" or path not in later for path, sign in found):
            return None
        # An alias or an import under that name keeps it alive; `ssl.Context` is another's.
        alive = rf"(?<!\.){word}" if pattern is definition else word
        return _Doubt(place, name, alive, {path for path, _ in found})
    return None


def _is_where_it_came(doubt: _Doubt, head: Tree) -> bool:
    """Most names are, which spares a search of the tree."""
    return any(doubt.is_alive_in(head.read(path) or b"") for path in doubt.homes)
