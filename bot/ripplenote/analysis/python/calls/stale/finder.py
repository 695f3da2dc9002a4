"""Checks each place that could refer to what a change took away."""

from collections.abc import Sequence

from ripplenote.analysis.change import StaleCall, SymbolChange
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.stale.arguments import ChangedSignatures
from ripplenote.analysis.python.calls.stale.differences import find_differences
from ripplenote.analysis.python.calls.stale.fields import misfitting_fields
from ripplenote.analysis.python.calls.stale.modules import LostModules
from ripplenote.analysis.python.calls.stale.names import LostNames
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.analysis.snapshot import Snapshot


def find_stale_calls(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
) -> list[StaleCall]:
    before, after = python_graph(base), python_graph(head)
    old_ids = {symbol.id: symbol.old_id for symbol in symbols if symbol.old_id}
    lost = find_differences(before, after, old_ids)
    found: set[StaleCall] = set()
    modules, names = LostModules(before, after), LostNames(before, after, old_ids)
    signatures = ChangedSignatures(before, after)
    for path in lost.modules:
        found.update(modules.imports_of(path))
    for holder, name in lost.names:
        found.update(names.uses_of(holder, name))
    for function, former in lost.signatures.items():
        found.update(signatures.misfits(function, former))
    for symbol in filter(_may_have_new_fields, symbols):
        found.update(misfitting_fields(base, head, symbol.id))
    kept = (call for call in found if role_of(call.path) not in MECHANICAL)
    return sorted(kept, key=lambda call: (call.path, call.line, call.callee, repr(call.reason)))


def _may_have_new_fields(symbol: SymbolChange) -> bool:
    is_edited = symbol.change in ("modified", "signature") and not symbol.through_member
    return is_edited and symbol.kind == "class"
