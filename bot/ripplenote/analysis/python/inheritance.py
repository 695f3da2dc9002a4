"""What inheritance means for a change: who gets a changed member, and who cannot."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ripplenote.analysis.change import Edge, name_of, path_of
from ripplenote.analysis.language import Heir
from ripplenote.analysis.python.calls.graph import PythonCallGraph, python_graph
from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.calls.referents import may_be, references
from ripplenote.analysis.python.calls.stale.certainty import certain
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import assigned_names
from ripplenote.analysis.snapshot import Snapshot

_MAX_FILES = 10  # Read for one family. A base class of everything gets no list of heirs.


def changed_attributes(base: Snapshot, head: Snapshot, cls: str) -> list[str]:
    """The attributes and fields that the body of `cls` now declares differently."""
    old, new = _declarations(base, cls), _declarations(head, cls)
    return [name for name, written in new.items() if old.get(name) != written]


def _declarations(snapshot: Snapshot, cls: str) -> dict[str, str]:
    node = snapshot.view(Sources).source(path_of(cls)).definitions.get(name_of(cls))
    body = node.body if node else ()
    return {name: ast.dump(item) for item in body for name in assigned_names(item)}


def heirs(snapshot: Snapshot, cls: str, members: Sequence[str]) -> list[Heir]:
    graph = python_graph(snapshot)
    declarer = graph.sites.evaluator.declarer
    return [
        Heir(heir.id, inherited[0], heir.line)
        for parent in graph.scopes(cls)
        for heir in _near_descendants(snapshot, graph, parent)
        if (inherited := [name for name in members if declarer(heir, name) is parent])
    ]


def _near_descendants(snapshot: Snapshot, graph: PythonCallGraph, cls: Scope) -> list[Scope]:
    project, family = graph.project, [cls]
    files = {cls.module.path}
    for parent in family:
        home = parent.module.path
        named = project.mentioning(words.inherited(parent.name), project.units.using(home))
        fresh = sorted(path for path in named - files if snapshot.role(path) == "source")
        files.update(fresh[: _MAX_FILES - len(files)])
        children = graph.sites.dispatch.catalogue.children_in(parent, sorted(named & files))
        family += [each for each in children if each not in family and not each.is_nested]
    return family[1:] if family[1:] and _is_whole(snapshot, family) else []


def _is_whole(snapshot: Snapshot, family: Sequence[Scope]) -> bool:
    """No other class has a base by one of their names, which may have been loaded at run time."""
    names = {each.name for each in family}
    base = rf"(?:\w+\.)*(?:{'|'.join(map(re.escape, names))})\s*[,)\[]"
    header = re.compile(rf"(?m)^[ \t]*class (\w+)(?:\[.*\])?\((?:[^()]*,)?\s*{base}".encode())
    paths = [p for p in snapshot.tree.mentioning(names, ["*.py"]) if snapshot.role(p) == "source"]
    known = {(each.module.path, each.name.encode()) for each in family}
    texts = snapshot.tree.read_many(paths)
    return all((path, name) in known for path, text in texts for name in header.findall(text))


def unaffected(
    snapshot: Snapshot, starts: Collection[str], edges: Sequence[Edge], callers: Collection[str]
) -> set[str]:
    """Those of `callers` that come to `starts` only on an object of the wrong class.

    `Base.run` reaches `Csv.step` through `self`, but `Json().run()` does not.
    """
    graph = python_graph(snapshot)
    into = defaultdict(list)
    for edge in edges:
        if edge.source != "name" and not edge.is_relayed and edge.caller in callers:
            into[edge.callee].append(edge)
    # Each function, with the class that its `self` must have for the change to run.
    waiting: list[tuple[str, Scope | None]] = [(symbol, None) for symbol in starts]
    seen = set(waiting)
    for callee, needed in waiting:
        for edge in into[callee]:
            onward = {(edge.caller, cls) for cls in _needs(graph, edge, needed)} - seen
            seen |= onward
            waiting += onward
    return set(callers) - {symbol for symbol, _ in seen}


def _needs(graph: PythonCallGraph, edge: Edge, needed: Scope | None) -> Iterator[Scope | None]:
    """What each call along `edge` asks of its caller's `self`; nothing if none can do."""
    caller, callee = (next(iter(graph.scopes(each)), None) for each in (edge.caller, edge.callee))
    evaluator = graph.sites.evaluator
    cls = needed or (callee and callee.owner)
    is_inherited = bool(caller and cls and caller.owner in evaluator.lineage(cls)[1:])
    if not (caller and callee and cls and (needed or is_inherited)):
        yield None
        return
    own = caller.signature.positional[:1] if caller.signature and is_inherited else ()
    receivers = list(_receivers(caller, callee.name))
    if not receivers:
        yield None
    for scope, receiver in receivers:
        values = certain(evaluator.evaluate(scope, receiver))
        # A class method has no other object of its family than the one that it builds.
        if receiver in own or (own and receiver is t.SUPER) or "cls" in own:
            yield cls
        elif not needed or not values or any(_may_serve(graph, each, needed) for each in values):
            yield None


def _may_serve(graph: PythonCallGraph, value: object, needed: Scope) -> bool:
    if isinstance(value, Scope) and value.kind == "class":
        return needed in graph.sites.evaluator.lineage(value)
    return may_be(graph, value, needed)


def _receivers(caller: Scope, name: str) -> Iterator[tuple[Scope, t.Term]]:
    for place, term in references(caller.module, name):
        scope = caller.module.scopes[place.scope]
        if scope.caller is caller and type(term) is t.Attribute:
            yield scope, term.owner
