"""Finds the changes that read like news, but that the rest of the release shows to be none."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ripplenote.analysis.roles import role_of
from ripplenote.git.patches import FilePatch
from ripplenote.git.tree import Tree
from ripplenote.release.values import Entry

_FEWEST_FRAGMENTS = 3


def passed_over(entries: Sequence[Entry]) -> list[int]:
    """Where most changes came with a fragment, the places of those with no fragment and no type."""
    noted = sum(bool(entry.note and entry.note.text) for entry in entries)
    bare = [
        at
        for at, entry in enumerate(entries)
        if _is_plain(entry) and not (entry.chosen or _edits_changelog(entry))
    ]
    return bare if noted >= max(len(bare), _FEWEST_FRAGMENTS) else []


def follow_ups(
    entries: Sequence[Entry], start: Tree, files_of: Callable[[Entry], list[FilePatch]]
) -> Iterator[int]:
    """The places of those that only touch code in files which a feature among `entries` began."""
    began: dict[str, int] = {}

    @cache
    def written_afresh(at: int) -> set[str]:
        # Code that left another file for this one was shipped there.
        files = files_of(entries[at])
        lost = sum(line[0] == "-" for x in files if role_of(x.path) == "source" for line in x.lines)
        return {x.path for x in files if not x.is_renamed and len(x.lines) > 4 * lost}

    def is_new(path: str) -> bool:
        if (first := began.get(path)) is None or entries[first].kind != "features":
            return False
        return not start.blob(path) and path in written_afresh(first)

    for at, entry in enumerate(entries):
        code = [path for path in entry.paths if role_of(path) == "source"]
        is_fix = _is_plain(entry) and entry.kind != "features" and not _edits_changelog(entry)
        if is_fix and code and all(map(is_new, code)):
            yield at
        for path in code:
            began.setdefault(path, at)


def _is_plain(entry: Entry) -> bool:
    is_placed = entry.note or entry.parts or entry.breaking or entry.mapped or entry.heading
    return entry.kind in ("features", "fixes", "other", "performance", "typing") and not is_placed


def _edits_changelog(entry: Entry) -> bool:
    return any(role_of(path) == "changelog" for path in entry.paths)
