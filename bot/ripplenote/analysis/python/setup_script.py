"""The requirements in a setup.py, followed through its variables and never run."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from ripplenote.analysis.python.parsing import assigned_names, last_name, parse, string_of
from ripplenote.analysis.python.projects import setup_call


class SetupScript:
    """A variable has every value that any branch gives it or adds to it."""

    def __init__(self, source: bytes) -> None:
        self.call = setup_call(source)
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        for name, value in (pair for node in ast.walk(parse(source)) for pair in _bindings(node)):
            self._values[name].append(value)
        self._followed: set[str] = set()
        self._computed: list[ast.expr] = []

    def strings(self, node: ast.expr, seen: set[str]) -> Iterator[str]:
        """Those of a list, or the one of a string. A variable that is `seen` adds nothing."""
        for value in self._follow(node, seen):
            match value:
                case ast.Constant(value=str(text)):
                    yield text
                case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
                    yield from (text for part in parts for text in self.strings(part, seen))
                case ast.Starred(value=inner):
                    yield from self.strings(inner, seen)
                case ast.BinOp(op=ast.Add()) if not self._joins_text(value):
                    yield from self.strings(ast.List([value.left, value.right]), seen)
                case _:
                    self._computed.append(value)

    def entries(self, node: ast.expr, seen: set[str]) -> Iterator[tuple[str, ast.expr]]:
        """Those of a dictionary, or the keywords of `setup`."""
        for value in self._follow(node, seen):
            pairs: list[tuple[str | None, ast.expr]] = []
            if isinstance(value, ast.Dict):
                keys = ((string_of(key) or "") if key else None for key in value.keys)
                pairs = list(zip(keys, value.values, strict=True))
            elif isinstance(value, ast.Call) and last_name(value) in ("dict", "setup"):
                pairs = [(None, item) for item in value.args]
                pairs += [(item.arg, item.value) for item in value.keywords]
            else:
                self._computed.append(value)
            for key, item in pairs:
                yield from self.entries(item, seen) if key is None else [(key, item)]

    def unread(self) -> list[str]:
        """The source of what was asked for, but only running could tell, and of what that uses."""
        found, seen = list(self._computed), set(self._followed)
        for value in found:
            names = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)} - seen
            seen |= names
            found += [each for name in sorted(names) for each in self._values.get(name, ())]
        return [ast.unparse(value) for value in found]

    def _follow(self, node: ast.expr, seen: set[str]) -> Iterator[ast.expr]:
        if not isinstance(node, ast.Name) or node.id not in self._values:
            yield node
        elif node.id not in seen:
            seen.add(node.id)
            self._followed.add(node.id)
            for value in self._values[node.id]:
                yield from self._follow(value, seen)

    def _joins_text(self, total: ast.BinOp) -> bool:
        sides = [total.left, total.right]
        sides += [v for s in sides if isinstance(s, ast.Name) for v in self._values.get(s.id, ())]
        return any(isinstance(side, ast.Constant | ast.JoinedStr) for side in sides)


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name), slice=key)]):
            yield name, ast.Dict([key], [node.value])
        case ast.AugAssign(target=ast.Name(id=name), value=value):
            yield name, value
        case ast.Expr(value=ast.Call(func=ast.Attribute(ast.Name(id=name), method)) as call):
            is_addition = method in ("append", "extend", "update") and len(call.args) == 1
            yield name, call.args[0] if is_addition else call
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            yield from ((name, value) for name in assigned_names(node))
