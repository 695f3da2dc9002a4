"""What a `BREAKING CHANGE` footer adds to the breaks that the notes list beside it."""

import re

from ripplenote.analysis.change import Break, name_of
from ripplenote.regex import Regex
from ripplenote.release.values import Entry
from ripplenote.writing import phrases

_NAMES_AND_REASON = Regex(r"(?:(`[^`]+`(?:(?:, | and )`[^`]+`)*)(?: and \d+ more)?|It|They) (.+)\.")
_THE_REST = Regex(r"And \d+ more incompatible changes?\.")


def own_advice(entry: Entry) -> str:
    """A squash message that we suggested names the same breaks, and those sentences are dropped."""
    if not entry.breaks:
        return entry.advice
    listed = set()
    for found in entry.breaks:
        name = found.name or name_of(found.id)
        listed.add((name, phrases.worded(found).reason))
        if isinstance(found, Break):
            listed.add((name, phrases.reason(found.difference, plural=True)))

    own = []
    names: list[str] = []  # "It" and "They" mean those of the sentence before.
    for sentence in re.split(r"(?<=\.) ", entry.advice):
        said = _NAMES_AND_REASON.fullmatch(sentence)
        if said and said[1]:
            names = said[1].split("`")[1::2]
        is_listed = said and names and all((name, said[2]) in listed for name in names)
        if not (is_listed or _THE_REST.fullmatch(sentence)):
            own.append(sentence)
    return " ".join(own)
