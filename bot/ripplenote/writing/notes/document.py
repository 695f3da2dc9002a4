"""A release as JSON."""

from typing import Any

from ripplenote.analysis.change import Break
from ripplenote.release.sections import TITLES
from ripplenote.release.values import Entry, Release
from ripplenote.release.worded_break import WordedBreak
from ripplenote.writing import phrases
from ripplenote.writing.notes.findings import finding_lines
from ripplenote.writing.notes.markup import Markup
from ripplenote.writing.notes.write import Notes

SCHEMA = 1


def release_json(release: Release, notes: Notes) -> dict[str, Any]:
    release = notes.wording.placed(release)
    return {
        "schema": SCHEMA,
        "writer": notes.writer,
        "tag": release.tag or "",
        "previous_tag": release.previous_tag,
        "name": release.name,
        "date": release.date.isoformat(),
        "bump": release.bump,
        "next_version": release.next_version,
        "next_tag": release.next_tag,
        "prerelease": release.prerelease,
        "latest": release.latest,
        "highlights": [highlight.text for highlight in notes.wording.highlights],
        "breaking": [
            *(item for entry in release.entries if entry.breaking for item in _breaks(entry)),
            *(_break(found, None) for found in release.breaks),
        ],
        "unpromised": [_break(found, None) for found in release.unpromised],
        "entries": [
            {
                "pr": entry.pr,
                "commits": entry.commits,
                "title": entry.title,
                "line": notes.wording.line(entry),
                "type": entry.type,
                "scope": entry.scope,
                "section": entry.sections[0],
                "sections": entry.sections,
                "breaking": entry.breaking,
                "authors": [person.login or person.name for person in entry.people],
            }
            for entry in release.entries
        ],
        "left_out": [
            {"commits": item.commits, "reason": item.reason, "pr": item.pr}
            for item in release.left_out
        ],
        "findings": [
            {"section": TITLES[kind], "line": text, "prs": [e.pr for e in entries if e.pr]}
            for kind, text, entries in finding_lines(release.findings, Markup())
        ],
        "fragments": [fragment.path for fragment in release.fragments],
        "areas": [{"area": area, "entries": size} for area, size in release.areas],
        "contributors": [
            {"name": each.person.name, "login": each.person.login, "first_time": each.first_time}
            for each in release.contributors
        ],
        "notes": notes.markdown,
        "warnings": notes.warnings,
    }


def releases_json(documents: list[dict[str, Any]]) -> dict[str, Any]:
    warnings = dict.fromkeys(warning for each in documents for warning in each["warnings"])
    return {"schema": SCHEMA, "releases": documents, "warnings": list(warnings)}


def _breaks(entry: Entry) -> list[dict[str, Any]]:
    """A break that was only declared has no symbol, so its id is empty."""
    found = entry.breaks or [WordedBreak("", entry.line, entry.advice)]
    return [_break(each, entry.pr) for each in found]


def _break(found: Break | WordedBreak, pr: int | None) -> dict[str, Any]:
    said = phrases.worded(found)
    return {"id": said.id, "reason": said.reason, "advice": said.advice, "pr": pr}
