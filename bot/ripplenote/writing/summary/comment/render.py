"""Puts the comment together, within the size that GitHub accepts."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace

from ripplenote.markup import markdown
from ripplenote.templating import Templates
from ripplenote.workspace import Workspace
from ripplenote.writing import phrases
from ripplenote.writing.message.render import declared_text
from ripplenote.writing.result import Summary
from ripplenote.writing.summary.areas import LABELS, changes_code
from ripplenote.writing.summary.comment import labelled, repeats
from ripplenote.writing.summary.comment.behaviour import behaviour
from ripplenote.writing.summary.comment.diagram import diagram
from ripplenote.writing.summary.comment.findings import INTERNAL_HINT, findings
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.comment.reach import is_tiny
from ripplenote.writing.summary.comment.testing import tests_note
from ripplenote.writing.summary.comment.walkthrough import walkthrough
from ripplenote.writing.wording import Watch, clip, sentence

MAX_LENGTH = 56_000
_TEMPLATE = "templates/comment.md.j2"
_FRAME = ("title", "footer", "is_slight", "near_test_commands", "message", "warnings")
_ASIDES = ("Components", "Owners")  # Worth a line in a fold, but no fold of their own.
_OF_USERS = ("Reaches", "Callers", "Subclasses")
_MAX_FOLDED = 35
_MAX_WARNINGS = 10
_MAX_COMMAND = 4_000
_MAX_MESSAGE = 12_000
_TOO_LONG = (
    "> [!NOTE]\n> The rest was cut to fit a comment. `ripplenote summary --format json` has it all."
)


def render_comment(workspace: Workspace, summary: Summary, credit: str) -> str:
    """`credit` tells which writer made it, and at what cost."""
    change = summary.change
    if not change.files:
        return summary.wording.lead
    # Links make up most of a long comment, so they go before any fact does.
    for web_url in dict.fromkeys((summary.proposal.web_url, None)):
        values = _values(workspace, summary, credit, Links(change, web_url, summary.proposal.host))
        text = workspace.templates.render(_TEMPLATE, **values)
        # Inside code, people's text is not escaped, and could pass for our hidden markers.
        text = re.sub(r"<!--(?=\s*/?ripplenote)", "<!--\u200b", text, flags=re.I)
        if len(text) <= MAX_LENGTH:
            return text
    return _cut(text)


def render_findings(workspace: Workspace, summary: Summary) -> str:
    """The comment's account of the code alone, to stand inside another text."""
    if not summary.change.files:
        return summary.wording.lead
    values = _values(workspace, summary, "", Links(summary.change, None, summary.proposal.host))
    # A project's own layout may not expect these to be empty, so the packaged one is used.
    return Templates(lambda path: None).render(_TEMPLATE, **values | dict.fromkeys(_FRAME, ""))


def _values(workspace: Workspace, summary: Summary, credit: str, links: Links) -> dict[str, object]:
    change, wording = summary.change, summary.wording
    if change.only_annotates or labelled.only_sets_the_version(change):
        change = replace(change, impact=(), calls=(), reaches=(), related_tests=(), untested=())
        change = replace(change, uses=(), ways=(), entry_points=())
        change = replace(change, tests=(), test_commands=(), near_test_commands=())
    found, folded = findings(change, links, summary.title, declared_text(summary.reading))
    shown, more_behaviour = behaviour(repeats.beyond_the_lead(change, wording.lead), links)
    highlights = [("Watch", _watch(found, links)) for found in wording.watch]
    highlights += labelled.highlights(change, links, summary.title, wording.lead, shown)
    if summary.reading.assessment.type == "style":
        highlights = [line for line in highlights if line[0] not in _OF_USERS]
    background = labelled.background(change, links)
    drawing = diagram(change) if workspace.settings.summary.diagram else ""
    steps = walkthrough(change, links, has_diagram=bool(drawing))
    cells = {row: (_area(row.area, links), links.text(row.text, 600)) for row in wording.rows}
    # By rules, a table only lists symbols, and the fold does that better.
    telling = (
        repeats.table_rows(change, wording, dict(highlights)) if summary.writer == "model" else []
    )
    table = [cells[row] for row in telling]
    # One row makes no table.
    lone = [(table.pop()[0], links.text(sentence(telling[0].text), 600))] if len(table) == 1 else []
    commands, wider = (
        _test_commands(each) if changes_code(change) else ""
        for each in (change.near_test_commands, change.test_commands)
    )
    warnings = [w for w in summary.warnings if w not in summary.run_notes]
    # The heading shows a message that is only the title, and a typo fix needs no more than that.
    is_title = re.fullmatch(
        rf"{re.escape(summary.title)}(?: \([#!]\d+\))?", summary.message.strip()
    )
    # Nor does it need to be told of the test file that bears its name.
    note = tests_note(change, links)
    has_news = any((found, highlights, lone, table, steps, warnings, change.unpromised))
    has_news = has_news or bool(commands and (change.edited_tests or note or not is_tiny(change)))
    head = f"in the {change.uncommitted}" if change.uncommitted else f"at {change.head[:7]}"
    is_guessed_public = change.breaking and workspace.settings.analysis.public_api == "auto"
    return {
        "change": phrases.in_english(change),
        "title": markdown.text(clip(summary.title, 300)),
        "lead": "\n\n".join(map(links.text, wording.lead.split("\n\n"))),
        "findings": found,
        "more_findings": _capped(folded, _MAX_FOLDED),
        "hint": INTERNAL_HINT if is_guessed_public and not summary.declared_break else "",
        "table": table,
        "highlights": lone + highlights,
        "more_behaviour": _capped(more_behaviour, _MAX_FOLDED),
        "walkthrough": steps,
        "background": [line for line in background if steps or line[0] not in _ASIDES],
        "diagram": drawing,
        "near_test_commands": commands,
        "tests_note": note,
        "message": "" if is_title else _message(summary.message),
        "warnings": _capped([markdown.text(clip(w, 500)) for w in warnings], _MAX_WARNINGS),
        "footer": markdown.text(f"Ripplenote · {_bump(summary)}{head} · {clip(credit, 200)}"),
        "is_slight": not has_news and (is_tiny(change) or bool(is_title)),
        # For templates that have no folds for the above.
        "rows": list(cells.values()),
        "facts": highlights + background,
        "test_commands": wider,
    }


def _bump(summary: Summary) -> str:
    """None that rests on a guessed type. Many projects make breaks in minor releases."""
    reading = summary.reading
    if summary.bump == "none" or not (reading.assessment.chosen or reading.is_breaking):
        return ""
    return f"{summary.bump} bump{' by SemVer' * (summary.bump == 'major')} · "


def _watch(found: Watch, links: Links) -> str:
    place = links.line(found.path, found.line, at_base=found.at_base)
    return f"{place}{' (removed)' * found.at_base}: {links.text(sentence(found.text))}"


def _area(name: str, links: Links) -> str:
    if name in LABELS:
        return name
    # A long path would squeeze the other column; the link still has it whole.
    is_long_file = len(name) > 36 and not name.endswith("/")
    shown = "/".join(name.split("/")[-2:]) if is_long_file else name
    return links.text(markdown.code(shown), 300)


def _capped(lines: list[str], limit: int) -> list[str]:
    if len(lines) <= limit:
        return lines
    more = f"And {len(lines) - limit:,} more, which `ripplenote summary --format json` lists."
    return [*lines[:limit], more]


def _test_commands(argument_lists: Sequence[Sequence[str]]) -> str:
    """Whole commands only: half of one would run the wrong tests."""
    commands = "\n".join(shlex.join(command) for command in argument_lists)
    # Nobody needs telling to run `pytest tests`.
    if re.fullmatch(r"pytest[\w ]*", commands):
        return ""
    if len(commands) <= _MAX_COMMAND:
        return commands
    return "# Too many to list; see `test_commands` in `ripplenote summary --format json`."


def _message(message: str) -> str:
    if len(message) <= _MAX_MESSAGE:
        return message
    return f"{message[:_MAX_MESSAGE]}\n[Cut here; `ripplenote message` prints it whole.]"


def _cut(text: str) -> str:
    """Keep whole lines from before the first fold or fence, so that nothing is left open."""
    room = MAX_LENGTH - len(_TOO_LONG) - 2
    visible = re.split(r"^(?:<details>|```)", text, maxsplit=1, flags=re.M)[0]
    if len(visible) > room:
        visible = visible[:room].rpartition("\n")[0]
    return f"{visible.rstrip()}\n\n{_TOO_LONG}"
