"""How tests get code without calling it: fixtures, set-up methods and inheritance."""

import posixpath
import re
from collections.abc import Collection, Iterator

from ripplenote.analysis.change import Edge, path_of
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.imports import folder_of, stem_of
from ripplenote.analysis.python.testing.collection import Collector
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

SET_UP = Regex(r"(async)?(set_?up|tear_?down)(_?(class|testdata|method|module|function))?", re.I)
_NAME = Regex(r"""\bname\s*=\s*["'](\w+)""")
_AUTOUSE = Regex(r"\bautouse\s*=\s*True")
_MAX_FILES = 20


def fixture_links(snapshot: Snapshot, symbols: Collection[str]) -> list[Edge]:
    """Edges into `symbols` from the tests and fixtures that are given them."""
    links = _Links(snapshot)
    return [Edge(user, symbol, "ast") for symbol in symbols for user in links.users(symbol)]


class _Links:
    def __init__(self, snapshot: Snapshot) -> None:
        self._graph = python_graph(snapshot)
        self._collected = snapshot.view(Collector)
        self._mentions = snapshot.view(Mentions)

    def users(self, symbol: str) -> Iterator[str]:
        # Mixins of tests, and plugins' fixtures, are also kept among the shipped code.
        is_test_code = role_of(path_of(symbol)) == "test"
        if not is_test_code and not re.search("test|fixture|plugin", symbol, re.I):
            return
        scope = self._collected.scope(symbol)
        if not scope or not scope.parent:
            return
        if scope.is_nested:
            yield scope.parent.id
        elif scope.kind == "class":
            yield from self._collected.tests_under(scope)
        elif "fixture" in scope.decorators:
            yield from self._given(scope)
        elif SET_UP.fullmatch(scope.name):
            yield from self._collected.tests_under(scope.parent)
        elif scope.owner and scope.name.startswith("test"):
            for test in self._collected.tests_under(scope.owner):
                if test != symbol and self._collected.tests(path_of(test))[test] is scope:
                    yield test

    def _given(self, fixture: Scope) -> Iterator[str]:
        decorators, home = self._mentions.decorators(fixture), fixture.module.path
        name = found[1] if (found := _NAME.search(decorators)) else fixture.name
        project = self._graph.project
        is_conftest = posixpath.basename(home) == "conftest.py"
        inside = f"{folder_of(home)}/".lstrip("/") if is_conftest else ""
        is_shared = not fixture.owner and not self._collected.is_test_file(home)
        is_shared = is_shared and (is_conftest or self._is_plugin(home))
        if _AUTOUSE.search(decorators) and fixture.parent:
            yield from self._collected.tests_under(fixture.parent)
            near = (p for p in sorted(project.read_paths) if is_shared and p.startswith(inside))
            yield from (test for path in near for test in self._collected.tests(path))
        files = {home}
        if is_shared:
            naming = self._mentions.files(name, home, anywhere=not is_conftest)
            files |= {p for p in naming if p.startswith(inside) and role_of(p) == "test"}
        for module in self._mentions.nearest(files, home, _MAX_FILES):
            yield from self._asking(module, name, fixture)

    def _is_plugin(self, path: str) -> bool:
        """Whether a conftest, a package or a manifest loads this module of fixtures."""
        project, name = self._graph.project, stem_of(path)
        loaders = self._mentions.files(name, path, anywhere=True) - {path}
        return bool(loaders) or name.encode() in project.imports.projects.declared_words

    def _asking(self, module: Module, name: str, fixture: Scope) -> Iterator[str]:
        evaluator = self._graph.sites.evaluator
        for use in module.uses_of(name):
            if type(use.term) is t.Fixture:
                asker = module.scopes[use.scope]
                found = evaluator.fixtures(asker, use.term)
                if fixture in found or not (found or fixture.owner or asker is fixture):
                    yield asker.id
        if module.calls_of("usefixtures") or module.calls_of("getfixturevalue"):
            by_string = re.compile(
                rf"""(usefixtures|getfixturevalue)\(.*["']{re.escape(name)}["']"""
            )
            for scope in self._mentions.matching(module, by_string):
                is_function = scope.kind == "function"
                yield from [scope.id] if is_function else self._collected.tests_under(scope)
