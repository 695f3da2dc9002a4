"""What one file defines, binds and calls. The body of a function is read when asked about."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from ripplenote.analysis.change import MODULE, symbol_id
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.terms import Term

# An inline scope is a lambda or a comprehension.
Kind = Literal["module", "class", "function", "inline"]
Bindings = dict[str, list[tuple[int, Term]]]  # Each term with the scope that it is read in.

# Entries of a class that no code can name.
METACLASS = "<metaclass>"
COMPUTED = "<computed>"  # A field whose name is made at run time.

# Flags of calls and uses.
EXPECTS_FAILURE = 1  # Under `except TypeError`, `pytest.raises`, a `hasattr` test or the like.
CATCHES_ALL = 2  # Under `except Exception`.
SPREAD = 4  # Has `*args`.
SPREAD_KEYWORDS = 8
IMPLICIT = 16  # Made by syntax: `with`, `for`, a subscript.
DECORATOR = 32
STORE = 64
INSPECTED = 128  # Compared, named or listed for a loop: not called here, and not passed on.
TYPE_ARGUMENT = 256  # As `User` is in `Repository[User]`.


# Words that facts hold though the text need not, each with what the text does hold then.
_WRITTEN_AS = {
    **dict.fromkeys(("__iter__", "__aiter__", "<comprehension>", "<source>"), "for"),
    **dict.fromkeys(("__enter__", "__exit__", "__aenter__", "__aexit__"), "with"),
    **dict.fromkeys(("__getitem__", "__setitem__"), "["),
    "__contains__": "in",
    "__class__": "type(",
    "<lambda>": "lambda",
    COMPUTED: "setattr",
}
ADDERS = frozenset({"append", "appendleft", "add", "insert"})
_ADDITIONS = ("[", *(f".{name}(" for name in (*ADDERS, "setdefault", "update", "extend")))


class Call(NamedTuple):
    scope: int
    line: int
    function: Term
    arguments: tuple[Term, ...]  # Those before any `*args`.
    keywords: dict[str, Term]
    flags: int


class Use(NamedTuple):
    """A name or attribute that is read without being called, or an import."""

    scope: int
    line: int
    term: Term
    flags: int


class Signature(NamedTuple):
    positional: tuple[str, ...] = ()
    positional_only: int = 0
    keyword_only: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    has_rest: bool = False
    has_keywords: bool = False


class Binding(NamedTuple):
    holder: "Scope"
    name: str | None  # None for what `holder` returns or yields.
    scope: "Scope"
    term: Term


class Scope:
    __slots__ = (
        *("bases", "bindings", "caller", "children", "decorators", "end_line", "id", "index"),
        *("kind", "line", "module", "name", "parent", "qualname", "result", "signature", "stored"),
    )

    def __init__(self, module: "Module", parent: "Scope | None", kind: Kind, name: str) -> None:
        self.module = module
        self.parent = parent
        self.kind = kind
        self.name = name
        self.index = len(module.scopes)
        self.line = self.end_line = 1
        self.bindings: Bindings = {}
        self.stored: Bindings = {}  # `fields`, as far as they are read.
        self.bases: list[Term] = []
        self.decorators: list[str] = []
        self.signature: Signature | None = None
        self.result: Term = None  # `returns`, once the body is read.
        self.qualname: str = f"{parent.qualname}.{name}" if parent and parent.parent else name
        self.id = symbol_id(module.path, self.qualname)
        # The function or module that calls made here belong to.
        self.caller: Scope = parent.caller if parent and kind != "function" else self
        self.children: list[Scope] = []
        if parent:
            parent.children.append(self)
        module.scopes.append(self)
        module.unindexed.append(self)

    @property
    def returns(self) -> Term:
        self.module.read([self])
        return self.result

    @property
    def fields(self) -> Bindings:
        """Of a class: what its methods store on `self`."""
        self.module.read(self.children)
        return self.stored

    def field(self, name: str) -> list[tuple[int, Term]]:
        """One of `fields`. A method that only calls it cannot set it."""
        texts, dotted = self.module.unread_bodies, f".{name}"
        if methods := texts and [m for m in self.children if dotted in texts.get(m, "")]:
            self.module.read(
                m for m in methods if texts[m].count(dotted) > texts[m].count(f"{dotted}(")
            )
        return sorted(self.stored.get(name, ()), key=lambda e: self.module.scopes[e[0]].caller.line)

    @property
    def owner(self) -> "Scope | None":
        """The class of a method."""
        return self.parent if self.parent and self.parent.kind == "class" else None

    @property
    def is_property(self) -> bool:
        return any(
            name.lower().endswith(("property", "lazyattr", "reify")) or name in _ACCESSORS
            for name in self.decorators
        )

    @property
    def is_protocol(self) -> bool:
        return any("Protocol" in self.module.words(base) for base in self.bases)

    @property
    def is_nested(self) -> bool:
        """Whether it lies, at any depth, inside a function."""
        return self.parent is not None and self.parent.caller.kind == "function"

    def is_inside(self, other: "Scope") -> bool:
        return self.parent is not None and (self.parent is other or self.parent.is_inside(other))

    def holder_of(self, name: str) -> "Scope | None":
        """The scope whose variable `name` means here."""
        scope: Scope | None = self
        while scope:
            if name in scope.bindings and (scope is self or scope.kind != "class"):
                return scope
            scope = scope.parent
        return None


_ACCESSORS = frozenset({"setter", "getter", "deleter", "declared_attr"})


class Module:
    """`scopes`, `calls`, `uses` and `patched` hold what is read so far: ask by word, or `whole`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.scopes: list[Scope] = []
        self.calls: list[Call] = []
        self.uses: dict[str, list[Use]] = {}  # By last name.
        self.stars: list[t.Import] = []
        self.exports: list[str] | None = None  # `__all__`, when it is plain.
        self.patched: list[str] = []  # Attribute names set from outside a class, or tested for.
        self.is_dynamic = False  # Makes names of its own that cannot be listed.
        self.is_unread = False
        self.unindexed: list[Scope] = []  # Those whose bindings `bindings_of` has yet to see.
        self.top = Scope(self, None, "module", MODULE)
        self.unread_bodies: dict[Scope, str] = {}  # The text of each, with its result's annotation.
        self.read_bodies: Callable[[list[Scope]], None] = lambda functions: None
        self._asked: set[str] = set()
        self._calls: dict[str, list[int]] = defaultdict(list)
        self._indexed_calls = 0
        self._bindings: dict[str, list[Binding]] = defaultdict(list)
        self._named: dict[str, list[Scope]] = defaultdict(list)
        self._classes: dict[str, list[Scope]] = defaultdict(list)
        self._indexed_scopes = 0

    def read(self, functions: Iterable[Scope]) -> None:
        if wanted := [each for each in functions if each in self.unread_bodies]:
            for each in wanted:
                del self.unread_bodies[each]
            self.read_bodies(wanted)

    def whole(self) -> "Module":
        self.read(self.unread_bodies)
        return self

    def mentioning(self, word: str) -> "Module":
        """With all that concerns `word` read."""
        if self.unread_bodies and word not in self._asked:
            self._asked.add(word)
            hint, bodies = _WRITTEN_AS.get(word), self.unread_bodies.items()
            self.read(
                each
                for each, body in bodies
                if (word in body and _holds_whole(word, body)) or (hint and hint in body)
            )
        return self

    def read_additions(self, name: str) -> None:
        """The functions that may put something into a variable of the module."""
        if bodies := [(each, body) for each, body in self.unread_bodies.items() if name in body]:
            signs = (f"isinstance({name}", *(name + sign for sign in _ADDITIONS))
            self.read(each for each, body in bodies if any(sign in body for sign in signs))

    def words(self, term: Term) -> Iterator[str]:
        """The names through which a value can arrive in `term`."""
        if type(term) is str:
            yield term
        elif term is None or type(term) is t.Fixed:
            return
        elif type(term) is t.Attribute or type(term) is t.Prefixed:
            yield term.name
            if term.name in t.TAKERS:
                yield from self.words(term.owner)
        elif type(term) is t.Result:
            yield from self.words(self.calls[term.call].function)
        elif type(term) is t.Import:
            yield term.name or term.module.rpartition(".")[2]
        elif type(term) is t.Definition:
            yield self.scopes[term.scope].name
        elif type(term) is t.ClassOf:
            yield "__class__"
        elif type(term) is t.Fixture:
            yield term.name
        elif isinstance(term, t.Node):
            for part in t.parts_of(term):
                yield from self.words(part)

    def calls_of(self, word: str) -> list[int]:
        """Indexes of the calls with `word` in what they call, or in what they pass by name."""
        calls, found = self.mentioning(word).calls, self._calls
        for index in range(self._indexed_calls, len(calls)):
            call = calls[index]
            for term in (call.function, *call.arguments, *call.keywords.values()):
                if type(term) is str:
                    found[term].append(index)
                elif term is call.function or is_reference(term):
                    for each in self.words(term):
                        found[each].append(index)
        self._indexed_calls = len(calls)
        return sorted(found.get(word, ()), key=lambda index: calls[index].line)

    def uses_of(self, word: str) -> list[Use]:
        return sorted(self.mentioning(word).uses.get(word, ()), key=lambda use: use.line)

    def uses_so_far(self) -> list[Use]:
        """A copy, since resolving one may read more of them."""
        return [use for uses in self.uses.values() for use in uses]

    def bindings_of(self, word: str) -> list[Binding]:
        """Those whose value can arrive through `word`."""
        if fresh := self.mentioning(word).unindexed:
            self.unindexed = []
            self._index_bindings(fresh)
        found = self._bindings.get(word, ())
        return sorted(found, key=lambda each: (each.holder.caller.line, each.scope.caller.line))

    def _index_bindings(self, fresh: list[Scope]) -> None:
        """Of scopes just read, and what they add to their classes and to the module."""
        found, scopes, new = self._bindings, self.scopes, set(fresh)
        around = dict.fromkeys([self.top, *(each.owner for each in fresh if each.owner)])
        for holder in {**dict.fromkeys(fresh), **around}:
            is_new = holder in new
            for table in (holder.bindings, holder.stored):
                for name, entries in table.items():
                    for index, term in entries:
                        if (is_new or scopes[index] in new) and type(term) is not t.Parameter:
                            for word in self.words(term):
                                found[word].append(Binding(holder, name, scopes[index], term))
            for word in self.words(holder.result if is_new else None):
                found[word].append(Binding(holder, None, holder, holder.result))

    def named(self, qualname: str) -> list[Scope]:
        """Several when a name is defined twice, as a property and its setter are."""
        if self.unread_bodies and (outer := qualname.rpartition(".")[0]):
            self.read(self.named(outer))
        self._index_scopes()
        return list(self._named.get(qualname, ()))

    def classes_based_on(self, word: str) -> list[Scope]:
        self.mentioning(word)._index_scopes()
        return list(self._classes.get(word, ()))

    def _index_scopes(self) -> None:
        for scope in self.scopes[self._indexed_scopes :]:
            if scope.kind != "inline":
                self._named[scope.qualname].append(scope)
            for base in scope.bases:
                for word in self.words(base):
                    self._classes[word].append(scope)
        self._indexed_scopes = len(self.scopes)


def _holds_whole(word: str, text: str) -> bool:
    """A name must stand alone, or `get` would have every body with a `target` read."""
    return not word.isidentifier() or bool(re.search(rf"{word}(?<!\w{word})(?!\w)", text))


def is_reference(term: Term) -> bool:
    """Whether `term` could name a function, as `f`, `self.f` and `a or f` do."""
    return type(term) in (str, t.Attribute, t.Definition, t.Either, t.Decorated)


def unread(path: str) -> Module:
    module = Module(path)
    module.is_unread = module.is_dynamic = True
    return module
