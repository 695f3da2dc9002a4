"""The lines that one entry is listed as, where people gave it words or several lines."""

from collections.abc import Iterable, Sequence

from ripplenote.analysis.change import Bump
from ripplenote.release.sections import FOR_USERS, TITLES, bump_of_kind
from ripplenote.release.values import Entry, Note
from ripplenote.release.versions import highest

_ORDER = list(TITLES)
_TYPE_OF_KIND = {"features": "feat", "fixes": "fix", "performance": "perf", "docs": "docs"}
_KIND_OF_BUMP: dict[Bump | None, str] = {"minor": "features", "patch": "fixes"}
_VAGUE = ("features", "fixes", "other")


def with_notes(entry: Entry, notes: Sequence[Note]) -> Entry:
    return with_parts(entry, [_noted(entry, note) for note in notes]) if notes else entry


def with_parts(entry: Entry, parts: Sequence[Entry]) -> Entry:
    """The entry takes its line from the weightiest part, which also carries its break."""
    lead, *rest = sorted(parts, key=lambda part: (not part.breaking, _ORDER.index(part.kind)))
    if entry.breaking and not lead.breaking:
        lead = lead._replace(breaking=True)
    if lead.breaking:
        lead = lead._replace(advice=lead.advice or entry.advice)
    return lead._replace(
        title=entry.title,
        bump=highest(part.bump for part in parts),
        parts=(lead, *rest) if rest or lead.title != entry.title else (),
    )


def listed(entries: Iterable[Entry]) -> list[Entry]:
    """One for each line of the notes."""
    lines = []
    for entry in entries:
        if not entry.parts:
            lines.append(entry)
            continue
        lead, *rest = entry.parts
        lead = lead._replace(breaks=entry.breaks, breaking=entry.breaking)
        lines += [lead, *(part._replace(breaks=()) for part in rest)]
    return lines


def kind_of(note: Note) -> str:
    return note.kind or _KIND_OF_BUMP.get(note.bump, "other")


def bump_of(note: Note) -> Bump:
    return note.bump or bump_of_kind(kind_of(note))


def _noted(entry: Entry, note: Note) -> Entry:
    is_break = note.kind == "breaking"
    # A bump alone says less than a section such as Performance.
    keeps = is_break or (not note.kind and not (note.bump and entry.kind in _VAGUE))
    if keeps and entry.kind in FOR_USERS:
        kind = entry.kind
    else:
        kind = "other" if is_break else kind_of(note)
    is_unplaced = not (note.kind or note.bump)
    return entry._replace(
        line=note.text or entry.line,
        note=note,
        issues=note.issues or entry.issues,
        type=_TYPE_OF_KIND.get(kind, entry.type),
        kind=kind,
        bump=highest([entry.bump, "patch"]) if is_unplaced else bump_of(note),
        scope=None if note.text else entry.scope,
        chosen=True,
        breaking=is_break,
        advice="",
        dependency=None,
        parts=(),
    )
