"""The model's reply, and what of it may be published."""

import re
from collections.abc import Collection
from dataclasses import replace

from pydantic import BaseModel, field_validator

from ripplenote.intent.titles import parse_title
from ripplenote.llm.errors import BadReply
from ripplenote.markup.markdown import one_line, sub_outside_code
from ripplenote.regex import Regex
from ripplenote.writing.check import Known, check_text
from ripplenote.writing.sentences import sentences
from ripplenote.writing.summary.model.anchors import Anchors
from ripplenote.writing.summary.rules.purpose import repeats
from ripplenote.writing.wording import Row, Watch, Wording, clip

# What tools act on in a commit message. The author's own is put back when it is rendered.
_TRAILER = Regex(r"^\W*(?:[A-Za-z]+(?:-[A-Za-z]+)+|Refs?|Bump|Semver)\s*:\s.*$", re.M | re.I)
_DIRECTIVE = Regex(
    r"\[(?:skip[ -]\w+|\w+[ -]skip|no ci)\]|\+semver:\s*\w+|#(?:major|minor|patch|none)\b", re.I
)
_BREAK_FOOTER = Regex(
    r"^.*BREAKING[ -]CHANGE.*(?:\n(?!\s*$).*)*|^\W*(?i:breaking[ -]changes?):.*", re.M
)
_MOST_WATCHED = 3
_LINK = Regex(r"!?\[([^\]\n]*)\]\(https?://[^)\n]*\)")


class AreaText(BaseModel):
    area: str
    text: str


class Concern(BaseModel):
    path: str
    code: str
    text: str


class Reply(BaseModel):
    summary: str
    # A server that enforces no schema lets a model leave out what it has nothing to say for.
    areas: list[AreaText] = []
    watch: list[Concern] = []
    subject: str
    body: str = ""
    release_note: str = ""
    type: str = ""

    @field_validator("watch", mode="before")
    @classmethod
    def _only_whole_concerns(cls, value: object) -> list[object]:
        """An optional field in the wrong form is not worth a second request."""
        rows = [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
        return [r for r in rows if all(isinstance(r.get(f), str) for f in Concern.model_fields)]

    @field_validator("type", "body", "release_note", mode="before")
    @classmethod
    def _empty_for_null(cls, value: object) -> object:
        return value or ""


class Reader:
    """Takes what is sound from a reply, and keeps the rule writer's words for the rest."""

    def __init__(self, known: Known, anchors: Anchors) -> None:
        self._anchors = anchors
        self._known = known
        self._in_comment = replace(known, is_markdown=True)
        self.removed: list[str] = []

    def wording(self, reply: Reply, by_rules: Wording, asked: Collection[str]) -> Wording:
        lead = clip(self._checked(reply.summary, self._in_comment), 700)
        if not re.search(r"[^\W\d_]", lead):
            problem = "named things that are not in the change" if self.removed else "was empty"
            raise BadReply(f"The model's summary {problem}; try a stronger model.")
        texts, silent = {}, set()
        for row in reply.areas if asked else ():
            if (area := row.area.strip("` ")) in asked:
                texts[area] = clip(self._checked(row.text, self._in_comment), 300).removesuffix(".")
                if repeats(row.text, lead):  # As an empty one does.
                    silent.add(area)
            else:
                self.removed.append(area)
        if self._loses_its_opening(reply.summary, self._in_comment):
            lead = by_rules.lead
        rows = (
            Row(row.area, texts.get(row.area) or row.text, is_news=row.area not in silent)
            for row in by_rules.rows
        )
        return Wording(
            *self._message(reply, by_rules),
            lead,
            tuple(rows),
            one_line(self._checked(reply.release_note)) or by_rules.release_line,
            watch=self._watch(reply.watch),
        )

    def _watch(self, concerns: list[Concern]) -> tuple[Watch, ...]:
        kept: dict[object, Watch] = {}
        for concern in concerns[: _MOST_WATCHED * 3]:
            at = self._anchors.find(concern.path, concern.code)
            if at and (text := clip(self._checked(concern.text, self._in_comment), 300)):
                kept.setdefault(at, Watch(at.path, at.line, text, at.at_base))
        return tuple(kept.values())[:_MOST_WATCHED]

    def _message(self, reply: Reply, by_rules: Wording) -> tuple[str, str]:
        subject = "".join(sentences(self._checked(reply.subject.strip().partition("\n")[0]))[:1])
        while (bare := parse_title(subject).subject) != subject and len(bare) < len(subject):
            subject = bare
        subject = re.sub(r"\s*\(#\d+\)", "", _unpinged(subject)).strip().removesuffix(".")
        written = _TRAILER.sub("", reply.body[:3000])
        body = _unpinged(self._checked(written))
        # The check joins lines and drops sentences, which can bring new text to a line's start.
        body = _TRAILER.sub("", body).strip()
        if reply.body.strip() and (not body or self._loses_its_opening(written, self._known)):
            body = by_rules.body
        elif body.lower().rstrip(".") == subject.lower():
            body = ""
        return clip(subject, 200) or by_rules.subject, body

    def _loses_its_opening(self, text: str, known: Known) -> bool:
        """The sentences after it lean on it, with "there" or "that version". List items do not."""
        first = "".join(sentences(one_line(_without_directives(text[:4000])))[:1])
        return not first.startswith(("- ", "* ")) and not check_text(first, known).text

    def _checked(self, text: str, known: Known | None = None) -> str:
        checked = check_text(_without_directives(text[:4000]), known or self._known)
        self.removed += checked.removed
        return _without_directives(sub_outside_code(_LINK, lambda link: link[1], checked.text))


def _without_directives(text: str) -> str:
    while (shorter := _DIRECTIVE.sub("", _BREAK_FOOTER.sub("", text))) != text:
        text = shorter
    return text.strip()


def _unpinged(text: str) -> str:
    """GitHub notifies whoever a commit message mentions."""
    return re.sub(r"(?<![\w`])@(?=\w)", "", text)
