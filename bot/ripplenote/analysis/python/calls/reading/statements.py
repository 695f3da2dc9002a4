"""Reads a file's statements into facts."""

import ast
import builtins
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ripplenote.analysis.python.calls.reading import idioms, inventory, storing
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.annotations import last_name, read_annotation
from ripplenote.analysis.python.calls.reading.bodies import as_functions, cut_bodies
from ripplenote.analysis.python.calls.reading.definitions import DefinitionReader, Postponed
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope, Use
from ripplenote.analysis.python.calls.reading.terms import Term
from ripplenote.analysis.python.parsing import parse, parse_shared, string_of

BUILTIN_NAMES = frozenset(dir(builtins)) - {"_"}

_MAX_BYTES = 2_000_000
_STALE_ERRORS = frozenset(
    {"ImportError", "ModuleNotFoundError", "AttributeError", "TypeError", "NameError"}
)
_EXPECTING = ("raises", "assertRaises", "suppress")


def read_module(path: str, source: bytes) -> Module:
    if len(source) > _MAX_BYTES:
        return inventory.unread(path)
    try:
        tree = parse_shared(source, keep=False)
        reader = _StatementReader(Module(path), tree)
        reader.read_block(tree.body)
        return reader.finish()
    except (SyntaxError, RecursionError):
        return inventory.unread(path)


def read_encoded(path: str, source: bytes) -> str:
    return storing.encode(read_module(path, source))


def sketch_module(path: str, source: bytes, review: Callable[[Module], None]) -> Module:
    """Leaves function bodies for later. `review` is told when one has imports or is unreadable."""
    rest, bodies = cut_bodies(source) if len(source) <= _MAX_BYTES else (source, {})
    if bodies:
        with suppress(SyntaxError, RecursionError):
            tree = parse(rest)
            reader = _StatementReader(Module(path), tree)
            reader.cut = bodies
            reader.read_block(tree.body)
            if not reader.cut:  # Each was the whole body of a function.
                module = reader.finish()
                module.read_bodies = partial(_read_bodies, reader.postponed, review)
                for function, (body, _, annotation) in reader.postponed.items():
                    module.unread_bodies[function] = " ".join(
                        [body.text, *module.words(annotation)]
                    )
                return module
    return read_module(path, source)


def _read_bodies(
    postponed: dict[Scope, Postponed], review: Callable[[Module], None], functions: list[Scope]
) -> None:
    module = functions[0].module
    waiting = {each: postponed.pop(each) for each in sorted(functions, key=lambda f: f.line)}
    try:
        tree = parse(as_functions(each.body for each in waiting.values()))
        reader = _StatementReader(module, tree)
        nodes = (node for node in tree.body if isinstance(node, ast.FunctionDef))
        for (function, later), node in zip(waiting.items(), nodes, strict=False):
            reader.flags = later.flags
            reader.read_body(function, node.body, later.annotation)
        reader.finish()
        module.unindexed += waiting
    except (SyntaxError, RecursionError):
        module.is_unread = module.is_dynamic = True
    if module.is_unread or any("import" in each.body.text for each in waiting.values()):
        review(module)


class _StatementReader(DefinitionReader):
    def __init__(self, module: Module, tree: ast.Module) -> None:
        super().__init__(module)
        self._tree = tree
        self._shared: list[tuple[Scope, str, bool]] = []  # `global` and `nonlocal` names.

    def read_block(self, body: list[ast.stmt]) -> None:
        for node in body:
            _READERS.get(type(node), _StatementReader._other_statement)(self, node)

    def finish(self) -> Module:
        module = self.module
        for scope, name, is_global in self._shared:
            if scope.parent:
                entries = scope.bindings.pop(name, [])
                holder = None if is_global else scope.parent.holder_of(name)
                if entries:
                    (holder or module.top).bindings.setdefault(name, []).extend(entries)
        for scope, name, term in self.additions:
            if holder := scope.holder_of(name):
                holder.bindings[name].append((scope.index, term))
        for (index, term, flags), line in self.uses.items():
            if type(term) is not str:
                word = term.name if type(term) is t.Attribute else next(module.words(term))
            elif self._is_plain_local(module.scopes[index], term):
                continue
            else:
                word = term
            module.uses.setdefault(word, []).append(Use(index, line, term, flags))
        module.patched = sorted({*module.patched, *self.patched})
        if len(module.top.bindings.get("__all__", ())) != 1:
            module.exports = None
        return module

    def _is_plain_local(self, scope: Scope, name: str) -> bool:
        holder = scope.holder_of(name)
        if holder is None:
            return name in BUILTIN_NAMES
        if holder.kind in ("module", "class"):
            return False
        first = holder.bindings[name][0][1]
        return type(first) not in (t.Import, t.Definition, t.Decorated)

    def _flagged(self, flags: int, body: list[ast.stmt]) -> None:
        saved = self.flags
        self.flags |= flags
        self.read_block(body)
        self.flags = saved

    def _assign(self, node: ast.Assign) -> None:
        value, first = node.value, node.targets[0]
        was_dynamic = self.module.is_dynamic
        term = self.read(value)
        if self.module.is_dynamic and not was_dynamic and idioms.only_looks_up(node, self._tree):
            self.module.is_dynamic = False
        if type(value) is ast.Subscript and last_name(value) in ("Union", "Optional", "Annotated"):
            term = read_annotation(value)
        if type(first) is ast.Name:
            if first.id == "__all__" and isinstance(value, ast.List | ast.Tuple):
                names = [string_of(item) for item in value.elts]
                self.module.exports = list(filter(None, names)) if all(names) else None
            elif prefix := idioms.read_prefix(value):
                self.prefixes[self.scope.index, first.id] = prefix
        for target in node.targets:
            self.assign(target, term)

    def _annotated(self, node: ast.AnnAssign) -> None:
        term = self.read(node.value) if node.value else None
        if node.value and last_name(node.annotation) == "TypeAlias":
            term = read_annotation(node.value)
        elif declared := read_annotation(node.annotation):
            term = t.Declared(declared, term)
        self.assign(node.target, term)

    def _augmented(self, node: ast.AugAssign) -> None:
        term = self.read(node.value)
        if isinstance(node.target, ast.Attribute):
            self.use(t.Attribute(self.read(node.target.value), node.target.attr), node.lineno)
        self.assign(node.target, term if type(term) in (t.Sequence, t.Mapping) else t.NOTHING)

    def _return(self, node: ast.Return) -> None:
        if node.value:
            self.returned.append(self.read(node.value))

    def _raise(self, node: ast.Raise) -> None:
        if node.exc:
            term = self.read(node.exc)
            if last_name(node.exc)[:1].isupper() and not isinstance(node.exc, ast.Call):
                self.call(node.lineno, term, (), 0)
        if node.cause:
            self.read(node.cause)

    def _if(self, node: ast.If) -> None:
        saved = self.flags
        while True:  # A loop, since `elif` chains can be hundreds long.
            self.read(node.test)
            if _tests_version(node.test):
                self.flags |= inventory.EXPECTS_FAILURE
            self.read_block(node.body)
            if len(node.orelse) != 1 or not isinstance(node.orelse[0], ast.If):
                break
            node = node.orelse[0]
        self.read_block(node.orelse)
        self.flags = saved

    def _for(self, node: ast.For | ast.AsyncFor) -> None:
        source = self.inspect(node.iter)
        self.operate(node.lineno, source, "__iter__" if type(node) is ast.For else "__aiter__")
        self.assign(node.target, t.Each(source))
        self.read_block(node.body)
        self.read_block(node.orelse)

    def _with(self, node: ast.With | ast.AsyncWith) -> None:
        flags, prefix = 0, "__" if isinstance(node, ast.With) else "__a"
        for item in node.items:
            manager = self.read(item.context_expr)
            self.operate(node.lineno, manager, f"{prefix}enter__")
            self.operate(node.lineno, manager, f"{prefix}exit__")
            if item.optional_vars:
                self.assign(item.optional_vars, t.Entered(manager))
            opened = item.context_expr
            if isinstance(opened, ast.Call) and last_name(opened).startswith(_EXPECTING):
                flags |= _catching(opened.args, broad=inventory.EXPECTS_FAILURE)
        self._flagged(flags, node.body)

    def _try(self, node: ast.Try) -> None:
        flags = _catching([handler.type for handler in node.handlers], broad=inventory.CATCHES_ALL)
        self._flagged(flags, node.body)
        for handler in node.handlers:
            caught = self.read(handler.type) if handler.type else None
            if handler.name:
                self.bind(handler.name, t.Instance(caught))
            self._flagged(flags, handler.body)
        self._flagged(flags, node.orelse)
        self.read_block(node.finalbody)

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            whole, head = t.Import(0, alias.name), alias.name.partition(".")[0]
            self.use(whole, alias.lineno)
            self.bind(alias.asname or head, whole if alias.asname else t.Import(0, head))

    def _import_from(self, node: ast.ImportFrom) -> None:
        source = t.Import(node.level, node.module or "")
        self.use(source, node.lineno)
        for alias in node.names:
            if alias.name == "*":
                self.module.stars.append(source)
            else:
                term = t.Import(source.level, source.module, alias.name)
                self.use(term, alias.lineno)
                self.bind(alias.asname or alias.name, term)

    def _share(self, node: ast.Global | ast.Nonlocal) -> None:
        self._shared += [(self.scope, name, isinstance(node, ast.Global)) for name in node.names]

    def _match(self, node: ast.Match) -> None:
        subject = self.read(node.subject)
        for case in node.cases:
            if isinstance(case.pattern, ast.MatchClass) and type(subject) is str:
                narrowed = t.Instance(self.read(case.pattern.cls))
                self.additions.append((self.scope, subject, narrowed))
            for part in ast.walk(case.pattern):
                if name := getattr(part, "name", None) or getattr(part, "rest", None):
                    inner = getattr(part, "pattern", None)
                    is_typed = isinstance(inner, ast.MatchClass)
                    self.bind(name, read_annotation(inner.cls) if inner and is_typed else None)
            if case.guard:
                self.read(case.guard)
            self.read_block(case.body)

    def _other_statement(self, node: ast.stmt) -> None:
        if type(node).__name__ == "TypeAlias":  # Python 3.11 has no such class.
            alias: Any = node
            self.assign(alias.name, read_annotation(alias.value))
            return
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.read(child)
            elif isinstance(child, ast.stmt):
                self.read_block([child])


def _catching(types: list[ast.expr | None] | list[ast.expr], *, broad: int) -> int:
    names = {
        last_name(item)
        for each in types
        for item in (each.elts if isinstance(each, ast.Tuple) else [each])
    }
    flags = inventory.EXPECTS_FAILURE if names & _STALE_ERRORS else 0
    return flags | (broad if names & {"", "Exception", "BaseException"} else 0)


def _tests_version(test: ast.expr) -> bool:
    """Code under such a test may be meant for another release of what it uses."""
    if type(test) is ast.Compare:
        test = test.left
    return type(test) is ast.Constant or "version" in last_name(test).lower()


_Reader = _StatementReader
_READERS: dict[type, Callable[[_StatementReader, Any], Term]] = {
    ast.Expr: lambda reader, node: reader.read(node.value),
    ast.Assign: _Reader._assign,
    ast.AnnAssign: _Reader._annotated,
    ast.AugAssign: _Reader._augmented,
    ast.Return: _Reader._return,
    ast.Raise: _Reader._raise,
    ast.If: _Reader._if,
    ast.Import: _Reader._import,
    ast.ImportFrom: _Reader._import_from,
    ast.Match: _Reader._match,
    ast.ClassDef: _Reader.read_class,
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), _Reader.read_function),
    **dict.fromkeys((ast.For, ast.AsyncFor), _Reader._for),
    **dict.fromkeys((ast.With, ast.AsyncWith), _Reader._with),
    **dict.fromkeys((ast.Try, ast.TryStar), _Reader._try),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _Reader._share),
}
