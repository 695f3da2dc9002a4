"""Keeps people's text as text inside GitHub-flavoured Markdown."""

import re
from collections.abc import Callable
from urllib.parse import quote

from ripplenote.regex import Regex
from ripplenote.text import printable

CODE_SPAN = Regex(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_URL = Regex(r"(https?://[A-Za-z0-9][\w./?=&%#+:~-]*[\w/])(?=$|[\s.,;:!?)])", re.ASCII)
# GitHub links a bare address up to the next space, and swallows escapes and backticks on the way.
# So a plain address is linked explicitly, and the start of any other is escaped.
_SPECIAL = Regex(
    r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|(?<=--)>|:(?=//)|(?<=www)\.|#$"
)
_MENTION = Regex(r"(?<![A-Za-z0-9])@(?=\w)")
_BLOCK_START = Regex(r"^(?:(\d+)([.)](?= |$))|([>=+-]|#(?!\d)))")


def one_line(value: str) -> str:
    return " ".join(printable(value).split())


def text(value: str, url_of: Callable[[str], str | None] | None = None) -> str:
    """One line that renders as typed and pings nobody. Balanced code spans stay code.

    `url_of` is given the content of each code span, and returns where to link it.
    """
    line, parts, end = one_line(value), [], 0
    for span in CODE_SPAN.finditer(line):
        before, shown = _escape(line[end : span.start()]), span.group()
        if url_of and (url := url_of(span[2].strip())):
            # After an exclamation mark, a link would be an image.
            before, shown = re.sub("!$", r"\\!", before), link(shown, url)
        parts += [before, shown]
        end = span.end()
    escaped = "".join([*parts, _escape(line[end:])])
    return _BLOCK_START.sub(lambda m: f"{m[1] or ''}\\{m[2] or m[3]}", escaped)


def mask_code(value: str) -> str:
    """The same length, with nothing left in its code spans that a search for prose could find."""
    return CODE_SPAN.sub(lambda span: "x" * len(span[0]), value)


def sub_outside_code(
    pattern: "Regex[str]", replacement: Callable[[re.Match[str]], str], value: str
) -> str:
    """A match that starts inside a code span stays as written."""
    spans = [span.span() for span in CODE_SPAN.finditer(value)]
    return pattern.sub(
        lambda m: m[0] if any(a < m.start() < b for a, b in spans) else replacement(m), value
    )


def link(rendered: str, url: str | None) -> str:
    """Link finished inline Markdown; with no address, leave it as it is."""
    return f"[{rendered}]({quote(url, safe=':/#?=&%+@,;')})" if url else rendered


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
    parts = _URL.split(plain)
    # A backslash does not stop a mention; a zero-width space does.
    parts[::2] = [_MENTION.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", part)) for part in parts[::2]]
    parts[1::2] = [f"<{url}>" for url in parts[1::2]]
    return "".join(parts)


def _longest_backtick_run(value: str) -> int:
    return max(map(len, re.findall("`+", value)), default=0)


FILTERS: dict[str, Callable[..., str]] = {"text": text, "code": code, "cell": cell, "fence": fence}
