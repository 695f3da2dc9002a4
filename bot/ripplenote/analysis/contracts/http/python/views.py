"""What a Django or REST framework view answers: its methods, guards and serializer."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from ripplenote.analysis.contracts.http.python.handlers import (
    add_guards,
    add_permissions,
    describe_handler,
)
from ripplenote.analysis.contracts.http.python.serializers import Serializers
from ripplenote.analysis.contracts.http.values import Field, Route, Shape
from ripplenote.analysis.python.api.bindings import Class
from ripplenote.analysis.python.api.objects import Object
from ripplenote.analysis.python.entry_points.decorators import action_of
from ripplenote.analysis.python.entry_points.django import VIEW_SET_ACTIONS
from ripplenote.analysis.python.entry_points.routers import UNKNOWN_PART
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import Function, argument, dotted, last_name, string_of
from ripplenote.regex import Regex

_VERBS = ("get", "post", "put", "patch", "delete")
_GENERIC = Regex(r"((?:List|Create|Retrieve|Update|Destroy)+)(?:APIView|ModelMixin)")
_SETS = {"ModelViewSet": "ListCreateRetrieveUpdateDestroy", "ReadOnlyModelViewSet": "ListRetrieve"}
_BARE = Regex(r"object|View|(Generic)?(APIView|ViewSet)|\w+(Required|PassesTest)Mixin")
_ONLY = {"require_GET": ["GET"], "require_safe": ["GET"], "require_POST": ["POST"]}


class Views:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._objects = sources, sources.objects
        self._requests = Serializers(self._objects, is_request=True)
        self._responses = Serializers(self._objects, is_request=False)

    def routes(self, start: Route, view: ast.expr) -> Iterator[Route]:
        """`start` has the URL and the place of the pattern."""
        path, name = self._sources.place_of(start.path, view) or ("", dotted(view))
        start.handler = name = name.removesuffix(".as_view")
        node = self._sources.source(path).definitions.get(name) if path else None
        item = next(iter(self._objects.lookup(path, name)), None) if node else None
        if isinstance(node, Function):
            for method in _allowed(node):
                yield self._route(start, method, "", (path, node))
        elif item and isinstance(item.binding, Class):
            start.path, start.line = path, item.binding.node.lineno
            yield from self._class(start, item, view)
        else:
            start.unread.add(name)
            yield start

    def _class(self, start: Route, item: Object, view: ast.expr) -> Iterator[Route]:
        line = self._objects.lineage(item)
        outside = [base.short_name for base in line if not base.path]
        self._add_class_guards(start, item, outside)
        is_set = any("ViewSet" in name for name in outside)
        is_known = all(_BARE.fullmatch(name) or _provided(name) for name in outside)
        if not is_known or (is_set and isinstance(view, ast.Call)):
            start.unread.update(outside)
            yield self._route(start, "", "", None)
            if is_set:
                yield replace(start, url=start.url + UNKNOWN_PART, is_opaque=True)
            return
        actions = {action for name in outside for action in _provided(name)}
        listed = getattr(self._value(item, "http_method_names")[1], "elts", None)
        allowed = set(map(string_of, listed)) if listed else set(_VERBS)
        key = string_of(self._value(item, "lookup_field")[1]) or "pk"
        for method, action, is_detail in self._methods(item, actions, is_set=is_set):
            if method.lower() in allowed:
                handler = self._method(item, action) or self._method(item, method.lower())
                route = self._route(start, method, f"<{key}>/" * is_detail, handler)
                if action in actions and (not handler or _defers(handler[1])):
                    self._add_serializer(route, item, action)
                yield route
        if is_set:
            yield from self._extra_actions(start, item, key)

    def _methods(
        self, item: Object, actions: set[str], *, is_set: bool
    ) -> Iterator[tuple[str, str, bool]]:
        """Each method, the action behind it, and whether its URL names one object."""
        served = set()
        for action, method in VIEW_SET_ACTIONS.items():
            if action in actions or (is_set and self._method(item, action)):
                served.add(method)
                yield method, action, is_set and action not in ("list", "create")
        for verb in () if is_set else _VERBS:
            if verb.upper() not in served and self._method(item, verb):
                yield verb.upper(), verb, False

    def _extra_actions(self, start: Route, item: Object, key: str) -> Iterator[Route]:
        names = (name for base in self._objects.lineage(item) for name in base.scope.names)
        for name in dict.fromkeys(names):
            handler = self._method(item, name)
            if handler and (action := action_of(handler[1], key)):
                call, methods, ending = action
                for method in methods:
                    route = self._route(start, method, ending, handler)
                    if permissions := argument(call, None, "permission_classes"):
                        route.guards = {}
                        add_permissions(route, permissions)
                    yield route

    def _route(
        self, start: Route, method: str, ending: str, handler: tuple[str, Function] | None
    ) -> Route:
        route = deepcopy(start)
        is_slashless = ending and not start.url.endswith("/")  # `trailing_slash=False`
        route.url += f"/{ending.removesuffix('/')}" if is_slashless else ending
        route.method = method
        route.handler += ending
        if handler:
            route.path, route.line = handler[0], handler[1].lineno
            add_guards(route, handler[1].decorator_list)
            describe_handler(self._objects, route, *handler)
            # A part with no converter may stand for a regular expression's group.
            bare = re.findall(r"<(\w+)>", route.url)
            route.parameters |= {("path", name): Field(required=True) for name in bare}
        else:
            route.unread.add("inherited")
        return route

    def _add_class_guards(self, route: Route, item: Object, outside: list[str]) -> None:
        if isinstance(item.binding, Class):
            wrappers = item.binding.node.decorator_list
            add_guards(route, (each for each in wrappers if last_name(each) == "method_decorator"))
        for name in outside:
            if name.endswith(("RequiredMixin", "PassesTestMixin")):
                route.guards[name] = "permission"
        for name in ("permission_classes", "authentication_classes", "throttle_classes"):
            if listing := self._value(item, name)[1]:
                add_permissions(route, listing)
        if dispatch := self._method(item, "dispatch"):
            add_guards(route, dispatch[1].decorator_list)

    def _add_serializer(self, route: Route, item: Object, action: str) -> None:
        chooses = self._method(item, "get_serializer_class") or self._method(item, "get_serializer")
        serializer = self._value(item, "serializer_class")
        route.unread.add("serializer")
        shown = () if chooses or action == "destroy" else self._responses.type(*serializer)
        taken = self._requests.type(*serializer) if shown and action in ("create", "update") else ()
        if shown:
            route.response = (Shape("array", "list", items=shown),) if action == "list" else shown
        if taken:
            route.body, route.media = Field(taken, path=serializer[0]), ""
        else:
            route.unread.add("body")

    def _value(self, item: Object, name: str) -> tuple[str, ast.expr | None]:
        for base in self._objects.lineage(item):
            if bindings := base.scope.names.get(name):
                return base.path, getattr(bindings[-1], "expression", None)
        return "", None

    def _method(self, item: Object, name: str) -> tuple[str, Function] | None:
        for base in self._objects.lineage(item):
            if name in base.scope.names:
                node = self._sources.source(base.path).definitions.get(f"{base.name}.{name}")
                return (base.path, node) if isinstance(node, Function) else None
        return None


def _provided(base: str) -> list[str]:
    """The actions of one of REST framework's generic classes."""
    match = _GENERIC.fullmatch(base)
    words = re.findall("[A-Z][a-z]+", match[1] if match else _SETS.get(base, ""))
    return [*map(str.lower, words), *["partial_update"] * ("Update" in words)]


def _defers(handler: Function) -> bool:
    """Whether a view's own action still goes through its serializer."""
    calls = (node for node in ast.walk(handler) if isinstance(node, ast.Call))
    return any(last_name(call) in ("super", "get_serializer") for call in calls)


def _allowed(view: Function) -> list[str]:
    for decorator in view.decorator_list:
        name = last_name(decorator)
        if name in _ONLY:
            return _ONLY[name]
        if name in ("api_view", "require_http_methods") and isinstance(decorator, ast.Call):
            given = argument(decorator, 0, "http_method_names")
            return (_listed(given) or [""]) if given else ["GET"]
    return [""]


def _listed(node: ast.expr | None) -> list[str]:
    return [text.upper() for item in getattr(node, "elts", ()) if (text := string_of(item))]
