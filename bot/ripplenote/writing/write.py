"""From a change's facts to its message and its summary."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ripplenote.analysis.change import Bump, Change
from ripplenote.intent.conventions import read_conventions
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import Reading, read_intent
from ripplenote.llm.errors import ModelError
from ripplenote.release.unreleased_api import as_users_meet_it
from ripplenote.workspace import Workspace
from ripplenote.writing.message.render import message_warnings, render_message, render_title
from ripplenote.writing.message.rules import word_message
from ripplenote.writing.result import Summary
from ripplenote.writing.wording import sentence

if TYPE_CHECKING:
    from ripplenote.llm.model import Model


def has_model(workspace: Workspace) -> bool:
    """Only a model's prompt has a use for callers; a message by rules needs no call graph."""
    return workspace.use_model and workspace.models.for_role("writing") is not None


def write_message(workspace: Workspace, change: Change, proposal: Proposal) -> Summary:
    if not change.files and not change.commits:
        return _begin(workspace, change, Proposal(warnings=proposal.warnings))
    if has_model(workspace):
        # The summary's request words both, and its reply is cached for the other command.
        return write_summary(workspace, change, proposal)
    return _with_message(_begin(workspace, as_users_meet_it(workspace, change), proposal))


def write_summary(
    workspace: Workspace, change: Change, proposal: Proposal, *, model: "Model | None" = None
) -> Summary:
    """Worded by `model`, or the workspace's own; by rules when there is none or it fails."""
    from ripplenote.writing.summary.comment.render import render_comment
    from ripplenote.writing.summary.rules.writer import word_by_rules

    summary = _begin(workspace, as_users_meet_it(workspace, change), proposal)
    reading, credit = summary.reading, "written by rules"
    wording = word_by_rules(reading, summary.wording)
    summary = replace(summary, wording=wording, by_rules=wording)
    notes: list[str] = []
    try:
        model = model or (workspace.models.for_role("writing") if workspace.use_model else None)
        if model and change.files:
            from ripplenote.writing.summary.model.writer import ModelWriter

            wording, notes = ModelWriter(workspace, reading, model).reword(wording)
            summary = replace(summary, wording=wording, writer="model")
            summary = with_type(workspace, summary, wording.suggested_type)
            credit = f"worded by {model.name}"
    except ModelError as error:
        notes = [f"Rules wrote this summary, not the model. {sentence(str(error))}"]
    if model and workspace.models.ledger.total.tokens:
        credit += f", {workspace.models.ledger.describe()}"
    summary = _with_message(summary, *notes, *workspace.cache.warnings)
    return replace(summary, markdown=render_comment(workspace, summary, credit))


def with_type(workspace: Workspace, summary: Summary, suggested: str) -> Summary:
    """With a model's suggestion in place of the guessed type, and the bump that follows."""
    if suggested in ("", summary.type):
        return summary
    retyped = _begin(workspace, summary.change, summary.proposal, suggested)
    return replace(summary, reading=retyped.reading, bump=retyped.bump)


def _begin(
    workspace: Workspace, change: Change, proposal: Proposal, suggested_type: str | None = None
) -> Summary:
    """All the decisions, and the rule writer's words for a message. Nothing is laid out yet."""
    reading = read_intent(
        change, proposal, read_conventions(workspace, change.base), suggested_type
    )
    bump = _bump(workspace, reading)
    wording = word_message(reading)
    doubts = () if reading.is_breaking else reading.story.doubts
    return Summary(reading, bump, wording, wording, (*change.warnings, *proposal.warnings, *doubts))


def _bump(workspace: Workspace, reading: Reading) -> Bump:
    """As in a release, changesets outrank all but a declared break."""
    change, assessment = reading.change, reading.assessment
    if assessment.bump != "major" and not any(".changeset/" in f.path for f in change.files):
        return assessment.bump
    from ripplenote.release.forecast import step_of_break, step_of_changesets

    stated = step_of_changesets(change)
    if stated and (stated == "major" or not assessment.declared_break):
        return stated
    return step_of_break(workspace, change) if assessment.bump == "major" else assessment.bump


def _with_message(summary: Summary, *notes: str) -> Summary:
    reading, wording = summary.reading, summary.wording
    message = render_message(reading, wording)
    warnings = dict.fromkeys(
        (*summary.warnings, *notes, *message_warnings(message, reading.conventions))
    )
    return replace(
        summary, title=render_title(reading, wording), message=message, warnings=tuple(warnings)
    )
