"""`ripplenote init`: write the GitHub workflows."""

from importlib.metadata import version

import click

from ripplenote.cli.options import current_directory, directory_option, format_option
from ripplenote.cli.output import note, show_json, show_text
from ripplenote.errors import UsageError
from ripplenote.git.repository import Repository
from ripplenote.github.workflows import ADDRESS, write_workflows


@click.command("init")
@click.option(
    "--action",
    metavar="ADDRESS",
    help="The action to use, as OWNER/NAME@REF or ./FOLDER.  [default: this version]",
)
@click.option("--branch", metavar="NAME", help="The default branch, if it is not found.")
@format_option
@directory_option
def command(action: str | None, branch: str | None, output_format: str) -> None:
    """Write the workflows for pull requests, tags, forks and slash commands.

    Nothing is overwritten.
    """
    repo = Repository.discover(current_directory())
    if repo.bare:
        raise UsageError(f"{repo.root} has no work tree; run this in a checkout.")
    action = action or f"{ADDRESS}@v{version('ripplenote')}"
    outcomes = list(write_workflows(repo.root, action, branch or _default_branch(repo)))
    if output_format == "json":
        files = [{"path": outcome.path, "written": outcome.written} for outcome in outcomes]
        show_json({"schema": 1, "files": files, "warnings": []})
    else:
        for outcome in outcomes:
            show_text(f"{'Wrote' if outcome.written else 'Kept'} {outcome.path}")
    if any(outcome.written for outcome in outcomes):
        note("Commit them to the default branch. For a model, add the secret OPENAI_API_KEY.")


def _default_branch(repo: Repository) -> str:
    try:
        return repo.default_branch().removeprefix("origin/")
    except UsageError:  # A new repository's only branch has no commits yet.
        return repo.text("branch", "--show-current") or "main"
