"""Wraps text for git."""

import re
import textwrap

BULLET = re.compile(r"\s*(?:[-*+•]|(\d+[.)])) +")


def wrap(text: str, width: int, limit: int | None = None) -> str:
    """Wrap each line. A word is split only to meet `limit`, which is commitlint's."""
    lines = []
    for line in text.split("\n"):
        bullet = BULLET.match(line)
        # Git takes a line that starts with # for a comment.
        glued = re.sub(r" (?=#)", "\0", line)
        if re.fullmatch(r".{0,10} https?://\S+", line):
            glued = line.replace(" ", "\0")  # A footnote stays with its address.
        indent = " " * bullet.end() if bullet else ""
        parts = textwrap.wrap(
            glued, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        for part in parts or [""]:
            step = limit or len(part) or 1
            lines += [part[start : start + step] for start in range(0, len(part) or 1, step)]
    return re.sub(r"(?m)^#", " #", "\n".join(lines).replace("\0", " "))
