"""What will behave differently, short of a break: contracts, and what tests now expect."""

from collections import defaultdict

from ripplenote.analysis.change import Change, Expectation
from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.values import Contract
from ripplenote.writing import clashes
from ripplenote.writing.contracts.sentences import contract_sentences, in_brief
from ripplenote.writing.summary.areas import COMMENTS, slight_files
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.wording import listing

_MOST_OF_A_SORT = 3
_MOST_SHOWN = 4
_INERT = ("test", "docs", "changelog", "example")
_CHECKS = {RouteAspect.INPUT_CHECKED, RouteAspect.OUTPUT_CHECKED}


def behaviour(change: Change, links: Links) -> tuple[list[str], list[str]]:
    """Sentences of Markdown to show, and to fold away. Each sort has its turn to be shown."""
    quiet = in_brief([f for f in change.contracts if not f.breaking])
    quiet.sort(key=lambda found: found.change == "changed")
    errors = [found for found in quiet if found.kind == "error"]
    echoes = [found for found in quiet if _is_an_echo(found, has_errors=bool(errors))]
    others = [found for found in quiet if found.kind != "error" and found not in echoes]
    tested, repeats = _expectations(change, links) if _may_behave_anew(change) else ([], [])
    sorts = (
        contract_sentences(others, links.contract, links.phrase),
        tested,
        contract_sentences(errors, links.contract, links.phrase),
    )
    turns = [sort[turn] for turn in range(_MOST_OF_A_SORT) for sort in sorts if turn < len(sort)]
    shown = set(turns[:_MOST_SHOWN])
    sentences = [sentence for sort in sorts for sentence in sort]
    sentences += repeats + contract_sentences(echoes, links.contract, links.phrase)
    return [s for s in sentences if s in shown], [s for s in sentences if s not in shown]


def _may_behave_anew(change: Change) -> bool:
    """Where nothing but tests and prose changes, a new expectation mends the test."""
    slight = slight_files(change)
    return any(f.role not in _INERT and slight.get(f.path) != COMMENTS for f in change.files)


def _is_an_echo(found: Contract, *, has_errors: bool) -> bool:
    """Whether a validator's own error has told of this route."""
    kinds = {detail.kind for detail in found.details}
    return has_errors and bool(kinds) and kinds <= _CHECKS


def _expectations(change: Change, links: Links) -> tuple[list[str], list[str]]:
    """What several tests expect comes first. More of the same, or of one test, is kept apart."""
    alike: dict[tuple[str, str], dict[str, Expectation]] = defaultdict(dict)
    for found in filter(clashes.is_quotable, change.expectations):
        alike[found.before, found.after].setdefault(found.test, found)
    sentences: list[str] = []
    repeats: list[str] = []
    told: set[str] = set()
    differences: set[tuple[str, str]] = set()
    for tests in sorted(alike.values(), key=len, reverse=True):
        group = list(tests.values())
        names = dict.fromkeys(links.test(found.test, found.line) for found in group)
        said = clashes.expectation(group[0], plural=len(names) > 1)
        difference = clashes.difference(group[0])
        is_repeat = tests.keys() <= told or difference in differences
        place = repeats if is_repeat else sentences
        differences.add(difference)
        place.append(f"{listing(list(names), 2)} {links.phrase(said)}.")
        told.update(tests)
    distinct = list(dict.fromkeys(sentences))  # Long values can be cut to the same words.
    return distinct, [said for said in dict.fromkeys(repeats) if said not in distinct]
