"""FastAPI's `Depends`: a function calls the dependencies that it declares."""

import ast
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ripplenote.analysis.change import Edge, name_of, path_of, symbol_id
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import Function, argument, last_name
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import decode

_MARKERS = ("Depends", "Security")
_DECLARED = Regex(r"(?:Depends|Security)\s*\((?=((?:[^()#]|#.*|\([^()]*\))*))")


class _Need(NamedTuple):
    user: str
    needed: ast.expr
    is_variable: bool = False  # An alias or a router, which passes the need on to its own users.
    is_indirect: bool = False  # It counts only when what it names is such a variable.


class Injections:
    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._project = python_graph(snapshot).project
        self._sources = snapshot.view(Sources)
        self._needs: dict[str, list[_Need]] = {}

    def into(self, symbols: Collection[str]) -> list[Edge]:
        return [edge for symbol in sorted(symbols) for edge in self._into(symbol)]

    def _into(self, symbol: str) -> Iterator[Edge]:
        path, name = path_of(symbol), name_of(symbol).removesuffix(".__init__")
        if "." in name:
            return
        declaring = self._mentioning(path, _MARKERS)
        places: list[Place] = [(path, name)]
        for index, place in enumerate(places):
            files = self._mentioning(place[0], place[1:])
            if not index:
                files = {file for file in files & declaring if self._may_declare(file, name)}
            for file, need in self._needs_for(place, files):
                if need.is_indirect and not index:
                    continue
                if not need.is_variable:
                    yield Edge(symbol_id(file, need.user), symbol, "ast", need.needed.lineno)
                elif (file, need.user) not in places:
                    places.append((file, need.user))

    def _mentioning(self, near: str, names: Iterable[str]) -> set[str]:
        units = self._project.units.using(near)
        return {file for name in names for file in self._project.naming(name, units)}

    def _may_declare(self, file: str, name: str) -> bool:
        """Spares a parse: the name must be in what follows a marker, or be given another."""
        text = decode(self._tree.read(file) or b"")
        return f"{name} as " in text or any(name in each for each in _DECLARED.findall(text))

    def _needs_for(self, place: Place, files: set[str]) -> Iterator[tuple[str, _Need]]:
        for file in sorted(files):
            if file not in self._needs:
                self._needs[file] = list(self._read(file))
            for need in self._needs[file]:
                if self._sources.place_of(file, need.needed) == place:
                    yield file, need

    def _read(self, file: str) -> Iterator[_Need]:
        source = self._sources.source(file)
        for name, value in source.values.items():
            yield from (_Need(name, needed, is_variable=True) for needed in _dependencies(value))
        for name, node in source.definitions.items():
            if isinstance(node, Function):
                for part in (node.args, *node.decorator_list):
                    yield from (_Need(name, needed) for needed in _dependencies(part))
                yield from (_Need(name, each, is_indirect=True) for each in _carriers(node))


def _carriers(function: Function) -> Iterator[ast.expr]:
    """The annotations of its parameters, and the routers that it is registered with."""
    for parameter in (*function.args.args, *function.args.kwonlyargs):
        if parameter.annotation:
            yield parameter.annotation
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and isinstance(decorator.func, ast.Attribute):
            yield decorator.func.value


def _dependencies(root: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(root):
        if isinstance(node, ast.Call) and last_name(node) in _MARKERS:
            yield from filter(None, [argument(node, 0, "dependency")])
