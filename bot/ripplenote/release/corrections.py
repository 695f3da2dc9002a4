"""What an author wrote in a description or a message to correct the notes."""

import re
from functools import lru_cache
from typing import NamedTuple

from ripplenote.intent.routine import is_by_update_bot
from ripplenote.intent.titles import Title, declared_break, parse_title
from ripplenote.markup.blocks import Code, section_headings, split_code
from ripplenote.markup.prose import clean_body, visible_text
from ripplenote.regex import Regex
from ripplenote.release.landings.landing import Landing
from ripplenote.release.prose import read_notes
from ripplenote.release.sections import kind_named
from ripplenote.release.values import Note

_MAY_CORRECT = ("changelog", "release note", "release-note", "release-as", "begin_commit_override")
_SKIP = Regex(r"\[(?:(?:skip|no)[ -]changelog|changelog[ -]skip)\]", re.IGNORECASE)
_TRAILER = Regex(r"^(changelog|release[ -]notes?|release-as): +(\S.*(?:\n +\S.*)*)", re.I | re.M)
_HEADING = Regex(r"\W*(?:release[ -]notes?|changelog entry)\W*", re.IGNORECASE)
_OVERRIDE = Regex(r"^BEGIN_COMMIT_OVERRIDE\s(.*?)^END_COMMIT_OVERRIDE", re.DOTALL | re.M)
_NOTHING = Regex(r"\W*(?:skip|none|no|ignore|false)\W*", re.IGNORECASE)
_UNFILLED = Regex(r"\W*(?:n/?a|tbd|todo|yes|true|no response|https?://\S+)?\W*", re.I)


class Declared(NamedTuple):
    """A typed message: one of a branch's commits, or of those that replace a change's own."""

    title: Title
    advice: str | None = None  # Of a break that it declares.

    @property
    def is_breaking(self) -> bool:
        return self.title.breaking or self.advice is not None


class Corrections(NamedTuple):
    skip: bool = False
    notes: tuple[Note, ...] = ()
    override: tuple[Declared, ...] = ()
    version: str | None = None


_NONE = Corrections()


def read_corrections(landing: Landing) -> Corrections:
    """The description, which can be edited after the merge, outranks the commits."""
    whole = "\n".join([landing.title, landing.body, *(c.message for c in landing.commits)])
    if not _may_correct(whole):
        return _NONE
    own = landing.commits if len(landing.authored) == 1 else landing.commits[:1]
    texts = list(filter(_may_correct, dict.fromkeys([landing.body, *(c.body for c in own)])))
    every = [*texts, *filter(_may_correct, (commit.body for commit in landing.commits))]
    # An update bot quotes the release notes of other projects.
    if not (every or _may_correct(landing.title)) or is_by_update_bot(landing.authored[0].author):
        return _NONE
    said = next(filter(None, map(_said, texts)), "")
    is_marked = _SKIP.search(landing.title) or any(
        _SKIP.fullmatch(line.strip()) for text in texts for line in _spoken(text).split("\n")
    )
    versions = (value for text in every for key, value in _trailers(text) if key == "release-as")
    return Corrections(
        skip=bool(is_marked or _NOTHING.fullmatch(said)),
        notes=_notes(said),
        override=next(filter(None, map(_override, texts)), ()),
        version=next(versions, None),
    )


def _may_correct(text: str) -> bool:
    return any(map(text.lower().__contains__, _MAY_CORRECT))


def _notes(said: str) -> tuple[Note, ...]:
    # `Changelog: fixed` names the section, as at GitLab.
    if said.isalpha() and (kind := kind_named(said)):
        return (Note("", kind),)
    return tuple(read_notes(said)) if said else ()


def _said(text: str) -> str:
    fenced = (
        part.content
        for part in split_code(visible_text(text))
        if isinstance(part, Code) and "release-note" in part.source.partition("\n")[0]
    )
    trailers = (value for key, value in _trailers(text) if key != "release-as")
    found = (each.strip() for each in (*fenced, *trailers, _section(text)))
    return next((each for each in found if not _UNFILLED.fullmatch(each)), "")


def _section(text: str) -> str:
    if not re.search("note|entry", text, re.IGNORECASE):  # Cleaning parses it several times.
        return ""
    lines = clean_body(text).split("\n")
    headings = section_headings(lines)
    for at, heading in enumerate(headings):
        if _HEADING.fullmatch(heading.title):
            end = headings[at + 1].start if headings[at + 1 :] else len(lines)
            body = "\n".join(lines[heading.end : end])
            # What closes a description is no part of its last section.
            return re.split(
                r"(?im)^(?:[\w-]+-(?:by|as): |(?:fix|clos|resolv)\w*:? \S*#\d|```release)", body
            )[0]
    return ""


def _trailers(text: str) -> list[tuple[str, str]]:
    return [(key.lower(), value.strip()) for key, value in _TRAILER.findall(_spoken(text))]


@lru_cache(maxsize=8)
def _spoken(text: str) -> str:
    return visible_text(text, code=False)


def _override(text: str) -> tuple[Declared, ...]:
    """The block of release-please. Each typed line opens a message."""
    block = _OVERRIDE.search(text)
    messages: list[list[str]] = []
    for line in block[1].splitlines() if block else ():
        if parse_title(line).style == "conventional" and not line.startswith("BREAKING"):
            messages.append([line])
        elif messages:
            messages[-1].append(line)
    return tuple(
        Declared(parse_title(subject), declared_break("\n".join(body)))
        for subject, *body in messages
    )
