"""The fold of changed code: a line for each symbol, with its nearest users."""

from collections.abc import Sequence, Set
from dataclasses import replace

from ripplenote.analysis.change import Change, SymbolChange, name_of, path_of
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.symbols.loading import asks_for
from ripplenote.analysis.symbols.pairing import parent_of
from ripplenote.analysis.uses import MOST_USERS
from ripplenote.markup.markdown import code
from ripplenote.text import count, series
from ripplenote.writing import phrases
from ripplenote.writing.summary.areas import COMMENTS, IMPORTS, slight_files
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.comment.order import Stop, reading_order, swaps_of
from ripplenote.writing.summary.comment.reach import told_in_sight
from ripplenote.writing.summary.ranking import Edited
from ripplenote.writing.wording import clip, listing

_MOST_STOPS = 20
_MOST_DETAILS = 3
_WITH_BASE = {Kind.BASE_ADDED: Kind.FIELD_REMOVED, Kind.BASE_REMOVED: Kind.FIELD_ADDED}
_LEAST_TO_ORDER = 3
_HANDFUL = 4
_MANY_FILES = 10  # Among so many, bare names still show where the code is.
_SLIGHT = {IMPORTS: "no code but imports", COMMENTS: "only comments or layout"}


def walkthrough(change: Change, links: Links, *, has_diagram: bool) -> list[str]:
    """Lines of Markdown; none where the Files tab is guide enough."""
    stops, mechanical = reading_order(change)
    deleted = {file.path for file in change.files if file.status == "removed"}
    stops = [stop for stop in stops if path_of(stop.edit.symbol.id) not in deleted]
    classes = {name_of(symbol.id) for symbol in change.symbols if symbol.kind == "class"}
    stops = [s for s in _with_own_names(stops, change.symbols) if not _only_loads(s.edit, classes)]
    mechanical = [edit for edit in mechanical if not _only_loads(edit, classes)]
    total = len(stops) + len(mechanical)
    told = told_in_sight(change)
    is_linked = any(0 < len(s.users) <= MOST_USERS for s in stops if s.edit.symbol.id not in told)
    if total < (2 if is_linked else _LEAST_TO_ORDER):
        return []
    # A few edits are read in any order. What they add to the Files tab is their users elsewhere.
    paths = {file.path for file in change.files}
    untold = (s for s in stops if s.edit.symbol.id not in told and len(s.users) <= MOST_USERS)
    leads_out = any(path_of(user) not in paths for stop in untold for user in stop.users)
    if len(stops) <= _HANDFUL and not (leads_out or has_diagram):
        return []
    is_noted = any(stop.edit.symbol.change != "modified" for stop in stops)
    if not (is_linked or is_noted or mechanical) and len(change.files) < _MANY_FILES:
        return []
    # In a long list the largest edits stay, still in their order.
    largest = sorted(stops, key=lambda stop: -stop.edit.size)[:_MOST_STOPS]
    chosen = {stop.edit.symbol.id for stop in largest}
    gone = {name_of(symbol.id) for symbol in change.symbols if symbol.change == "removed"}
    # A framework fills a handler's parameters, so none of them is required of a caller.
    handlers = {entry.id for entry in change.entry_points}
    stops = [_without_details(s) if s.edit.symbol.id in handlers else s for s in stops]
    lines, path = [], ""
    for stop in (stop for stop in stops if stop.edit.symbol.id in chosen):
        is_placed = path == path_of(stop.edit.symbol.id)
        lines.append(_line(stop, links, gone, is_placed=is_placed))
        path = path_of(stop.edit.symbol.id)
    if hidden := len(stops) - len(lines):
        lines.append(f"{count(hidden, 'smaller edit')}.")
    if rest := _mechanical(change, mechanical, links):
        lines.append(f"Mechanical: {rest}.")
    return lines


def _without_details(stop: Stop) -> Stop:
    return replace(stop, edit=replace(stop.edit, symbol=replace(stop.edit.symbol, details=())))


def _only_loads(edit: Edited, classes: Set[str]) -> bool:
    name = name_of(edit.symbol.id)
    is_value = edit.symbol.kind in ("constant", "variable")
    return is_value and name in classes and asks_for(name, edit.added)


def _with_own_names(stops: Sequence[Stop], symbols: Sequence[SymbolChange]) -> list[Stop]:
    """Without an edited class of which there is only the name to tell, or a function local to a
    listed value.
    """
    values = {symbol.id for symbol in symbols if symbol.kind in ("constant", "variable")}

    def is_told_elsewhere(stop: Stop) -> bool:
        symbol = stop.edit.symbol
        if symbol.kind == "module":  # Such as Rust's `mod tests`.
            return True
        if symbol.id in values:
            return False
        if symbol.kind not in ("function", "method") and symbol.change in ("modified", "signature"):
            return not _edit(symbol)
        return symbol.kind == "function" and parent_of(symbol.id) in values

    return [stop for stop in stops if not is_told_elsewhere(stop)]


def _line(stop: Stop, links: Links, gone: Set[str], *, is_placed: bool) -> str:
    symbol = stop.edit.symbol
    line = links.symbol(symbol.id) + ("" if is_placed else f" in {links.file_of(symbol.id)}")
    # What left another file under the same name may have been moved and rewritten.
    may_be_old = symbol.change == "added" and name_of(symbol.id) in gone
    if not may_be_old and (edit := _edit(symbol)):
        line += f" ({links.phrase(edit)})"
    if not 0 < len(stop.users) <= MOST_USERS:
        return line
    # Listed with it, a user of the same name gets its file.
    _, *users = links.symbols([symbol.id, *stop.users])
    return f"{line}, used by {series(users)}"


def _edit(symbol: SymbolChange) -> str:
    if symbol.effect in ("added", "removed"):
        return "new" if symbol.change == "added" else "removed"
    # A base class that only changed its type arguments is no news.
    bases = [d for d in symbol.details if d.kind in (Kind.BASE_ADDED, Kind.BASE_REMOVED)]
    names = [base.name.replace("<", "[").partition("[")[0] for base in bases]
    retyped = [base for base, name in zip(bases, names, strict=True) if names.count(name) > 1]
    retyped += [base for base in bases if "Generic[" in base.name]
    rest = [d for d in symbol.details if d not in retyped and not _lives_on(symbol, d)]
    # Fields may only have gone to a new base class, or have come from a former one.
    unsure = {_WITH_BASE[base.kind] for base in bases if base not in retyped}
    details = phrases.details(symbol, [each for each in rest if each.kind not in unsure])
    if (more := len(details) - _MOST_DETAILS) > 1:
        details[_MOST_DETAILS:] = [f"and {more:,} more changes"]
    return ", ".join(filter(None, [_origin(symbol), *details]))


def _lives_on(symbol: SymbolChange, difference: Difference) -> bool:
    """A parameter that `**kwargs` can still take."""
    return difference.kind is Kind.PARAMETER_REMOVED and "**" in symbol.signature


def _origin(symbol: SymbolChange) -> str:
    if not symbol.old_id:
        return ""
    if name_of(symbol.old_id) != name_of(symbol.id):
        return f"was {code(clip(name_of(symbol.old_id), 80))}"
    return f"moved from {code(clip(path_of(symbol.old_id), 120))}"


def _mechanical(change: Change, edits: Sequence[Edited], links: Links) -> str:
    moved = [edit.symbol for edit in edits if edit.symbol.old_id]
    following = [edit.symbol.id for edit in edits if not edit.symbol.old_id]
    swaps = {pair: None for edit in edits for pair in swaps_of(edit).items()}
    parts = [listing([f"{links.symbol(s.id)} ({links.phrase(_origin(s))})" for s in moved])]
    if following:
        names = listing([f"{code(clip(now, 80))} for {code(clip(was, 80))}" for was, now in swaps])
        parts.append(f"{names}, in {listing(links.symbols(following))}")
    if retyped := [symbol.id for symbol in change.symbols if symbol.id in change.retyped]:
        parts.append(f"only annotations or imports in {listing(links.symbols(retyped), 2)}")
    slight = slight_files(change)
    for kind, what in _SLIGHT.items():
        paths = [f.path for f in change.files if f.role == "source" and slight.get(f.path) == kind]
        if paths:
            parts.append(f"{what} in {listing([links.text(code(path)) for path in paths], 2)}")
    return "; ".join(filter(None, parts))
