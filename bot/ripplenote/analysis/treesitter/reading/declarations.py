"""The declarations in a file: the queries find them, and a language's `Dialect` reads them."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.treesitter.inventory import CALLABLES
from ripplenote.analysis.treesitter.reading.syntax import (
    COMMENTS,
    Captures,
    Grammar,
    Spans,
    field,
    outermost_first,
    syntax_problem,
    text,
)
from ripplenote.records import record
from ripplenote.text import decode

_DEFINE = "define."


@dataclass(eq=False, slots=True)
class Declaration:
    node: Node
    kind: str
    name: str  # Qualified within the file.
    parent: "Declaration | None"
    nodes: list[Node]  # All that is written for it: attributes, then `export` around `node`.
    function: Node | None = None  # What has its parameters and body.
    is_secondary: bool = False  # An overload's signature or an `impl` block, beside the real one.

    @property
    def start(self) -> int:
        return self.nodes[0].start_byte

    @property
    def end(self) -> int:
        return self.nodes[-1].end_byte

    @property
    def is_local(self) -> bool:
        outer = self.parent
        while outer and outer.kind not in CALLABLES:
            outer = outer.parent
        return outer is not None


@record
class Field:
    """A data member or an enum's variant."""

    name: str
    node: Node
    exported: bool


class Dialect(ABC):
    """How one language writes its declarations."""

    grammar: Grammar
    result_field = "return_type"  # Where a function names the type of its result.
    wrappers: tuple[str, ...] = ()  # Nodes that belong to the one declaration inside them.
    groups: tuple[str, ...] = ()  # Nodes that only hold declarations.

    @abstractmethod
    def is_exported(self, item: Declaration) -> bool: ...

    @abstractmethod
    def parameters(self, function: Node) -> tuple[Parameter, ...]: ...

    @abstractmethod
    def fields(self, item: Declaration) -> Iterator[Field]: ...

    @abstractmethod
    def bases(self, item: Declaration) -> list[Node]: ...

    def grammar_for(self, path: str) -> Grammar:
        return self.grammar

    def prepare(self, path: str, source: bytes) -> bytes:
        """Respell, at the same length, valid code that the grammar does not know."""
        return source

    def declare(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        """What a node captured as `@define.KIND` declares."""
        yield self.declaration(kind, node, parent, text(field(node, "name")))

    def declaration(
        self, kind: str, node: Node, parent: Declaration | None, name: str
    ) -> Declaration:
        outer = node
        while (wrapper := outer.parent) and wrapper.type in self.wrappers:
            if sum(child.type == outer.type for child in wrapper.children) > 1:
                break
            outer = wrapper
        nodes, before = [outer], outer.prev_sibling
        while before and before.type in ("attribute_item", "decorator", *COMMENTS):
            if before.type not in COMMENTS:
                nodes.insert(0, before)
            before = before.prev_sibling
        qualified = f"{parent.name}.{name}" if parent and name else name
        return Declaration(
            node, kind, qualified, parent, nodes, node if kind in CALLABLES else None
        )

    def decorators(self, item: Declaration) -> list[Node]:
        return item.nodes[:-1]

    def body(self, item: Declaration) -> Node | None:
        """Where the signature ends."""
        return field(item.function or item.node, "body")

    def is_hook(self, item: Declaration) -> bool:
        return False

    def is_async(self, function: Node) -> bool:
        return False


class Document:
    """One parsed file."""

    def __init__(self, dialect: Dialect, path: str, source: bytes) -> None:
        self.dialect, self.path = dialect, path
        self.source = decode(source).encode()
        self.grammar = grammar = dialect.grammar_for(path)
        # Some grammars need the last line to be ended.
        self.root = grammar.parse(self.source + b"\n")
        if self.root.has_error:
            self.root = grammar.parse(dialect.prepare(path, self.source) + b"\n")
        self.problem = syntax_problem(self.root)
        self.captures = Captures(grammar.structure(self.root))
        self.declarations = list(self._declare())

    @cached_property
    def spans(self) -> Spans[Declaration]:
        return Spans((item.start, item.end, item) for item in self.declarations)

    @cached_property
    def _comments(self) -> dict[int, Node]:
        return {node.end_byte: node for node in self.captures.unordered.get("comment", ())}

    def groups(self) -> dict[str, list[Declaration]]:
        """Overloads and the like share a name. The one that stands for them comes first."""
        found = defaultdict(list)
        for item in self.declarations:
            found[item.name].append(item)
        return {name: sorted(all_, key=lambda d: d.is_secondary) for name, all_ in found.items()}

    def comments_above(self, start: int) -> list[Node]:
        """The comments on the lines just before the byte `start`."""
        found: list[Node] = []
        while True:
            end = start
            while end and self.source[end - 1 : end].isspace():
                end -= 1
            comment = self._comments.get(end) or self._comments.get(end + 1)
            if not comment or comment.start_byte >= start:
                return found
            line = self.source.rfind(b"\n", 0, comment.start_byte) + 1
            is_trailing = self.source[line : comment.start_byte].strip()
            is_about_file = text(comment).startswith(("//!", "/*!"))
            if is_trailing or is_about_file or self.source.count(b"\n", end, start) > 1:
                return found
            found.insert(0, comment)
            start = comment.start_byte

    def _declare(self) -> Iterator[Declaration]:
        captured = [
            (node, name.removeprefix(_DEFINE))
            for name, nodes in self.captures.unordered.items()
            if name.startswith(_DEFINE)
            for node in set(nodes)
        ]
        open_ones: list[Declaration] = []
        for node, kind in sorted(captured, key=lambda pair: (outermost_first(pair[0]), pair[1])):
            while open_ones and open_ones[-1].node.end_byte <= node.start_byte:
                open_ones.pop()
            for item in self.dialect.declare(kind, node, open_ones[-1] if open_ones else None):
                if item.name and "::" not in item.name:
                    open_ones.append(item)
                    yield item
