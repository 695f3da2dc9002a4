"""Whether two default values, as written, surely differ."""

import ast
import builtins
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ripplenote.analysis.difference import Difference
from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.fallbacks import fallbacks, is_tested
from ripplenote.analysis.python.api.objects import Object, Objects
from ripplenote.analysis.python.parsing import Function, dotted, last_name, text_of
from ripplenote.regex import Regex

Meaning = tuple[Any, ...]  # A tag, then what tells two values with that tag apart.

_SENTINEL = Regex(
    r"(^|_)(unset|missing|sentinel|not_?(set|given)|undefined|no_?(value|default))(_?value)?$", re.I
)
_CONTAINERS = ("list", "dict", "set", "tuple", "frozenset")
_DOCUMENTATION = ("help", "description", "title", "doc", "example", "examples", "deprecated")
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: lambda base, power: float(base) ** power,
    ast.LShift: lambda base, power: base * 2.0**power,
}
_PLACEHOLDERS = (("literal", None), ("sentinel",))
_MAX_DEPTH = 8


class _Unreadable(Exception):
    """Some part of the value could be anything."""


def is_same_default(
    base: Objects, old: Object, head: Objects, new: Object, difference: Difference
) -> bool:
    """Whether a call that leaves the parameter out may do as it did."""
    before = _effects(base, old, difference.name, difference.old)
    after = _effects(head, new, difference.name, difference.new)
    return not all(_differ(was, now) for was in before for now in after)


def _effects(objects: Objects, item: Object, parameter: str, text: str) -> list[Meaning | None]:
    """The default as written and, where it only says "not given", what the body makes of it."""
    found = [_meaning_of(objects, item.path, text)]
    if found[0] in _PLACEHOLDERS:
        for function in objects.functions_as_written(item)[-1:]:
            values = fallbacks(function, parameter, text)
            found += [_meaning_of(objects, item.path, text_of(value)) for value in values]
            if len(found) == 1 and is_tested(function, parameter, text):
                found.append(("empty",))  # The usual cure for a mutable default.
    return found


def _meaning_of(objects: Objects, path: str, text: str) -> Meaning | None:
    """A value to compare: the same for every spelling of one default."""
    try:
        return _meaning(objects, path, ast.parse(text, mode="eval").body, _MAX_DEPTH)
    except (_Unreadable, ArithmeticError, SyntaxError):
        return None


def _differ(old: Meaning | None, new: Meaning | None) -> bool:
    if old is None or new is None or old == new:
        return False
    if old[0] == new[0] == "member":
        return bool(old[1] != new[1] and (old[2] is None or old[2] != new[2]))
    if "member" in (old[0], new[0]):
        member, other = (old, new) if old[0] == "member" else (new, old)
        return _differ(member[2], other) if member[2] else other in _PLACEHOLDERS
    if old[0] == new[0] == "call" and old[1] == new[1]:
        # `timedelta(hours=24)` may be `timedelta(days=1)`.
        return bool(len(old[2]) == len(new[2]) and old[3].keys() == new[3].keys())
    # `float("inf")` may be `math.inf`, and `Path("a")` much the same as "a". Neither is None.
    has_call = "call" in (old[0], new[0])
    return not has_call or old[0] == new[0] or ("literal", None) in (old, new)


def _meaning(objects: Objects, path: str, node: ast.expr, depth: int) -> Meaning:
    def of(part: ast.expr) -> Meaning:
        return _meaning(objects, path, part, depth - 1)

    if not depth:
        raise _Unreadable
    if isinstance(node, ast.Name | ast.Attribute) and dotted(node):
        return _named(objects, path, node, depth)
    if isinstance(node, ast.Call) and (name := last_name(node)):
        if not node.args and not node.keywords and name in (*_CONTAINERS, "object"):
            return ("sentinel",) if name == "object" else ("empty",)
        keywords = {k.arg: of(k.value) for k in node.keywords if k.arg not in _DOCUMENTATION}
        return "call", name.lstrip("_"), [*map(of, node.args)], keywords
    if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
        left, right = of(node.left)[-1], of(node.right)[-1]
        if isinstance(left, int | float) and isinstance(right, int | float):
            return "literal", _ARITHMETIC[type(node.op)](left, right)
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError) as error:
        raise _Unreadable from error
    if value in ([], {}, ()):
        return ("empty",)
    return "literal", tuple(value) if isinstance(value, list) else value


def _named(objects: Objects, path: str, node: ast.expr, depth: int) -> Meaning:
    if _SENTINEL.search(last_name(node)):
        return ("sentinel",)
    target = objects.evaluate(path, node)[0]
    if isinstance(target.binding, Function | Class):
        return "name", target.short_name.lstrip("_")
    if dotted(node).startswith(("self.", "cls.")):
        raise _Unreadable
    if "." in target.name:  # Of a class, an enum or another library, and perhaps a plain value.
        given = target.binding.expression if isinstance(target.binding, Value) else None
        value = None
        with suppress(_Unreadable):
            value = _meaning(objects, target.path, given, depth - 1) if given else None
        is_plain = value and value[0] in ("literal", "empty")
        return "member", target.short_name.lstrip("_"), value if is_plain else None
    if isinstance(target.binding, Value) and target.binding.expression:
        return _meaning(objects, target.path, target.binding.expression, depth - 1)
    if not target.path and hasattr(builtins, target.name):
        return "name", target.name
    raise _Unreadable  # A bare name may be an attribute of the class.
