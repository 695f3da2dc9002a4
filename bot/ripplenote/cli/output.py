"""Results go to stdout and progress to stderr: rendered in a terminal, plain when piped."""

import io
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


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(click.style("Warning: ", fg="yellow") + printable(warning), err=True)


def report_error(message: str) -> None:
    click.echo(click.style("Error: ", fg="red") + printable(message), err=True)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `advance(done, total)`: a bar in a terminal, a line for each tenth when piped."""
    if not sys.stderr.isatty():

        def log(done: int, total: int) -> None:
            if done and done * 10 // total != (done - 1) * 10 // total:
                note(f"{label}: {done:,}/{total:,}")

        yield log
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
