"""Finds what uses one symbol by following its name, through every alias, from file to file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.locating.layout import folder_of, is_package, stem_of
from ripplenote.analysis.python.calls.reading import facts
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.facts import Binding, Module, Scope
from ripplenote.analysis.python.calls.resolving.dispatch import CONSTRUCTORS, may_call
from ripplenote.analysis.python.calls.resolving.sites import Link, Sites
from ripplenote.analysis.python.calls.resolving.values import (
    Container,
    Instance,
    Method,
    Prefixed,
    Producer,
    Property,
    Value,
    class_of,
)

_OWN_CLASS_WORDS = ("cls", "__class__")


@dataclass(frozen=True, slots=True)
class Trail:
    """A name to look for, and the scope that holds it, which limits where it can be met."""

    word: str
    holder: Scope
    is_local: bool = False


def files_on(sites: Sites, trail: Trail) -> set[str]:
    """The files that could refer to `trail.word`."""
    project, holder = sites.evaluator.project, trail.holder
    path = holder.module.path
    if trail.is_local or holder.kind not in ("module", "class"):
        return {path}
    units = project.units.using(path)
    if holder.kind == "class":
        for base in sites.evaluator.lineage(holder)[1:]:
            units |= {project.units.of(base.module.path)}
        return {path, *project.mentioning(words.attribute(trail.word), units)}

    def naming(name: str) -> frozenset[str]:
        dotted = project.mentioning(words.attribute(name), units)
        return dotted | project.mentioning(words.plain(name), units)

    # To reach a module's name, a file must name that module too, or lie in its package.
    is_ambient = is_package(path) or stem_of(path) == "conftest"
    inside = f"{folder_of(path)}/".lstrip("/")
    importers = naming(stem_of(path))
    stars = importers & project.mentioning(words.STAR_IMPORT, units)
    found = naming(trail.word)
    return {
        path,
        *stars,
        *(p for p in found if p in importers or (is_ambient and p.startswith(inside))),
    }


def follow(
    sites: Sites, start: list[Trail], carries: Callable[[Binding], bool]
) -> Iterator[tuple[Module, str]]:
    """Each file and word under which the thing that `start` names may appear."""
    project, trails = sites.evaluator.project, dict.fromkeys(start)
    waiting, seen = list(trails), set()
    while waiting:
        trail = waiting.pop()
        for module in project.modules(files_on(sites, trail)):
            if (module, trail.word) in seen:
                continue
            seen.add((module, trail.word))
            yield module, trail.word
            bindings = module.bindings_by_word.get(trail.word, ())
            onward = [_trail_of(binding) for binding in bindings if carries(binding)]
            if module.stars and trail.holder.kind == "module":
                onward.append(Trail(trail.word, module.top))
            for each in onward:
                if each not in trails:
                    trails[each] = None
                    waiting.append(each)


def _trail_of(binding: Binding) -> Trail:
    holder = binding.holder
    if binding.name is not None:
        return Trail(binding.name, holder)
    return Trail(holder.name, holder.parent or holder, is_local=holder.kind == "inline")


class Carries:
    """Tells whether a binding passes on the function or class being sought."""

    def __init__(self, sites: Sites, target: Scope) -> None:
        self._sites = sites
        self._target = target
        self._wants_instances = is_operator(target)

    def __call__(self, binding: Binding) -> bool:
        return any(map(self.holds, self._sites.evaluator.evaluate(binding.scope, binding.term)))

    def holds(self, value: Value) -> bool:
        target = self._target
        if value is target:
            return True
        if isinstance(value, Container | Producer | Property):
            return any(map(self.holds, _inside(value)))
        if type(value) is Instance:
            lineage = self._sites.evaluator.lineage
            return self._wants_instances and target.owner in lineage(value.cls)
        if (cls := class_of(value)) and self._wants_instances:
            return target.owner in self._sites.evaluator.lineage(cls)
        if cls and target.name not in CONSTRUCTORS:
            return False
        if not cls and type(value) not in (Method, Prefixed):
            return False
        found = self._sites.dispatch.targets(value, target)
        return any(type(each) is Method and each.function is target for each in found)


def _inside(value: Container | Producer | Property) -> tuple[Value, ...]:
    if isinstance(value, Container):
        return value.elements
    return value.results if isinstance(value, Producer) else value.getters


def is_operator(function: Scope) -> bool:
    name = function.name
    is_special = name.startswith("__") and name.endswith("__")
    return bool(function.owner) and is_special and name not in CONSTRUCTORS


def starting_trails(sites: Sites, target: Scope) -> list[Trail]:
    owner, name = target.owner, target.name
    if owner is None or target.kind != "function":
        return [Trail(name, target.parent or target)]
    ancestors = sites.evaluator.lineage(owner)
    if name not in CONSTRUCTORS and not is_operator(target):
        prefixes = [name[: end + 1] for end, letter in enumerate(name) if end and letter == "_"]
        computed = [Trail(word, cls, is_local=True) for cls in ancestors for word in prefixes]
        return [Trail(name, owner), *computed]
    # Nothing names these methods, so follow the classes that have them.
    heirs = sites.dispatch.catalogue.descendants(owner)
    trails = [Trail(name, cls, is_local=True) for cls in (*ancestors, *heirs)]
    for cls in (owner, *heirs):
        if sites.evaluator.declarer(cls, name) is owner:
            trails.append(Trail(cls.name, cls.parent or cls))
            related = sites.evaluator.lineage(cls)
            trails += (Trail(w, each, is_local=True) for each in related for w in _OWN_CLASS_WORDS)
    return trails


def links_into(sites: Sites, target: Scope) -> Iterator[Link]:
    """Calls of a function or class, and the places that take it as a value."""
    carries, done = Carries(sites, target), set()
    for module, word in follow(sites, starting_trails(sites, target), carries):
        indexes = module.calls_by_word.get(word, [])
        if is_operator(target):
            indexes = [*indexes, *module.calls_by_word.get(target.name, [])]
        for index in indexes:
            if (module, index) in done:
                continue
            done.add((module, index))
            call = module.calls[index]
            if target.kind == "class":
                scope = module.scopes[call.scope]
                if target in sites.evaluator.evaluate(scope, call.function):
                    yield Link(scope.caller, target, call.line)
            else:
                links = sites.of_call(module, call, target)
                yield from (x for x in links if x.callee is target and not x.through_closure)
        if word == target.name or target.kind == "class" or not target.owner:
            yield from _references(sites, module, word, target, carries)
    if target.parent and target.parent.kind == "function":
        yield Link(target.parent, target, target.line)


def _references(
    sites: Sites, module: Module, word: str, target: Scope, carries: Carries
) -> Iterator[Link]:
    for use in module.uses.get(word, ()):
        scope = module.scopes[use.scope]
        if use.term[0] == t.IMPORT or not may_call(scope, target):
            continue
        if target.is_property or use.term[0] == t.FIXTURE or word != target.name:
            yield from (x for x in sites.of_use(module, use, target) if x.callee is target)
        if use.flags & facts.STORE or target.is_property:
            continue
        values = sites.evaluator.evaluate(scope, use.term)
        if any(carries.holds(value) for value in values if type(value) in (Scope, Method)):
            yield Link(scope.caller, target, use.line)
