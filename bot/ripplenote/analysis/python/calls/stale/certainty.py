"""When the code as written is the whole story: nothing adds names or arguments at run time."""

import builtins
import importlib

from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import COMPUTED, METACLASS, Module, Scope
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.values import (
    FOREIGN,
    Argument,
    Instance,
    Subclass,
    Super,
    Value,
    Values,
    class_of,
)
from ripplenote.analysis.roles import role_of
from ripplenote.regex import Regex
from ripplenote.text import decode

_KEEP_MEMBERS = frozenset({"dataclass", "final", "total_ordering", "define", "frozen", "s"})
_STRING_START = Regex(r"""['"](\w+)""")
_INTERCEPTORS = ("__getattr__", "__getattribute__")
# Harmless to import, so that we can see what their classes offer.
_INSPECTED = frozenset(
    {"abc", "argparse", "ast", "collections", "collections.abc", "contextlib", "enum", "io", "json"}
    | {"logging", "reprlib", "textwrap", "threading", "typing", "unittest"}
)


def certain(values: Values) -> Values:
    """Without the stand-in for an annotated parameter, whose annotation is among the values."""
    return tuple(v for v in values if not (type(v) is Argument and v.is_declared))


def _standard_object(scope: Scope, term: Term) -> object:
    """The object of the standard library that `term` names, if it is one that we inspect."""
    if type(term) is str:
        holder = scope.holder_of(term)
        if holder is None:
            return None if scope.module.stars else getattr(builtins, term, None)
        (_, term), *others = holder.bindings[term]
        if others or type(term) is not t.Import or term.level or term.module not in _INSPECTED:
            return None
        module = importlib.import_module(term.module)
        return getattr(module, term.name, None) if term.name else module
    if type(term) is t.Attribute:
        return getattr(_standard_object(scope, term.owner), term.name, None)
    return None


def _computes_names(cls: Scope) -> bool:
    return COMPUTED in cls.fields or COMPUTED in cls.module.mentioning(COMPUTED).patched


class Certainty:
    def __init__(self, base: PythonCallGraph, head: PythonCallGraph) -> None:
        sites = head.sites
        self._base = base
        self._evaluator = sites.evaluator
        self._catalogue = sites.dispatch.catalogue
        self._project = sites.evaluator.project

    def module_lacks(self, module: Module, name: str) -> bool:
        """As seen from another module."""
        return "__getattr__" not in module.top.bindings and self.globals_lack(module, name)

    def globals_lack(self, module: Module, name: str, seen: tuple[Module, ...] = ()) -> bool:
        if module.is_dynamic or name in module.top.bindings:
            return False
        if self._project.imports.child(module.path, name):
            return False
        sources = [v for star in module.stars for v in self._evaluator.evaluate(module.top, star)]
        return all(
            isinstance(source, Scope)
            and (
                source.module in seen
                or (source.module.exports is not None and name not in source.module.exports)
                or self.globals_lack(source.module, name, (*seen, module))
            )
            for source in sources
        )

    def object_lacks(self, owner: Value, name: str, *, was_renamed: bool) -> bool:
        cls = class_of(owner)
        if cls is None or name.endswith("__"):
            return False
        lineage = self._evaluator.lineage
        family = [cls]
        if type(owner) in (Subclass, Super) or (type(owner) is Instance and not owner.exact):
            family += self._catalogue.descendants(cls)
        related = {each for member in family for each in lineage(member)}
        suppliers = related - set(family) if type(owner) is Super else related
        if any(name in each.bindings or each.field(name) for each in suppliers):
            return False
        # A class with no constructor may be a mixin, which counts on its heirs' other bases.
        relevant = lineage(cls) if self._evaluator.declarer(cls, "__init__") else related
        # A private method that could be renamed was no override of an outside class's.
        is_own = was_renamed and name.startswith("_") and type(owner) is not Super
        return all(self._is_plain(each, name, was_renamed=was_renamed) for each in relevant) and (
            is_own or not any(self.may_inherit(each, name) for each in relevant)
        )

    def _is_plain(self, cls: Scope, name: str, *, was_renamed: bool) -> bool:
        unknown = set(cls.decorators) - _KEEP_MEMBERS
        if unknown and not (was_renamed and all(self._adds_no(name, cls, d) for d in unknown)):
            return False
        if self._may_compute(cls, name):
            return False
        if any(each in cls.bindings or each in cls.fields for each in _INTERCEPTORS):
            return False
        hooks: tuple[str, ...] = (name, "__getattr__")
        if not (was_renamed and name.startswith("_")) or self._metaclass_quotes(cls, name):
            hooks += ("__new__", "__init__")
        return not cls.is_protocol and not self._metaclass_has(cls, hooks)

    def _adds_no(self, name: str, cls: Scope, decorator: str) -> bool:
        """Whether a class's decorator could not supply `name`."""
        values = self._evaluator.evaluate(cls.parent or cls, decorator)
        if values == FOREIGN:
            return name.startswith("_")  # A library knows nothing of our private names.
        if len(values) != 1 or not isinstance(values[0], Scope):
            return False
        source = decode(self._project.tree.read(values[0].module.path) or b"")
        return not any(word in source for word in (name, *_INTERCEPTORS))

    def _may_compute(self, cls: Scope, name: str) -> bool:
        """Whether code that sets attributes by computed names could set this one."""
        if not _computes_names(cls):
            return False
        former = self._base.scopes(cls.id)
        if not any(map(_computes_names, former)):
            return True
        # It stood beside the definition before, so it would need the name from a string.
        source = self._project.tree.read(cls.module.path) or b""
        texts = set(_STRING_START.findall(decode(source)))
        cuts = (end + 1 for end, letter in enumerate(name) if letter == "_")
        return name in texts or any(name[:cut] in texts and name[cut:] in texts for cut in cuts)

    def may_inherit(self, cls: Scope, name: str) -> bool:
        """Whether a direct base from outside the repository could supply `name`."""
        if cls.is_protocol:
            return True  # What stands in for a protocol need not follow it.
        for base in self._evaluator.foreign_bases(cls):
            known = _standard_object(cls.parent or cls, base)
            if not isinstance(known, type) or any(hasattr(known, n) for n in (name, "__getattr__")):
                return True
        return False

    def _metaclass_quotes(self, cls: Scope, name: str) -> bool:
        """To put a name in a class, a metaclass needs it in a string."""
        metas = self._evaluator.bound(cls, METACLASS) if METACLASS in cls.bindings else ()
        line = (
            each for meta in map(class_of, metas) if meta for each in self._evaluator.lineage(meta)
        )
        sources = (decode(self._project.tree.read(each.module.path) or b"") for each in line)
        texts = {text for source in sources for text in _STRING_START.findall(source)}
        return any(name.startswith(text) for text in texts if text.strip("_"))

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
        return not declarer.is_protocol and not any(
            self.may_inherit(each, name) for each in earlier
        )

    def is_patched(self, name: str, home: Module, user: Module) -> bool:
        """Whether code sets `name` from outside, or tests for it. A test's patch ends with it."""
        paths = self._project.mentioning(
            words.attribute(name), self._project.units.using(home.path)
        )
        sources = self._project.modules(path for path in paths if role_of(path) != "test")
        shared = self._project.modules(path for path in paths if path.endswith("conftest.py"))
        return any(name in each.mentioning(name).patched for each in (user, *sources, *shared))
