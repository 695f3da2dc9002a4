"""Recognises the decorators that register a function with a framework."""

import ast

from ripplenote.analysis.python.parsing import Function, argument, dotted, last_name, string_of

_VERBS = ("get", "post", "put", "patch", "delete", "head", "options", "trace", "websocket")
_GENERAL = ("route", "api_route", "websocket_route")


def route_of(decorator: ast.expr) -> tuple[list[str], ast.expr] | None:
    """The methods and the path of `@app.post("/login")` or `@app.route(...)`."""
    name = last_name(decorator)
    if not isinstance(decorator, ast.Call) or "." not in dotted(decorator):
        return None
    path = argument(decorator, 0, "path", "rule")
    if path is None or name not in (*_VERBS, *_GENERAL) or "mock" in dotted(decorator):
        return None
    if (text := string_of(path)) and not text.startswith("/") and name not in _GENERAL:
        return None
    return ([name.upper()] if name in _VERBS else methods_of(decorator)), path


def methods_of(call: ast.Call) -> list[str]:
    if "websocket" in last_name(call):
        return ["WEBSOCKET"]
    given = argument(call, None, "methods")
    if given is None:
        return ["GET"]
    return [text.upper() for item in getattr(given, "elts", ()) if (text := string_of(item))]


def action_of(method: Function, key: str) -> tuple[ast.Call, list[str], str] | None:
    """REST framework's `@action`, its methods, and what it adds to the address of its view set."""
    for call in method.decorator_list:
        if isinstance(call, ast.Call) and last_name(call) == "action":
            is_detail = getattr(argument(call, 1, "detail"), "value", None) is True
            ending = string_of(argument(call, None, "url_path")) or method.name
            given = getattr(argument(call, 0, "methods"), "elts", ())
            methods = [text.upper() for item in given if (text := string_of(item))]
            return call, methods or ["GET"], f"<{key}>/" * is_detail + f"{ending}/"
    return None


def is_command(decorator: ast.expr) -> bool:
    return last_name(decorator) in ("command", "group")


def is_task(decorator: ast.expr) -> bool:
    name = last_name(decorator)
    return name in ("shared_task", "periodic_task") or (name == "task" and "." in dotted(decorator))


def is_registration(decorator: ast.expr) -> bool:
    return bool(route_of(decorator)) or is_command(decorator)


def is_hook(decorator: ast.expr) -> bool:
    """A plugin's part in a pluggy hook, or the listener of a signal or an event."""
    return last_name(decorator) in ("hookimpl", "receiver", "listens_for")
