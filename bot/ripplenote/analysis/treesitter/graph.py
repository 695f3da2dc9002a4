"""The call graph, read from the files that mention a name."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from ripplenote.analysis.change import Edge, name_of, path_of, symbol_id
from ripplenote.analysis.treesitter.inventory import (
    CALLABLES,
    CONSTRUCTOR,
    VALUES,
    Facts,
    Term,
    Use,
    word_of,
)
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.targets import Targets
from ripplenote.analysis.treesitter.resolving.values import Named, named
from ripplenote.text import count, some_names

_DIRECT_FILES = 3_000  # Read in one search for the callers of changed code.
_INDIRECT_FILES = 1_500  # Read in all searches for the callers of those callers.
_MAX_RENAMINGS = 4


class Graph:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._files = resolver, resolver.files
        self._targets = Targets(resolver)
        self._aliases = cache(_aliases_by_word)
        self._read: set[str] = set()
        self._allowance = _INDIRECT_FILES

    def callers(self, symbols: Collection[str]) -> list[Edge]:
        edges, cut_short, searched = self._search(symbols, _DIRECT_FILES)
        broken = (file.path for file in self._files.load(sorted(searched)) if file.problem)
        self._files.warn_of_unparsed(p for p in broken if self._may_call(p, searched[p]))
        if cut_short:
            names = some_names(map(name_of, sorted(cut_short)))
            self._files.snapshot.note_budget(
                f"Too many files mention {names}; only the nearest were searched for callers."
            )
        return edges

    def affordable_callers(self, symbols: Sequence[str]) -> tuple[list[Edge], set[str]]:
        before = len(self._read)
        edges, cut_short, _ = self._search(symbols, self._allowance)
        self._allowance -= len(self._read) - before
        return edges, cut_short

    def callees(self, symbols: Collection[str]) -> list[Edge]:
        uses = [
            (file, use)
            for file in self._files.load(sorted({path_of(symbol) for symbol in symbols}))
            for word in file.all_uses()
            for use in file.uses_of(word)
            if use.kind == "call" and symbol_id(file.path, use.caller) in symbols
        ]
        self._files.mentioning(word_of(use.term) for _, use in uses)
        return _distinct(edge for file, use in uses for edge in self._calls(file, use))

    def edges(self) -> list[Edge]:
        files = self._files.load_all()
        if broken := [file.path for file in files if file.problem]:
            self._files.snapshot.warnings.append(
                f"{count(len(broken), 'file')} could not be read whole, so calls may be missing: "
                f"{some_names(broken)}."
            )
        uses = (
            (file, use) for file in files for word in file.all_uses() for use in file.uses_of(word)
        )
        return _distinct(
            e for file, use in uses if use.kind == "call" for e in self._calls(file, use)
        )

    def refine(self, symbols: Collection[str], edges: Sequence[Edge]) -> list[Edge]:
        return list(edges)

    def warm(self) -> None:
        self._files.load_all()

    def _may_call(self, path: str, words: Iterable[str]) -> bool:
        """A file of types may have a word such as `value` and call nothing."""
        word = "|".join(map(re.escape, words))
        return bool(re.search(rf"\b(?:{word})[\s?.!:]*[(<]|<(?:{word})\b", self._files.text(path)))

    def _calls(self, file: Facts, use: Use) -> Iterator[Edge]:
        for target, source in self._targets.of(file, use):
            if target.symbol.kind not in VALUES:
                yield Edge(symbol_id(file.path, use.caller), target.id, source, use.line)

    def _search(
        self, symbols: Collection[str], allowance: int
    ) -> tuple[list[Edge], set[str], dict[str, set[str]]]:
        """The edges, the symbols whose search was cut short, and the words sought in each file."""
        files = {file.path: file for file in self._files.load({path_of(s) for s in symbols})}
        found = (named(files[path_of(s)], name_of(s)) for s in symbols if path_of(s) in files)
        targets = sorted(filter(None, found), key=lambda target: target.id)
        places, cut_short = self._places(targets, len(self._read) + allowance)
        wanted = set(symbols)
        edges = (
            Edge(symbol_id(file.path, use.caller), target.id, source, use.line)
            for file in self._files.load(sorted(places))
            for word in sorted(places[file.path])
            for use in file.uses_of(word)
            for target, source in self._targets.of(file, use)
            if target.id in wanted
        )
        return _distinct(edges), cut_short, places

    def _places(self, targets: list[Named], limit: int) -> tuple[dict[str, set[str]], set[str]]:
        """The words to look at in each file, following every new name that a target is given."""
        places: dict[str, set[str]] = defaultdict(set)
        cut_short = set()
        trails = [(target, target.word) for target in targets]
        seen = set(trails)
        for _ in range(_MAX_RENAMINGS):
            mentions = self._files.mentioning(word for _, word in trails)
            further = []
            for target, word in sorted(trails, key=lambda trail: len(mentions[trail[1]])):
                paths = [path for path in mentions[word] if self._resolver.can_see(target, path)]
                if word == "index":  # Imported as `.` or `..`, which no search would find.
                    paths = [*paths, *self._files.folders[posixpath.dirname(target.file.path)]]
                chosen = self._afford(target, paths, limit)
                if len(chosen) < len(paths):
                    cut_short.add(target.id)
                for file in self._files.load(chosen):
                    places[file.path].add(word)
                    further += [(target, name) for name in self._other_names(file, word, target)]
            trails = [trail for trail in dict.fromkeys(further) if trail not in seen]
            seen.update(trails)
        return places, cut_short

    def _afford(self, target: Named, paths: list[str], limit: int) -> list[str]:
        fresh = [path for path in paths if path not in self._read]
        fresh.sort(key=lambda path: -len(posixpath.commonprefix([path, target.file.path])))
        self._read.update(fresh[: max(0, limit - len(self._read))])
        return [path for path in paths if path in self._read]

    def _other_names(self, file: Facts, word: str, target: Named) -> Iterator[str]:
        # A subclass may inherit a constructor.
        for name in self._aliases(file, target.short_name == CONSTRUCTOR).get(word, ()):
            if name in ("default", "="):
                yield from sorted(self._resolver.module_words(file.path))
            else:
                yield name.rpartition(".")[2]


def _aliases_by_word(file: Facts, with_subclasses: bool) -> dict[str, list[str]]:
    aliases: list[tuple[str, Term]] = [
        (name, item.value)
        for name, item in file.symbols.items()
        if item.kind in VALUES and item.value and item.value[0] != "new"
    ]
    if with_subclasses:
        types = (item for item in file.symbols.values() if item.kind not in CALLABLES)
        aliases += [(item.name, base) for item in types for base in item.bases]
    found = defaultdict(list)
    for name, term in (*file.imports.items(), *file.exports.items(), *aliases):
        found[word_of(term)].append(name)
    return found


def _distinct(edges: Iterable[Edge]) -> list[Edge]:
    """One edge for each pair: the surest, and then the first."""
    found: dict[tuple[str, str], Edge] = {}
    for edge in sorted(edges, key=lambda e: (e.caller, e.callee, e.source == "name", e.line)):
        found.setdefault((edge.caller, edge.callee), edge)
    return list(found.values())
