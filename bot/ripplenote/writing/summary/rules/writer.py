"""The rule writer. Its lead is the purpose where the author recorded one, and otherwise nothing."""

import re
from collections import Counter
from dataclasses import replace

from ripplenote.analysis.change import Change, FileChange
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import Reading
from ripplenote.intent.routine import is_release
from ripplenote.markup.markdown import code
from ripplenote.text import count
from ripplenote.writing.message.rules import recorded_reason
from ripplenote.writing.message.subjects import tells_the_remedy
from ripplenote.writing.summary.areas import Area, divide
from ripplenote.writing.summary.ranking import Edited, edits_by_file, named_edits
from ripplenote.writing.summary.rules import purpose
from ripplenote.writing.summary.rules.markup import plain
from ripplenote.writing.summary.rules.outline import outline
from ripplenote.writing.wording import Wording, clip


def word_by_rules(reading: Reading, message: Wording) -> Wording:
    """Adds a lead and an outline to `message`."""
    change, proposal = reading.change, reading.proposal
    if not change.files:
        head = f"the {change.uncommitted}" if change.uncommitted else change.head[:7]
        return replace(message, lead=f"No files changed between {change.base[:7]} and {head}.")
    areas, edits = divide(change), edits_by_file(change)
    named = named_edits(edits, [file for area in areas if area.is_code for file in area.files])
    # A change to the changelog alone records some other change.
    entries = purpose.changelog_entries(change) if len(areas) > 1 else []
    # The entries that a release happens to add would pass for all that it ships.
    current = [] if reading.story.has_stale_entry or is_release(message.subject) else entries
    reason = recorded_reason(message.subject, reading)
    # A reason of a few words is a remark, such as "See above."
    others = [purpose.brief(plain(reason))] if len(reason.split()) > 4 else []
    said = f"{message.subject} {proposal.title} {proposal.body}"
    rows = outline(areas, edits)
    return replace(
        message,
        lead=_purpose(current, proposal, others + _documented(change, named), said),
        rows=rows if _is_wide(change, areas, len(named)) else (),
        outline=rows,
        release_line=entries[0] if len(entries) == 1 else "",
    )


def _purpose(entries: list[str], proposal: Proposal, others: list[str], said: str) -> str:
    # With more entries than this, the change is a release and no one entry is its purpose.
    entries = purpose.nearest_first(entries, said) if len(entries) <= 3 else []
    # Where one entry is what the author already said, the others are side matters.
    if entries and not any(purpose.repeats(entry, said) for entry in entries):
        shown = entries[: 2 if len("".join(entries[:2])) < 260 else 1]
        more = len(entries) - len(shown)
        rest = f" (The changelog has {count(more, 'more entry', 'more entries')}.)"
        # Away from its heading, a fault in the present tense reads as this change's doing.
        is_a_fix = re.match(r"(?i)\W*fix", proposal.title) and len(entries) == 1
        opening = "Fixed: " if is_a_fix and not tells_the_remedy(entries[0]) else ""
        return opening + " ".join(shown) + (rest if more else "")
    for ticket in proposal.tickets:
        if ticket.title and not purpose.repeats(ticket.title, said):
            return f"For {ticket.key}, “{clip(ticket.title, 140)}”."
    return next((text for text in others if not purpose.repeats(text, said)), "")


def _documented(change: Change, named: list[Edited]) -> list[str]:
    """The docstring of a new public name that is most of the change, or a lone version note."""
    total = sum(edit.size for edit in named)
    texts = [
        f"New {code(edit.name)}: {purpose.brief(plain(edit.symbol.doc))}"
        for edit in named
        if edit.symbol.effect == "added" and edit.symbol.public and edit.size * 2 > total
        if plain(edit.symbol.doc)
    ]
    notes = purpose.version_notes(change)
    # A note means little without the name that it stands under, or if it has only a few words.
    owners = [edit.name for edit in named if any(map(purpose.VERSION_NOTE.match, edit.added))]
    if len(notes) == len(owners) == 1 and len(notes[0].split()) > 6:
        texts.append(f"{code(owners[0])}: {notes[0]}")
    return texts


def _is_one_edit(files: list[FileChange]) -> bool:
    """Whether each of several files swaps the same words, so that each row would say the same."""
    swaps = set()
    for file in files:
        lines = [line for hunk in file.hunks for line in hunk.lines]
        old, new = (
            Counter(re.findall(r"\w+", " ".join(line for line in lines if line[:1] == sign)))
            for sign in "-+"
        )
        swaps.add((frozenset(old - new), frozenset(new - old)))
        if file.status != "modified" or old == new or len(swaps) > 1:
            return False
    return len(files) > 1


def _is_wide(change: Change, areas: list[Area], symbols: int) -> bool:
    """Whether a lead cannot cover it, so that a model is asked for a line on each area."""
    if len(change.files) > 20 and len(areas) > 2:
        return True
    code_areas = [area for area in areas if area.is_code]
    if _is_one_edit([file for area in code_areas for file in area.files]):
        return False
    if len(code_areas) <= 1:
        return len(areas) > 2 and symbols > 8
    if len({file.area for area in code_areas for file in area.files}) > 1:
        return len(code_areas) > 3 or symbols > 2
    # Within one folder, a row for each file would say little more than its name.
    return symbols > 10
