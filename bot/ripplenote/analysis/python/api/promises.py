"""Which of the names that users can import a project has offered to them."""

import ast
import re
from collections.abc import Iterator

from ripplenote.analysis.python.api.bindings import Class, Import
from ripplenote.analysis.python.api.calling import decorators_of
from ripplenote.analysis.python.api.objects import Object
from ripplenote.analysis.python.api.publicness import Name, PublicNames
from ripplenote.analysis.python.api.signs import Offer, Signs
from ripplenote.analysis.python.entry_points.decorators import is_hook, is_registration
from ripplenote.analysis.python.imports import folders_above, is_package, join
from ripplenote.analysis.python.parsing import Function, text_of
from ripplenote.analysis.snapshot import Snapshot

_INTERNAL_DECORATORS = {"internal", "internal_api", "private_api"}
_META_PRIVATE = ":meta private:"
_LARGE_LIBRARY = 60  # Files that mention a class, past which none is parsed to see who returns it.


class Promises:
    """One for each revision: ask `snapshot.view` for it, and only about a name that broke."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._public = snapshot.view(PublicNames)
        self._objects = self._public.objects
        self._imports = self._objects.imports
        self._signs = Signs(snapshot)
        self._manual = self._signs.manual
        self._offers_all = snapshot.settings.public_api is True
        self._returned: dict[Name, bool] = {}
        self._referenced: dict[str, set[str]] = {}  # By the root of imports.

    def may_rest_on(self, path: str) -> bool:
        """Whether an offered name may come from the file. A site offers only its API reference."""
        if self._offers_all or is_package(path) or not self._signs.is_site(path):
            return True
        root = self._imports.root_of(path)
        if root not in self._referenced:
            routes = list(self._in_reference(path))
            found = (item for route in routes for item in self._objects.lookup(*route))
            homes = {each.path for item in found for each in self._objects.lineage(item)}
            self._referenced[root] = homes | {file for file, _ in routes}
        return path in self._referenced[root]

    def _in_reference(self, importer: str) -> Iterator[Name]:
        names = self._manual.names
        for dotted in names.entries | names.whole:
            module, _, name = dotted.rpartition(".")
            if file := self._imports.find_file(importer, module):
                yield file, name
            if dotted in names.whole and (file := self._imports.find_file(importer, dotted)):
                yield from ((file, each) for each in self._public.offered(file))

    def routes_to(self, path: str, name: str) -> list[Name]:
        """The public names of an object. If it was not offered itself, a subclass may have been."""
        routes = self._public.routes_to(path, name)
        if (
            not routes
            or any(map(self.offers, routes))
            or self._signs.offer(path) is not Offer.EXPORTS
        ):
            return routes
        return routes + list(filter(self.offers, self._public.relatives_of(path, name)))

    def offers_class(self, cls: Object) -> bool:
        """Under its own name or another, so that users may test for it or catch it."""
        routes = self.routes_to(cls.path, cls.name.partition(".")[0])
        return any(self.offers(r) and cls in self._objects.lookup(*r) for r in routes)

    def offers(self, route: Name, member: str = "") -> bool:
        if self._is_marked_internal(route, member):
            return False
        offer = self._signs.offer(route[0])
        if offer is not Offer.NOTHING and not self._offers_all and self._is_only_registered(route):
            # A bare name in the docs is that of the hook or the command, not of this function.
            strict = offer if offer is Offer.REFERENCE else Offer.DOCUMENTED
            return self._is_documented(route, strict)
        if offer in (Offer.EVERYTHING, Offer.NOTHING):
            return offer is Offer.EVERYTHING
        if offer is Offer.EXPORTS and self._is_exported(route):
            return True
        if self._is_documented(route, offer):
            return not member or self._is_member_documented(route, member)
        is_used_on_instances = bool(member) and member not in ("__init__", "__new__")
        return (
            offer is Offer.EXPORTS
            and is_used_on_instances
            and self._is_member_documented(route, member)
            and self._is_returned(route)
        )

    def _is_only_registered(self, route: Name) -> bool:
        """A function that its decorator hands to a framework, and that its module does not list."""
        bindings = self._objects.scope(route[0]).names.get(route[1], ())
        marks = (mark for b in bindings if isinstance(b, Function) for mark in b.decorator_list)
        is_registered = any(is_hook(mark) or is_registration(mark) for mark in marks)
        return is_registered and not self._signs.is_declared(*route)

    def _is_marked_internal(self, route: Name, member: str) -> bool:
        """By a decorator such as `@internal`, or by Sphinx's `:meta private:` in its docstring."""
        found = self._objects.lookup(*route)
        classes = [item for item in found if member and isinstance(item.binding, Class)]
        members = [each for cls in classes for each in self._objects.member(cls, member)]
        return any(
            decorators_of(item) & _INTERNAL_DECORATORS or self._is_private_to_sphinx(item)
            for item in (*found, *members)
        )

    def _is_private_to_sphinx(self, item: Object) -> bool:
        if _META_PRIVATE.encode() not in self._objects.source(item.path):
            return False
        texts = (ast.get_docstring(node) or "" for node in self._objects.as_written(item))
        return any(_META_PRIVATE in text.splitlines() for text in texts)

    def _is_exported(self, route: Name) -> bool:
        """At the top level, in `__all__`, passed on by a package, or in a module that is."""
        path, name = route
        scope = self._objects.scope(path)
        if path == self._signs.front(path) or self._signs.is_declared(path, name):
            return True
        is_imported = name not in scope.names or isinstance(scope.names[name][0], Import)
        if is_package(path) and is_imported and self._signs.is_deliberate(path, name):
            return True
        above = (join(folder, "__init__.py") for folder in folders_above(path))
        parents = (file for file in above if file != path and file in self._imports.files)
        stem = self._imports.module_name(path).rpartition(".")[2]
        return any(
            self._public.is_exported(parent, stem)
            and Object(path, "") in self._objects.lookup(parent, stem)
            for parent in parents
        )

    def _is_documented(self, route: Name, offer: Offer) -> bool:
        dotted, names = self._public.dotted_name(route), self._manual.names
        if dotted in names.entries or dotted.rpartition(".")[0] in names.whole:
            return True
        if offer is Offer.REFERENCE:
            return False
        if self._manual.shows(dotted):
            return True
        return offer is Offer.EXPORTS and (
            self._manual.is_generated
            or self._manual.quotes(route[1])
            or self._manual.has_example_of(dotted)
        )

    def _is_member_documented(self, route: Name, member: str) -> bool:
        """A reference that picks members by hand has left out the others on purpose."""
        dotted, names = self._public.dotted_name(route), self._manual.names
        return (
            not names.picks_members
            or member.startswith("__")
            or f"{dotted}.{member}" in names.entries
            or not names.whole.isdisjoint((dotted, dotted.rpartition(".")[0]))
            or self._manual.names_member(route[1], member)
        )

    def _is_returned(self, route: Name) -> bool:
        """Whether an offered function or method says that it hands out instances of the class."""
        if route not in self._returned:
            name = re.escape(route[1])
            sign = re.compile(rf"->[^:]*\b{name}\b".encode())
            files = self._public.files_matching(route[0], sign)[:_LARGE_LIBRARY]
            self._returned[route] = any(
                self.offers(each)
                for file in files
                for giver, bindings in self._objects.scope(file).names.items()
                if any(_returns(binding, name) for binding in bindings)
                for each in self._public.routes_to(file, giver)
            )
        return self._returned[route]


def _returns(binding: object, name: str) -> bool:
    if isinstance(binding, Class):
        members = (b for n, bs in binding.scope.names.items() if n[0] != "_" for b in bs)
        return any(_returns(member, name) for member in members)
    result = binding.returns if isinstance(binding, Function) else None
    return bool(result and re.search(rf"\b{name}\b", text_of(result)))
