"""A file's hunks as a model may see them.

They are read again from the two files, since a fragment with signs in front tells neither a
comment from a string, nor a credential from any other value.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.change import Hunk
from ripplenote.git.tree import Tree
from ripplenote.index.privacy import Privacy
from ripplenote.secrets import redact
from ripplenote.text import decode

_MARGIN = 30  # Lines around a hunk that can reveal a credential in it. Whole files are too slow.


def read_lines(privacy: Privacy, tree: Tree, path: str) -> list[str]:
    """Numbered as in the hunks, and with any credentials still in them."""
    data = tree.read(path) or b""
    # A lone carriage return ends no line for git. In UTF-16, that byte can be half a character.
    data = data if b"\0" in data else data.replace(b"\r", b"")
    return privacy.prepare(path, decode(data)).split("\n")


def shown_hunks(
    hunks: Sequence[Hunk], old: Sequence[str], new: Sequence[str], secrets: Collection[str]
) -> Iterator[Hunk]:
    """`old` and `new` come from `read_lines`."""
    safe_old = _redacted(old, ((h.old_start, len(h.lines)) for h in hunks), secrets)
    safe_new = _redacted(new, ((h.new_start, len(h.lines)) for h in hunks), secrets)
    for hunk in hunks:
        # Git's heading is the start of a line above. It goes if that line is not shown as it is.
        above = range(min(hunk.old_start - 1, len(old)) - 1, -1, -1) if hunk.heading else ()
        at = next((index for index in above if hunk.heading in old[index]), None)
        line = "" if at is None else safe_old[at] or redact(old[at], secrets)
        heading = hunk.heading if hunk.heading in line else ""
        yield replace(hunk, heading=heading, lines=tuple(_reread(hunk, safe_old, safe_new)))


def _redacted(
    lines: Sequence[str], spans: Iterable[tuple[int, int]], secrets: Collection[str]
) -> list[str]:
    """Lines that are far from every span are left empty."""
    near = [""] * len(lines)
    for first, length in spans:
        window = slice(max(first - 1 - _MARGIN, 0), first + length + _MARGIN)
        near[window] = lines[window]
    return redact("\n".join(near), secrets).split("\n")


def _reread(hunk: Hunk, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    at_old, at_new = hunk.old_start - 1, hunk.new_start - 1
    for line in hunk.lines:
        side, index = (old, at_old) if line[:1] == "-" else (new, at_new)
        yield line[:1] + "".join(side[index : index + 1])
        at_old += line[:1] != "+"
        at_new += line[:1] != "-"
