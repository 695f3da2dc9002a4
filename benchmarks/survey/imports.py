"""How many of a Python project's imports of its own code lead to a file."""

import ast
import posixpath
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.python.imports import ImportFinder
from ripplenote.analysis.python.parsing import parse
from ripplenote.analysis.ranges import snapshot_at


def own_imports(folder: Path, rev: str) -> tuple[int, list[str]]:
    """The number of such imports, and those that the finder misses.

    Paths alone say which imports count, so the finder cannot shrink its own task. A relative
    one counts if its file exists. An absolute one counts if some file's path ends in its name
    and it is not of the standard library; that file's root must not have an `__init__.py`.
    """
    with cold_workspace(folder) as workspace:
        snapshot = snapshot_at(workspace, workspace.repo.commit(rev))
        finder = snapshot.view(ImportFinder)
        paths = {path for path in snapshot.tree.blobs if path.endswith(".py")}
        places = {path.removesuffix(".py").removesuffix("/__init__") for path in paths}
        names = {name for place in places for name in _possible_names(place, paths)}
        count, unresolved = 0, []
        for path, source in snapshot.tree.read_many(sorted(paths)):
            for line, level, name in _imports(source):
                if level:
                    steps = [".."] * level + name.split(".")
                    is_own = posixpath.normpath(posixpath.join(path, *steps)) in places
                else:
                    is_own = name in names and name.partition(".")[0] not in sys.stdlib_module_names
                count += is_own
                if is_own and not finder.find_file(path, name, level):
                    unresolved.append(f"{path}:{line}: {'.' * level}{name}")
        return count, unresolved


def _possible_names(place: str, paths: set[str]) -> Iterator[str]:
    parts = place.split("/")
    for start in range(len(parts)):
        if not start or "/".join([*parts[:start], "__init__.py"]) not in paths:
            yield ".".join(parts[start:])


def _imports(source: bytes) -> Iterator[tuple[int, int, str]]:
    try:
        tree = parse(source)
    except (SyntaxError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, 0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.lineno, node.level, node.module or ""
