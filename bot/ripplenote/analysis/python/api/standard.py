"""What the classes of the standard library give to their subclasses."""

import builtins
import importlib

# A name from the analysed code picks the module, so only harmless ones may be imported.
_MODULES = frozenset(
    {"argparse", "ast", "asyncio", "cmd", "collections", "collections.abc", "configparser"}
    | {"contextlib", "html.parser", "http.server", "importlib.abc", "io", "json", "logging"}
    | {"logging.handlers", "queue", "socketserver", "string", "textwrap", "threading", "unittest"}
)


def standard_class(dotted_name: str) -> type | None:
    module, _, name = dotted_name.rpartition(".")
    if module and module not in _MODULES:
        return None
    found = getattr(importlib.import_module(module) if module else builtins, name, None)
    return found if isinstance(found, type) else None


def provides(cls: type, name: str) -> bool:
    """Attributes that a constructor sets, and methods that are looked up by a prefix, count."""
    codes = (getattr(vars(owner).get("__init__"), "__code__", None) for owner in cls.__mro__)
    is_dispatched = name.startswith(("visit_", "do_")) and cls.__module__ != "builtins"
    return hasattr(cls, name) or is_dispatched or any(name in c.co_names for c in codes if c)
