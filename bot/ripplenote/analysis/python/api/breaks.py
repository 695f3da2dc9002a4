"""Finds the breaks of the public API among the modules that a change touched."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.change import MODULE, Break, SymbolChange, name_of, path_of, symbol_id
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.python.api.bindings import Class, Import, Scope, Value
from ripplenote.analysis.python.api.calling import decorators_of
from ripplenote.analysis.python.api.compare import Comparison
from ripplenote.analysis.python.api.objects import Object, Objects, unknown
from ripplenote.analysis.python.api.promises import Promises
from ripplenote.analysis.python.api.publicness import Name, PublicNames
from ripplenote.analysis.python.parsing import dotted
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.loading import asks_for
from ripplenote.analysis.testing.lines import Lines


def find_breaks(base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]) -> list[Break]:
    return _Search(base, head, symbols).run()


class _Search:
    def __init__(self, base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]) -> None:
        self._snapshot = base
        self._public = base.view(PublicNames)
        self._base, self._head = self._public.objects, head.view(Objects)
        self._head_names = head.view(PublicNames)
        self._promises = base.view(Promises)
        self._comparison = Comparison(self._base, self._head, self._promises.offers_class)
        self._successors = {item.old_id: item.id for item in symbols if item.old_id}
        self._head_files = head.tree.blobs
        self._touched: dict[str, set[str]] = defaultdict(set)
        for item in symbols:
            origin = item.old_id or item.id
            path = path_of(origin)
            if _may_break(base, item) and path in base.tree.blobs and self._public.is_shipped(path):
                self._touched[path].add(name_of(origin).partition(".")[0])

    def run(self) -> list[Break]:
        routes: dict[Name, None] = {}
        for path in sorted(self._touched):
            for name in sorted(self._suspects(path)):
                # Looking for an object's public names is the costly part, so it comes second.
                is_broken = self._is_relied_on(path, name) and any(self._check((path, name)))
                if is_broken and not self._is_loaded_for_use(path, name):
                    routes |= dict.fromkeys(self._promises.routes_to(path, name))
        found: dict[tuple[str, Difference], Break] = {}
        for route in sorted(routes, key=lambda each: self._public.dotted_name(each).count(".")):
            for item in self._judged(route):
                known = found.setdefault((item.id, item.difference), item)
                if _merit(item) > _merit(known):
                    found[item.id, item.difference] = item
        return sorted(map(self._advise, found.values()), key=lambda item: item.id)

    def _judged(self, route: Name) -> Iterator[Break]:
        shown = self._public.dotted_name(route)
        for item in self._check(route):
            member = item.name.removeprefix(shown).lstrip(".").partition(".")[0]
            members = (member,) if member or not item.members else item.members
            yield replace(item, promised=any(self._promises.offers(route, m) for m in members))

    def _suspects(self, path: str) -> set[str]:
        """The names of a module that may now mean something else."""
        touched = self._touched[path]
        before, after = self._base.scope(path), self._head.scope(path)
        if path not in self._head_files or "__getattr__" in touched or before.stars != after.stars:
            return self._public.offered(path)
        suspects = set(touched)
        if MODULE in touched:
            suspects |= {
                name for name in before.names if _imports(before, name) != _imports(after, name)
            }
            suspects |= (before.names.keys() - after.names.keys()) | before.lazy
            suspects |= (before.listed or set()) - (before.names.keys() & (after.listed or set()))
            suspects |= {name for name in before.names if _builds_on(before, name, suspects)}
        return (
            suspects
            & (before.names.keys() | (before.listed or set()) | before.lazy) - before.incidental
        )

    def _is_relied_on(self, path: str, name: str) -> bool:
        """An import for the module's own use matters to nobody, unless a package passes it on."""
        is_defined_here = not _imports(self._base.scope(path), name)
        is_passed_on = self._is_passed_on(path, name)
        return is_defined_here or is_passed_on or self._public.is_exported(path, name)

    def _is_passed_on(self, path: str, name: str) -> bool:
        return path.endswith("__init__.py") or name in (self._base.scope(path).listed or ())

    def _is_loaded_for_use(self, path: str, name: str) -> bool:
        """Like an import, a variable that loads one of the project's classes by its name."""
        item = self._snapshot.definition(symbol_id(path, name))
        is_result = all(
            isinstance(each, Value) and isinstance(each.expression, ast.Call | None)
            for each in self._base.scope(path).names.get(name, ())
        )
        if not item or not is_result or self._is_passed_on(path, name):
            return False
        lines = self._snapshot.view(Lines).of(path)[item.line - 1 : item.end_line]
        header = re.compile(rf"class {name}[(:\[]".encode())
        return asks_for(name, lines) and bool(self._public.files_matching(path, header))

    def _check(self, route: Name) -> Iterator[Break]:
        path, name = route
        olds, news = self._base.lookup(path, name), self._at_head(path, name)
        shown = self._public.dotted_name(route)
        if news:
            yield from self._comparison.breaks(olds, news, shown)
            if olds and self._is_unlisted(path, name, olds[0]):
                yield Break(symbol_id(path, name), Difference(Kind.UNLISTED), shown)
        elif olds:
            yield self._removal(route, olds[0], shown)

    def _is_unlisted(self, path: str, name: str, old: Object) -> bool:
        """Still there, but out of the public API and of `import *`. A move or a shim is excused."""
        before, after = self._base.scope(path), self._head.scope(path)
        if after.listed is None or after.is_listing_partial or name in after.listed:
            return False
        is_bound = name in after.names and name not in after.typing_only
        if not is_bound or name not in (before.listed or ()) or old.id in self._successors:
            return False
        marks = (mark for item in self._head.lookup(path, name) for mark in decorators_of(item))
        return not any("deprecat" in mark.lower() for mark in marks)

    def _at_head(self, path: str, name: str) -> list[Object]:
        # By module name, so that a move into `src/` or from `x.py` to `x/` changes nothing.
        imports = self._head.imports
        file = imports.file_at(path.removesuffix(".py").removesuffix("/__init__"))
        file = file or imports.find_file(path, self._base.imports.module_name(path))
        if file:
            return self._head.lookup(file, name)
        return unknown(name) if self._head.is_compiled(path) else []

    def _removal(self, route: Name, old: Object, shown: str) -> Break:
        own_id = symbol_id(*route)
        is_same = old.path and old.name == route[1]
        if is_same and (old.id == own_id or not self._at_head(old.path, old.name)):
            return Break(old.id, Difference(Kind.REMOVED), shown)
        if is_same:
            difference = Difference(Kind.UNEXPORTED, shown.rpartition(".")[0])
            return Break(own_id, difference, shown, home=self._home(old.id))
        return Break(own_id, Difference(Kind.REMOVED), shown)

    def _advise(self, item: Break) -> Break:
        successor = self._successors.get(item.id)
        if item.difference.kind is not Kind.REMOVED or not successor:
            return item
        old_name, new_name = name_of(item.id), name_of(successor)
        if old_name != new_name:
            is_moved = old_name.split(".")[-1] == new_name.split(".")[-1]
            difference = Difference(Kind.MOVED if is_moved else Kind.RENAMED, new=new_name)
            instead = new_name if self._head_names.is_public(successor) else ""
            return replace(item, difference=difference, instead=instead)
        module = self._head.imports.module_name(path_of(successor))
        return replace(
            item, difference=Difference(Kind.MOVED, new=module), home=self._home(successor)
        )

    def _home(self, symbol: str) -> str:
        routes = self._head_names.routes_to(path_of(symbol), name_of(symbol))
        modules = [
            self._head.imports.module_name(path) for path, n in routes if n == name_of(symbol)
        ]
        return next(iter(modules), "")


def _may_break(base: Snapshot, symbol: SymbolChange) -> bool:
    """A new body breaks nothing, unless it makes names or held a property's setter."""
    if symbol.change == "cosmetic" or symbol.through_member:
        return False
    if (old := base.definition(symbol.id)) and "property" in old.decorators:
        return True
    is_body = symbol.change == "modified" and symbol.kind in ("function", "method")
    return not is_body or bool(symbol.details) or symbol.id.endswith(("__init__", "__getattr__"))


def _imports(scope: Scope, name: str) -> list[Import]:
    bindings = () if name in scope.typing_only else scope.names.get(name, ())
    return [item for item in bindings if isinstance(item, Import)]


def _builds_on(scope: Scope, name: str, others: set[str]) -> bool:
    """Whether `name` is an alias or a subclass of one of `others`."""
    sources = [
        node
        for item in scope.names[name]
        for node in (
            item.node.bases if isinstance(item, Class) else [getattr(item, "expression", None)]
        )
    ]
    return any(dotted(node).partition(".")[0] in others for node in sources)


def _merit(item: Break) -> tuple[bool, bool]:
    """Of several names for one break: one that was offered, then the class that defines it."""
    return item.promised, item.name.endswith(f".{name_of(item.id)}")
