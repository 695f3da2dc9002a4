"""The uses in a file: all of them, or only those of one word, found from where it is spelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from tree_sitter import Node

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.treesitter.inventory import CALLABLES, VALUES, Term, Use, UseKind, word_of
from ripplenote.analysis.treesitter.reading.reader import Reader, Sighting
from ripplenote.analysis.treesitter.reading.syntax import Spans, field, line_of, outermost_first
from ripplenote.regex import Regex, whole_word

_NAMING: tuple[UseKind, ...] = ("reference", "mention")
# How a type calls itself or its base without their names.
_OWN_TYPE = Regex(rb"this(?=\s*\()|super(?=\s*[(<])|new this\b|Self\b")
_CALLED_AGAIN = Regex(rb"\)?\s*\(")  # As in `require("debug")("app")`.


class UseReader:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._document = reader, reader.document
        self._in_call: dict[int, list[Sighting]] = {}

    def all(self) -> dict[str, list[Use]]:
        found = defaultdict(list)
        for sighting in self._sightings(self._document.grammar.uses(self._document.root)):
            found[sighting.word].append(sighting)
        return {word: list(self._distinct(each)) for word, each in found.items() if word}

    def of(self, word: str) -> list[Use]:
        source, nodes = self._document.source, defaultdict[str, set[Node]](set)
        for start, end in self._places(word):
            around = self._document.grammar.uses(self._document.root, start, end)
            # The rest of a chain, and the calls around this one, have other words.
            limit = len(source)
            for call in sorted(around.pop("call", ()), key=_innermost_first):
                nodes["call"].add(call)
                limit = call.end_byte
                if not _CALLED_AGAIN.match(source, limit):
                    break
            for kind, found in around.items():
                nodes[kind].update(node for node in found if node.end_byte <= limit)
        return list(self._distinct(each for each in self._sightings(nodes) if each.word == word))

    def _places(self, word: str) -> Iterator[tuple[int, int]]:
        """Where `word` is spelled, or another name for it, such as an import's alias."""
        source = self._document.source
        patterns = [whole_word(word)]
        if word == "index":  # Imported as `.` or `..`.
            patterns.append(whole_word("."))
        for pattern in patterns:
            for match in pattern.finditer(source):
                yield match.span()
                locals_ = self._reader.locals_around(match.start())
                others = [
                    whole_word(name.strip(".:")) for name, t in locals_ if _stands_for(t, word)
                ]
                holder = self._document.spans.at(match.start())
                if holder and holder.kind not in CALLABLES and holder.kind not in VALUES:
                    others.append(_OWN_TYPE.compiled)
                patterns += [each for each in dict.fromkeys(others) if each not in patterns]

    def _sightings(self, nodes: Mapping[str, Iterable[Node]]) -> list[Sighting]:
        reader = self._reader
        found = list(reader.imported)
        # Inner calls first, so that a long chain of them needs no deep recursion.
        for call in sorted(nodes.get("call", ()), key=_innermost_first):
            if call.id not in self._in_call:
                self._in_call[call.id] = reader.sightings = []
                reader.read_call(call)
            found += self._in_call[call.id]
        reader.sightings = found
        for kind in _NAMING:
            taken = {each.node.id for each in found}
            for node in sorted(set(nodes.get(kind, ())), key=outermost_first):
                if node.id in taken or node in self._names or self._imports.at(node.start_byte):
                    continue
                if _is_path(term := reader.term(node)):
                    reader.use(node, kind, term)
        return found

    def _distinct(self, sightings: Iterable[Sighting]) -> Iterator[Use]:
        """Every call, and the first of each other use by one caller."""
        seen = set()
        for _, node, kind, term, arguments in sightings:
            caller = self._caller(node)
            if kind == "call" or (caller, term) not in seen:
                seen.add((caller, term))
                line = node.end_point[0] + 1 if kind == "call" else line_of(node)
                yield Use(caller, line, kind, term, arguments, self._reader.is_checked(node, kind))

    def _caller(self, node: Node) -> str:
        for item in self._document.spans.around(node.start_byte):
            if item.kind in VALUES and not item.parent:
                # Working out a value is top-level code, but a function inside it runs later.
                is_deferred = self._reader.scope_of(node).start_byte > item.start
                return item.name if is_deferred else MODULE
            if item.kind not in ("impl", "mod", "namespace"):
                return item.name
        return MODULE

    @cached_property
    def _names(self) -> set[Node | None]:
        return {field(item.node, "name") for item in self._document.declarations}

    @cached_property
    def _imports(self) -> Spans[bool]:
        return Spans((n.start_byte, n.end_byte, True) for n in self._document.captures["import"])


def _stands_for(term: Term, word: str) -> bool:
    """A value of a type does not stand for that type."""
    return word_of(term) == word and term is not None and term[0] != "new"


def _innermost_first(node: Node) -> tuple[int, int]:
    return node.end_byte, -node.start_byte


def _is_path(term: Term) -> bool:
    """Whether it could name a symbol: `limit`, `config.limit`, `this.save`, but no `a.b().c`."""
    match term:
        case ("member", ("new", ("own", _)), _):
            return True
        case ("member", inner, _):
            return _is_path(inner)
    return term is not None and term[0] in ("name", "own", "module")
