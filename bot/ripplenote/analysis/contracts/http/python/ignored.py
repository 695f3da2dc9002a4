"""The inputs that a dependency's class only stores, and that its user never reads."""

import ast

from ripplenote.analysis.python.parsing import Function, parameters_of


def ignored_inputs(user: Function, name: str, constructor: Function) -> set[str]:
    """Parameters of `constructor`, whose instance `user` takes as `name`."""
    stored: dict[str, ast.expr] = {}
    for node in constructor.body:
        match node:
            case ast.Assign(targets=[ast.Attribute(value=ast.Name(id="self"), attr=attribute)]):
                stored[attribute] = node.value
            case ast.Expr(value=ast.Constant()):
                pass
            case _:
                return set()
    nodes = list(ast.walk(user))
    read = [n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_name(n.value, name)]
    is_handed_on = sum(_is_name(node, name) for node in nodes) > len(read)
    if not read or is_handed_on or not stored.keys() >= set(read):
        return set()
    used = {n.id for key in read for n in ast.walk(stored[key]) if isinstance(n, ast.Name)}
    return set() if "self" in used else {each.name for each in parameters_of(constructor)} - used


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name
