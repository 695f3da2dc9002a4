"""Tests that look new, but are old ones in another class or under another name."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice, product

from ripplenote.analysis.change import SymbolChange, path_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import Unmatched, title_of
from ripplenote.analysis.testing.leads import is_test_code

_LIKENESS = 0.75
_LIKENESS_OF_NAMESAKES = 0.5
_TELLING_WORDS = 5  # Two tests do not share so long a title by chance.
_MAX_COMPARISONS = 2_000


def moved_tests(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange], added: Collection[str]
) -> dict[str, str]:
    """Those of `added` that carry on an old test, each with that test."""
    tests = [s for s in symbols if s.kind in ("function", "method", "test") and is_test_code(s.id)]
    gone = [item.id for item in tests if item.change == "removed"]
    heirs = _heirs(base, gone, head, added)
    # A test may give up its name to another, and take a new one.
    kept = [item.id for item in tests if item.change in ("modified", "signature")]
    left = [test for test in added if test not in heirs.values()]
    taken = _heirs(base, [test for test in gone if test not in heirs], head, kept) if left else {}
    pairs = (*heirs.items(), *_heirs(base, taken.values(), head, left).items())
    return {new: old for old, new in pairs}


def _heirs(
    base: Snapshot, gone: Collection[str], head: Snapshot, come: Collection[str]
) -> dict[str, str]:
    """Each old test has one heir, its likest."""
    if not gone or not come:
        return {}
    before, after = _words(base, gone), _words(head, come)
    pairs = list(islice(_sharing(title_of, before, after), _MAX_COMPARISONS))
    pairs += islice(_sharing(path_of, before, after), _MAX_COMPARISONS)
    pairs += islice(product(before, after), _MAX_COMPARISONS)
    alike = []
    for old, new in islice(dict.fromkeys(pairs), _MAX_COMPARISONS):
        least = _least_likeness(old, new)
        matcher = SequenceMatcher(None, before[old], after[new])
        if matcher.quick_ratio() >= least and (ratio := matcher.ratio()) >= least:
            alike.append((-ratio, old, new))
    heirs: dict[str, str] = {}
    for _, old, new in sorted(alike):
        if new not in heirs.values():
            heirs.setdefault(old, new)
    return heirs


def _least_likeness(old: str, new: str) -> float:
    if title_of(old) != title_of(new):
        return _LIKENESS
    is_telling = len(re.findall(r"[A-Z]?[a-z]+", title_of(new))) >= _TELLING_WORDS
    return 0 if is_telling else _LIKENESS_OF_NAMESAKES


def _sharing(
    key: Callable[[str], str], old: Iterable[str], new: Iterable[str]
) -> Iterator[tuple[str, str]]:
    groups = defaultdict(list)
    for test in new:
        groups[key(test)].append(test)
    return ((test, other) for test in old for other in groups[key(test)])


def _words(snapshot: Snapshot, tests: Collection[str]) -> dict[str, list[str]]:
    side = Unmatched(snapshot, {t: found for t in tests if (found := snapshot.definition(t))})
    return {test: [w for w in side.words(test) if w != "self"] for test in side.definitions}
