"""Looks up attributes, and what calling a value returns."""

from abc import abstractmethod

from ripplenote.analysis.python.calls.reading.inventory import Call, Scope
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.calls.resolving.names import Names
from ripplenote.analysis.python.calls.resolving.values import (
    FOREIGN,
    UNKNOWN,
    Argument,
    Container,
    Instance,
    Method,
    Opaque,
    Producer,
    Property,
    Subclass,
    Super,
    Value,
    Values,
    class_of,
    function_of,
    merge,
)
from ripplenote.analysis.python.imports import Namespace

Receiver = Instance | Subclass | Super | Scope
Site = tuple[Scope, Call]


class Members(Names):
    @abstractmethod
    def passed_nearby(self, argument: Argument) -> Values: ...

    def attribute(self, owners: Values, name: str) -> Values:
        if len(owners) == 1:
            return self._attribute(owners[0], name)
        return merge([self._attribute(owner, name) for owner in owners])

    def _attribute(self, owner: Value, name: str) -> Values:
        if type(owner) is Opaque:
            return (owner,)
        if type(owner) is Argument:
            if owner.is_declared:
                return ()
            return merge([self.attribute(self.passed_nearby(owner), name), UNKNOWN])
        if type(owner) is Container:
            return _container_method(owner, name)
        if type(owner) is Namespace or (type(owner) is Scope and owner.kind == "module"):
            return self.exported(owner, name) or UNKNOWN
        if isinstance(owner, Instance | Subclass | Super | Scope) and (cls := class_of(owner)):
            return self.remember((owner, ".", name), lambda: self._member(owner, cls, name))
        return UNKNOWN

    def _member(self, owner: Receiver, cls: Scope, name: str) -> Values:
        found: list[Values] = []
        for value in self.declared(owner, name):
            function = function_of(value)
            is_read = function and function.is_property and type(owner) in (Instance, Super)
            getters = value.getters if type(value) is Property else (value,) if is_read else ()
            if getters:
                bound = (Method(g, owner, name) for g in map(function_of, getters[:1]) if g)
                found += (self.result(getter, None) for getter in bound)
            elif function and function is value:
                found.append((Method(function, owner, name),))
            else:
                found.append((value,))
        if type(owner) is not Super:
            fields = (each for each in self.lineage(cls) if each.field(name))
            found += (self._field(each, name) for each in fields)
        return merge(found) or (FOREIGN if self._is_foreign(owner, cls, name) else UNKNOWN)

    def _is_foreign(self, owner: Receiver, cls: Scope, name: str) -> bool:
        if self.declarer(owner, name):
            return False
        return self.has_foreign_base(cls) or name.startswith("__")

    def _field(self, cls: Scope, name: str) -> Values:
        return self.remember((cls, "self", name), lambda: self.gather(cls, cls.field(name)))

    def declarer(self, owner: Value, name: str) -> Scope | None:
        """The class whose body supplies `name` to `owner`."""
        if cls := class_of(owner):
            for each in self.lineage(cls)[type(owner) is Super :]:
                if name in each.bindings:
                    return each
        return None

    def declared(self, owner: Value, name: str) -> Values:
        holder = self.declarer(owner, name)
        return self.bound(holder, name) if holder else ()

    def special(self, owners: Values, name: str) -> Values:
        """What a method such as `__enter__` returns."""
        methods = self.attribute(owners, name)
        return merge([self.result(method, None) for method in methods])

    def result(self, callee: Value, site: Site | None) -> Values:
        if type(callee) is Producer:
            return callee.results
        if type(callee) is Subclass:
            return (Instance(callee.cls),)
        if type(callee) is Instance:
            methods = [m for m in self.attribute((callee,), "__call__") if type(m) is Method]
            return merge([self.result(method, site) for method in methods]) or UNKNOWN
        if type(callee) is Argument and callee.is_declared:
            return ()
        function = callee.function if type(callee) is Method else callee
        if type(function) is not Scope:
            return FOREIGN if callee is Opaque.FOREIGN else UNKNOWN
        if function.kind == "class":
            return (Instance(function, exact=True),)
        returned = self.returned(function)
        return merge([self._in_context(value, function, callee, site) for value in returned])

    def returned(self, function: Scope) -> Values:
        return self.remember(function, lambda: self.evaluate(function, function.returns))

    def _in_context(
        self, value: Value, function: Scope, callee: Value, site: Site | None
    ) -> Values:
        """Put this call's receiver and arguments in place of `self` and of parameters."""
        if type(value) is Instance and value.is_self and type(callee) is Method:
            receiver = callee.receiver
            if type(receiver) is Instance and value.cls in self.lineage(receiver.cls):
                return (receiver,)
        elif type(value) is Argument and value.function is function and site:
            scope, call = site
            passed = arguments_by_name(function, call, is_bound(callee))
            if value.name in passed:
                return self.evaluate(scope, passed[value.name])
            return () if value.is_declared else UNKNOWN
        return (value,)


def is_bound(callee: Value) -> bool:
    """Whether the first parameter is filled by the receiver."""
    if type(callee) is not Method or "staticmethod" in callee.function.decorators:
        return False
    if callee.name == "__new__":
        return type(callee.receiver) is Instance
    return type(callee.receiver) in (Instance, Super) or "classmethod" in callee.function.decorators


def arguments_by_name(function: Scope, call: Call, bound: bool) -> dict[str, Term]:
    names = function.signature.positional[bound:] if function.signature else ()
    return dict(zip(names, call.arguments, strict=False), **call.keywords)


def _container_method(container: Container, name: str) -> Values:
    elements = container.elements
    if name in ("get", "pop", "popleft", "setdefault"):
        return (Producer(elements or UNKNOWN),)
    if name == "values":
        return (Producer((Container(elements),)),)
    if name == "items":
        pair = Container(elements + UNKNOWN, positions=(UNKNOWN, elements))
        return (Producer((Container((pair,)),)),)
    return (Producer((container,) if name == "copy" else UNKNOWN),)
