"""The definitions of a Python file."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib.util import decode_source
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.outline import Definition, Outline, Parameter, UnreadDefinition, digest
from ripplenote.analysis.python.fingerprint import code_tokens, is_filler
from ripplenote.analysis.python.parsing import (
    Function,
    assigned_names,
    attributes_set,
    last_name,
    parameters_of,
    parse_shared,
    statements,
    text_of,
)
from ripplenote.regex import Regex

_Scope = ast.Module | ast.ClassDef | Function
_SECONDARY = ("overload", "setter", "deleter")
# Values that are safe to show: any other string could be a credential.
_PLAIN_VALUE = Regex(r"-?[\d.]{1,20}|True|False|None|'v?\d+(\.\w{1,12}){1,4}'")
_MAX_DOC = 400
_STARTS_A_DEFINITION = Regex(r"\n\s*(?:def|class|async)\b")
# Each goes when `parse_shared` lets go of its tree.
_OUTLINERS: "WeakKeyDictionary[ast.Module, _Outliner]" = WeakKeyDictionary()


def read_outline(source: bytes) -> Outline:
    try:
        outliner = _open(source)
    except SyntaxError as error:
        where = f" at line {error.lineno}" if error.lineno else ""
        return Outline(problem=f"{error.msg}{where}")
    except RecursionError:
        return Outline(problem="nested too deeply")
    except ValueError as error:  # Bytes that fit no encoding.
        return Outline(problem=str(error).partition(";")[0])

    def read(name: str) -> Definition:
        return _open(source).definition(name)  # Holding every tree would take too much memory.

    found = (UnreadDefinition.of(known, read) for known in outliner.known_at_once())
    return Outline(tuple(found), _doc(outliner.tree))


class _Group(NamedTuple):
    """All the statements that define one name: overloads, accessors, `if` branches."""

    nodes: list[ast.stmt]
    main: ast.stmt
    kind: str
    exported: bool
    members: dict[str, list[ast.stmt]]
    source_hash: str


class _Outliner:
    def __init__(self, body: list[ast.stmt], lines: list[str]) -> None:
        self.tree = ast.Module(body, [])
        self._lines = lines
        self._last_line = max(1, len(self._lines) - (not self._lines[-1]))
        self._top = _members([self.tree])
        self._groups: dict[str, _Group] = {}
        for name, nodes in self._top.items():
            self._add(name, nodes, in_class=False, exported=True)

    def _add(self, name: str, nodes: list[ast.stmt], *, in_class: bool, exported: bool) -> None:
        own = name.rpartition(".")[2]
        scopes = [node for node in nodes if isinstance(node, ast.ClassDef | Function)]
        main = nodes[-1]
        if len(nodes) > 1:
            main = next((node for node in reversed(scopes) if not _is_secondary(node)), main)
        if is_class := isinstance(main, ast.ClassDef):
            kind = "class"
        elif isinstance(main, Function):
            kind = "method" if in_class else "function"
        else:
            kind = "constant" if own.isupper() or own.endswith("__") else "variable"
        exported = exported and (not own.startswith("_") or own.endswith("__"))
        texts = ["\n".join(self._lines[start - 1 : end]) for start, end in map(self._span, nodes)]
        members = _members([scope for scope in scopes if self._may_have_members(scope)])
        self._groups[name] = _Group(nodes, main, kind, exported, members, digest([kind, *texts]))
        for member, group in members.items():
            self._add(f"{name}.{member}", group, in_class=is_class, exported=exported and is_class)

    def _may_have_members(self, node: ast.stmt) -> bool:
        text = "\n".join(self._lines[node.lineno - 1 : node.end_lineno])
        return bool(_STARTS_A_DEFINITION.search(text))

    def known_at_once(self) -> Iterator[tuple[str, str, int, int, str]]:
        yield MODULE, "module", 1, self._last_line, digest(self._lines)
        for name, group in self._groups.items():
            yield name, group.kind, *_lines_of(group.main), group.source_hash

    def definition(self, name: str) -> Definition:
        if name == MODULE:
            return self._module()
        nodes, main, kind, exported, members, _ = self._groups[name]
        own = name.rpartition(".")[2]
        inner = {item for group in members.values() for item in group}
        tokens = [token for node in nodes for token in code_tokens(node, own, inner)]
        text = [line for node in nodes for line in self._own_text(*self._span(node), inner)]
        if len(nodes) == 1 and (share := _share_of(own, nodes[0])):
            tokens = text = code_tokens(share, own, ())
        hashes = digest(tokens), digest(line.replace(own, "") for line in text)
        plain = Definition(name, kind, *_lines_of(main), *hashes, exported=exported)
        if isinstance(main, ast.ClassDef):
            return _as_class(plain, main)
        if isinstance(main, Function):
            return _as_function(plain, main)
        return _as_value(plain, main, len(tokens))

    def _module(self) -> Definition:
        node = self.tree
        inner = {item for group in self._top.values() for item in group}
        imports = [item for item in node.body if isinstance(item, ast.Import | ast.ImportFrom)]
        has_code = any(item not in inner and not is_filler(item) for item in node.body)
        # Sorting or regrouping imports is formatting.
        tokens = sorted({token for item in imports for token in _import_tokens(item)})
        tokens += code_tokens(node, "", inner.union(imports))
        text = self._own_text(1, len(self._lines), inner)
        hashes = digest(tokens) if has_code else "", digest(text)
        return Definition(MODULE, "module", 1, self._last_line, *hashes, doc=_doc(node))

    def _span(self, node: ast.stmt) -> tuple[int, int]:
        """Its lines, with the comments that stand just above it."""
        start, end = _lines_of(node)
        while start > 1 and self._lines[start - 2].lstrip().startswith("#"):
            start -= 1
        return start, end

    def _own_text(self, start: int, end: int, inner: set[ast.stmt]) -> list[str]:
        kept = []
        for first, last in sorted(map(self._span, inner)):
            kept += self._lines[start - 1 : first - 1]
            start = max(start, last + 1)
        kept += self._lines[start - 1 : end]
        # Blank lines come and go with the definitions between them.
        return [line for line in kept if line.strip()] if inner or start == 1 else kept


@lru_cache(2)  # Both sides of a file that is too large to be shared.
def _open(source: bytes) -> _Outliner:
    tree = parse_shared(source)
    if tree not in _OUTLINERS:
        _OUTLINERS[tree] = _Outliner(tree.body, decode_source(source).split("\n"))
    return _OUTLINERS[tree]


def _members(scopes: Sequence[_Scope]) -> dict[str, list[ast.stmt]]:
    members: dict[str, list[ast.stmt]] = defaultdict(list)
    for scope in scopes:
        # Assignments in a loop or under `if __name__ == ...` are steps of a script.
        declarations = set(_declarations(scope.body)) if isinstance(scope, ast.Module) else ()
        for node in statements(scope.body):
            if isinstance(node, ast.ClassDef | Function):
                members[node.name].append(node)
            elif node in declarations and isinstance(node, ast.stmt):
                for name in assigned_names(node):
                    if name not in ("__all__", "_"):
                        members[name].append(node)
    return members


def _share_of(name: str, node: ast.stmt) -> ast.Assign | None:
    """One name's part of `a, b = 1, 2` or of `A, B = load("module", ("A", "B"))`."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets) | ast.List(elts=targets)], value=value):
            names = [item.id if isinstance(item, ast.Name) else "_" for item in targets]
        case _:
            return None
    if "_" in names or names.count(name) != 1:
        return None
    index = names.index(name)
    match value:
        case ast.Tuple(elts=items) if len(items) == len(names):
            if not any(isinstance(item, ast.Starred) for item in items):
                return ast.Assign([targets[index]], items[index])
        case ast.Call(args=[*others, ast.Tuple(elts=items) | ast.List(elts=items)]):
            if [item.value if isinstance(item, ast.Constant) else None for item in items] == names:
                call = ast.Call(value.func, [*others, items[index]], value.keywords)
                return ast.Assign([targets[index]], call)
    return None


def _declarations(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    for node in body:
        is_guard = (
            isinstance(node, ast.If) and last_name(getattr(node.test, "left", None)) == "__name__"
        )
        if isinstance(node, ast.If | ast.Try | ast.ExceptHandler) and not is_guard:
            for block in ("body", "handlers", "orelse"):
                yield from _declarations(getattr(node, block, ()))
        else:
            yield node


def _as_function(plain: Definition, node: Function) -> Definition:
    parameters = parameters_of(node)
    is_async = isinstance(node, ast.AsyncFunctionDef)
    returns = f" -> {text_of(node.returns)}" if node.returns else ""
    return replace(
        plain,
        signature=f"{'async ' * is_async}def {node.name}({_parameter_list(parameters)}){returns}",
        parameters=parameters,
        is_async=is_async,
        decorators=tuple(map(text_of, node.decorator_list)),
        doc=_doc(node),
        is_trivial=all(is_filler(item) or _is_placeholder(item) for item in node.body),
    )


def _as_class(plain: Definition, node: ast.ClassDef) -> Definition:
    bases = tuple(map(text_of, node.bases))
    listed = ", ".join([*bases, *map(text_of, node.keywords)])
    methods = {item.name: item for item in node.body if isinstance(item, Function)}
    declared = [item for item in node.body if assigned_names(item)]
    # Beside a written constructor, a bare annotation may only describe an attribute.
    made = (item for item in declared if _is_of_the_class(item) or "__init__" not in methods)
    fields = [name for item in made for name in assigned_names(item)]
    setting = (method for method in methods.values() if method.name != "__init_subclass__")
    fields += (name for method in setting for name in attributes_set(method))
    return replace(
        plain,
        signature=f"class {node.name}({listed})" if listed else f"class {node.name}",
        decorators=tuple(map(text_of, node.decorator_list)),
        bases=bases,
        doc=_doc(node),
        is_trivial=not declared,
        fields=tuple(
            n for n in dict.fromkeys(fields) if not n.startswith("_") and n not in methods
        ),
        annotated=tuple(n for item in declared for n in assigned_names(item) if n not in fields),
    )


def _is_of_the_class(node: ast.stmt) -> bool:
    """A `ClassVar` with no value is still there, for subclasses to set."""
    return bool(vars(node)["value"]) or "ClassVar" in text_of(node)


def _as_value(plain: Definition, node: ast.stmt, size: int) -> Definition:
    value = getattr(node, "value", None)
    shown = text_of(value) if isinstance(value, ast.Constant) else ""
    signature = f"{plain.name} = {shown}" if _PLAIN_VALUE.fullmatch(shown) else plain.name
    return replace(plain, signature=signature, is_trivial=size < 15)


def _parameter_list(parameters: Sequence[Parameter]) -> str:
    parts, previous = [], ""
    for item in parameters:
        if previous == "positional" and item.kind != "positional":
            parts.append("/")
        if item.kind == "keyword" and previous not in ("rest", "keyword"):
            parts.append("*")
        text = item.label
        text += f": {item.annotation}" if item.annotation else ""
        if item.default is not None:
            text += f" = {item.default}" if item.annotation else f"={item.default}"
        parts.append(text)
        previous = item.kind
    return ", ".join(parts + ["/"] * (previous == "positional"))


def _import_tokens(node: ast.Import | ast.ImportFrom) -> Iterator[str]:
    origin = f"{node.level}{node.module}" if isinstance(node, ast.ImportFrom) else ""
    return (f"{origin} {alias.name} {alias.asname}" for alias in node.names)


def _lines_of(node: ast.stmt) -> tuple[int, int]:
    first = (getattr(node, "decorator_list", None) or [node])[0]
    return first.lineno, node.end_lineno or node.lineno


def _is_secondary(node: ast.ClassDef | Function) -> bool:
    return any(last_name(item) in _SECONDARY for item in node.decorator_list)


def _is_placeholder(node: ast.stmt) -> bool:
    return isinstance(node, ast.Raise) and last_name(node.exc) == "NotImplementedError"


def _doc(node: _Scope) -> str:
    paragraph = re.split(
        r"\n\s*\n", (ast.get_docstring(node, clean=False) or "").strip(), maxsplit=1
    )[0]
    return " ".join(paragraph.split())[:_MAX_DOC]
