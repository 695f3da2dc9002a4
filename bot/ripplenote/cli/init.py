"""`ripplenote init`: write the GitHub workflows."""

from importlib.metadata import version

import click

from ripplenote.cli.options import current_directory, directory_option
from ripplenote.cli.output import note, show_text
from ripplenote.errors import UsageError
from ripplenote.git.repository import Repository
from ripplenote.github.workflows import ADDRESS, write_workflows


@click.command("init")
@directory_option
@click.option(
    "--action",
    metavar="ADDRESS",
    help="The action to use, as OWNER/NAME@REF or ./FOLDER.  [default: this version]",
)
@click.option("--branch", metavar="NAME", help="The default branch, if it is not found.")
def command(action: str | None, branch: str | None) -> None:
    """Write the workflows for pull requests, tags, forks and slash commands.

    Nothing is overwritten.
    """
    repo = Repository.discover(current_directory())
    if repo.bare:
        raise UsageError(f"{repo.root} has no work tree; run this in a checkout.")
    action = action or f"{ADDRESS}@v{version('ripplenote')}"
    written = False
    for outcome in write_workflows(repo.root, action, branch or _default_branch(repo)):
        show_text(f"{'Wrote' if outcome.written else 'Kept'} {outcome.path}")
        written |= outcome.written
    if written:
        note("Commit them to the default branch. For a model, add the secret OPENAI_API_KEY.")


def _default_branch(repo: Repository) -> str:
    try:
        return repo.default_branch().removeprefix("origin/")
    except UsageError:  # A new repository's only branch has no commits yet.
        return repo.text("branch", "--show-current") or "main"
