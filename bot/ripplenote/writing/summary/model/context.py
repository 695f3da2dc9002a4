"""What the model writer is shown besides the diff and people's words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Context:
    descriptions: bool = True  # Of the changed and the reached files.
    impact: bool = True  # Changed symbols, callers, entry points, breaks and stale calls.
    chunked: bool = False  # Read the diff in parts even where one request would hold it.


FULL_CONTEXT = Context()
