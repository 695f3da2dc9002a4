"""Chooses what PyCG reads, within its size budget, and turns its names into symbols."""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.python.calls.locating.project import Project
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.imports import is_package
from ripplenote.regex import Regex

# Also rules out names that Windows reserves, and any way out of the folder.
_SAFE_PART = Regex(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w{1,80}", re.ASCII | re.IGNORECASE)
_LAMBDA = Regex(r"\.<lambda\d+>")
_Holder = TypeVar("_Holder", ast.Module, ast.ClassDef)


def size_of(module: Module) -> int:
    """Roughly its lines."""
    last_call = max((call.line for call in module.calls), default=0)
    return max(last_call, *(scope.end_line for scope in module.scopes))


class Copies:
    """Files laid out under one import root."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.sources: dict[str, str] = {}
        self._modules: dict[str, Module] = {}  # By dotted name.
        self._taken: set[str] = set()

    def add(self, module: Module, only: Collection[Scope] | None = None) -> None:
        """With `only`, the other functions are left out."""
        root = self._project.imports.nearest_root(module.path)
        parts = module.path[len(root) :].lstrip("/").removesuffix(".py").split("/")
        dotted = ".".join(parts[:-1] if is_package(module.path) else parts)
        is_safe = all(map(_SAFE_PART.fullmatch, parts))
        if not dotted or not is_safe or dotted.lower() in self._taken:
            return
        if (tree := self._project.syntax_of(module)) is None:
            return
        if only is not None:
            tree = _pruned(tree, {scope.line for scope in only})
        try:
            self.sources["/".join(parts) + ".py"] = ast.unparse(tree)
        except (RecursionError, ValueError):
            return
        self._taken.add(dotted.lower())
        self._modules[dotted] = module
        for depth in range(1, len(parts)):
            self.sources.setdefault("/".join([*parts[:depth], "__init__.py"]), "")

    def links(self, edges: Iterable[tuple[str, str]]) -> Iterator[tuple[Scope, Scope]]:
        scopes = {
            dotted if scope.name == MODULE else f"{dotted}.{scope.qualname}": scope
            for dotted, module in self._modules.items()
            for scope in module.mentioning("def ").scopes
        }
        for caller_name, callee_name in edges:
            caller, callee = scopes.get(_LAMBDA.sub("", caller_name)), scopes.get(callee_name)
            if caller and callee and callee.kind == "function":
                yield caller.caller, callee


def _pruned(node: _Holder, kept_lines: set[int]) -> _Holder:
    """Empties the functions that hold none of `kept_lines`. They stay, so overrides still show."""
    node = copy.copy(node)
    node.body = list(node.body)
    for index, child in enumerate(node.body):
        if isinstance(child, ast.ClassDef):
            node.body[index] = _pruned(child, kept_lines)
        elif isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            span = range(child.lineno, (child.end_lineno or child.lineno) + 1)
            if not any(line in span for line in kept_lines):
                node.body[index] = empty = copy.copy(child)
                empty.body, empty.decorator_list, empty.returns = [ast.Pass()], [], None
                empty.args = ast.arguments([], [], None, [], [], None, [])
    return node


def neighbourhood(project: Project, scopes: Sequence[Scope], lines: int, files: int) -> Copies:
    """The first of `scopes` that fit the budget, each in a pruned copy of its file."""
    chosen: dict[Module, list[Scope]] = defaultdict(list)
    for scope in scopes:
        cost = scope.end_line - scope.line + 1 if scope.kind == "function" else 0
        if scope.module not in chosen:
            cost += size_of(scope.module) // 4
        if cost <= lines and (scope.module in chosen or len(chosen) < files):
            lines -= cost
            chosen[scope.module].append(scope)
    copies = Copies(project)
    for module, kept in chosen.items():
        copies.add(module, kept)
    return copies
