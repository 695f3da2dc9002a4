"""`ripplenote summary`."""

import sys
from dataclasses import replace
from typing import Any

import click

from ripplenote.cli import options, output
from ripplenote.cli.change_options import change_options, read_change, split_range
from ripplenote.cli.uncommitted import chosen_uncommitted, uncommitted_options
from ripplenote.errors import UsageError
from ripplenote.git.work_tree import has_uncommitted_work
from ripplenote.writing.summary.document import summary_json
from ripplenote.writing.write import write_summary

_LEFT_OUT = "Uncommitted work was left out; `--worktree` or `--staged` reads it."


@click.command("summary")
@click.argument("span", metavar="[A..B]", required=False)
@change_options
@uncommitted_options
@options.format_option
@options.no_model_option
@options.model_options
@options.directory_option
def command(
    span: str | None, staged: bool, worktree: bool, output_format: str, **selection: Any
) -> None:
    """Describe the change from the merge base to the head, and what it reaches."""
    uncommitted = chosen_uncommitted(staged, worktree)
    if span is not None and (uncommitted or selection["base"] or selection["head"]):
        raise UsageError("A..B names both ends; leave out --base, --head, --staged and --worktree.")
    if uncommitted and selection["head"]:
        raise UsageError(f"The change ends in the {uncommitted}, so leave out --head.")
    if span is not None:
        selection["base"], selection["head"] = split_range(span)
    workspace = options.current_workspace()
    with output.progress("Reading the change"):
        workspace, change, proposal = read_change(workspace, **selection, uncommitted=uncommitted)
    if not (change.files or uncommitted or selection["head"]) and has_uncommitted_work(
        workspace.repo
    ):
        proposal = replace(proposal, warnings=(*proposal.warnings, _LEFT_OUT))
    with output.progress("Writing the summary"):
        summary = write_summary(workspace, change, proposal)
    if output_format == "json":
        output.show_json(summary_json(summary))
    else:
        output.show_markdown(summary.markdown)
    # In a terminal, the comment has just shown the others.
    is_shown = output_format != "json" and sys.stdout.isatty()
    output.warn(summary.run_notes if is_shown else summary.warnings)
