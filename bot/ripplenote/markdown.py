"""Keeps people's text as text inside GitHub-flavoured Markdown."""

import re
from collections.abc import Callable

from ripplenote.text import printable

_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_SPECIAL = re.compile(r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|(?<=--)>")
_MENTION = re.compile(r"(?<![\w])@(?=\w)")
_BLOCK_START = re.compile(r"^(?:(\d+)([.)](?= |$))|([>=+-]|#(?!\d)))")


def one_line(value: str) -> str:
    return " ".join(printable(value).split())


def text(value: str) -> str:
    """One line that renders as typed and pings nobody. Balanced code spans stay code."""
    line, parts, end = one_line(value), [], 0
    for span in _CODE_SPAN.finditer(line):
        parts += [_escape(line[end : span.start()]), span.group()]
        end = span.end()
    escaped = "".join([*parts, _escape(line[end:])])
    return _BLOCK_START.sub(lambda m: f"{m[1] or ''}\\{m[2] or m[3]}", escaped)


def code(value: str) -> str:
    line = one_line(value) or " "
    ticks = "`" * (_longest_backtick_run(line) + 1)
    pad = " " if line.startswith("`") or line.endswith("`") else ""
    return f"{ticks}{pad}{line}{pad}{ticks}"


def cell(rendered: str) -> str:
    """Make finished inline Markdown fit a table cell, where a pipe splits even inside code."""
    return rendered.replace("|", "\\|")


def fence(value: str, language: str = "") -> str:
    ticks = "`" * max(3, _longest_backtick_run(value) + 1)
    return f"{ticks}{language}\n{printable(value).rstrip()}\n{ticks}"


def _escape(plain: str) -> str:
    # A backslash does not stop a mention; a zero-width space does.
    return _MENTION.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", plain))


def _longest_backtick_run(value: str) -> int:
    return max(map(len, re.findall("`+", value)), default=0)


FILTERS: dict[str, Callable[..., str]] = {"text": text, "code": code, "cell": cell, "fence": fence}
