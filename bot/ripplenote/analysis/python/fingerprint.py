"""The tokens of code, blind to formatting, comments and docstrings."""

import ast
from collections.abc import Collection
from typing import Any

_IGNORED = ("ctx", "kind", "type_comment", "type_ignores")
_FIELDS: dict[type, tuple[str, ...]] = {}


def code_tokens(root: ast.AST, own_name: str, skipped: Collection[ast.AST]) -> list[str]:
    """`root` flattened, without the `skipped` statements and with its own name blanked."""
    tokens: list[str] = []
    pending: list[Any] = [root]
    while pending:
        item = pending.pop()
        kind = type(item)
        if kind is str:
            tokens.append("" if item == own_name else item)
        elif kind is ast.Name:
            tokens.append("" if item.id == own_name else item.id)
        elif kind is ast.Constant:
            # `repr` refuses very long integers.
            tokens.append(hex(item.value) if type(item.value) is int else repr(item.value))
        elif kind is list:
            if item and isinstance(item[0], ast.stmt):
                item = [node for node in item if node not in skipped and not is_filler(node)]
            pending.append("]")
            pending += item
        elif kind is ast.Return and item.value is None:
            tokens += ("Return", "None")
        elif isinstance(item, ast.AST):
            if kind not in _FIELDS:
                _FIELDS[kind] = tuple(name for name in item._fields if name not in _IGNORED)
            tokens.append(kind.__name__)
            pending += [getattr(item, name, None) for name in _FIELDS[kind]]
        else:
            tokens.append("-" if item is None else str(item))  # No default is not `= None`.
    return tokens


def is_filler(node: ast.AST) -> bool:
    """A docstring, `pass` or `...`."""
    kind = type(node)
    return kind is ast.Pass or (isinstance(node, ast.Expr) and type(node.value) is ast.Constant)
