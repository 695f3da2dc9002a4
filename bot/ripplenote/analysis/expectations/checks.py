"""A test as its inputs and what it expects of them, in terms that fit every language."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal, NamedTuple, Protocol

from ripplenote.analysis.outline import digest
from ripplenote.records import record
from ripplenote.regex import Regex

# What people call a variable, a column or a field that holds the right answer.
EXPECTED_NAME = Regex(r"(?:expect(?:ed|s)?|want(?:ed|s)?|exp)(?![a-z])|\w+_expected$")
_PARTIAL = Regex(
    r"(?i)holds|(?:starts|ends)with|message|^error$|contain|regex|instance|match(?!\w*Snapshot)|throw"
)


@record
class Value:
    text: str  # As written, without comments.
    line: int
    form: object  # Equal for two spellings of one value.
    names: frozenset[str] = frozenset()
    literals: frozenset[object] = frozenset()
    is_data: bool = True  # It spells out a value, and does not compute or fetch one.


@record
class Check:
    question: tuple[object, ...]  # Equal where the same thing is asked of the same input.
    subject: str
    expected: Value
    is_partial: bool = False  # One result can meet several such expectations.


class Skip(NamedTuple):
    how: Literal["skipped", "expected to fail"]
    line: int
    condition: str = ""


class SuiteFile(Protocol):
    """One file of tests. Each is asked for by its qualified name."""

    def checks(self, test: str) -> list[Check]: ...

    def skip(self, test: str) -> Skip | None: ...


class Script:
    """Takes the steps of one test in order, and ties each check to the input that it is for."""

    def __init__(self) -> None:
        self._inputs: list[str] = []
        self._checks: list[Check] = []
        self._ahead: list[Check] = []
        self._so_far = ""
        self._compared: set[str] = set()

    def note_compared(self, code: str, comparison: Regex[str]) -> None:
        """A name that `code` uses only as the first group of `comparison` holds a right answer."""
        for name, uses in Counter(match[1] for match in comparison.finditer(code)).items():
            if len(re.findall(rf"(?<![\w.]){re.escape(name)}\b", code)) == uses:
                self._compared.add(name.rpartition(".")[2])

    def is_expected(self, name: str) -> bool:
        return name in self._compared or bool(EXPECTED_NAME.match(name))

    def give(self, code: str) -> None:
        self._inputs.append(code)

    def expect(self, relation: str, subject: Value, expected: Value) -> None:
        question = (self.position(), relation, subject.form)
        is_partial = bool(_PARTIAL.search(relation))
        self._checks.append(Check(question, subject.text, expected, is_partial))
        if any(map(self.is_expected, expected.names)):  # This is the input for that value.
            self.give(repr(subject.form))

    def expect_equal(self, subject: Value, expected: Value) -> None:
        """Takes the two in their usual order, which people do not always keep."""
        is_literal = [value.is_data and not value.names for value in (subject, expected)]
        if is_literal == [True, False] or EXPECTED_NAME.match(subject.text.rpartition(".")[2]):
            subject, expected = expected, subject
        self.expect("equals", subject, expected)

    def expect_later(self, name: str, expected: Value, row: object = None) -> None:
        """A value that is set aside for code further on, in a variable or in a row of cases."""
        self._ahead.append(Check((self.position(), name, row), name, expected))

    def position(self) -> str:
        """Stands for all the input so far."""
        if self._inputs:
            self._so_far, self._inputs = digest([self._so_far, *self._inputs]), []
        return self._so_far

    def rewind(self, position: str) -> None:
        """After a subtest, whose input is nothing to the next one."""
        self._settle(self.position())
        self._so_far = position

    def checks(self) -> list[Check]:
        self._settle(self.position())
        return self._checks

    def _settle(self, end: str) -> None:
        self._checks += (replace(each, question=(*each.question, end)) for each in self._ahead)
        self._ahead = []


def implied(text: str, line: int, form: object) -> Value:
    """The value that an assertion such as `assertTrue` has in its name."""
    return Value(text, line, form, literals=frozenset([form]))


def unwrapped(source: str) -> str:
    """`source` as it would be written on one line."""
    source = re.sub(r"(?<=[(\[{])\s*\n\s*|,?[ \t\r]*\n\s*(?=[)\]}])", "", source)
    return " ".join(line.strip() for line in source.split("\n") if line.strip())
