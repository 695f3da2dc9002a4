"""Fits a subject line to a style and a length."""

import re

from ripplenote.intent.subjects import PREPOSITIONS, tidy
from ripplenote.intent.words import is_verb
from ripplenote.markup.markdown import mask_code
from ripplenote.regex import Regex
from ripplenote.text import capitalised

# What follows one of these can go, and a whole statement is left.
_AFTERWORD = Regex(
    r"[;.] | [-–—] | \((?=[^()]*\)$)|, (?:so|but|which|since|as|\w+ing) |"
    r",? (?:because|so that|due to|in order to|instead of|rather than|to avoid|to prevent) "
)
_CONDITION = Regex(r",? (?:when|whenever|while|if|unless|before|after) ")
# Without its condition, such a subject would say something else, or nothing.
_NEEDS_CONDITION = Regex(
    r"\b(?:not|never|no|only|even|skip|ignore|disable|stop|check|\w+n['’]t)\b", re.IGNORECASE
)
_UNFINISHED = Regex(
    r"(?:\b(?:a|an|the|and|or|of|to|for|in|on|with|from|by|as|at|is|are|be|that|just|right|e\.g|"
    r"i\.e|vs|happens?|occurs?)|[,:]|#\d+)$"
)
_PARTICLES = {*PREPOSITIONS, "up", "that", "if", "when", "it", "out"}
_OTHER_VERBS = {"fix": "correct", "refactor": "restructure", "test": "cover"}
_SYMPTOM = Regex(
    r"(?:\S+ ){0,3}`?(?:\w*(?:error|exception|warning|notfound)|crash|leak|hang|race|bug|issue|"
    r"problem|regression|failure|deadlock|panic|conflict|vulnerability|overflow|segfault)"
    r"(?:e?s)?\b",
    re.IGNORECASE,
)
_REMEDY = Regex(r"(?i)^(?:do not|don['’]t|never|only|\w+ly) |\b(?:now|no longer|fix(?:e[sd])?)\b")
_FAULT = Regex(
    r"(?:an?|the|missing|wrong|incorrect|broken|invalid|bad|stale|flaky|unexpected|possible|"
    r"potential|infinite|typos?|crash(?:es)?|regression|race|deadlock|memory|[a-z]+error)\b(?!-)",
    re.IGNORECASE,
)


def with_a_verb(subject: str) -> str:
    """Where a style drops `fix:`, "missing argument" would tell of the fault, not of its end."""
    is_statement = re.search(r"\b(?:is|are|was|should|must|now|no longer)\b", subject)
    if _FAULT.match(subject) and not is_statement:
        return f"fix {recase(subject, 'lower')}"
    # The colon stays, since the first word may yet be a verb.
    is_symptom = _SYMPTOM.match(subject) and not is_statement and not tells_the_remedy(subject)
    return f"fix: {subject}" if is_symptom else subject


def tells_the_remedy(text: str) -> bool:
    """Whether it says what was done, where it might only say what was wrong."""
    return is_verb(tidy(text).partition(" ")[0]) or bool(_REMEDY.search(text))


def without_echo(subject: str, kind: str) -> str:
    """Another verb where the subject opens with its type. With none, `fix: crash` would mislead."""
    verb, _, rest = subject.partition(" ")
    following = rest.partition(" ")[0].lower()
    if verb.lower() != kind or not re.match(r"[\w`]", following) or following in _PARTICLES:
        return subject
    other = "resolve" if kind == "fix" and _SYMPTOM.match(rest) else _OTHER_VERBS.get(kind, verb)
    return f"{other.capitalize() if verb[0].isupper() else other} {rest}"


def recase(subject: str, casing: str | None, *, strict: bool = False) -> str:
    """Set the first letter's case, but never respell a name. `strict` quotes such a name."""
    first, space, rest = subject.partition(" ")
    word = first.rstrip(",:;")
    ordinary = re.fullmatch(r"[^\W\d_]+(?:['’/-][^\W\d_]+)*", word)
    if casing == "upper" and ordinary and word.islower() and not first.endswith(":"):
        return capitalised(subject)
    if casing != "lower" or not subject[:1].isupper():
        return subject
    if ordinary and not re.search(r"\w[A-Z]", word):
        return subject[0].lower() + subject[1:]
    if not strict:
        return subject
    if word.isalpha() and word.isupper():
        return first.lower() + space + rest
    return f"`{word.replace('`', '')}`{subject[len(word) :]}"


def at_a_clause(subject: str, room: int) -> str:
    """As many whole clauses as fit; all of it when it cannot be cut without harm."""
    if len(subject) <= room:
        return subject
    masked = mask_code(subject)
    ends = [found.start() for found in _AFTERWORD.finditer(masked)]
    for found in _CONDITION.finditer(masked):
        if found.start() >= room / 2 and not _NEEDS_CONDITION.search(masked, 0, found.start()):
            ends.append(found.start())

    def is_whole(kept: str) -> bool:
        is_closed = kept.count("(") <= kept.count(")") and kept.count('"') % 2 == 0
        return is_closed and kept.count(" ") > 1 and not _UNFINISHED.search(kept)

    fitting = [end for end in ends if end <= room and is_whole(masked[:end])]
    return subject[: max(fitting, default=len(subject))]


def shorten(subject: str, room: int) -> str:
    """At most `room` long. Where no clause ends in time, an ellipsis shows the cut."""
    if len(short := at_a_clause(subject, room)) <= room:
        return short
    # A long word is cut through, but a long code span is left out whole.
    space = mask_code(subject).rfind(" ", 0 if "`" in subject[:room] else room // 2, room)
    cut = subject[:space] if space > 0 else subject.replace("`", "")[: room - 1]
    return cut.rstrip(" ,;:") + "…"
