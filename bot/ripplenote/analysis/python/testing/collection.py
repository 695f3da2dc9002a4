"""What pytest, unittest or Django would collect, with the tests that a class inherits."""

import posixpath
from fnmatch import fnmatch, fnmatchcase

from ripplenote.analysis.change import name_of, path_of, symbol_id
from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.locating import words
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.testing.configuration import Configuration
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.analysis.testing.naming import kinship
from ripplenote.regex import Regex

_MAX_HEIR_FILES = 8
_SWITCHED_OFF = Regex(r"(?m)^\s*__test__\s*=\s*False")


class Collector:
    """One for each revision: ask `snapshot.view` for it."""

    def __init__(self, snapshot: Snapshot) -> None:
        graph = python_graph(snapshot)
        self._project = graph.project
        self._evaluator = graph.sites.evaluator
        self._configuration = snapshot.view(Configuration)
        self._lines = snapshot.view(Lines)
        self._tests: dict[str, dict[str, Scope]] = {}
        self._heirs: dict[Scope, list[Scope]] = {}

    def scope(self, symbol: str) -> Scope | None:
        path = path_of(symbol)
        is_known = path in self._project.imports.files
        found = self._project.module(path).named(name_of(symbol)) if is_known else []
        return found[-1] if found else None

    def tests(self, path: str) -> dict[str, Scope]:
        """By the id under which each is collected, the function that it runs."""
        if path not in self._tests:
            self._tests[path] = {}
            if path in self._project.imports.files and self.is_test_file(path):
                self._tests[path] = self._collect(path)
        return self._tests[path]

    def tests_under(self, holder: Scope) -> list[str]:
        """Those of a file, or of a class and the classes that inherit from it."""
        if holder.kind == "module":
            return list(self.tests(holder.module.path))
        return [
            test
            for cls in (holder, *self.heirs(holder))
            for test in self.tests(cls.module.path)
            if test.startswith(f"{cls.id}.")
        ]

    def is_test_file(self, path: str) -> bool:
        if role_of(path) != "test":
            return False
        patterns = self._configuration.option(path, "python_files")
        name = posixpath.basename(path)
        is_usual = name.startswith("test") or name.endswith(("_test.py", "_tests.py"))
        return is_usual or any(fnmatch(f"/{path}", f"*/{pattern}") for pattern in patterns)

    def is_unittest(self, cls: Scope) -> bool:
        return any(
            "Test" in word
            for each in self._evaluator.lineage(cls)
            for base in self._evaluator.foreign_bases(each)
            for word in each.module.words(base)
        )

    def heirs(self, cls: Scope) -> list[Scope]:
        """Subclasses at any depth. Of a base that many files use, those in the nearest few."""
        if cls not in self._heirs:
            project, found = self._project, [cls]
            room = _MAX_HEIR_FILES
            for base in found:
                home = base.module.path
                files = project.mentioning(words.inherited(base.name), project.units.using(home))
                unread = sorted(files - project.read_paths, key=lambda p: (-kinship(home, p), p))
                chosen = files.difference(unread[room:])
                room = max(0, room - len(unread))
                found += [
                    scope
                    for module in project.modules(chosen)
                    for scope in module.mentioning("class ").scopes
                    if scope.bases and scope not in found
                    if base in self._evaluator.lineage(scope)
                ]
            self._heirs[cls] = found[1:]
        return self._heirs[cls]

    def _collect(self, path: str) -> dict[str, Scope]:
        module = self._project.module(path)
        found: dict[str, Scope] = {}
        holders = [module.top]
        patterns = self._configuration.option(path, "python_functions")
        for holder in holders:
            line = self._evaluator.lineage(holder) if holder.parent else (holder,)
            for owner in reversed(line):
                for name in owner.bindings:
                    if not name.startswith("test") and not _fits(name, patterns):
                        continue
                    prefix = f"{owner.qualname}." if owner.parent else ""
                    member = self.scope(symbol_id(owner.module.path, prefix + name))
                    test = f"{holder.id}.{name}" if holder.parent else symbol_id(path, name)
                    found.pop(test, None)
                    if member and member.kind == "function" and "fixture" not in member.decorators:
                        found[test] = member
            holders += filter(self._is_collected, holder.children)
        return found

    def _is_collected(self, cls: Scope) -> bool:
        if cls.kind != "class":
            return False
        path = cls.module.path
        if "__test__" in cls.bindings and _SWITCHED_OFF.search(
            self._lines.text(path, cls.line, cls.end_line)
        ):
            return False
        patterns = self._configuration.option(path, "python_classes")
        is_named = cls.name.startswith("Test") or _fits(cls.name, patterns)
        return (is_named and "__init__" not in cls.bindings) or self.is_unittest(cls)


def _fits(name: str, patterns: list[str]) -> bool:
    """pytest takes each as a prefix, or as a glob."""
    return any(name.startswith(pattern) or fnmatchcase(name, pattern) for pattern in patterns)
