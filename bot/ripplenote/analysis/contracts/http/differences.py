"""How one route differs from what it was."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ripplenote.analysis.contracts.http.aspects import RouteAspect as Aspect
from ripplenote.analysis.contracts.http.shapes import Differences
from ripplenote.analysis.contracts.http.values import Field, Guard, Location, Route
from ripplenote.analysis.contracts.values import Detail

_DROPPED: dict[Guard, Aspect] = {
    "dependency": Aspect.DEPENDENCY_DROPPED,
    "decorator": Aspect.DECORATOR_DROPPED,
    "middleware": Aspect.MIDDLEWARE_DROPPED,
    "permission": Aspect.PERMISSION_DROPPED,
}


def differences(
    old: Route, new: Route, renamed: Mapping[str, str]
) -> tuple[tuple[Detail, ...], tuple[str, ...]]:
    """The details, breaking ones first, and the other files that they were read from."""
    request = Differences(is_request=True)
    response = Differences(is_request=False)
    _parameters(request, old, new)
    _body(request, old, new)
    response.compare("", Field(old.response), Field(new.response))
    details = [*_with_moves(request.details, old, new), *response.details]
    details += [*_statuses(old, new), *_guards(old, new, renamed)]
    if new.is_deprecated and not old.is_deprecated:
        details.append(Detail(Aspect.DEPRECATED))
    ordered = sorted(dict.fromkeys(details), key=lambda item: (not item.breaking, item.kind.value))
    return tuple(ordered), tuple(sorted((request.sources | response.sources) - {"", new.path}))


def _parameters(found: Differences, old: Route, new: Route) -> None:
    # The parts of a path go by their places, so clients never see their names.
    before, after = _in_path(old), _in_path(new)
    successors = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}
    for key, field in old.parameters.items():
        successor = key if key in new.parameters else successors.get(key)
        if successor:
            found.compare(successor[1], field, new.parameters[successor], is_text=True)
        elif key[0] != "path" and new.unread <= old.unread:
            found.add(Aspect.INPUT_REMOVED, key[1], breaking=not field.is_ignored)
    for key, field in new.parameters.items():
        if key not in old.parameters and key[0] != "path" and old.unread <= new.unread:
            found.added(key[1], field)


def _in_path(route: Route) -> list[tuple[Location, str]]:
    keys = [key for key in route.parameters if key[0] == "path"]
    return sorted(keys, key=lambda key: route.url.rfind(key[1]))


def _body(found: Differences, old: Route, new: Route) -> None:
    if old.body and new.body:
        if old.media and new.media and old.media != new.media:
            found.add(Aspect.MEDIA, "", old.media, new.media, breaking=True)
        # A body that a schema declares is whole. Otherwise, what was not read may take a part.
        if old.unread == new.unread or (old.body.path and new.body.path):
            found.compare("", old.body, new.body)
    elif old.body and new.unread <= old.unread:
        found.add(Aspect.BODY_REMOVED, breaking=True)
    elif new.body and old.unread <= new.unread:
        fields = _body_fields(new)
        for name, field in fields.items():
            found.added(name, field if new.body.required else replace(field, required=False))
        if new.body.required and not any(field.required for field in fields.values()):
            found.add(Aspect.BODY_REQUIRED, breaking=True)
        elif not fields:
            found.add(Aspect.BODY_ADDED)


def _body_fields(route: Route) -> Mapping[str, Field]:
    shapes = route.body.type if route.body else ()
    objects = [shape.members for shape in shapes if shape.members]
    return objects[0]().fields if len(objects) == 1 else {}


def _with_moves(details: list[Detail], old: Route, new: Route) -> Iterator[Detail]:
    """An input that left one part of the request for another is one fact, not two."""
    kinds = (Aspect.INPUT_REMOVED, Aspect.INPUT_ADDED, Aspect.INPUT_REQUIRED)
    for item in details:
        if item.kind in kinds:
            before, after = _locations(old, item.name), _locations(new, item.name)
            if before and after and before.isdisjoint(after):
                yield Detail(Aspect.INPUT_MOVED, item.name, min(before), min(after), breaking=True)
                continue
        yield item


def _locations(route: Route, name: str) -> set[str]:
    found: set[str] = {location for location, each in route.parameters if each == name}
    return found | {"body"} if name in _body_fields(route) else found


def _statuses(old: Route, new: Route) -> Iterator[Detail]:
    if old.status and new.status and old.status != new.status:
        yield Detail(Aspect.STATUS, "", str(old.status), str(new.status), breaking=True)
    for message, status in new.errors.items():
        if old.errors.get(message, status) != status:
            yield Detail(Aspect.ERROR_STATUS, "", str(old.errors[message]), str(status))


def _guards(old: Route, new: Route, renamed: Mapping[str, str]) -> Iterator[Detail]:
    before = {renamed.get(name, name) for name in (*old.guards, *old.indirect_guards)}
    after = {*new.guards, *new.indirect_guards}
    dropped = [
        Detail(_DROPPED[guard], name)
        for name, guard in old.guards.items()
        if after.isdisjoint((name, renamed.get(name)))
    ]
    yield from dropped
    login = (old.needs_login, new.needs_login)
    if login == (False, True):
        yield Detail(Aspect.LOGIN_REQUIRED, breaking=True)
    elif login == (True, False) and not dropped:
        yield Detail(Aspect.LOGIN_DROPPED)
    added = (name for name in new.guards if name not in before and name not in old.guards)
    yield from (Detail(Aspect.GUARD_ADDED, name) for name in added)
