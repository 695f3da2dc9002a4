"""What a reviewer must not miss: breaks of the public API, and calls left behind."""

from collections import defaultdict

from ripplenote.analysis.change import Break, Change, StaleCall, name_of
from ripplenote.text import count, series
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
    lines = [
        _left_behind(callee, calls, breaks.pop(callee, []), links)
        for callee, calls in stale.items()
    ]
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


def _left_behind(callee: str, calls: list[StaleCall], breaks: list[Break], links: Links) -> str:
    places = listing([links.line(call.path, call.line) for call in calls], 4)
    if breaks:
        verb = "still uses" if len(calls) == 1 else "still use"
        what = links.text(_what_broke(breaks), 400)
        return f"{_name(breaks[0], links)} {what} {places} {verb} it the old way."
    name = links.symbol(callee, name_of(callee))
    total = "" if len(calls) == 1 else f" in {count(len(calls), 'place')}"
    reason = links.text(calls[0].reason.rstrip("."), 300)
    return f"The use of {name} no longer works{total}: {places} ({reason})."


def _what_broke(group: list[Break]) -> str:
    reasons = series(list(dict.fromkeys(found.reason.rstrip(".") for found in group)), 3)
    advice = group[0].advice if len(group) == 1 and "`" in group[0].advice else ""
    return f"{reasons}. {sentence(advice)}".strip()


def _name(found: Break, links: Links) -> str:
    return links.symbol(found.id, found.name)
