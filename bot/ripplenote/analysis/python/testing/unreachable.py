"""Whether anything at all could run a function, judged by every place that writes its name."""

import re
from collections.abc import Collection
from functools import cache

from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.reading.inventory import Scope
from ripplenote.analysis.python.frameworks.django_names import (
    command_name,
    is_called_by_django,
    is_tag_of_its_own_name,
)
from ripplenote.analysis.python.frameworks.hooks import Hooks
from ripplenote.analysis.python.frameworks.unrequested import Unrequested
from ripplenote.analysis.python.testing.lookups import Lookups
from ripplenote.analysis.python.testing.mentions import Mentions
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines

_MAX_STEPS, _MAX_DEPTH = 40, 10
_MAX_FILES, _MAX_TEST_FILES = 12, 2
_NOT_RUN_BY_TESTS = ("example", "docs")
# Templates and configuration can name Python code, and prose can hold doctests.
_OTHER_FILES = "html htm jinja jinja2 j2 mako tpl txt xml toml cfg ini yml yaml feature robot"
_PROSE = ("rst", "md")


class Unreachable:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._graph = python_graph(snapshot)
        self._mentions = snapshot.view(Mentions)
        self._hooks = snapshot.view(Hooks)
        self._lookups = snapshot.view(Lookups)
        self._lines = snapshot.view(Lines)
        self._in_doctests = cache(self._read_doctests)
        self._live: set[Scope] = set()
        self._visited: set[Scope] = set()

    def among(self, symbols: Collection[str]) -> list[str]:
        names = {}
        for symbol in symbols:
            self._visited = set()
            scopes = self._graph.scopes(symbol)
            if scopes and not any(self._may_run(scope, ()) for scope in scopes):
                dead = self._visited - self._live
                names[symbol] = {
                    command_name(s) or s.name
                    for s in dead
                    if s.owner not in dead and not s.name.endswith("__")
                }
        written = self._written_elsewhere(set().union(*names.values()))
        return [symbol for symbol in names if names[symbol].isdisjoint(written)]

    def _may_run(self, scope: Scope, asking: tuple[Scope, ...]) -> bool:
        if scope in asking:
            return False
        if scope in self._live or not scope.parent:
            return True
        if len(self._visited) > _MAX_STEPS or len(asking) > _MAX_DEPTH:
            return True
        self._visited.add(scope)
        if found := self._decide(scope, scope.parent, (*asking, scope)):
            self._live.add(scope)
        return found

    def _decide(self, scope: Scope, parent: Scope, asking: tuple[Scope, ...]) -> bool:
        if parent.kind not in ("module", "class") or (scope.kind == "class" and scope.owner):
            return self._may_run(parent, asking)
        if command := command_name(scope):
            return self._may_be_commanded(command)
        is_tag = is_tag_of_its_own_name(scope, self._mentions.decorators(scope))
        if not is_tag and self._hooks.is_registered(scope):
            return self._may_be_requested(scope, asking)
        if scope.kind == "class":
            return self._lookups.may_discover(scope) or self._is_named(scope, asking)
        if scope.owner:
            is_called = self._hooks.is_hook(scope) or self._is_named(scope, asking)
            return is_called and self._may_run(parent, asking)
        is_looked_up = self._hooks.is_hook(scope) or self._lookups.may_list(scope)
        return is_looked_up or self._is_named(scope, asking)

    def _may_be_commanded(self, command: str) -> bool:
        signs = (command, "get_commands", "find_commands")
        is_written = any(self._mentions.files(word, "", anywhere=True) for word in signs)
        return is_written or is_called_by_django(command) or not command.isidentifier()

    def _may_be_requested(self, scope: Scope, asking: tuple[Scope, ...]) -> bool:
        if scope.kind != "function" or not self._snapshot.view(Unrequested).includes(scope):
            return True
        # Only the framework has instances of a controller that no other file names.
        home, cls = scope.module.path, scope.owner
        if cls and self._mentions.files(cls.name, home, anywhere=True) == {home}:
            users = self._mentions.users(scope.module, scope)
            return any(self._may_use(user, scope, asking) for user in users)
        return self._is_named(scope, asking)

    def _is_named(self, scope: Scope, asking: tuple[Scope, ...]) -> bool:
        """Whether code that may run writes its name, or a start from which it could be made."""
        home, role = scope.module.path, self._snapshot.role
        naming = self._mentions.files(scope.name, home, anywhere=True)
        files = {path for path in naming if role(path) not in _NOT_RUN_BY_TESTS}
        tests = sum(role(path) == "test" for path in files)
        if len(naming) > _MAX_FILES or tests > _MAX_TEST_FILES * (scope.kind == "function"):
            return True
        if files != naming and self._tests_run_examples(naming - files):
            return True
        if self._lookups.may_compute(scope):
            return True
        modules = self._mentions.nearest(files, home, _MAX_FILES)
        if len(modules) < len(files) or any(module.is_unread for module in modules):
            return True
        if any(scope.name in self._in_doctests(module.path) for module in modules):
            return True
        users = (user for module in modules for user in self._mentions.users(module, scope))
        return any(self._may_use(user, scope, asking) for user in users)

    def _read_doctests(self, path: str) -> set[str]:
        code = " ".join(re.findall(r"(?:>>>|\.\.\.) (.*)", self._lines.text(path)))
        return set(re.findall(r"\w+", code))

    def _may_use(self, user: Scope, used: Scope, asking: tuple[Scope, ...]) -> bool:
        """The body of a class runs on import, and can hand a function to anything."""
        if user.kind == "class" and used.kind == "function":
            return True
        if self._snapshot.role(user.module.path) == "test":
            return True
        return self._may_run(user, asking)

    def _tests_run_examples(self, examples: Collection[str]) -> bool:
        folders = {path.partition("/")[0] for path in examples}
        naming = (p for name in folders for p in self._mentions.files(name, "", anywhere=True))
        return any(self._snapshot.role(path) == "test" for path in naming)

    def _written_elsewhere(self, names: set[str]) -> set[str]:
        globs = [f"*.{ending}" for ending in (*_OTHER_FILES.split(), *_PROSE)]
        globs.append("*templates/*")
        found: set[str] = set()
        for path in self._snapshot.tree.mentioning(names, globs):
            text = self._lines.text(path)
            is_prose = path.endswith(_PROSE) and "templates/" not in path
            if is_prose and self._snapshot.role(path) != "test":
                text = "\n".join(re.findall(r"(?m)^\s*(?:>>>|\.\.\.) .*", text))
            found |= names.intersection(re.findall(r"\w+", text))
        return found
