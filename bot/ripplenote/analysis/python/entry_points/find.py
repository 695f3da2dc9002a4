"""Picks out the routes, commands and tasks among some symbols."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Literal

from ripplenote.analysis.change import MODULE, EntryPoint, name_of, path_of
from ripplenote.analysis.python.entry_points.commands import Commands
from ripplenote.analysis.python.entry_points.decorators import (
    action_of,
    is_command,
    is_task,
    route_of,
)
from ripplenote.analysis.python.entry_points.django import VIEW_SET_ACTIONS, django_routes
from ripplenote.analysis.python.entry_points.parsers import handlers
from ripplenote.analysis.python.entry_points.routers import Routers
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import Function, argument, dotted
from ripplenote.analysis.python.projects import Projects
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

_Label = tuple[Literal["route", "command", "task"], str]

# Parsing is saved for files that could register anything.
_REGISTERS = Regex(
    rb"@[\w.]*(\.(get|post|put|patch|delete|head|options|trace|websocket|\w*route)\("
    rb"|command|group|task)"
)
_REGISTERS_BY_CALL = Regex(rb"typer\.run\(|\.command\([^()]*\)\(")
_TAKES_ARGUMENTS = Regex(rb"(?m)^def \w+\((args\)|\w+: (argparse\.)?Namespace)")
_MANAGEMENT_COMMAND = Regex(r"(?:^|/)management/commands/(\w+)\.py::Command(\.handle\w*)?$")
_FRAMEWORK_SIGNS = (b"flask", b"fastapi", b"quart", b"add_url_rule", b"add_api_route")
_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")


def find_entry_points(snapshot: Snapshot, symbols: Collection[str]) -> list[EntryPoint]:
    finder = _Finder(snapshot, symbols)
    found = {
        (symbol, label): EntryPoint(
            symbol, label, kind, item.line, kind == "command" and finder.is_program(symbol, label)
        )
        for symbol in sorted(symbols)
        if name_of(symbol) != MODULE
        for kind, label in finder.labels(symbol)
        if (item := snapshot.definition(symbol))
    }
    # A view class stands for its route only when none of its methods does.
    owners = {symbol.rpartition(".")[0] for symbol, _ in found}
    return [item for item in found.values() if item.id not in owners or item.kind == "task"]


class _Finder:
    def __init__(self, snapshot: Snapshot, symbols: Collection[str]) -> None:
        self._names = {name_of(symbol).partition(".")[0] for symbol in symbols}
        self._texts = {path: snapshot.tree.read(path) or b"" for path in set(map(path_of, symbols))}
        self._sources = snapshot.view(Sources)
        self._routers = Routers(self._sources)
        self._commands = snapshot.view(Commands)
        self._registers: dict[str, bool] = {}

    def labels(self, symbol: str) -> list[_Label]:
        path, name = path_of(symbol), name_of(symbol)
        if match := _MANAGEMENT_COMMAND.search(symbol):
            return [("command", match[1])]
        if scripts := self._commands.scripts(path).get((path, name)):
            return [("command", script) for script in scripts]
        if command := self._undecorated_commands.get((path, name)):
            return [("command", command)]
        return [*self._decorated(path, name), *self._routed(path, name)]

    def is_program(self, symbol: str, label: str) -> bool:
        """A whole program or its top group, as opposed to one of its commands."""
        path, name = path_of(symbol), name_of(symbol)
        project = self._sources.snapshot.view(Projects).around(path)
        if project and label in project.scripts:
            # A script that starts at the top of a package is all of that package.
            module = project.scripts[label].partition(":")[0].strip().removesuffix(".__main__")
            is_package = "." not in module and path.endswith(("/__init__.py", "/__main__.py"))
            is_only = len(set(project.scripts.values())) == 1
            return is_package or is_only or label.lower() == project.name.lower()
        node = self._sources.source(path).definitions.get(name)
        groups = (dotted(each) for each in (node.decorator_list if node else ()))
        return any(each in ("group", "click.group") for each in groups)

    def _decorated(self, path: str, name: str) -> Iterator[_Label]:
        if path not in self._registers:
            self._registers[path] = bool(_REGISTERS.search(self._texts[path]))
        node = self._sources.source(path).definitions.get(name) if self._registers[path] else None
        for decorator in node.decorator_list if node else ():
            if isinstance(decorator, ast.Call) and (route := route_of(decorator)):
                for url in self._routers.paths(path, decorator, route[1]):
                    yield from (("route", f"{method} {url}".strip()) for method in route[0] or [""])
            elif is_command(decorator):
                yield "command", self._commands.name((path, name), decorator)
            elif is_task(decorator):
                given = (
                    argument(decorator, None, "name") if isinstance(decorator, ast.Call) else None
                )
                yield "task", self._sources.text_of(path, given) or name.rpartition(".")[2]

    def _routed(self, path: str, name: str) -> Iterator[_Label]:
        for methods, url in self._views.get((path, name), ()):
            is_class = isinstance(self._sources.source(path).definitions.get(name), ast.ClassDef)
            for method in [""] if is_class or not methods else methods:
                yield "route", f"{method} {url}".strip()
        owner, _, member = name.rpartition(".")
        for _, url in self._views.get((path, owner), ()):
            node = self._sources.source(path).definitions.get(name)
            if isinstance(node, Function) and (action := action_of(node, "pk")):
                _, verbs, ending = action
                address = url + ending if url.endswith("/") else f"{url}/{ending[:-1]}"
                yield from (("route", f"{verb} {address}") for verb in verbs)
                continue
            detail = (
                "<pk>/" if member in VIEW_SET_ACTIONS and member not in ("list", "create") else ""
            )
            method = member.upper() if member in _VERBS else VIEW_SET_ACTIONS.get(member, "")
            yield "route", f"{method} {url}{detail}".strip()

    @cached_property
    def _views(self) -> dict[Place, list[tuple[list[str], str]]]:
        views: dict[Place, list[tuple[list[str], str]]] = defaultdict(list)
        for place, url in django_routes(self._sources, self._names):
            views[place].append(([], url))
        # This search covers the repository, so it waits for a sign of such a framework.
        if any(sign in text for text in self._texts.values() for sign in _FRAMEWORK_SIGNS):
            for place, methods, urls in self._routers.registered():
                views[place] += [(methods, url) for url in urls]
        return views

    @cached_property
    def _undecorated_commands(self) -> dict[Place, str]:
        paths = (path for path, text in self._texts.items() if _REGISTERS_BY_CALL.search(text))
        found = dict(pair for path in sorted(paths) for pair in self._commands.registered(path))
        for path in self._with_subparsers():
            found.update(handlers(self._sources.snapshot, path))
        return found

    def _with_subparsers(self) -> list[str]:
        """A handler in another file is looked for only if it takes argparse's namespace."""
        if any(_TAKES_ARGUMENTS.search(text) for text in self._texts.values()):
            return self._sources.mentioning("add_parser")
        return sorted(path for path, text in self._texts.items() if b"add_parser(" in text)
