"""Traces each break between the two ends of a release to its entry."""

import re
from collections.abc import Callable, Sequence

from ripplenote.analysis.change import Break, name_of, path_of
from ripplenote.analysis.difference import Kind
from ripplenote.git.patches import FilePatch
from ripplenote.release.values import Entry

DEFINERS = "def|class|function|func|fn|const|let|type|interface|struct|enum|trait"

FilesOf = Callable[[str], list[FilePatch]]  # Of a commit.


def trace_breaks(
    entries: Sequence[Entry], breaks: Sequence[Break], files_of: FilesOf
) -> tuple[list[Entry], list[Break]]:
    """Returns the entries with their breaks, and the breaks that no one entry explains.

    What a record remembers gives way to the comparison: a later change may have undone it.
    """
    owned: dict[int, list[Break]] = {}
    untraced: list[Break] = []
    for found in breaks:
        place = _culprit(entries, found, files_of)
        (untraced if place is None else owned.setdefault(place, [])).append(found)
    traced = [
        entry._replace(breaks=tuple(owned.get(place, ())))
        if entry.breaks or place in owned
        else entry
        for place, entry in enumerate(entries)
    ]
    return traced, untraced


def _culprit(entries: Sequence[Entry], found: Break, files_of: FilesOf) -> int | None:
    path, name = path_of(found.id), re.escape(name_of(found.id).rpartition(".")[2])
    recorded = [at for at, e in enumerate(entries) if any(b.id == found.id for b in e.breaks)]
    touching = [at for at, entry in enumerate(entries) if path in entry.paths]
    naming = [
        at
        for at in touching
        if entries[at].breaking
        and re.search(rf"\b{name}\b", f"{entries[at].title} {entries[at].advice}")
    ]
    for group in (recorded, touching, naming):
        if len(group) == 1:
            return group[0]
    if found.difference.kind is not Kind.REMOVED:
        return None
    defines = re.compile(rf"\b(?:{DEFINERS}) {name}\b|^.\s*(?:self\.)?{name}\s*(?::.*)?= ")

    def removes(entry: Entry) -> bool:
        lines = (x for file in files_of(entry.commits[0]) if file.path == path for x in file.lines)
        return {line[0] for line in lines if defines.search(line)} == {"-"}

    removing = [at for at in touching if removes(entries[at])]
    return removing[0] if len(removing) == 1 else None
