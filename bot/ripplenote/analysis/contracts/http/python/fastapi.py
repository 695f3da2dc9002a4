"""What a FastAPI route takes and gives, from its signature and those of its dependencies."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ripplenote.analysis.contracts.http.python.annotations import Marker
from ripplenote.analysis.contracts.http.python.constants import (
    default_of,
    is_false,
    is_true,
    resolved,
    status_of,
)
from ripplenote.analysis.contracts.http.python.ignored import ignored_inputs
from ripplenote.analysis.contracts.http.python.models import Models, default_in, given
from ripplenote.analysis.contracts.http.values import (
    Field,
    Location,
    Route,
    Type,
    label_of,
    object_of,
)
from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.objects import Object
from ripplenote.analysis.python.entry_points.routers import Way
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import Function, argument, dotted, last_name, statements
from ripplenote.regex import Regex

DEPENDS = ("Depends", "Security")
_LOCATIONS: dict[str, Location] = {
    "Path": "path",
    "Query": "query",
    "Header": "header",
    "Cookie": "cookie",
}
_MARKERS = (*DEPENDS, *_LOCATIONS, "Body", "Form", "File")
_PROVIDED = ("Response", "BackgroundTasks", "SecurityScopes", "WebSocket")
_SCHEME = Regex(r"OAuth2(\w*Bearer)?|HTTP(Bearer|Basic|Digest)|APIKey\w+|OpenIdConnect")
_GUARD_NAME = Regex(r"(?i)user|auth|admin|token|permi|login|verif|check|requir|key|role|limit")
_FILTERS = Regex(r"response_model_(include|exclude|by_alias)")


class _Parameter(NamedTuple):
    path: str
    name: str
    annotation: ast.expr | None
    default: ast.expr | None
    function: Object | None = None  # That takes it.
    is_ignored: bool = False


@dataclass
class _Request:
    route: Route
    body: dict[str, Field] = field(default_factory=dict)
    is_embedded: bool = False
    is_shared: bool = False  # A class has a second user, which may read what the first ignores.
    schemes: set[bool] = field(default_factory=set)  # Whether each refuses a stranger.
    followed: dict[str, bool] = field(default_factory=dict)  # Whether each is a guard.


class FastApi:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._objects = sources, sources.objects
        self._requests = Models(sources, is_request=True)
        self._responses = Models(sources, is_request=False)

    def describe(
        self, route: Route, handler: Object, owner: Object | None, call: Marker, way: Way
    ) -> None:
        """`owner` is the class of a handler that is a method, and `call` registers the handler."""
        request = _Request(route)
        for path, maker in (*self._makers(way), *way.mounts, call):
            route.is_deprecated |= is_true(argument(maker, None, "deprecated"))
            self._listed(request, path, argument(maker, None, "dependencies"))
        for parameter in self._attributes(owner) if owner else ():
            self._parameter(request, parameter, is_direct=True)
        for parameter in _parameters(handler, skip=bool(owner)):
            self._parameter(request, parameter, is_direct=True)
        _finish(request)
        status = argument(call[1], None, "status_code")
        route.status = status_of(self._objects, call[0], status) if status else 200
        route.response = self._response(handler, call)

    def _response(self, handler: Object, call: Marker) -> Type:
        if any(_FILTERS.fullmatch(keyword.arg or "") for keyword in call[1].keywords):
            return ()
        path, node = call[0], argument(call[1], None, "response_model")
        if node is None:
            path, node = handler.path, getattr(handler.binding, "returns", None)
        declared = self._responses.annotations.type(path, node, {})
        return declared if any(shape.kind not in ("null", "any") for shape in declared) else ()

    def _makers(self, way: Way) -> Iterator[Marker]:
        """The calls that make its routers, and those by which their classes call `__init__`."""
        for path, name in way.routers:
            made = self._sources.source(path).values.get(name)
            if isinstance(made, ast.Call):
                yield path, made
                for base in self._objects.lineage(self._objects.evaluate(path, made)[0]):
                    start = self._whole(Object(base.path, f"{base.name}.__init__"))
                    calls = (n for n in ast.walk(start or ast.Pass()) if isinstance(n, ast.Call))
                    yield from ((base.path, c) for c in calls if argument(c, None, "dependencies"))

    def _listed(self, request: _Request, path: str, listing: ast.expr | None) -> None:
        path, listing = resolved(self._objects, path, listing)
        items = listing.elts if isinstance(listing, ast.List | ast.Tuple) else [listing]
        for home, item in (resolved(self._objects, path, each) for each in items if each):
            target = argument(item, 0, "dependency") if isinstance(item, ast.Call) else None
            if target and last_name(item) in DEPENDS:
                request.route.guards[self._follow(request, home, target)[0]] = "dependency"
            elif item:
                request.route.unread.add(ast.unparse(item))

    def _attributes(self, owner: Object) -> list[_Parameter]:
        """A class-based controller takes its annotated attributes and those of `__init__`."""
        found = {
            name: _Parameter(base.path, name, binding.annotation, binding.expression)
            for base in reversed(self._objects.lineage(owner))
            for name, (*_, binding) in base.scope.names.items()
            if isinstance(binding, Value) and binding.annotation and not name.startswith("_")
            if last_name(binding.annotation) != "ClassVar"
        }
        return [*found.values(), *self._method(owner, "__init__")]

    def _method(self, owner: Object, name: str) -> list[_Parameter]:
        methods = self._objects.member(owner, name)
        return list(_parameters(methods[0], skip=True)) if methods else []

    def _parameter(self, request: _Request, parameter: _Parameter, *, is_direct: bool) -> bool:
        """Whether it is a dependency that can refuse the request."""
        path, annotations = parameter.path, self._requests.annotations
        home, inner, markers = annotations.unwrap(path, parameter.annotation)
        where, default = resolved(self._objects, path, parameter.default)
        own = [(where, default)] if isinstance(default, ast.Call) else []
        own = [marker for marker in own if last_name(marker[1]) in _MARKERS]
        markers = [marker for marker in (*markers, *own) if last_name(marker[1]) in _MARKERS]
        if markers and last_name(markers[-1][1]) in DEPENDS:
            target = argument(markers[-1][1], 0, "dependency")
            name, is_guard = self._follow(
                request, markers[-1][0] if target else home, target or inner, parameter
            )
            if is_guard and is_direct:
                request.route.guards[name] = "dependency"
            return is_guard
        if last_name(inner) == "Request":
            request.route.unread |= {"Request"} if is_direct else set()
        elif last_name(inner) not in _PROVIDED:
            declared = annotations.type(path, parameter.annotation, {}) if inner else ()
            where, default = default_in(markers, None if own else parameter.default, path)
            required = default is None and not given(markers, "default_factory")[1]
            literal = default_of(self._objects, where, default)
            value = Field(
                annotations.limited(declared, own),
                required,
                literal,
                path=path,
                is_ignored=parameter.is_ignored,
            )
            self._place(request, parameter.name, value, markers)
        return False

    def _place(self, request: _Request, name: str, value: Field, markers: Sequence[Marker]) -> None:
        route, marker = request.route, last_name(markers[-1][1]) if markers else ""
        alias = self._sources.text_of(*given(markers, "alias"))
        if given(markers, "alias")[1] and not alias:
            marker = ""
        elif re.search(rf"\{{{re.escape(alias or name)}[}}:]", route.url):
            marker = "Path"
        else:
            marker = marker or _implied_marker(value.type)
        objects = [shape.members for shape in value.type if shape.members]
        fields = (
            dict(objects[0]().fields) if objects and marker != "Body" else {alias or name: value}
        )
        if marker in _LOCATIONS:
            for key, each in fields.items():
                _add_parameter(route, _LOCATIONS[marker], key, each)
        elif marker:
            request.body |= fields
            request.is_embedded |= marker != "Body" or is_true(given(markers, "embed")[1])
            route.media = "form" if marker != "Body" or route.media == "form" else "JSON"
        else:
            route.unread.add(f"{name}: {label_of(value.type)}")

    def _follow(
        self, request: _Request, path: str, node: ast.expr | None, taker: _Parameter | None = None
    ) -> tuple[str, bool]:
        """Adds what a dependency takes. Gives its name, and whether it can refuse the request."""
        item = self._objects.evaluate(path, node)[0] if node and dotted(node) else Object("", "")
        name = item.short_name or "lambda"
        if item.id not in request.followed:
            request.followed[item.id] = False
            is_guard = self._dependency(request, item, taker, is_called=isinstance(node, ast.Call))
            request.followed[item.id] = is_guard
        elif isinstance(item.binding, Class):
            request.is_shared = True
        request.route.indirect_guards.add(name)
        return name, request.followed[item.id]

    def _dependency(
        self, request: _Request, item: Object, taker: _Parameter | None, *, is_called: bool
    ) -> bool:
        is_guard = bool(_GUARD_NAME.search(item.short_name))
        made = item.binding.expression if isinstance(item.binding, Value) else None
        if isinstance(made, ast.Call):
            item, is_called = self._objects.evaluate(item.path, made)[0], True
        if any(_SCHEME.fullmatch(base.short_name) for base in self._objects.lineage(item)):
            is_soft = isinstance(made, ast.Call) and is_false(argument(made, None, "auto_error"))
            request.schemes.add(not is_soft)
            return True
        if isinstance(item.binding, Class):
            parameters = self._method(item, "__call__" if is_called else "__init__")
            is_guard &= is_called
            if taker and not is_called:
                parameters = self._with_ignored(parameters, taker)
            if not is_called and (model := self._requests.type(item)) and model[0].members:
                for name, value in model[0].members().fields.items():
                    self._place(request, name, value, ())
                return False
        elif isinstance(item.binding, Function) and not is_called:
            parameters = list(_parameters(item, skip="." in item.name))
            body = statements(getattr(self._whole(item), "body", ()))
            is_guard |= any(isinstance(node, ast.Raise) and node.exc for node in body)
        else:
            request.route.unread.add(item.name)
            return is_guard and not item.short_name.endswith("Form")
        guards = [self._parameter(request, each, is_direct=False) for each in parameters]
        return is_guard or any(guards)

    def _with_ignored(self, parameters: list[_Parameter], taker: _Parameter) -> list[_Parameter]:
        functions = (each.function for each in (taker, *parameters[:1]))
        match [function and self._whole(function) for function in functions]:
            case [user, start] if isinstance(user, Function) and isinstance(start, Function):
                ignored = ignored_inputs(user, taker.name, start)
                return [each._replace(is_ignored=each.name in ignored) for each in parameters]
        return parameters

    def _whole(self, item: Object) -> ast.AST | None:
        return self._sources.source(item.path).definitions.get(item.name) if item.path else None


def _parameters(function: Object, *, skip: bool) -> Iterator[_Parameter]:
    if isinstance(function.binding, Function):
        spec = function.binding.args
        ordered = [*spec.posonlyargs, *spec.args]
        defaults = [*[None] * (len(ordered) - len(spec.defaults)), *spec.defaults]
        rows = zip([*ordered, *spec.kwonlyargs], [*defaults, *spec.kw_defaults], strict=True)
        for item, default in list(rows)[skip:]:
            yield _Parameter(function.path, item.arg, item.annotation, default, function)


def _implied_marker(declared: Type) -> str:
    """Where FastAPI looks for a parameter that does not say. Empty when that cannot be known."""
    kinds = {shape.kind for shape in declared}
    shapes = (*declared, *(item for shape in declared for item in shape.items))
    if any(shape.label == "UploadFile" for shape in shapes):
        return "File"
    if kinds & {"object", "array", "map"}:
        return "Body"
    return "" if "unknown" in kinds else "Query"


def _add_parameter(route: Route, location: Location, name: str, value: Field) -> None:
    key = (location, name.lower().replace("_", "-") if location == "header" else name)
    if location == "path":
        value = replace(value, required=True)
    if key not in route.parameters or value.required:
        route.parameters[key] = value


def _finish(request: _Request) -> None:
    route, fields = request.route, request.body
    if request.is_shared:
        fields = {key: replace(each, is_ignored=False) for key, each in fields.items()}
        route.parameters = {k: replace(v, is_ignored=False) for k, v in route.parameters.items()}
    if len(fields) == 1 and not request.is_embedded:
        (route.body,) = fields.values()
    elif fields:
        required = any(each.required for each in fields.values())
        route.body = Field(object_of(fields), required, path=route.path)
    if True in request.schemes:
        route.needs_login = True
    elif not (request.schemes or route.guards or route.unread) and route.is_certain:
        route.needs_login = False
