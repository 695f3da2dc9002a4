"""What a change took away from callers: modules, names and signatures."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator
from ripplenote.analysis.python.calls.resolving.values import function_of

_BINDING_DECORATORS = frozenset({"staticmethod", "classmethod"})


@dataclass
class Differences:
    """Scopes are the head's, except the values of `signatures`."""

    modules: list[str] = field(default_factory=list)
    names: list[tuple[Scope, str]] = field(default_factory=list)  # With the scope that had each.
    signatures: dict[Scope, Scope] = field(default_factory=dict)


def find_differences(
    base: PythonCallGraph, head: PythonCallGraph, old_ids: Mapping[str, str]
) -> Differences:
    """`old_ids` gives the former id of each symbol that was moved or renamed."""
    before, after = base.project.tree.blobs, head.project.tree.blobs
    changed = sorted(p for p in base.project.imports.files if before[p] != after.get(p))
    found = Differences(modules=[path for path in changed if path not in after])
    kept = [path for path in changed if path in after]
    pairs = []
    for old, new in zip(base.project.modules(kept), head.project.modules(kept), strict=True):
        if not old.is_unread and not new.is_unread:
            formerly = {scope.qualname: scope for scope in old.whole().scopes}
            pairs += [(formerly.get(scope.qualname), scope) for scope in new.whole().scopes]
    for symbol, old_id in sorted(old_ids.items()):
        pairs += zip(base.scopes(old_id), head.scopes(symbol), strict=False)
    for former, scope in pairs:
        if former and former.kind == scope.kind:
            _compare(base.sites.evaluator, head.sites.evaluator, former, scope, found)
    return found


def _compare(base: Evaluator, head: Evaluator, old: Scope, new: Scope, found: Differences) -> None:
    if new.kind == "function":
        if _shape(old) != _shape(new):
            found.signatures[new] = old
        old.module.read([old])
        new.module.read([new])
        nested = {scope.name for scope in old.children}
        found.names += (
            (new, name) for name in sorted(nested & old.bindings.keys() - new.bindings.keys())
        )
    elif new.kind == "module":
        gone = old.bindings.keys() - new.bindings.keys()
        found.names += ((new, name) for name in sorted(gone))
    elif new.kind == "class" and _outline(old) != _outline(new):
        gone = _members(base, old) - _members(head, new)
        found.names += ((new, name) for name in sorted(gone))
        # Adding or removing an override changes which signature applies.
        for name in sorted(old.bindings.keys() ^ new.bindings.keys()):
            earlier = filter(None, map(function_of, base.declared(old, name)))
            later = filter(None, map(function_of, head.declared(new, name)))
            for was, now in zip(earlier, later, strict=False):
                if _shape(was) != _shape(now):
                    found.signatures[now] = was


def _shape(function: Scope) -> object:
    """Comparable whether it was parsed or read from the cache, where tuples become lists."""
    parts = [tuple(p) if isinstance(p, list) else p for p in function.signature or ()]
    return parts, _BINDING_DECORATORS.intersection(function.decorators)


def _outline(cls: Scope) -> object:
    return cls.bindings.keys(), cls.fields.keys(), [list(cls.module.words(b)) for b in cls.bases]


def _members(evaluator: Evaluator, cls: Scope) -> set[str]:
    return {name for each in evaluator.lineage(cls) for name in (*each.bindings, *each.fields)}
