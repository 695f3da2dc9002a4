"""Finds the headings of a changelog in Markdown or reStructuredText, and the versions they name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

from ripplenote.release.versions import Version, parse_version

DATE = re.compile(r"(?<![\d.])\d{4}([-/.])\d\d\1\d\d(?![\d.]\d)")
LINK_DEFINITION = re.compile(r" {0,3}\[([^\]]+)\]:\s+\S|\.\. _`?([^:`]+)`?:")

_ATX = re.compile(r" {0,3}(#{1,6})[ \t]+(.*?)[ \t#]*")
_RULE = re.compile(r"([=\-~^*#+\"'`:._])\1{2,}[ \t]*")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_VERSION = re.compile(r"(?<![\d.])\d+(?:\.\d+)+(?:[-.+]?[0-9A-Za-z]+)*|\b\d{4}-\d\d-\d\d\b")
_UNRELEASED = re.compile(
    r"\W*(?:unreleased|latest changes|upcoming|next (?:release|version)|in development)\b", re.I
)


@dataclass(frozen=True, slots=True)
class Heading:
    start: int  # Its first line, and the one after its last.
    end: int
    title: str
    mark: str  # `##`, or the character that underlines it.
    underlined: bool = False
    overlined: bool = False

    @property
    def look(self) -> tuple[str, bool, bool]:
        return self.mark, self.underlined, self.overlined

    def write(self, title: str) -> list[str]:
        if not self.underlined:
            return [f"{self.mark} {title}"]
        rule = self.mark * max(len(title) + sum(east_asian_width(c) in "WF" for c in title), 4)
        return [rule, title, rule] if self.overlined else [title, rule]


@dataclass(frozen=True, slots=True)
class Part:
    """The section of one version, or of what is unreleased."""

    heading: Heading
    end: int
    version: Version | None
    subheadings: tuple[Heading, ...]


def read_headings(lines: Sequence[str], rst: bool) -> list[Heading]:
    headings: list[Heading] = []
    fence, in_comment = "", False
    for at, line in enumerate(lines):
        if not rst and (fence or in_comment or _FENCE.match(line) or line.startswith("<!--")):
            fence, in_comment = _hidden_state(line, fence, in_comment)
        elif not rst and (atx := _ATX.fullmatch(line)):
            headings.append(Heading(at, at + 1, atx[2], atx[1]))
        elif at and (not headings or headings[-1].end < at) and _underlines(lines, at, rst):
            over = rst and at > 1 and lines[at - 2].strip() == line.strip()
            title = lines[at - 1].strip()
            headings.append(Heading(at - 1 - over, at + 1, title, line[0], True, over))
    return headings


def _hidden_state(line: str, fence: str, in_comment: bool) -> tuple[str, bool]:
    if fence:
        return ("" if line.strip().startswith(fence) else fence), False
    if not in_comment and (opening := _FENCE.match(line)):
        return opening[1], False
    return "", "-->" not in line


def _underlines(lines: Sequence[str], at: int, rst: bool) -> bool:
    title = lines[at - 1]
    return (
        _RULE.fullmatch(lines[at]) is not None
        and (rst or lines[at][0] in "=-")
        and bool(title.strip())
        and not _RULE.fullmatch(title)
        and not re.match(r"[-*+] ", title)
        and (at < 2 or not lines[at - 2].strip() or bool(_RULE.fullmatch(lines[at - 2])))
    )


def read_parts(lines: Sequence[str], headings: Sequence[Heading], rst: bool) -> list[Part]:
    ranks = _ranks(headings, rst)
    openers: list[Heading] = []
    for heading in headings:
        version = version_in(heading.title)
        if not (version or _UNRELEASED.match(heading.title)):
            continue
        # Some files set patches a level lower, but "Moving to 2.0" there is only a subheading.
        deeper = openers and ranks[heading.look] > min(ranks[each.look] for each in openers)
        if not deeper or re.match(r"(?:<\w+>|\W)*(?:version |v)?\d", heading.title, re.I):
            openers.append(heading)
    parts = []
    opening = set(openers)
    for heading in openers:
        inside = []
        end = len(lines)
        for later in headings[headings.index(heading) + 1 :]:
            if later in opening or ranks[later.look] <= ranks[heading.look]:
                end = later.start
                break
            inside.append(later)
        version = None if _UNRELEASED.match(heading.title) else version_in(heading.title)
        parts.append(
            Part(heading, _before_trailer(lines, heading.end, end), version, tuple(inside))
        )
    return parts


def version_in(title: str) -> Version | None:
    found = _VERSION.findall(re.sub(r"\]\([^)]*\)|<https?:[^>]*>", " ", title))
    named = [text for text in found if not DATE.fullmatch(text)] or found
    return parse_version(named[0]) if named else None


def _ranks(headings: Sequence[Heading], rst: bool) -> dict[tuple[str, bool, bool], int]:
    looks = dict.fromkeys(heading.look for heading in headings)
    if rst:
        return {look: rank for rank, look in enumerate(looks)}
    return {look: 1 + (look[0] == "-") if look[1] else len(look[0]) for look in looks}


def _before_trailer(lines: Sequence[str], start: int, end: int) -> int:
    """Link definitions, anchors and comments after a section's text are not its own."""
    while end > start and (
        not (line := lines[end - 1].strip())
        or LINK_DEFINITION.match(line)
        or re.fullmatch(r"<!--.*-->|<a (?:name|id)=.*</a>|-{3,}", line)
    ):
        end -= 1
    return end
