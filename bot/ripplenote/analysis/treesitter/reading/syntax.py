"""Grammars, and the small readings of a syntax tree that every language needs."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib import import_module, resources
from typing import Generic, TypeVar

from tree_sitter import Language, Node, Parser, Query, QueryCursor

T = TypeVar("T")
COMMENTS = ("comment", "line_comment", "block_comment", "html_comment")
_QUERIES = "ripplenote.analysis.treesitter"


class Grammar:
    """Its wheel is loaded, and its queries compiled, when a file first needs them."""

    def __init__(
        self,
        wheel: str,
        structure: Sequence[str] = (),
        uses: Sequence[str] = (),
        function: str = "language",
    ) -> None:
        """`structure` and `uses` name files of queries."""
        self._wheel, self._function = wheel, function
        self._structure_files, self._use_files = structure, uses

    @cached_property
    def _language(self) -> Language:
        return Language(getattr(import_module(self._wheel), self._function)())

    @cached_property
    def _structure(self) -> Query:
        return self._compile(self._structure_files)

    @cached_property
    def _uses(self) -> Query:
        return self._compile(self._use_files)

    def _compile(self, names: Sequence[str]) -> Query:
        files = (resources.files(_QUERIES).joinpath(name) for name in names)
        return Query(self._language, "\n".join(file.read_text("utf-8") for file in files))

    def parse(self, source: bytes) -> Node:
        return Parser(self._language).parse(source).root_node

    def structure(self, root: Node) -> dict[str, list[Node]]:
        """Declarations, scopes and the like under their capture names, in no order."""
        return QueryCursor(self._structure).captures(root)

    def uses(self, root: Node, *within: int) -> dict[str, list[Node]]:
        """Calls, references and mentions; only those that overlap a range of bytes, if given."""
        cursor = QueryCursor(self._uses)
        if within:
            cursor.set_byte_range(*within)
        return cursor.captures(root)


class Captures(dict[str, list[Node]]):
    """The nodes under each capture name, put in the order of the file when first asked for."""

    def __init__(self, found: Mapping[str, list[Node]]) -> None:
        self.unordered = found

    def __missing__(self, name: str) -> list[Node]:
        self[name] = sorted(set(self.unordered.get(name, ())), key=outermost_first)
        return self[name]


class Spans(Generic[T]):
    """Nested ranges of bytes, each with a value."""

    def __init__(self, spans: Iterable[tuple[int, int, T]]) -> None:
        self._spans = sorted(spans, key=lambda span: (span[0], -span[1]))
        self._starts = [span[0] for span in self._spans]
        self._outer: list[int] = []
        for index, (start, _, _) in enumerate(self._spans):
            outer = index - 1
            while outer >= 0 and self._spans[outer][1] <= start:
                outer = self._outer[outer]
            self._outer.append(outer)

    def around(self, position: int) -> Iterator[T]:
        """Innermost first."""
        index = bisect_right(self._starts, position) - 1
        while index >= 0:
            if position < self._spans[index][1]:
                yield self._spans[index][2]
            index = self._outer[index]

    def at(self, position: int) -> T | None:
        return next(self.around(position), None)


def outermost_first(node: Node) -> tuple[int, int]:
    return node.start_byte, -node.end_byte


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node | None, *names: str) -> Node | None:
    """The child under the first of `names` that `node` has."""
    for name in names:
        if node and (found := node.child_by_field_name(name)):
            return found
    return None


def parts(node: Node | None, *types: str) -> list[Node]:
    """The named children without comments; only those of `types`, if any are given."""
    children = node.named_children if node else ()
    if types:
        return [child for child in children if child.type in types]
    return [child for child in children if child.type not in COMMENTS]


def first(node: Node | None, *types: str) -> Node | None:
    for child in node.named_children if node else ():
        if child.type in types if types else child.type not in COMMENTS:
            return child
    return None


def type_of(node: Node | None) -> str:
    return node.type if node else ""


def has_token(node: Node | None, *tokens: str) -> bool:
    return node is not None and any(child.type in tokens for child in node.children)


def descendants(node: Node, *types: str) -> Iterator[Node]:
    """The outermost nodes of `types` at or under `node`."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in types:
            yield node
        else:
            pending += reversed(node.named_children)


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


@lru_cache(maxsize=1 << 13)  # Types repeat, and each side of a change has the same signatures.
def one_line(source: str) -> str:
    """The same for every way of wrapping and spacing a declaration."""
    line = re.sub(r"(?<=[(\[<]) | (?=[,)\]])|,? (?=>)", "", " ".join(source.split()))
    line = re.sub(r",(?=[)\]>]|$)|[,;](?= ?\})", "", line)
    line = re.sub(r" ?(,|(?<!:):(?![:/])) ?", r"\1 ", line)
    return re.sub(r" ?(=>|->|=) ?", r" \1 ", line).strip()


def syntax_problem(root: Node) -> str | None:
    if not root.has_error:
        return None
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return f"invalid or unsupported syntax at line {line_of(node)}"
