"""Expressions, cut down to what decides which function runs. They are stored as JSON.

A term is a name (a string), None for what cannot be known, or a sequence led by a tag below.
"""

from typing import Any, Final

Term = Any

ATTRIBUTE: Final = 1  # owner, name
CALL: Final = 2  # index among the file's calls
ITEM: Final = 3  # container, position or None
EACH: Final = 4  # iterable
EITHER: Final = 5  # *terms
SEQUENCE: Final = 6  # *elements
TUPLE: Final = 7  # *items
MAPPING: Final = 8  # *values
INSTANCE: Final = 9  # class, and for a generic one its last type argument
DECLARED: Final = 10  # annotation, value
IMPORT: Final = 11  # level, module, name or None
DEFINITION: Final = 12  # index among the file's scopes
DECORATED: Final = 13  # definition, what its decorators return
PARAMETER: Final = 14  # name, index of its function
ENTERED: Final = 15  # context manager
CALLABLE: Final = 16  # result
SUPER: Final = 17
SELF: Final = 18
CLASS_OF: Final = 19  # instance
PREFIXED: Final = 20  # owner, start of a computed attribute name
FIXTURE: Final = 21  # name, index of the test or fixture that asks for it
PROPERTY: Final = 22  # getter, and any setter
FOREIGN: Final = 23

BUILTIN: Final = (FOREIGN,)  # A string, a number: nothing of the repository's.
NOTHING: Final = (EITHER,)  # `None`, on which nothing can be called.

# Methods of built-in containers that hand back what the container holds.
TAKERS: Final = frozenset({"get", "pop", "popleft", "setdefault", "values", "items", "copy"})
