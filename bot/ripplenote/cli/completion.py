"""`ripplenote completion`."""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the completion script for a shell.

    \b
    bash, zsh:  eval "$(ripplenote completion bash)"
    fish:       ripplenote completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(
        completer(ctx.find_root().command, {}, "ripplenote", "_RIPPLENOTE_COMPLETE").source()
    )
