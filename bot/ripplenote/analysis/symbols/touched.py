"""Compares the outlines of both sides of each changed file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.change import (
    MODULE,
    Edit,
    FileChange,
    SymbolChange,
    name_of,
    path_of,
    symbol_id,
)
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import VALUE_KINDS, Definition, Outline
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.members import with_changed_forms
from ripplenote.analysis.symbols.pairing import Unmatched, pair_up, parent_of, short_name
from ripplenote.analysis.symbols.parameters import Texts, compare_parameters, was_caught
from ripplenote.analysis.testing.lines import source_of


def touched_symbols(
    base: Snapshot, head: Snapshot, files: Sequence[FileChange]
) -> list[SymbolChange]:
    """The symbols that differ in `files`, in the order of the files and of their lines."""
    kept: dict[str, str] = {}
    removed: dict[str, Definition] = {}
    added: dict[str, Definition] = {}
    for file in files:
        old_path = file.old_path or file.path
        old = base.definitions(old_path) if file.status != "added" else {}
        new = head.definitions(file.path) if file.status != "removed" else {}
        kept |= {symbol_id(file.path, n): symbol_id(old_path, n) for n in new if n in old}
        # What is missing from a file that was only partly read may still be there.
        if not problem_of(base, head, file):
            removed |= _only_in(old_path, old, new)
            added |= _only_in(file.path, new, old)
        elif not (base.outline(old_path) or Outline()).problem:
            added |= _surely_new(file.path, new, old)
    # A definition that became a variable may live on elsewhere, with an alias left behind.
    aliases = {old: new for new, old in kept.items() if _became_variable(base, old, head, new)}
    vacated = {old: item for old in aliases if (item := base.definition(old))}
    moves = pair_up(Unmatched(base, removed | vacated), Unmatched(head, added))
    origins = set(moves.values())
    for alias in (new for old, new in aliases.items() if old in origins):
        del kept[alias]
        added[alias] = head.definitions(path_of(alias))[name_of(alias)]
    changes = [_entry(s, item, "added") for s, item in added.items() if s not in moves]
    changes += [_entry(s, item, "removed") for s, item in removed.items() if s not in origins]
    for new_id, old_id in (kept | moves).items():
        before, after = base.definition(old_id), head.definition(new_id)
        if before and after and (change := _compare(base, old_id, before, head, new_id, after)):
            changes.append(change)
    changes += _rearranged(base, head, files, changes)
    order = {file.old_path: index for index, file in enumerate(files)}
    order |= {file.path: index for index, file in enumerate(files)}
    changes = with_changed_forms(base, head, changes, kept | moves)
    marked = _mark_enclosing(head, changes, kept | moves)
    return sorted(marked, key=lambda item: (order[path_of(item.id)], item.line, item.id))


def problem_of(base: Snapshot, head: Snapshot, file: FileChange) -> str | None:
    """Why one side of `file` could not be read whole."""
    after = head.outline(file.path)
    if after and after.problem:
        return after.problem
    before = base.outline(file.old_path or file.path)
    return f"before this change, {before.problem}" if before and before.problem else None


def _rearranged(
    base: Snapshot, head: Snapshot, files: Sequence[FileChange], changes: Sequence[SymbolChange]
) -> list[SymbolChange]:
    """Files in which only blank lines, line ends or the order of definitions differ."""
    explained = {path_of(symbol) for item in changes for symbol in (item.id, item.old_id) if symbol}
    return [
        _entry(symbol_id(file.path, MODULE), module, "cosmetic")
        for file in files
        if file.status == "modified" and file.path not in explained
        if base.tree.blobs.get(file.path) not in (None, head.tree.blobs.get(file.path))
        if not problem_of(base, head, file) and (module := head.definitions(file.path).get(MODULE))
    ]


def _became_variable(base: Snapshot, old_id: str, head: Snapshot, new_id: str) -> bool:
    old, new = base.definition(old_id), head.definition(new_id)
    return bool(old and new and old.kind not in VALUE_KINDS and new.kind in VALUE_KINDS)


def _only_in(
    path: str, these: dict[str, Definition], others: dict[str, Definition]
) -> dict[str, Definition]:
    return {
        symbol_id(path, name): item
        for name, item in these.items()
        if name not in others and (name != MODULE or item.code_hash)
    }


def _surely_new(
    path: str, new: dict[str, Definition], old: dict[str, Definition]
) -> dict[str, Definition]:
    """Of a file that broke. A missing brace shifts definitions, so the name itself must be new."""
    known = {MODULE, *(name.rpartition(".")[2] for name in old)}
    return {s: item for s, item in _only_in(path, new, old).items() if short_name(s) not in known}


def _entry(symbol: str, definition: Definition, change: Edit) -> SymbolChange:
    return SymbolChange(
        symbol,
        definition.kind,
        change,
        line=definition.line,
        end_line=definition.end_line,
        signature=definition.signature,
        doc=definition.doc,
    )


def _compare(
    base: Snapshot, old_id: str, old: Definition, head: Snapshot, new_id: str, new: Definition
) -> SymbolChange | None:
    if old_id == new_id and old.source_hash and old.source_hash == new.source_hash:
        return None
    edited = (old.code_hash, old.kind) != (new.code_hash, new.kind)
    change: Edit
    if old_id != new_id:
        if new.name == MODULE and not (old.code_hash or new.code_hash):
            return None
        change = "moved" if short_name(old_id) == short_name(new_id) else "renamed"
    elif edited:
        is_value = old.kind in VALUE_KINDS and new.kind in VALUE_KINDS
        change = "signature" if old.signature != new.signature and not is_value else "modified"
    elif old.text_hash != new.text_hash:
        change = "cosmetic"
    else:
        return None

    def texts() -> tuple[str, str]:
        return _from_its_name(base, old_id), _from_its_name(head, new_id)

    return replace(
        _entry(new_id, new, change),
        old_id=old_id if old_id != new_id else None,
        old_signature=old.signature,
        details=tuple(_details(old, new, texts)) if edited else (),
        edited=edited and old_id != new_id,
    )


def _from_its_name(snapshot: Snapshot, symbol: str) -> str:
    text = source_of(snapshot, symbol)
    start = re.search(rf"\b{re.escape(short_name(symbol))} *[(<\[=:]", text)
    return text[start.end() :] if start else text


def _details(old: Definition, new: Definition, texts: Texts) -> Iterator[Difference]:
    if old.kind != new.kind:
        yield Difference(Kind.OTHER_KIND, old=old.kind, new=new.kind)
        if old.kind in VALUE_KINDS or new.kind in VALUE_KINDS:
            return  # A value may have had the same bases and attributes, unseen.
    if old.is_async != new.is_async:
        yield Difference(Kind.ASYNC if new.is_async else Kind.SYNC)
    if old.parameters is not None and new.parameters is not None:
        # A command's decorators supply its arguments, and say which of them users must give.
        is_supplied = any(d.partition("(")[0].endswith("option") for d in new.decorators)
        # A receiver that comes or goes with `@staticmethod` is nothing that callers pass.
        was_static, is_static = ("staticmethod" in side.decorators for side in (old, new))
        given, taken = (
            old.parameters[is_static > was_static :],
            new.parameters[was_static > is_static :],
        )
        for difference, _, parameter in compare_parameters(given, taken, texts):
            if difference.kind is Kind.REQUIRED_ADDED and (
                is_supplied or was_caught(parameter, old.parameters, new.parameters)
            ):
                continue
            if difference.kind not in (Kind.POSITION, Kind.PARAMETER_TYPE):
                yield difference
    was, now = ([item.partition("(")[0] for item in side.decorators] for side in (old, new))
    unsure = {*old.annotated, *new.annotated}
    had, has = ([name for name in side.fields if name not in unsure] for side in (old, new))
    for came, went, before, after in (
        (Kind.BASE_ADDED, Kind.BASE_REMOVED, old.bases, new.bases),
        (Kind.FIELD_ADDED, Kind.FIELD_REMOVED, had, has),
        (Kind.DECORATOR_ADDED, Kind.DECORATOR_REMOVED, was, now),
    ):
        yield from (Difference(came, name) for name in after if name not in before)
        yield from (Difference(went, name) for name in before if name not in after)


def _mark_enclosing(
    head: Snapshot, changes: list[SymbolChange], origins: dict[str, str]
) -> list[SymbolChange]:
    """A changed member marks the classes and functions around it."""
    marked = {change.id: change for change in changes}
    successors = {old: new for new, old in origins.items()}
    for change in changes:
        owners = {parent_of(change.id), parent_of(change.old_id or change.id)}
        owners = {successors.get(owner, owner) for owner in owners}
        is_carried = change.change == "moved" and len(owners) == 1 and not change.edited
        if not is_carried:
            for owner in owners:
                _mark(head, marked, owner, origins, is_cosmetic=change.change == "cosmetic")
    return list(marked.values())


def _mark(
    head: Snapshot,
    marked: dict[str, SymbolChange],
    owner: str,
    origins: dict[str, str],
    *,
    is_cosmetic: bool,
) -> None:
    while name_of(owner):
        current = marked.get(owner)
        if owner in origins and (definition := head.definition(owner)):
            if current is None or (current.change == "cosmetic" and not is_cosmetic):
                entry = _entry(owner, definition, "cosmetic" if is_cosmetic else "modified")
                marked[owner] = replace(entry, old_signature=entry.signature, through_member=True)
            elif current.old_id and not is_cosmetic:
                marked[owner] = replace(current, edited=True)
        owner = parent_of(owner)
