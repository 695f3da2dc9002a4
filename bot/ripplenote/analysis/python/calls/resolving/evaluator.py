"""Evaluates terms on demand. Order is ignored: a variable holds all that it is ever given."""

from collections.abc import Callable
from typing import Any

from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.members import Members, arguments_by_name, is_bound
from ripplenote.analysis.python.calls.resolving.values import (
    FOREIGN,
    UNKNOWN,
    Argument,
    Container,
    Instance,
    Method,
    Opaque,
    Prefixed,
    Producer,
    Property,
    Subclass,
    Super,
    Value,
    Values,
    class_of,
    function_of,
    is_unknown,
    merge,
)
from ripplenote.analysis.python.imports import folders_above, join

_MAX_NEARBY_CALLS = 8


class Evaluator(Members):
    def evaluate(self, scope: Scope, term: Term) -> Values:
        try:
            if type(term) is str:
                return self.lookup(scope, term)
            return _RULES[type(term)](self, scope, term) if term else UNKNOWN
        except RecursionError:
            return UNKNOWN

    def _all(self, scope: Scope, group: t.Group) -> Values:
        return merge([self.evaluate(scope, term) for term in group.parts])

    def _call(self, scope: Scope, term: t.Result) -> Values:
        module = scope.module
        call = module.calls[term.call]
        site = (module.scopes[call.scope], call)
        return self.remember(
            (module, term.call),
            lambda: merge([self.result(f, site) for f in self.evaluate(site[0], call.function)]),
        )

    def _item(self, scope: Scope, term: t.Item) -> Values:
        found, position = [], term.position
        for value in self.evaluate(scope, term.container):
            if type(value) is Container:
                placed = () if position is None else value.positions[position:]
                found.append(placed[0] if placed else value.elements)
            elif type(value) is Instance:
                found.append(_held(value, self.special((value,), "__getitem__")))
            else:
                found.append((value,) if class_of(value) else _contents(value))
        return merge(found) or UNKNOWN

    def _each(self, scope: Scope, term: t.Each) -> Values:
        found = []
        for value in self.evaluate(scope, term.source):
            if type(value) is Instance and value.contents:
                found.append(value.contents + UNKNOWN)
                continue
            for source in (
                self.special((value,), "__iter__") if type(value) is Instance else [value]
            ):
                if type(source) is Container:
                    found.append(UNKNOWN if source.is_mapping else source.elements)
                elif type(source) is Instance:
                    found.append(_held(source, self.special((source,), "__next__")))
                else:
                    found.append(_contents(source))
        return merge(found) or UNKNOWN

    def _entered(self, scope: Scope, term: t.Entered) -> Values:
        found = []
        for value in self.evaluate(scope, term.source):
            if type(value) is Instance:
                names = [n for n in ("__enter__", "__aenter__") if self.declarer(value, n)]
                found.append(self.special((value,), names[0]) if names else (value,))
            else:
                # A generator under `contextmanager` gives what it yields.
                found.append(value.elements if type(value) is Container else (value,))
        return merge(found)

    def _instance(self, scope: Scope, term: t.Instance) -> Values:
        found = self._instances(self.evaluate(scope, term.cls))
        contents = tuple(v for v in self.evaluate(scope, term.contents) if type(v) is Instance)
        if contents and len(found) == 1 and type(found[0]) is Instance:
            return (Instance(found[0].cls, contents=contents),)
        return found

    def _instances(self, types: Values) -> Values:
        found: list[Values] = []
        for value in types:
            if type(value) in (Scope, Subclass):
                cls = class_of(value)
                found.append((Instance(cls),) if cls else UNKNOWN)
            elif type(value) is Container and value.positions:
                found.append(self._instances(value.elements))
            else:
                found.append((value,))  # An alias, which is read as an annotation already.
        return merge(found)

    def _declared(self, scope: Scope, term: t.Declared) -> Values:
        declared, source = self.evaluate(scope, term.annotation), term.value
        if any(map(_is_vague, declared)):
            return merge([declared, self.evaluate(scope, source)])
        if type(source) is t.Parameter:
            return (*declared, Argument(scope.module.scopes[source.scope], source.name, True))
        if any(type(value) is Container or value is Opaque.FOREIGN for value in declared):
            inferred = self.evaluate(scope, source)
            return merge([declared, tuple(v for v in inferred if not is_unknown(v))])
        return declared

    def _definition(self, scope: Scope, term: t.Definition) -> Values:
        defined = scope.module.scopes[term.scope]
        return self.returned(defined) if defined.name == "<comprehension>" else (defined,)

    def _decorated(self, scope: Scope, term: t.Decorated) -> Values:
        """The definition itself, which is what people mean, and any wrapper put around it."""
        plain = self.evaluate(scope, term.definition)
        if any(class_of(value) for value in plain):
            return plain
        return merge(
            [plain, tuple(v for v in self.evaluate(scope, term.applied) if function_of(v))]
        )

    def _fixed(self, scope: Scope, term: t.Fixed) -> Values:
        if term == t.BUILTIN:
            return FOREIGN
        cls: Scope | None = scope
        while cls and cls.kind != "class":
            cls = cls.parent
        if cls is None:
            return UNKNOWN
        return (Super(cls) if term == t.SUPER else Instance(cls, is_self=True),)

    def _class_of(self, scope: Scope, term: t.ClassOf) -> Values:
        owners = self.evaluate(scope, term.source)
        return merge([(Subclass(v.cls),) if type(v) is Instance else _contents(v) for v in owners])

    def _prefixed(self, scope: Scope, term: t.Prefixed) -> Values:
        classes = filter(None, map(class_of, self.evaluate(scope, term.owner)))
        return (*(Prefixed(cls, term.name) for cls in classes), *UNKNOWN)

    def fixtures(self, scope: Scope, term: t.Fixture) -> list[Scope]:
        """The pytest fixture that a parameter asks for, if there is one."""
        name, asker = term.name, scope.module.scopes[term.scope]
        shared = (join(folder, "conftest.py") for folder in folders_above(scope.module.path))
        holders = [*(self.lineage(asker.owner) if asker.owner else ()), scope.module.top]
        holders += (self.project.module(p).top for p in shared if p in self.project.imports.files)
        for holder in holders:
            if name in holder.bindings:
                for function in map(function_of, self.bound(holder, name)):
                    if function and function is not asker and "fixture" in function.decorators:
                        return [function]
        return []

    def _fixture(self, scope: Scope, term: t.Fixture) -> Values:
        for fixture in self.fixtures(scope, term):
            if type(t.undeclared(fixture.returns)) is t.Sequence:
                return self.evaluate(fixture, t.Each(fixture.returns))
            return self.returned(fixture)
        return self._parameter(scope, term)

    def _parameter(self, scope: Scope, term: t.Parameter) -> Values:
        return (Argument(scope.module.scopes[term.scope], term.name),)

    def passed_nearby(self, argument: Argument) -> Values:
        """What calls in its own file pass for a parameter. Other files would cost a search."""
        return self.remember(argument, lambda: self._passed(argument))

    def _passed(self, argument: Argument) -> Values:
        function, found = argument.function, []
        module = function.module
        owner = function.owner if function.name == "__init__" else None
        indexes = module.calls_of((owner or function).name)
        for index in indexes[:_MAX_NEARBY_CALLS]:
            call = module.calls[index]
            scope = module.scopes[call.scope]
            for callee in self.evaluate(scope, call.function):
                if callee is owner or function_of(callee) is function:
                    passed = arguments_by_name(function, call, callee is owner or is_bound(callee))
                    found.append(self.evaluate(scope, passed.get(argument.name)))
        groups = (self.passed_nearby(v) if type(v) is Argument else (v,) for v in merge(found))
        return tuple(value for value in merge(groups) if type(value) not in (Opaque, Method))

    def _tuple(self, scope: Scope, term: t.Tuple) -> Values:
        positions = tuple(self.evaluate(scope, item) for item in term.parts)
        return (Container(merge(positions), positions=positions),)


def _is_vague(value: Value) -> bool:
    """Whether an annotation leaves open which code will run."""
    if type(value) is Instance:
        return value.cls.is_protocol
    return type(value) is Producer or is_unknown(value)


def _contents(value: Value) -> Values:
    return () if type(value) is Argument and value.is_declared else UNKNOWN


def _held(owner: Instance, values: Values) -> Values:
    """What `owner` gave out. A container from outside the repository can still hold our objects."""
    if values == FOREIGN or any(map(is_unknown, values)):
        return merge([values, owner.contents, UNKNOWN])
    return values


_RULES: dict[type, Callable[[Evaluator, Scope, Any], Values]] = {
    t.Attribute: lambda e, scope, term: e.attribute(e.evaluate(scope, term.owner), term.name),
    t.Result: Evaluator._call,
    t.Item: Evaluator._item,
    t.Each: Evaluator._each,
    t.Either: Evaluator._all,
    t.Sequence: lambda e, scope, term: (Container(e._all(scope, term)),),
    t.Tuple: Evaluator._tuple,
    t.Mapping: lambda e, scope, term: (Container(e._all(scope, term), is_mapping=True),),
    t.Instance: Evaluator._instance,
    t.Declared: Evaluator._declared,
    t.Import: Evaluator.imported,
    t.Definition: Evaluator._definition,
    t.Decorated: Evaluator._decorated,
    t.Parameter: Evaluator._parameter,
    t.Entered: Evaluator._entered,
    t.Returning: lambda e, scope, term: (Producer(e.evaluate(scope, term.source)),),
    t.Fixed: Evaluator._fixed,
    t.ClassOf: Evaluator._class_of,
    t.Prefixed: Evaluator._prefixed,
    t.Fixture: Evaluator._fixture,
    t.Property: lambda e, scope, term: (
        Property(e.evaluate(scope, term.getter), e.evaluate(scope, term.setter)),
    ),
}
