"""Python behind the `Language` interface. Each part is imported when it is first needed."""

from collections.abc import Collection, Sequence

from ripplenote.analysis.change import Break, Edge, EntryPoint, StaleCall, SymbolChange, path_of
from ripplenote.analysis.language import CallGraph, Heir, Language
from ripplenote.analysis.outline import Outline, Usage
from ripplenote.analysis.python.comments import strip_comments
from ripplenote.analysis.python.outline import read_outline
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.suite import Suite


class Python:
    name = "Python"

    def outline(self, path: str, source: bytes) -> Outline:
        return read_outline(source)

    def strip_comments(self, path: str, source: str) -> str:
        return strip_comments(source)

    def usages(self, path: str, source: str, name: str) -> list[tuple[int, Usage]] | None:
        from ripplenote.analysis.python.usages import find_usages

        return find_usages(source, name)

    def call_graph(self, snapshot: Snapshot) -> CallGraph:
        from ripplenote.analysis.python.calls.graph import python_graph

        return python_graph(snapshot)

    def is_public(self, snapshot: Snapshot, symbol: str) -> bool:
        from ripplenote.analysis.python.api.publicness import PublicNames

        return snapshot.view(PublicNames).is_public(symbol)

    def breaks(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[Break]:
        from ripplenote.analysis.python.api.breaks import find_breaks

        return find_breaks(base, head, symbols)

    def may_hold_promises(self, snapshot: Snapshot, path: str) -> bool:
        from ripplenote.analysis.python.api.promises import Promises

        return snapshot.view(Promises).may_rest_on(path)

    def stale_calls(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[StaleCall]:
        from ripplenote.analysis.python.calls.stale import find_stale_calls

        return find_stale_calls(base, head, symbols)

    def entry_points(self, snapshot: Snapshot, symbols: Collection[str]) -> list[EntryPoint]:
        from ripplenote.analysis.python.entry_points.find import find_entry_points

        return find_entry_points(snapshot, symbols)

    def hidden_callers(self, snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
        from ripplenote.analysis.python.dependants import dependants
        from ripplenote.analysis.python.frameworks.injection import Injections

        edges = [edge for symbol in sorted(symbols) for edge in dependants(snapshot, symbol)]
        return edges + snapshot.view(Injections).into(symbols)

    def heirs(self, snapshot: Snapshot, cls: str, members: Sequence[str]) -> list[Heir]:
        from ripplenote.analysis.python.inheritance import heirs

        return heirs(snapshot, cls, members)

    def changed_attributes(self, base: Snapshot, head: Snapshot, cls: str) -> list[str]:
        from ripplenote.analysis.python.inheritance import changed_attributes

        return changed_attributes(base, head, cls)

    def model_handlers(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[Edge]:
        from ripplenote.analysis.python.entry_points.models import model_handlers

        return model_handlers(base, head, symbols)

    def unaffected(
        self,
        snapshot: Snapshot,
        starts: Collection[str],
        edges: Sequence[Edge],
        callers: Collection[str],
    ) -> set[str]:
        from ripplenote.analysis.python.inheritance import unaffected

        return unaffected(snapshot, starts, edges, set(callers))

    def attribute_readers(self, base: Snapshot, head: Snapshot, cls: str) -> list[Edge]:
        from ripplenote.analysis.python.dependants import attribute_readers

        return attribute_readers(base, head, cls)

    def requests(self, snapshot: Snapshot, routes: Sequence[EntryPoint]) -> list[Edge]:
        from ripplenote.analysis.python.frameworks.clients import find_requests

        return find_requests(snapshot, routes)

    def suite(self, snapshot: Snapshot) -> Suite:
        from ripplenote.analysis.python.testing.suite import PythonSuite

        return snapshot.view(PythonSuite)

    def is_test(self, snapshot: Snapshot, symbol: str) -> bool:
        if role_of(path_of(symbol)) != "test":
            return False
        from ripplenote.analysis.python.testing.collection import Collector

        return symbol in snapshot.view(Collector).tests(path_of(symbol))

    def test_links(self, snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
        from ripplenote.analysis.python.testing.fixtures import fixture_links

        return fixture_links(snapshot, symbols)

    def test_commands(self, snapshot: Snapshot, tests: Sequence[str]) -> list[tuple[str, ...]]:
        from ripplenote.analysis.python.testing.commands import commands_for

        return commands_for(snapshot, tests)


LANGUAGE: Language = Python()
