"""`ripplenote action`."""

import click

from ripplenote.action.dispatch import run_action
from ripplenote.cli.options import current_directory, directory_option, no_model_flag
from ripplenote.config.environment import Environment


@click.command("action")
@click.option("--dry-run", is_flag=True, help="Write nothing to GitHub.")
@no_model_flag
@directory_option
@click.pass_context
def command(ctx: click.Context, dry_run: bool, no_model: bool) -> None:
    """Run the job for the event in GITHUB_EVENT_NAME and GITHUB_EVENT_PATH."""
    ctx.exit(
        run_action(current_directory(), Environment(), dry_run=dry_run, use_model=not no_model)
    )
