"""Whether two default values, as written, surely differ."""

import ast
import re

from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.objects import Object, Objects
from ripplenote.analysis.python.parsing import Function, dotted, last_name

_SENTINEL = re.compile(
    r"unset|missing|sentinel|not_?(set|given)|undefined|no_?(value|default)", re.I
)
_EMPTY = ("[]", "{}", "()", "set()", "list()", "dict()")
_UNKNOWN = object()


def meaning_of(objects: Objects, owner: Object, text: str) -> object:
    """A value to compare: the same for every spelling of one default."""
    node: ast.expr = ast.parse(text, mode="eval").body
    if text in _EMPTY:
        return ("empty",)
    if isinstance(node, ast.Name | ast.Attribute) and dotted(node):
        if _SENTINEL.search(last_name(node)):
            return _UNKNOWN
        target = objects.evaluate(owner.path, node)[0]
        if isinstance(target.binding, Function | Class):
            return ("name", target.short_name.lstrip("_"))
        if not isinstance(target.binding, Value) or not target.binding.expression:
            # From another library. A bare name may instead be an attribute of the class.
            return ("name", target.short_name) if "." in target.name else _UNKNOWN
        if "." in target.name:
            return ("name", target.short_name)
        node = target.binding.expression
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        return _UNKNOWN
    return ("empty",) if value in ([], {}, ()) else ("literal", value)


def differ(old: object, new: object) -> bool:
    if old is _UNKNOWN or new is _UNKNOWN:
        return False
    # `None` is the usual way to write an empty container as a default.
    return old != new and not all(item in (("empty",), ("literal", None)) for item in (old, new))
