"""How one public object at the head fails the users of its earlier self."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.change import Break
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.python.api.bindings import Class, Import, Value
from ripplenote.analysis.python.api.calling import (
    call_parameters,
    decorators_of,
    generated_parameters,
    kind_of,
    opaque_decorators,
)
from ripplenote.analysis.python.api.classes import (
    abstract_members,
    is_left_to_subclasses,
    is_only_declared,
)
from ripplenote.analysis.python.api.defaults import is_same_default
from ripplenote.analysis.python.api.objects import (
    ENUM_BASES,
    PLAIN_BASES,
    Object,
    Objects,
    builtin_class,
)
from ripplenote.analysis.python.api.parameters import parameter_breaks
from ripplenote.analysis.python.api.surface import is_overload
from ripplenote.analysis.python.entry_points.decorators import is_registration
from ripplenote.analysis.python.parsing import Function, parameters_of, text_of

_MAX_NESTING = 8
# The special methods that give a class an ability which `object` lacks.
_PROTOCOLS = frozenset(
    f"__{name}__"
    for group in (
        ("call", "iter", "next", "len", "getitem", "setitem", "delitem", "await", "fspath"),
        ("enter", "exit", "aenter", "aexit", "aiter", "anext", "add", "sub", "mul", "and", "or"),
    )
    for name in group
)
_READ_ALIKE = {"property", "attribute"}
_COROUTINES = ("Awaitable", "Coroutine")
_AWAITABLES = (*_COROUTINES, "Future", "Task", "Deferred", "Async")


class Comparison:
    def __init__(self, base: Objects, head: Objects, was_offered: Callable[[Object], bool]) -> None:
        self._base, self._head, self._was_offered = base, head, was_offered
        self._open: list[Object] = []

    def breaks(self, olds: Sequence[Object], news: Sequence[Object], name: str) -> list[Break]:
        """Where a name has several definitions, it is broken only if it is in every case."""
        cases = [list(self._compare(old, new, name)) for old in olds for new in news]
        if not cases:
            return []
        return [item for item in cases[0] if all(item in case for case in cases[1:])]

    def _compare(self, old: Object, new: Object, name: str) -> Iterator[Break]:
        before, after = kind_of(old), kind_of(new)
        had_value = isinstance(old.binding, Value) and old.binding.expression
        if had_value and is_only_declared(self._head, new):
            yield Break(new.id, Difference(Kind.NO_VALUE), name)
        if not before or not after:
            return
        if before != after:
            is_disguised = any(
                isinstance(item.binding, Function)
                and kind != "property"
                and opaque_decorators(item)
                for item, kind in ((old, before), (new, after))
            )
            if not is_disguised and {before, after} != _READ_ALIKE:
                yield Break(new.id, Difference(Kind.OTHER_KIND, old=before, new=after), name)
        elif before == "class":
            if old not in self._open and len(self._open) < _MAX_NESTING:
                self._open.append(old)
                yield from self._classes(old, new, name)
                self._open.pop()
        elif before in ("function", "method"):
            yield from self._functions(old, new, name)

    def _functions(self, old: Object, new: Object, name: str) -> Iterator[Break]:
        # A framework calls a route or a command, and a new decorator may adapt old calls.
        if any(map(is_registration, getattr(old.binding, "decorator_list", ()))):
            return
        if any(_may_adapt(item) for item in opaque_decorators(old) ^ opaque_decorators(new)):
            return
        was_async, is_async = (isinstance(i.binding, ast.AsyncFunctionDef) for i in (old, new))
        # A decorator that comes or goes with the keyword is what made up for it.
        # Nobody awaits a context manager, so it changes only if it was one of the other sort.
        marks = decorators_of(old) | decorators_of(new)
        is_entered = "asynccontextmanager" in marks and "contextmanager" not in marks
        is_alike = opaque_decorators(old) == opaque_decorators(new) and not is_entered
        if was_async != is_async and is_alike:
            if is_async and not _returns(old, _COROUTINES):
                yield Break(new.id, Difference(Kind.ASYNC), name)
            elif was_async and not _returns(new, _AWAITABLES):
                yield Break(new.id, Difference(Kind.SYNC), name)
        unbound = {"staticmethod", "classmethod"}
        if decorators_of(old) & unbound and not decorators_of(new) & unbound:
            yield Break(new.id, Difference(Kind.NEEDS_INSTANCE), name)
        yield from self._parameters(old, call_parameters(old), new, call_parameters(new), name)

    def _parameters(
        self,
        old: Object,
        before: Sequence[Parameter] | None,
        new: Object,
        after: Sequence[Parameter] | None,
        name: str,
    ) -> Iterator[Break]:
        def same_default(difference: Difference) -> bool:
            return is_same_default(self._base, old, self._head, new, difference)

        def texts() -> tuple[str, str]:
            return _from_its_name(self._base, old), _from_its_name(self._head, new)

        if before is not None and after is not None and before != after:
            for difference in parameter_breaks(before, after, texts, same_default):
                if not _overloads_required(self._base, old, difference):
                    yield Break(new.id, difference, name)

    def _classes(self, old: Object, new: Object, name: str) -> Iterator[Break]:
        lost = self._lost_bases(old, new)
        direct = [a for a in lost if not any(a in self._base.lineage(b)[1:] for b in lost)]
        for base in direct:
            yield Break(new.id, Difference(Kind.BASE_REMOVED, base.short_name), name)
        yield from self._constructors(old, new, name)
        yield from self._newly_abstract(old, new, name)
        seen = set()
        left_behind: dict[Object, list[Break]] = defaultdict(list)
        for owner in self._base.lineage(old):
            for member, bindings in owner.scope.names.items():
                is_public = not member.startswith("_") or member in _PROTOCOLS
                is_promised = member not in owner.scope.incidental
                is_promised &= not isinstance(bindings[0], Import)
                if is_public and is_promised and member not in seen and owner not in lost:
                    found = self._members(old, new, member, f"{name}.{member}")
                    if giver := self._former_giver(old, new, owner, member):
                        left_behind[giver] += found
                    else:
                        yield from found
                seen.add(member)
        for giver, losses in left_behind.items():
            if len(losses) == 1:
                yield from losses
            elif giver not in direct:
                members = tuple(item.name.rpartition(".")[2] for item in losses)
                difference = Difference(Kind.BASE_REMOVED, giver.short_name)
                yield Break(new.id, difference, name, members=members)

    def _former_giver(self, old: Object, new: Object, owner: Object, member: str) -> Object | None:
        """The base with which a member left the class, though its `owner` still defines it."""
        if owner == old or self._head.member(new, member):
            return None
        if not any(member in c.scope.names for c in self._head.lookup(owner.path, owner.name)):
            return None
        kept = {item.id for item in self._head.lineage(new)}
        gone = (item for item in self._base.lineage(old)[1:] if item.id not in kept)
        giver = next((item for item in gone if owner in self._base.lineage(item)), None)
        # A private name would tell users nothing.
        return None if not giver or giver.short_name.startswith("_") else giver

    def _newly_abstract(self, old: Object, new: Object, name: str) -> Iterator[Break]:
        now = abstract_members(self._head, new)
        for member in sorted(now and now - abstract_members(self._base, old)):
            olds, added = self._base.member(old, member), self._head.member(new, member)[0]
            if member.startswith("_") and member not in _PROTOCOLS:
                continue
            if not olds:
                difference = Difference(Kind.ABSTRACT_ADDED, member)
                yield Break(added.id.rpartition(".")[0], difference, name)
            # An outside base may have asked for it all along.
            elif olds[0].path and not is_left_to_subclasses(self._base, olds[0]):
                yield Break(added.id, Difference(Kind.DEFAULT_REMOVED), f"{name}.{member}")

    def _members(self, old: Object, new: Object, member: str, name: str) -> Iterator[Break]:
        olds, news = self._base.member(old, member), self._head.member(new, member)
        if not news:
            yield Break(olds[0].id, Difference(Kind.REMOVED), name)
        elif _is_settable(self._base, old, member) and _is_read_only(self._head, new, member):
            yield Break(news[0].id, Difference(Kind.READ_ONLY), name)
        else:
            is_override = member not in old.scope.names and member in new.scope.names
            was_stub = is_override and all(_ignores_the_rest(self._base, item) for item in olds)
            for found in self.breaks(olds, news, name):
                if not (was_stub and found.difference.kind is Kind.CATCH_ALL_REMOVED):
                    yield found

    def _constructors(self, old: Object, new: Object, name: str) -> Iterator[Break]:
        (was, before), (now, after) = _constructor(self._base, old), _constructor(self._head, new)
        if any(_may_adapt(item) for item in opaque_decorators(was) ^ opaque_decorators(now)):
            return
        for found in self._parameters(was, before, now, after, name):
            yield replace(found, name=f"{name}.{now.short_name}") if now != new else found

    def _lost_bases(self, old: Object, new: Object) -> list[Object]:
        now = self._head.lineage(new)
        before = self._base.lineage(old)
        names = {item.short_name for item in now}
        builtins = [cls for item in now if (cls := builtin_class(item))]
        strangers = names - {item.short_name for item in before} - PLAIN_BASES
        has_stranger = any(
            not item.path and item.short_name in strangers and not builtin_class(item)
            for item in now
        )

        def is_kept(base: Object) -> bool:
            if base.short_name in ENUM_BASES:
                return has_stranger or not names.isdisjoint(ENUM_BASES)
            if base.short_name in names or base.short_name in PLAIN_BASES:
                return True
            if (cls := builtin_class(base)) and any(issubclass(item, cls) for item in builtins):
                return True
            if not base.path:  # A new base from another library may derive from it.
                return has_stranger
            # Its name may now be a shim, or an alias of a class that is still inherited.
            successors = self._head.lookup(base.path, base.name)
            return any(
                item in now or not item.path or isinstance(item.binding, Value)
                for item in successors
            )

        public = (item for item in before[1:] if item.name and not item.short_name.startswith("_"))
        # A base that users were never shown matters only for the members that it gave.
        lost = (item for item in public if not is_kept(item))
        return [item for item in lost if not item.path or self._was_offered(item)]


def _constructor(objects: Objects, item: Object) -> tuple[Object, Sequence[Parameter] | None]:
    """What runs when the class is called, with its parameters if they can be known."""
    for owner in objects.lineage(item):
        if not isinstance(owner.binding, Class):
            if owner.short_name in PLAIN_BASES:
                continue
            return item, None
        for special in ("__init__", "__new__"):
            if special in owner.scope.names:
                methods = objects.member(owner, special)
                return methods[0], call_parameters(methods[0]) if len(methods) == 1 else None
        if opaque_decorators(owner):
            break
    return item, generated_parameters(objects, item)


def _from_its_name(objects: Objects, item: Object) -> str:
    written = "".join(map(ast.unparse, objects.functions_as_written(item)[-1:]))
    return written.partition(f"def {item.short_name}")[2]


def _is_settable(objects: Objects, cls: Object, member: str) -> bool:
    owner = next(item for item in objects.lineage(cls) if member in item.scope.names)
    return member in owner.scope.settable


def _is_read_only(objects: Objects, cls: Object, member: str) -> bool:
    found = objects.member(cls, member)
    is_property = all(decorators_of(item) == {"property"} for item in found)
    return is_property and not _is_settable(objects, cls, member)


def _ignores_the_rest(objects: Objects, method: Object) -> bool:
    """Whether it takes `*args` and `**kwargs` and reads neither, so that any override fits."""
    for node in objects.functions_as_written(method)[-1:]:
        if node.args.vararg and node.args.kwarg:
            read = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            return read.isdisjoint((node.args.vararg.arg, node.args.kwarg.arg))
    return False


def _may_adapt(decorator: str) -> bool:
    words = ("deprecat", "renam", "alias", "compat", "legacy", "sync", "inject", "pass_", "arg")
    return any(word in decorator.lower() for word in (*words, "param", "dispatch", "wraps"))


def _overloads_required(objects: Objects, item: Object, difference: Difference) -> bool:
    """Whether the overloads, which are what callers saw, required the parameter already."""
    if difference.kind not in (Kind.REQUIRED_ADDED, Kind.NOW_REQUIRED):
        return False
    overloads = list(map(parameters_of, filter(is_overload, objects.functions_as_written(item))))
    required = ({p.name for p in each if p.default is None} for each in overloads)
    return bool(overloads) and all(difference.name in names for names in required)


def _returns(item: Object, types: Sequence[str]) -> bool:
    returns = getattr(item.binding, "returns", None)
    text = text_of(returns)
    return any(word in text for word in types)
