"""Calls of a dataclass or a named tuple that no longer fit its fields."""

import ast
from collections.abc import Iterator

from ripplenote.analysis.change import StaleCall, name_of, path_of
from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.calling import generated_parameters
from ripplenote.analysis.python.api.objects import Object, Objects
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.reading.inventory import EXPECTS_FAILURE, Signature
from ripplenote.analysis.python.calls.resolving.binding import misfit
from ripplenote.analysis.python.calls.search import Carries, Trail, follow
from ripplenote.analysis.python.calls.stale.certainty import certain
from ripplenote.analysis.snapshot import Snapshot


def misfitting_fields(base: Snapshot, head: Snapshot, symbol: str) -> Iterator[StaleCall]:
    old, new = _signature(base, symbol), _signature(head, symbol)
    if old is None or new is None or old == new:
        return
    graph = python_graph(head)
    for cls in graph.scopes(symbol):
        trails = [Trail(cls.name, cls.parent or cls)]
        for module, word in follow(graph.sites, trails, Carries(graph.sites, cls)):
            for call in (module.calls[index] for index in module.calls_of(word)):
                reason = misfit(new, call, bound=False)
                if not reason or call.flags & EXPECTS_FAILURE or misfit(old, call, bound=False):
                    continue
                callees = graph.sites.evaluator.evaluate(module.scopes[call.scope], call.function)
                if certain(callees) == (cls,):
                    yield StaleCall(module.path, call.line, symbol, reason)


def _signature(snapshot: Snapshot, symbol: str) -> Signature | None:
    """None unless the standard library surely writes the constructor from the fields."""
    objects = snapshot.view(Objects)
    found = objects.lookup(path_of(symbol), name_of(symbol))
    if len(found) != 1 or not isinstance(found[0].binding, Class):
        return None
    line = objects.lineage(found[0])
    fields = generated_parameters(objects, found[0])
    if not fields or not all(_is_standard(objects, owner) for owner in line):
        return None
    required = tuple(item.name for item in fields if item.default is None)
    # A default can also come from a base class, or from a later line.
    bindings = (b for owner in line for name in required for b in owner.scope.names.get(name, ()))
    if not all(isinstance(item, Value) and not item.expression for item in bindings):
        return None
    positional = tuple(item.name for item in fields if item.kind != "keyword")
    by_keyword = tuple(item.name for item in fields if item.kind == "keyword")
    return Signature(positional, 0, by_keyword, required)


def _is_standard(objects: Objects, owner: Object) -> bool:
    if not isinstance(owner.binding, Class):
        return True
    node = owner.binding.node
    annotations = (item.annotation for item in node.body if isinstance(item, ast.AnnAssign))
    return (
        owner.scope.names.keys().isdisjoint(("__init__", "__new__"))
        and not any("ClassVar" in str(getattr(item, "value", "")) for item in annotations)
        and all(
            objects.evaluate(owner.path, item)[0].name == "dataclasses.dataclass"
            and not any(each.arg in ("init", None) for each in getattr(item, "keywords", ()))
            for item in node.decorator_list
        )
    )
