"""The typed commits inside a merged branch or a squash body that a title does not speak for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ripplenote.intent.steps import Step
from ripplenote.intent.subjects import says_nothing, tidy
from ripplenote.intent.titles import Title, parse_title
from ripplenote.intent.words import content_words
from ripplenote.regex import Regex
from ripplenote.release.corrections import Declared

_NEWS = ("feat", "fix", "perf")  # The weightiest first.
_MOST_LINES = 5  # More are the steps of one piece of work.
_SQUASHED = Regex(r"^\* (.+)|^(\w+(?:\([^()\n]*\))?!?: .+)", re.MULTILINE)


class Inside(NamedTuple):
    type: str | None = None  # For an untyped title that stays.
    lines: tuple[tuple[Declared, Step | None], ...] = ()
    keeps_title: bool = True


def inside_branch(title: Title, told: Sequence[Step]) -> Inside:
    """Whoever keeps typed commits in the history wrote them to be read."""
    typed = [step for step in told if step.title.style == "conventional"]
    # A fix of what the same branch brought mends nothing that users had.
    news = [
        step
        for step in typed
        if step.title.type in _NEWS and step.touches_source
        if step.title.type == "feat" or not step.reworks
    ]
    breaks = [step for step in typed if step.title.breaking and step.intact]
    if not title.type and len(typed) == len(told) and 1 < len(news) <= _MOST_LINES:
        chosen = [step for step in typed if step in news or step in breaks]
        return Inside(None, tuple(map(_standing, chosen)), keeps_title=False)
    features = [step for step in news if step.title.type == "feat"]
    if not title.type:
        return Inside("feat" if features else None)
    unsaid = features if title.type != "feat" and len(features) <= _MOST_LINES else []
    return Inside(None, tuple(map(_standing, unsaid)))


def _standing(step: Step) -> tuple[Declared, Step]:
    title = replace(step.title, breaking=step.title.breaking and step.intact)
    note = step.declared_break if step.intact else None
    return Declared(title, None if note == title.subject else note), step


def inside_squash(title: Title, body: str) -> Inside:
    """A typed title was chosen over these lines, so then only their breaks count."""
    listed = [parse_title(item or line) for item, line in _SQUASHED.findall(body)]
    if not (typed := [each for each in listed if each.style == "conventional" and each.type]):
        return Inside()
    breaks = [each for each in typed if each.breaking]
    if title.type:
        return Inside(None, () if title.breaking else _alone(breaks))
    news = [
        each
        for each in typed
        if each.type == "feat" or (each.type in _NEWS and not says_nothing(tidy(each.subject)))
    ]
    own = content_words(title.subject)
    is_told = any(own & content_words(each.subject) for each in news)
    is_whole = all(each.type or says_nothing(tidy(each.subject)) for each in listed)
    if is_whole and not is_told and 0 < len(news) <= _MOST_LINES:
        return Inside(None, _alone([x for x in typed if x in news or x.breaking]), False)
    types = {each.type for each in news if is_whole or each.type == "feat"}
    return Inside(next((kind for kind in _NEWS if kind in types), None), _alone(breaks))


def _alone(titles: Sequence[Title]) -> tuple[tuple[Declared, None], ...]:
    return tuple((Declared(title), None) for title in dict.fromkeys(titles))
