"""Keeps the garbage collector out of parsing, whose time it would otherwise nearly double."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a whole command: most of what it imports and reads stays in memory to the end."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Spares the collection at exit.


@contextmanager
def collection_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # Moves what was made into the oldest generation without the cost of visiting it.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
