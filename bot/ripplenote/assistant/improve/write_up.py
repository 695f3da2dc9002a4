"""Our own account of the change: its summary and its commit message."""

from dataclasses import replace

from ripplenote.analysis.change import Change
from ripplenote.assistant.improve.run import Run
from ripplenote.intent.proposal import Proposal
from ripplenote.writing.summary.comment.render import render_findings
from ripplenote.writing.summary.rules.outline import as_list
from ripplenote.writing.write import write_message, write_summary


def summarise(run: Run, change: Change) -> str:
    """By rules, and from the code alone: what the model says of its work plays no part."""
    by_rules = replace(run.workspace, use_model=False)
    summary = write_summary(by_rules, _on_head(run, change), Proposal())
    edits = as_list(summary.by_rules.outline)
    return f"{edits}\n\n{render_findings(by_rules, summary)}".strip()


def commit_message(run: Run) -> str:
    title, _, body = run.request.partition("\n")
    proposal = Proposal(title, "\n\n".join([body, *run.feedback]).strip())
    message = write_message(run.workspace, _on_head(run, run.draft.change()), proposal)
    run.warn(*message.warnings)
    return message.message


def _on_head(run: Run, change: Change) -> Change:
    """The writers learn the project's style from the history of the base, and a tree has none."""
    return replace(change, base=run.draft.head or change.base)
