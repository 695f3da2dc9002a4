"""Merges a branch with its base, and looks for what each side breaks of the other's new lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from ripplenote.analysis.change import (
    BaseTip,
    Change,
    Conflict,
    StaleCall,
    SymbolChange,
    name_of,
    path_of,
    symbol_id,
)
from ripplenote.analysis.conflicts.edits import FileEdits
from ripplenote.analysis.conflicts.migrations import forked_migrations
from ripplenote.analysis.diff import list_files
from ripplenote.analysis.languages import adapter_of, language_of
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.sources import choose_sources
from ripplenote.analysis.staleness import Misfit
from ripplenote.analysis.symbols.pairing import short_name
from ripplenote.analysis.symbols.touched import touched_symbols
from ripplenote.git.diff import Entry, read_entries, read_patches
from ripplenote.git.merge import GitTooOld, Merger, TextualConflict
from ripplenote.git.repository import GitError
from ripplenote.git.tree import Tree
from ripplenote.records import record
from ripplenote.text import some_names

_NOT_CHECKED = "Clashes with the base were not checked"
_PATHS_PER_COMMAND = 500


@record
class Clashes:
    conflicts: tuple[Conflict, ...] = ()
    unchecked: str = ""  # The warning, when there may be others.

    def added_to(self, change: Change, tip: BaseTip) -> Change:
        notes = (self.unchecked,) if self.unchecked else ()
        return replace(
            change,
            base_tip=tip if tip.commit != change.base else None,
            conflicts=self.conflicts,
            warnings=(*change.warnings, *notes),
            budget_notes=(*change.budget_notes, *notes),
        )


def find_conflicts(head: Snapshot, fork_point: str, tip: str) -> Clashes:
    repo = head.tree.repo
    ours = _adapters(read_entries(repo, fork_point, head.tree.rev)) if tip != fork_point else set()
    try:
        shared = ours and ours & _adapters(read_entries(repo, fork_point, tip))
        if not shared:
            return Clashes()
        merger = Merger(repo)
        merged = head.with_tree(Tree(merger.repo, merger.merge(fork_point, tip, head.tree.rev)))
        return _Merge(merger, merged, shared).check(tip, head.tree.rev)
    except TextualConflict as error:
        where = f" in {some_names(error.paths)}" if error.paths else ""
        return Clashes(unchecked=f"{_NOT_CHECKED}, as git finds conflicts{where}; resolve them.")
    except GitTooOld:
        return Clashes(unchecked=f"{_NOT_CHECKED}, as that needs git 2.38 or later.")
    except GitError as error:
        return Clashes(unchecked=f"{_NOT_CHECKED}: {error}")


def _adapter(entry: Entry) -> str | None:
    is_code = all(side.is_file for side in entry.sides) and role_of(entry.path) not in MECHANICAL
    return (adapter_of(entry.path) or adapter_of(entry.sides[0].path)) if is_code else None


def _adapters(entries: Sequence[Entry]) -> set[str]:
    return set(filter(None, map(_adapter, entries)))


class _Merge:
    def __init__(self, merger: Merger, merged: Snapshot, adapters: set[str]) -> None:
        self._merger, self._merged, self._adapters = merger, merged, adapters
        self._limits: list[str] = []

    def check(self, tip: str, head: str) -> Clashes:
        repo, tree = self._merger.repo, self._merged.tree
        entries = [read_entries(repo, other, tree.rev) for other in (tip, head)]
        found = list(forked_migrations(tree, *entries))
        for adapter in sorted(self._adapters):
            ours, theirs = (
                self._edits(other, [entry for entry in side if _adapter(entry) == adapter])
                for other, side in zip((tip, head), entries, strict=True)
            )
            found += self._broken("base", users=theirs, breakers=ours)
            found += self._broken("head", users=ours, breakers=theirs)
        unchecked = "Clashes with the base were checked only in part. " + "".join(self._limits[:1])
        return Clashes(tuple(dict.fromkeys(found)), unchecked if self._limits else "")

    def _edits(self, other_side: str, entries: Sequence[Entry]) -> list[FileEdits]:
        repo, edits = self._merger.repo, []
        for start in range(0, len(entries), _PATHS_PER_COMMAND):
            paths = [s.path for e in entries[start : start + _PATHS_PER_COMMAND] for s in e.sides]
            listed, patches = read_patches(repo, other_side, self._merged.tree.rev, as_text=paths)
            edits += [FileEdits(repo, *pair) for pair in zip(listed, patches, strict=True)]
        return edits

    def _broken(
        self, side: Literal["base", "head"], users: list[FileEdits], breakers: list[FileEdits]
    ) -> Iterator[Conflict]:
        """The lines that `side` wrote, and that worked until the other side's edits came."""
        used = {name for file in users for name in file.uses}
        suspects = [file for file in breakers if file.endangers & used]
        if not suspects:
            return
        names = used & {name for file in suspects for name in file.endangers}
        # Where a name went, so that a move is not taken for a removal.
        homes = [file for file in breakers if file not in suspects and file.declares & names]
        symbols, calls = self._stale_calls([file.entry for file in (*suspects, *homes)])
        written = {file.entry.path: file.written for file in users}
        shifted = {file.entry.path: file for file in breakers}
        entries = (file.entry for file in suspects)
        moves = {e.old.path: e.path for e in entries if e.old and e.old.path != e.path}
        for call in calls:
            other = shifted.get(call.path)
            if call.line not in written.get(call.path, ()) or (other and call.line in other.added):
                continue
            path = other.entry.sides[0].path if other else call.path
            line = other.old_line(call.line) if other else call.line
            found, home = _conflict(call, path, line, side, symbols), path_of(call.callee)
            if found.cause in ("removed", "hidden") and home in moves:
                moved = symbol_id(moves[home], name_of(call.callee))
                if self._merged.definition(moved):
                    found = replace(found, cause="moved", other=moved)
            yield found

    def _stale_calls(self, entries: list[Entry]) -> tuple[list[SymbolChange], list[StaleCall]]:
        """The merge is compared with itself less `entries`, so that only they are parsed."""
        repo, after = self._merger.repo, self._merged
        before = after.with_tree(Tree(repo, self._merger.undo(after.tree.rev, entries)))
        files = list_files(repo, before.tree.rev, after.tree.rev)
        symbols = touched_symbols(before, after, choose_sources(before, after, files, self._limits))
        language = language_of(entries[0].path) or language_of(entries[0].sides[0].path)
        assert language
        own = [symbol for symbol in symbols if language_of(path_of(symbol.id)) is language]
        return own, language.stale_calls(before, after, own)


def _conflict(
    call: StaleCall,
    path: str,
    line: int,
    side: Literal["base", "head"],
    symbols: Sequence[SymbolChange],
) -> Conflict:
    if isinstance(call.reason, Misfit):
        return Conflict(path, line, side, "changed", call.callee, misfit=call.reason)
    cause, successor = call.reason.fate, call.reason.successor
    if cause == "removed" and not any(s.id == call.callee and s.change == cause for s in symbols):
        # It was not defined there, but imported, and the import may have followed a new name.
        name = short_name(call.callee)
        heirs = [
            s.id for s in symbols if s.change == "renamed" and short_name(s.old_id or "") == name
        ]
        if len(heirs) == 1:
            cause, successor = "renamed", heirs[0]
        elif not any(s.change == cause and short_name(s.id) == name for s in symbols):
            cause = "hidden" if path_of(call.callee) != call.reason.name else cause
    return Conflict(path, line, side, cause, call.callee, successor)
