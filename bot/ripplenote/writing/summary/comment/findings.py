"""What a reviewer must not miss: breaks of the public API, and calls left behind."""

import re
from collections import defaultdict

from ripplenote.analysis.change import Break, Change, StaleCall
from ripplenote.markdown import CODE_SPAN
from ripplenote.text import series
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.rules.symbols import listing
from ripplenote.writing.summary.wording import sentence


def findings(change: Change, links: Links, declared: str | None) -> list[str]:
    """One line of Markdown for each; those with calls left behind come first."""
    stale: dict[str, list[StaleCall]] = defaultdict(list)
    for call in change.stale_calls:
        stale[call.callee].append(call)
    breaks: dict[str, list[Break]] = defaultdict(list)
    for found in change.breaking:
        breaks[found.id].append(found)
    lines = [_left_behind(calls, breaks.pop(callee, []), links) for callee, calls in stale.items()]
    alike: dict[str, list[Break]] = defaultdict(list)
    for group in breaks.values():
        alike[_what_broke(group)].append(group[0])
    for what, group in alike.items():
        names = listing([_name(found, links) for found in group], 6)
        subject = names if len(group) == 1 else f"Each of {names}"
        lines.append(f"{subject} {links.text(what, 400)}")
    if declared and not change.breaking:
        lines.append(f"Declared as breaking: {links.text(sentence(declared), 400)}")
    return lines


def _left_behind(calls: list[StaleCall], breaks: list[Break], links: Links) -> str:
    places = [links.line(call.path, call.line) for call in calls]
    if breaks:
        verb = "still uses" if len(set(places)) == 1 else "still use"
        what = links.text(_what_broke(breaks), 400)
        return f"{_name(breaks[0], links)} {what} {listing(places, 4)} {verb} it the old way."
    others = [place for place in places if place != places[0]]
    also = f" Also broken: {listing(others)}." if others else ""
    return f"{places[0]} {links.text(calls[0].reason.rstrip('.'), 300)}.{also}"


def _what_broke(group: list[Break]) -> str:
    reasons = series(list(dict.fromkeys(found.reason.rstrip(".") for found in group)), 3)
    # Advice earns its place by naming something that the reason does not.
    is_news = any(span[0] not in reasons for span in CODE_SPAN.finditer(group[0].advice))
    advice = group[0].advice if len(group) == 1 and is_news else ""
    return f"{reasons}. {sentence(advice)}".strip()


def _name(found: Break, links: Links) -> str:
    """The import path where that is what broke; elsewhere the bare name is quicker to read."""
    is_about_the_call = re.search(r"parameter|default|async", found.reason)
    return links.symbol(found.id, "" if is_about_the_call else found.name)
