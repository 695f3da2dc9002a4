"""Whether two default values, as written, surely differ."""

import ast
import builtins
import operator
import re
from collections.abc import Callable
from typing import Any

from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.objects import Objects
from ripplenote.analysis.python.parsing import Function, dotted, last_name

Meaning = tuple[Any, ...]  # A tag, then what tells two values with that tag apart.

_SENTINEL = re.compile(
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
_MAX_DEPTH = 8


class _Unreadable(Exception):
    """Some part of the value could be anything."""


def meaning_of(objects: Objects, path: str, text: str) -> Meaning | None:
    """A value to compare: the same for every spelling of one default."""
    try:
        return _meaning(objects, path, ast.parse(text, mode="eval").body, _MAX_DEPTH)
    except (_Unreadable, ArithmeticError, SyntaxError):
        return None


def differ(old: Meaning | None, new: Meaning | None) -> bool:
    if old is None or new is None or old == new:
        return False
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
    return ("empty",) if value in ([], {}, ()) else ("literal", value)


def _named(objects: Objects, path: str, node: ast.expr, depth: int) -> Meaning:
    if _SENTINEL.search(last_name(node)):
        return ("sentinel",)
    target = objects.evaluate(path, node)[0]
    if isinstance(target.binding, Function | Class) or "." in target.name:
        return "name", target.short_name.lstrip("_")
    if isinstance(target.binding, Value) and target.binding.expression:
        return _meaning(objects, target.path, target.binding.expression, depth - 1)
    if not target.path and hasattr(builtins, target.name):
        return "name", target.name
    raise _Unreadable  # A bare name may be an attribute of the class.
