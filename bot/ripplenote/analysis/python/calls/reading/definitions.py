"""Reads `def` and `class` statements."""

import ast
from abc import ABC, abstractmethod
from typing import NamedTuple

from ripplenote.analysis.python.calls.reading import inventory
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.annotations import last_name, read_annotation
from ripplenote.analysis.python.calls.reading.bodies import Body
from ripplenote.analysis.python.calls.reading.expressions import ExpressionReader
from ripplenote.analysis.python.calls.reading.inventory import Kind, Module, Scope, Signature
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.parsing import Function

_TAKE_CLASS = frozenset({"__new__", "__init_subclass__", "__class_getitem__"})
_MARKERS = frozenset({"staticmethod", "classmethod", "property", "setter", "getter", "deleter"})


class Postponed(NamedTuple):
    body: Body
    flags: int
    annotation: Term  # Of the result.


class DefinitionReader(ExpressionReader, ABC):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.returned: list[Term] = []
        self.cut: dict[int, Body] = {}  # By the line of the `pass` that stands in for each.
        self.postponed: dict[Scope, Postponed] = {}

    @abstractmethod
    def read_block(self, body: list[ast.stmt]) -> None: ...

    def read_class(self, node: ast.ClassDef) -> None:
        generic = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
        bases = [self.read(base) for base in generic]
        keywords = {keyword.arg: self.read(keyword.value) for keyword in node.keywords}
        outer, inner = self.scope, self._define(node, "class")
        inner.bases = bases
        if "metaclass" in keywords:
            self.call(
                node.lineno, keywords["metaclass"], (), inventory.SPREAD | inventory.SPREAD_KEYWORDS
            )
            inner.bindings[inventory.METACLASS] = [(outer.index, keywords["metaclass"])]
        self.scope = inner
        self.read_block(node.body)
        self.scope = outer

    def read_function(self, node: Function) -> None:
        is_outermost = len(node.body) == 1 and not self.scope.caller.parent
        body = self.cut.pop(node.body[0].lineno, None) if is_outermost else None
        if any(last_name(decorator) == "overload" for decorator in node.decorator_list):
            return
        spec = node.args
        positional = [*spec.posonlyargs, *spec.args]
        given = [
            *zip(reversed(positional), reversed(spec.defaults), strict=False),
            *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
        ]
        defaults = {each.arg: self.read(default) for each, default in given if default}
        inner = self._define(node, "function")
        inner.signature = Signature(
            tuple(each.arg for each in positional),
            len(spec.posonlyargs),
            tuple(each.arg for each in spec.kwonlyargs),
            tuple(each.arg for each in (*positional, *spec.kwonlyargs) if each.arg not in defaults),
            spec.vararg is not None,
            spec.kwarg is not None,
        )
        outer, self.scope = self.scope, inner
        self._bind_parameters(node, defaults, outer)
        self.scope = outer
        declared = read_annotation(node.returns)
        if body:
            self.postponed[inner] = Postponed(body, self.flags, declared)
        else:
            self.read_body(inner, node.body, declared)

    def read_body(self, function: Scope, body: list[ast.stmt], declared: Term) -> None:
        saved = self.scope, self.flags, self.returned, self.yielded
        self.scope, self.returned, self.yielded = function, [], []
        self.read_block(body)
        results = t.Sequence.of(*self.yielded) if self.yielded else t.Either.of(*self.returned)
        function.result = t.Declared(declared, results) if declared else results
        self.scope, self.flags, self.returned, self.yielded = saved

    def _define(self, node: Function | ast.ClassDef, kind: Kind) -> Scope:
        inner = Scope(self.module, self.scope, kind, node.name)
        inner.line, inner.end_line = node.lineno, node.end_lineno or node.lineno
        inner.decorators = [last_name(decorator) for decorator in node.decorator_list]
        for each in getattr(node, "type_params", ()):
            inner.bindings[each.name] = [(inner.index, None)]
        term: Term = t.Definition(inner.index)
        for decorator in reversed(node.decorator_list):
            if last_name(decorator) not in _MARKERS:
                function = decorator.id if type(decorator) is ast.Name else self.read(decorator)
                applied = self.call(decorator.lineno, function, (term,), inventory.DECORATOR)
                term = t.Decorated(term, applied)
        self.bind(node.name, term)
        return inner

    def _bind_parameters(self, node: Function, defaults: dict[str, Term], outer: Scope) -> None:
        inner, spec = self.scope, node.args
        named = [*spec.posonlyargs, *spec.args]
        if inner.owner and named and "staticmethod" not in inner.decorators:
            takes_class = "classmethod" in inner.decorators or node.name in _TAKE_CLASS
            self.bind(named.pop(0).arg, t.ClassOf(t.SELF) if takes_class else t.SELF)
        takes_fixtures = "fixture" in inner.decorators or node.name.startswith("test")
        for each in (*named, *spec.kwonlyargs):
            term: Term = t.Parameter(each.arg, inner.index)
            if takes_fixtures and each.arg not in defaults:
                term = t.Fixture(each.arg, inner.index)
                self.use(term, each.lineno)
            entries = [(inner.index, term)]
            if declared := read_annotation(each.annotation):
                # The annotation is read outside, where a parameter cannot shadow its names.
                entries = [(outer.index, t.Declared(declared, term))]
            if each.arg in defaults:
                entries.append((outer.index, defaults[each.arg]))
            inner.bindings[each.arg] = entries
        if spec.vararg:
            self.bind(spec.vararg.arg, t.Sequence.of(read_annotation(spec.vararg.annotation)))
        if spec.kwarg:
            self.bind(spec.kwarg.arg, t.Mapping.of(read_annotation(spec.kwarg.annotation)))
