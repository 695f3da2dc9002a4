"""What `check` gives: every finding on a change, uncut, and whether it fails."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Literal

from ripplenote.analysis.change import Change
from ripplenote.analysis.pipeline import find_faults
from ripplenote.analysis.selection import Selection, select_uncommitted
from ripplenote.config.pull_requests import Failure
from ripplenote.records import record
from ripplenote.release.unreleased_api import as_users_meet_it
from ripplenote.workspace import Workspace
from ripplenote.writing.failures import failures

if TYPE_CHECKING:
    from ripplenote.intent.proposal import Proposal

BROKEN_CODE: tuple[Failure, ...] = ("stale_calls", "conflicts")
Kind = Literal["stale_call", "conflict", "break", "contract"]

_KINDS: dict[Failure, Kind] = {
    "stale_calls": "stale_call",
    "conflicts": "conflict",
    "undeclared_break": "break",
    "breaking_contracts": "contract",
}


@record
class Finding:
    kind: Kind
    path: str
    line: int
    side: Literal["base", "head"]  # Whichever has that line.
    text: str
    fails: bool


@record
class Report:
    change: Change  # Without impact, tests, dependencies or owners.
    findings: tuple[Finding, ...]  # Those that fail come first.
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not any(finding.fails for finding in self.findings)


def check_work(
    workspace: Workspace,
    base: str | None = None,
    *,
    staged: bool = False,
    fail_on: Collection[str] = BROKEN_CODE,
    proposal: "Proposal | None" = None,
) -> Report:
    """All findings on the uncommitted work; with `base`, on the branch's commits too."""
    selection = select_uncommitted(workspace, "index" if staged else "work tree", base)
    return check_selection(selection, fail_on, proposal)


def check_selection(
    selection: Selection, fail_on: Collection[str], proposal: "Proposal | None"
) -> Report:
    return report_on(selection.workspace, find_faults(selection), fail_on, proposal)


def report_on(
    workspace: Workspace,
    change: Change,
    fail_on: Collection[str] = BROKEN_CODE,
    proposal: "Proposal | None" = None,
) -> Report:
    found = failures(as_users_meet_it(workspace, change), _KINDS, declared_break=False)
    failing = {each.kind for each in found if each.kind in fail_on}
    if failing.difference(BROKEN_CODE) and _declares_break(workspace, change, proposal):
        failing.intersection_update(BROKEN_CODE)
    findings = dict.fromkeys(
        Finding(
            _KINDS[each.kind], path, line, "head" if at_head else "base", text, each.kind in failing
        )
        for each in sorted(found, key=lambda each: each.kind not in failing)
        for path, line, text, at_head in each.places
    )
    return Report(
        change, tuple(findings), (*change.warnings, *(proposal.warnings if proposal else ()))
    )


def _declares_break(workspace: Workspace, change: Change, proposal: "Proposal | None") -> bool:
    from ripplenote.intent.conventions import read_conventions
    from ripplenote.intent.proposal import Proposal
    from ripplenote.intent.reading import read_intent

    conventions = read_conventions(workspace, change.base)
    return read_intent(change, proposal or Proposal(), conventions).assessment.declared_break


def report_json(report: Report) -> dict[str, Any]:
    fields = ("kind", "path", "line", "side", "text", "fails")
    return {
        "schema": 1,
        "passed": report.passed,
        "base": report.change.base,
        "files": [file.path for file in report.change.files],
        "findings": [{name: getattr(each, name) for name in fields} for each in report.findings],
        "warnings": list(report.warnings),
    }
