"""Which errors or warnings are new, and not moved, reworded or split in two."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from ripplenote.analysis.change import MODULE, FileChange, path_of, symbol_id
from ripplenote.analysis.contracts.comparison import Comparison, edits
from ripplenote.analysis.contracts.errors.values import Site
from ripplenote.analysis.roles import is_inline_test
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

Reader = Callable[[str, bytes], Iterable[Site]]
_SHORTEST_PART = 6
_SYNTAX = {"not", "is", "in", "and", "or", "None", "nil", "null", "self", "this", "len"}
_CHECK = Regex(
    r"\b_*((?:check|validate|ensure|verify|assert|require|[mM]ust)(?:[A-Z_]\w*)|"
    r"assert|invariant|unwrap|expect|panic)!?\("
)


def new_sites(
    comparison: Comparison, sign: Regex[str], read: Reader
) -> Iterator[tuple[str, list[Site]]]:
    """By the id of their function. `sign` is on the first line of each site."""
    if not any(edits(file, sign, "+") for file in comparison.code()):
        return
    files = [file for file in comparison.code() if edits(file, sign)]
    by_path = {file.path: file for file in files}
    old, new = _both_sides(comparison, files, read)
    lost = {
        symbol: [site for site in sites if not _is_among(site, new.get(symbol, ()))]
        for symbol, sites in old.items()
    }
    marks = {mark for sites in lost.values() for site in sites for mark in _marks(site)}
    # One whose test changed may have handed a part of it to another function.
    for symbol, sites in old.items():
        guards = {site.guard for site in new.get(symbol, ())}
        marks.update(_words(site) for site in sites if site.guard not in guards)
    for symbol, sites in new.items():
        before, went = old.get(symbol, []), lost.get(symbol, [])
        has_grown = len(sites) > len(before)
        if (has_grown or went) and not is_inline_test(symbol):
            fresh = (s for s in sites if s.is_telling and not _is_among(s, before))
            # Where one went and another came, the second may be the first in other words.
            fresh = (s for s in fresh if has_grown or all(s.error != o.error for o in went))
            fresh = (s for s in fresh if all(_is_unrelated(s, other) for other in went))
            fresh = (s for s in fresh if not _replaces_a_check(by_path[path_of(symbol)], s))
            if found := [site for site in fresh if marks.isdisjoint(_marks(site))]:
                yield symbol, found


def _replaces_a_check(file: FileChange, site: Site) -> bool:
    """Whether it stands where a call such as `checkArgument(…)` went, which failed as well."""
    for hunk in file.hunks:
        if 0 <= site.line - hunk.new_start < hunk.new_length:
            gone, come = (
                Counter(n for line in hunk.lines if line[0] == sign for n in _CHECK.findall(line))
                for sign in "-+"
            )
            return bool(gone - come)
    return False


def _both_sides(
    comparison: Comparison, files: Sequence[FileChange], read: Reader
) -> tuple[dict[str, list[Site]], dict[str, list[Site]]]:
    """Both by the ids of the head."""
    moves = {item.old_id: item.id for item in comparison.symbols}
    old: dict[str, list[Site]] = defaultdict(list)
    new: dict[str, list[Site]] = defaultdict(list)
    for file in files:
        before, after = comparison.texts(file)
        path = file.old_path or file.path
        for name, site in _placed(comparison.base, path, read(path, before)):
            old[moves.get(symbol_id(path, name), symbol_id(file.path, name))].append(site)
        for name, site in _placed(comparison.head, file.path, read(file.path, after)):
            new[symbol_id(file.path, name)].append(site)
    return old, new


def _placed(snapshot: Snapshot, path: str, sites: Iterable[Site]) -> Iterator[tuple[str, Site]]:
    owners: dict[int, str] = {}
    for item in sorted(snapshot.definitions(path).values(), key=lambda d: d.line - d.end_line):
        if item.name != MODULE:
            owners |= dict.fromkeys(range(item.line, item.end_line + 1), item.name)
    return ((site.owner or owners.get(site.line, MODULE), site) for site in sites)


def _is_among(site: Site, others: Iterable[Site]) -> bool:
    return any(_is_like(site, other) for other in others)


def _is_like(one: Site, other: Site) -> bool:
    if not _marks(one).isdisjoint(_marks(other)):
        return True
    shorter, longer = sorted((one.guard, other.guard), key=len)
    is_split = (
        len(shorter) >= _SHORTEST_PART and shorter in longer and re.search(r" or |\|\|", longer)
    )
    is_bare = not (one.message or other.message) and one.error == other.error
    return bool(is_split) or is_bare


def _is_unrelated(one: Site, other: Site) -> bool:
    """Whether they test different things, and their messages share no word of weight."""
    tested = [set(re.findall(r"[^\W\d]\w*", site.guard)) - _SYNTAX for site in (one, other)]
    said = [set(re.findall(r"\w{5,}", _words(site))) for site in (one, other)]
    return all(tested) and tested[0].isdisjoint(tested[1]) and said[0].isdisjoint(said[1])


def _marks(site: Site) -> set[str]:
    """What a site keeps when it moves: the words of its message, or its test."""
    guard = site.guard if site.is_telling or not site.error else ""
    test = re.sub(r"\b(not|self|this)\b|[\s.!()]", "", guard)
    return {_words(site), test, "" if site.message else site.error} - {""}


def _words(site: Site) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\{[^}]*\}|%\w", "", site.message.lower())))
