"""Tells the uses of a definition from those of its namesakes."""

from collections import Counter
from collections.abc import Iterator

from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Call, Module, Scope, Use
from ripplenote.analysis.python.calls.resolving.values import Instance, Value, function_of
from ripplenote.analysis.python.calls.stale.certainty import certain


def uses_of_namesakes(graph: PythonCallGraph, module: Module, target: Scope) -> Counter[int]:
    """By line, how often the name of `target` surely means something else."""
    others: Counter[int] = Counter()
    doubtful = set()
    for place, term in references(module, target.name):
        if _means_another(graph, module.scopes[place.scope], term, target):
            others[place.line] += 1
        else:
            doubtful.add(place.line)
    return Counter({line: count for line, count in others.items() if line not in doubtful})


def references(module: Module, name: str) -> Iterator[tuple[Call | Use, t.Term]]:
    """Where `name` is called or read, bare or as an attribute."""
    calls = (module.calls[index] for index in dict.fromkeys(module.calls_of(name)))
    places: list[tuple[Call | Use, t.Term]] = [(call, call.function) for call in calls]
    places += ((use, use.term) for use in module.uses_of(name))
    for place, term in places:
        if (term.name if type(term) is t.Attribute else term) == name:
            yield place, term


def may_be(graph: PythonCallGraph, value: object, needed: Scope) -> bool:
    """Whether `value` could be an instance of the class `needed`."""
    if not isinstance(value, Instance):
        return True
    lineage, cls = graph.sites.evaluator.lineage, value.cls
    if needed in lineage(cls) or (cls in lineage(needed) and not value.exact):
        return True
    family = () if value.exact else graph.sites.dispatch.catalogue.descendants(needed)
    return any(cls in lineage(heir) for heir in family)


def _means_another(graph: PythonCallGraph, scope: Scope, term: t.Term, target: Scope) -> bool:
    evaluate = graph.sites.evaluator.evaluate
    if not target.owner:
        found = [function_of(value) for value in evaluate(scope, term)]
        return bool(found) and all(f and f.name == target.name and f.id != target.id for f in found)
    if type(term) is not t.Attribute:
        return False
    receivers = certain(evaluate(scope, term.owner))
    return bool(receivers) and all(
        _has_its_own(graph, r, target.owner, term.name) for r in receivers
    )


def _has_its_own(graph: PythonCallGraph, receiver: Value, owner: Scope, name: str) -> bool:
    """An object without such a member may be a proxy, and any class may fit a protocol."""
    if not isinstance(receiver, Instance) or receiver.cls.is_protocol:
        return False
    line = graph.sites.evaluator.lineage(receiver.cls)
    is_declared = any(name in cls.bindings or cls.field(name) for cls in line)
    return is_declared and not may_be(graph, receiver, owner)
