"""Flask and FastAPI: the prefixes that blueprints and routers put before a path."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ripplenote.analysis.python.entry_points.decorators import methods_of
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import argument, last_name

UNKNOWN_PART = "…"
_MOUNTS = ("include_router", "register_blueprint", "mount")
_REGISTRATIONS = ("add_url_rule", "add_api_route")
_MAX_PREFIXES = 4


class Routers:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def paths(self, file: str, call: ast.Call, path: ast.expr | None) -> list[str]:
        """The whole paths of a route that `call`, a method of a router, registers."""
        router = self._sources.place_of(file, getattr(call.func, "value", None))
        own = self._text(file, path)
        return [_join(prefix, own) or "/" for prefix in self._prefixes(router, ())]

    def registered(self) -> Iterator[tuple[Place, list[str], list[str]]]:
        """Views added by a call and not a decorator, each with its methods and paths."""
        for file, call in self._calls:
            if last_name(call) in _REGISTRATIONS:
                position = 2 if last_name(call) == "add_url_rule" else 1
                view = argument(call, position, "view_func") or argument(call, None, "endpoint")
                if place := self._sources.place_of(file, view):
                    paths = self.paths(file, call, argument(call, 0, "rule", "path"))
                    yield (place[0], place[1].removesuffix(".as_view")), methods_of(call), paths

    def _prefixes(self, router: Place | None, seen: tuple[Place, ...]) -> list[str]:
        if router is None or router in seen:
            return [""]
        made = self._sources.source(router[0]).values.get(router[1])
        given = argument(made, None, "prefix", "url_prefix") if isinstance(made, ast.Call) else None
        own = self._text(router[0], given)
        found = []
        for file, call in self._mounts.get(router, ()):
            is_mount = last_name(call) == "mount"
            added = argument(call, 0 if is_mount else None, "path", "prefix", "url_prefix")
            # Flask's prefix here replaces the blueprint's own; FastAPI's comes before it.
            replaces = added is not None and last_name(call) == "register_blueprint"
            inner = _join(self._text(file, added), "" if replaces else own)
            parent = self._sources.place_of(file, getattr(call.func, "value", None))
            found += [_join(outer, inner) for outer in self._prefixes(parent, (*seen, router))]
        return list(dict.fromkeys(found))[:_MAX_PREFIXES] or [own]

    def _text(self, file: str, node: ast.expr | None) -> str:
        text = self._sources.text_of(file, node) if node else ""
        return UNKNOWN_PART if text is None else text

    @cached_property
    def _calls(self) -> list[tuple[str, ast.Call]]:
        files = self._sources.mentioning(*_MOUNTS, *_REGISTRATIONS)
        return [(file, call) for file in files for call in self._sources.source(file).calls]

    @cached_property
    def _mounts(self) -> dict[Place | None, list[tuple[str, ast.Call]]]:
        mounts = defaultdict(list)
        for file, call in self._calls:
            if last_name(call) in _MOUNTS:
                child = argument(
                    call, int(last_name(call) == "mount"), "router", "blueprint", "app"
                )
                mounts[self._sources.place_of(file, child)].append((file, call))
        return mounts


def _join(prefix: str, path: str) -> str:
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if prefix and path else prefix or path
