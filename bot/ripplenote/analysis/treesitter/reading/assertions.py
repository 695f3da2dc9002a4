"""Walks a test for its inputs and what it expects. Each language says how those are written."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from tree_sitter import Node

from ripplenote.analysis.expectations.checks import EXPECTED_NAME, Check, Script, Skip
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect
from ripplenote.analysis.treesitter.reading.literals import tokens, value_of
from ripplenote.analysis.treesitter.reading.open_files import open_document
from ripplenote.analysis.treesitter.reading.syntax import COMMENTS, field, text

_LABELS = ("name", "title", "desc", "description")
_WHOLE = ("string", "string_literal", "object")


class AssertionReader(ABC):
    dialect: Dialect
    bindings: tuple[str, ...]  # The nodes that give a variable its value.

    def __init__(self, path: str, source: bytes) -> None:
        self._tests = open_document(self.dialect, path, source).groups()

    @abstractmethod
    def take(self, node: Node, script: Script) -> bool:
        """Whether `node` is an assertion, a table of cases or a subtest, and has now been read."""

    @abstractmethod
    def skip_of(self, test: Declaration) -> Skip | None: ...

    def read_test(self, test: Declaration, script: Script) -> None:
        self.walk(field(test.node, "body"), script)

    def checks(self, test: str) -> list[Check]:
        script = Script()
        for item in self._tests.get(test, ()):
            self.read_test(item, script)
        return script.checks()

    def skip(self, test: str) -> Skip | None:
        found = self._tests.get(test, [])
        return self.skip_of(found[0]) if len(found) == 1 else None

    def walk(self, node: Node | None, script: Script) -> None:
        if node is None or node.type in COMMENTS or self.take(node, script):
            return
        name = text(field(node, "name", "pattern", "left")) if node.type in self.bindings else ""
        if EXPECTED_NAME.match(name) and (value := field(node, "value", "right")):
            script.expect_later(name, value_of(value))
        elif node.children and not node.type.endswith(_WHOLE):
            for child in node.children:
                self.walk(child, script)
        else:
            for token in tokens(node):
                script.give(token.text)


def read_row(cells: Mapping[str, Node], script: Script) -> None:
    """One case of a table, by the names of its columns."""
    given = {name: cell for name, cell in cells.items() if not script.is_expected(name)}
    named = [name for name in given if name not in _LABELS] or given
    inputs = tuple((name, *tokens(given[name])) for name in sorted(named))
    for name, cell in cells.items():
        if name not in given:
            script.expect_later(name, value_of(cell), inputs)
