"""The bullets of each section. Repeats, and bumps of one dependency, share a bullet."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from ripplenote.analysis.change import Break, name_of
from ripplenote.release.parts import kind_of
from ripplenote.release.sections import FOR_USERS, TITLES
from ripplenote.release.values import Entry, Note, Release, Section
from ripplenote.release.worded_break import WordedBreak
from ripplenote.text import capitalised, series
from ripplenote.writing import phrases
from ripplenote.writing.notes.findings import finding_lines
from ripplenote.writing.notes.footers import own_advice
from ripplenote.writing.notes.markup import Markup
from ripplenote.writing.notes.rewording import Wording

_REFERENCES = 6
_DETAILS = 8
_LINE_LENGTH = 500


class Line(NamedTuple):
    text: str  # Finished markup, like `references` and `details`.
    references: str = ""
    details: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()


class Block(NamedTuple):
    title: str
    lines: tuple[Line, ...]
    folded: bool = False


def blocks_of(release: Release, wording: Wording, markup: Markup) -> list[Block]:
    release, package = wording.placed(release), _package_of(release)
    blocks = [
        Block(section.title, _lines(section, package, wording, markup), section.folded)
        for section in release.sections
    ]
    return shown(release, with_lines(blocks, unattached_lines(release, markup)))


def shown(release: Release, blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if block.title.lower() not in release.hidden]


def unattached_lines(release: Release, markup: Markup) -> list[tuple[str, Line]]:
    """What no entry says, each with the key of its section."""
    lines = [("breaking", Line(text)) for text in break_lines(release.breaks, markup)]
    for note in release.notes:
        issues = ", ".join(map(markup.issue, note.issues))
        lines.append((kind_of(note), Line(_noted(note, markup), issues, _details(note, markup))))
    for kind, text, entries in finding_lines(release.findings, markup) if release.findings else ():
        lines.append((kind, Line(text, references(entries, markup), (), entries)))
    return lines


def with_lines(blocks: Sequence[Block], lines: Iterable[tuple[str, Line]]) -> list[Block]:
    """Add each line to its section. Those of an imported config rank between breaks and ours."""
    by_title = {block.title: block for block in blocks}
    for kind, line in lines:
        block = by_title.get(TITLES[kind], Block(TITLES[kind], (), kind not in FOR_USERS))
        by_title[block.title] = block._replace(lines=(*block.lines, line))
    ranks = {title: rank for rank, title in enumerate(TITLES.values())}
    ordered = [by_title.pop(block.title) for block in blocks]
    for block in by_title.values():
        later = (at for at, x in enumerate(ordered) if ranks.get(x.title, 1) > ranks[block.title])
        ordered.insert(next(later, len(ordered)), block)
    return ordered


def references(entries: Sequence[Entry], markup: Markup) -> str:
    named = list(dict.fromkeys(map(markup.reference, entries)))
    if len(named) > _REFERENCES:
        return f"{len(named)} changes, from {named[0]} to {named[-1]}"
    issues = {number for entry in entries for number in entry.issues}
    return ", ".join([*named, *map(markup.issue, sorted(issues - {e.pr for e in entries}))])


def break_lines(breaks: Sequence[Break | WordedBreak], markup: Markup) -> list[str]:
    """One sentence for each, with names that broke in the same way sharing theirs."""
    alike: dict[tuple[str, str], list[Break | WordedBreak]] = {}
    for found in breaks:
        said = phrases.worded(found)
        alike.setdefault((said.reason, said.advice), []).append(found)
    lines = []
    for (reason, advice), group in alike.items():
        names = series([markup.code(found.name or name_of(found.id)) for found in group])
        if isinstance(group[0], Break):
            reason = phrases.reason(group[0].difference, plural=len(group) > 1)
        elif len(group) > 1:
            names = f"Each of {names}"  # A record holds the words for one name.
        parts = (f"{names} {markup.text(reason)}", markup.text(capitalised(advice)))
        lines.append(" ".join(f"{part.rstrip('.')}." for part in parts if part))
    return lines


def _package_of(release: Release) -> str:
    """`cli`, for the tags `cli@1.0.0`, `cli-v1.0.0` and `@shop/cli@1.0.0`."""
    prefix = release.next_tag.removesuffix(release.next_version)
    return prefix.removesuffix("v").rstrip("@/_-").rpartition("/")[2]


def _lines(section: Section, package: str, wording: Wording, markup: Markup) -> tuple[Line, ...]:
    groups: dict[Hashable, list[Entry]] = {}
    for listed in section.entries:
        # In a package's own notes, its name on each line says nothing.
        entry = listed._replace(scope=None) if listed.scope == package else listed
        bump = entry.dependency
        key = (bump.name.lower(), bump.folder) if bump else (entry.scope, entry.line.lower(), 0)
        groups.setdefault((entry.commits, entry.line) if entry.breaking else key, []).append(entry)
    # Those with a scope read best together; the rest stay in the order that they landed.
    ordered = sorted(groups.values(), key=lambda group: _sort_name(group[0]))
    marked = section.title != TITLES["breaking"]
    return tuple(_line(group, wording, markup, marked) for group in ordered)


def _sort_name(entry: Entry) -> str:
    return (
        entry.dependency.name
        if entry.dependency and entry.kind == "dependencies"
        else entry.scope or ""
    ).lower()


def _line(entries: list[Entry], wording: Wording, markup: Markup, mark_breaks: bool) -> Line:
    first, last = entries[0], entries[-1]
    if first.dependency and last.dependency and (first.kind == "dependencies" or entries[1:]):
        bump, new = first.dependency, last.dependency.new
        origin = f" from {bump.old}" if bump.old else ""
        place = f" in {bump.folder}" if bump.folder else ""
        text = f"Bump {markup.code(bump.name)} {markup.text(f'{origin} to {new}{place}')}"
    elif first.note and first.note.text:
        text = _noted(first.note, markup)
    else:
        text = markup.text(_shorten(wording.line(first)))
    if first.scope:
        text = f"**{markup.text(first.scope)}:** {text}"
    if first.breaking and mark_breaks:
        text = f"**Breaking:** {text}"
    advice = own_advice(first)
    details = [markup.text(_shorten(advice))] if advice else []
    details += break_lines(first.breaks, markup)
    if len(details) > _DETAILS + 1:
        details[_DETAILS:] = [f"And {len(details) - _DETAILS} more changes to the public API."]
    written = _details(first.note, markup) if first.note else ()
    return Line(text, references(entries, markup), (*written, *details), tuple(entries))


def _noted(note: Note, markup: Markup) -> str:
    """A lone sentence loses its full stop, as a title does."""
    text = markup.note(note)
    return text if ". " in text or text.endswith("..") else text.removesuffix(".")


def _details(note: Note, markup: Markup) -> tuple[str, ...]:
    return tuple(markup.block(x) if "\n" in x else markup.prose(x) for x in note.details)


def _shorten(text: str) -> str:
    return text if len(text) <= _LINE_LENGTH else text[:_LINE_LENGTH].rpartition(" ")[0] + "…"
