"""Cuts the bodies of functions out of a file's text, so that each is parsed only when needed."""

from collections.abc import Iterable
from typing import NamedTuple

from ripplenote.regex import Regex

_STRING_OR_COMMENT = "|".join(
    [
        *(rf"{q}{q}{q}(?>(?:[^{q}\\]++|\\.|{q}(?!{q}{q}))*){q}{q}{q}" for q in "\"'"),
        *(rf"{q}(?>(?:[^{q}\\\n]++|\\.)*){q}" for q in "\"'"),
        r"\#[^\n]*+",
    ]
)
_NO_MORE_CODE = r"[ \t]*+(?:\#[^\n]*+)?(?=\n)"
_UP_TO_THE_NEXT_BODY = Regex(
    rf"""(?sx)
    (?>(?: [^\n"'\#]++ | {_STRING_OR_COMMENT} | \n(?![ \t]*+(?:async[ ])?def[ ]) )*)
    (?:
        \n(?P<indent>[ \t]*+)
        (?>(?: [^\n"'\#:]++ | {_STRING_OR_COMMENT} | :(?!{_NO_MORE_CODE})
            | \n(?=(?P=indent)[ \t)\]]|\n) )*)
        :{_NO_MORE_CODE}
        (?P<body>(?>(?:
            (?>(?:\n{_NO_MORE_CODE})*)
            \n(?P=indent)[ \t] (?>(?: [^\n"'\#\\]++ | {_STRING_OR_COMMENT} | \\\n )*)
        )+))
    | . | \Z)
    """
)
# A body with one of these may change which names its module has.
_NEEDED_AT_ONCE = ("global", ".modules", "__all__")
# Whether such a table makes names depends on every use of it.
_TABLE_OF_NAMES = Regex(r"= *(locals|globals|vars)\(\)")


class Body(NamedTuple):
    line: int  # That of the colon before it.
    text: str  # Starts with the end of that line.


def cut_bodies(source: bytes) -> tuple[bytes, dict[int, Body]]:
    """The source with `pass` on the last line of each body, and the bodies by that line.

    Indentation decides where a body ends, so only parsing what is left shows that a cut is right.
    """
    try:
        text = source.decode().replace("\r\n", "\n").replace("\r", "\n") + "\n"
    except UnicodeDecodeError:
        return source, {}
    if _TABLE_OF_NAMES.search(text):
        return source, {}
    kept: list[str] = []
    bodies, line, done = {}, 1, 0
    for match in _UP_TO_THE_NEXT_BODY.finditer(text):
        body = match["body"]
        if body and not any(word in body for word in _NEEDED_AT_ONCE):
            before, length = text[done : match.start("body")], body.count("\n")
            line += before.count("\n")
            bodies[line + length] = Body(line, body)
            kept += (before, "\n" * length, match["indent"], " pass")
            line, done = line + length, match.end()
    return "".join([*kept, text[done:]]).encode(), bodies


def as_functions(bodies: Iterable[Body]) -> bytes:
    """Source with one function for each, on the lines that it came from. They must be in order."""
    parts: list[str] = []
    line = 1
    for body in bodies:
        parts += ("\n" * (body.line - line), "def _():", body.text)
        line = body.line + body.text.count("\n")
    return "".join([*parts, "\n"]).encode()
