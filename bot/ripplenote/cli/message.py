"""`ripplenote message`: the squash or commit message alone."""

import click

from ripplenote.analysis.pipeline import analyse_for_message, analyse_selection
from ripplenote.cli import options, output
from ripplenote.cli.change_options import change_options, read_change
from ripplenote.errors import UsageError
from ripplenote.writing.summary.document import message_json
from ripplenote.writing.write import has_model, write_message


@click.command("message")
@change_options
@click.option("--staged", is_flag=True, help="Describe what is staged, for the next commit.")
@options.format_option
@options.no_model_option
@options.model_options
@options.directory_option
def command(
    base: str | None,
    head: str | None,
    title: str | None,
    body: str | None,
    pr: int | None,
    staged: bool,
    output_format: str,
) -> None:
    """Print the squash message for a branch, or the commit message for what is staged."""
    if staged and (base or head):
        raise UsageError("--staged compares the index with HEAD; drop it, or --base and --head.")
    workspace = options.current_workspace()
    with output.progress("Writing the message"):
        workspace, change, proposal = read_change(
            workspace,
            base,
            head,
            title,
            body,
            pr,
            uncommitted="index" if staged else None,
            analyse=analyse_selection if has_model(workspace) else analyse_for_message,
        )
        message = write_message(workspace, change, proposal)
    output.warn(message.warnings)
    if output_format == "json":
        output.show_json(message_json(message))
    elif message.message:
        output.show_text(message.message)
    elif staged:
        output.note("Nothing is staged, so there is no message; `git add` the changes first.")
    else:
        output.note("There are no changes to describe; check --base and --head, or use --staged.")
