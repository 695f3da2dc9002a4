"""Outlines as text, for the cache."""

import json
import posixpath
import sys
from dataclasses import fields
from typing import Any

from ripplenote.analysis.outline import Definition, Outline, Parameter

# Raise it when an adapter would outline the same file differently.
FORMAT_VERSION = 10
_FIELDS = [field.name for field in fields(Definition)]


def outline_key(path: str, blob: str) -> str:
    # What parses depends on the interpreter.
    extension = posixpath.splitext(path)[1]
    return f"outline:{FORMAT_VERSION}:{sys.version_info.minor}:{extension}:{blob}"


def encode_outline(outline: Outline) -> str:
    rows = [[getattr(item, name) for name in _FIELDS] for item in outline.definitions]
    return json.dumps(
        [rows, outline.doc, outline.problem],
        default=lambda item: [item.name, item.kind, item.default, item.annotation],
        separators=(",", ":"),
    )


def decode_outline(text: str) -> Outline | None:
    """None for an entry that is damaged."""
    try:
        rows, doc, problem = json.loads(text)
        return Outline(tuple(map(_definition, rows)), doc, problem)
    except (ValueError, TypeError):
        return None


def _definition(row: list[Any]) -> Definition:
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in zip(_FIELDS, row, strict=True)
    }
    if values["parameters"]:
        values["parameters"] = tuple(Parameter(*item) for item in values["parameters"])
    return Definition(**values)
