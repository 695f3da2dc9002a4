"""Recognises an expected value that changed for the test's own sake, and not the product's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ripplenote.analysis.change import FileChange, Hunk, path_of
from ripplenote.analysis.contracts.comparison import Comparison
from ripplenote.analysis.expectations.removed import is_test, may_be_test
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

# What these hold is more of the expected output.
_RECORDED = Regex(r"(?i)snap|golden|expect|\.(out|stdout|stderr)$")
_ANY_ERROR = {"Exception", "BaseException", "Error", "Warning"}

_Spans = dict[str, list[range]]


class _Swap(NamedTuple):
    lost: Counter[str]
    gained: Counter[str]

    def holds(self, other: "_Swap") -> bool:
        return other.lost.keys() <= self.lost.keys() and other.gained.keys() <= self.gained.keys()


class Causes:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    def is_the_tests_own(self, before: str, after: str, *, is_partial: bool) -> bool:
        """Whether a fixture or an example swaps the same words, or a check of one part only asks
        for more or for less. Neither counts if the product swaps those words too.
        """
        swap = _swap(before, after)
        if not any(swap):
            return is_partial
        roles = {role for role, each in self._swaps if each.holds(swap)}
        is_refined = is_partial and (not all(swap) or not _ANY_ERROR.isdisjoint((before, after)))
        return (is_refined or bool(roles)) and "source" not in roles

    @cached_property
    def _swaps(self) -> list[tuple[str, _Swap]]:
        comparison = self._comparison
        symbols = [symbol for symbol in comparison.symbols if not symbol.through_member]
        old = _test_spans(comparison.base, [symbol.old_id or symbol.id for symbol in symbols])
        new = _test_spans(comparison.head, [symbol.id for symbol in symbols])
        return [
            (
                file.role,
                _swap(
                    "\n".join(_outside(hunk, "-", old[file.old_path or file.path])),
                    "\n".join(_outside(hunk, "+", new[file.path])),
                ),
            )
            for file in filter(_may_feed_a_test, comparison.files)
            for hunk in file.hunks
        ]


def _may_feed_a_test(file: FileChange) -> bool:
    if file.role in ("test", "example"):
        return bool(file.language) or not _RECORDED.search(file.path)
    return file.role == "source"


def _test_spans(snapshot: Snapshot, symbols: Sequence[str]) -> _Spans:
    spans: _Spans = defaultdict(list)
    for symbol in symbols:
        found = snapshot.definition(symbol)
        if found and may_be_test(snapshot, symbol) and is_test(snapshot, symbol):
            spans[path_of(symbol)].append(range(found.line, found.end_line + 1))
    return spans


def _outside(hunk: Hunk, sign: str, spans: Sequence[range]) -> Iterator[str]:
    """The added or the removed lines that lie in none of `spans`."""
    side = (line for line in hunk.lines if line[:1] in (sign, " "))
    for number, line in enumerate(side, hunk.old_start if sign == "-" else hunk.new_start):
        if line[:1] == sign and not any(number in span for span in spans):
            yield line[1:]


def _swap(before: str, after: str) -> _Swap:
    old, new = (Counter(re.findall(r"\w+", text)) for text in (before, after))
    return _Swap(old - new, new - old)
