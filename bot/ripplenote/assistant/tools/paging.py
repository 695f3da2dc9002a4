"""Keeps a tool's result to a size that a model can use."""

from collections.abc import Sequence

from ripplenote.assistant.errors import ToolError
from ripplenote.text import count

MOST_CHARACTERS = 24_000
_LONGEST_LINE = 500


def shorten(line: str, longest: int = _LONGEST_LINE) -> str:
    return line if len(line) <= longest else f"{line[:longest]}… [line cut]"


def paged(rows: Sequence[str], page: int, size: int, noun: str, plural: str | None = None) -> str:
    pages = max(1, -(-len(rows) // size))
    if page > pages:
        raise ToolError(f"There is no page {page}; the last is {pages}.")
    shown = [shorten(row) for row in rows[(page - 1) * size : page * size]]
    if pages > 1:
        shown.append(f"[Page {page} of {pages}; {count(len(rows), noun, plural)} in all.]")
    return "\n".join(shown) or f"No {plural or noun + 's'}."


def numbered(lines: Sequence[str], first: int, last: int) -> str:
    """Lines `first` to `last` with their numbers, and where to go on if they do not all fit."""
    rows, size = [], 0
    for number in range(first, min(last, len(lines)) + 1):
        rows.append(f"{number}\t{shorten(lines[number - 1], 2000)}")
        size += len(rows[-1])
        if size > MOST_CHARACTERS and number < min(last, len(lines)):
            rows.append(f"[Cut here; go on with read_file from line {number + 1} of {len(lines)}.]")
            break
    return "\n".join(rows)
