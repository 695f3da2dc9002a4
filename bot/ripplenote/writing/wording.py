"""What a writer contributes to a message and a summary: words, never facts."""

import re
from collections.abc import Sequence

from ripplenote.markup.markdown import CODE_SPAN, one_line
from ripplenote.records import record
from ripplenote.text import capitalised, series


@record
class Row:
    area: str
    text: str
    is_news: bool = True  # It adds to the lead.


@record
class Watch:
    """A model's concern about one line."""

    path: str
    line: int
    text: str
    at_base: bool = False  # The line was removed.


@record
class Wording:
    """All text is plain, with code spans."""

    subject: str
    body: str = ""  # Of the message: unwrapped paragraphs and `- ` items, with no footers.
    lead: str = ""  # Empty when there is nothing to add to the title.
    rows: tuple[Row, ...] = ()  # Empty for a change that the lead covers.
    release_line: str = ""  # Empty when the subject says it best.
    outline: tuple[Row, ...] = ()  # The rule writer's row for each area, however few they are.
    watch: tuple[Watch, ...] = ()
    suggested_type: str = ""  # A model's, where nobody declared one.
    remarks: tuple[str, ...] = ()  # On how the writing went.


def clip(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut between words and outside code spans."""
    line = one_line(text[: limit * 4])
    if len(line) <= limit:
        return line
    end = limit - 1
    for span in CODE_SPAN.finditer(line):
        if span.start() < end < span.end():
            end = span.start() or end
    space = line.rfind(" ", limit // 2, end + 1)
    inside = any(span.start() < space < span.end() for span in CODE_SPAN.finditer(line))
    return line[: end if space < 0 or inside else space].rstrip(" ,;:") + "…"


def listing(items: Sequence[str], limit: int = 3) -> str:
    """Like `series`, but never "and 1 more" where the name itself would do."""
    unique = list(dict.fromkeys(items))
    return series(unique, limit if len(unique) > limit + 1 else None)


def sentence(text: str) -> str:
    """`text` with a capital and a full stop. A leading name keeps its own spelling."""
    first = text.partition(" ")[0].rstrip(",;:")
    if first.isalpha() and first.islower() and not re.search(rf"\b{first}[\[(.]\w", text):
        text = capitalised(text)
    return text if not text or text.rstrip("”)")[-1:] in tuple(".!?…。") else text + "."
