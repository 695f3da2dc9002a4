"""The routes that FastAPI and Flask register on routers and blueprints."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ripplenote.analysis.contracts.http.python.affected import Affected
from ripplenote.analysis.contracts.http.python.fastapi import FastApi
from ripplenote.analysis.contracts.http.python.handlers import (
    add_guards,
    describe_handler,
    raised_statuses,
    settle_login,
)
from ripplenote.analysis.contracts.http.values import Route
from ripplenote.analysis.python.api.bindings import Class
from ripplenote.analysis.python.api.objects import Object
from ripplenote.analysis.python.entry_points.decorators import methods_of, route_of
from ripplenote.analysis.python.entry_points.routers import UNKNOWN_PART, Routers, Way
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import Function, argument, last_name
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

DECLARES_ROUTE = Regex(rb"@[\w.]+\.(get|post|put|patch|delete|head|options|websocket|\w*route)\(")
_VERBS = ("get", "post", "put", "patch", "delete")


class _Registration(NamedTuple):
    file: str
    call: ast.Call
    url: ast.expr | None
    methods: list[str]
    handler: Place


class Decorated:
    """One revision's."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._sources = snapshot.view(Sources)
        self._routers = Routers(self._sources)
        self._fastapi = FastApi(self._sources)

    @property
    def has_mounts(self) -> bool:
        return bool(self._routers.mounts)

    def routes(self, affected: Affected) -> Iterator[tuple[Route, bool]]:
        """Each route, and whether it is surely not served, as nothing mounts its router."""
        for found in self._registrations(affected):
            for way in self._routers.ways(found.file, found.call, found.url):
                framework = self._framework(found.file, way)
                written = self._sources.text_of(found.file, found.url)
                if not framework:
                    continue
                if written is None:
                    yield (
                        Route("", way.path, found.file, 0, found.handler[1], is_opaque=True),
                        False,
                    )
                    continue
                is_loose = self._is_loose(way)
                for method in found.methods:
                    route = Route(method, way.path, found.file, found.call.lineno, found.handler[1])
                    route.written = written
                    route.is_certain = not is_loose and UNKNOWN_PART not in way.path
                    self._describe(route, found, way, framework)
                    if not affected.holds(found.handler):
                        route.body, route.response = None, ()  # Unchanged, so not worth reading.
                    yield route, is_loose and self._knows_every_mount

    def _registrations(self, affected: Affected) -> Iterator[_Registration]:
        files = self._sources.product if affected.is_rewired else affected.names
        shipped = sorted(file for file in files if self._snapshot.role(file) == "source")
        for file, text in self._snapshot.tree.read_many(shipped):
            if not DECLARES_ROUTE.search(text):
                continue
            for name, node in self._sources.source(file).definitions.items():
                if affected.is_rewired or affected.holds((file, name)):
                    for call in node.decorator_list:
                        if isinstance(call, ast.Call) and (route := route_of(call)):
                            yield from self._of(file, call, route[1], route[0], (file, name))
        if not affected.is_rewired and not affected.is_registered:
            return
        for file, call, place in self._routers.registrations():
            if place and (affected.is_rewired or affected.holds(place)):
                url = argument(call, 0, "rule", "path")
                yield from self._of(file, call, url, methods_of(call), place)

    def _of(
        self, file: str, call: ast.Call, url: ast.expr | None, methods: list[str], place: Place
    ) -> Iterator[_Registration]:
        """A view that is a class has a handler for each method."""
        if not isinstance(self._node(place), ast.ClassDef):
            yield _Registration(file, call, url, methods or [""], place)
            return
        for verb in _VERBS if (view := self._class(place)) else ():
            members = self._sources.objects.member(view, verb) if view else []
            is_allowed = verb.upper() in methods or not argument(call, None, "methods")
            if members and members[0].path and is_allowed:
                handler = (members[0].path, members[0].name)
                yield _Registration(file, call, url, [verb.upper()], handler)

    def _describe(self, route: Route, found: _Registration, way: Way, framework: str) -> None:
        (path, name), node = found.handler, self._node(found.handler)
        if not isinstance(node, Function):
            route.unread.add(name)
            return
        owner = self._class((path, name.rpartition(".")[0]))
        add_guards(route, node.decorator_list)
        route.errors = raised_statuses(self._sources.objects, path, node)
        if framework == "fastapi":
            handler = Object(path, name, node)
            self._fastapi.describe(route, handler, owner, (found.file, found.call), way)
            return
        for listing in self._sources.objects.member(owner, "decorators") if owner else ():
            add_guards(route, getattr(getattr(listing.binding, "expression", None), "elts", ()))
        describe_handler(self._sources.objects, route, path, node)
        settle_login(route, node, self._snapshot.tree.read(path) or b"")

    def _node(self, place: Place) -> ast.AST | None:
        return self._sources.source(place[0]).definitions.get(place[1])

    def _class(self, place: Place) -> Object | None:
        found = self._sources.objects.lookup(*place) if place[1] else []
        return found[0] if found and isinstance(found[0].binding, Class) else None

    def _framework(self, file: str, way: Way) -> str:
        for path in (*(router[0] for router in reversed(way.routers)), file):
            text = self._snapshot.tree.read(path) or b""
            if named := re.search(rb"(?:from|import) (fastapi|flask|quart)", text):
                return named[1].decode()
        return ""

    def _is_loose(self, way: Way) -> bool:
        """Whether its outermost router is no application."""
        return bool(way.routers) and self._maker(way.routers[0]).endswith(("Router", "Blueprint"))

    def _maker(self, router: Place) -> str:
        made = self._sources.source(router[0]).values.get(router[1])
        return last_name(made) if isinstance(made, ast.Call) else ""

    @cached_property
    def _knows_every_mount(self) -> bool:
        """Not so where routers are mounted in a loop, or are made by a function."""
        return all(
            router and self._maker(router).endswith(("Router", "Blueprint"))
            for router, calls in self._routers.mounts.items()
            if any(last_name(call) != "mount" for _, call in calls)
        )
