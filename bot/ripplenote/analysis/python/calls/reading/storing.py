"""The facts of a file as text, for the cache."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import (
    Call,
    Module,
    Scope,
    Signature,
    Use,
    unread,
)

FORMAT_VERSION = 12

# Rows are made by the ten thousand, and these take half the time of `_make`.
_call: Callable[[Any], Call] = partial(tuple.__new__, Call)
_use: Callable[[Any], Use] = partial(tuple.__new__, Use)
_MODULE_FIELDS = ("stars", "exports", "patched", "is_dynamic", "is_unread")


def encode(module: Module) -> str:
    """Of a module that is read whole."""
    scopes = [
        (
            *(s.parent.index if s.parent else 0, s.kind, s.name, s.line, s.end_line),
            *(s.bindings, s.stored, s.bases, s.decorators, s.result, s.signature),
        )
        for s in module.scopes
    ]
    rest = [getattr(module, name) for name in _MODULE_FIELDS]
    stored = (scopes, module.calls, module.uses, rest)
    try:
        return json.dumps(stored, separators=(",", ":"), check_circular=False, default=t.to_json)
    except RecursionError:
        return encode(unread(module.path))


def decode(path: str, text: str) -> Module:
    module = Module(path)
    scopes, calls, uses, rest = json.loads(text, object_hook=t.from_json)
    row: list[Any]
    for parent, kind, name, *row, signature in scopes:
        s = module.top if kind == "module" else Scope(module, module.scopes[parent], kind, name)
        s.line, s.end_line, s.bindings, s.stored, s.bases, s.decorators, s.result = row
        s.signature = signature and Signature._make(signature)
    module.calls = list(map(_call, calls))
    module.uses = {word: list(map(_use, rows)) for word, rows in uses.items()}
    for name, value in zip(_MODULE_FIELDS, rest, strict=True):
        setattr(module, name, value)
    return module
