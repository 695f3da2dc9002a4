"""Keeps, of our lines, those that the changelog's own text for the release lacks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ripplenote.analysis.change import name_of
from ripplenote.markup.markdown import CODE_SPAN
from ripplenote.release.changelog.mentions import Mentions
from ripplenote.release.values import Entry, Release, Written
from ripplenote.writing.notes.lines import Block, Line


def lacking(
    written: Written, release: Release, blocks_of: Callable[[Release], Sequence[Block]]
) -> list[Block]:
    mentions = Mentions(written.markdown, written.path)

    def names(name: str) -> bool:
        own = re.escape(name.rpartition(".")[2])
        return re.search(rf"{own}(?<!\w{own})(?!\w)", written.markdown) is not None

    def trimmed(entry: Entry) -> Entry:
        """A change that is told comes again only for the breaks that are not."""
        if not entry.breaks or not mentions.has_entry(entry):
            return entry
        return entry._replace(breaks=tuple(b for b in entry.breaks if not names(name_of(b.id))))

    def names_subject(line: Line) -> bool:
        first = CODE_SPAN.search(line.text)
        return bool(first and names(first[2]))

    def is_said(line: Line) -> bool:
        if not line.entries:
            return mentions.has_words(line.text) or names_subject(line)
        if not (all(map(mentions.has_entry, line.entries)) or mentions.has_words(line.text)):
            return False
        broken = (name_of(found.id) for entry in line.entries for found in entry.breaks)
        # A finding's line shows none of the breaks of the change that brought it.
        return all(map(names, broken)) or (not line.details and names_subject(line))

    sections = (s._replace(entries=tuple(map(trimmed, s.entries))) for s in release.sections)
    blocks = blocks_of(replace(release, sections=tuple(sections)))
    kept = (b._replace(lines=tuple(x for x in b.lines if not is_said(x))) for b in blocks)
    return [block for block in kept if block.lines]
