"""Where Python code raises, warns of a deprecation, or marks one."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.contracts.errors.values import Mark, Site
from ripplenote.analysis.contracts.literals import Literals
from ripplenote.analysis.python.parsing import (
    Function,
    argument,
    assigned_names,
    dotted,
    last_name,
    parse_shared,
    statements,
)
from ripplenote.records import record
from ripplenote.regex import Regex

_NO_FAILURE = Regex(r"AssertionError|Stop\w*Iteration|\w*Exit|Abort|Skip\w*|\w*Redirect\w*")
_CATCHES_ALL = {"", "Exception", "BaseException"}
_DIRECTIVE = Regex(r"(?m)^\.\. deprecated::.*((?:\n[ \t]+\S.*)*)")
_PART = Regex(r"(?i)\b(param|arg|keyword|attr|option|pass)")
_NAMED = Regex(r"(?:[*`'\"]|\d\s+|\b[Tt]he )(\w+)")  # Marked up, or a sentence's subject.
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.Is: ast.IsNot,
    ast.In: ast.NotIn,
}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}


@record
class _Context:
    classes: str = ""  # With a dot after each.
    function: str = ""  # Qualified within its file.
    tests: tuple[ast.expr, ...] = ()
    guard: ast.expr | None = None
    is_plain: bool = True  # Whether `tests` are all that leads here.
    caught: str = ""
    handled: frozenset[str] = frozenset()
    is_setter: bool = False  # Under the property's name, its error would seem to come of reading.


def read_errors(path: str, source: bytes) -> Iterator[Site]:
    module = parse_shared(source)
    literals = Literals(module)
    for node, context, earlier in _walk(module.body, _Context()):
        if isinstance(node, ast.Assert):
            yield _site(node, replace(context, guard=node.test), "", literals.message(node.msg))
        elif isinstance(node, ast.Expr) and dotted(node.value) == "abort":
            yield _site(node, context, "", "")  # Flask's, which a `raise` may take the place of.
        elif isinstance(node, ast.Raise):
            call = node.exc if isinstance(node.exc, ast.Call) else None
            error = _error_class(node.exc)
            message = _message(call, earlier, literals) if call else ""
            is_told = bool(error or message) and not _NO_FAILURE.fullmatch(error)
            is_told = is_told and not context.is_setter
            is_leaving = context.handled.isdisjoint({error, *_CATCHES_ALL})
            is_guarded = bool(context.guard or context.caught)
            yield _site(node, context, error, message, tells=is_told and is_leaving and is_guarded)


def read_warnings(path: str, source: bytes) -> Iterator[Site]:
    module = parse_shared(source)
    literals = Literals(module)
    for node, context, earlier in _walk(module.body, _Context()):
        call = node.value if isinstance(node, ast.Expr) else None
        if isinstance(call, ast.Call) and re.search("warn|deprecated", last_name(call)):
            message = _message(call, earlier, literals)
            given = [call, *call.args, *(item.value for item in call.keywords)]
            named = " ".join(f"{dotted(item)} {dotted(literals.follow(item))}" for item in given)
            is_about = re.search(r"(?i)deprecat|RemovedIn", named) or "deprecated" in message
            if is_about and not re.search("filter|catch", last_name(call)):
                yield _site(node, context, "", message, tells=True)


def read_marks(path: str, source: bytes) -> Iterator[Mark]:
    module = parse_shared(source)
    return _marks(module.body, "", Literals(module))


def _marks(body: Sequence[ast.stmt], prefix: str, literals: Literals) -> Iterator[Mark]:
    for node in statements(body):
        if not isinstance(node, Function | ast.ClassDef):
            continue
        name, decorators = prefix + node.name, {last_name(d): d for d in node.decorator_list}
        text = ast.get_docstring(node) or ""
        directive = _DIRECTIVE.search(text)
        if mark := decorators.get("deprecated"):
            given = argument(mark, 0, "reason", "message") if isinstance(mark, ast.Call) else None
            yield Mark(name, mark.lineno, literals.message(given), "overload" in decorators)
        elif directive and not _is_about_a_part(directive[0], node):
            yield Mark(name, node.lineno, directive[1])
        if isinstance(node, ast.ClassDef):
            yield from _marks(node.body, f"{name}.", literals)


def _is_about_a_part(note: str, node: Function | ast.ClassDef) -> bool:
    """Whether a docstring's note may deprecate only a parameter or an attribute."""
    parts = {item.arg for item in ast.walk(node) if isinstance(item, ast.arg)}
    if isinstance(node, ast.ClassDef):
        parts.update(name for item in node.body for name in assigned_names(item))
    return bool(_PART.search(note)) or not parts.isdisjoint(_NAMED.findall(note))


def _walk(
    body: Sequence[ast.stmt], context: _Context
) -> Iterator[tuple[ast.stmt, _Context, Sequence[ast.stmt]]]:
    """Each simple statement, with what leads to it and the few statements before it."""
    read = 0
    for index, node in enumerate(body):
        if hasattr(node, "body") or isinstance(node, ast.Match):
            if context.tests and isinstance(node, ast.If):
                context = _still_true(context, body[read:index])
                read = index
            for block, inner in _blocks(node, context):
                yield from _walk(block, inner)
            if context.tests and _may_leave(node):
                context = replace(context, is_plain=False)
        else:
            yield node, context, body[max(index - 3, 0) : index]


def _may_leave(node: ast.stmt) -> bool:
    """Then the tests around it no longer tell when the next statement runs."""
    exits = (isinstance(item, ast.Return | ast.Continue | ast.Break) for item in ast.walk(node))
    return not isinstance(node, Function) and any(exits)


def _still_true(context: _Context, since: Sequence[ast.stmt]) -> _Context:
    """Without the tests of names that have been given a new value `since`."""
    names = (item for node in since for item in ast.walk(node) if isinstance(item, ast.Name))
    rebound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    tests = (
        test
        for test in context.tests
        if not any(isinstance(item, ast.Name) and item.id in rebound for item in ast.walk(test))
    )
    return replace(context, tests=tuple(tests))


def _blocks(node: ast.stmt, outer: _Context) -> Iterator[tuple[list[ast.stmt], _Context]]:
    if isinstance(node, ast.ClassDef):
        yield node.body, _Context(f"{outer.classes}{node.name}.", outer.function)
    elif isinstance(node, Function):
        name = f"{outer.function}.{outer.classes}{node.name}".removeprefix(".")
        is_setter = any(last_name(each) in ("setter", "deleter") for each in node.decorator_list)
        yield node.body, _Context(function=name, is_setter=is_setter)
    elif isinstance(node, ast.If):
        yield node.body, replace(outer, tests=(*outer.tests, node.test), guard=node.test)
        last, ruled_out = node, [_negated(node.test)]
        while len(last.orelse) == 1 and isinstance(following := last.orelse[0], ast.If):
            last = following
            ruled_out.append(_negated(last.test))
            # As after an early return, the cases before it go without saying.
            yield last.body, replace(outer, tests=(*outer.tests, last.test), guard=last.test)
        yield last.orelse, replace(outer, tests=(*outer.tests, *ruled_out), guard=last.test)
    elif isinstance(node, ast.Try | ast.TryStar):
        kinds = [[last_name(n) for n in getattr(h.type, "elts", [h.type])] for h in node.handlers]
        yield node.body, replace(outer, handled=outer.handled.union(*kinds))
        for handler, names in zip(node.handlers, kinds, strict=True):
            yield handler.body, replace(outer, caught=" | ".join(names), guard=None)
        yield node.orelse + node.finalbody, outer
    elif isinstance(node, ast.Match):
        for case in node.cases:
            yield case.body, replace(outer, is_plain=False, guard=node.subject)
    else:
        yield getattr(node, "body", []), outer
        yield getattr(node, "orelse", []), replace(outer, is_plain=False)


def _site(
    node: ast.stmt, context: _Context, error: str, message: str, *, tells: bool = False
) -> Site:
    tests = context.tests if context.is_plain and not context.caught else ()
    parts = [part for test in tests for part in _conjuncts(test)]
    condition = " and ".join(_operand(p) if len(parts) > 1 else ast.unparse(p) for p in parts)
    guard = ast.unparse(context.guard) if context.guard else context.caught
    caught = "" if context.guard else context.caught
    return Site(node.lineno, error, message, guard, condition, caught, tells, context.function)


def _conjuncts(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]


def _operand(test: ast.expr) -> str:
    """`ast.unparse` would put a `not` in brackets too."""
    return (
        f"({ast.unparse(test)})" if isinstance(test, ast.BoolOp | ast.IfExp) else ast.unparse(test)
    )


def _negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in _OPPOSITES:
        return ast.Compare(test.left, [_OPPOSITES[type(test.ops[0])]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)


def _error_class(node: ast.expr | None) -> str:
    name = last_name(node)
    return name if name[:1].isupper() and not name.isupper() else ""


def _message(call: ast.Call, earlier: Sequence[ast.stmt], literals: Literals) -> str:
    local = {name: getattr(n, "value", None) for n in earlier for name in assigned_names(n)}
    named = (k.value for k in call.keywords if k.arg in ("detail", "message", "msg", "description"))
    for given in (*named, *call.args):
        node = local.get(given.id, given) if isinstance(given, ast.Name) else given
        if isinstance(node, ast.Dict):
            node = next(iter(node.values), None)
        if " " in (text := literals.message(node)).strip():
            return text
    return ""
