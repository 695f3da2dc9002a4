"""The `Language` interface, for any language with a dialect, a reader and a resolver."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence

from ripplenote.analysis.change import (
    Break,
    Edge,
    EntryPoint,
    StaleCall,
    SymbolChange,
    name_of,
    path_of,
)
from ripplenote.analysis.language import CallGraph, Heir
from ripplenote.analysis.outline import Outline, Usage
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.suite import Suite
from ripplenote.analysis.treesitter.api.breaks import find_breaks
from ripplenote.analysis.treesitter.api.rules import Rules
from ripplenote.analysis.treesitter.api.surface import Surface
from ripplenote.analysis.treesitter.go.rules import GoRules
from ripplenote.analysis.treesitter.go.surface import GoSurface
from ripplenote.analysis.treesitter.graph import Graph
from ripplenote.analysis.treesitter.inheritance import find_heirs
from ripplenote.analysis.treesitter.inventory import Facts
from ripplenote.analysis.treesitter.reading.comments import strip_comments
from ripplenote.analysis.treesitter.reading.declarations import Dialect, Document
from ripplenote.analysis.treesitter.reading.open_files import (
    TOO_DEEP,
    open_facts,
    read_facts,
)
from ripplenote.analysis.treesitter.reading.outline import open_outline, skim_outline
from ripplenote.analysis.treesitter.reading.reader import Reader
from ripplenote.analysis.treesitter.reading.usages import find_usages
from ripplenote.analysis.treesitter.resolving.files import Files
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.values import Named, named
from ripplenote.analysis.treesitter.stale import find_stale_calls
from ripplenote.analysis.treesitter.suite import ResolvedSuite


class Adapter(ABC):
    name: str
    extensions: tuple[str, ...]
    dialect: Dialect
    reader: type[Reader]
    resolver: Callable[[Files], Resolver]
    surface: Callable[[Resolver], Surface] = GoSurface
    rules: Callable[[Surface, Surface], Rules] = GoRules
    suite_class = ResolvedSuite

    @abstractmethod
    def commands(self, files: Files, tests: Sequence[str]) -> list[tuple[str, ...]]:
        """How to run `tests` from the repository's root."""

    def outline(self, path: str, source: bytes) -> Outline:
        try:
            return open_outline(self.dialect, path, source)
        except RecursionError:
            return Outline(problem=TOO_DEEP)

    def skim(self, path: str, source: bytes) -> Outline:
        try:
            return skim_outline(Document(self.dialect, path, source))
        except RecursionError:
            return Outline(problem=TOO_DEEP)

    def strip_comments(self, path: str, source: str) -> str:
        return strip_comments(self.dialect.grammar_for(path), source)

    def usages(self, path: str, source: str, name: str) -> list[tuple[int, Usage]] | None:
        return find_usages(self.dialect.grammar_for(path), source, name)

    def call_graph(self, snapshot: Snapshot) -> CallGraph:
        return snapshot.view(self._new_graph)

    def _new_graph(self, snapshot: Snapshot) -> Graph:
        return Graph(self.at(snapshot))

    def is_public(self, snapshot: Snapshot, symbol: str) -> bool:
        found = self.find(snapshot, symbol)
        return bool(found and self.surface_at(snapshot).is_promised(found))

    def breaks(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[Break]:
        return _reported(head, find_breaks(self._rules(base, head), symbols))

    def manifest_breaks(self, base: Snapshot, head: Snapshot, path: str) -> list[Break]:
        return _reported(head, self._rules(base, head).of_manifest(path))

    def _rules(self, base: Snapshot, head: Snapshot) -> Rules:
        return self.rules(self.surface_at(base), self.surface_at(head))

    def surface_at(self, snapshot: Snapshot) -> Surface:
        return snapshot.view(self._new_surface)

    def _new_surface(self, snapshot: Snapshot) -> Surface:
        return self.surface(self.at(snapshot))

    def stale_calls(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[StaleCall]:
        return find_stale_calls(self.at(base), self.at(head), symbols)

    def entry_points(self, snapshot: Snapshot, symbols: Collection[str]) -> list[EntryPoint]:
        return []

    def heirs(self, snapshot: Snapshot, cls: str, members: Sequence[str]) -> list[Heir]:
        found = self.find(snapshot, cls)
        return list(find_heirs(self.at(snapshot), found, members)) if found else []

    def is_test(self, snapshot: Snapshot, symbol: str) -> bool:
        found = self.find(snapshot, symbol)
        return bool(found and found.symbol.is_test)

    def test_links(self, snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
        return []

    def test_commands(self, snapshot: Snapshot, tests: Sequence[str]) -> list[tuple[str, ...]]:
        return self.commands(self.at(snapshot).files, tests)

    def suite(self, snapshot: Snapshot) -> Suite:
        return snapshot.view(self._new_suite)

    def _new_suite(self, snapshot: Snapshot) -> Suite:
        return self.suite_class(self.at(snapshot))

    def at(self, snapshot: Snapshot) -> Resolver:
        return snapshot.view(self._open)

    def find(self, snapshot: Snapshot, symbol: str) -> Named | None:
        file = self.at(snapshot).files.get(path_of(symbol))
        return named(file, name_of(symbol)) if file else None

    def _open(self, snapshot: Snapshot) -> Resolver:
        return self.resolver(Files(snapshot, self.extensions, self.facts))

    def facts(self, path: str, source: bytes, is_whole: bool = False) -> Facts:
        return (read_facts if is_whole else open_facts)(self.dialect, self.reader, path, source)


def _reported(head: Snapshot, breaks: Iterable[Break]) -> list[Break]:
    """`public_api: true` would promise the others, which their authors marked as internal."""
    return [found for found in breaks if found.promised or head.settings.public_api is not True]
