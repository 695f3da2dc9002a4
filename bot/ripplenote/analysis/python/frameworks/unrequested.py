"""Routes that no test could request, since a part of their path is written nowhere."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.entry_points.decorators import route_of
from ripplenote.analysis.python.entry_points.find import find_entry_points
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import (
    Function,
    argument,
    assigned_names,
    parse_shared,
    string_of,
)
from ripplenote.analysis.python.testing.collection import Collector
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.regex import Regex
from ripplenote.text import decode

_SEGMENT = Regex(r"[A-Za-z][\w-]{2,}")
# Tests that write one of these may request every route, or follow any link.
_TOURS = ("url_map", "iter_rules", "schemathesis", "selenium", "playwright", "webtest")
_ROUTE_LIST = Regex(r"""\b(app|api|router)\.routes\b|\[["']paths["']\]""")
_TEMPLATES = (".html", ".htm", ".jinja", ".jinja2", ".j2", ".mako")
_OTHER_TESTS = (".js", ".jsx", ".mjs", ".ts", ".tsx", ".feature", ".robot")
_DRIVES_A_BROWSER = Regex(
    r"e2e|cypress|playwright|puppeteer|selenium|webdriver|testcafe"
    r"|\bcy\.|\bpage\.|\.(feature|robot) "
)
_TABLES = (".json", ".yml", ".yaml", ".toml", ".txt", ".http", ".hurl", ".sh")
_MAX_FILES = 30


class Unrequested:
    """One for each revision: ask `snapshot.view` for it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._mentions = snapshot.view(Mentions)
        self._lines = snapshot.view(Lines)
        self._written: dict[str, bool] = {}

    def includes(self, handler: Scope) -> bool:
        """Whether all its decorators are routes, and no test could spell the URL of any."""
        source = self._snapshot.view(Sources).source(handler.module.path)
        node = source.definitions.get(handler.qualname)
        if not node or not all(map(_is_unnamed_route, node.decorator_list)):
            return False
        if self._tests_tour or self._is_asked_for_by_name(handler):
            return False
        paths = [
            route.label.split("/") for route in find_entry_points(self._snapshot, [handler.id])
        ]
        fixed = [filter(_SEGMENT.fullmatch, reversed(parts[1:])) for parts in paths]
        return bool(fixed) and not any(all(map(self._is_written, parts)) for parts in fixed)

    @cached_property
    def _tests_tour(self) -> bool:
        return any(map(self._tests_naming, _TOURS)) or any(
            _ROUTE_LIST.search(self._lines.text(path))
            for word in ("routes", "paths")
            for path in self._tests_naming(word)
        )

    def _tests_naming(self, word: str) -> list[str]:
        files = self._mentions.files(word, "", anywhere=True)
        return [path for path in files if self._snapshot.role(path) == "test"]

    def _is_asked_for_by_name(self, handler: Scope) -> bool:
        """As by `url_for("shop.basket")`."""
        quoted = re.compile(rf"""["'.:]{re.escape(handler.name)}["']""")
        files = self._mentions.files(handler.name, "", anywhere=True)
        return any(quoted.search(self._lines.text(path)) for path in files)

    def _is_written(self, segment: str) -> bool:
        if segment not in self._written:
            parts = re.findall(r"\w+", segment)
            first, *others = (self._mentions.files(part, "", anywhere=True) for part in parts)
            holding = sorted(first.intersection(*others))
            python = [p for p in holding if not others or segment in self._lines.text(p)]
            link = re.compile(rf"{re.escape(segment)}\b(?<=\b{re.escape(segment)})")
            self._written[segment] = (
                len(python) > _MAX_FILES
                or any(
                    (is_browser or f"/{segment}" in text) and link.search(text)
                    for text, is_browser in self._linking
                )
                or any(self._writes(path, segment) for path in python)
            )
        return self._written[segment]

    @cached_property
    def _linking(self) -> list[tuple[str, bool]]:
        """The text of each other file that may lead to a route, and whether it drives a browser."""
        tree, role = self._snapshot.tree, self._snapshot.role
        # A page among the tests or the docs is not one that the application serves.
        paths = [
            p for p in tree.blobs if p.endswith(_TEMPLATES) and role(p) not in ("docs", "test")
        ]
        paths += (p for p in tree.blobs if p.endswith(_OTHER_TESTS + _TABLES) and role(p) == "test")
        texts = ((path, decode(data)) for path, data in tree.read_many(paths))
        # A front end's unit tests talk to no server, but a browser may get anywhere by clicks.
        return [
            (text, path.endswith(_OTHER_TESTS) and bool(_DRIVES_A_BROWSER.search(f"{path} {text}")))
            for path, text in texts
        ]

    def _writes(self, path: str, segment: str) -> bool:
        """A test may join a URL from words. Shipped code may redirect to one, or be a client."""
        role = self._snapshot.role(path)
        if role not in ("test", "source", "generated"):
            return False
        piece = re.compile(
            rf"/{re.escape(segment)}(?![\w-])" + rf"|^{segment}($|[/?])" * (role == "test")
        )
        try:
            body = parse_shared(self._snapshot.tree.read(path) or b"").body
        except SyntaxError:
            return True
        holders = (top for top in body if any(map(piece.search, _strings(top))))
        return any(role != "test" or not self._is_unused(path, top) for top in holders)

    def _is_unused(self, path: str, statement: ast.stmt) -> bool:
        """Whether it is an entry in a table of URLs that no code looks up."""
        if self._snapshot.view(Collector).is_test_file(path):
            return False
        is_helper = isinstance(statement, Function) and not statement.decorator_list
        names = [getattr(statement, "name", "")] if is_helper else list(assigned_names(statement))
        return bool(names) and all(
            set(self._tests_naming(name)) <= {path}
            and len(re.findall(rf"\b{re.escape(name)}\b", self._lines.text(path))) == 1
            for name in names
        )


def _is_unnamed_route(decorator: ast.expr) -> bool:
    if not isinstance(decorator, ast.Call) or not route_of(decorator):
        return False
    return argument(decorator, None, "name", "endpoint") is None


def _strings(root: ast.AST) -> Iterator[str]:
    """Those in code, but for docstrings and the declarations of routes."""
    waiting = [root]
    for node in waiting:
        if isinstance(node, ast.Constant):
            yield string_of(node) or ""
        elif isinstance(node, Function):
            waiting += (node.args, *node.body, *(d for d in node.decorator_list if not route_of(d)))
        elif not _is_declaration(node):
            waiting += ast.iter_child_nodes(node)


def _is_declaration(node: ast.AST) -> bool:
    if isinstance(node, ast.keyword):
        return node.arg in ("prefix", "url_prefix")
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
