"""The facts of one release. Frozen values that know nothing of GitHub or of models.

Most are named tuples: a whole history makes them by the ten thousand, and they are far cheaper to
define, build and copy than frozen dataclasses.
"""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from ripplenote.analysis.change import Break, Bump, DependencyChange
from ripplenote.analysis.contracts.values import Contract
from ripplenote.intent.routine import DependencyBump
from ripplenote.records import record
from ripplenote.release.worded_break import WordedBreak


class Person(NamedTuple):
    name: str
    login: str | None = None
    email: str = ""
    bot: bool = False


class Contributor(NamedTuple):
    person: Person
    first_time: bool = False


class Note(NamedTuple):
    """A line that a person wrote for the release notes."""

    text: str  # Markdown, on one line.
    kind: str | None = None  # The key of its default section, where its author chose one.
    bump: Bump | None = None  # None leaves that to its section.
    details: tuple[str, ...] = ()  # Further paragraphs, items and fenced code.
    issues: tuple[int, ...] = ()
    type: str = ""  # As the project's tool names it, such as `bugfix`.
    rst: str = ""  # `text` as it was written, if that was in reStructuredText.


class Fragment(NamedTuple):
    """A file of towncrier, scriv or changesets."""

    path: str
    notes: tuple[Note, ...] = ()
    bumps: tuple[tuple[str, Bump], ...] = ()  # Of a changeset: every package that it names.


class Entry(NamedTuple):
    """One pull request, or one commit that came without one."""

    pr: int | None
    commits: tuple[str, ...]  # The one that landed it comes first.
    title: str  # As its author wrote it.
    line: str  # As users read it.
    type: str
    kind: str  # The key of its default section, in `release.sections`.
    bump: Bump = "none"  # Before any break that the comparison of the API finds.
    sections: tuple[str, ...] = ()  # Titles. Several only when an imported config says so.
    scope: str | None = None
    chosen: bool = False  # Whether the author, a label or the record gave `type`.
    recorded: bool = False  # Whether `line` comes from the pull request's record.
    breaking: bool = False
    advice: str = ""  # What its author said of the break.
    breaks: tuple[Break | WordedBreak, ...] = ()  # What the code, or the record, says of it.
    dependency: DependencyBump | None = None
    people: tuple[Person, ...] = ()  # The author, then co-authors.
    labels: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    body: str = ""
    base_branch: str = ""
    head_branch: str = ""
    issues: tuple[int, ...] = ()  # Those that its title or its fragment names.
    heading: str = ""  # The title of a section that the settings made for its type.
    mapped: bool = False  # Whether the settings gave `bump`.
    note: Note | None = None  # Its author's own line, which `line` then repeats.
    parts: "tuple[Entry, ...]" = ()  # Where it is listed as other lines than its own.


class Finding(NamedTuple):
    """What the comparison of the two tags found, and no line says."""

    subject: Contract | DependencyChange
    entry: Entry | None = None  # The one that brought it about, where that is clear.


class Written(NamedTuple):
    """The changelog's own text for a release."""

    path: str
    markdown: str
    is_own: bool = True  # False when it stands under "Unreleased".


class LeftOut(NamedTuple):
    commits: tuple[str, ...]
    reason: str
    pr: int | None = None


class Section(NamedTuple):
    title: str
    entries: tuple[Entry, ...]  # Oldest first.
    folded: bool = False


class Layout(NamedTuple):
    """Release Drafter's templates."""

    body: str = "$CHANGES"
    name: str | None = None
    tag: str | None = None
    change: str = "* $TITLE (#$NUMBER) $AUTHORS"
    category: str = "## $TITLE"
    no_changes: str = "* No changes"
    no_contributors: str = "No contributors"
    title_escapes: str = ""
    sort_by_title: bool = False
    descending: bool = True
    replacers: tuple[Callable[[str], str], ...] = ()


@record
class Release:
    tag: str | None  # None for what is unreleased.
    previous_tag: str | None
    start: str | None  # What the range is counted from: `previous_tag`, or a commit.
    head: str
    name: str  # The title of the release.
    version: str | None  # The tag without its prefix.
    date: date
    bump: Bump
    next_version: str  # What the changes call for, counted from `previous_tag`.
    next_tag: str
    prerelease: bool
    latest: bool
    leads: bool  # No final release of its own package is higher.
    is_asked: bool = False  # `next_version` is that of a `Release-As` trailer.
    entries: tuple[Entry, ...] = ()
    sections: tuple[Section, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    breaks: tuple[Break, ...] = ()  # Found in the code, and traced to no one entry.
    unpromised: tuple[Break, ...] = ()  # Of names that were never offered: no part of the bump.
    fragments: tuple[Fragment, ...] = ()  # Those used. Of unreleased work, all are at `head`.
    notes: tuple[Note, ...] = ()  # Of fragments that speak for no entry.
    written: Written | None = None
    findings: tuple[Finding, ...] = ()
    hidden: frozenset[str] = frozenset()  # The titles of sections not to show, in lower case.
    imported_sections: bool = False  # Whether another tool's config gave the sections.
    areas: tuple[tuple[str, int], ...] = ()  # With the number of entries in each, most first.
    contributors: tuple[Contributor, ...] = ()
    layout: Layout | None = None  # The templates of an imported Release Drafter config.
    warnings: tuple[str, ...] = ()
