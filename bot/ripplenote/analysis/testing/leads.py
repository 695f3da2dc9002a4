"""The ways that lead from changed code back to tests, each with how doubtful it is."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from ripplenote.analysis.change import MODULE, Edge, EntryPoint, name_of, path_of
from ripplenote.analysis.impact import Impact
from ripplenote.analysis.language import KnowsItsSuite, SeesHiddenUses
from ripplenote.analysis.languages import by_language, language_of
from ripplenote.analysis.roles import is_inline_test, role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import enclosing
from ripplenote.analysis.testing.lines import Lines
from ripplenote.analysis.testing.suite import Mocks, Suite

# What a step adds to a way's doubt, which is about minus the logarithm of its chance to be run.
_CALL, _BRANCH, _OVERRIDE, _GUESS = 0.15, 0.6, 0.8, 0.7
_MAX_HELPER_DEPTH = 6
_MAX_UPSTREAM = 25


class Way(NamedTuple):
    doubt: float
    via: str = ""  # The next symbol towards the changed code.
    is_guess: bool = False
    line: int = 0


def suite_of(snapshot: Snapshot, symbol: str) -> Suite:
    language = language_of(path_of(symbol))
    if isinstance(language, KnowsItsSuite):
        return language.suite(snapshot)
    return snapshot.view(Suite)


def is_test_code(symbol: str) -> bool:
    return role_of(path_of(symbol)) == "test" or is_inline_test(symbol)


def _is_guess(edge: Edge) -> bool:
    return edge.source == "name" or edge.is_relayed


class Leads:
    """The walk's calls, with fixtures, requests and whatever else `widen` has been asked for."""

    def __init__(self, head: Snapshot, impact: Impact, routes: Sequence[EntryPoint]) -> None:
        self._head = head
        self._lines = head.view(Lines)
        self._callers: dict[str, dict[str, Edge]] = defaultdict(dict)
        self._doubts: dict[str, dict[str, float]] = defaultdict(dict)  # As `_callers` is.
        self._tests: dict[str, bool] = {}
        self._mocks: dict[str, Mocks | None] = {}
        self._linked: set[str] = set()
        self._widened: set[str] = set()
        self._requested: set[str] = set()
        self._known = {item.id for item in impact.reached} | {e.callee for e in impact.edges}
        self._unfinished = set(impact.unexplored)  # Their callers are not all known.
        self._add(impact.edges)
        self._add(self._requests(routes))

    def is_test(self, symbol: str) -> bool:
        if symbol not in self._tests:
            language = language_of(path_of(symbol))
            self._tests[symbol] = bool(language and language.is_test(self._head, symbol))
        return self._tests[symbol]

    def include(self, symbols: Collection[str]) -> None:
        """Changed symbols, which may themselves be fixtures or inherited tests."""
        self._known.update(symbols)
        self._link(symbols)

    def ways(self, starts: Collection[str], *, guesses: bool = True) -> dict[str, Way]:
        """The least doubtful way from each symbol that leads to any of `starts`."""
        found: dict[str, Way] = {}
        waiting = [(0.0, "", False, 0, start) for start in sorted(starts)]
        least: dict[str, float] = {}
        behind = cache(partial(self._behind, starts))
        while waiting:
            doubt, via, has_guess, line, symbol = heapq.heappop(waiting)
            if symbol in found or (via and self._is_cut_off(symbol, via, found, behind)):
                continue
            found[symbol] = Way(doubt, via, has_guess, line)
            for caller, edge in self._callers.get(symbol, {}).items():
                if caller not in found and (not (is_guess := _is_guess(edge)) or guesses):
                    step = self._doubts[symbol].get(caller) or self._doubt(edge)
                    if (total := doubt + step) <= least.get(caller, total):
                        least[caller] = total
                        entry = (total, symbol, has_guess or is_guess, edge.line, caller)
                        heapq.heappush(waiting, entry)
        return found

    def is_mocked(self, symbol: str, test: str) -> bool:
        mocks = self._mocks_of(test)
        return bool(mocks and mocks(test, symbol))

    def _mocks_of(self, test: str) -> Mocks | None:
        if test not in self._mocks:
            is_test = is_test_code(test) and self.is_test(test)
            self._mocks[test] = suite_of(self._head, test).mocks(test) if is_test else None
        return self._mocks[test]

    def _is_cut_off(
        self,
        test: str,
        via: str,
        found: Mapping[str, Way],
        behind: Callable[[Mocks | None], set[str]],
    ) -> bool:
        """Whether one of its mocks stands on every way from `test` to the changed code."""
        if not (mocks := self._mocks_of(test)):
            return False
        caller = test
        while via and not mocks(caller, via):
            caller, via = via, found[via].via
        if not via:
            return False
        if suite_of(self._head, test).prepares_before_mocking and any(
            is_test_code(helper) and test in self._callers.get(helper, ())
            for helper in behind(None)
        ):
            return False
        return test not in behind(mocks)

    def _behind(self, starts: Collection[str], mocks: Mocks | None) -> set[str]:
        """All that leads to `starts` by calls that no mock answers."""
        found, waiting = set(starts), list(starts)
        for callee in waiting:
            for caller in self._callers.get(callee, ()):
                if caller not in found and not (mocks and mocks(caller, callee)):
                    found.add(caller)
                    waiting.append(caller)
        return found

    def upstream(self, symbol: str) -> set[str] | None:
        """`symbol` and all that leads to it. None if a test may: one does, or a search is cut."""
        found, waiting = {symbol}, [symbol]
        while waiting:
            current = waiting.pop()
            if len(found) > _MAX_UPSTREAM or not self._finish([current]):
                return None
            fresh = sorted(self._callers.get(current, {}).keys() - found)
            if any(map(is_test_code, fresh)):
                return None
            found.update(fresh)
            waiting += fresh
        return found

    def conditions(self, symbol: str, way: Way) -> list[str]:
        """The branches that `symbol` must take to go on along its way."""
        if not way.line or is_test_code(symbol):
            return []
        return self._lines.conditions(path_of(symbol), way.line)

    def widen(self, nearest: Iterable[str], most: int) -> bool:
        """Look further behind the first few symbols. False when there are none left."""
        fresh = (s for s in nearest if s not in self._widened and name_of(s) != MODULE)
        chosen = [symbol for symbol in fresh if not self.is_test(symbol)][:most]
        self._widened.update(chosen)
        self._finish(chosen)
        for language, ids in by_language(chosen):
            for symbol in ids:
                self._add(suite_of(self._head, symbol).likely_users(symbol))
            shipped = [s for s in ids if s not in self._requested and not is_test_code(s)]
            if shipped and isinstance(language, SeesHiddenUses):
                self._add(self._requests(language.entry_points(self._head, shipped)))
        return bool(chosen)

    def _finish(self, symbols: Collection[str]) -> bool:
        """Find the callers that the walk did not look for. False if the budget ran out."""
        for language, ids in by_language(self._unfinished.intersection(symbols)):
            edges, cut_short = language.call_graph(self._head).affordable_callers(ids)
            self._unfinished -= set(ids) - cut_short
            self._add(edges)
        return self._unfinished.isdisjoint(symbols)

    def _requests(self, entry_points: Sequence[EntryPoint]) -> list[Edge]:
        """How tests reach routes through a client, by themselves or by their helpers."""
        routes = [e for e in entry_points if e.kind == "route" and e.id not in self._requested]
        self._requested.update(route.id for route in routes)
        edges = []
        for language, ids in by_language({route.id for route in routes}):
            if isinstance(language, SeesHiddenUses):
                found = language.requests(self._head, [r for r in routes if r.id in ids])
                seen: set[str] = set()
                while found:
                    edges += found
                    helpers = {e.caller for e in found if not self.is_test(e.caller)} - seen
                    seen |= helpers
                    found = language.call_graph(self._head).callers(helpers) if helpers else []
                    found = [e for e in found if e.source != "name" and is_test_code(e.caller)]
        return edges

    def _add(self, edges: Iterable[Edge], depth: int = 0) -> None:
        callers = set()
        for edge in edges:
            known = self._callers[edge.callee].get(edge.caller)
            if not known or (_is_guess(known) and not _is_guess(edge)):
                self._callers[edge.callee][edge.caller] = edge
                self._doubts[edge.callee].pop(edge.caller, None)
            callers.add(edge.caller)
        self._unfinished |= {s for s in callers - self._known if not self.is_test(s)}
        self._known |= callers
        self._link(callers, depth)

    def _link(self, symbols: Collection[str], depth: int = 0) -> None:
        fresh = set(symbols) - self._linked
        if not fresh or depth > _MAX_HELPER_DEPTH:
            return
        self._linked |= fresh
        # A test runs the functions that it defines for itself.
        edges = [
            Edge(outer, symbol, "ast")
            for symbol in fresh
            if is_test_code(symbol)
            for outer in enclosing(symbol)
            if self.is_test(outer)
        ]
        for language, ids in by_language(fresh):
            edges += language.test_links(self._head, ids)
        self._add(edges, depth + 1)

    def _doubt(self, edge: Edge) -> float:
        doubt = _CALL + _GUESS * _is_guess(edge)
        if not is_test_code(edge.caller):
            branches = self._lines.conditions(path_of(edge.caller), edge.line)
            doubt += _BRANCH * min(len(branches), 2)
            doubt += _OVERRIDE * suite_of(self._head, edge.callee).is_override(edge.callee)
        self._doubts[edge.callee][edge.caller] = doubt
        return doubt
