"""Recognises a change that only a type checker could notice."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ripplenote.analysis.change import Change, SymbolChange, path_of, symbol_id
from ripplenote.analysis.python.fingerprint import code_tokens
from ripplenote.analysis.python.parsing import (
    Function,
    dotted,
    last_name,
    parse,
    parse_function,
    statements,
)
from ripplenote.analysis.snapshot import Snapshot

# Any other decorator may read the annotations, as a route's does.
_BLIND = frozenset(
    ("property", "cached_property", "setter", "staticmethod", "classmethod", "abstractmethod")
) | {"override", "contextmanager", "asynccontextmanager", "cache", "lru_cache"}
_BLIND |= {"final", "deprecated", "wraps", "fixture", "hookimpl", "hookspec"}


def only_annotates(base: Snapshot, head: Snapshot, change: Change) -> bool:
    """Whether the product's code differs in nothing but functions' annotations and imports."""
    files = [file for file in change.files if file.role == "source"]
    paths = {file.path for file in files}
    symbols = [symbol for symbol in change.symbols if path_of(symbol.id) in paths]
    if change.contracts or not any(symbol.change == "signature" for symbol in symbols):
        return False
    if any(s.details or s.change in ("added", "removed", "moved", "renamed") for s in symbols):
        return False
    if not all(f.path.endswith(".py") and f.language and f.status == "modified" for f in files):
        return False
    try:
        return all(_what_runs(base, path) == _what_runs(head, path) for path in sorted(paths))
    except (SyntaxError, RecursionError):
        return False


def retyped(base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]) -> frozenset[str]:
    """Functions and values that are as they were at run time, in files with a new annotation."""
    edited = {s.id for s in symbols if s.change in ("modified", "signature") and not s.details}
    paths = {path_of(s.id) for s in symbols if s.change == "signature" and s.id in edited}
    same: set[str] = set()
    for path in sorted(p for p in paths if p.endswith(".py") and head.role(p) == "source"):
        with suppress(SyntaxError, RecursionError):
            old, new = (dict(_definitions(_unannotated(side, path).body)) for side in (base, head))
            same.update(symbol_id(path, name) for name in new if old.get(name) == new[name])
    return frozenset(same & edited)


def only_annotations_differ(before: str, after: str) -> bool:
    """Of the two texts of one function."""
    old, new = map(parse_function, (before, after))
    if not old or not new:
        return False
    try:
        was, now = (code_tokens(_Unannotated().visit(node), "", ()) for node in (old, new))
    except RecursionError:
        return False
    return was == now


def _definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, list[list[str]]]]:
    """With the tokens of each of its definitions, as a property has a getter and a setter."""
    found: dict[str, list[list[str]]] = {}
    for node in statements(body):
        if isinstance(node, Function):
            found.setdefault(prefix + node.name, []).append(code_tokens(node, "", ()))
        elif isinstance(node, ast.Assign) and not prefix:
            found.setdefault(last_name(node.targets[0]), []).append(code_tokens(node, "", ()))
        elif isinstance(node, ast.ClassDef):
            yield from _definitions(node.body, f"{prefix}{node.name}.")
    yield from found.items()


def _what_runs(snapshot: Snapshot, path: str) -> list[str]:
    return code_tokens(_unannotated(snapshot, path), "", ())


def _unannotated(snapshot: Snapshot, path: str) -> ast.Module:
    module = parse(snapshot.tree.read(path) or b"")
    _Unannotated().visit(module)
    return module


def _is_blind(decorator: ast.expr) -> bool:
    return last_name(decorator) in _BLIND or dotted(decorator).startswith("pytest.mark.")


def _is_cast(call: ast.Call) -> bool:
    return len(call.args) == 2 and ast.unparse(call.func) in ("cast", "t.cast", "typing.cast")


class _Unannotated(ast.NodeTransformer):
    def __init__(self) -> None:
        self._local: set[ast.AST] = set()  # A class's annotations can declare fields.

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Module):
            self._local.update(statements(node.body))
        if isinstance(node, ast.Import | ast.ImportFrom):
            return ast.Pass()
        if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING" and not node.orelse:
            return ast.Pass()
        if isinstance(node, Function) and "overload" in map(last_name, node.decorator_list):
            return ast.Pass()
        if isinstance(node, ast.Call) and _is_cast(node):
            return self.visit(node.args[1])
        if isinstance(node, ast.AnnAssign) and node in self._local:
            return self.visit(ast.Assign([node.target], node.value) if node.value else ast.Pass())
        if isinstance(node, Function) and all(map(_is_blind, node.decorator_list)):
            self._local.update(statements(node.body))
            node.returns = None
            for parameter in ast.walk(node.args):
                if isinstance(parameter, ast.arg):
                    parameter.annotation = None
        return self.generic_visit(node)
