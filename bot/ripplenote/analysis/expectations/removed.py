"""Tests that a change deletes, as opposed to those that it renames, moves or rewrites."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ripplenote.analysis.change import DroppedTest, name_of, path_of
from ripplenote.analysis.contracts.comparison import Comparison, changed_lines
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import title_of
from ripplenote.analysis.testing.lines import source_of
from ripplenote.regex import Regex

_SURVIVING_SHARE = 0.5
_COMMENT = Regex(r"\s*(#(?!\[)|//|/?\*)")


def removed_tests(comparison: Comparison) -> Iterator[DroppedTest]:
    base, head, symbols = comparison.base, comparison.head, comparison.symbols
    gone = [s for s in symbols if s.change == "removed" and may_be_test(base, s.id)]
    if not gone:
        return
    come = [s.id for s in symbols if s.change == "added" and may_be_test(head, s.id)]
    titles = set(map(title_of, come))
    written = [source_of(head, test) for test in come]
    for file in comparison.files:
        if file.role == "test":
            written += ["\n".join(x for x in changed_lines(file, "+") if not _COMMENT.match(x))]
    fresh = {pair for text in written for pair in _word_pairs(text)}
    for symbol in gone:
        own = _word_pairs(source_of(base, symbol.id))
        is_rewritten = len(own & fresh) >= _SURVIVING_SHARE * len(own)
        lives_on = is_rewritten or title_of(symbol.id) in titles
        if not lives_on and is_test(base, symbol.id) and not _is_inherited(head, symbol.id):
            yield DroppedTest(symbol.id, "removed", symbol.line)


def may_be_test(snapshot: Snapshot, symbol: str) -> bool:
    """The cheap question, which the outline answers."""
    found = snapshot.definition(symbol)
    if not found or found.kind not in ("function", "method", "test"):
        return False
    is_marked = found.kind == "test" or any("test" in item for item in found.decorators)
    return snapshot.role(path_of(symbol)) == "test" or (is_marked and ".rs::" in symbol)


def is_test(snapshot: Snapshot, symbol: str) -> bool:
    language = language_of(path_of(symbol))
    return bool(language and language.is_test(snapshot, symbol))


def _is_inherited(head: Snapshot, symbol: str) -> bool:
    """A class that loses its own version of a test may inherit another."""
    return path_of(symbol) in head.tree.blobs and "." in name_of(symbol) and is_test(head, symbol)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"[^\W_]+", text)))
