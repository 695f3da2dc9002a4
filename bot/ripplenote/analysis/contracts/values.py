"""One thing that a project's users rely on, and how a change alters it."""

from enum import Enum, auto
from typing import Literal

from ripplenote.records import record

ContractKind = Literal["route", "option", "setting", "error", "deprecation", "runtime"]
ContractChange = Literal["added", "removed", "changed"]


class Aspect(Enum):
    """The details that several kinds share. A kind may have an `Enum` of its own as well."""

    RENAMED = auto()  # To `new`.
    REQUIRED = auto()  # Of something new.
    NOW_REQUIRED = auto()
    NOW_OPTIONAL = auto()
    TYPE = auto()
    DEFAULT = auto()
    DEFAULTS_TO = auto()  # Of something new.
    ALIAS_REMOVED = auto()  # The other spelling `name`, or the one that turns a flag off.
    CHOICE_ADDED = auto()  # `name`
    CHOICE_REMOVED = auto()
    CHOICE_REQUIRED = auto()  # Where any value would do before.
    NOW_TAKES_VALUE = auto()
    NOW_FLAG = auto()
    MESSAGE = auto()  # `new`, of a deprecation.
    OVERLOAD = auto()  # As `MESSAGE`, where only some ways of calling it are deprecated.
    WARNS = auto()  # Of a deprecation, when `old`, or with the message `new`.
    REPLACES = auto()  # As `RAISES`, but where the error `old` is caught.
    INHERITED = auto()  # The model `name` gets the validator too.
    READS_STORED = auto()  # And is built from stored objects.
    RAISES = auto()  # The error `name`, where it has a type, when `old`, with the message `new`.
    RAISES_SEVERAL = auto()  # As `RAISES`, for one of more errors than can be quoted.
    MINIMUM = auto()


@record
class Detail:
    """The texts are names and source code, never English. `old` and `new` come from `quoted`."""

    kind: Enum
    name: str = ""
    old: str = ""
    new: str = ""
    breaking: bool = False


@record
class Contract:
    kind: ContractKind
    # `GET /users`, `report --net`, a variable, the function that fails, what is deprecated, `Go`.
    name: str
    change: ContractChange
    path: str
    line: int  # At the head; at the base for what was removed.
    breaking: bool = False  # For existing clients, scripts or deployments.
    details: tuple[Detail, ...] = ()  # The breaking ones first.
    sources: tuple[str, ...] = ()  # Other files that the details were read from.
