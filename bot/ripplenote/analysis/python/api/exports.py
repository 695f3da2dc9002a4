"""What a module says it exports, and what it provides without binding it."""

import ast

from ripplenote.analysis.python.api.bindings import Scope, Value
from ripplenote.analysis.python.parsing import (
    Function,
    assigned_names,
    dotted,
    statements,
    string_of,
)


def read_listing(scope: Scope, node: ast.AST) -> None:
    value = getattr(node, "value", None)
    if isinstance(value, ast.Call) and dotted(value) in ("__all__.extend", "__all__.append"):
        parts: list[ast.expr] = list(value.args)
    elif value and "__all__" in (*assigned_names(node), dotted(getattr(node, "target", None))):
        parts = [value]
    else:
        return
    nodes = [item for part in parts for item in ast.walk(part)]
    scope.is_listing_partial |= any(isinstance(item, ast.Name) for item in nodes)
    if not any(isinstance(item, ast.comprehension) for item in nodes):
        scope.listed = (scope.listed or set()) | set(filter(None, map(string_of, nodes)))


def read_getattr(scope: Scope, function: Function) -> None:
    """A module's `__getattr__` serves the names that it, or a table that it reads, spells out."""
    nodes = [item for node in function.body for item in ast.walk(node)]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    tables = [
        binding.expression
        for name in used
        for binding in scope.names.get(name, ())
        if isinstance(binding, Value) and binding.expression
    ]
    nodes += [item for expression in tables for item in ast.walk(expression)]
    words = {string_of(node) or getattr(node, "arg", None) or "" for node in nodes}
    scope.served = {word for word in words if word.isidentifier()}
    for node in statements(function.body):
        if isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare):
            is_answered = isinstance(test.ops[0], ast.Eq) and isinstance(node.body[-1], ast.Return)
            if is_answered and (name := string_of(test.comparators[0])):
                scope.lazy.add(name)
    scope.is_open |= not _refuses_other_names(function, scope)


def _refuses_other_names(function: Function, scope: Scope) -> bool:
    """Whether it answers only under tests of the name against what the module spells out."""
    asked = function.args.args[0].arg if function.args.args else ""

    def is_spelt(node: ast.expr) -> bool:
        bindings = scope.names.get(node.id, ()) if isinstance(node, ast.Name) else [Value(node)]
        literals = (ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict)
        return any(isinstance(b, Value) and isinstance(b.expression, literals) for b in bindings)

    def answers_freely(node: ast.stmt) -> bool:
        if isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare):
            is_match = isinstance(test.ops[0], ast.Eq | ast.In) and is_spelt(test.comparators[0])
            if is_match and dotted(test.left) == asked:
                return any(map(answers_freely, node.orelse))
        return any(isinstance(item, ast.Return) for item in statements([node]))

    return not any(map(answers_freely, function.body))


def binds_dynamically(node: ast.AST) -> bool:
    targets = getattr(node, "targets", None) or [getattr(node, "value", None)]
    for target in targets:
        inner = getattr(getattr(target, "func", target), "value", None)
        if dotted(inner) in ("globals", "locals", "vars") or dotted(target) == "sys.modules":
            return True
        if dotted(getattr(target, "value", None)) == "sys.modules":
            return True
        if isinstance(target, ast.Call) and dotted(target) in ("setattr", "exec"):
            return not _only_labels(target)
    return False


def _only_labels(call: ast.Call) -> bool:
    """As `setattr(item, "__module__", "shop")` does, which gives no module a new name."""
    labels = ("__module__", "__name__", "__qualname__", "__doc__")
    return any(string_of(name) in labels for name in call.args[1:2])
