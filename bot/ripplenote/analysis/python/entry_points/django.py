"""Django: the routes of `urls.py` files, followed through `include`."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from ripplenote.analysis.python.entry_points.routers import UNKNOWN_PART
from ripplenote.analysis.python.entry_points.sources import Place, Sources
from ripplenote.analysis.python.parsing import argument, dotted, last_name, parse, string_of
from ripplenote.regex import Regex
from ripplenote.text import decode

# The methods of a REST framework view set, with the HTTP method that each one answers.
VIEW_SET_ACTIONS = {"list": "GET", "create": "POST", "retrieve": "GET", "update": "PUT"}
VIEW_SET_ACTIONS |= {"partial_update": "PATCH", "destroy": "DELETE"}

_URL_FILE = Regex(r"(^|/)(\w*urls\w*|urls/\w+|\w*routers?)\.py$")
_PATTERNS = ("path", "re_path", "url")
_MAX_PREFIXES = 4


def is_url_file(path: str) -> bool:
    return ("urls" in path or "router" in path) and bool(_URL_FILE.search(path))


def url_files(sources: Sources) -> dict[str, bytes]:
    tree = sources.snapshot.tree
    files = (path for path in tree.blobs if is_url_file(path))
    texts = {
        path: tree.read(path) or b"" for path in files if sources.snapshot.role(path) == "source"
    }
    return {path: text for path, text in texts.items() if b"urlpatterns" in text}


def django_routes(sources: Sources, names: Collection[str]) -> Iterator[tuple[Place, str]]:
    """The views that have one of `names`, each with a path that leads to it."""
    texts = url_files(sources)
    # A view set is often put on its router in a file that `urls.py` only imports.
    if not any(name.lower().endswith("viewset") for name in names) and all(
        set(re.findall(r"\w+", decode(text))).isdisjoint(names) for text in texts.values()
    ):
        return
    urls = Urls(sources, texts)
    for file, view, route in urls.views:
        spelt = dotted(view).split(".")
        imported = sources.source(file).imports.get(spelt[0], ())
        if any(name in names for name in (*spelt, *imported)) and (
            place := sources.place_of(file, view)
        ):
            for prefix in urls.prefixes(file, ()):
                yield (place[0], place[1].removesuffix(".as_view")), f"/{prefix}{route}"


class Urls:
    def __init__(self, sources: Sources, texts: dict[str, bytes]) -> None:
        self._sources = sources
        self.views: list[tuple[str, ast.expr | None, str]] = []
        self.unread: list[tuple[str, str]] = []  # Each file and prefix of an unreadable `include`.
        self.included_by: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._routers: dict[Place, list[str]] = defaultdict(list)  # The prefixes of each.
        self._imported: list[tuple[str, ast.expr, str]] = []  # Routers that another file makes.
        self.wrappers: dict[ast.expr | None, list[ast.expr]] = {}  # By the view that they wrap.
        for file, text in texts.items():
            with suppress(SyntaxError, RecursionError):  # Its routes are then unknown.
                self._read(file, parse(text))
        for file, router, prefix in self._imported:
            self._import_router(file, router, prefix, texts)

    def prefixes(self, file: str, seen: tuple[str, ...]) -> list[str]:
        found = [
            outer + prefix
            for parent, prefix in self.included_by.get(file, ())
            if parent not in seen
            for outer in self.prefixes(parent, (*seen, file))
        ]
        return found[:_MAX_PREFIXES] or [""]

    def _read(self, file: str, module: ast.Module) -> None:
        body = [node for node in module.body if not _is_optional_mount(node)]
        # A list that is included by name belongs under that prefix alone.
        calls = [node for top in body for node in ast.walk(top) if isinstance(node, ast.Call)]
        named = {dotted(c.args[0]) for c in calls if last_name(c) == "include" and c.args}
        for node in body:
            if not any(dotted(target) in named for target in getattr(node, "targets", ())):
                self._visit(file, node, "")
        for call in calls:
            if last_name(call) == "register":
                self._register(file, call)

    def _visit(self, file: str, node: ast.AST, prefix: str) -> None:
        if isinstance(node, ast.Call) and last_name(node) in _PATTERNS:
            text = self._sources.text_of(file, argument(node, 0, "route"))
            route = prefix + _plain(UNKNOWN_PART if text is None else text)
            self._add(file, argument(node, 1, "view"), route)
        elif isinstance(node, ast.Attribute) and node.attr == "urls":
            self._routers[file, dotted(node.value)].append(prefix)
            if dotted(node.value).partition(".")[0] in self._sources.source(file).imports:
                self._imported.append((file, node.value, prefix))
        else:
            for child in ast.iter_child_nodes(node):
                self._visit(file, child, prefix)

    def _add(self, file: str, view: ast.expr | None, route: str) -> None:
        if isinstance(view, ast.Call) and last_name(view) == "include" and view.args:
            self._include(file, view.args[0], route)
            return
        wrappers = []  # `login_required(view)`
        while isinstance(view, ast.Call) and last_name(view) != "as_view" and view.args:
            wrappers.append(view.func)
            view = view.args[0]
        self.wrappers[view] = wrappers
        self.views.append((file, view, route))

    def _include(self, file: str, target: ast.expr, route: str) -> None:
        if isinstance(target, ast.Tuple) and target.elts:
            target = target.elts[0]
        if module := string_of(target):
            if included := self._sources.objects.imports.find_file(file, module):
                self.included_by[included].append((file, route))
            else:
                self.unread.append((file, route))
        elif isinstance(target, ast.Name) and target.id in self._sources.source(file).values:
            self._visit(file, self._sources.source(file).values[target.id], route)
        elif isinstance(target, ast.List):
            self._visit(file, target, route)
        elif isinstance(target, ast.Call) or not dotted(target):
            self.unread.append((file, route))
        else:
            found = self._sources.objects.evaluate(file, target)
            homes = [item.path for item in found if item.path and item.path != file]
            for home in homes:
                self.included_by[home].append((file, route))
            if not homes:
                self._visit(file, target, route)

    def _import_router(
        self, file: str, router: ast.expr, prefix: str, read: Collection[str]
    ) -> None:
        """A router that is filled in one file and included in another."""
        home, name = self._sources.place_of(file, router) or ("", "")
        calls = self._sources.source(home).calls if home else ()
        registrations = [call for call in calls if last_name(call) == "register"]
        if {*map(dotted, registrations)} != {f"{name}.register"}:
            self.unread.append((file, prefix))
            return
        if home not in read and not self.included_by.get(home):
            self._routers.setdefault((home, name), [""])
            for call in registrations:
                self._register(home, call)
        self.included_by[home].append((file, prefix))

    def _register(self, file: str, call: ast.Call) -> None:
        """A viewset on a router of Django REST framework."""
        text = self._sources.text_of(file, argument(call, 0, "prefix"))
        router = dotted(call).removesuffix(".register")
        if text is None:
            self.unread += ((file, prefix) for prefix in self._routers.get((file, router), ()))
            return
        made = self._sources.source(file).values.get(router)
        slash = argument(made, None, "trailing_slash") if isinstance(made, ast.Call) else None
        is_slashed = text and getattr(slash, "value", True) is not False
        parent = f"{UNKNOWN_PART}/" if "Nested" in last_name(made) else ""
        route = parent + _plain(text) + ("/" if is_slashed else "")
        for prefix in self._routers.get((file, router), [""]):
            self._add(file, argument(call, 1, "viewset"), prefix + route)


def _is_optional_mount(node: ast.stmt) -> bool:
    """`if PREFIX: urlpatterns = [path(PREFIX, include(urlpatterns))]`."""
    is_lone = isinstance(node, ast.If) and len(node.body) == 1 and not node.orelse
    return is_lone and "include(urlpatterns)" in ast.unparse(node)


def _plain(route: str) -> str:
    """`^item/(?P<id>\\d+)/$` as `item/<id>/`."""
    return re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", route.removeprefix("^").removesuffix("$"))
