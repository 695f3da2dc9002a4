"""The first line of a message, in the repository's style and within commitlint's rules."""

import re
from dataclasses import replace

from ripplenote.intent.commitlint import Lint
from ripplenote.intent.conventions import Conventions
from ripplenote.intent.gitmoji import find_gitmoji, split_emoji, usual_gitmoji
from ripplenote.intent.reading import Reading
from ripplenote.intent.subjects import tidy, unmarked
from ripplenote.intent.titles import Style, type_named
from ripplenote.text import capitalised
from ripplenote.writing.message.subjects import (
    at_a_clause,
    recase,
    shorten,
    with_a_verb,
    without_echo,
)

_LEAST_ROOM = 20
LONGEST = 150  # Where the project sets no limit.
# What to write when commitlint does not list a type, nearest first.
_NEAREST = {
    "perf": ("refactor", "fix"),
    "style": ("refactor", "chore"),
    "revert": ("fix", "chore"),
    "ci": ("build", "chore"),
    "chore": ("build", "refactor"),
}


def render_header(reading: Reading, subject: str, room: int, suffix: str = "") -> tuple[str, bool]:
    """The line with its `suffix`, and whether its subject was cut to fit `room`.

    A limit that is only usual gives way to the author's words.
    """
    conventions = reading.conventions
    lint = conventions.lint
    is_authors = unmarked(subject) == unmarked(reading.subject or "")
    own_style: Style = "gitmoji" if split_emoji(reading.marker)[0] else "conventional"
    if reading.marker and own_style in conventions.tolerated:
        conventions = replace(conventions, style=own_style, casing=None)
    # A subject is reworded only to read well after a type that we add.
    adds_type = conventions.style == "conventional" and not reading.marker
    if conventions.style == "plain" and type_named(reading.marker) == "fix":
        subject = with_a_verb(subject)
    subject = _cased(tidy(subject) if adds_type else unmarked(subject), conventions)
    if conventions.style == "conventional" and reading.assessment.type == "revert":
        subject = re.sub(r'^[Rr]evert (?=")', "", subject)
    elif adds_type or (conventions.style == "conventional" and not is_authors):
        subject = without_echo(subject, reading.assessment.type)
    prefix = _prefix(reading, conventions, _scope(reading, conventions))
    ending = suffix + "".join(
        lint.required("subject-full-stop") or lint.required("header-full-stop")
    )
    room -= len(ending)
    is_strict = conventions.is_length_required
    keeps_scope = lint.forbids("scope-empty") or (reading.story.title.scope and not is_strict)
    if _width(prefix + subject) > room and not keeps_scope:
        # The scope is the cheapest thing to lose, when losing it saves the sentence.
        bare = _prefix(reading, conventions, None)
        if _width(bare + subject) <= room or room - len(prefix) < _LEAST_ROOM:
            prefix = bare
    room -= _width(prefix) + _width(subject) - len(subject)
    if most := lint.limit("subject-max-length"):
        room = min(room, most - len(ending))
    most = max(room if is_strict else LONGEST - len(prefix), 2)
    short = shorten(subject if is_authors else at_a_clause(subject, room), most)
    return f"{prefix}{_cased(short, conventions)[:most]}{ending}", short != subject


def _width(text: str) -> int:
    """The length as commitlint counts it, where most emoji are two."""
    return len(text.encode("utf-16-le")) // 2


def _cased(subject: str, conventions: Conventions) -> str:
    if conventions.lint.required("subject-case") in (("lower-case",), ("lowercase",)):
        return re.sub(r"(`[^`]*`)|[^`]+", lambda found: found[1] or found[0].lower(), subject)
    strict = conventions.style == "conventional" or "subject-case" in conventions.lint.rules
    return recase(subject, conventions.casing, strict=strict)


def _prefix(reading: Reading, conventions: Conventions, scope: str | None) -> str:
    if conventions.style == "plain":
        return conventions.area_form.format(scope) if scope and conventions.area_form else ""
    if conventions.style == "gitmoji":
        return f"{_emoji(reading, conventions)} "
    marked = reading.is_breaking and not conventions.lint.forbids("subject-exclamation-mark")
    word = _type_word(reading, conventions)
    # The author's emoji stays before their type, unless commitlint would stumble over it.
    keeps_emoji = reading.marker[:1].isalpha() and not conventions.lint.rules
    if keeps_emoji and (emoji := split_emoji(reading.proposal.title)[0]):
        word = f"{emoji} {word}"
    return f"{word}{f'({scope})' if scope else ''}{'!' if marked else ''}: "


def _emoji(reading: Reading, conventions: Conventions) -> str:
    typed = split_emoji(reading.marker)[0]
    own = find_gitmoji(":boom:" if reading.is_breaking else typed)
    if typed and not reading.is_breaking and typed.startswith(":") == conventions.emoji_codes:
        return typed
    gitmoji = own or usual_gitmoji(reading.assessment.type)
    return f":{gitmoji.code}:" if conventions.emoji_codes else gitmoji.symbol


def _type_word(reading: Reading, conventions: Conventions) -> str:
    lint = conventions.lint
    listed = lint.required("type-enum")
    precedents = conventions.history.precedents if conventions.history else []
    in_use = reading.marker in listed or any(p.title.marker == reading.marker for p in precedents)
    words = [
        reading.marker if in_use and reading.marker[:1].isalpha() else "",
        conventions.spellings.get(reading.assessment.type, ""),
        reading.assessment.type,
        *(word for word in listed if type_named(word) == reading.assessment.type),
        *_NEAREST.get(reading.assessment.type, ("chore",)),
    ]
    cased = [_in_case(word, lint, "type-case") for word in words if word]
    return next(
        (word for word in (*cased, *listed) if lint.allows("type-enum", word)),
        reading.assessment.type,
    )


def _scope(reading: Reading, conventions: Conventions) -> str | None:
    lint = conventions.lint
    if lint.demands("scope-empty"):
        return None
    scope = " ".join(re.sub(r"[()]", "", reading.assessment.scope or "").split())
    listed = {name.lower(): name for name in lint.required("scope-enum")}
    scope = listed.get(scope.lower()) or _in_case(scope, lint, "scope-case")
    parts = re.split(r", ?|/", scope)
    allowed = scope in listed.values() or all(lint.allows("scope-enum", part) for part in parts)
    fits = len(scope) <= (lint.limit("scope-max-length") or len(scope))
    return scope if scope and allowed and fits else None


def _in_case(word: str, lint: Lint, rule: str) -> str:
    parts = re.findall(r"[A-Z]?[a-z\d]+|[A-Z\d]+(?![a-z])", word)
    pascal = "".join(part.capitalize() for part in parts)
    forms = {
        "lower-case": word.lower(),
        "upper-case": word.upper(),
        "sentence-case": capitalised(word),
        "start-case": " ".join(part.capitalize() for part in parts),
        "kebab-case": "-".join(parts).lower(),
        "snake-case": "_".join(parts).lower(),
        "pascal-case": pascal,
        "camel-case": pascal[:1].lower() + pascal[1:],
    }
    options = [forms[case] for case in lint.required(rule) if case in forms]
    return word if word in options or not options else options[0]
