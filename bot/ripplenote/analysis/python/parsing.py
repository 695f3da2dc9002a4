"""Python source to a syntax tree, and the small readings of it that several modules share."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from ripplenote.analysis.outline import Parameter, ParameterKind
from ripplenote.regex import Regex

Function = ast.FunctionDef | ast.AsyncFunctionDef
_KEPT: dict[bytes, ast.Module] = {}
_KEPT_BYTES, _KEPT_FILES = 4_000_000, 600  # A tree is some 30 times the size of its source.
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
# What has changed since Python 3.11: type parameters, `except A, B:`, f-strings and t-strings,
# lazy imports, and unpacking in comprehensions.
_MAY_BE_NEWER = Regex(
    rb"\b(def|class)\s+\S+?\s*\[|\btype\s+\S+?\s*[\[=]|\bexcept\b.*,|\b(?i:r?[ft]r?)['\"]"
    rb"|\blazy\s+(import|from)\b|[\[({]\s*\*"
)


def parse(source: bytes | str) -> ast.Module:
    """Raises SyntaxError for anything unreadable, whatever the cause."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Other people's invalid escapes are not our news.
            return _parse_any_version(source)
    except (RecursionError, MemoryError) as error:
        raise SyntaxError("nested too deeply") from error
    except (ValueError, LookupError) as error:
        raise SyntaxError(str(error)) from error


def parse_shared(source: bytes, *, keep: bool = True) -> ast.Module:
    """`parse` for readers that never alter the tree, as several of them read each changed file."""
    tree = _KEPT.get(source)
    if tree is None:
        tree = parse(source)
        if keep and len(source) < _KEPT_BYTES:
            # A copy, since other threads may be here too.
            if len(_KEPT) >= _KEPT_FILES or sum(map(len, _KEPT.copy())) > _KEPT_BYTES:
                _KEPT.clear()
            _KEPT[source] = tree
    return tree


def parse_function(text: str) -> Function | None:
    """From the lines of one function, at whatever depth it stood."""
    try:
        body = parse(f"if True:\n{text}" if text[:1].isspace() else text).body
    except SyntaxError:
        return None
    return next((node for node in statements(body) if isinstance(node, Function)), None)


def _parse_any_version(source: bytes | str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        source = source.encode() if isinstance(source, str) else source
        if not _MAY_BE_NEWER.search(source):
            raise
    from ripplenote.analysis.python.newer import parse_newer

    return parse_newer(source)


def statements(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """The statements of one scope in order, through `if`, `try`, `with` and loops."""
    pending = list(reversed(body))
    while pending:
        node = pending.pop()
        yield node
        if hasattr(node, "body") or isinstance(node, ast.Match):
            if isinstance(node, Function | ast.ClassDef):
                continue
            for block in reversed(BLOCKS):
                pending += reversed(getattr(node, block, ()))


def dotted(node: ast.AST | None) -> str:
    """`a.b.c` for a chain of names, seen through a call or subscript at its end; else empty."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Subscript):
        node = node.value
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST | None) -> str:
    return dotted(node).rpartition(".")[2]


def string_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def argument(call: ast.Call, position: int | None, *names: str) -> ast.expr | None:
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((item.value for item in call.keywords if item.arg in names), None)


def assigned_names(node: ast.AST) -> list[str]:
    """The plain names that an assignment or a `type` statement binds."""
    if isinstance(node, ast.Assign):
        targets = list(node.targets)
    elif isinstance(node, ast.AnnAssign):
        targets = [node.target]
    elif type(node).__name__ == "TypeAlias":
        targets = [vars(node)["name"]]
    else:
        return []
    flat = (item for target in targets for item in getattr(target, "elts", [target]))
    return [item.id for item in flat if isinstance(item, ast.Name)]


def attributes_set(method: Function) -> Iterator[str]:
    """The names that a method assigns on `self` or `cls`."""
    for node in statements(method.body):
        targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
        for item in (part for target in targets for part in getattr(target, "elts", [target])):
            if isinstance(item, ast.Attribute) and dotted(item.value) in ("self", "cls"):
                yield item.attr


def parameters_of(node: Function) -> tuple[Parameter, ...]:
    spec = node.args
    ordered = [*spec.posonlyargs, *spec.args]
    defaults = [None] * (len(ordered) - len(spec.defaults)) + list(spec.defaults)
    rows: list[tuple[ast.arg | None, ParameterKind, ast.expr | None]] = [
        (item, "positional" if index < len(spec.posonlyargs) else "either", defaults[index])
        for index, item in enumerate(ordered)
    ]
    rows.append((spec.vararg, "rest", None))
    rows += [(a, "keyword", d) for a, d in zip(spec.kwonlyargs, spec.kw_defaults, strict=True)]
    rows.append((spec.kwarg, "keywords", None))
    return tuple(
        Parameter(item.arg, kind, source_of(default), text_of(item.annotation))
        for item, kind, default in rows
        if item
    )


def source_of(node: ast.expr | None) -> str | None:
    return text_of(node) if node else None


def text_of(node: ast.AST | None) -> str:
    if isinstance(node, ast.Name):
        return node.id
    try:
        return ast.unparse(node) if node else ""
    except (RecursionError, ValueError):  # Nested too deeply, or a number too long to print.
        return "..."
