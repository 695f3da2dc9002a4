"""Keeps the cost of loading large packages down."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

# Each package, with the functions that `import openai` takes from it only to pass them on.
_DEFERRED = {
    "types": (),
    "types.shared": (),
    "lib": ("pydantic_function_tool", "pydantic_responses_function_tool"),
}


@contextmanager
def quick_imports() -> Iterator[None]:
    """Pause the garbage collector, which would scan thousands of new classes many times over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def load_openai() -> None:
    """Import openai, leaving the classes of its whole API until one is asked for.

    They are over 500 modules and most of the import's time, and our raw requests need none.
    A deferred package loads in full on the first use of a name in it, so nothing goes missing.
    """
    found = None if "openai" in sys.modules else find_spec("openai")
    if found is None or found.origin is None:
        return
    deferred = {}
    for name, functions in _DEFERRED.items():
        file = Path(found.origin).parent.joinpath(*name.split("."), "__init__.py")
        if file.is_file() and (spec := spec_from_file_location(f"openai.{name}", file)):
            package = deferred[spec.name] = module_from_spec(spec)
            vars(package).update({f: partial(_forward, package, f) for f in functions})
            vars(package)["__getattr__"] = partial(_attribute, package)
    sys.modules.update(deferred)
    with quick_imports():
        import openai  # noqa: F401
    for name, package in deferred.items():
        parent, _, child = name.rpartition(".")
        setattr(sys.modules[parent], child, package)


def _attribute(package: ModuleType, name: str) -> Any:
    # By listing, since `Batch` must not match batch.py on a disk that ignores case.
    if name.startswith("__") or f"{name}.py" in os.listdir(package.__path__[0]):
        raise AttributeError(name)  # The import system then loads that one module.
    return getattr(_loaded(package), name)


def _forward(package: ModuleType, name: str, *args: Any, **keywords: Any) -> Any:
    return getattr(_loaded(package), name)(*args, **keywords)


def _loaded(package: ModuleType) -> ModuleType:
    if vars(package).pop("__getattr__", None):
        assert package.__spec__ and package.__spec__.loader
        package.__spec__.loader.exec_module(package)
    return package
