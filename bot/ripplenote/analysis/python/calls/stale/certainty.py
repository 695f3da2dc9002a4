"""When the code as written is the whole story: nothing adds names or arguments at run time."""

import builtins

from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.facts import COMPUTED, METACLASS, Module, Scope
from ripplenote.analysis.python.calls.resolving.sites import Sites
from ripplenote.analysis.python.calls.resolving.values import (
    Argument,
    Instance,
    Subclass,
    Super,
    Value,
    Values,
    class_of,
)
from ripplenote.analysis.roles import role_of

_KEEP_SIGNATURE = frozenset(
    {"staticmethod", "classmethod", "abstractmethod", "final", "override", "no_type_check"}
    | {"contextmanager", "asynccontextmanager", "cache", "lru_cache", "deprecated"}
)
_KEEP_MEMBERS = frozenset({"dataclass", "final", "total_ordering", "define", "frozen", "s"})
_INTERCEPTORS = ("__getattr__", "__getattribute__", COMPUTED)


def certain(values: Values) -> Values:
    """Without the stand-in for an annotated parameter, whose annotation is among the values."""
    return tuple(v for v in values if not (type(v) is Argument and v.is_declared))


class Certainty:
    def __init__(self, sites: Sites) -> None:
        self._evaluator = sites.evaluator
        self._catalogue = sites.dispatch.catalogue
        self._project = sites.evaluator.project

    def module_lacks(self, module: Module, name: str, seen: tuple[Module, ...] = ()) -> bool:
        if module.is_dynamic or not module.top.bindings.keys().isdisjoint((name, "__getattr__")):
            return False
        if self._project.layout.child(module.path, name):
            return False
        sources = [v for star in module.stars for v in self._evaluator.evaluate(module.top, star)]
        return all(
            isinstance(source, Scope)
            and (source.module in seen or self.module_lacks(source.module, name, (*seen, module)))
            for source in sources
        )

    def object_lacks(self, owner: Value, name: str) -> bool:
        cls = class_of(owner)
        if cls is None or name.endswith("__"):
            return False
        lineage = self._evaluator.lineage
        family = [cls]
        if type(owner) in (Subclass, Super) or (type(owner) is Instance and not owner.exact):
            family += self._catalogue.descendants(cls)
        related = {each for member in family for each in lineage(member)}
        if type(owner) is Super:
            suppliers = related - set(family)
            return not any(name in each.bindings for each in suppliers) and all(
                self._is_plain(each, name) for each in related
            )
        return all(
            name not in each.bindings and name not in each.fields and self._is_plain(each, name)
            for each in related
        )

    def _is_plain(self, cls: Scope, name: str) -> bool:
        if cls.module.is_dynamic or not _KEEP_MEMBERS.issuperset(cls.decorators):
            return False
        if any(each in cls.bindings or each in cls.fields for each in _INTERCEPTORS):
            return False
        if self._metaclass_has(cls, (name, "__new__", "__init__", "__getattr__")):
            return False
        return not self.may_inherit(cls, name)

    def may_inherit(self, cls: Scope, name: str) -> bool:
        """Whether a direct base from outside the repository could supply `name`."""
        if any("Protocol" in cls.module.words(base) for base in cls.bases):
            return True  # What stands in for a protocol need not follow it.
        for base in self._evaluator.foreign_bases(cls):
            is_builtin = type(base) is str and not cls.holder_of(base)
            known = getattr(builtins, base, None) if is_builtin else None
            if known is None or hasattr(known, name):
                return True
        return False

    def _metaclass_has(self, cls: Scope, names: tuple[str, ...]) -> bool:
        for _, term in cls.bindings.get(METACLASS, ()):
            if "ABCMeta" in cls.module.words(term):
                continue
            for meta in map(class_of, self._evaluator.bound(cls, METACLASS)):
                if meta is None or any(self._evaluator.declarer(meta, name) for name in names):
                    return True
        return False

    def constructs_plainly(self, cls: Scope) -> bool:
        """Whether calling `cls` hands its arguments to the `__init__` that is written."""
        lineage = self._evaluator.lineage(cls)
        if any(self._metaclass_has(each, ("__call__",)) for each in lineage):
            return False
        for each in lineage:
            if "__init__" in each.bindings:
                is_kept = {"final", "total_ordering"}.issuperset(each.decorators)
                return is_kept and not self._evaluator.declarer(cls, "__new__")
            if each.decorators:  # It may write an `__init__`, as `dataclass` does.
                return False
        return False

    def is_reached_first(self, owner: Value, name: str) -> bool:
        """Whether no outside base can come before the method that was found."""
        cls, declarer = class_of(owner), self._evaluator.declarer(owner, name)
        if cls is None or declarer is None:
            return False
        lineage = self._evaluator.lineage(cls)
        earlier = lineage[: lineage.index(declarer)]
        is_protocol = any("Protocol" in declarer.module.words(base) for base in declarer.bases)
        return not is_protocol and not any(self.may_inherit(each, name) for each in earlier)

    def keeps_signature(self, function: Scope) -> bool:
        """Whether its decorators, if any, leave the arguments that it takes as they are."""
        if _KEEP_SIGNATURE.issuperset(function.decorators):
            return True
        holder = function.parent or function
        applied = [
            self._evaluator.evaluate(holder, term[2]) == (function,) and term[1][0] == t.DEFINITION
            for _, term in holder.bindings.get(function.name, ())
            if term and term[0] == t.DECORATED
        ]
        return bool(applied) and all(applied)

    def is_patched(self, name: str, home: Module, user: Module) -> bool:
        """Whether code sets `name` from outside, or tests for it. A test's patch ends with it."""
        paths = self._project.mentioning(
            words.attribute(name), self._project.units.using(home.path)
        )
        sources = self._project.modules(path for path in paths if role_of(path) != "test")
        shared = self._project.modules(path for path in paths if path.endswith("conftest.py"))
        return any(name in module.patched for module in (user, *sources, *shared))
