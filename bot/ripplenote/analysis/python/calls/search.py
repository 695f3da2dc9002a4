"""Finds what uses one symbol by following its name, through every alias, from file to file."""

from collections.abc import Callable, Iterator

from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.locating.project import Project
from ripplenote.analysis.python.calls.reading import inventory
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Binding, Module, Scope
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
    function_of,
)
from ripplenote.analysis.python.imports import folder_of, is_package, stem_of
from ripplenote.records import record

# Bytes of source, and visits to a file, for each of `analysis.max_callers`.
_EACH_CALLER = (8_000, 40)
_EACH_CALLER_WHEN_LARGE = (4_000, 8)
_COMMON_NAME_FILES = 40  # Past this, a method's indirect callers are sought only near its class.
_OWN_CLASS_WORDS = ("cls", "__class__")


@record
class Trail:
    """A name to look for, and the scope that holds it, which limits where it can be met."""

    word: str
    holder: Scope
    is_local: bool = False


class Budget:
    """Limits the searches of one walk, by the source that they read and the files they visit."""

    def __init__(self, project: Project, callers: int) -> None:
        # In a large repository the walk could seldom be finished anyway, so it stops sooner.
        size, steps = _EACH_CALLER_WHEN_LARGE if project.units.is_large else _EACH_CALLER
        self._bytes, self._steps = callers * size, callers * steps
        self._overdraft = self._bytes // 2
        self._paid = set(project.read_paths)
        self.fell_short = False

    def admit(self, sites: Sites, trail: Trail, paths: set[str]) -> set[str]:
        project = sites.evaluator.project
        if len(paths) > _COMMON_NAME_FILES and trail.holder.kind == "class":
            paths = paths & _near_family(sites, trail.holder)
        if len(project.read_paths) > len(self._paid):
            self._bytes -= project.size_of(project.read_paths - self._paid)
            self._paid.update(project.read_paths)
        # Even a file that is already read can lead, through its imports, to more.
        home = {trail.holder.module.path}
        if self._bytes <= -self._overdraft and paths - home:
            self.fell_short, paths = True, paths & home
        unread = paths - self._paid
        if unread and project.size_of(unread) > self._bytes:
            self.fell_short, paths = True, paths - unread
        if len(paths) > self._steps:
            self.fell_short, paths = True, set()
        self._steps -= len(paths)
        return paths


def _near_family(sites: Sites, cls: Scope) -> set[str]:
    """For a name as common as `get`: the files that lie beside the class or name its family."""
    project, path = sites.evaluator.project, cls.module.path
    units, lineage = project.units.using(path), sites.evaluator.lineage(cls)
    found = {each.module.path for each in lineage}
    neighbours = project.units.files[project.units.of(path)]
    found.update(p for p in neighbours if folder_of(p) == folder_of(path))
    for each in lineage:
        found |= project.naming(each.name, units)
    return found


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

    # To reach a module's name, a file must name that module too, or lie in its package.
    # `import *` passes the name on, which the words of a file show without its being parsed.
    left, stars = (
        set(project.naming(trail.word, units)),
        project.mentioning(words.STAR_IMPORT, units),
    )
    found, homes, passed = {path}, [path], {path}
    left.discard(path)
    while homes and left:
        home = homes.pop()
        importers = project.naming(stem_of(home), project.units.using(home))
        users = left & importers
        if is_package(home) or stem_of(home) == "conftest":
            inside = f"{folder_of(home)}/".lstrip("/")
            users.update(each for each in left if each.startswith(inside))
        found |= users
        left -= users
        onward = (stars & (importers | users)) - passed
        passed |= onward
        homes += onward
    return found


def follow(
    sites: Sites,
    start: list[Trail],
    carries: Callable[[Binding], bool],
    budget: Budget | None = None,
) -> Iterator[tuple[Module, str]]:
    """Each file and word under which the thing that `start` names may appear."""
    project, trails = sites.evaluator.project, dict.fromkeys(start)
    waiting, seen = list(trails), set()
    while waiting:
        trail = waiting.pop()
        paths = files_on(sites, trail)
        for module in project.modules(budget.admit(sites, trail, paths) if budget else paths):
            if (module, trail.word) in seen:
                continue
            seen.add((module, trail.word))
            yield module, trail.word
            for each in map(_trail_of, filter(carries, module.bindings_of(trail.word))):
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
        self._makers: set[Scope] = set()  # Functions that return it.
        self._wants_instances = is_operator(target)

    def __call__(self, binding: Binding) -> bool:
        values = self._sites.evaluator.evaluate(binding.scope, binding.term)
        found = any(function_of(value) in self._makers or self.holds(value) for value in values)
        if found and binding.name is None:
            self._makers.add(binding.holder)
        return found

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
    return value.results if isinstance(value, Producer) else value.getters + value.setters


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


def links_into(sites: Sites, target: Scope, budget: Budget | None) -> Iterator[Link]:
    """Calls of a function or class, and the places that take it as a value."""
    carries = Carries(sites, target)
    for module, word in follow(sites, starting_trails(sites, target), carries, budget):
        indexes = module.calls_of(word)
        if is_operator(target):
            indexes = [*indexes, *module.calls_of(target.name)]
        for index in indexes:
            call = module.calls[index]
            if target.kind == "class":
                scope = module.scopes[call.scope]
                if target in sites.evaluator.evaluate(scope, call.function):
                    yield Link(scope.caller, target, call.line)
            else:
                for link in sites.of_call(module, call, target, word):
                    if link.callee is target and not link.through_closure:
                        yield link
                        if link.handed_by:
                            yield Link(link.handed_by, target, call.line)
        if not is_operator(target) or word == target.name:
            yield from _references(sites, module, word, target, carries)
    if target.parent and target.parent.kind == "function":
        yield Link(target.parent, target, target.line)


def _references(
    sites: Sites, module: Module, word: str, target: Scope, carries: Carries
) -> Iterator[Link]:
    for use in module.uses_of(word):
        scope = module.scopes[use.scope]
        is_only_named = use.flags & inventory.TYPE_ARGUMENT and not target.is_property
        if is_only_named or type(use.term) is t.Import or not may_call(scope, target):
            continue
        if target.is_property or type(use.term) is t.Fixture or word != target.name:
            yield from (x for x in sites.of_use(module, use, target) if x.callee is target)
        if (
            use.flags & inventory.STORE
            or target.is_property
            or (target.owner and word != target.name)
        ):
            continue
        if use.flags & inventory.INSPECTED and target.kind == "function":
            continue
        values = sites.evaluator.evaluate(scope, use.term)
        if any(carries.holds(value) for value in values if type(value) in (Scope, Method)):
            yield Link(scope.caller, target, use.line)
