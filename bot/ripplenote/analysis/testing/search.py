"""Ranks the tests of changed code, and looks further only while the evidence is weak."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from ripplenote.analysis.change import path_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.leads import Leads, Way, suite_of
from ripplenote.analysis.testing.naming import Namesakes
from ripplenote.analysis.testing.ranking import Ranker, chance
from ripplenote.records import record

_GOOD_CHANCE = 0.75
FAIR_CHANCE = 0.6
_EVEN_CHANCE = 0.5
_FAR_FETCHED = 2.5  # The doubt of three guesses in a row.
_ROUNDS, _EACH_ROUND, _ALL_ROUNDS = 5, 6, 12
_CROWD = 8
_CLOSE_BEHIND = 0.1
_NAMESAKES = 2
_MAX_WEIGHED = 600
_TESTS_TO_RUN, _FILES_TO_RUN = 8, 4


@record
class Ranking:
    chances: dict[str, float]  # Of every test considered, best first.
    likely: set[str]  # Those worth naming even if they have no sure way.
    distant: set[str]  # Those that probably do not run it, whatever their way.
    to_run: list[str]


class Search:
    def __init__(self, head: Snapshot, leads: Leads, edited: Collection[str]) -> None:
        self._head = head
        self._leads = leads
        self._edited = frozenset(edited)
        self._ranker = Ranker(head, leads)
        self._rounds = _ALL_ROUNDS

    def rank(self, symbols: Sequence[str]) -> Ranking:
        ways = self._leads.ways(symbols)
        chances = self._chances(symbols[0], ways, [])
        for _ in range(_ROUNDS):
            if _best(chances) >= _GOOD_CHANCE or not self._widen(ways):
                break
            ways = self._leads.ways(symbols)
            chances = self._chances(symbols[0], ways, [])
        namesakes = []
        if _best(chances) < _GOOD_CHANCE and self._head.definition(symbols[0]):
            namesakes = self._namesakes(symbols[0])
            chances = self._chances(symbols[0], ways, namesakes)
        likely = {test for test, value in chances.items() if value >= FAIR_CHANCE}
        distant = _distant(chances, ways, symbols) | _long_shots(chances, ways)
        led = [test for test in chances if test in ways]
        sure = [test for test in led if not ways[test].is_guess]
        # Tests edited in the module's own file were written for it, which beats any weak guess.
        if own := sorted(self._edited.intersection(namesakes)):
            to_run = [*self._tests_in(own[0]), *sure[:_TESTS_TO_RUN]]
            return Ranking(chances, likely | set(own), distant - set(own), to_run)
        if not sure:
            likely.update((led or list(chances))[:_TESTS_TO_RUN])
        elif distant:
            likely.update(islice(chances, 1))
        return Ranking(chances, likely, distant, self._to_run(chances, sure, namesakes))

    def _widen(self, ways: Mapping[str, Way]) -> bool:
        if self._rounds <= 0 or not self._leads.widen(ways, _EACH_ROUND):
            return False
        self._rounds -= 1
        return True

    def _chances(self, symbol: str, ways: Mapping[str, Way], more: list[str]) -> dict[str, float]:
        tests = [test for test in ways if self._leads.is_test(test)]
        weighed = {*tests[:_MAX_WEIGHED], *self._edited.intersection(tests), *more}
        signs = self._ranker.signs(symbol, weighed, ways)
        chances = dict.fromkeys(tests, 0.0) | {test: chance(signs[test]) for test in weighed}
        # Whoever edits a test beside the code that it leads to most often means it to run there.
        chances |= {test: (1 + chances[test]) / 2 for test in self._edited.intersection(tests)}
        return dict(sorted(chances.items(), key=lambda item: (-item[1], item[0])))

    def _namesakes(self, symbol: str) -> list[str]:
        module, suite = path_of(symbol), suite_of(self._head, symbol)
        named = self._head.view(Namesakes).of(module)
        files = [path for path in named if suite.share_a_package(module, path)][: 2 * _NAMESAKES]
        found = filter(None, map(self._tests_in, (f"{path}::" for path in files)))
        tests = (test for members in islice(found, _NAMESAKES) for test in members)
        return [test for test in tests if not self._leads.is_mocked(symbol, test)]

    def _tests_in(self, member: str) -> list[str]:
        members = suite_of(self._head, member).members(path_of(member))
        return list(filter(self._leads.is_test, members))

    def _to_run(
        self, chances: Mapping[str, float], sure: Sequence[str], namesakes: list[str]
    ) -> list[str]:
        """The best few tests, or whole files where no one test is a good bet."""
        best = [test for test in chances if chances[test] >= FAIR_CHANCE][:_TESTS_TO_RUN]
        if sure and chances[sure[0]] >= _GOOD_CHANCE:
            # The tests of one file tend to miss together, as when they share a mock.
            return [*best, *_first_of_each_file(sure)]
        files = _first_of_each_file(chances)
        return [*best, *(test for first in files for test in self._tests_in(first)), *namesakes]


def _first_of_each_file(tests: Iterable[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for test in tests:
        firsts.setdefault(path_of(test), test)
    return list(firsts.values())[:_FILES_TO_RUN]


def _distant(
    chances: Mapping[str, float], ways: Mapping[str, Way], symbols: Collection[str]
) -> set[str]:
    """Hundreds of tests lead to a shared entry, and few of them go on to any one branch of it."""
    floor = max(FAIR_CHANCE, _best(chances) - _CLOSE_BEHIND) if len(chances) > _CROWD else 0
    direct = {test for test, way in ways.items() if way.via in symbols and not way.is_guess}
    good = {test for test in direct if chances.get(test, 0) >= _GOOD_CHANCE}
    return {test for test, value in chances.items() if value < floor} - good


def _long_shots(chances: Mapping[str, float], ways: Mapping[str, Way]) -> set[str]:
    """Guesses that are probably wrong, where there is a better test or they rest on many more."""
    has_better = _best(chances) >= _EVEN_CHANCE
    weak = (test for test, value in chances.items() if value < _EVEN_CHANCE and test in ways)
    return {t for t in weak if ways[t].is_guess and (has_better or ways[t].doubt > _FAR_FETCHED)}


def _best(chances: Mapping[str, float]) -> float:
    return next(iter(chances.values()), 0)
