"""Tools that show the change in progress."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from ripplenote.analysis.change import Change, FileChange, path_of
from ripplenote.assistant.tools.paging import paged
from ripplenote.assistant.tools.reading import Folder
from ripplenote.assistant.tools.tool import Page
from ripplenote.assistant.view import LiveView, View
from ripplenote.git.tree import Tree
from ripplenote.index.hunks import read_lines, shown_hunks
from ripplenote.text import count
from ripplenote.writing.report import check_work, report_json, report_on
from ripplenote.writing.summary.model.visible import Visible
from ripplenote.writing.summary.rules.outline import as_list
from ripplenote.writing.write import write_summary

Base = Annotated[str | None, "By default the default branch. HEAD gives uncommitted work alone."]


def read_diff(view: View, base: Base = None, path: Folder = "", page: Page = 1) -> str:
    """Show the current diff: this branch's commits and any uncommitted work."""
    top = view.check_folder(path)
    change = view.change(base)
    rows = [
        row
        for file in change.files
        if _is_shown(view, file) and (not top or f"{file.path}/".startswith(f"{top}/"))
        for row in _file_diff(view, change, file)
    ]
    return paged(rows, page, 400, "changed line")


def summarise_diff(view: View, base: Base = None) -> str:
    """Summarise the current diff: what changed, what it reaches, what it breaks, which tests."""
    change = view.change(base)
    visible = Visible(change, lambda path: not view.shows(path))
    files = tuple(file for file in visible.change.files if _is_shown(view, file))
    if not files:
        return "No changes."
    tests = tuple(test for test in change.tests if view.shows(path_of(test)))
    related = tuple(t for t in change.related_tests if t.id in tests and view.shows(t.path))
    edited = tuple(test for test in change.edited_tests if test.id in tests)
    shown = replace(
        visible.change, files=files, tests=tests, related_tests=related, edited_tests=edited
    )
    known = {symbol.id for symbol in shown.symbols} | {reach.id for reach in shown.impact}
    shown = replace(
        shown,
        calls=tuple(call for call in change.calls if {call.caller, call.callee} <= known),
        reaches=tuple(
            found for found in change.reaches if found.id in known and not found.inherits
        ),
    )
    if view.workspace.settings.index.strip_comments:
        shown = replace(shown, files=tuple(replace(file, hunks=()) for file in files))
    layout = replace(view.workspace.settings.summary, diagram=False)
    settings = replace(view.workspace.settings, summary=layout)
    by_rules = replace(view.workspace, settings=settings, use_model=False)
    summary = write_summary(by_rules, shown, replace(view.proposal, web_url=None))
    parts = [as_list(summary.by_rules.outline), summary.markdown]
    if findings := report_json(report_on(view.workspace, shown))["findings"]:
        parts.append(f"Every finding:\n{json.dumps(findings, ensure_ascii=False)}")
    return visible.mask("\n\n".join(parts))


def check_changes(
    view: View,
    base: Annotated[str | None, "Also check the commits since this branch or commit."] = None,
) -> str:
    """List all that the uncommitted work breaks, as JSON. Call it after editing."""
    workspace = view.workspace
    is_live = isinstance(view, LiveView)
    whole = check_work(workspace, base) if is_live else report_on(workspace, view.change(base))
    visible = Visible(whole.change, lambda path: not view.shows(path))
    files = tuple(file for file in visible.change.files if _is_shown(view, file))
    shown = report_on(workspace, replace(visible.change, files=files))
    paths = {*view.snapshot.tree.blobs, *(file.path for file in whole.change.files)}
    warnings = [
        warning
        for warning in whole.warnings
        if all(view.shows(path) for path in paths if path in warning)
    ]
    if hidden := len(whole.findings) - len(shown.findings):
        warnings.append(f"Left out: {count(hidden, 'finding')} in or about withheld files.")
    if len(files) < len(whole.change.files):
        warnings.append("Some changed files are withheld, and are not listed.")
    document = report_json(shown) | {"passed": whole.passed, "warnings": warnings}
    return visible.mask(json.dumps(document, ensure_ascii=False))


def _is_shown(view: View, file: FileChange) -> bool:
    return view.shows(file.path) and view.shows(file.old_path or file.path)


def _file_diff(view: View, change: Change, file: FileChange) -> Iterator[str]:
    old_path = file.old_path or file.path
    yield (
        f"{file.status}: {old_path} -> {file.path}"
        if file.old_path
        else f"{file.status}: {file.path}"
    )
    if file.content != "text" or not file.hunks or not view.privacy.may_send(file.path):
        return
    old = read_lines(view.privacy, Tree(view.workspace.repo, change.base), old_path)
    new = read_lines(view.privacy, Tree(view.workspace.repo, change.head), file.path)
    for hunk in shown_hunks(file.hunks, old, new, view.workspace.environment.secrets()):
        yield f"@@ -{hunk.old_start} +{hunk.new_start} @@ {hunk.heading}".rstrip()
        yield from hunk.lines
