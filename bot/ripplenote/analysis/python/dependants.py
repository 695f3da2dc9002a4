"""Functions that depend on a symbol although their bodies do not name it."""

import ast
import re
from collections.abc import Iterator

from ripplenote.analysis.change import Edge, name_of, path_of, symbol_id
from ripplenote.analysis.python.api.bindings import Value
from ripplenote.analysis.python.api.objects import Objects
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import Function, last_name
from ripplenote.analysis.snapshot import Snapshot


def dependants(snapshot: Snapshot, symbol: str) -> Iterator[Edge]:
    """What a decorator's wrapper wraps, and what has a constant for a default."""
    path, (top, dot, _) = path_of(symbol), name_of(symbol).partition(".")
    scopes, sources = python_graph(snapshot).scopes(symbol), snapshot.view(Sources)
    is_wrapper = any(
        "wraps" in each.decorators or (each.signature and each.signature.has_rest)
        for each in scopes
        if each.parent and each.parent.kind == "function"
    )
    if not is_wrapper and (scopes or dot):
        return
    for file, name, function in _functions_naming(snapshot, (path, top), "@" if dot else "="):
        defaults = [*function.args.defaults, *filter(None, function.args.kw_defaults)]
        for node in function.decorator_list if is_wrapper else defaults:
            if last_name(node) == top and sources.place_of(file, node) == (path, top):
                yield Edge(symbol_id(file, name), symbol, "ast", node.lineno)


def attribute_readers(base: Snapshot, head: Snapshot, cls: str) -> list[Edge]:
    """Edges into a class from the code that reads a class attribute whose value changed."""
    old, new = _attributes(base, cls), _attributes(head, cls)
    changed = [f"{cls}.{name}" for name, value in new.items() if old.get(name, value) != value]
    return [Edge(e.caller, cls, e.source, e.line) for e in python_graph(head).callers(changed)]


def _attributes(snapshot: Snapshot, cls: str) -> dict[str, str]:
    return {
        name: ast.dump(bindings[-1].expression)
        for item in snapshot.view(Objects).lookup(path_of(cls), name_of(cls))
        for name, bindings in item.scope.names.items()
        if isinstance(bindings[-1], Value) and bindings[-1].expression
    }


def _functions_naming(
    snapshot: Snapshot, place: Place, sign: str
) -> Iterator[tuple[str, str, Function]]:
    project = python_graph(snapshot).project
    files = project.naming(place[1], project.units.using(place[0]))
    written = re.compile(rf"{sign} ?(\w+\.)*{re.escape(place[1])}\b".encode())
    likely = [file for file in sorted(files) if written.search(snapshot.tree.read(file) or b"")]
    for file in likely:
        for name, node in snapshot.view(Sources).source(file).definitions.items():
            if isinstance(node, Function):
                yield file, name, node
