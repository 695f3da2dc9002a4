"""From a change's facts to its summary."""

from typing import TYPE_CHECKING

from ripplenote.analysis.change import Bump, Change
from ripplenote.git.tree import Tree
from ripplenote.llm.errors import ModelError
from ripplenote.release.versions import bump_for
from ripplenote.workspace import Workspace
from ripplenote.writing.message.conventions import read_conventions
from ripplenote.writing.message.draft import Draft, draft_message
from ripplenote.writing.message.render import message_warnings, render_message, render_title
from ripplenote.writing.proposal import Proposal, Summary
from ripplenote.writing.summary.comment.render import Comment, render_comment
from ripplenote.writing.summary.model.context import FULL_CONTEXT, Context
from ripplenote.writing.summary.rules.writer import word_by_rules
from ripplenote.writing.summary.wording import clip, sentence

if TYPE_CHECKING:
    from ripplenote.llm.model import Model


def write_summary(
    workspace: Workspace,
    change: Change,
    proposal: Proposal,
    *,
    model: "Model | None" = None,
    context: Context = FULL_CONTEXT,
) -> Summary:
    """Worded by `model`, or the workspace's own; by rules when there is none or it fails.

    Rules always settle the type, the bump, the breaks and the trailers.
    """
    conventions = read_conventions(workspace, change.base)
    draft = draft_message(change, proposal, conventions)
    read = Tree(workspace.repo, change.head).read
    wording = word_by_rules(change, proposal, draft.subject, read, draft.reason)
    warnings = [*change.warnings, *proposal.warnings, *draft.warnings]
    worded_by = None
    try:
        model = model or (workspace.models.for_role("writing") if workspace.use_model else None)
        if model and change.files:
            from ripplenote.writing.summary.model.writer import ModelWriter

            writer = ModelWriter(workspace, change, proposal, conventions, model, context)
            wording, draft, notes = writer.reword(wording, draft)
            warnings += notes
            worded_by = model.name
    except ModelError as error:
        warnings.append(f"Rules wrote this summary, not the model. {sentence(str(error))}")
    message = render_message(draft, change, proposal, conventions)
    warnings += message_warnings(message, conventions)
    comment = Comment(
        title=render_title(draft, conventions),
        wording=wording,
        message=message,
        bump=_bump(workspace, change, draft),
        credit=_credit(workspace, worded_by, was_asked=model is not None),
        declared_break=draft.breaking if draft.declared_break else None,
        warnings=tuple(dict.fromkeys([*warnings, *workspace.cache.warnings])),
        web_url=proposal.web_url,
    )
    return Summary(
        change=change,
        proposal=proposal,
        writer="model" if worded_by else "rules",
        title=comment.title,
        type=draft.type,
        bump=comment.bump,
        summary=wording.lead,
        message=comment.message,
        release_line=clip(wording.release_line or sentence(draft.subject), 300).removesuffix("."),
        markdown=render_comment(workspace, change, comment),
        declared_break=draft.declared_break,
        has_findings=bool(change.breaking or change.stale_calls or draft.declared_break),
        warnings=comment.warnings,
    )


def _bump(workspace: Workspace, change: Change, draft: Draft) -> Bump:
    if draft.breaking is None:
        return bump_for(draft.type, breaking=False)
    from ripplenote.release.step import step_of_break

    return step_of_break(workspace, change)


def _credit(workspace: Workspace, worded_by: str | None, *, was_asked: bool) -> str:
    credit = f"worded by {worded_by}" if worded_by else "written by rules"
    if was_asked and workspace.models.ledger.total.tokens:
        return f"{credit}, {workspace.models.ledger.describe()}"
    return credit
