"""Questions that a file cannot answer alone: who subclasses this, and who defines that name."""

from collections import defaultdict
from collections.abc import Iterable

from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.calls.resolving.evaluator import Evaluator

_MAX_DEFINING_FILES = 12


class Catalogue:
    """Answers by searching for words, or from memory once it has been shown every file."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._project = evaluator.project
        self._is_complete = False
        self._children: dict[Scope, list[Scope]] = defaultdict(list)
        self._derived: dict[tuple[Module, str], dict[Scope, list[Scope]]] = {}
        self._families: dict[Scope, list[Scope]] = {}
        self._functions: dict[str, list[Scope]] = defaultdict(list)
        self._methods: dict[tuple[str, frozenset[str]], list[Scope]] = {}

    def complete(self, modules: Iterable[Module]) -> None:
        self._is_complete = True
        self._children.clear()
        self._functions.clear()
        for module in modules:
            for scope in module.scopes:
                if scope.kind == "function":
                    self._functions[scope.name].append(scope)
                elif scope.kind == "class":
                    for base in self._evaluator.bases(scope):
                        self._children[base].append(scope)

    def descendants(self, cls: Scope) -> list[Scope]:
        if cls not in self._families:
            found = {cls: None}
            waiting = [cls]
            while waiting:
                fresh = [each for each in self._direct(waiting.pop()) if each not in found]
                found.update(dict.fromkeys(fresh))
                waiting += fresh
            self._families[cls] = list(found)[1:]
        return self._families[cls]

    def _direct(self, cls: Scope) -> list[Scope]:
        if not self._is_complete and cls not in self._children:
            project, path = self._project, cls.module.path
            paths = project.mentioning(words.inherited(cls.name), project.units.using(path))
            if cls.is_nested:  # No other file can name it.
                paths &= {path}
            self._children[cls] = self.children_in(cls, paths)
        return self._children.get(cls, [])

    def children_in(self, cls: Scope, paths: Iterable[str]) -> list[Scope]:
        modules = self._project.modules(paths)
        return [child for each in modules for child in self._by_base(each, cls.name).get(cls, ())]

    def _by_base(self, module: Module, name: str) -> dict[Scope, list[Scope]]:
        """The classes that give `name` or an alias as a base, by each base that they have."""
        if (module, name) not in self._derived:
            aliases = {binding.name for binding in module.bindings_of(name)} | {name}
            named = {s for alias in aliases if alias for s in module.classes_based_on(alias)}
            found = defaultdict(list)
            for scope in sorted(named, key=lambda scope: scope.line):
                for base in dict.fromkeys(self._evaluator.bases(scope)):
                    found[base].append(scope)
            self._derived[module, name] = found
        return self._derived[module, name]

    def methods_named(self, name: str, viewer: str) -> list[Scope]:
        """Those that code in the file `viewer` could meet; none when the name is too common."""
        project = self._project
        units = project.units.used_by(viewer)
        if (name, units) not in self._methods:
            if self._is_complete:
                known = self._functions.get(name, [])
                found = [f for f in known if project.units.of(f.module.path) in units]
                is_common = len({f.module for f in found}) > _MAX_DEFINING_FILES
            else:
                paths = project.mentioning(words.defined(name), units)
                is_common = len(paths) > _MAX_DEFINING_FILES
                modules = [] if is_common else project.modules(paths)
                scopes = (
                    scope for each in modules for scope in each.mentioning(f"def {name}").scopes
                )
                found = [s for s in scopes if s.name == name and s.kind == "function"]
            self._methods[name, units] = [] if is_common else [f for f in found if f.owner]
        return self._methods[name, units]
