"""One line on a terminal that shows that work goes on. Quick work never shows it."""

import itertools
import shutil
import sys
import threading
import time
from typing import Self

import click

_DELAY = 0.5
_FRAME = 0.1
_BAR = 20


class Spinner:
    """Not rich's, as importing that would slow every quick command."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._count = ""
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._spin, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped.set()
        self._thread.join()

    def advance(self, done: int, total: int) -> None:
        filled = _BAR * done // max(total, 1)
        self._count = f" {'━' * filled:─<{_BAR}} {done:,}/{total:,}"

    def _spin(self) -> None:
        start, width = time.monotonic(), 0
        for frame in itertools.cycle("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"):
            if self._stopped.wait(_FRAME if width else _DELAY):
                break
            line = f"{frame} {self._label}{self._count} ({time.monotonic() - start:.0f} s)"
            line = line.ljust(width)[: shutil.get_terminal_size().columns - 1]
            width = len(line)
            # The cursor rests at the start, so that wiping the line takes an echoed ^C too.
            click.secho(f"\r{line}\r", dim=True, nl=False, file=sys.stderr)
        if width:
            click.echo(f"\r{' ' * width}\r", nl=False, file=sys.stderr)
