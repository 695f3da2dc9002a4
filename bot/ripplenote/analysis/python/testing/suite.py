"""Python's answers to what `analysis.testing` asks."""

from collections.abc import Collection, Mapping
from functools import cache

from ripplenote.analysis.change import Edge, name_of, path_of
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.imports import ImportFinder
from ripplenote.analysis.python.testing.collection import Collector
from ripplenote.analysis.python.testing.fixtures import SET_UP
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.python.testing.patches import patched_names
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.leads import is_test_code
from ripplenote.analysis.testing.suite import Mocks, Span, Suite


class PythonSuite(Suite):
    prepares_before_mocking = True

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._graph = python_graph(snapshot)
        self._collected = snapshot.view(Collector)
        self._preparations: dict[Scope, str] = {}
        self._mocks_of = cache(self._new_mocks)

    def members(self, path: str) -> list[str]:
        return list(self._collected.tests(path))

    def span(self, test: str) -> Span | None:
        scope = self._collected.tests(path_of(test)).get(test)
        if not scope:
            return None
        first = self.snapshot.view(Mentions).first_line(scope)
        return Span(scope.module.path, first, scope.end_line)

    def preparation(self, test: str) -> str:
        cls = self._collected.scope(test.rpartition(".")[0])
        if not cls:
            return ""
        if cls not in self._preparations:
            path = cls.module.path
            members = cls.children
            spans = [(cls.line, members[0].line - 1 if members else cls.end_line)]
            spans += [(s.line, s.end_line) for s in members if SET_UP.fullmatch(s.name)]
            self._preparations[cls] = "\n".join(self.lines.text(path, *span) for span in spans)
        return self._preparations[cls]

    def mocks(self, test: str) -> Mocks | None:
        patched = self._patched(test)
        return self._mocks_of(patched) if patched else None

    def _patched(self, test: str) -> frozenset[str]:
        span = self.span(test) if "patch" in self.lines.text(path_of(test)) else None
        return frozenset(patched_names(self.lines.text(*span)) if span else ())

    def _new_mocks(self, patched: frozenset[str]) -> Mocks:
        methods = {".".join(name.split(".")[-2:]) for name in patched}
        module_name = self.snapshot.view(ImportFinder).module_name

        def answers(caller: str, callee: str) -> bool:
            # A method is replaced for everybody, and a function only where it is looked up.
            name = name_of(callee)
            looked_up = f"{module_name(path_of(caller))}.{name.removesuffix('.__init__')}"
            return name in methods or looked_up in patched

        return answers

    def likely_users(self, symbol: str) -> list[Edge]:
        from ripplenote.analysis.python.frameworks.indirect import IndirectUsers

        scope = self._collected.scope(symbol)
        users = self.snapshot.view(IndirectUsers).of(scope) if scope and scope.parent else ()
        ending = f".{name_of(symbol)}"
        return [
            Edge(user.id, symbol, "name")
            for user in users
            # To name something in a patch is not to use it.
            if not is_test_code(user.id)
            or not any(f".{n}".endswith(ending) for n in self._patched(user.id))
        ]

    def is_override(self, symbol: str) -> bool:
        scope = self._collected.scope(symbol)
        if not scope or not scope.owner or scope.name == "__init__":
            return False
        ancestors = self._graph.sites.evaluator.lineage(scope.owner)[1:]
        return any(scope.name in cls.bindings for cls in ancestors)

    def out_of_reach(self, upstream: Mapping[str, Collection[str]]) -> list[str]:
        from ripplenote.analysis.python.testing.unreachable import Unreachable

        return Unreachable(self.snapshot).among(upstream)
