"""Under which names users can import an object."""

import ast
import re
from collections import defaultdict
from functools import cache, cached_property

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.analysis.python.api.bindings import Binding, Class, Import, Value
from ripplenote.analysis.python.api.objects import Object, Objects
from ripplenote.analysis.python.imports import folder_of, folders_above, is_package, join
from ripplenote.analysis.python.parsing import last_name
from ripplenote.analysis.python.projects import Project
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

Name = tuple[str, str]  # A module's path, and a name in it.
_Files = tuple[str, ...]

_MAX_RELATIVES = 200
_NEVER_PUBLIC = Regex(r"/(docs|scripts)/")
_PLUMBING = ("TypeVar", "ParamSpec", "TypeVarTuple", "getLogger", "get_logger")
_SELF_ALIAS = Regex(rb"\b(\w++) as \1\b")


class PublicNames:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.objects = snapshot.view(Objects)
        self._projects = self.objects.imports.projects
        self._imports = self.objects.imports
        self._shipped: dict[str, bool] = {}
        self._facades: dict[str, bool] = {}
        self._texts: dict[str, bytes] = {}
        self._spellings = cache(self._read_spellings)
        self._heirs = cache(self._read_heirs)
        self._under = cache(self._find_under)
        self._relatives = cache(self._find_relatives)
        self._starring: set[str] = set()
        self._public: dict[Name, bool] = {}

    def is_public(self, symbol: str) -> bool:
        path = path_of(symbol)
        top, *members = name_of(symbol).split(".")
        if not self.is_shipped(path) or top == MODULE:
            return False
        definition = self._snapshot.definition(symbol)
        if members and not (definition and definition.exported):
            return False
        if (path, top) not in self._public:
            self._public[path, top] = self.is_exported(path, top) or (
                not top.startswith("_") and bool(self._search(path, top, self._nearby(path)))
            )
        return self._public[path, top]

    def routes_to(self, path: str, name: str) -> list[Name]:
        """The public names for `name` of `path`; for a private class, those of its subclasses."""
        if self.is_exported(path, name):  # Only a shorter name is left to find.
            packages = (join(folder, "__init__.py") for folder in folders_above(path))
            return self._search(path, name, tuple(packages))
        files = self._beside(path)
        return self._search(path, name, files) or self._search(path, name, files, inherited=True)

    def relatives_of(self, path: str, name: str) -> list[Name]:
        """Its public names anywhere in its project, and those of its subclasses."""
        files = self._beside(path)
        return self._search(path, name, files) + self._search(path, name, files, inherited=True)

    def files_matching(self, path: str, pattern: re.Pattern[bytes]) -> list[str]:
        """Among the library code of the project of `path`."""
        return [file for file in self._beside(path) if pattern.search(self._text(file))]

    def dotted_name(self, name: Name) -> str:
        return f"{self._imports.module_name(name[0])}.{name[1]}"

    def offered(self, path: str, seen: frozenset[str] = frozenset()) -> set[str]:
        """The names of a module that someone could rely on, public or not."""
        scope = self.objects.scope(path)
        names = (scope.names.keys() - scope.incidental) | (scope.listed or set()) | scope.lazy
        for star in scope.stars:
            source = self._imports.find_file(path, star.module, star.level)
            if source and source not in seen:
                inner = self.offered(source, seen | {path})
                names |= {name for name in inner if self._lists(source, name, seen | {path})}
        return names

    def is_shipped(self, path: str) -> bool:
        """Whether the file is library code of a packaged project."""
        if path not in self._shipped:
            project = self._projects.around(path)
            if self._snapshot.settings.public_api is True:
                shipped = True
            else:
                shipped = bool(
                    project and project.is_package and self._is_in_package(path, project)
                )
            is_code = path.endswith(".py") and self._snapshot.role(path) == "source"
            inside = path.removeprefix(project.folder if project else "")
            self._shipped[path] = shipped and is_code and not _NEVER_PUBLIC.search(inside)
        return self._shipped[path]

    def is_exported(self, path: str, name: str) -> bool:
        parts = self._imports.module_name(path).split(".")
        is_open = all(part.isidentifier() and not part.startswith("_") for part in parts)
        return is_open and self.is_shipped(path) and self._lists(path, name, frozenset())

    def _lists(self, path: str, name: str, seen: frozenset[str]) -> bool:
        scope = self.objects.scope(path)
        if scope.listed is not None and (name in scope.listed or not scope.is_listing_partial):
            return name in scope.listed
        if name.startswith("_") or name in scope.incidental:
            return False
        if name in scope.lazy and scope.listed is None:
            return True
        if name not in scope.names:
            stars = (self._imports.find_file(path, s.module, s.level) for s in scope.stars)
            return any(self._lists(s, name, seen | {path}) for s in stars if s and s not in seen)
        imports = [item for item in scope.names[name] if isinstance(item, Import)]
        if imports:
            return any(self._is_reexport(path, name, item) for item in imports)
        return scope.listed is None and not all(map(_is_plumbing, scope.names[name]))

    def _is_reexport(self, path: str, name: str, source: Import) -> bool:
        """A package's `__init__` passes on its own modules' names; other imports are for use."""
        if source.is_explicit:
            return True
        if not source.name or not is_package(path):
            return False
        package = self._imports.module_name(path)
        if source.level == 1 or f"{source.module}.".startswith(f"{package}."):
            return True
        tops = {item.partition(".")[0].lstrip("_") for item in (package, source.module)}
        is_unused = len(re.findall(rf"\b{name}\b".encode(), self._text(path))) == 1
        return is_unused and (source.level > 1 or len(tops) == 1)

    def _is_in_package(self, path: str, project: Project) -> bool:
        inside = path.removeprefix(project.folder)
        top = self._imports.module_name(path).partition(".")[0]
        own = re.sub(r"[-.]", "_", project.name.lower())
        if inside.startswith("src/") or top.lower().lstrip("_") == own:
            return True
        if role_of(inside) != "source":
            return False
        # Beside the package that the manifest names, loose files and stray packages are tooling.
        if self._imports.file_at(f"{project.folder}src/{own}"):
            return False
        is_loose = "/" not in inside or not self._imports.is_root(self._imports.root_of(path))
        return not (is_loose and self._imports.file_at(project.folder + own))

    def _search(
        self, path: str, name: str, files: _Files, *, inherited: bool = False
    ) -> list[Name]:
        seen, pending = {(path, name)}, [(path, name)]
        while pending and len(seen) < _MAX_RELATIVES:
            fresh = self._relatives(pending.pop(), files, inherited) - seen
            seen |= fresh
            pending += sorted(fresh)
        found = (item for item in seen if self.is_exported(*item))
        return sorted(
            found, key=lambda item: (self.dotted_name(item).count("."), item != (path, name), item)
        )

    def _find_relatives(self, origin: Name, files: _Files, inherited: bool) -> set[Name]:
        """The names elsewhere that are the same object, or with `inherited` derive from it."""
        path, name = origin
        targets = {item for item in self.objects.lookup(path, name) if item.path}
        found: set[Name] = set()
        if not any(not inherited or isinstance(item.binding, Class) for item in targets):
            return found
        module = self._imports.module_name(path).rpartition(".")[2]
        for file in self._files_naming(name, module, files):
            if inherited or file == path or self._is_facade(file):
                spelt = (name, *self._spellings(file).get(name, ()))
                found.update(
                    (file, each)
                    for each in spelt
                    if not targets.isdisjoint(self._meanings(file, each, inherited))
                )
            if inherited:
                found.update((file, c) for t in targets for c in self._heirs(file).get(t, ()))
        return found

    def _files_naming(self, name: str, module: str, files: _Files) -> list[str]:
        word, home = name.encode(), module.encode(errors="replace")
        return [
            file
            for file in files
            if word in (text := self._text(file)) or (file in self._starring and home in text)
        ]

    def _read_spellings(self, file: str) -> dict[str | None, list[str]]:
        """A module's names by the name that each is bound to."""
        aliases = defaultdict(list)
        for candidate, bindings in self.objects.scope(file).names.items():
            for item in bindings:
                expression = getattr(item, "expression", None)
                spelt = getattr(expression, "id", None) or getattr(expression, "attr", None)
                if isinstance(item, Import):
                    spelt = item.name
                aliases[spelt].append(candidate)
        return aliases

    def _read_heirs(self, file: str) -> dict[Object, list[str]]:
        """The names of a module's classes, by each class in their lineage."""
        heirs = defaultdict(list)
        for name, bindings in self.objects.scope(file).names.items():
            if any(isinstance(item, Class) for item in bindings):
                for ancestor in self._meanings(file, name, inherited=True):
                    heirs[ancestor].append(name)
        return heirs

    def _meanings(self, file: str, name: str, inherited: bool) -> list[Object]:
        found = self.objects.lookup(file, name)
        return [a for item in found for a in self.objects.lineage(item)] if inherited else found

    def _beside(self, path: str) -> _Files:
        project = self._projects.around(path)
        return self._under(project.folder if project else "")

    def _find_under(self, root: str) -> _Files:
        return tuple(f for group in self._sources.values() for f in group if f.startswith(root))

    def _nearby(self, path: str) -> _Files:
        """Where re-exports usually are: in a folder above the file, or in a sibling package."""
        top = self._imports.module_name(path).partition(".")[0]
        homes = (path, path.replace(f"{top}/", f"{top.lstrip('_')}/", 1))
        folders = {folder for home in homes for folder in folders_above(home)}
        return tuple(file for folder in sorted(folders) for file in self._sources.get(folder, ()))

    @cached_property
    def _sources(self) -> dict[str, list[str]]:
        by_folder = defaultdict(list)
        for path in self._snapshot.tree.blobs:
            if path.endswith(".py") and "/tests/" not in f"/{path}":
                by_folder[folder_of(path)].append(path)
        return by_folder

    def _is_facade(self, path: str) -> bool:
        if path not in self._facades:
            text = b"" if is_package(path) else self._text(path)
            aliasing = (line for line in text.splitlines() if b" as " in line)
            self._facades[path] = (
                is_package(path)
                or b"__all__" in text
                or b"import *" in text
                or any(map(_SELF_ALIAS.search, aliasing))
            )
        return self._facades[path]

    def _text(self, path: str) -> bytes:
        if path not in self._texts:
            text = (self._snapshot.tree.read(path) or b"") if self.is_shipped(path) else b""
            self._texts[path] = text
            if b"import *" in text:
                self._starring.add(path)
        return self._texts[path]


def _is_plumbing(binding: Binding) -> bool:
    """A type variable or a logger: the module's own means, however it is named."""
    call = binding.expression if isinstance(binding, Value) else None
    return isinstance(call, ast.Call) and last_name(call) in _PLUMBING
