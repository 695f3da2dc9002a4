"""From a change's facts to its message, by the model when one is on and else by rules."""

from dataclasses import dataclass
from typing import Literal

from ripplenote.analysis.change import Bump, Change
from ripplenote.release.versions import bump_for
from ripplenote.workspace import Workspace
from ripplenote.writing.message.conventions import read_conventions
from ripplenote.writing.message.draft import draft_message
from ripplenote.writing.message.render import message_warnings, render_message, render_title
from ripplenote.writing.proposal import Proposal


@dataclass(frozen=True, slots=True)
class Message:
    writer: Literal["rules", "model"]
    title: str
    type: str
    bump: Bump
    text: str  # Empty when nothing changed.
    warnings: tuple[str, ...]


def has_model(workspace: Workspace) -> bool:
    """Only a model's prompt has a use for callers; the rules need no call graph."""
    return workspace.use_model and workspace.models.for_role("writing") is not None


def write_message(workspace: Workspace, change: Change, proposal: Proposal) -> Message:
    if not change.files and not change.commits:
        return Message("rules", "", "chore", "none", "", (*change.warnings, *proposal.warnings))
    if has_model(workspace):
        from ripplenote.writing.summary.write import write_summary

        # The summary's request words both, and its reply is cached for the other command.
        both = write_summary(workspace, change, proposal)
        return Message(both.writer, both.title, both.type, both.bump, both.message, both.warnings)
    conventions = read_conventions(workspace, change.base)
    draft = draft_message(change, proposal, conventions)
    text = render_message(draft, change, proposal, conventions)
    return Message(
        writer="rules",
        title=render_title(draft, conventions),
        type=draft.type,
        bump=bump_for(draft.type, draft.breaking is not None),
        text=text,
        warnings=(
            *change.warnings,
            *proposal.warnings,
            *draft.warnings,
            *message_warnings(text, conventions),
        ),
    )


def message_json(message: Message) -> dict[str, object]:
    return {
        "schema": 1,
        "writer": message.writer,
        "title": message.title,
        "type": message.type,
        "bump": message.bump,
        "message": message.text,
        "warnings": list(message.warnings),
    }
