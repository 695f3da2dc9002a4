"""How an object is used: its kind, and the parameters that a caller sees."""

import ast
from dataclasses import replace

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.objects import Object, Objects
from ripplenote.analysis.python.api.surface import is_overload
from ripplenote.analysis.python.parsing import (
    Function,
    argument,
    assigned_names,
    last_name,
    parameters_of,
    source_of,
)

LITERALS = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr)
_NO_CONSTRUCTOR = ("object", "ABC", "Generic", "NamedTuple")
# Decorators that are known to leave a function's parameters as they are written.
_TRANSPARENT = frozenset(
    {"staticmethod", "classmethod", "abstractmethod", "final", "override", "deprecated"}
    | {"cache", "lru_cache", "contextmanager", "asynccontextmanager", "no_type_check"}
)


def decorators_of(item: Object) -> set[str]:
    node = item.binding.node if isinstance(item.binding, Class) else item.binding
    return set(map(last_name, getattr(node, "decorator_list", ())))


def opaque_decorators(item: Object) -> set[str]:
    return decorators_of(item) - _TRANSPARENT


def kind_of(item: Object) -> str | None:
    """None when it could be anything, as the result of a call can."""
    binding = item.binding
    if isinstance(binding, Class):
        return "class"
    if isinstance(binding, Function):
        if any(name.lower().endswith(("property", "reify")) for name in decorators_of(item)):
            return "property"
        return "method" if "." in item.name else "function"
    if isinstance(binding, Value):
        value = binding.expression
        is_placeholder = isinstance(value, ast.Constant) and value.value is None
        if isinstance(value, LITERALS) and not is_placeholder:
            return "attribute" if "." in item.name else "value"
    return None


def call_parameters(item: Object) -> tuple[Parameter, ...] | None:
    """Without `self` or `cls`. None when only overloads are written."""
    if not isinstance(item.binding, Function) or is_overload(item.binding):
        return None
    parameters = parameters_of(item.binding)
    if "." in item.name and "staticmethod" not in decorators_of(item):
        parameters = parameters[bool(parameters and parameters[0].kind != "rest") :]
    is_protocol = item.short_name.endswith("__")
    if is_protocol and item.short_name not in ("__init__", "__new__", "__call__"):
        return tuple(replace(p, kind="positional") if p.kind == "either" else p for p in parameters)
    return parameters


def generated_parameters(objects: Objects, item: Object) -> tuple[Parameter, ...] | None:
    """The constructor of a class that writes none: a dataclass, a named tuple or a plain class."""
    line = objects.lineage(item)
    if any(not owner.path and owner.short_name not in _NO_CONSTRUCTOR for owner in line):
        return None
    fields: dict[str, Parameter] = {}
    for owner in reversed(line):
        if not isinstance(owner.binding, Class):
            continue
        node = owner.binding.node
        if opaque_decorators(owner) - {"dataclass"} or node.keywords:
            return None
        if "dataclass" in decorators_of(owner) or "NamedTuple" in map(last_name, node.bases):
            fields |= _fields(node)
    return tuple(sorted(fields.values(), key=lambda field: field.kind == "keyword"))


def _fields(node: ast.ClassDef) -> dict[str, Parameter]:
    by_keyword = any(_flag(item, "kw_only") is True for item in node.decorator_list)
    fields = {}
    for statement in node.body:
        if not isinstance(statement, ast.AnnAssign):
            continue
        marker, value = last_name(statement.annotation), statement.value
        by_keyword |= marker == "KW_ONLY"
        if marker in ("ClassVar", "KW_ONLY") or _flag(value, "init") is False:
            continue
        is_keyword = by_keyword or _flag(value, "kw_only") is True
        default = source_of(value)
        if isinstance(value, ast.Call) and last_name(value) == "field":
            given, factory = (argument(value, None, key) for key in ("default", "default_factory"))
            default = f"{source_of(factory)}()" if factory else source_of(given)
        for name in assigned_names(statement):
            fields[name] = Parameter(name, "keyword" if is_keyword else "either", default)
    return fields


def _flag(call: ast.expr | None, name: str) -> object:
    given = argument(call, None, name) if isinstance(call, ast.Call) else None
    return given.value if isinstance(given, ast.Constant) else None
