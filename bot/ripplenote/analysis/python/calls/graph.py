"""The call graph of one revision's Python code."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ripplenote.analysis.change import Edge, name_of, path_of
from ripplenote.analysis.python.calls.locating.project import Project
from ripplenote.analysis.python.calls.pycg.copies import Copies, neighbourhood, size_of
from ripplenote.analysis.python.calls.pycg.process import PycgFailure, PycgRun
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.calls.resolving.dispatch import may_call
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator
from ripplenote.analysis.python.calls.resolving.sites import Link, Sites
from ripplenote.analysis.python.calls.search import Budget, links_into
from ripplenote.analysis.python.calls.variables import readers_of
from ripplenote.analysis.python.imports import folder_of
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import count

_NEARBY_LINES = 1_000
_NEARBY_FILES = 4
_NEARBY_SECONDS = 20
_WHOLE_LINES = 25_000
_WHOLE_SECONDS = 120


class PythonCallGraph:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._budget: Budget | None = None
        self._callers: dict[str, list[Edge]] = {}
        self._started: dict[tuple[str, ...], tuple[Copies, PycgRun]] = {}

    @cached_property
    def project(self) -> Project:
        return Project(self._snapshot)

    @cached_property
    def sites(self) -> Sites:
        return Sites(Evaluator(self.project))

    def scopes(self, symbol: str) -> list[Scope]:
        if path_of(symbol) not in self.project.imports.files:
            return []
        return self.project.module(path_of(symbol)).named(name_of(symbol))

    def callers(self, symbols: Collection[str]) -> list[Edge]:
        """Calls, and uses that are not calls: reading a constant, or storing a function."""
        # A walk starts here, and goes on in `affordable_callers`.
        self._budget = self._new_budget()
        for symbol in sorted(set(symbols) - self._callers.keys()):
            self._callers[symbol] = self._find_callers(symbol)
        return _in_order(edge for symbol in set(symbols) for edge in self._callers[symbol])

    def affordable_callers(self, symbols: Sequence[str]) -> tuple[list[Edge], set[str]]:
        found, short = [], set()
        budget = self._budget = self._budget or self._new_budget()
        for symbol in symbols:
            budget.fell_short = False
            found += self._callers.get(symbol) or self._find_callers(symbol, budget)
            if budget.fell_short:
                short.add(symbol)
        return _in_order(found), short

    def _new_budget(self) -> Budget:
        return Budget(self.project, self._snapshot.settings.max_callers)

    def _find_callers(self, symbol: str, budget: Budget | None = None) -> list[Edge]:
        if scopes := self.scopes(symbol):
            targets = (scope for scope in scopes if scope.kind != "module")
            return _edges(
                link for target in targets for link in links_into(self.sites, target, budget)
            )
        outer, _, name = name_of(symbol).rpartition(".")
        lines: dict[str, int] = {}
        for holder in self.scopes(f"{path_of(symbol)}::{outer or '<module>'}"):
            for reader, line in readers_of(self.sites, holder, name, budget):
                lines[reader.id] = min(line, lines.get(reader.id, line))
        return [Edge(reader, symbol, "ast", line) for reader, line in lines.items()]

    def callees(self, symbols: Collection[str]) -> list[Edge]:
        wanted = {scope for symbol in symbols for scope in self.scopes(symbol)}
        links: list[Link] = []
        for module in self.project.modules({scope.module.path for scope in wanted}):
            module.read(wanted)
            inside = {s.index for s in module.scopes if s in wanted or s.caller in wanted}
            for call in module.calls:
                if call.scope in inside:
                    links += self.sites.of_call(module, call)
            for use in module.uses_so_far():
                if use.scope in inside:
                    links += self.sites.of_use(module, use)
        return _edges(link for link in links if link.line)

    def edges(self) -> list[Edge]:
        modules = self.project.whole_modules()
        found = _edges(self._all_links(modules))
        return _with_pycg(found, self.pycg_edges()) if self._snapshot.settings.pycg else found

    def _all_links(self, modules: list[Module]) -> Iterator[Link]:
        sites = self.sites
        sites.dispatch.catalogue.complete(modules)
        called_when_read = {name for module in modules for name in _called_when_read(module)}
        for module in modules:
            for call in module.calls:
                yield from sites.of_call(module, call)
            for word, uses in module.uses.items():
                if word in called_when_read:
                    for use in uses:
                        yield from sites.of_use(module, use)

    def pycg_edges(self) -> list[Edge]:
        """What PyCG alone finds in the whole packages that fit its budget, source first."""
        groups = defaultdict(list)
        for module in self.project.whole_modules():
            top = self.project.imports.top_package(module.path)
            groups[top or folder_of(module.path)].append(module)
        copies, room, left_out = Copies(self.project), _WHOLE_LINES, 0
        for group in sorted(groups.values(), key=_priority):
            size = sum(map(size_of, group))
            # Once something is left out, what depends on it is not worth the time.
            if size > room or (left_out and _priority(group)[0]):
                left_out += len(group)
                continue
            room -= size
            for module in group:
                copies.add(module)
        if left_out:
            self._snapshot.note_budget(
                f"PyCG reads at most {_WHOLE_LINES:,} lines, so it skipped "
                f"{count(left_out, 'file')}; our own resolver read them all."
            )
        run = PycgRun(self._snapshot.facts, copies.sources)
        return [Edge(a.id, b.id, "pycg") for a, b in self._ask_pycg(copies, run, _WHOLE_SECONDS)]

    def start_refining(self, symbols: Collection[str], edges: Sequence[Edge]) -> None:
        nearest = _nearest(symbols, edges)
        if self._snapshot.settings.pycg and nearest not in self._started:
            scopes = [scope for symbol in nearest for scope in self.scopes(symbol)]
            copies = neighbourhood(self.project, scopes, _NEARBY_LINES, _NEARBY_FILES)
            self._started = {nearest: (copies, PycgRun(self._snapshot.facts, copies.sources))}

    def refine(self, symbols: Collection[str], edges: Sequence[Edge]) -> list[Edge]:
        if not self._snapshot.settings.pycg:
            return list(edges)
        self.start_refining(symbols, edges)
        links = self._ask_pycg(*self._started.popitem()[1], _NEARBY_SECONDS)
        known = {(edge.caller, edge.callee) for edge in edges}
        reached = {*symbols, *(edge.caller for edge in edges)}
        # PyCG links a wrapper to all that it wraps, which would spread impact to their callers.
        found = [
            Edge(a.id, b.id, "pycg")
            for a, b in links
            if b.id in reached and ((a.id, b.id) in known or not a.is_nested)
        ]
        return _with_pycg(edges, found)

    def _ask_pycg(self, copies: Copies, run: PycgRun, seconds: int) -> list[tuple[Scope, Scope]]:
        try:
            found = run.edges(seconds)
        except PycgFailure as failure:
            note = f"PyCG {failure}, so calls come from our own resolver alone."
            self._snapshot.note_budget(note)
            return []
        return [(a, b) for a, b in copies.links(found) if may_call(a, b)]

    def warm(self) -> None:
        self.project.warm()


def python_graph(snapshot: Snapshot) -> PythonCallGraph:
    """The snapshot's one graph, with all that it has read so far."""
    return snapshot.view(PythonCallGraph)


def _nearest(symbols: Collection[str], edges: Iterable[Edge]) -> tuple[str, ...]:
    """`symbols`, their callers, and theirs."""
    callers = defaultdict(list)
    for edge in edges:
        callers[edge.callee].append(edge.caller)
    nearest = sorted(symbols)
    for _ in range(2):
        nearest += [caller for symbol in nearest for caller in callers.get(symbol, ())]
        nearest = list(dict.fromkeys(nearest))[: _NEARBY_LINES // 10]
    return tuple(nearest)


def _priority(group: list[Module]) -> tuple[bool, int]:
    return role_of(group[0].path) != "source", -len(group)


def _called_when_read(module: Module) -> Iterator[str]:
    for scope in module.scopes:
        if scope.decorators and (scope.is_property or "fixture" in scope.decorators):
            yield scope.name
        elif scope.kind == "class":
            for name, entries in scope.bindings.items():
                if type(entries[-1][1]) is t.Property:
                    yield name


def _edges(links: Iterable[Link]) -> list[Edge]:
    """One edge for each pair: the surest, at its first known line."""
    best: dict[tuple[str, str], tuple[bool, bool, bool, int]] = {}
    for caller, callee, line, guessed, _, handed_by in links:
        pair, rank = (caller.id, callee.id), (guessed, bool(handed_by), not line, line)
        if pair not in best or rank < best[pair]:
            best[pair] = rank
    return [
        Edge(caller, callee, "name" if guessed else "ast", line, is_relayed)
        for (caller, callee), (guessed, is_relayed, _, line) in sorted(best.items())
    ]


def _with_pycg(ours: Iterable[Edge], theirs: Iterable[Edge]) -> list[Edge]:
    merged = {(edge.caller, edge.callee): edge for edge in ours}
    for edge in theirs:
        pair = (edge.caller, edge.callee)
        merged[pair] = replace(merged.get(pair, edge), source="pycg")
    return _in_order(merged.values())


def _in_order(edges: Iterable[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: (edge.caller, edge.callee))
