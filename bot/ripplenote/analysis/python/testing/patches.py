"""What `mock.patch` replaces for the whole of one test."""

import ast
from collections.abc import Iterator

from ripplenote.analysis.python.parsing import dotted, last_name, parse_function, string_of
from ripplenote.regex import Regex

_MAY_CALL_THE_REAL_ONE = Regex(r"\b(wraps|side_effect|new|new_callable|stop|stopall)\b")


def patched_names(source: str) -> set[str]:
    """Each as `module.name`, or as ending in `Class.method`. `source` is that of a test."""
    if "patch" not in source or _MAY_CALL_THE_REAL_ONE.search(source):
        return set()
    test = parse_function(source)
    calls = (*test.decorator_list, *_opening(test.body)) if test else ()
    return set(filter(None, map(_target, calls)))


def _opening(body: list[ast.stmt]) -> Iterator[ast.expr]:
    """The patches that are made before anything is called, and last to the end."""
    for node in body:
        if isinstance(node, ast.With) and node is body[-1]:
            yield from (item.context_expr for item in node.items)
            return
        if isinstance(node, ast.Expr | ast.Assign) and dotted(node.value).startswith("mocker."):
            yield node.value
        elif any(isinstance(each, ast.Call) for each in ast.walk(node)):
            return


def _target(node: ast.expr) -> str | None:
    match node:
        case ast.Call(args=[target]) if last_name(node) == "patch":
            return string_of(target)
        case ast.Call(args=[owner, name]) if dotted(node).endswith("patch.object"):
            return f"{last_name(owner)}.{string_of(name)}"
    return None
