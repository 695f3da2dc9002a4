"""The notes in the layout of an imported Release Drafter config."""

import re
from collections.abc import Mapping, Sequence

from ripplenote.markup import markdown
from ripplenote.regex import Regex
from ripplenote.release.values import Entry, Layout, Person, Release
from ripplenote.text import count, series
from ripplenote.writing.notes.footers import own_advice
from ripplenote.writing.notes.lines import (
    Block,
    Line,
    break_lines,
    shown,
    unattached_lines,
    with_lines,
)
from ripplenote.writing.notes.markup import Markup

_VARIABLE = Regex(r"(@\$AUTHOR(?!S)|#\$NUMBER)|\$([A-Z_]*[A-Z])")


def drafter_blocks(release: Release, layout: Layout, markup: Markup) -> list[Block]:
    blocks = []
    for section in release.sections:
        entries = list(section.entries)
        if layout.sort_by_title:
            entries.sort(key=lambda entry: entry.title)
        lines = [
            Line(_change(entry, section.title, layout, markup), entries=(entry,))
            for entry in (reversed(entries) if layout.descending else entries)
        ]
        blocks.append(Block(section.title, tuple(lines), section.folded))
    unattached = unattached_lines(release, markup)
    blocks = with_lines(blocks, ((kind, _item(line)) for kind, line in unattached))
    # What has no heading must not seem to belong under another's.
    return sorted(shown(release, blocks), key=lambda block: bool(block.title))


def render_drafter(
    release: Release, layout: Layout, markup: Markup, blocks: Sequence[Block], notice: str
) -> str:
    changes = [_category(block, layout) for block in blocks]
    if notice:
        changes.append(notice)
    everyone = [_credit(each.person, markup) for each in release.contributors]
    new = [f"* {_credit(each.person, markup)}" for each in release.contributors if each.first_time]
    owner, repository = markup.web_url.split("/")[-2:] if markup.web_url else ("", "")
    body = _fill(
        layout.body,
        {
            "CHANGES": "\n\n".join(changes) or ("" if release.written else layout.no_changes),
            "CONTRIBUTORS": series(everyone) or layout.no_contributors,
            "NEW_CONTRIBUTORS": "\n".join(new),
            "OWNER": owner,
            "REPOSITORY": repository,
        },
    )
    for replace in layout.replacers:
        body = replace(body)
    return body.strip()


def _item(line: Line) -> Line:
    text = f"* {line.text} ({line.references})" if line.references else f"* {line.text}"
    return Line("\n  * ".join([text, *line.details]))


def _category(block: Block, layout: Layout) -> str:
    lines = "\n".join(line.text for line in block.lines)
    if block.folded:
        summary = f"<summary>{count(len(block.lines), 'change')}</summary>"
        lines = f"<details>\n{summary}\n\n{lines}\n</details>"
    heading = _fill(layout.category, {"TITLE": block.title}) if block.title else ""
    return f"{heading}\n\n{lines}".strip()


def _change(entry: Entry, category: str, layout: Layout, markup: Markup) -> str:
    author = entry.people[0]
    text = _fill(
        layout.change,
        {
            "TITLE": (entry.note and markup.note(entry.note))
            or _title(entry.title, layout.title_escapes),
            "#$NUMBER": markup.reference(entry),
            "NUMBER": str(entry.pr or entry.commits[0][:7]),
            "@$AUTHOR": _credit(author, markup),
            "AUTHOR": author.login or markup.text(author.name),
            "AUTHORS": ", ".join(_credit(person, markup) for person in entry.people),
            "BODY": "\n".join(map(markup.text, entry.body.split("\n")))
            if "$BODY" in layout.change
            else "",
            "URL": markup.url_of(entry) or "",
            "CATEGORY": category,
            "BASE_REF_NAME": markup.text(entry.base_branch),
            "HEAD_REF_NAME": markup.text(entry.head_branch),
        },
    )
    advice = own_advice(entry)
    details = [markup.text(advice)] if advice else []
    details += break_lines(entry.breaks, markup)
    return "\n".join([text.rstrip(), *(f"  * **Breaking:** {detail}" for detail in details)])


def _title(title: str, escapes: str) -> str:
    """Titles are always kept as text, so of the listed characters only `#` is still to do."""
    text = markdown.text(title)
    if "#" not in escapes:
        return text
    return re.sub(r"(`+).+?\1|(?<!\\)#(?=\d)", lambda m: m[0] if m[1] else "#<!---->", text)


def _credit(person: Person, markup: Markup) -> str:
    """These templates have always mentioned people. A name is no login, and would ping another."""
    return f"@{person.login}" if person.login else markup.text(person.name)


def _fill(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that a `$` in a title stays as it is."""
    return _VARIABLE.sub(lambda used: values.get(used[1] or used[2], used[0]), template)
