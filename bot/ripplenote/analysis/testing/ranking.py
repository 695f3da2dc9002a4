"""How likely each test is to run a changed symbol, from its way there and the words they share."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from typing import NamedTuple

from ripplenote.analysis.change import name_of, path_of
from ripplenote.analysis.impact import CONSTRUCTORS
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.leads import Leads, Way, is_test_code, suite_of
from ripplenote.analysis.testing.lines import Lines
from ripplenote.analysis.testing.naming import kinship, stems

_MAX_WORDS = 40
_KEYWORDS = stems(
    "self cls def return none true false not and for else elif raise try except with async await"
    " import from isinstance str int len the any optional"
)


class Signs(NamedTuple):
    """Each lies between 0 and 1. Shared words count for more the fewer tests have them."""

    way: float  # The chance that its way is taken; 0 with no way.
    sure_way: float  # The same, where no step is a guess.
    names_it: float
    names_its_class: float
    title: float  # Words of the symbol's name in the test's name.
    own_words: float  # Those words in the test's code.
    body_words: float
    caller_words: float  # Words of the functions and conditions on its way.
    file: float


# Rounded from a logistic regression on the traces of click, flask, httpx and mealie, with another
# seed than `benchmarks.reaching_tests` reports.
_BASE = -2.6
_WEIGHTS = Signs(2.7, 2.2, 0.3, 1.1, 0.3, 1.4, 0.2, 1.3, 0.9)


def chance(signs: Signs) -> float:
    return 1 / (1 + math.exp(-_BASE - sum(a * b for a, b in zip(signs, _WEIGHTS, strict=True))))


class Ranker:
    def __init__(self, head: Snapshot, leads: Leads) -> None:
        self._head = head
        self._leads = leads
        self._texts: dict[str, str] = {}
        # Each round of a search weighs much the same tests by much the same words.
        self._asked: dict[str, set[str]] = defaultdict(set)  # Tests by word.
        self._holders: dict[str, set[str]] = defaultdict(set)
        self._held: dict[str, set[str]] = defaultdict(set)  # Words by test.

    def signs(
        self, symbol: str, tests: Collection[str], ways: Mapping[str, Way]
    ) -> dict[str, Signs]:
        *outer, name = name_of(symbol).split(".")
        if outer and name in CONSTRUCTORS:
            name = outer[-1]
        texts = {test: self._text(test) for test in tests}
        own = stems(name_of(symbol))
        body = frozenset(sorted(self._body_words(symbol) - own)[:_MAX_WORDS])
        exact = re.compile(rf"(?<![a-z0-9]){re.escape(name.lower().strip('_'))}(?![a-z0-9])")
        owner = outer[0].lower().strip("_").removeprefix("abstract") if outer else ""
        along: dict[str, frozenset[str]] = {}
        vias = {ways[test].via for test in texts if test in ways}
        between = {via: self._words_along(via, ways, along) - own for via in vias}
        weights = self._weights(own.union(body, *between.values()), set(texts))

        def weigh(words: Iterable[str]) -> float:
            return math.fsum(map(weights.__getitem__, words))

        total, found = weigh(own) or 1, {}
        for test, text in texts.items():
            way = ways.get(test)
            taken = math.exp(-way.doubt) if way else 0
            held, title = self._held[test], name_of(test).lower()
            found[test] = Signs(
                way=taken,
                sure_way=taken if way and not way.is_guess else 0,
                names_it=name.lower().strip("_") in text and bool(exact.search(text)),
                names_its_class=bool(owner) and owner in text,
                title=weigh(word for word in own if word in title) / total,
                own_words=weigh(own & held) / total,
                body_words=math.tanh(weigh(body & held) / 10),
                caller_words=math.tanh(weigh(between[way.via] & held) / 10) if way else 0,
                file=kinship(path_of(symbol), path_of(test)),
            )
        return found

    def _weights(self, words: Iterable[str], tests: Set[str]) -> dict[str, float]:
        """More for a word the fewer of `tests` hold it. Notes which of them do."""
        weights = {}
        for word in words:
            fresh = tests - self._asked[word]
            self._asked[word] |= fresh
            for test in [test for test in fresh if word in self._texts[test]]:
                self._holders[word].add(test)
                self._held[test].add(word)
            weights[word] = math.log((len(tests) + 20) / (len(self._holders[word] & tests) + 5))
        return weights

    def _text(self, test: str) -> str:
        if test not in self._texts:
            suite = suite_of(self._head, test)
            span = suite.span(test)
            code = suite.lines.text(*span) if span else ""
            self._texts[test] = f"{name_of(test)}\n{code}\n{suite.preparation(test)}".lower()
        return self._texts[test]

    def _body_words(self, symbol: str) -> frozenset[str]:
        found = self._head.definition(symbol)
        if not found:
            return frozenset()
        code = self._head.view(Lines).text(path_of(symbol), found.line, found.end_line)
        return stems(re.sub(r'(?s)""".*?"""', "", code)[:3000]) - _KEYWORDS

    def _words_along(
        self, symbol: str, ways: Mapping[str, Way], known: dict[str, frozenset[str]]
    ) -> frozenset[str]:
        """The words of the names and conditions from `symbol` to the changed code."""
        steps = []
        while symbol and symbol not in known:
            steps.append(symbol)
            symbol = ways[symbol].via
        words = known.get(symbol, frozenset())
        for step in reversed(steps):
            if not is_test_code(step) and len(words) < _MAX_WORDS:
                conditions = " ".join(self._leads.conditions(step, ways[step]))
                words |= stems(f"{name_of(step)} {conditions}") - _KEYWORDS
            known[step] = words
        return words
