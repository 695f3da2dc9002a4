"""The ways in which a definition can differ from its earlier self."""

from enum import Enum, auto

from ripplenote.records import record


class Kind(Enum):
    # Of the definition as a whole.
    REMOVED = auto()
    RENAMED = auto()  # To `new`.
    MOVED = auto()  # To `new`.
    INHERITED = auto()  # Its class defined it before.
    UNEXPORTED = auto()  # By the module `name`, where it has one.
    UNLISTED = auto()  # From `__all__`.
    NO_VALUE = auto()  # Only its annotation is left.
    HIDDEN = auto()
    OTHER_KIND = auto()  # Was an `old`, such as a function, and is a `new`.
    ASYNC = auto()
    SYNC = auto()
    NEEDS_INSTANCE = auto()
    READ_ONLY = auto()
    RESULT = auto()  # Returned `old`, and returns `new`.
    OVERLOAD_REMOVED = auto()  # The one that took the types `old`.
    RESULT_ADDED = auto()  # `new`, where it returned nothing.
    RESULT_REMOVED = auto()
    TYPE = auto()  # Of a constant, a variable or an alias.
    TYPE_PARAMETERS = auto()
    TYPE_ONLY = auto()  # Its export leaves nothing at run time.
    UNDOCUMENTED = auto()  # Still there, but now marked as no part of the API.
    MARKED = auto()  # With the keyword or attribute `name`, such as `final`.
    UNMARKED = auto()
    RECEIVER = auto()
    POINTER_RECEIVER = auto()
    THROWS = auto()  # The checked exception `name`.
    DEFAULT_REMOVED = auto()  # The body or value that implementations inherited.
    DEFAULT_CONSTRUCTOR_REMOVED = auto()
    # Of its part `name`.
    FIELD_TYPE = auto()
    PART_MARKED = auto()  # With `new`.
    PART_UNMARKED = auto()  # Of `old`.
    VARIANT_ADDED = auto()
    VARIANT_FORM = auto()  # Unit, tuple or struct.
    DISCRIMINANT = auto()
    CHOICE_REMOVED = auto()  # From a union of literals.
    ITEM_ADDED = auto()  # An associated type or constant with no default.
    ITEM_REMOVED = auto()
    TRAIT_REMOVED = auto()  # Or an interface that it implemented.
    SUPERTRAIT_ADDED = auto()
    SUPERTRAIT_REMOVED = auto()
    FEATURE_REMOVED = auto()
    FEATURE_NOT_DEFAULT = auto()
    BASE_ADDED = auto()
    BASE_REMOVED = auto()
    FIELD_ADDED = auto()
    FIELD_REMOVED = auto()
    VARIANT_REMOVED = auto()
    ABSTRACT_ADDED = auto()
    DECORATOR_ADDED = auto()
    DECORATOR_REMOVED = auto()
    # Of its parameter `name`.
    OPTIONAL_ADDED = auto()
    REQUIRED_ADDED = auto()
    PARAMETER_REMOVED = auto()
    CATCH_ALL_REMOVED = auto()
    PARAMETER_RENAMED = auto()  # To `new`.
    PARAMETER_REPLACED = auto()  # By the unrelated `new`, at its position.
    POSITION = auto()  # Counted from 1.
    PARAMETER_TYPE = auto()
    UNNAMED_PARAMETER_TYPE = auto()  # `name` is its position.
    PARAMETER_TO_IMPLEMENT = auto()  # Calls can leave it out, but implementations cannot.
    POSITIONAL_ONLY = auto()
    KEYWORD_ONLY = auto()
    NOW_REQUIRED = auto()
    NOW_OPTIONAL = auto()
    DEFAULT = auto()


PARAMETER_ADDED = frozenset((Kind.OPTIONAL_ADDED, Kind.REQUIRED_ADDED))
PARAMETER_LIST = PARAMETER_ADDED | {
    Kind.PARAMETER_REMOVED,
    Kind.CATCH_ALL_REMOVED,
    Kind.PARAMETER_RENAMED,
    Kind.PARAMETER_REPLACED,
}
HOW_IT_IS_CALLED = PARAMETER_LIST | {
    Kind.POSITION,
    Kind.POSITIONAL_ONLY,
    Kind.KEYWORD_ONLY,
    Kind.NOW_REQUIRED,
    Kind.DEFAULT,
    Kind.ASYNC,
    Kind.SYNC,
}


@record
class Difference:
    """The texts are names and source code, never English."""

    kind: Kind
    name: str = ""
    old: str = ""
    new: str = ""
    is_withheld: bool = False  # Its values may not be quoted, and are gone.
