"""Finds the test code that requests a route through a client: `client.post("/login")`."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ripplenote.analysis.change import Edge, EntryPoint, path_of, symbol_id
from ripplenote.analysis.python.entry_points.routers import UNKNOWN_PART
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.frameworks.urls import Urls
from ripplenote.analysis.python.parsing import Function, argument, string_of
from ripplenote.analysis.python.projects import Projects
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.analysis.testing.naming import kinship
from ripplenote.regex import Regex

_METHODS = {verb: verb.upper() for verb in ("get", "post", "put", "patch", "delete", "head")}
_METHODS |= {"options": "OPTIONS", "websocket_connect": "WEBSOCKET"}
_PARAMETER = Regex(rf"(<[^<>]*>|\{{[^{{}}]*\}}|/?{UNKNOWN_PART})")
_AROUND_THE_PATH = Regex(r"^\w+://[^/]*|[?#].*", re.DOTALL)
_MAY_REQUEST = Regex(rf"\.({'|'.join(_METHODS)}|request|stream|generic)\(")
_DEFINITION = Regex(r"\s*(?:async )?def (\w+)")
_ASSIGNMENT = Regex(r" {0,4}(\w{4,})(?:: *\w+)? *= *f?[\"']")
_MAX_FILES = 12


def find_requests(snapshot: Snapshot, routes: Sequence[EntryPoint]) -> list[Edge]:
    return snapshot.view(_Requests).to(routes)


class _Request(NamedTuple):
    function: str
    line: int
    method: str
    url: str


class _Requests:
    def __init__(self, snapshot: Snapshot) -> None:
        self._sources = snapshot.view(Sources)
        self._mentions = snapshot.view(Mentions)
        self._lines = snapshot.view(Lines)
        self._project_of = snapshot.view(Projects).around
        self._urls = Urls(self._sources)
        self._read: dict[str, list[_Request]] = {}
        self._has_path: dict[tuple[str, str], bool] = {}  # By a word of a route, and a file.

    def to(self, routes: Sequence[EntryPoint]) -> list[Edge]:
        edges = []
        for route in routes:
            method, slash, rest = route.label.partition("/")
            if not slash:
                continue
            pattern, home = _pattern(slash + rest), path_of(route.id)
            edges += [
                Edge(symbol_id(file, request.function), route.id, "ast", request.line)
                for file in self._files(route.label, home)
                if self._project_of(file) in (None, self._project_of(home))
                for request in self._requests(file)
                if method.strip() in ("", request.method) and pattern.fullmatch(request.url)
            ]
        return edges

    def _files(self, label: str, home: str) -> list[str]:
        """Those that write the route's path, or use a constant or a function that does."""
        word = _telling_word(label)
        direct = self._mentions.files(word, home, anywhere=True)
        found = {file for file in direct if role_of(file) == "test"}
        in_a_path = re.compile(rf"""["'][^"' ]*/([\w-]*-)?{re.escape(word)}\b""")

        def has_path(file: str) -> bool:
            if (word, file) not in self._has_path:
                lines = (line for line in self._lines.of(file) if word in line)
                self._has_path[word, file] = any(map(in_a_path.search, lines))
            return self._has_path[word, file]

        if word in label:
            found = set(filter(has_path, found))
        for file in sorted(direct, key=lambda path: (path not in found, path))[:_MAX_FILES]:
            if has_path(file):
                for name in self._holding(file, label, in_a_path):
                    found |= self._mentions.files(name, file)
        tests = (file for file in found if role_of(file) == "test")
        ordered = sorted(tests, key=lambda file: (-kinship(home, file), file))
        # A change that reaches many routes is not worth parsing the whole suite for.
        most = _MAX_FILES if len(self._read) < _MAX_FILES else 1
        return [file for n, file in enumerate(ordered) if n < most or file in self._read]

    def _holding(self, file: str, label: str, in_a_path: re.Pattern[str]) -> Iterator[str]:
        """The constants and functions of a file that give this route's URL, or its start."""
        function = ""
        words = [w for w in re.findall(r"\w+", _PARAMETER.sub("/", label)) if not w.isupper()][-2:]
        for line in self._lines.of(file):
            if "def " in line and (found := _DEFINITION.match(line)):
                function = found[1]
            elif words and words[-1] in line and in_a_path.search(line):
                if found := _ASSIGNMENT.match(line):
                    yield found[1]
                elif line.lstrip().startswith("return") and function:
                    yield function

    def _requests(self, file: str) -> list[_Request]:
        if file not in self._read:
            has_any = _MAY_REQUEST.search(self._lines.text(file))
            self._read[file] = list(self._requests_in(file)) if has_any else []
        return self._read[file]

    def _requests_in(self, file: str) -> Iterator[_Request]:
        for name, function in self._sources.source(file).definitions.items():
            if not isinstance(function, Function):
                continue
            nodes = [node for statement in function.body for node in ast.walk(statement)]
            routing = {each for node in nodes for each in getattr(node, "decorator_list", ())}
            for node in nodes:
                if isinstance(node, ast.Call) and node not in routing:
                    method, url = _method_and_url(node)
                    for text in self._texts(file, name, function, url) if method and url else ():
                        if text.startswith(("/", "http")):
                            yield _Request(
                                name, node.lineno, method, _AROUND_THE_PATH.sub("", text)
                            )

    def _texts(self, file: str, name: str, function: Function, url: ast.expr) -> list[str]:
        """One for each value of a parametrized test."""
        if isinstance(url, ast.Name) and any(url.id == each.arg for each in function.args.args):
            lists = (n for d in function.decorator_list for n in ast.walk(d))
            values = [each for node in lists for each in getattr(node, "elts", ())]
            return [self._urls.text(file, "", value) for value in values]
        return [self._urls.text(file, name, url)]


def _method_and_url(call: ast.Call) -> tuple[str, ast.expr | None]:
    name = getattr(call.func, "attr", "")
    if name in ("request", "stream", "generic"):
        return (string_of(argument(call, 0, "method")) or "").upper(), argument(call, 1, "url")
    return _METHODS.get(name, ""), argument(call, 0, "url", "path")


def _telling_word(label: str) -> str:
    """A word that any file which requests the route must hold."""
    fixed = re.findall(r"\w+", _PARAMETER.sub("/", label.partition("/")[2]))
    return fixed[-1] if fixed else label.partition("/")[0].strip().lower() or "client"


def _pattern(path: str) -> re.Pattern[str]:
    pieces = enumerate(_PARAMETER.split(path.rstrip("/")))
    return re.compile("".join(_wildcard(p) if n % 2 else re.escape(p) for n, p in pieces) + "/?")


def _wildcard(parameter: str) -> str:
    if UNKNOWN_PART in parameter or parameter.startswith("<path:") or parameter.endswith(":path}"):
        return ".*"
    return r"\d+" if parameter.startswith("<int:") else "[^/]+"
