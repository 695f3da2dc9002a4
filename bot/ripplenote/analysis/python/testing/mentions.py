"""Where a name is written, in code or in a string, whether or not the resolver can follow it."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator

from ripplenote.analysis.python.calls.graph import python_graph
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Module, Scope
from ripplenote.analysis.python.calls.referents import uses_of_namesakes
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.lines import Lines
from ripplenote.analysis.testing.naming import kinship

_BYTES_TO_READ = 500_000  # Beyond what the walk has read, for all the searches of one change.
_PROSE = re.compile(r"`[^`]*`|(^|\s)#.*")


class Mentions:
    """One for each revision: ask `snapshot.view` for it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._graph = python_graph(snapshot)
        self._project = self._graph.project
        self._lines = snapshot.view(Lines)
        self._allowance = _BYTES_TO_READ
        self._defined: dict[Scope, list[Scope]] = {}

    def files(self, name: str, near: str, *, anywhere: bool = False) -> frozenset[str]:
        project = self._project
        units = frozenset(project.units.files) if anywhere else project.units.using(near)
        return project.naming(name, units)

    def nearest(self, files: Collection[str], near: str, most: int) -> list[Module]:
        """The files that are read already, and as many of the nearest others as are affordable."""
        project = self._project
        chosen = {path for path in files if path in project.read_paths}
        unread = set(files) - chosen
        ordered = sorted(unread, key=lambda p: (-kinship(near, p), role_of(p) != "test", p))
        for path in ordered[:most]:
            size = project.size_of({path})
            if size <= self._allowance:
                self._allowance -= size
                chosen.add(path)
        return project.modules(chosen)

    def users(self, module: Module, target: Scope) -> Iterator[Scope]:
        """The scopes that write its name and may mean it, other than to define or import it."""
        word = re.compile(rf"(?<!def )(?<!class )\b{re.escape(target.name)}\b")
        # In a function, a bare word is a variable or prose, and never a method.
        member = re.compile(rf"""\.\s*{word.pattern}|{word.pattern}=|["'].*{word.pattern}|{{""")
        others = uses_of_namesakes(self._graph, module, target)
        found: dict[Scope, None] = {}
        for number, code in self._code_holding(module, target.name):
            if len(word.findall(code)) > others[number]:
                scope = self._around(module, number)
                if scope.parent and self._is_in_docstring(scope, number):
                    continue
                is_in_a_body = scope.kind == "function" and number >= scope.line
                if not (target.owner and is_in_a_body) or member.search(code):
                    found[scope] = None
        return (s for s in found if s.parent or self._is_used_on_import(module, target.name))

    def matching(self, module: Module, pattern: re.Pattern[str], hint: str = "") -> list[Scope]:
        """The scope of each line that matches. `hint` is a text that all such lines hold."""
        numbers = (n for n, code in self._code_holding(module, hint) if pattern.search(code))
        return list(dict.fromkeys(self._around(module, number) for number in numbers))

    def _code_holding(self, module: Module, text: str) -> Iterator[tuple[int, str]]:
        lines = enumerate(self._lines.of(module.path), 1)
        return ((number, _PROSE.sub("", line)) for number, line in lines if text in line)

    def _is_in_docstring(self, scope: Scope, line: int) -> bool:
        text = self._lines.text(scope.module.path, scope.line, line)
        header, opening, rest = text.partition('"""')
        is_first = header.count(":\n") == 1 and header.rstrip().endswith(":")
        return bool(opening) and is_first and not rest.partition('"""')[2].count("\n")

    def _around(self, module: Module, line: int) -> Scope:
        """The innermost function or class. Its decorators count as its lines."""
        found = module.top
        while members := self._members(found):
            after = bisect_left(members, line, key=lambda scope: scope.end_line)
            if after == len(members) or self.first_line(members[after]) > line:
                break
            found = members[after]
        return found

    def _members(self, holder: Scope) -> list[Scope]:
        """The functions and classes that it defines itself, in order."""
        if holder not in self._defined:
            module = holder.module
            if any(word in module.unread_bodies.get(holder, "") for word in ("def ", "class ")):
                module.read([holder])
            self._defined[holder] = [s for s in holder.children if s.kind != "inline"]
        return self._defined[holder]

    def first_line(self, scope: Scope) -> int:
        """That of its first decorator, if it has any."""
        lines, left, line = self._lines.of(scope.module.path), len(scope.decorators), scope.line
        while left and 1 < line <= len(lines):
            line -= 1
            left -= lines[line - 1].lstrip().startswith("@")
        return line

    def decorators(self, scope: Scope) -> str:
        return self._lines.text(scope.module.path, self.first_line(scope), scope.line - 1)

    def _is_used_on_import(self, module: Module, name: str) -> bool:
        calls = (module.calls[index].scope for index in module.calls_of(name))
        uses = (use.scope for use in module.uses_of(name) if type(use.term) is not t.Import)
        if any(module.scopes[index].caller is module.top for index in (*calls, *uses)):
            return True
        text = re.sub(r"__all__[^=\n]*=\s*[\[(][^\])]*", "", self._lines.text(module.path))
        # The name comes first, which lets the search skip to it.
        word = re.escape(name)
        pattern = rf"""{word}(?:(?<=["'.:]{word})["']|(?<=\b{word}) as (?!{word}\b))"""
        return ">>>" in text or bool(re.search(pattern, text))
