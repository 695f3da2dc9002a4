"""Holds requests and replies to GitHub's OpenAPI description."""

import json
from functools import cache
from pathlib import Path

_BLANKS = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}


@cache
def _spec():
    return json.loads((Path(__file__).parent / "schemas" / "rest.json").read_bytes())


def _resolve(node):
    while "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        node = _spec()["components"][kind][name]
    return node


def _operation(route):
    return _spec()["paths"][route.template][route.method.lower()]


def _schema(holder):
    return _resolve(holder).get("content", {}).get("application/json", {}).get("schema")


def _problems(schema, value):
    from openapi_schema_validator import OAS30Validator

    validator = OAS30Validator({**schema, "components": _spec()["components"]})
    return [
        f"{error.json_path}: {error.message[:200]}"
        for error in validator.iter_errors(value)
        # GitHub writes `nullable` beside `allOf`, where the validator does not look for it.
        if error.instance is not None or "allOf" not in list(error.absolute_schema_path)[-3:]
    ]


def request_problems(route, query, body):
    operation = _operation(route)
    known = {_resolve(parameter)["name"] for parameter in operation.get("parameters", ())}
    problems = [f"unknown parameter {name}" for name in query if name not in known]
    if schema := _schema(operation.get("requestBody", {})):
        problems += _problems(schema, body)
        if fields := schema.get("properties"):
            problems += [f"unknown field {name}" for name in body or () if name not in fields]
    return problems


def checked_reply(route, status, value):
    """The reply with every required field, and what is still wrong with it."""
    schema = _schema(_operation(route)["responses"][str(status)])
    if schema is None:
        return value, []
    value = complete(schema, value)
    # A list's items are built alike, and checking each of a hundred is slow.
    return value, _problems(schema, value[:2] if isinstance(value, list) else value)


def complete(schema, value):
    schema = _resolve(schema)
    for key in ("oneOf", "anyOf", "allOf"):
        if key in schema:
            return complete(schema[key][-1], value)
    if isinstance(value, list):
        return [complete(schema["items"], item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = schema.get("properties", {})
    blanks = {
        name: _blank(fields.get(name, {"nullable": True})) for name in schema.get("required", ())
    }
    return {name: complete(fields.get(name, {}), item) for name, item in (blanks | value).items()}


def _blank(schema):
    schema = _resolve(schema)
    if schema.get("nullable"):
        return None
    return schema["enum"][0] if "enum" in schema else _BLANKS[schema.get("type", "object")]
