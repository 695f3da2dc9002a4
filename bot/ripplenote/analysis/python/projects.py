"""The Python projects of a revision: their manifests, and the module that each file is."""

import ast
import configparser
import posixpath
import re
import sys
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from ripplenote.analysis.documents import table
from ripplenote.analysis.python.parsing import argument, last_name, parse, string_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import decode

_SOURCE_ROOTS = ("src", "lib", "source", "python")
_SCRIPT = re.compile(r"^\s*([\w.-]+)\s*=\s*([\w.]+\s*:\s*[\w.]+)", re.MULTILINE)


@dataclass(frozen=True)
class Project:
    folder: str  # Empty, or ending in a slash.
    name: str
    is_package: bool = True
    scripts: dict[str, str] = field(default_factory=dict)  # `module:function` by command.


def setup_call(source: bytes) -> ast.Call | None:
    """The `setup(...)` of a setup.py, read and never run."""
    calls = (node for node in ast.walk(parse(source)) if isinstance(node, ast.Call))
    return next((call for call in calls if last_name(call) == "setup"), None)


class Projects:
    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._by_folder: dict[str, Project | None] = {}
        self._names: dict[str, str] = {}
        self._found: dict[tuple[str, str], str | None] = {}

    def around(self, path: str) -> Project | None:
        """The project of the nearest manifest that gives a name."""
        parent = posixpath.dirname(path)
        if parent not in self._by_folder:
            own = self._read(f"{parent}/" if parent else "")
            self._by_folder[parent] = own or (self.around(parent) if parent else None)
        return self._by_folder[parent]

    def module_name(self, path: str) -> str:
        """`shop.cart` for `src/shop/cart.py`."""
        if path not in self._names:
            project = self.around(path) or Project("", "")
            parts = path.removesuffix(".py").split("/")
            start = self._first_package(parts, project)
            self._names[path] = ".".join(parts[start:]).removesuffix(".__init__")
        return self._names[path]

    def find_module(self, name: str, near: str, level: int = 0) -> str | None:
        """The file that `from NAME import ...` reads, written in `near` with `level` dots."""
        if level:
            folders = near.split("/")[:-level]
            return self.file_at("/".join([*folders, *filter(None, name.split("."))]))
        key = (name, posixpath.dirname(near))
        if key not in self._found:
            self._found[key] = self._find_absolute(name, near)
        return self._found[key]

    def file_at(self, stem: str) -> str | None:
        options = (posixpath.join(stem, "__init__.py"), f"{stem}.py")
        return next((path for path in options if path in self._tree.blobs), None)

    def _find_absolute(self, name: str, near: str) -> str | None:
        suffix = name.replace(".", "/")
        fitting = []
        for path in self._by_last_name.get(name.rpartition(".")[2], ()):
            stem = path.removesuffix(".py").removesuffix("/__init__")
            if not f"/{stem}".endswith(f"/{suffix}"):
                continue
            root = stem.removesuffix(suffix)
            is_beside = near.startswith(root) and f"{root}__init__.py" not in self._tree.blobs
            is_standard = name.partition(".")[0] in sys.stdlib_module_names
            if is_beside or (not is_standard and self.module_name(path) == name):
                fitting.append(path)
        return max(fitting, key=lambda p: len(posixpath.commonprefix([p, near])), default=None)

    @cached_property
    def _by_last_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in self._tree.blobs:
            if path.endswith(".py"):
                index[path[:-3].removesuffix("/__init__").rpartition("/")[2]].append(path)
        return index

    def _first_package(self, parts: list[str], project: Project) -> int:
        start = project.folder.count("/")
        words = re.split(r"[-_.]", project.name.lower())
        for index in range(start, len(parts) - 1):
            is_package = "/".join([*parts[: index + 1], "__init__.py"]) in self._tree.blobs
            if parts[index] in _SOURCE_ROOTS and index == start and not is_package:
                start += 1
            elif is_package or parts[index].lower() in words:
                # Below `src/`, a folder with no `__init__.py` is a namespace package.
                return start if start > project.folder.count("/") else index
        return start

    def _read(self, folder: str) -> Project | None:
        readers = {"pyproject.toml": _pyproject, "setup.cfg": _setup_cfg, "setup.py": _setup_py}
        for name, reader in readers.items():
            data = self._tree.read(folder + name)
            try:
                if data and (project := reader(folder, data)):
                    return project
            except (tomllib.TOMLDecodeError, configparser.Error, SyntaxError, RecursionError):
                continue  # A manifest that cannot be read names nothing.
        return None


def _pyproject(folder: str, data: bytes) -> Project | None:
    document = tomllib.loads(decode(data))
    standard, poetry = table(document, "project"), table(document, "tool", "poetry")
    flit = table(document, "tool", "flit", "metadata")
    name = standard.get("name") or poetry.get("name") or flit.get("module")
    if not isinstance(name, str):
        return None
    switches = (poetry.get("package-mode"), table(document, "tool", "uv").get("package"))
    scripts = table(standard, "scripts") | table(standard, "gui-scripts") | table(poetry, "scripts")
    targets = {command: target for command, target in scripts.items() if isinstance(target, str)}
    return Project(folder, name, False not in switches, targets)


def _setup_cfg(folder: str, data: bytes) -> Project | None:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(decode(data))
    name = parser.get("metadata", "name", fallback="")
    scripts = parser.get("options.entry_points", "console_scripts", fallback="")
    return Project(folder, name, scripts=dict(_SCRIPT.findall(scripts))) if name else None


def _setup_py(folder: str, data: bytes) -> Project | None:
    call = setup_call(data)
    # The name may also come in `**metadata`.
    if not call or not any(item.arg in ("name", None) for item in call.keywords):
        return None
    entries = argument(call, None, "entry_points")
    groups = zip(entries.keys, entries.values, strict=True) if isinstance(entries, ast.Dict) else ()
    lines = [
        string_of(node) or ""
        for key, group in groups
        if string_of(key) == "console_scripts"
        for node in ast.walk(group)
    ]
    name = string_of(argument(call, None, "name")) or ""
    return Project(folder, name, scripts=dict(_SCRIPT.findall("\n".join(lines))))
