"""Keeps the garbage collector out of parsing, whose time it would otherwise nearly double."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Spares the collection at exit, which would visit every parsed fact for nothing.
atexit.register(gc.freeze)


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
