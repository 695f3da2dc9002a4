"""A route as its clients see it, whatever framework or document declares it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ripplenote.records import record

Kind = Literal[
    "unknown", "any", "null", "string", "integer", "number", "boolean", "array", "map", "object"
]
Guard = Literal["dependency", "decorator", "middleware", "permission"]
Location = Literal["path", "query", "header", "cookie"]

UPPER_LIMITS = ("max_length", "le", "lt")
LOWER_LIMITS = ("min_length", "ge", "gt")
LIMITS = (*UPPER_LIMITS, *LOWER_LIMITS, "pattern")
Limits = Mapping[str, float | str | None]  # None where the value cannot be read.


@record
class Shape:
    """One form that a value can take."""

    kind: Kind
    label: str = ""  # As the source writes it.
    format: str = ""  # Such as `email`.
    choices: tuple[str, ...] | None = None
    limits: Limits = field(default_factory=dict)
    items: "Type" = ()  # Of an array or a map.
    # Of an object. Read on demand, as models nest and refer to themselves.
    members: "Callable[[], Members] | None" = None


Type = tuple[Shape, ...]  # A union. Empty when nothing is declared.


@record
class Field:
    type: Type = ()
    required: bool | None = None  # None when that is not known.
    default: str | None = None  # Only a literal.
    aliases: frozenset[str] = frozenset()  # Other names by which a request may give it.
    checks: frozenset[str] = frozenset()  # The validators that can refuse it.
    path: str = ""  # The file that declares it.
    is_ignored: bool = False  # A request may give it, but the handler surely never reads it.


@record
class Members:
    fields: Mapping[str, Field] = field(default_factory=dict)
    is_open: bool = False  # It may have fields that reading does not show.
    unsure: frozenset[str] = frozenset()  # Names that may be fields.
    checks_output: bool = False  # Whether a response is validated before it is sent.


@dataclass(slots=True)
class Route:
    method: str  # Empty when the code does not say.
    url: str
    path: str
    line: int
    handler: str = ""  # A name by which it is recognised after a move.
    written: str = ""  # Its own part of the URL.
    is_certain: bool = True  # Whether it is known to be served, and at all of `url`.
    is_opaque: bool = False  # It stands for routes that cannot be read, and is never reported.
    parameters: dict[tuple[Location, str], Field] = field(default_factory=dict)
    body: Field | None = None
    media: Literal["", "JSON", "form"] = ""
    response: Type = ()
    status: int | None = None
    errors: dict[str, int] = field(default_factory=dict)  # Status codes, by what is said with them.
    guards: dict[str, Guard] = field(default_factory=dict)
    indirect_guards: set[str] = field(default_factory=set)
    needs_login: bool | None = None
    is_deprecated: bool = False
    unread: set[str] = field(default_factory=set)  # What else may take input from the request.

    @property
    def name(self) -> str:
        return f"{self.method} {self.url}".strip()


def label_of(declared: Type) -> str:
    return " | ".join(dict.fromkeys(shape.label for shape in declared))


def object_of(fields: Mapping[str, Field], *, is_open: bool = False) -> Type:
    members = Members(fields, is_open)
    return (Shape("object", "object", members=lambda: members),)
