"""The names by which users reach the symbols of one revision."""

import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ripplenote.analysis.roles import role_of
from ripplenote.analysis.treesitter.inventory import CALLABLES, CONSTRUCTOR, Facts, word_of
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.values import Module, Named, Value, named
from ripplenote.records import record

_CONTAINERS = ("mod", "impl")
_READMES = ("README.md", "readme.md", "Readme.md", "README.rst", "README.adoc", "README")


@record
class Route:
    """From a module that users can import, through `names`, to a symbol."""

    door: Module
    label: str  # What users call the door.
    promised: bool = True  # False when something on the way says that it is not for users.
    names: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        separator = "::" if self.door.key.endswith(".rs") else "."
        names = (name.rstrip(":") for name in self.names)
        return separator.join(filter(None, (self.label, *names)))

    def then(self, name: str, *, is_hidden: bool = False) -> "Route":
        return replace(self, promised=self.promised and not is_hidden, names=(*self.names, name))


class Surface(ABC):
    def __init__(self, resolver: Resolver) -> None:
        self.resolver, self.files = resolver, resolver.files
        # `public_api: true` overrules the signs that a project is only an application.
        self.reads_signs = self.files.snapshot.settings.public_api == "auto"
        self.doors = cache(self.find_doors)
        self.routes_to = cache(self._find_routes)
        self.readme = cache(self._read_readme)
        self.heirs = cache(self._find_heirs)
        self._module_words = cache(resolver.module_words)
        self._members = cache(_members_by_owner)
        self._aliases = cache(self._exports_by_word)

    @abstractmethod
    def find_doors(self, file: Facts) -> list[Route]:
        """The modules through which users may reach `file`."""

    def exposes(self, module: Module, name: str) -> bool:
        """Whether code outside the project can use that member of a door."""
        found = self.resolver.module_member(module, name)
        return isinstance(found, Named) and found.symbol.exported

    def hides(self, module: Module, name: str) -> bool:
        """Whether the export of that member is marked as no part of the API."""
        return False

    def reopen(self, door: Module, label: str) -> Value:
        """What users now get for a door of an earlier revision."""
        return door

    def relatives(self, file: Facts) -> Iterable[Facts]:
        """The files whose types could inherit from a type that `file` does not export."""
        return [file]

    def is_exposed(self, owner: Named, member: Named) -> bool:
        """Whether those who reach `owner` can use `member`."""
        return member.symbol.exported

    def is_hidden(self, target: Named) -> bool:
        return target.symbol.is_hidden

    def is_promised(self, target: Named) -> bool:
        return any(route.promised for route in self.routes_to(target))

    def members(self, owner: Named) -> list[Named]:
        """The symbols that are declared in `owner`."""
        return self._members(owner.file).get(owner.name, [])

    def _find_heirs(self, owner: Named) -> list[Named]:
        """The types that pass on the members of one which users cannot name."""
        return [
            heir
            for file in self.relatives(owner.file)
            for name, symbol in file.symbols.items()
            if symbol.exported and symbol.kind not in CALLABLES and symbol.bases
            if owner in self.resolver.lineage(heir := Named(file, name, symbol))[1:]
        ]

    def enter(self, door: Route, name: str) -> Route | None:
        """The route to a member of a door, if users can take it."""
        if not self.exposes(door.door, name):
            return None
        found = self.resolver.module_member(door.door, name)
        if isinstance(found, Module) and found.scope and (file := self.files.get(found.key)):
            found = named(file, found.scope)  # Its declaration has its marks.
        is_hidden = isinstance(found, Named) and self.is_hidden(found)
        return door.then(name, is_hidden=is_hidden or self.hides(door.door, name))

    def _find_routes(self, target: Named) -> list[Route]:
        symbol = target.symbol
        if symbol.is_test or role_of(target.file.path) != "source":
            return []
        owner = self.resolver.owner_of(target)
        if symbol.owner or (owner and owner.symbol.kind not in _CONTAINERS):
            is_member = owner and owner != target and self.is_exposed(owner, target)
            routes = list(self._through(owner, target)) if owner and is_member else []
        else:
            routes = list(self.from_doors(target))
        return sorted(routes, key=lambda route: not route.promised)

    def _through(self, owner: Named, member: Named) -> Iterator[Route]:
        holders = [owner]
        if not self.routes_to(owner) and member.short_name != CONSTRUCTOR:
            name, heirs = member.short_name, self.heirs(owner)
            holders = [heir for heir in heirs if self.resolver.member(heir, name) == member]
        for holder in holders:
            for route in self.routes_to(holder):
                yield route.then(member.short_name, is_hidden=self.is_hidden(member))

    def from_doors(self, target: Named) -> Iterator[Route]:
        for door in self.doors(target.file):
            for name in self._names_to_try(door.door, target):
                is_it = self.resolver.module_member(door.door, name) == target
                if is_it and (route := self.enter(door, name)):
                    yield route

    def _names_to_try(self, door: Module, target: Named) -> list[str]:
        words = sorted({target.short_name, *self._module_words(target.file.path)})
        renamed = (name for word in words for name in self._aliases(door).get(word, ()))
        return list(dict.fromkeys([target.short_name, *renamed]))

    def _exports_by_word(self, door: Module) -> dict[str, list[str]]:
        file = self.files.get(door.key)
        found = defaultdict(list)
        for key, term in file.exports.items() if file else ():
            scope, _, name = key.rpartition(".")
            if scope == door.scope:
                found[word_of(term)].append("default" if name == "=" else name)
        return found

    def _read_readme(self, folder: str) -> str:
        """That of `folder`, or else of the nearest folder above it."""
        found = self.files.nearest(posixpath.join(folder, "README"), *_READMES)
        return self.files.text(found) if found else ""


def _members_by_owner(file: Facts) -> dict[str, list[Named]]:
    found = defaultdict(list)
    for name, symbol in file.symbols.items():
        found[name.rpartition(".")[0]].append(Named(file, name, symbol))
    return found
