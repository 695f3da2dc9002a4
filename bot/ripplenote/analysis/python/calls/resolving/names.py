"""Looks up variables, imports and class hierarchies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable

from ripplenote.analysis.python.calls.locating.project import Project
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.calls.reading.statements import BUILTIN_NAMES
from ripplenote.analysis.python.calls.reading.terms import Import, Term
from ripplenote.analysis.python.calls.resolving.values import FOREIGN, UNKNOWN, Values, merge
from ripplenote.analysis.python.imports import Location, Namespace

_MAX_DEPTH = 30
_EMPTY_BASES = frozenset({"object", "ABC", "Generic", "Protocol"})


class Names(ABC):
    def __init__(self, project: Project) -> None:
        self.project = project
        self._known: dict[Hashable, Values] = {}
        self._open: set[Hashable] = set()
        self._lineages: dict[Scope, tuple[Scope, ...]] = {}
        self._foreign_bases: dict[Scope, list[Term]] = {}

    @abstractmethod
    def evaluate(self, scope: Scope, term: Term) -> Values: ...

    def remember(self, key: Hashable, compute: Callable[[], Values]) -> Values:
        """Compute once. A question that leads back to itself adds nothing to its own answer."""
        found = self._known.get(key)
        if found is None:
            if key in self._open:
                return ()
            if len(self._open) >= _MAX_DEPTH:
                return UNKNOWN
            self._open.add(key)
            try:
                found = self._known[key] = compute()
            finally:
                self._open.remove(key)
        return found

    def bound(self, holder: Scope, name: str) -> Values:
        """Everything that is ever assigned to one variable."""
        found = self._known.get((holder, name))
        if found is None:
            if holder.kind == "module":
                holder.module.read_additions(name)
            return self.remember((holder, name), lambda: self.gather(holder, holder.bindings[name]))
        return found

    def gather(self, holder: Scope, entries: list[tuple[int, Term]]) -> Values:
        scopes = holder.module.scopes
        return merge([self.evaluate(scopes[index], term) for index, term in entries])

    def lookup(self, scope: Scope, name: str) -> Values:
        holder = scope.holder_of(name)
        if holder and holder.kind == "class" and (holder, name) in self._open and holder.parent:
            holder = holder.parent.holder_of(name)  # As in `parse = parse` in a class body.
        if holder:
            return self.bound(holder, name)
        found = self._starred(scope.module, name) if scope.module.stars else ()
        return found or (FOREIGN if name in BUILTIN_NAMES else UNKNOWN)

    def opened(self, location: Location | None) -> Values:
        if location is None:
            return FOREIGN
        return (self.project.module(location).top if isinstance(location, str) else location,)

    def imported(self, scope: Scope, term: Import) -> Values:
        location = self.project.imports.find(scope.module.path, term.module, term.level)
        if term.name is None or location is None:
            return self.opened(location)
        parent = self.project.module(location).top if isinstance(location, str) else location
        return self.exported(parent, term.name) or UNKNOWN

    def exported(self, parent: Scope | Namespace, name: str) -> Values:
        """An attribute of a module; empty when it has none of that name."""
        if isinstance(parent, Namespace):
            child = self.project.imports.child(parent, name)
            return self.opened(child) if child else ()
        module = parent.module
        if name in parent.bindings and (found := self.bound(parent, name)):
            return found
        if child := self.project.imports.child(module.path, name):
            return self.opened(child)
        return self._starred(module, name) if module.stars else ()

    def _starred(self, module: Module, name: str) -> Values:
        def search() -> Values:
            for star in reversed(module.stars):
                for source in self.evaluate(module.top, star):
                    if not isinstance(source, Scope):
                        continue
                    listed = source.module.exports
                    is_offered = name[0] != "_" if listed is None else name in listed
                    if is_offered and (found := self.exported(source, name)):
                        return found
            return ()

        return self.remember((module, name), search)

    def bases(self, cls: Scope) -> list[Scope]:
        found, foreign = [], []
        for term in cls.bases:
            values = self.evaluate(cls.parent or cls, term)
            classes = [v for v in values if type(v) is Scope and v.kind == "class" and v is not cls]
            found += classes
            is_plain = bool(_EMPTY_BASES.intersection(cls.module.words(term)))
            if not is_plain and (not classes or len(classes) < len(values)):
                foreign.append(term)
        self._foreign_bases[cls] = foreign
        return found

    def lineage(self, cls: Scope) -> tuple[Scope, ...]:
        """The method resolution order, as far as it lies in the repository."""
        if cls not in self._lineages:
            self._lineages[cls] = (cls,)  # What a circular hierarchy sees.
            inherited = [each for base in self.bases(cls) for each in self.lineage(base)]
            # Keeping each class's last place equals C3 for all but contrived hierarchies.
            order = dict.fromkeys(each for each in reversed(inherited) if each is not cls)
            self._lineages[cls] = (cls, *reversed(order))
        return self._lineages[cls]

    def has_foreign_base(self, cls: Scope) -> bool:
        return any(map(self.foreign_bases, self.lineage(cls)))

    def foreign_bases(self, cls: Scope) -> list[Term]:
        """The direct bases that lie outside the repository, or cannot be worked out."""
        self.lineage(cls)
        return self._foreign_bases.get(cls, [])
