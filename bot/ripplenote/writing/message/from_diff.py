"""Words a change from its diff, for when nobody said what it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from ripplenote.analysis.change import (
    MODULE,
    Change,
    DependencyChange,
    FileChange,
    Hunk,
    SymbolChange,
    name_of,
    path_of,
)
from ripplenote.analysis.difference import PARAMETER_ADDED, Difference, Kind
from ripplenote.text import capitalised, count, series
from ripplenote.writing import phrases

_ROOM = 56
_MOST_BREAKS = 5
_NOUNS = {"docs": "docs", "test": "tests", "ci": "CI workflows", "translation": "translations"}
_FOLLOWERS = {"changelog", "lock", "generated"}
_VERBS = {"added": "add", "removed": "remove"}


def describe_diff(change: Change) -> str:
    """A subject, in lower case. It claims only what the diff shows."""
    files = [file for file in change.files if file.role not in _FOLLOWERS] or list(change.files)
    source = [file for file in files if file.role == "source"]
    if not files:
        return "make no changes"
    if not source and change.dependencies:
        return _dependencies(change.dependencies)
    if all(file.status == "renamed" and not file.added + file.deleted for file in source or files):
        return _files(source or files)
    symbols = _source_symbols(change)
    if not symbols and (steps := [step for m in change.migrations for step in m.operations]):
        first = phrases.step(steps[0], imperative=True)
        return f"{first}, and {count(len(steps) - 1, 'more step')}" if steps[1:] else first
    if symbols and all(symbol.change == "cosmetic" for symbol in symbols):
        docs = [file for file in files if file.role == "docs"]
        return _files(docs) if docs else _listing("tidy", symbols)
    return _symbols(change) or _files(source or files)


def describe_api(change: Change, said: str) -> str:
    """A sentence on the public names that came or went, unless `said` names one of them."""
    public = [symbol for symbol in _source_symbols(change) if symbol.public]
    parts = []
    for edit, verb in _VERBS.items():
        symbols = _outermost([symbol for symbol in public if symbol.effect == edit])
        if symbols and not any(name_of(s.id).rpartition(".")[2] in said for s in symbols):
            parts.append(f"{verb} {series([_name(symbol) for symbol in symbols], 4)}")
    sentence = "; ".join(parts)
    return f"{capitalised(sentence)}." if sentence else ""


def describe_breaks(change: Change) -> str | None:
    alike: dict[Difference, list[str]] = {Difference(Kind.REMOVED): []}
    for found in change.breaking:
        is_gone = found.difference.kind is Kind.REMOVED
        how = Difference(Kind.REMOVED) if is_gone else found.difference
        alike.setdefault(how, []).append(f"`{found.name or name_of(found.id)}`")
    sentences: list[str] = []
    last: list[str] = []
    for how, names in alike.items():
        if names:
            subject = ("They" if names[1:] else "It") if names == last else series(names, 12)
            sentences.append(f"{subject} {phrases.reason(how, plural=len(names) > 1)}.")
            last = names
    if len(sentences) > _MOST_BREAKS:
        more = count(len(sentences) - _MOST_BREAKS, "more incompatible change")
        sentences[_MOST_BREAKS:] = [f"And {more}."]
    return " ".join(sentences) or None


def _source_symbols(change: Change) -> list[SymbolChange]:
    source = {file.path for file in change.files if file.role == "source"}
    source -= {migration.path for migration in change.migrations}
    return [
        symbol
        for symbol in change.symbols
        if path_of(symbol.id) in source
        and not symbol.through_member
        and name_of(symbol.id) != MODULE
    ]


def _symbols(change: Change) -> str:
    hunks = {file.path: _Hunks(file.hunks) for file in change.files}
    symbols = sorted(_source_symbols(change), key=lambda symbol: -_size(symbol, hunks))

    def having(*edits: str) -> list[SymbolChange]:
        found = _outermost([symbol for symbol in symbols if symbol.effect in edits])
        return sorted(found, key=lambda symbol: (not symbol.public, symbol.kind == "constant"))

    added, removed, edited = having("added"), having("removed"), having("signature", "modified")
    renamed = having("renamed")
    moved = [s for s in having("moved") if path_of(s.old_id or s.id) != path_of(s.id)]

    def leads(group: Sequence[SymbolChange]) -> bool:
        """It is news to users, or more of the work than the edits around it."""
        is_news = any(symbol.public and symbol.kind != "constant" for symbol in group)
        sizes = [sum(_size(symbol, hunks) for symbol in side) for side in (group, edited)]
        return bool(group) and (is_news or not edited or sizes[0] > 2 * sizes[1])

    if leads(added):
        return _listing("add", added)
    if len(renamed) == 1 and renamed[0].old_id:
        return f"rename `{name_of(renamed[0].old_id)}` to {_name(renamed[0])}"
    if leads(removed):
        return _listing("remove", removed)
    if len(targets := {path_of(symbol.id) for symbol in moved}) == 1:
        return f"{_listing('move', moved)} to {PurePosixPath(targets.pop()).name}"
    return _listing("rename", renamed) if renamed else _edits(edited)


def _edits(edited: Sequence[SymbolChange]) -> str:
    """Empty when so much changed that the files say it better."""
    if not edited:
        return ""
    first = edited[0]
    parameters = [detail for detail in first.details if detail.kind in PARAMETER_ADDED]
    if len(parameters) == 1 and (first.public or len(edited) == 1):
        required = "required " if parameters[0].kind is Kind.REQUIRED_ADDED else ""
        return f"add {required}parameter `{parameters[0].name}` to {_name(first)}"
    owners = dict.fromkeys(f"`{name_of(symbol.id).partition('.')[0]}`" for symbol in edited)
    for names in (list(map(_name, edited)), list(owners)):
        if len(names) == 1 or len(f"update {series(names)}") <= _ROOM:
            return f"update {series(names)}"
    return ""


class _Hunks:
    """Those of one file, in order, each counted once however many symbols it touches."""

    def __init__(self, hunks: Sequence[Hunk]) -> None:
        self._starts = [hunk.new_start for hunk in hunks]
        self._ends = list(accumulate((hunk.new_start + len(hunk.lines) for hunk in hunks), max))
        sizes = (sum(line[0] != " " for line in hunk.lines) for hunk in hunks)
        self._totals = list(accumulate(sizes, initial=0))

    def changed_around(self, first: int, last: int) -> int:
        start, stop = bisect_left(self._ends, first), bisect_right(self._starts, last)
        return max(0, self._totals[stop] - self._totals[start])


def _size(symbol: SymbolChange, hunks: Mapping[str, _Hunks]) -> int:
    """About how many of its lines changed."""
    if symbol.change in ("added", "removed"):
        return symbol.end_line - symbol.line + 1
    return hunks[path_of(symbol.id)].changed_around(symbol.line, symbol.end_line)


def _outermost(symbols: Sequence[SymbolChange]) -> list[SymbolChange]:
    ids = {symbol.id for symbol in symbols}
    return [symbol for symbol in symbols if symbol.id.rpartition(".")[0] not in ids]


def _name(symbol: SymbolChange) -> str:
    return f"`{name_of(symbol.id)}`"


def _listing(verb: str, symbols: Sequence[SymbolChange]) -> str:
    return _fit(lambda names: f"{verb} {names}", list(dict.fromkeys(map(_name, symbols))))


def _fit(phrase: Callable[[str], str], names: Sequence[str]) -> str:
    """`phrase` with as many of the names as fit a subject."""
    options = [phrase(series(names, shown)) for shown in (3, 2, 1)]
    return next((option for option in options if len(option) <= _ROOM), options[-1])


def _dependencies(changes: Sequence[DependencyChange]) -> str:
    names = list(dict.fromkeys(change.name for change in changes))
    first = changes[0]
    if all(change.old is None for change in changes):
        return _fit(lambda listed: f"add {listed} to the dependencies", names)
    if all(change.new is None for change in changes):
        return _fit(lambda listed: f"remove {listed} from the dependencies", names)
    if len(names) == 1 and first.old and first.new:
        return f"update {first.name} from {first.old.lstrip('=')} to {first.new.lstrip('=')}"
    return f"update {series(names)}" if len(names) <= 2 else f"update {len(names)} dependencies"


def _files(files: Sequence[FileChange]) -> str:
    files = sorted(files, key=lambda file: -file.added - file.deleted)
    first = files[0]
    statuses, roles = {file.status for file in files}, {file.role for file in files}
    if statuses == {"renamed"}:
        if len(files) == 1:
            return f"rename {first.old_path} to {first.path}"
        return f"move {count(len(files), 'file')}" + _place("to", files)
    verb = _VERBS.get(first.status, "update") if len(statuses) == 1 else "update"
    names = list(dict.fromkeys(PurePosixPath(file.path).name for file in files))
    if len(files) == 1:
        return f"{verb} {first.path if len(first.path) <= 40 else names[0]}"
    if len(names) > 2 and roles <= _NOUNS.keys():
        return f"{verb} {series([noun for role, noun in _NOUNS.items() if role in roles])}"
    if len(names) > 3 and (place := _place("in", files)):
        return f"{verb} {count(len(files), 'file')}{place}"
    return _fit(lambda listed: f"{verb} {listed}", names)


def _place(preposition: str, files: Sequence[FileChange]) -> str:
    areas = {file.area for file in files}
    return f" {preposition} {area}" if len(areas) == 1 and (area := areas.pop()).strip("./") else ""
