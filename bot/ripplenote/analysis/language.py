"""What a language adapter provides. `languages` lists the adapters."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from ripplenote.analysis.change import Break, Edge, EntryPoint, StaleCall, SymbolChange
from ripplenote.analysis.outline import Outline, Usage
from ripplenote.analysis.snapshot import Outliner, Snapshot
from ripplenote.analysis.testing.suite import Suite


class CallGraph(Protocol):
    """One language's calls at one revision, read lazily. Results are sorted."""

    def callers(self, symbols: Collection[str]) -> list[Edge]:
        """Edges into `symbols`, at a cost that follows their neighbourhood."""

    def affordable_callers(self, symbols: Sequence[str]) -> tuple[list[Edge], set[str]]:
        """`callers` within a reading budget, and the symbols whose search it cut short."""

    def callees(self, symbols: Collection[str]) -> list[Edge]: ...

    def edges(self) -> list[Edge]:
        """Every edge in the repository."""

    def refine(self, symbols: Collection[str], edges: Sequence[Edge]) -> list[Edge]:
        """`edges`, with what a slower second analyser finds once around changed `symbols`."""

    def warm(self) -> None:
        """Fill the cache for every file."""


@runtime_checkable
class RefinesInBackground(Protocol):
    """A graph whose second analyser can run while the search for callers goes on."""

    def start_refining(self, symbols: Collection[str], edges: Sequence[Edge]) -> None:
        """A hint that `refine` will follow. `edges` go at least two calls back from `symbols`."""


@runtime_checkable
class SeesHiddenUses(Protocol):
    """An adapter that knows of uses which no call graph shows, such as a framework's calls."""

    def hidden_callers(self, snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
        """Edges into `symbols` from functions that depend on them by their declarations."""

    def attribute_readers(self, base: Snapshot, head: Snapshot, cls: str) -> list[Edge]:
        """Edges into a changed class from the code that reads its changed attributes."""

    def requests(self, snapshot: Snapshot, routes: Sequence[EntryPoint]) -> list[Edge]:
        """Edges into the handlers of `routes` from the test code that requests them."""


@runtime_checkable
class KnowsItsSuite(Protocol):
    def suite(self, snapshot: Snapshot) -> Suite:
        """What it knows of its tests and its frameworks' hooks."""


class Heir(NamedTuple):
    id: str
    member: str  # One that it inherits.
    line: int


@runtime_checkable
class KnowsHeirs(Protocol):
    def heirs(self, snapshot: Snapshot, cls: str, members: Sequence[str]) -> list[Heir]:
        """The nearest subclasses that get one of `members` from `cls`."""


@runtime_checkable
class KnowsClasses(Protocol):
    """An adapter that knows more of classes than their calls."""

    def changed_attributes(self, base: Snapshot, head: Snapshot, cls: str) -> list[str]:
        """The data members that `cls` now declares differently."""

    def model_handlers(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[Edge]:
        """Edges into changed data models from the routes that take or return them."""

    def unaffected(
        self,
        snapshot: Snapshot,
        starts: Collection[str],
        edges: Sequence[Edge],
        callers: Collection[str],
    ) -> set[str]:
        """Those of `callers` that come to `starts` only on an object of the wrong class."""


@runtime_checkable
class KnowsPromises(Protocol):
    def may_hold_promises(self, snapshot: Snapshot, path: str) -> bool:
        """False where nothing that was offered to users comes from the file."""


@runtime_checkable
class Skimmer(Protocol):
    """A language that can outline a file more quickly when nothing is to be compared."""

    def skim(self, path: str, source: bytes) -> Outline:
        """The outline without hashes and signatures."""


class Language(Outliner, Protocol):
    @property
    def name(self) -> str: ...

    def strip_comments(self, path: str, source: str) -> str:
        """`source` without comments. Strings and line numbers stay as they are."""

    def usages(self, path: str, source: str, name: str) -> list[tuple[int, Usage]] | None:
        """Each line that holds the word `name`, and as what. None if `source` does not parse."""

    def call_graph(self, snapshot: Snapshot) -> CallGraph:
        """The same graph each time, with all that it has read so far."""

    def is_public(self, snapshot: Snapshot, symbol: str) -> bool: ...

    def breaks(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[Break]:
        """Breaks of what users can import, given this language's changed symbols.

        One is not `promised` when the project at `base` shows that it never offered the name.
        """

    def stale_calls(
        self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
    ) -> list[StaleCall]:
        """Calls and imports at `head` that the change has surely broken."""

    def entry_points(self, snapshot: Snapshot, symbols: Collection[str]) -> list[EntryPoint]:
        """The routes, commands and tasks among `symbols`."""

    def is_test(self, snapshot: Snapshot, symbol: str) -> bool:
        """Whether a test runner would collect `symbol`."""

    def test_links(self, snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
        """How test code uses `symbols` without calling them, as through a fixture."""

    def test_commands(self, snapshot: Snapshot, tests: Sequence[str]) -> list[tuple[str, ...]]: ...
