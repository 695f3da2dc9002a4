"""Words a change from its diff, for when nobody said what it is."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from ripplenote.analysis.change import (
    MODULE,
    Change,
    DependencyChange,
    FileChange,
    SymbolChange,
    name_of,
    path_of,
)
from ripplenote.text import count, series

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
    return _symbols(_source_symbols(change)) or _files(source or files)


def describe_api(change: Change, said: str) -> str:
    """A sentence on the public names that came or went, unless `said` names one of them."""
    public = [symbol for symbol in _source_symbols(change) if symbol.public]
    parts = []
    for edit, verb in _VERBS.items():
        symbols = _outermost([symbol for symbol in public if symbol.change == edit])
        if symbols and not any(name_of(s.id).rpartition(".")[2] in said for s in symbols):
            parts.append(f"{verb} {series([_name(symbol) for symbol in symbols], 4)}")
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}." if sentence else ""


def describe_breaks(change: Change) -> str | None:
    sentences = [
        f"`{found.name or name_of(found.id)}` {found.reason.rstrip('.')}."
        for found in change.breaking
    ]
    if len(sentences) > _MOST_BREAKS:
        more = count(len(sentences) - _MOST_BREAKS, "more incompatible change")
        sentences[_MOST_BREAKS:] = [f"And {more}."]
    return " ".join(sentences) or None


def _source_symbols(change: Change) -> list[SymbolChange]:
    source = {file.path for file in change.files if file.role == "source"}
    return [
        symbol
        for symbol in change.symbols
        if path_of(symbol.id) in source
        and not symbol.through_member
        and name_of(symbol.id) != MODULE
    ]


def _symbols(symbols: Sequence[SymbolChange]) -> str:
    def having(*edits: str) -> list[SymbolChange]:
        found = _outermost([symbol for symbol in symbols if symbol.change in edits])
        return sorted(
            found, key=lambda s: (not s.public, s.kind == "constant", s.line - s.end_line)
        )

    added, removed, edited = having("added"), having("removed"), having("signature", "modified")
    renamed, moved = having("renamed"), having("moved")
    if added and (not edited or (added[0].public and added[0].kind != "constant")):
        return _listing("add", added)
    if len(renamed) == 1 and renamed[0].old_id:
        return f"rename `{name_of(renamed[0].old_id)}` to {_name(renamed[0])}"
    if removed and (not edited or removed[0].public):
        return _listing("remove", removed)
    if len(targets := {path_of(symbol.id) for symbol in moved}) == 1:
        return f"{_listing('move', moved)} to {PurePosixPath(targets.pop()).name}"
    for symbol in having("signature")[:1]:
        news = [d.removeprefix("new ") for d in symbol.details if d.startswith("new ")]
        if len(news) == 1:
            return f"add {news[0]} to {_name(symbol)}"
    if renamed:
        return _listing("rename", renamed)
    if edited:
        return _listing("update", edited)
    return _listing("tidy", cosmetic) if (cosmetic := having("cosmetic")) else ""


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
