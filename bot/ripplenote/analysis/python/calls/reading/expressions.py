"""Reads expressions into terms, noting each call and use on the way."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from ripplenote.analysis.python.calls.reading import idioms, inventory
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Call, Module, Scope
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.parsing import last_name, string_of
from ripplenote.regex import Regex

_NAME_MAKERS = ("exec", "locals", "vars")
_LOADED_MODULES = t.Attribute("sys", "modules")
_LABELS = frozenset({"__name__", "__qualname__", "__module__", "__doc__", "__code__"})
_CLASS_NAME = Regex(r"_?[A-Z]\w*[a-z]\w*")
_MAX_ELEMENTS = 300


class ExpressionReader:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.scope = module.top
        self.flags = 0
        self.uses: dict[tuple[int, Term, int], int] = {}  # The first line of each.
        # Terms added to a variable that may belong to an outer scope, not yet read whole.
        self.additions: list[tuple[Scope, str, Term]] = []
        self.patched: set[str] = set()
        self.prefixes: dict[tuple[int, str], str] = {}
        self.yielded: list[Term] = []

    def read(self, node: ast.expr) -> Term:
        return _READERS.get(type(node), ExpressionReader._other)(self, node)

    def inspect(self, node: ast.expr, flag: int = inventory.INSPECTED) -> Term:
        """Read what is only looked at."""
        parts = node.elts if isinstance(node, ast.Tuple | ast.List) else [node]
        if not all(map(_is_chain, parts)):
            return self.read(node)
        flags = self.flags
        self.flags |= flag
        term = self.read(node)
        self.flags = flags
        return term

    def bind(self, name: str, term: Term) -> None:
        self.scope.bindings.setdefault(name, []).append((self.scope.index, term))

    def use(self, term: Term, line: int, flags: int = 0) -> None:
        self.uses.setdefault((self.scope.index, term, self.flags | flags), line)

    def call(self, line: int, function: Term, arguments: tuple[Term, ...], flags: int) -> t.Result:
        calls = self.module.calls
        calls.append(Call(self.scope.index, line, function, arguments, {}, self.flags | flags))
        return t.Result(len(calls) - 1)

    def operate(self, line: int, operand: Term, method: str) -> None:
        """Note a call that syntax makes."""
        if type(operand) in (str, t.Attribute, t.Result):
            self.call(line, t.Attribute(operand, method), (), inventory.IMPLICIT)

    def assign(self, target: ast.expr, term: Term) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, term)
        elif isinstance(target, ast.Attribute):
            owner = self.read(target.value)
            self.use(t.Attribute(owner, target.attr), target.lineno, inventory.STORE)
            if not self._store_field(owner, target.attr, term):
                self.patched.add(target.attr)
        elif isinstance(target, ast.Subscript):
            container = self.read(target.value)
            key = self.read(target.slice)
            self.operate(target.lineno, container, "__setitem__")
            self._add(container, t.Mapping.of(term))
            if container == _LOADED_MODULES and (key == "__name__" or not self.scope.caller.parent):
                self.module.is_dynamic = True
        elif isinstance(target, ast.Tuple | ast.List):
            is_even = not any(isinstance(item, ast.Starred) for item in target.elts)
            for position, item in enumerate(target.elts):
                self.assign(item, t.Item(term, position) if is_even else t.Each(term))
        elif isinstance(target, ast.Starred):
            self.assign(target.value, t.Sequence.of(term))

    def _store_field(self, owner: Term, name: str, term: Term) -> bool:
        method = self.scope.holder_of(owner) if type(owner) is str else None
        if not method or not method.owner or not method.signature:
            return False
        if owner not in method.signature.positional[:1] or "staticmethod" in method.decorators:
            return False
        method.owner.stored.setdefault(name, []).append((self.scope.index, term))
        return True

    def _add(self, container: Term, contents: Term) -> None:
        if type(container) is str:
            self.additions.append((self.scope, container, contents))
        elif type(container) is t.Attribute:
            self._store_field(container.owner, container.name, contents)

    def _merge(self, target: t.Attribute, arguments: list[Term], named: Iterable[Term]) -> None:
        """`update` or `extend`. Many objects have those, so it must be on a list, set or dict."""
        owner, given = target.owner, []
        if type(owner) is str and (holder := self.scope.holder_of(owner)):
            given = holder.bindings[owner]
        elif type(owner) is t.Attribute and (cls := self.scope.caller.owner):
            given = cls.field(owner.name)
        kinds = {type(t.undeclared(term)) for _, term in given}
        if t.Mapping in kinds:
            self._add(owner, t.Mapping.of(*(t.Item(each, None) for each in arguments), *named))
        elif t.Sequence in kinds:
            self._add(owner, t.Sequence.of(*map(t.Each, arguments)))

    def _name(self, node: ast.Name) -> Term:
        self.uses.setdefault((self.scope.index, node.id, self.flags), node.lineno)
        return node.id

    def _attribute(self, node: ast.Attribute) -> Term:
        owner = self.inspect(node.value) if node.attr in _LABELS else self.read(node.value)
        if node.attr == "__class__":
            return t.ClassOf(owner)
        if node.attr == "__dict__":
            self._store_field(owner, inventory.COMPUTED, None)
        term = t.Attribute(owner, node.attr)
        self.uses.setdefault((self.scope.index, term, self.flags), node.end_lineno or node.lineno)
        return term

    def _constant(self, node: ast.Constant) -> Term:
        return t.NOTHING if node.value is None else t.BUILTIN

    def _call(self, node: ast.Call) -> Term:
        callee, line = node.func, node.lineno
        function: Term
        if type(callee) is ast.Name:
            function = callee.id
        elif type(callee) is ast.Attribute and callee.attr != "__class__":
            function = t.Attribute(self.read(callee.value), callee.attr)
            line = callee.end_lineno or line
        else:
            function = self.read(callee)
        flags, arguments, keywords = self.flags, [], {}
        for argument in node.args:
            term = self.read(argument)
            if type(argument) is ast.Starred:
                flags |= inventory.SPREAD
            elif not flags & inventory.SPREAD:
                arguments.append(term)
        for keyword in node.keywords:
            term = self.read(keyword.value)
            if keyword.arg:
                keywords[keyword.arg] = term
            else:
                flags |= inventory.SPREAD_KEYWORDS
        if function == "super":
            return t.SUPER
        calls = self.module.calls
        calls.append(Call(self.scope.index, line, function, tuple(arguments), keywords, flags))
        result = t.Result(len(calls) - 1)
        if function == "globals" or (function in _NAME_MAKERS and not self.scope.caller.parent):
            self.module.is_dynamic = True
        if type(function) is t.Attribute and function.name in ("update", "extend"):
            self._merge(function, arguments, keywords.values())
        return self._idiom(node, function, arguments, result) if arguments else result

    def _idiom(self, node: ast.Call, function: Term, arguments: list[Term], result: Term) -> Term:
        idiom = None
        if type(function) is str:
            if function in ("getattr", "hasattr", "setattr", "isinstance") and len(arguments) > 1:
                return self._reflection(node, function, arguments)
            idiom = idioms.BUILTIN_IDIOMS.get(function) or idioms.LIBRARY_IDIOMS.get(function)
        elif type(function) is t.Attribute:
            if function.name in inventory.ADDERS:
                self._add(function.owner, t.Sequence.of(arguments[-1]))
            elif function.name == "setdefault":
                self._add(function.owner, t.Mapping.of(arguments[-1]))
            elif function.owner in idioms.LIBRARIES:
                idiom = idioms.LIBRARY_IDIOMS.get(function.name)
        return idiom(node, arguments) if idiom else result

    def _reflection(self, node: ast.Call, function: str, arguments: list[Term]) -> Term:
        subject = arguments[0]
        if function == "isinstance":
            if type(subject) is str:
                self.additions.append((self.scope, subject, t.Instance(arguments[1])))
            return t.BUILTIN
        if name := string_of(node.args[1]):
            self.patched.add(name)
            found: Term = t.Attribute(subject, name)
            self.use(found, node.lineno, inventory.EXPECTS_FAILURE)
        elif prefix := idioms.read_prefix(node.args[1]) or self._prefix_in(node.args[1]):
            found = t.Prefixed(subject, prefix)
        else:
            found = None
            if function == "setattr" and not self._store_field(subject, inventory.COMPUTED, None):
                self._note_computed(subject)
        return t.Either.of(found, *arguments[2:]) if function == "getattr" else t.BUILTIN

    def _note_computed(self, subject: Term) -> None:
        """`setattr` with a computed name, on what may be this module or one of its classes."""
        source = subject
        if type(subject) is str and (holder := self.scope.holder_of(subject)):
            source = holder.bindings[subject][0][1]
        if type(source) is t.Import:
            return
        self.patched.add(inventory.COMPUTED)
        is_a_module = type(source) is t.Item and source.container == _LOADED_MODULES
        if is_a_module or not self.scope.caller.parent:
            self.module.is_dynamic = True

    def _prefix_in(self, node: ast.expr) -> str | None:
        """The known start of the string in a variable."""
        start = idioms.leftmost(node)
        return self.prefixes.get((self.scope.index, start.id)) if type(start) is ast.Name else None

    def _subscript(self, node: ast.Subscript) -> Term:
        was_dynamic = self.module.is_dynamic
        container, key = self.read(node.value), node.slice
        self.module.is_dynamic = was_dynamic  # Reading `globals()[name]` makes no names.
        is_generic = _CLASS_NAME.fullmatch(last_name(node.value))
        self.inspect(key, inventory.TYPE_ARGUMENT if is_generic else 0)
        self.operate(node.lineno, container, "__getitem__")
        if type(key) is ast.Slice:
            return container
        position = key.value if type(key) is ast.Constant else None
        return t.Item(container, position if type(position) is int and position < 99 else None)

    def _distinct(self, nodes: list[ast.expr]) -> list[Term]:
        found = list(dict.fromkeys([self.read(node) for node in nodes]))
        return found if len(found) <= _MAX_ELEMENTS else [*found[:_MAX_ELEMENTS], None]

    def _sequence(self, node: ast.List | ast.Set | ast.Tuple) -> Term:
        return t.Sequence.of(*self._distinct(node.elts))

    def _tuple(self, node: ast.Tuple) -> Term:
        if len(node.elts) > 8 or ast.Starred in map(type, node.elts):
            return self._sequence(node)
        return t.Tuple.of(*[self.read(item) for item in node.elts])

    def _dict(self, node: ast.Dict) -> Term:
        self._distinct([key for key in node.keys if key])
        return t.Mapping.of(*self._distinct(node.values), *([None] if None in node.keys else []))

    def _choice(self, node: ast.IfExp) -> Term:
        self.read(node.test)
        return t.Either.of(self.read(node.body), self.read(node.orelse))

    def _arithmetic(self, node: ast.BinOp) -> Term:
        operand: ast.expr = node
        while type(operand) is ast.BinOp:  # A loop, since sums can be thousands long.
            self.read(operand.right)
            operand = operand.left
        first = self.read(operand)
        return first if first is t.BUILTIN or type(first) is t.Sequence else None

    def _compare(self, node: ast.Compare) -> Term:
        self.inspect(node.left)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            term = self.inspect(operand)
            if type(operator) in (ast.In, ast.NotIn):
                self.operate(node.lineno, term, "__contains__")
        return t.BUILTIN

    def _walrus(self, node: ast.NamedExpr) -> Term:
        term, holder = self.read(node.value), self.scope
        while holder.kind == "inline" and holder.parent:
            holder = holder.parent
        holder.bindings.setdefault(node.target.id, []).append((self.scope.index, term))
        return term

    def _lambda(self, node: ast.Lambda) -> Term:
        outer, spec = self.scope, node.args
        self._distinct([*spec.defaults, *filter(None, spec.kw_defaults)])
        inner = self.scope = Scope(self.module, outer, "inline", "<lambda>")
        for each in (*spec.posonlyargs, *spec.args, *spec.kwonlyargs, spec.vararg, spec.kwarg):
            if each:
                self.bind(each.arg, None)
        inner.result = self.read(node.body)
        self.scope = outer
        return t.Definition(inner.index)

    def _comprehension(self, node: ast.ListComp | ast.DictComp) -> Term:
        outer = self.scope
        for loop in node.generators:
            source = self.read(loop.iter)
            self.operate(node.lineno, source, "__iter__")
            if self.scope is outer:
                # The first iterable is read outside, so it goes by a name that nothing shadows.
                self.scope = Scope(self.module, outer, "inline", "<comprehension>")
                self.scope.bindings["<source>"] = [(outer.index, source)]
                source = "<source>"
            self.assign(loop.target, t.Each(source))
            self._distinct(loop.ifs)
        inner = self.scope
        if isinstance(node, ast.DictComp):
            self.read(node.key)
            inner.result = t.Mapping.of(self.read(node.value))
        else:
            inner.result = t.Sequence.of(self.read(node.elt))
        self.scope = outer
        return t.Definition(inner.index)

    def _yield(self, node: ast.Yield | ast.YieldFrom) -> Term:
        term = self.read(node.value) if node.value else t.NOTHING
        self.yielded.append(t.Each(term) if isinstance(node, ast.YieldFrom) else term)
        return None

    def _other(self, node: ast.expr) -> Term:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.read(child)
        return t.BUILTIN if type(node) is ast.JoinedStr else None


def _is_chain(node: ast.expr) -> bool:
    """A dotted name or a literal: nothing in it is called."""
    while type(node) is ast.Attribute:
        node = node.value
    return type(node) in (ast.Name, ast.Constant)


_Reader = ExpressionReader
_READERS: dict[type, Callable[[ExpressionReader, Any], Term]] = {
    ast.Name: _Reader._name,
    ast.Attribute: _Reader._attribute,
    ast.Constant: _Reader._constant,
    ast.Call: _Reader._call,
    ast.Subscript: _Reader._subscript,
    ast.List: _Reader._sequence,
    ast.Set: _Reader._sequence,
    ast.Tuple: _Reader._tuple,
    ast.Dict: _Reader._dict,
    ast.IfExp: _Reader._choice,
    ast.BoolOp: lambda reader, node: t.Either.of(*reader._distinct(node.values)),
    ast.BinOp: _Reader._arithmetic,
    ast.Compare: _Reader._compare,
    ast.NamedExpr: _Reader._walrus,
    ast.Await: lambda reader, node: reader.read(node.value),
    ast.Starred: lambda reader, node: t.Each(reader.read(node.value)),
    ast.Lambda: _Reader._lambda,
    ast.Yield: _Reader._yield,
    ast.YieldFrom: _Reader._yield,
    **dict.fromkeys(
        (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp), _Reader._comprehension
    ),
}
