"""Turns bytes into text as people really save it, and words small quantities."""

import re
from collections.abc import Callable, Iterable, Sequence

from ripplenote.regex import Regex

# Reads a file by its path from the repository root; None when there is none.
ReadFile = Callable[[str], bytes | None]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CONTROLS = Regex("\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SURROGATES = Regex("[\ud800-\udfff]")


def encoding_of(data: bytes) -> str:
    """The encoding that the bytes are valid in; UTF-8 when there is none."""
    from charset_normalizer import from_bytes

    # Its judgement of prose is turned off, since that takes some UTF-8 source code for cp1252.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    return match.encoding if match else "utf_8"


def decode(data: bytes) -> str:
    """A file's text, with `\\n` for every line end, and with no NUL or byte order mark."""
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def is_binary(data: bytes) -> bool:
    return b"\0" in data[:8000] and encoding_of(data) not in ("utf_16", "utf_32")


def printable(text: str) -> str:
    """Drop what could steer a terminal, reorder text on screen, or fail to encode."""
    return text if text.isprintable() else _SURROGATES.sub("\ufffd", _CONTROLS.sub("", text))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def with_short_hashes(text: str) -> str:
    return re.sub(r"\b([0-9a-f]{7})[0-9a-f]{33}\b", r"\1", text)


def inflect(number: int, noun: str, plural: str | None = None) -> str:
    """`file` or `files`."""
    return noun if number == 1 else plural or f"{noun}s"


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 file`, `1,200 files`."""
    return f"{number:,} {inflect(number, noun, plural)}"


def series(items: Sequence[str], limit: int | None = None) -> str:
    """`a`, `a and b`, `a, b and 3 more`."""
    shown = list(items)
    if limit is not None and len(shown) > limit:
        shown[limit:] = [f"{len(shown) - limit:,} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def some_names(names: Iterable[str]) -> str:
    """The first few paths or symbols, as code."""
    return series([f"`{name}`" for name in names], limit=3)
