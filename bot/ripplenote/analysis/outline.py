"""What one source file defines, in terms that fit every language."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any, Literal

from ripplenote.records import record

ParameterKind = Literal["positional", "either", "keyword", "rest", "keywords"]
# The kinds that take any number of arguments, with how Python marks them.
VARIADIC = {"rest": "*", "keywords": "**"}
VALUE_KINDS = ("constant", "variable", "module")  # Of the definitions that are never called.


def digest(parts: Iterable[str]) -> str:
    """The `code_hash` or `text_hash` of tokens or lines."""
    text = "\0".join(parts).encode(errors="backslashreplace")
    return hashlib.blake2b(text, digest_size=8).hexdigest()


Usage = Literal["definition", "import", "call", "use", "string", "comment"]


@record
class Parameter:
    name: str
    kind: ParameterKind = "either"
    default: str | None = None  # Its source text; None when the parameter is required.
    annotation: str = ""

    @property
    def label(self) -> str:
        return VARIADIC.get(self.kind, "") + self.name


@record
class Definition:
    name: str  # Qualified within its file; `<module>` for top-level code.
    kind: str  # function, method, class, constant, module, interface, struct, ...
    line: int  # Decorators included.
    end_line: int
    # Both hashes leave out the definition's own name and the definitions nested in it.
    code_hash: str  # Blind to formatting, comments and docstrings. Empty for no top-level code.
    text_hash: str
    signature: str = ""  # One normalised line, for people and for comparing.
    parameters: tuple[Parameter, ...] | None = None  # None for what is not called.
    is_async: bool = False
    decorators: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    doc: str = ""  # First paragraph.
    exported: bool = True  # By the language's rule within the file.
    # So little code (an empty body, a bare literal) that an equal hash is no sign of a rename.
    is_trivial: bool = False
    fields: tuple[str, ...] = ()  # Data members, which are not definitions of their own.
    annotated: tuple[str, ...] = ()  # Names that it only gives a type, which may be fields too.
    is_hook: bool = False  # Called through a trait or an interface, which no call graph may show.
    # Of its text and some before it. If an adapter gives one, an equal one means no change.
    source_hash: str = ""

    def has_code_of(self, other: "Definition") -> bool:
        if self.source_hash and self.source_hash == other.source_hash:
            return True
        return (self.kind, self.code_hash) == (other.kind, other.code_hash)


_KNOWN_AT_ONCE = ("name", "kind", "line", "end_line", "source_hash")
_READ_LATER = frozenset(each.name for each in fields(Definition)).difference(_KNOWN_AT_ONCE)


class UnreadDefinition(Definition):
    """Its other fields are read from its file when the first of them is needed.

    Most of a changed file is the same on both sides, and of that only the names are needed.
    """

    _read: Callable[[str], Definition] | None = None  # None in a copy, which has every field.

    @classmethod
    def of(cls, known: Sequence[object], read: Callable[[str], Definition]) -> Definition:
        made = cls.__new__(cls)
        vars(made).update(zip(_KNOWN_AT_ONCE, known, strict=True), _read=read)
        return made

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self._whole if name in _READ_LATER else self, name)

    @cached_property
    def _whole(self) -> Definition:
        return self._read(self.name) if self._read else self


@record
class Outline:
    definitions: tuple[Definition, ...] = ()
    doc: str = ""
    problem: str | None = None  # Why the file could not be read whole.
