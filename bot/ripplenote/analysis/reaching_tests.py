"""Which tests bear on a change, which of them to run, and what no test could reach."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from typing import Literal

from ripplenote.analysis.change import (
    MODULE,
    EditedTest,
    EntryPoint,
    RelatedTest,
    SymbolChange,
    name_of,
    path_of,
)
from ripplenote.analysis.impact import Impact, with_constructors
from ripplenote.analysis.languages import by_language
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import enclosing
from ripplenote.analysis.testing.leads import Leads, is_test_code, suite_of
from ripplenote.analysis.testing.moved import moved_tests
from ripplenote.analysis.testing.nearest import direct_users, nearest_tests
from ripplenote.analysis.testing.restyled import restyled_tests
from ripplenote.analysis.testing.search import FAIR_CHANCE, Search
from ripplenote.analysis.testing.untested import find_untested
from ripplenote.records import record

_MAX_RANKED_APART = 10


@record
class ReachingTests:
    tests: tuple[str, ...] = ()
    related: tuple[RelatedTest, ...] = ()
    edited: tuple[EditedTest, ...] = ()
    commands: tuple[tuple[str, ...], ...] = ()
    untested: tuple[str, ...] = ()
    near_commands: tuple[tuple[str, ...], ...] = ()


def find_reaching_tests(
    base: Snapshot,
    head: Snapshot,
    symbols: Sequence[SymbolChange],
    impact: Impact,
    entry_points: Sequence[EntryPoint],
) -> ReachingTests:
    edited = [item for item in symbols if _is_new_code(item)]
    if not edited and not impact.edges:
        return ReachingTests()
    leads = Leads(head, impact, entry_points)
    leads.include([item.id for item in edited])
    tests_edited = [item for item in edited if leads.is_test(item.id)]
    moved = moved_tests(base, head, symbols, [t.id for t in tests_edited if t.change == "added"])
    tests_edited = [
        replace(test, change="moved", old_id=moved[test.id]) if test.id in moved else test
        for test in tests_edited
    ]
    written = _edited_tests(tests_edited)
    shipped, helpers = _starts(head, symbols, leads)
    sure = leads.ways(shipped, guesses=False).keys() - shipped
    unexplained = {test.id for test in written} - sure
    untested = find_untested(head, edited, leads, entry_points, unexplained)

    search = Search(head, leads, [test.id for test in written])
    around = {outer for symbol in untested for outer in enclosing(symbol)}
    settled = {*untested, *(s.id for s in edited if s.through_member and s.id in around)}
    wanted = [symbol for symbol in shipped if symbol not in settled]
    groups = [[symbol] for symbol in wanted[:_MAX_RANKED_APART]]
    rankings = [search.rank(group) for group in (*groups, wanted[_MAX_RANKED_APART:]) if group]
    sure_ways = leads.ways(shipped, guesses=False)
    sure, direct = sure_ways.keys() - shipped, direct_users(symbols, sure_ways, leads)
    chances: dict[str, float] = {}
    for ranking in rankings:
        for test, chance in ranking.chances.items():
            if test in sure or test in ranking.likely:
                chances[test] = max(chance, chances.get(test, 0))
    near = {test for each in rankings for test in each.chances.keys() - each.distant}
    ordered = sorted(chances, key=lambda test: (test not in near, -chances[test], test))
    related = tuple(
        replace(test, uses=direct.get(test.id, ""))
        if test.id in near
        else replace(test, evidence="distant")
        for test in _related(head, leads, shipped, ordered, sure)
    )

    # The tests that use a changed fixture or helper are worth running too.
    served = [test for test in leads.ways(helpers, guesses=False) if leads.is_test(test)]
    own = [*(test.id for test in written), *served]
    led = [test.id for test in related if test.evidence in ("path", "likely")]
    # A test that was edited with the code says more than a weak guess does.
    strong = takewhile(lambda test: test in sure or chances[test] >= FAIR_CHANCE, led)
    tests = tuple(dict.fromkeys([*strong, *own, *led, *filter(near.__contains__, ordered)]))
    turns = zip_longest(*(ranking.to_run for ranking in rankings))
    to_run = dict.fromkeys([*own, *tests[:5], *(test for turn in turns for test in turn if test)])
    plain = list(dict.fromkeys([*(test.id for test in written), *direct]))
    nearest = nearest_tests(head, leads, shipped, plain, {*tests})
    commands, near_commands = _commands(head, to_run), _commands(head, nearest)
    restyled = restyled_tests(base, head, symbols, tests_edited)
    told = tuple(test for test in written if test.id not in restyled)
    return ReachingTests(tests, related, told, commands, tuple(untested), near_commands)


def _commands(head: Snapshot, tests: Collection[str]) -> tuple[tuple[str, ...], ...]:
    by_runner = (language.test_commands(head, ids) for language, ids in by_language(tests))
    return tuple(command for commands in by_runner for command in commands)


def _is_new_code(symbol: SymbolChange) -> bool:
    is_edit = symbol.edited or symbol.change in ("added", "modified", "signature")
    return is_edit and name_of(symbol.id) != MODULE


def _edited_tests(tests: Sequence[SymbolChange]) -> tuple[EditedTest, ...]:
    return tuple(
        EditedTest(t.id, "added" if t.change == "added" else "changed", t.line) for t in tests
    )


def _starts(
    head: Snapshot, symbols: Sequence[SymbolChange], leads: Leads
) -> tuple[list[str], list[str]]:
    """The changed code that tests are for, functions first; and the changed helpers of tests."""
    changed = [
        item
        for item in symbols
        if item.change != "cosmetic" and name_of(item.id) != MODULE
        if not item.through_member or item.kind in ("function", "method")
    ]
    changed.sort(key=lambda s: (not _is_new_code(s), s.kind not in ("function", "method")))
    altered = [item.id for item in changed if item.change not in ("added", "removed")]
    ids = dict.fromkeys([*(item.id for item in changed), *sorted(with_constructors(head, altered))])
    helpers = [s for s in ids if is_test_code(s) and not leads.is_test(s)]
    return [symbol for symbol in ids if not is_test_code(symbol)], helpers


def _related(
    head: Snapshot, leads: Leads, starts: list[str], tests: list[str], sure: Collection[str]
) -> tuple[RelatedTest, ...]:
    ways = leads.ways(starts)
    found = []
    for test in tests:
        evidence: Literal["path", "likely", "file"] = "likely" if test in ways else "file"
        span = suite_of(head, test).span(test)
        if span:
            path, line = span.path, span.line
        else:
            path, line = path_of(test), ways[test].line if test in ways else 0
        if not line and (definition := head.definition(test)):
            line = definition.line
        found.append(RelatedTest(test, "path" if test in sure else evidence, path, line or 1))
    return tuple(found)
