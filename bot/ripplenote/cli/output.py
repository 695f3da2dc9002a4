"""Results go to stdout and progress to stderr: rendered in a terminal, plain when piped."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from ripplenote.text import printable


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def show_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, indent=2))


def show_text(text: str) -> None:
    click.echo(printable(text))


def show_markdown(text: str) -> None:
    if not sys.stdout.isatty():
        show_text(text)
        return
    from ripplenote.cli.rendering import print_markdown

    print_markdown(printable(text))


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def note_markdown(text: str) -> None:
    """For a person, so it has no HTML even when piped."""
    from ripplenote.cli.rendering import for_terminal, print_markdown

    if sys.stderr.isatty():
        print_markdown(printable(text), stderr=True)
    else:
        note(for_terminal(text))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(click.style("Warning: ", fg="yellow") + printable(warning), err=True)


def report_error(message: str) -> None:
    click.echo(click.style("Error: ", fg="red") + printable(message), err=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `advance(done, total)`. A terminal gets a spinner, and a bar once there is a count.

    A pipe gets a line for each tenth of the count, and nothing for work that has none.
    """
    if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        from ripplenote.cli.spinner import Spinner

        with Spinner(label) as spinner:
            yield spinner.advance
        return

    def log(done: int, total: int) -> None:
        if done and done * 10 // total != (done - 1) * 10 // total:
            note(f"{label}: {done:,}/{total:,}")

    yield log
