"""The `ripplenote` command. Each subcommand is a module here, imported only when it runs."""

from ripplenote.cli.group import main

__all__ = ["main"]
