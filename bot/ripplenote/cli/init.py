"""`ripplenote init`: write the GitHub workflows."""

from importlib.metadata import version

import click

from ripplenote.cli.options import current_directory, directory_option, format_option
from ripplenote.cli.output import note, show_json, show_text, warn
from ripplenote.cli.setup_faults import config_faults, ignore_faults, placeholder_faults
from ripplenote.config.environment import Environment
from ripplenote.errors import ConfigError, UsageError
from ripplenote.git.repository import Repository
from ripplenote.git.work_tree import require_work_tree
from ripplenote.github.faults import ALLOW_PULL_REQUESTS
from ripplenote.github.workflows import ADDRESS, write_release_settings, write_workflows
from ripplenote.workspace import open_workspace


@click.command("init")
@click.option(
    "--action",
    metavar="ADDRESS",
    help="The action to use, as OWNER/NAME@REF or ./FOLDER.  [default: this version]",
)
@click.option("--branch", metavar="NAME", help="The default branch, if it is not found.")
@click.option(
    "--release-pull-request",
    is_flag=True,
    help="Also keep a pull request for the next release.  [default: as the settings say]",
)
@format_option
@directory_option
def command(
    action: str | None, branch: str | None, release_pull_request: bool, output_format: str
) -> None:
    """Write the workflows for pull requests, tags, forks and slash commands.

    Nothing is overwritten.
    """
    repo = Repository.discover(current_directory())
    require_work_tree(repo)
    action = action or f"{ADDRESS}@v{version('ripplenote')}"
    is_on, branch = _keeps_release_pull(repo), branch or _default_branch(repo)
    release_pull = release_pull_request or is_on
    outcomes = list(write_workflows(repo.root, action, branch, release_pull=release_pull))
    if release_pull and not is_on:
        outcomes.append(write_release_settings(repo.root))
    faults = [*placeholder_faults(repo), *config_faults(repo), *ignore_faults(repo)]
    if output_format == "json":
        files = [{"path": outcome.path, "written": outcome.written} for outcome in outcomes]
        show_json({"schema": 1, "files": files, "warnings": faults})
    else:
        for outcome in outcomes:
            show_text(f"{'Wrote' if outcome.written else 'Kept'} {outcome.path}")
    warn(faults)
    if any(outcome.written for outcome in outcomes):
        note("Commit them to the default branch. For a model, add the secret OPENAI_API_KEY.")
    if release_pull:
        if not outcomes[0].written:
            note(f"In {outcomes[0].path}, the job for a push needs `pull-requests: write`.")
        if not is_on and not outcomes[-1].written:
            note(f"In {outcomes[-1].path}, set `release.pull_request: true`.")
        note(f"On GitHub, {ALLOW_PULL_REQUESTS}.")


def _keeps_release_pull(repo: Repository) -> bool:
    try:
        return open_workspace(repo, Environment()).settings.release.pull_request
    except ConfigError:  # The workflows are of use even so, and their first run names the fault.
        return False


def _default_branch(repo: Repository) -> str:
    try:
        return repo.default_branch().removeprefix("origin/")
    except UsageError:  # A new repository's only branch has no commits yet.
        return repo.text("branch", "--show-current") or "main"
