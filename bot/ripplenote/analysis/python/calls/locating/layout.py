"""Which file an import means, worked out from paths alone."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("", "src", "lib")


class Namespace(NamedTuple):
    """A package with no `__init__.py`, which may span folders."""

    folders: tuple[str, ...]


Location = str | Namespace  # A string is the path of a file.


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def is_package(path: str) -> bool:
    return path == "__init__.py" or path.endswith("/__init__.py")


def stem_of(path: str) -> str:
    """The last part of a file's module name."""
    return (folder_of(path) if is_package(path) else path[:-3]).rpartition("/")[2]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with the root."""
    while path:
        path = folder_of(path)
        yield path


class Layout:
    def __init__(self, paths: Iterable[str]) -> None:
        """`paths` are those of the Python files and manifests, or of all files."""
        self.files: set[str] = set()
        projects = {""}
        for path in paths:
            if path.endswith(".py"):
                self.files.add(path)
            if path.endswith(_MANIFESTS):
                projects.add(folder_of(path))
        self._packages = {folder_of(path) for path in self.files if is_package(path)} - {""}
        self._folders: set[str] = set()
        for path in self.files:
            while (path := folder_of(path)) and path not in self._folders:
                self._folders.add(path)
        self._roots: dict[str, list[str]] = defaultdict(list)  # By the top-level name they offer.
        roots = {join(folder, name) for folder in projects for name in _SOURCE_FOLDERS}
        roots -= self._packages
        for path in sorted((*self._folders, *self.files)):
            folder, _, name = path.rpartition("/")
            if folder in roots or (path in self._packages and self.top_package(path) is None):
                self._roots[name.removesuffix(".py")].append(folder)
        self._found: dict[tuple[str, int, str], Location | None] = {}

    def top_package(self, path: str) -> str | None:
        """The folder of the outermost package around `path`."""
        return next((f for f in reversed([*folders_above(path)]) if f in self._packages), None)

    def find(self, importer: str, level: int, name: str) -> Location | None:
        """None for a module from outside the repository."""
        key = (folder_of(importer), level, name)
        if key not in self._found:
            self._found[key] = self._find(importer, level, name.split(".") if name else [])
        return self._found[key]

    def child(self, parent: Location, name: str) -> Location | None:
        if isinstance(parent, Namespace):
            return self._first(parent.folders, name)
        return self._first([folder_of(parent)], name) if is_package(parent) else None

    def _find(self, importer: str, level: int, parts: list[str]) -> Location | None:
        above = list(folders_above(importer))
        found: Location | None
        if level > len(above):
            return None
        if level:
            start = join(above[level - 1], "__init__.py")
            found = start if start in self.files else Namespace((above[level - 1],))
        else:
            roots = [folder for folder in above if folder not in self._packages]
            if parts[0] not in sys.stdlib_module_names:
                others = self._roots.get(parts[0], [])
                roots += sorted(others, key=lambda root: _remoteness(root, importer))
            elif self.top_package(importer):
                return None
            found = Namespace(tuple(dict.fromkeys(roots)))
        for part in parts:
            found = found and self.child(found, part)
        return found

    def _first(self, folders: Iterable[str], name: str) -> Location | None:
        portions = []
        for folder in folders:
            stem = join(folder, name)
            for path in (f"{stem}/__init__.py", f"{stem}.py"):
                if path in self.files:
                    return path
            if stem in self._folders:
                portions.append(stem)
        return Namespace(tuple(portions)) if portions else None


def _remoteness(root: str, importer: str) -> tuple[int, int]:
    shared = next(f for f in folders_above(importer) if not f or f"{root}/".startswith(f"{f}/"))
    return -len(shared), root.count("/")
