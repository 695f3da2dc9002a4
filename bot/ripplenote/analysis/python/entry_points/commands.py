"""click and typer: a command's name, with the groups above it."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import argument, dotted, last_name

_MOUNTS = ("add_typer", "add_command")


class Commands:
    """Names stop short of the outermost group, whose name is the program's."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def name(self, place: Place, decorator: ast.expr, seen: tuple[Place, ...] = ()) -> str:
        own = self._given_name(place[0], decorator, 0) or _default_name(place[1])
        receiver = getattr(getattr(decorator, "func", decorator), "value", None)
        if dotted(receiver) in ("", "click") and place in self._mounts:
            file, call = self._mounts[place]
            own = self._given_name(file, call, 1) or own
            return self._under(file, getattr(call.func, "value", None), own, (*seen, place))
        return self._under(place[0], receiver, own, (*seen, place))

    def registered(self, path: str) -> Iterator[tuple[Place, str]]:
        """Commands made by `app.command()(function)` or `typer.run(function)` in a file."""
        for call in self._sources.source(path).calls:
            place = self._sources.place_of(path, argument(call, 0))
            if place and isinstance(call.func, ast.Call) and last_name(call.func) == "command":
                own = self._given_name(path, call.func, 0) or _default_name(place[1])
                yield place, self._under(path, getattr(call.func.func, "value", None), own, ())
            elif place and dotted(call) == "typer.run":
                yield place, _default_name(place[1])

    def _under(
        self, file: str, receiver: ast.expr | None, own: str, seen: tuple[Place, ...]
    ) -> str:
        group = self._sources.place_of(file, receiver)
        if group is None or group in seen:
            return own
        source = self._sources.source(group[0])
        if definition := source.definitions.get(group[1]):
            for outer in definition.decorator_list:
                is_inner = dotted(outer) not in ("group", "click.group") or group in self._mounts
                if last_name(outer) == "group" and is_inner:
                    return f"{self.name(group, outer, seen)} {own}"
        elif group in self._mounts:
            home, call = self._mounts[group]
            name = self._given_name(home, call, 1)
            name = name or self._given_name(group[0], source.values.get(group[1]), 0)
            own = f"{name} {own}" if name else own
            return self._under(home, getattr(call.func, "value", None), own, (*seen, group))
        return own

    def _given_name(self, path: str, call: ast.expr | None, position: int) -> str | None:
        given = argument(call, position, "name") if isinstance(call, ast.Call) else None
        return self._sources.text_of(path, given)

    @cached_property
    def _mounts(self) -> dict[Place | None, tuple[str, ast.Call]]:
        return {
            self._sources.place_of(file, argument(call, 0, "cmd", "typer_instance")): (file, call)
            for file in self._sources.mentioning(*_MOUNTS)
            for call in self._sources.source(file).calls
            if last_name(call) in _MOUNTS
        }


def _default_name(function: str) -> str:
    name = function.rpartition(".")[2].lower().replace("_", "-")
    return re.sub(r"-(command|cmd|group|grp)$", "", name)
