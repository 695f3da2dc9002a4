"""What a reviewer must not miss: conflicts, calls left behind, and breaks for users."""

from collections import defaultdict
from collections.abc import Iterable

from ripplenote.analysis.change import Break, Change, Conflict, StaleCall, name_of
from ripplenote.analysis.difference import HOW_IT_IS_CALLED, Kind
from ripplenote.text import series
from ripplenote.writing import clashes, phrases
from ripplenote.writing.contracts.sentences import contract_sentences
from ripplenote.writing.stale import why_stale
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.wording import listing, sentence

_SHOWS_A_CALL = (Kind.PARAMETER_RENAMED, Kind.POSITIONAL_ONLY, Kind.KEYWORD_ONLY, Kind.DEFAULT)
INTERNAL_HINT = "Not public API? List the file under `analysis.internal` in Ripplenote's settings."
_MOST_LINES = 5
_MOST_NAMES = 4
_MOST_FOLDED_NAMES = 100


def findings(
    change: Change, links: Links, title: str, declared: str | None
) -> tuple[list[str], list[str]]:
    """Lines of Markdown to show and to fold away. What fails in the repository comes first."""
    stale: dict[str, list[StaleCall]] = defaultdict(list)
    for call in change.stale_calls:
        stale[call.callee].append(call)
    breaks: dict[str, list[Break]] = defaultdict(list)
    for found in change.breaking:
        breaks[found.id].append(found)
    lines = _conflicts(change, links)
    lines += [_left_behind(calls, breaks.pop(callee, []), links) for callee, calls in stale.items()]
    broken = (found for found in change.contracts if found.breaking)
    lines += contract_sentences(broken, links.contract, links.phrase)
    folded = []
    for groups in _alike(breaks.values()):
        if len(lines) >= _MOST_LINES:
            lines.append(_said_of(groups, links, _MOST_FOLDED_NAMES))
        elif len(groups) > _MOST_NAMES + 1:
            lines.append(_said_of(groups, links, _MOST_NAMES))
            folded.append(_said_of(groups[_MOST_NAMES:], links, _MOST_FOLDED_NAMES))
        else:
            lines.append(_said_of(groups, links))
    if declared and not change.breaking:
        if declared.lower() not in title.lower():
            lines.insert(0, f"Declared as breaking: {links.text(sentence(declared), 400)}")
        elif not lines:
            lines.append(f"Declared as breaking. {unpromised(change, links)}".strip())
    return lines[:_MOST_LINES], folded + lines[_MOST_LINES:]


def unpromised(change: Change, links: Links) -> str:
    """Importable names that broke, though users were never offered them."""
    breaks: dict[str, list[Break]] = defaultdict(list)
    for found in change.unpromised:
        breaks[found.id].append(found)
    alike = _alike(breaks.values())
    sentences = [_said_of(groups, links, _MOST_NAMES) for groups in alike[:_MOST_LINES]]
    more = sum(map(len, alike[_MOST_LINES:]))
    return " ".join(sentences) + (f" And {more:,} more." if more else "")


def _alike(groups: Iterable[list[Break]]) -> list[list[list[Break]]]:
    """Each name's breaks, beside those of the names that broke in the same ways."""
    alike: dict[str, list[list[Break]]] = defaultdict(list)
    for group in groups:
        alike[_what_broke(group)].append(group)
    return list(alike.values())


def _conflicts(change: Change, links: Links) -> list[str]:
    alike: dict[str, list[Conflict]] = defaultdict(list)
    for found in change.conflicts:
        alike[clashes.conflict(found, change.base_tip)].append(found)
    lines = []
    for reason, group in alike.items():
        first, *others = dict.fromkeys(map(links.conflict, group))
        also = f" So {'do' if others[1:] else 'does'} {listing(others)}." if others else ""
        lines.append(f"{first} {links.phrase(reason)}.{also}")
    if lines:
        lines[0] += f" {clashes.ONLY_WHEN_MERGED}"
    return lines


def _left_behind(calls: list[StaleCall], breaks: list[Break], links: Links) -> str:
    places = [links.line(call.path, call.line) for call in calls]
    if breaks:
        what = links.text(_what_broke(breaks), 400)
        still = _still(breaks, "s" if len(set(places)) == 1 else "")
        return f"{_name(breaks[0], links)} {what} {listing(places, 4)} {still}."
    others = [place for place in places if place != places[0]]
    also = f" Also broken: {listing(others)}." if others else ""
    return f"{places[0]} {links.text(why_stale(calls[0].reason), 300)}.{also}"


def _still(breaks: list[Break], ending: str) -> str:
    kinds = [found.difference.kind for found in breaks]
    if kinds == [Kind.REQUIRED_ADDED]:
        return f"still call{ending} it without"
    if HOW_IT_IS_CALLED.issuperset(kinds):
        return f"still call{ending} it the old way"
    if kinds == [Kind.REMOVED]:
        return f"still use{ending} it"
    return f"still use{ending} it the old way"


def _said_of(groups: list[list[Break]], links: Links, limit: int | None = None) -> str:
    """Of names that broke in the same ways."""
    names = series([_name(group[0], links) for group in groups], limit)
    return f"{names} {links.text(_what_broke(groups[0], plural=len(groups) > 1), 400)}"


def _what_broke(group: list[Break], *, plural: bool = False) -> str:
    first = group[0]
    reasons = [phrases.reason(found.difference, plural=plural) for found in group]
    # Advice earns its place by naming something that the reason does not.
    names_more = (first.home or first.instead) not in ("", first.difference.new)
    is_news = len(group) == 1 and (names_more or first.difference.kind in _SHOWS_A_CALL)
    advice = phrases.advice(first) if is_news else ""
    return f"{series(list(dict.fromkeys(reasons)), 3)}. {advice}".strip()


def _name(found: Break, links: Links) -> str:
    """The import path where that is what broke, or where the bare name could be another's."""
    is_clear = found.promised and not links.has_twin(found.id)
    is_clear &= not name_of(found.id).startswith("_")  # Users know it by another name.
    is_bare = is_clear and found.difference.kind in HOW_IT_IS_CALLED
    return links.symbol(found.id, "" if is_bare else found.name)
