"""Which file an import means, and which module a file is.

Nothing says for sure what is on `sys.path`, so an absolute import is sought in the folders above
its file, nearest first, and then in the other roots of the repository.
"""

import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from ripplenote.analysis.python.projects import Project, Projects
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot

_ROOT_MARKERS = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")
_SOURCE_FOLDERS = ("src", "lib", "source", "python")
_COMPILED = ("pyx", "pyi", "c", "cpp", "so", "pyd", "py.in")
_SPANS_FOLDERS = (b"extend_path", b"declare_namespace")


class Namespace(NamedTuple):
    """A package with no code of its own, which may span folders."""

    folders: tuple[str, ...]


Location = str | Namespace  # A string is the path of a file.


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def is_package(path: str) -> bool:
    return path == "__init__.py" or path.endswith("/__init__.py")


def place_of(path: str) -> str:
    """`a/b` for both `a/b.py` and `a/b/__init__.py`."""
    return folder_of(path) if is_package(path) else path.removesuffix(".py")


def stem_of(path: str) -> str:
    """The last part of a file's module name."""
    return place_of(path).rpartition("/")[2]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with the root."""
    while path:
        path = folder_of(path)
        yield path


class ImportFinder:
    """One for each revision: ask `snapshot.view` for it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self.projects = snapshot.view(Projects)
        self.files = {path for path in self._tree.blobs if path.endswith(".py")}
        self._packages = {folder_of(path) for path in self.files if is_package(path)} - {""}
        self._folders = {
            above
            for folder in set(map(folder_of, self.files))
            for above in folders_above(f"{folder}/")
        }
        self._root_of = cache(self._find_root)
        self._may_be_root = cache(self._could_be_root)
        self._found = cache(self._find)

    def find(self, importer: str, name: str, level: int = 0) -> Location | None:
        """What `from NAME import ...` reads, with `level` dots. None if it is not here."""
        return self._found(importer, name, level)

    def find_file(self, importer: str, name: str, level: int = 0) -> str | None:
        found = self.find(importer, name, level)
        return found if isinstance(found, str) else None

    def child(self, parent: Location, name: str) -> Location | None:
        if isinstance(parent, Namespace):
            return self._first(parent.folders, name)
        has_children = is_package(parent) or self.is_namesake(parent)
        return self._first([folder_of(parent)], name) if has_children else None

    def is_namesake(self, path: str) -> bool:
        """Whether it is a `shop/shop.py` beside which `import shop` may also mean the folder."""
        folder = folder_of(path)
        return folder.rpartition("/")[2] == stem_of(path) and self._may_be_root(folder)

    def file_at(self, place: str) -> str | None:
        options = (join(place, "__init__.py"), f"{place}.py")
        return next((path for path in options if path in self.files), None)

    def is_compiled(self, place: str) -> bool:
        """Whether a module may come from a file that is not Python source."""
        return any(f"{place}.{ending}" in self._tree.blobs for ending in _COMPILED)

    def module_name(self, path: str) -> str:
        """`shop.cart` for `src/shop/cart.py`."""
        return place_of(path.removeprefix(self.root_of(path)).lstrip("/")).replace("/", ".")

    def root_of(self, path: str) -> str:
        """The folder from which the module name of `path` is counted."""
        return self._root_of(folder_of(path))

    def nearest_root(self, path: str) -> str:
        """Where its neighbours count from: scripts import each other by their bare names."""
        folder = folder_of(self.top_package(path) or path)
        return folder if self._may_be_root(folder) else self.root_of(path)

    def top_package(self, path: str) -> str | None:
        """The outermost folder with an `__init__.py` around `path`."""
        return next((f for f in reversed([*folders_above(path)]) if f in self._packages), None)

    def could_mean(self, name: str) -> list[str]:
        """The files that `import NAME` would read, were other folders on the path."""
        ending = "/" + name.replace(".", "/")
        places = self._places.get(name.rpartition(".")[2], ())
        fitting = (place for place in places if f"/{place}".endswith(ending))
        reachable = (place for place in fitting if self._may_be_root(place[: -len(ending)]))
        return sorted(filter(None, map(self.file_at, reachable)))

    def _find(self, importer: str, name: str, level: int) -> Location | None:
        above, parts = list(folders_above(importer)), name.split(".") if name else []
        found: Location | None
        if level > len(above) or not (level or parts):
            return None
        if level:
            start = join(above[level - 1], "__init__.py")
            found = start if start in self.files else Namespace((above[level - 1],))
        else:
            top = parts.pop(0)
            roots = self._search_path(importer, top)
            # A plain module is meant neither by a longer name nor by its own imports.
            if parts:
                roots = [root for root in roots if join(root, top) in self._folders]
            found = self._first([r for r in roots if join(r, f"{top}.py") != importer], top)
        for part in parts:
            found = found and self.child(found, part)
        return found

    def _search_path(self, importer: str, top: str) -> list[str]:
        near = [folder for folder in folders_above(importer) if self._may_be_root(folder)]
        if top in sys.stdlib_module_names:
            # Only the folder that Python starts in comes before the standard library.
            beside = folder_of(importer)
            is_run = role_of(importer) in ("script", "example") or self.is_root(beside)
            starts = (f for f in near if self._is_marked(f) or (is_run and f == beside))
            return [folder for folder in starts if self.file_at(join(folder, top))]
        others = (folder_of(p) for p in self._places.get(top, ()) if self._is_top_level(p))
        return list(dict.fromkeys([*near, *sorted(others, key=lambda r: _remoteness(r, importer))]))

    def _first(self, folders: Sequence[str], name: str) -> Location | None:
        """As in Python, a file anywhere comes before folders that have no `__init__.py`."""
        places = [join(folder, name) for folder in folders]
        portions = tuple(place for place in places if place in self._folders)
        file = next(filter(None, map(self.file_at, places)), None)
        if file and not (len(portions) > 1 and self._spans_folders(file)):
            return file
        return Namespace(portions) if portions else None

    def _spans_folders(self, path: str) -> bool:
        source = self._tree.read(path) or b""
        return is_package(path) and any(sign in source for sign in _SPANS_FOLDERS)

    @cached_property
    def _places(self) -> dict[str, list[str]]:
        """Folders, and files without their `.py`, by their last name."""
        found = defaultdict(list)
        for place in {*self._folders, *map(place_of, self.files)}:
            found[place.rpartition("/")[2]].append(place)
        return found

    def _is_top_level(self, place: str) -> bool:
        """Whether code elsewhere in the repository can import it by its bare name."""
        folder = folder_of(place)
        is_outermost = place in self._packages and self.top_package(place) is None
        return (is_outermost or self.is_root(folder)) and self._may_be_root(folder)

    def _is_marked(self, folder: str) -> bool:
        """Whether it is the top of the repository or of a project."""
        return not folder or any(f"{folder}/{name}" in self._tree.blobs for name in _ROOT_MARKERS)

    def _is_source_folder(self, folder: str) -> bool:
        """Whether it only holds packages, like `src`, by convention or by a manifest's word."""
        parent, _, name = folder.rpartition("/")
        if folder in self._packages or self._is_marked(folder):
            return False
        is_usual = name in _SOURCE_FOLDERS and self._is_marked(parent)
        return is_usual or any(folder in self.projects.roots(f) for f in folders_above(folder))

    def is_root(self, folder: str) -> bool:
        """Whether a manifest or a convention says that packages are installed from it."""
        is_marked = self._is_marked(folder) and folder not in self._packages
        return is_marked or self._is_source_folder(folder)

    def _could_be_root(self, folder: str) -> bool:
        """A script's own folder is one. A package is not, nor `src/shop` in the project `shop`."""
        root, project = self._root_of(folder), self._project(folder)
        top = folder.removeprefix(root).lstrip("/").partition("/")[0]
        is_namespace = project.is_named_after(top) and self._is_source_folder(root)
        return self.is_root(folder) or not (is_namespace or folder in self._packages)

    def _find_root(self, inner: str) -> str:
        project = self._project(inner)
        root = project.folder.rstrip("/")
        for folder in [f for f in (inner, *folders_above(inner)) if len(f) > len(root)][::-1]:
            name = folder.rpartition("/")[2]
            is_named = project.is_named_after(name) and f"{folder}/{name}" not in self._packages
            if self.is_root(folder):
                root = folder
            elif is_named or folder in self._packages:
                # Below `src/`, a folder with no `__init__.py` is a namespace package.
                return root if self._is_source_folder(root) else folder_of(folder)
        return root

    def _project(self, folder: str) -> Project:
        return self.projects.around(join(folder, "__init__.py")) or Project("", "")


def _remoteness(root: str, importer: str) -> tuple[int, int, str]:
    return -len(posixpath.commonpath([root, importer])), root.count("/"), root
