"""What one file declares, imports and uses: all that resolving needs, cached by blob."""

import json
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.treesitter.shape import HIDDEN, Shape, decode_shape
from ripplenote.records import record

# Raise it when a reader would give other facts for the same file.
FORMAT_VERSION = 11
CALLABLES = ("function", "method", "test")
VALUES = ("constant", "variable")
CONSTRUCTOR = "constructor"

# An expression or a type, with local names already replaced. None is something unknown.
#   ("name", name, scope)    looked up by the language's rules, from within the symbol `scope`
#   ("own", name)            a symbol of this file
#   ("module", specifier)    what an import names
#   ("member", term, name)
#   ("call", term)           what calling it gives
#   ("new", term)            a value of that type
#   ("function", term)       a function without a name, and its result
#   ("many", term)           a collection or a wrapper, and ("item", term) for what is in one
#   ("record", (name, term), ...)
#   ("either", term, ...)    one of these, or something more specific
#   ("super", term)
#   ("foreign",)             surely not of this repository
Term = tuple[Any, ...] | None
FOREIGN_TERM: Term = ("foreign",)
UseKind = Literal["call", "reference", "mention", "import"]


class Use(NamedTuple):
    caller: str
    line: int
    kind: UseKind  # A reference takes a value; a mention only names a type or a namespace.
    term: Term
    arguments: int | None = None  # None when they cannot be counted.
    is_checked: bool = True  # Whether the program fails if it does not resolve.


@record
class Signature:
    parameters: tuple[Parameter, ...]
    result: str
    exported: bool
    is_async: bool
    has_receiver: bool  # Called through its type, it takes the receiver as one more argument.
    marks: tuple[str, ...] = ()  # Those of its `Shape`.
    receiver: str = ""

    @property
    def required(self) -> int:
        needed = (p.default is None and p.kind != "rest" for p in self.parameters)
        return max((index + 1 for index, is_needed in enumerate(needed) if is_needed), default=0)

    def takes(self, arguments: int) -> bool:
        has_rest = any(item.kind == "rest" for item in self.parameters)
        return self.required <= arguments and (has_rest or arguments <= len(self.parameters))


@dataclass(slots=True)
class Symbol:
    name: str
    kind: str
    exported: bool = False
    value: Term = None  # What a function returns, a constant holds or an alias stands for.
    owner: Term = None  # The type of a method that is declared apart from it.
    bases: list[Term] = field(default_factory=list)
    fields: dict[str, Term] = field(default_factory=dict)
    signatures: list[Signature] = field(default_factory=list)
    is_test: bool = False
    is_abstract: bool = False
    overrides: bool = False  # Declared as the method of a base type or a trait.
    is_open: bool = False  # It may have members that the source does not show.
    shape: Shape = field(default_factory=Shape)

    @property
    def is_hidden(self) -> bool:
        return HIDDEN in self.shape.marks


class UnreadSymbol(Symbol):
    """A symbol whose other fields are read from its file when the first of them is needed."""

    __slots__ = ("_read", "is_read")

    def __init__(self, name: str, kind: str, exported: bool, read: Callable[[str], Symbol]) -> None:
        self.name, self.kind, self.exported, self._read = name, kind, exported, read
        self.is_read = False

    def __getattr__(self, name: str) -> Any:
        if name in _DETAILS:
            whole = self._read(self.name)
            for each in _DETAILS:
                setattr(self, each, getattr(whole, each))
            self.is_read = True
        return object.__getattribute__(self, name)


_DETAILS = Symbol.__slots__[3:]


class Rest(Protocol):
    """Answers for what is yet unread of a file."""

    def symbol(self, name: str) -> Symbol: ...

    def uses_of(self, word: str) -> list[Use]: ...

    def all_uses(self) -> dict[str, list[Any]]: ...


@dataclass(slots=True, eq=False)
class Facts:
    path: str
    package: str = ""
    symbols: dict[str, Symbol] = field(default_factory=dict)
    imports: dict[str, Term] = field(default_factory=dict)
    exports: dict[str, Term] = field(default_factory=dict)
    # Imports or exports of everything in a module, each with its scope and whether it exports.
    stars: list[tuple[str, Term, bool]] = field(default_factory=list)
    # Rows of `Use`, by `word_of`. With a `rest`, only those of the words asked for so far.
    uses: dict[str, list[Any]] = field(default_factory=dict)
    is_open: bool = False  # It may define names that the source does not show.
    is_built: bool = True
    problem: str | None = None
    # By the name of an export or the `star_key` of a star. The empty name is the file's own.
    export_marks: dict[str, list[str]] = field(default_factory=dict)
    rest: Callable[[], Rest] | None = None

    def symbol(self, name: str) -> Symbol:
        return self.symbols.get(name) or Symbol(name, "")

    def uses_of(self, word: str) -> list[Use]:
        if self.rest and word not in self.uses:
            self.uses[word] = self.rest().uses_of(word)
        return [Use(*_frozen(row)) for row in self.uses.get(word, ())]

    def all_uses(self) -> dict[str, list[Any]]:
        if not self.rest:
            return self.uses
        every = self.rest().all_uses()
        self.uses.update(every)
        return every


def star_key(index: int) -> str:
    return f"*{index}"


def word_of(term: Term) -> str:
    """The word to search for to find a use. A default export goes by its file's name."""
    match term:
        case ("member", ("module", _) as module, "default"):
            return word_of(module)
        case ("member", _, name) | ("name", name, _):
            return str(name).strip(".:!")
        case ("own", name):
            return str(name).rpartition(".")[2]
        case ("module", specifier):
            return posixpath.basename(str(specifier).rstrip("/")).partition(".")[0] or "index"
        case ("either" | "super" | "new", inner, *_):
            return word_of(inner)
    return ""


def encode_facts(facts: Facts) -> str:
    """As far as they have been read."""
    row = [getattr(facts, name) for name in Facts.__slots__[1:-1]]
    return json.dumps([*row, facts.rest is None], default=_row, separators=(",", ":"))


def decode_facts(path: str, stored: str, reopen: Callable[[], Rest]) -> Facts | None:
    """None for an entry that is damaged. `reopen` is called for what had not been read."""

    def later(name: str) -> Symbol:
        return reopen().symbol(name)

    try:
        package, symbols, imports, exports, stars, *others, is_whole = json.loads(stored)
        read = {
            name: _symbol(*row) if row[3:] else UnreadSymbol(name, row[1], row[2], later)
            for name, row in symbols.items()
        }
        terms = _terms(imports), _terms(exports)
        facts = Facts(path, package, read, *terms, [*_frozen(stars)], *others)
    except (ValueError, TypeError, AttributeError, LookupError):
        return None
    facts.rest = None if is_whole else reopen
    return facts


def _row(item: Symbol | Signature | Parameter) -> list[Any]:
    if isinstance(item, UnreadSymbol) and not item.is_read:
        return [item.name, item.kind, item.exported]
    return [getattr(item, name) for name in item.__match_args__]


def _symbol(*row: Any) -> Symbol:
    symbol = Symbol(*row)
    symbol.value, symbol.owner = _frozen(symbol.value), _frozen(symbol.owner)
    symbol.bases, symbol.fields = [*_frozen(symbol.bases)], _terms(symbol.fields)
    stored: list[Any] = symbol.signatures
    symbol.signatures = [
        Signature(tuple(Parameter(*item) for item in parameters), *_frozen(rest))
        for parameters, *rest in stored
    ]
    symbol.shape = decode_shape([*symbol.shape])
    return symbol


def _terms(stored: dict[str, Any]) -> dict[str, Term]:
    return {name: _frozen(term) for name, term in stored.items()}


def _frozen(stored: Any) -> Any:
    return tuple(map(_frozen, stored)) if isinstance(stored, list) else stored
