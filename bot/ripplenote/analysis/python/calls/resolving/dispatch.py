"""Which functions calling a value can run: overrides, constructors, and guesses by name."""

import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePath

from ripplenote.analysis.python.calls.reading.inventory import Call, Scope
from ripplenote.analysis.python.calls.resolving.binding import misfit
from ripplenote.analysis.python.calls.resolving.catalogue import Catalogue
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator
from ripplenote.analysis.python.calls.resolving.values import (
    Instance,
    Method,
    Prefixed,
    Subclass,
    Super,
    Value,
    class_of,
    function_of,
)
from ripplenote.analysis.roles import role_of

CONSTRUCTORS = ("__new__", "__init__", "__post_init__")

_MAX_GUESSES = 3
_STANDARD_TYPES = (str, bytes, list, dict, set, io.TextIOWrapper, re.Match, PurePath)
# On an unknown receiver these are far more often the standard library's than the project's.
_STANDARD_METHODS = frozenset(name for each in _STANDARD_TYPES for name in dir(each))


@cache
def _is_support(path: str) -> bool:
    return role_of(path) in ("test", "example", "docs")


def may_call(caller: Scope, callee: Scope) -> bool:
    """A test's subclass or callback does not make the library depend on the test."""
    return _is_support(caller.module.path) or not _is_support(callee.module.path)


class Dispatch:
    """Given `only`, a question is about that one function, and other overrides are not sought."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.catalogue = Catalogue(evaluator)
        self._meetings: dict[tuple[Scope, Scope, bool], bool] = {}
        self._overrides: dict[tuple[Scope, str, bool], list[Scope]] = {}

    def targets(self, callee: Value, only: Scope | None = None) -> Iterator[Method | Scope]:
        if type(callee) is Method:
            yield callee
            yield from self.overrides(callee.receiver, callee.name, only)
        elif type(callee) is Instance:
            yield from self.methods(callee, "__call__", only)
        elif type(callee) is Prefixed:
            for name in self._prefixed_names(callee, only):
                yield from self.methods(Instance(callee.cls), name, only)
        elif cls := class_of(callee):
            made = Instance(cls, exact=type(callee) is not Subclass)
            for name in CONSTRUCTORS:
                yield from self.methods(made, name, only)
        elif function := function_of(callee):
            yield function

    def methods(self, receiver: Value, name: str, only: Scope | None) -> Iterator[Method]:
        if isinstance(receiver, Instance | Subclass | Super | Scope):
            for function in filter(None, map(function_of, self.evaluator.declared(receiver, name))):
                yield Method(function, receiver, name)
            yield from self.overrides(receiver, name, only)

    def overrides(self, receiver: Value, name: str, only: Scope | None) -> list[Method]:
        if not isinstance(receiver, Instance | Subclass | Super):
            return []
        if type(receiver) is Instance and receiver.exact:
            return []
        is_super = type(receiver) is Super
        if only is not None and only.owner:
            if only.name != name or not self._serves(only, receiver.cls, is_super):
                return []
            return [Method(only, receiver, name)]
        if only is not None:
            return []
        return [
            Method(f, receiver, name) for f in self._all_overrides(receiver.cls, name, is_super)
        ]

    def _supplier(self, heir: Scope, cls: Scope, name: str, is_super: bool) -> Scope | None:
        """The class that supplies `name` to code in `cls`, when `self` is an `heir`."""
        lineage = self.evaluator.lineage(heir)
        start = lineage.index(cls) + 1 if is_super and cls in lineage else 0
        return next((each for each in lineage[start:] if name in each.bindings), None)

    def _all_overrides(self, cls: Scope, name: str, is_super: bool) -> list[Scope]:
        key = (cls, name, is_super)
        if key not in self._overrides:
            heirs = self.catalogue.descendants(cls)
            suppliers = dict.fromkeys(self._supplier(heir, *key) for heir in heirs)
            values = (v for each in suppliers if each for v in self.evaluator.bound(each, name))
            self._overrides[key] = [f for f in map(function_of, values) if f and f.name == name]
        return self._overrides[key]

    def _serves(self, method: Scope, cls: Scope, is_super: bool) -> bool:
        """Whether `method` can be what code that expects a `cls` gets."""
        owner, lineage = method.owner, self.evaluator.lineage
        if owner is None or owner in lineage(cls):
            return False
        if cls in lineage(owner):
            return not is_super
        # They meet only in a class that inherits from both, as a mixin and its host do.
        key = (method, cls, is_super)
        if key not in self._meetings:
            heirs = (heir for heir in self.catalogue.descendants(owner) if cls in lineage(heir))
            suppliers = (self._supplier(heir, cls, method.name, is_super) for heir in heirs)
            self._meetings[key] = owner in suppliers
        return self._meetings[key]

    def _prefixed_names(self, callee: Prefixed, only: Scope | None) -> list[str]:
        if only:
            names = [only.name]
        else:
            family = (*self.evaluator.lineage(callee.cls), *self.catalogue.descendants(callee.cls))
            names = sorted({name for cls in family for name in cls.bindings})
        return [name for name in names if name.startswith(callee.prefix)]

    def guesses(self, scope: Scope, name: str, call: Call | None) -> list[Scope]:
        """The methods that `unknown.name(...)` may mean, or with no call, the properties."""
        if name in _STANDARD_METHODS or name.startswith("__"):
            return []
        found = [
            method
            for method in self.catalogue.methods_named(name, scope.module.path)
            if method.is_property == (call is None) and may_call(scope, method)
            if not _is_support(method.module.path) or method.module is scope.module
            if not (call and method.signature)
            or not misfit(method.signature, call, bound="staticmethod" not in method.decorators)
        ]
        return found if len({method.id for method in found}) <= _MAX_GUESSES else []
