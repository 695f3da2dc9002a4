"""The names that a module or class binds, read without running it."""

import ast
import copy
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ripplenote.analysis.python.api.bindings import Binding, Class, Import, Scope, Value
from ripplenote.analysis.python.api.exports import binds_dynamically, read_getattr, read_listing
from ripplenote.analysis.python.parsing import (
    BLOCKS,
    Function,
    assigned_names,
    attributes_set,
    dotted,
    last_name,
    statements,
)

_BRANCHING = (ast.If, ast.Try, ast.TryStar, ast.Match)
_Node = TypeVar("_Node", bound=ast.AST)


def read_module(module: ast.Module) -> Scope:
    module, scope = _own_copy(module), Scope()
    _bind_block(scope, module.body, conditional=False)
    for node in statements(module.body):
        if isinstance(node, Function) and node.name == "__getattr__":
            read_getattr(scope, node)
        elif not hasattr(node, "body") and not isinstance(node, ast.Import | ast.ImportFrom):
            read_listing(scope, node)
            scope.is_open |= binds_dynamically(node)
    if any(not isinstance(item, Function) for item in scope.names.get("__getattr__", ())):
        scope.is_open = True
    _drop_bodies(module.body)
    return scope


def _bind_block(scope: Scope, body: Sequence[ast.AST], *, conditional: bool) -> None:
    for node in body:
        if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
            _bind_block(scope, node.orelse, conditional=conditional)
            for name, binding in (pair for s in statements(node.body) for pair in _bindings(s)):
                if name not in scope.names:
                    scope.typing_only.add(name)
                    scope.incidental.add(name)
                    scope.names[name] = [binding]
        elif isinstance(node, ast.For | ast.While | ast.With) or _is_main_guard(node):
            for name in _stored_names(node) - scope.names.keys():
                scope.incidental.add(name)
                scope.names[name] = [Value()]
        elif isinstance(node, ast.Delete) and not conditional:
            for target in node.targets:
                scope.names.pop(dotted(target) if isinstance(target, ast.Name) else "", None)
        elif isinstance(node, ast.stmt) and not isinstance(node, _BRANCHING):
            _bind(scope, node, conditional=conditional)
        else:
            for block in BLOCKS:
                _bind_block(scope, getattr(node, block, ()), conditional=True)


def _bind(scope: Scope, node: ast.stmt, *, conditional: bool) -> None:
    for name, binding in _bindings(node):
        earlier = [item for item in scope.names.get(name, ()) if not is_overload(item)]
        if isinstance(binding, Import) and binding.name == "*":
            scope.stars.append(binding)
        elif not (earlier and _extends(name, binding)):
            keeps = conditional and name not in scope.typing_only
            scope.names[name] = [*earlier, binding] if keeps else [binding]
            scope.incidental.discard(name)
            scope.typing_only.discard(name)


def _bindings(node: ast.AST) -> Iterator[tuple[str, Binding]]:
    if isinstance(node, Function):
        yield node.name, node
    elif isinstance(node, ast.ClassDef):
        yield node.name, Class(node, _read_class(node))
    elif isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            module = alias.name if alias.asname else top
            yield alias.asname or top, Import(module, is_explicit=alias.asname == alias.name)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            source = Import(node.module or "", node.level, alias.name, alias.asname == alias.name)
            yield alias.asname or alias.name, source
    else:
        is_unpacked = any(hasattr(target, "elts") for target in getattr(node, "targets", ()))
        value = None if is_unpacked else getattr(node, "value", None)
        for name in assigned_names(node):
            yield name, Value(value, getattr(node, "annotation", None))


def _read_class(node: ast.ClassDef) -> Scope:
    scope = Scope()
    _bind_block(scope, node.body, conditional=False)
    methods = [item for item in statements(node.body) if isinstance(item, Function)]
    for method in sorted(methods, key=lambda item: item.name != "__init__"):
        for name in attributes_set(method):
            if name not in scope.names:
                scope.names[name] = [Value()]
                if method.name != "__init__":
                    scope.incidental.add(name)
    scope.settable = {m.name for m in methods if "setter" in map(last_name, m.decorator_list)}
    scope.is_open = "__getattr__" in scope.names or "__getattribute__" in scope.names
    scope.is_open |= any(_sets_any_attribute(item) for item in methods if item.name == "__init__")
    return scope


def _sets_any_attribute(method: Function) -> bool:
    calls = (dotted(node.value) for node in statements(method.body) if isinstance(node, ast.Expr))
    return any(name.endswith(("setattr", "__setattr__", "__dict__.update")) for name in calls)


def _extends(name: str, binding: Binding) -> bool:
    """Whether it adds to the earlier binding: a property's setter, or `f = wrap(f)`."""
    if isinstance(binding, Function):
        decorators = map(dotted, binding.decorator_list)
        return is_overload(binding) or any(item.startswith(f"{name}.") for item in decorators)
    call = binding.expression if isinstance(binding, Value) else None
    is_wrapper = isinstance(call, ast.Call) and any(dotted(item) == name for item in call.args)
    return is_wrapper and not last_name(call).endswith(("property", "staticmethod", "classmethod"))


def is_overload(binding: Binding) -> bool:
    return isinstance(binding, Function) and "overload" in map(last_name, binding.decorator_list)


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and dotted(getattr(node.test, "left", None)) == "__name__"


def _stored_names(block: ast.AST) -> set[str]:
    names = {name for node in statements([block]) for name, _ in _bindings(node)}
    stored = (node for node in ast.walk(getattr(block, "target", ast.Pass())))
    return names | {node.id for node in stored if isinstance(node, ast.Name)}


def _own_copy(node: _Node) -> _Node:
    """Deep enough for `_drop_bodies` to leave the tree whole for its other readers."""
    blocks = [block for block in BLOCKS if hasattr(node, block)]
    if blocks:
        node = copy.copy(node)
        for block in () if isinstance(node, Function) else blocks:
            setattr(node, block, [_own_copy(child) for child in getattr(node, block)])
    return node


def _drop_bodies(body: Sequence[ast.stmt]) -> None:
    """Frees most of the tree, which matters when a release touches a thousand modules."""
    for node in statements(body):
        if isinstance(node, Function):
            node.body = []
        elif isinstance(node, ast.ClassDef):
            _drop_bodies(node.body)
