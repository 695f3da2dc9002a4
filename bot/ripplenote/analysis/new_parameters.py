"""The callers that were left without a function's new optional parameter."""

from collections.abc import Iterator, Sequence

from ripplenote.analysis.change import MODULE, SymbolChange, Use, name_of, path_of
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.regex import Regex

_SPREAD = Regex(r"[(,{]\s*(?:\*|\.\.\.)|\.apply\(")


def optional_added(symbol: SymbolChange) -> list[str]:
    added = (found.name for found in symbol.details if found.kind is Kind.OPTIONAL_ADDED)
    return [name for name in added if not name.startswith(("*", "..."))]


def left_without(
    head: Snapshot, symbols: Sequence[SymbolChange], uses: Sequence[Use]
) -> Iterator[Use]:
    """Those that are unchanged, and that hand on no bundle of arguments which could hold it."""
    widened = {symbol.id: names for symbol in symbols if (names := optional_added(symbol))}
    for use in uses:
        if use.used not in widened or use.is_edited or name_of(use.user) == MODULE:
            continue
        if use.is_call and (item := head.definition(use.user)):
            source = head.view(Lines).text(path_of(use.user), item.line, item.end_line)
            if not _SPREAD.search(source) and not any(n in source for n in widened[use.used]):
                yield use
