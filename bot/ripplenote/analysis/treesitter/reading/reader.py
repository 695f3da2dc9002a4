"""Turns a parsed file into its facts. A language says what its expressions and bindings mean."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from ripplenote.analysis.treesitter.inventory import (
    Facts,
    Signature,
    Symbol,
    Term,
    UnreadSymbol,
    UseKind,
    word_of,
)
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Document, Field
from ripplenote.analysis.treesitter.reading.syntax import Spans, field, one_line, text
from ripplenote.analysis.treesitter.reading.tags import has_tags, is_tagged
from ripplenote.analysis.treesitter.shape import HIDDEN, Shape, merged

Lazy = Callable[[], Term]
_MAX_TERM = 1_000  # Characters. Each local name is replaced by its value, which could snowball.


class Sighting(NamedTuple):
    word: str
    node: Node
    kind: UseKind
    term: Term
    arguments: int | None


def unknown() -> Term:
    return None


def wrap(operation: str, term: Term) -> Term:
    return (operation, term) if term and len(repr(term)) < _MAX_TERM else None


class Reader(ABC):
    def __init__(self, document: Document, later: Callable[[str], Symbol] | None = None) -> None:
        """With `later`, a symbol's details are left unread until they are asked of it."""
        self.document, self._later = document, later
        self.facts = Facts(document.path, problem=document.problem)
        self.facts.is_open = document.problem is not None
        self.imported: list[Sighting] = []
        self.sightings = self.imported  # Where `use` puts what it is given.
        self._groups = document.groups()
        self._locals: dict[str, dict[int, list[tuple[int, Lazy]]]] = defaultdict(dict)
        self._binder = document.root  # The import or the binding that is being read.
        self._by_binder: dict[Node, list[tuple[str, Lazy]]] = defaultdict(list)
        self._has_bindings = False
        self._terms: dict[object, Term] = {}

    @cached_property
    def _scopes(self) -> Spans[Node]:
        scopes = [self.document.root, *self.document.captures["scope"]]
        return Spans((node.start_byte, node.end_byte, node) for node in scopes)

    @cached_property
    def _binders(self) -> Spans[Node]:
        self._read_bindings()
        nodes = (node for node in self._by_binder if node is not self.document.root)
        return Spans((node.start_byte, node.end_byte, node) for node in nodes)

    @cached_property
    def _has_tags(self) -> bool:
        return has_tags(self.document.source)

    @abstractmethod
    def expression(self, node: Node) -> Term: ...

    @abstractmethod
    def annotation(self, node: Node | None) -> Term:
        """A value of the type that `node` spells."""

    @abstractmethod
    def read_binding(self, node: Node) -> None: ...

    @abstractmethod
    def read_import(self, node: Node) -> None: ...

    @abstractmethod
    def read_call(self, node: Node) -> None: ...

    @abstractmethod
    def describe(self, item: Declaration, symbol: Symbol) -> None:
        """Add what only the language knows."""

    @abstractmethod
    def shape(self, item: Declaration) -> Shape: ...

    def tagged(self, shape: Shape, node: Node) -> Shape:
        """`shape`, hidden if the comment before `node` says so."""
        is_hidden = self._has_tags and is_tagged(node)
        return shape._replace(marks=(*shape.marks, HIDDEN)) if is_hidden else shape

    def field_key(self, member: Field) -> str:
        return member.name

    def field_term(self, member: Field) -> Term:
        return self.annotation(field(member.node, "type"))

    def has_receiver(self, function: Node) -> bool:
        return False

    def scope_name(self, node: Node) -> str:
        """The symbol from within which a name at `node` is looked up."""
        return ""

    def kind_of(self, group: list[Declaration]) -> str:
        return group[0].kind

    def read(self) -> Facts:
        """All but the uses."""
        for node in self.document.captures["import"]:
            self._binder = node
            self.read_import(node)
        for name, group in self._groups.items():
            if self._later:
                heading = (name, self.kind_of(group), any(map(self._is_exported, group)))
                self.facts.symbols[name] = UnreadSymbol(*heading, self._later)
            else:
                self.facts.symbols[name] = self.symbol(name)
        return self.facts

    def close(self) -> None:
        """The locals refer back to the reader, and that cycle would keep the whole tree alive."""
        self._locals.clear()
        self._by_binder.clear()
        self._terms.clear()

    def term(self, node: Node | None) -> Term:
        return self._once(node.id, lambda: self.expression(node)) if node else None

    def name(self, name: str, node: Node) -> Term:
        """What `name` means at `node`."""
        self._read_bindings()
        if scopes := self._locals.get(name):
            for scope in self._scopes.around(node.start_byte):
                for start, value in reversed(scopes.get(scope.id, ())):
                    if start <= node.start_byte:
                        return self._once(value, value)
        return ("name", name, self.scope_name(node))

    def bind(self, name: str, scope: Node, value: Lazy, start: int = 0) -> None:
        """Make `name` a local of `scope`, from the byte `start` on."""
        self._locals[name].setdefault(scope.id, []).append((start, value))
        self._by_binder[self._binder].append((name, value))

    def locals_around(self, position: int) -> Iterator[tuple[str, Term]]:
        """The locals whose binding or import holds the byte `position`, with their values."""
        for binder in self._binders.around(position):
            for name, value in self._by_binder[binder]:
                yield name, self._once(value, value)

    def scope_of(self, node: Node) -> Node:
        """The innermost scope around `node`, other than itself."""
        around = self._scopes.around(node.start_byte)
        fits = (scope for scope in around if scope != node and scope.end_byte >= node.end_byte)
        return next(fits, self.document.root)

    def enclosing(self, node: Node, *kinds: str) -> Declaration | None:
        return next(
            (d for d in self.document.spans.around(node.start_byte) if d.kind in kinds), None
        )

    def use(self, node: Node, kind: UseKind, term: Term, arguments: int | None = None) -> None:
        self.sightings.append(Sighting(word_of(term), node, kind, term, arguments))

    def is_checked(self, node: Node, kind: UseKind) -> bool:
        return True

    def _read_bindings(self) -> None:
        if not self._has_bindings:
            self._has_bindings = True
            for node in self.document.captures["bind"]:
                self._binder = node
                self.read_binding(node)

    def _once(self, key: object, work_out: Lazy) -> Term:
        if key not in self._terms:
            self._terms[key] = None  # Ends a cycle.
            term = work_out()
            is_small = not term or term[0] == "name" or len(repr(term)) < 2 * _MAX_TERM
            self._terms[key] = term if is_small else None
        return self._terms[key]

    def _is_exported(self, item: Declaration) -> bool:
        return self.document.dialect.is_exported(item) and not item.is_local

    def symbol(self, name: str) -> Symbol:
        group = self._groups[name]
        dialect, main = self.document.dialect, group[0]
        shapes = {item: self.tagged(self.shape(item), item.nodes[0]) for item in group}
        # A tag for all overloads stands before the first of them.
        leading = min((d for d in group if d.kind == main.kind), key=lambda item: item.start)
        others = (shapes[d] for d in group if d is not leading and d.kind != "type")
        symbol = Symbol(name, self.kind_of(group), shape=merged(shapes[leading], others))
        for item in reversed(group):
            exported = self._is_exported(item)
            symbol.exported |= exported
            for member in dialect.fields(item):
                symbol.fields[self.field_key(member)] = self.field_term(member)
            if function := item.function:
                signature = Signature(
                    dialect.parameters(function),
                    one_line(text(field(function, dialect.result_field)).lstrip(":")),
                    exported,
                    dialect.is_async(function),
                    self.has_receiver(function),
                    shapes[item].marks,
                    shapes[item].type,
                )
                symbol.signatures.insert(0, signature)
            self.describe(item, symbol)
        return symbol
