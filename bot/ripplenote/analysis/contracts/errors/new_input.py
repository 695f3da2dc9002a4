"""Errors that only input which did not exist before can cause, so that no user meets them."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ripplenote.analysis.change import path_of
from ripplenote.analysis.contracts.comparison import Comparison
from ripplenote.analysis.contracts.errors.values import Site
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.python.parsing import (
    assigned_names,
    last_name,
    parse_shared,
    source_of,
    string_of,
)
from ripplenote.regex import Regex

_OFF = Regex(r"None|False|false|null|undefined|0|''|\"\"|\(\)|\[\]|\{\}|\?|")
_IS_GIVEN = Regex(
    r"(?:len\()?(?P<owner>\w+\??\.)*(?P<name>\w+)"
    r"( is not None| !==? (nil|null|undefined|\"\")|\) (>|!=) 0)?"
)
_LOOKUPS = ("get", "pop", "getenv")


class NewInput:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def is_needed_for(self, symbol: str, site: Site) -> bool:
        """Whether `site` is reached only when a new parameter, field or key is given."""
        defaults = self._parameters.get(symbol, {})
        names = _off(defaults)
        if path_of(symbol).endswith(".py"):
            around = list(self._around(path_of(symbol), site.line))
            lookups = self._read_from_new_keys(around)
            unset = {name for name, call in lookups.items() if _gives_none(call)}
            names = names | lookups.keys()
            loops = (n for n in around if isinstance(n, ast.For) and _holds(n.body, site.line))
            if any(_is_about(loop.iter, names) for loop in loops):
                return True
            for test in (test for node in around for test in _required(node, site.line)):
                is_a_check = _is_about(test, names) and not _may_ask_for_it(test, unset)
                if is_a_check or _fails_by_default(test, defaults):
                    return True
        if re.search(r" or |\|\|", re.sub(r"\([^()]*\)", "", site.condition)):
            return False
        given = map(_IS_GIVEN.fullmatch, re.split(r" and | && ", site.condition))
        return any(g["name"] in (self._fields if g["owner"] else names) for g in given if g)

    @cached_property
    def _parameters(self) -> dict[str, dict[str, str]]:
        """The new optional ones of each function, with their defaults."""
        found = {}
        for item in self._comparison.symbols:
            added = {d.name for d in item.details if d.kind is Kind.OPTIONAL_ADDED}
            if added and (now := self._comparison.head.definition(item.id)):
                new = (p for p in now.parameters or () if p.name in added)
                found[item.id] = {p.name: p.default or "" for p in new}
        return found

    @cached_property
    def _fields(self) -> set[str]:
        """New ones that start empty: as Go's do, or as a constructor's new parameter does."""
        built = (new for symbol, new in self._parameters.items() if symbol.endswith(".__init__"))
        found = {name for new in built for name in _off(new)}
        structs = (s for s in self._comparison.symbols if path_of(s.id).endswith(".go"))
        return found | {d.name for s in structs for d in s.details if d.kind is Kind.FIELD_ADDED}

    def _around(self, path: str, line: int) -> Iterator[ast.stmt]:
        """The statements that hold a line, outermost first."""
        inside: list[ast.AST] = [parse_shared(self._comparison.head.tree.read(path) or b"")]
        for outer in inside:
            for node in ast.iter_child_nodes(outer):
                if isinstance(node, ast.stmt | ast.ExceptHandler) and _holds([node], line):
                    inside.append(node)
        return (node for node in inside if isinstance(node, ast.stmt))

    def _read_from_new_keys(self, around: list[ast.stmt]) -> dict[str, ast.Call]:
        """Variables whose one value is looked up by a key that no file had, and is else empty."""
        functions = [n for n in around if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
        values: dict[str, list[ast.expr | None]] = {}
        for node in (node for function in functions[-1:] for node in ast.walk(function)):
            for name in assigned_names(node):
                values.setdefault(name, []).append(getattr(node, "value", None))
        heads = (getattr(node, "test", None) or getattr(node, "iter", None) for node in around)
        tested = {name for head in heads if head for name in _names(head)}
        single = {name: values[name][0] for name in tested if len(values.get(name, ())) == 1}
        return {
            name: call
            for name, call in single.items()
            if isinstance(call, ast.Call) and (key := _key(call))
            if not self._comparison.base.tree.mentioning([key])
        }


def _gives_none(lookup: ast.Call) -> bool:
    return all(source_of(default) == "None" for default in lookup.args[1:])


def _key(value: ast.Call) -> str | None:
    if last_name(value) in _LOOKUPS and value.args:
        is_empty = all(_OFF.fullmatch(source_of(each) or "") for each in value.args[1:])
        return string_of(value.args[0]) if is_empty and not value.keywords else None
    return None


def _off(defaults: dict[str, str]) -> set[str]:
    return {name for name, default in defaults.items() if _OFF.fullmatch(default)}


def _required(node: ast.stmt, line: int) -> list[ast.expr]:
    """The tests of a branch that must all hold for `line` to run."""
    if not (isinstance(node, ast.If) and _holds(node.body, line)):
        return []
    test = node.test
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]


def _fails_by_default(test: ast.expr, defaults: dict[str, str]) -> bool:
    """Whether it compares a new parameter with literals, and is false for its default."""
    match test:
        case ast.Compare(ast.Name(id=name), [operator], [other]) if name in defaults:
            is_listed = isinstance(operator, ast.In | ast.NotIn)
            values = getattr(other, "elts", [None]) if is_listed else [other]
            with suppress(SyntaxError, ValueError, TypeError):
                is_among = ast.literal_eval(defaults[name]) in map(ast.literal_eval, values)
                return isinstance(
                    operator, (ast.NotEq, ast.NotIn) if is_among else (ast.Eq, ast.In)
                )
    return False


def _is_about(node: ast.expr, names: set[str]) -> bool:
    used = _names(node) - vars(builtins).keys()
    return bool(used) and used <= names


def _may_ask_for_it(test: ast.expr, unset: set[str]) -> bool:
    """A test that holds when nothing is given makes the new input a requirement."""
    harmless = "None" if _names(test) & unset else "None|isinstance|in "
    return bool(re.search(rf"\bnot (?!{harmless})|is None|==|!=", ast.unparse(test)))


def _names(node: ast.expr) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _holds(body: Sequence[ast.stmt | ast.ExceptHandler], line: int) -> bool:
    return body[0].lineno <= line <= (body[-1].end_lineno or 0)
