"""Route handlers that take or return a model, which their framework builds and checks for them."""

import ast
from collections.abc import Iterator, Sequence

from ripplenote.analysis.change import Edge, SymbolChange, name_of, path_of, symbol_id
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.entry_points.decorators import route_of
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.inheritance import changed_attributes, heirs
from ripplenote.analysis.python.parsing import Function, argument
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import parent_of, short_name
from ripplenote.regex import Regex

_FRAMEWORKS = ("fastapi", "ninja")
_VERBS = ("get", "post", "put", "patch", "delete", "api_route")
_ROUTE = Regex(rf"@[\w.]+\.({'|'.join(_VERBS)})\(".encode())
_RUN_BY_THE_MODEL = Regex(r"validator|serializer|computed_field")
_MAX_FILES = 20


def model_handlers(base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]) -> list[Edge]:
    """Edges into changed fields' classes and into validators, from the handlers that run them."""
    project = python_graph(head).project
    edges: list[Edge] = []
    for item in (each for each in symbols if _may_shape_a_model(head, each)):
        units = project.units.using(path_of(item.id))
        if not any(project.mentioning(words.plain(name), units) for name in _FRAMEWORKS):
            continue
        if item.kind == "class":
            cls, members = item.id, changed_attributes(base, head, item.id)
        else:
            cls, members = parent_of(item.id), [short_name(item.id)]
        family = {cls, *(heir.id for heir in heirs(head, cls, members))}
        edges += (Edge(found, item.id, "ast", line) for found, line in _naming(head, family))
    return edges


def _may_shape_a_model(head: Snapshot, symbol: SymbolChange) -> bool:
    found = head.definition(symbol.id)
    if not found or symbol.change == "cosmetic" or head.role(path_of(symbol.id)) != "source":
        return False
    if symbol.kind == "class":
        is_edited = symbol.change != "added" and not symbol.through_member
        return is_edited and bool(found.bases or found.decorators)
    return symbol.kind == "method" and any(map(_RUN_BY_THE_MODEL.search, found.decorators))


def _naming(head: Snapshot, classes: set[str]) -> Iterator[tuple[str, int]]:
    project, sources = python_graph(head).project, head.view(Sources)
    places = {(path_of(cls), name_of(cls)) for cls in classes}
    files = {
        file
        for path, name in places
        for spell in (words.plain, words.attribute)
        for file in project.mentioning(spell(name), project.units.using(path))
        if head.role(file) == "source"
    }
    routed = [file for file in sorted(files) if _ROUTE.search(head.tree.read(file) or b"")]
    for file in routed[:_MAX_FILES]:
        for name, node in sources.source(file).definitions.items():
            for named in _declared_types(node) if isinstance(node, Function) else ():
                if sources.place_of(file, named) in places:
                    yield symbol_id(file, name), named.lineno


def _declared_types(function: Function) -> Iterator[ast.expr]:
    routes = [d for d in function.decorator_list if isinstance(d, ast.Call) and route_of(d)]
    parameters = (*function.args.args, *function.args.kwonlyargs)
    for route in routes:
        response = argument(route, None, "response_model", "response") or function.returns
        for root in filter(None, (*(each.annotation for each in parameters), response)):
            yield from (n for n in ast.walk(root) if isinstance(n, ast.Name | ast.Attribute))
