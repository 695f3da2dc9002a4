"""The "Tests" line. It gives no total of what reaches the change, which would pass for coverage."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import basename

from ripplenote.analysis.change import Change, DroppedTest, name_of, path_of
from ripplenote.regex import Regex
from ripplenote.text import series
from ripplenote.writing import clashes
from ripplenote.writing.summary.areas import changes_code
from ripplenote.writing.summary.comment.links import Links, title_of_test
from ripplenote.writing.wording import listing, sentence

_MOST_NAMED = 2
_MOST_SORTS = 4
_SHOWN = 60  # Titles that agree this far look the same once they are cut.
_IMPLICIT = Regex(r"\b__(?!init__)\w+__$")


def tests_line(change: Change, links: Links) -> str:
    parts = [*_dropped(change, links)]
    # Where only tests change, the title and the files say so.
    if changes_code(change):
        parts = [_edited(change, links), *parts, _untested(change, links)]
    return " ".join(filter(None, parts))


def _edited(change: Change, links: Links) -> str:
    """A new test's name is often the shortest statement of the behaviour."""
    clauses = []
    told = {found.test for found in change.expectations if clashes.is_quotable(found)}
    told |= {found.test for found in change.dropped_tests}
    for how, verb in (("added", "adds"), ("changed", "changes")):
        tests = [test for test in change.edited_tests if test.change == how]
        if told.issuperset(test.id for test in tests):
            continue
        distinct = list({title_of_test(test.id)[:_SHOWN]: test for test in tests}.values())
        # The same test in a file of the same name may be a copy, made for another platform.
        originals = {(basename(path_of(test.id)), name_of(test.id)) for test in tests}
        names = [links.test(test.id, test.line) for test in distinct[:_MOST_NAMED]]
        if len(originals) == len(names):
            clauses.append(f"{verb} {series(names)}")
        elif how == "added" and (len(originals) < len(tests) or _has_rewrites(change)):
            clauses.append(f"{verb} {series([*names, 'others'])}")
        elif how == "added":  # A count of edits guides nobody.
            clauses.append(f"{verb} {len(tests):,}, among them {series(names)}")
    return sentence("; ".join(clauses))


def _has_rewrites(change: Change) -> bool:
    """Where tests both come and go, which of them live on is a guess, and so is any count."""
    homes = {file.path for file in change.files if file.role == "test"}
    homes |= {path_of(test.id) for test in change.edited_tests}
    edits = {
        symbol.change
        for symbol in change.symbols
        if symbol.kind in ("function", "method", "test") and path_of(symbol.id) in homes
    }
    return edits >= {"added", "removed"}


def _dropped(change: Change, links: Links) -> Iterator[str]:
    alike: dict[tuple[str, str], list[DroppedTest]] = defaultdict(list)
    for found in change.dropped_tests:
        alike[found.how, found.condition].append(found)
    for (how, _), group in list(alike.items())[:_MOST_SORTS]:
        names = list(dict.fromkeys(map(links.dropped_test, group)))
        if how == "removed" and len(names) > _MOST_NAMED + 1 and _has_rewrites(change):
            names[_MOST_NAMED:] = ["others"]
        said = clashes.dropped(group[0], plural=len(names) > 1)
        yield f"{listing(names, _MOST_NAMED)} {links.phrase(said)}."


def tests_note(change: Change, links: Links) -> str:
    """For the fold. Beside tests that were written for the change, older ones need no naming."""
    users = [test for test in change.related_tests if test.uses]
    if change.edited_tests or not users:
        return ""
    used = users[0].uses
    titled = {title_of_test(test.id)[:_SHOWN]: test for test in users if test.uses == used}
    names = [links.test(test.id, test.line, path=test.path) for test in titled.values()]
    if len(names) > _MOST_NAMED + 1:
        return ""  # Any few of them would pass for the tests of this edit.
    return f"{series(names)} {'refer' if names[1:] else 'refers'} to {links.symbol(used)}."


def _untested(change: Change, links: Links) -> str:
    # The language calls these itself, so finding no call from a test shows little.
    untested = [symbol for symbol in change.untested if not _IMPLICIT.search(symbol)]
    # An old method that nothing here calls is called from outside, perhaps while tests run.
    old = {s.id for s in change.symbols if s.kind == "method" and s.change != "added"}
    uncalled = old - {r.via for r in change.impact} - {e.callee for e in change.calls}
    uncalled -= {entry.id for entry in change.entry_points}
    untested = [symbol for symbol in untested if symbol not in uncalled]
    untested.sort(key=lambda symbol: "._" in f".{name_of(symbol)}")
    return f"None found for {listing(links.symbols(untested))}." if untested else ""
