"""Puts changed code in reading order: definitions before their users, mechanical edits last."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence, Set

from ripplenote.analysis.change import Change, name_of, path_of
from ripplenote.analysis.symbols.pairing import is_within, short_name
from ripplenote.analysis.symbols.renaming import is_imported, swapped_names
from ripplenote.records import record
from ripplenote.writing.summary.comment.reach import is_inner
from ripplenote.writing.summary.ranking import (
    Edited,
    edits_by_file,
    is_nameless,
    named_edits,
    rank_files,
)

_VALUES = ("constant", "variable", "interface", "type")
_SHORT = 5  # Lines. A value of fewer, such as a logger or a limit, is read where it is used.


@record
class Stop:
    edit: Edited
    users: tuple[str, ...]  # Its direct users in the product; those left unchanged come first.


def reading_order(change: Change) -> tuple[list[Stop], list[Edited]]:
    """What takes thought, and then what was only renamed or moved, or follows a rename."""
    migrations = {migration.path for migration in change.migrations}  # Told by what they do.
    files = [
        file
        for file in rank_files(change)
        if file.role in ("source", "script") and file.path not in migrations
    ]
    edits = named_edits(edits_by_file(change), files)
    renames = _renames(change, edits)
    mechanical = {edit.symbol.id: edit for edit in edits if _is_mechanical(edit, renames)}
    passed = mechanical.keys() | change.retyped
    real = {e.symbol.id: e for e in edits if e.symbol.id not in passed and not _is_short_value(e)}
    wholes = {
        symbol
        for symbol, edit in real.items()
        if edit.symbol.change in ("added", "removed") or edit.symbol.kind in ("function", "method")
    }
    users: dict[str, set[str]] = defaultdict(set)
    neighbours: dict[str, set[str]] = defaultdict(set)  # In the class or file that holds it.
    for use in change.uses:
        user, used = (s if s in real else _holder(s, wholes) for s in (use.user, use.used))
        if not _is_self_use(user, used):
            users[used].add(user)
        elif not is_within(use.user, used):
            neighbours[used].add(use.user)
    # The order can rest on calls that are not plain enough to state.
    later = defaultdict(set, {used: set(each) for used, each in users.items()})
    for call in change.calls:
        if call.line and call.source != "name":
            later[_holder(call.callee, wholes)].add(_holder(call.caller, wholes))
    # Alone they are no news, but a list without them would pass for all the users.
    for used in users:
        users[used] |= neighbours[used]
    stops = [
        Stop(real[symbol], tuple(sorted(users[symbol], key=lambda u: (u in real, is_inner(u), u))))
        for symbol in _used_first(list(real), later)
    ]
    stops.sort(key=lambda each: each.edit.symbol.change == "removed")
    return stops, list(mechanical.values())


def _is_short_value(edit: Edited) -> bool:
    symbol = edit.symbol
    return symbol.kind in _VALUES and symbol.end_line - symbol.line + 1 < _SHORT


def _is_self_use(user: str, used: str) -> bool:
    """One holds the other, as a class its methods and a file its definitions."""
    if is_nameless(user):
        return path_of(user) == path_of(used)
    return is_within(user, used) or is_within(used, user)


def _holder(symbol: str, listed: Collection[str]) -> str:
    """A new class stands for its methods, and a function for its closures."""
    outer = symbol
    while outer not in listed and "." in name_of(outer):
        outer = outer.rpartition(".")[0]
    return outer if outer in listed else symbol


def _used_first(symbols: Sequence[str], users: Mapping[str, Collection[str]]) -> list[str]:
    """Each comes after what it uses, and otherwise keeps its place. A cycle is cut where met."""
    uses: dict[str, list[str]] = defaultdict(list)
    for symbol in reversed(symbols):
        for user in users.get(symbol, ()):
            uses[user].append(symbol)
    ordered: dict[str, None] = {}
    entered: set[str] = set()
    waiting = [(symbol, False) for symbol in reversed(symbols)]
    while waiting:
        symbol, is_ready = waiting.pop()
        if is_ready:
            ordered[symbol] = None
        elif symbol not in entered:
            entered.add(symbol)
            waiting += [(symbol, True), *((used, False) for used in uses[symbol])]
    return list(ordered)


def swaps_of(edit: Edited) -> dict[str, str]:
    """The names that were swapped, where an edit is nothing else."""
    is_edit = edit.symbol.change == "modified"
    return swapped_names("\n".join(edit.removed), "\n".join(edit.added)) if is_edit else {}


def _renames(change: Change, edits: Sequence[Edited]) -> set[tuple[str, str]]:
    """Definitions that were renamed, and imports that gave way to another in several places."""
    lines = (line for file in change.files for hunk in file.hunks for line in hunk.lines)
    gone = "\n".join(line[1:] for line in lines if line[0] == "-")
    counts = Counter(pair for edit in edits for pair in swaps_of(edit).items())
    swept = {pair for pair, count in counts.items() if count > 1 and is_imported(pair[0], gone)}
    renamed = (symbol for symbol in change.symbols if symbol.change == "renamed")
    return swept | {(short_name(s.old_id), short_name(s.id)) for s in renamed if s.old_id}


def _is_mechanical(edit: Edited, renames: Set[tuple[str, str]]) -> bool:
    if edit.symbol.change in ("renamed", "moved"):
        return not edit.symbol.edited
    swaps = swaps_of(edit) if renames else {}
    return bool(swaps) and swaps.items() <= renames
