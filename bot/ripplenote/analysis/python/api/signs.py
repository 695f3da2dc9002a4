"""The signs by which a Python package tells how much of it is meant for its users."""

import ast
import re
from enum import Enum, auto

from ripplenote.analysis.python.api import audience
from ripplenote.analysis.python.api.bindings import Import
from ripplenote.analysis.python.api.manual import Manual
from ripplenote.analysis.python.api.publicness import PublicNames
from ripplenote.analysis.python.imports import join
from ripplenote.analysis.python.parsing import parse_shared
from ripplenote.analysis.python.projects import Project
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

_ABOUT_THE_PACKAGE = Regex(r"_.*|(get_)?version(_info)?|VERSION")


class Offer(Enum):
    """What a package offers, by the signs that it gives."""

    EVERYTHING = auto()  # It gives no sign.
    EXPORTS = auto()  # A library: what it exports, and what its docs name.
    DOCUMENTED = auto()  # A tool or a service: what its docs name, as for plugins.
    REFERENCE = auto()  # A site, whose docs also name code in passing: their API reference.
    NOTHING = auto()


class Signs:
    def __init__(self, snapshot: Snapshot) -> None:
        self.manual = Manual(snapshot)
        self._snapshot = snapshot
        self._public = snapshot.view(PublicNames)
        self._objects = self._public.objects
        self._imports = self._objects.imports
        self._offers: dict[tuple[str, str], Offer] = {}
        self._used: dict[str, set[str]] = {}

    def offer(self, path: str) -> Offer:
        project = self._imports.projects.around(path)
        if project is None or self._snapshot.settings.public_api is True:
            return Offer.EVERYTHING
        key = project.folder, self._imports.module_name(path).partition(".")[0]
        if key not in self._offers:
            self._offers[key] = Offer.EVERYTHING  # While its neighbours are asked.
            self._offers[key] = self._read_signs(path, project, key[1])
        return self._offers[key]

    def is_site(self, path: str) -> bool:
        """Unlike `offer`, this reads no docs."""
        project, root = self._imports.projects.around(path), self._imports.root_of(path)
        folders = (project.folder, f"{root}/".lstrip("/")) if project else ()
        return audience.is_django_site(self._snapshot.tree, folders)

    def _read_signs(self, path: str, project: Project, package: str) -> Offer:
        tree = self._snapshot.tree
        if audience.is_private(tree, project):
            return Offer.NOTHING
        if self.is_site(path):
            return Offer.REFERENCE
        front = self.front(path)
        exports = self._exports(front, project) if front else []
        if any(self.is_deliberate(front or "", name) for name in exports):
            return Offer.EXPORTS
        if self.manual.is_generated:
            return Offer.EVERYTHING
        names = self.manual.names
        if self._names_code(path, package, names.entries):
            return Offer.EXPORTS
        is_run = audience.is_service(tree, project) or audience.shows_commands(
            self.manual.pages, project, package
        )
        if is_run:
            return Offer.DOCUMENTED
        has_sign = exports or self._names_code(path, package, self.manual.shown(package))
        if has_sign:
            return Offer.EXPORTS
        return (
            Offer.DOCUMENTED if self._is_beside_the_product(project, package) else Offer.EVERYTHING
        )

    def _is_beside_the_product(self, project: Project, package: str) -> bool:
        """Whether the project is named for another package, which does give signs."""
        own = re.sub(r"[-.]", "_", project.name.lower())
        if package.lower().lstrip("_") == own.lstrip("_"):
            return False
        fronts = (self._imports.file_at(project.folder + place) for place in (own, f"src/{own}"))
        front = next(filter(None, fronts), None)
        return front is not None and self.offer(front) is not Offer.EVERYTHING

    def front(self, path: str) -> str | None:
        """The top-level module. In a namespace, it is the package that the project is named for."""
        project, root = self._imports.projects.around(path), self._imports.root_of(path)
        top = self._imports.module_name(path).partition(".")[0]
        own = re.sub(r"[-_.]", "/", project.name.lower()) if project else ""
        is_within = path.lower().startswith(join(root, own).lower() + "/")
        return self._imports.file_at(join(root, top.lstrip("_") or top)) or (
            self._imports.file_at(join(root, own)) if is_within else None
        )

    def _exports(self, front: str, project: Project) -> list[str]:
        """What the top-level module lists or passes on, other than its version and commands."""
        scope = self._objects.scope(front)
        commands = {target.rpartition(":")[2].strip() for target in project.scripts.values()}
        return [
            name
            for name in self._public.offered(front) - commands
            if not _ABOUT_THE_PACKAGE.fullmatch(name) and self._public.is_exported(front, name)
            if scope.listed or name not in scope.names or isinstance(scope.names[name][0], Import)
        ]

    def is_deliberate(self, path: str, name: str) -> bool:
        """An import that the module itself uses may be there for that alone."""
        if path not in self._used:
            nodes = ast.walk(parse_shared(self._objects.source(path)))
            self._used[path] = {node.id for node in nodes if isinstance(node, ast.Name)}
        return self.is_declared(path, name) or name not in self._used[path]

    def _names_code(self, path: str, package: str, names: set[str]) -> bool:
        """Whether one of `names` is really in the package, and is no address or file name."""
        for dotted in sorted(name for name in names if name.startswith(f"{package}.")):
            module, _, name = dotted.rpartition(".")
            file = self._imports.find_file(path, module)
            if file and not _ABOUT_THE_PACKAGE.fullmatch(name):
                found = self._objects.lookup(file, name)
                if any(item.binding for item in found):
                    return True
            if dotted in self.manual.names.whole and self._imports.find_file(path, dotted):
                return True
        return package in self.manual.names.whole and package in names

    def is_declared(self, path: str, name: str) -> bool:
        scope = self._objects.scope(path)
        imports = (item for item in scope.names.get(name, ()) if isinstance(item, Import))
        return name in (scope.listed or ()) or any(item.is_explicit for item in imports)
