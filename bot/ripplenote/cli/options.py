"""Options that several commands share, and the workspace that they select."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ripplenote.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])

# Of click's own type, as shells complete file names for no other.
PATH = click.Path(path_type=Path, readable=False)


def complete_revision(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """The branches and tags that a shell offers."""
    from ripplenote.errors import RipplenoteError
    from ripplenote.git.repository import Repository

    kinds = ["refs/tags"] if param.name == "tag" else []
    try:
        repo = Repository.discover(ctx.meta.get("ripplenote.directory") or Path.cwd())
        names = repo.text("for-each-ref", "--format=%(refname:short)", *kinds).splitlines()
    except RipplenoteError:
        return []
    return [name for name in names if name.startswith(typed)]


def revision_option(name: str, *aliases: str, **details: Any) -> Callable[[F], F]:
    return click.option(name, *aliases, metavar="REV", shell_complete=complete_revision, **details)


def rev_option(function: F) -> F:
    details = {"default": "HEAD", "show_default": True, "help": "The revision to read."}
    return revision_option("--rev", **details)(function)


def _remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value:
        ctx.meta[f"ripplenote.{param.name}"] = value


def _shared_option(*names: str, **details: Any) -> Callable[[F], F]:
    """An option for `current_workspace`, which the command's function does not receive."""
    return click.option(*names, expose_value=False, callback=_remember, **details)


def _shared(name: str) -> Any:
    return click.get_current_context().meta.get(f"ripplenote.{name}")


def directory_option(function: F) -> F:
    return _shared_option(
        "-C", "directory", type=PATH, metavar="PATH", help="Run on the repository at PATH."
    )(function)


def format_option(function: F) -> F:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["markdown", "json"]),
        default="markdown",
        show_default=True,
        help="The form of the result.",
    )(function)


def model_options(function: F) -> F:
    function = _shared_option(
        "--save-prompts",
        type=PATH,
        metavar="FOLDER",
        help="Save each step's prompt and reply in FOLDER.",
    )(function)
    function = _shared_option("--language", metavar="NAME", help="Have the model write in NAME.")(
        function
    )
    return _shared_option("--model", metavar="NAME", help="Use this model.")(function)


def no_model_option(function: F) -> F:
    return _shared_option("--no-model", is_flag=True, help="Use rules alone; call no model.")(
        function
    )


def current_directory() -> Path:
    return _shared("directory") or Path.cwd()


def current_workspace() -> "Workspace":
    from dataclasses import replace

    from ripplenote.config.environment import Environment
    from ripplenote.git.repository import Repository
    from ripplenote.workspace import open_workspace

    environment = Environment()
    workspace = open_workspace(
        Repository.discover(current_directory()),
        environment,
        use_model=not _shared("no_model"),
        model_name=_shared("model"),
        transcripts=_shared("save_prompts"),
    )
    if language := _shared("language"):
        return replace(workspace, settings=replace(workspace.settings, language=language))
    return workspace
