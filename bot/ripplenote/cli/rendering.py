"""GitHub's Markdown in a terminal, which has no folds, alerts or diagrams."""

import re

from rich.console import Console
from rich.markdown import Markdown

_FENCE = r"^(?P<ticks>`{3,})(?P<language>\w*)\n.*?^(?P=ticks)$"
_SPECIAL = re.compile(
    rf"{_FENCE}|`[^`\n]*`|\\<|<details><summary>(?P<fold>[^\n]*?)</summary>"
    r"|(?P<line_break><br>)|(?P<tag></?(?:details|sub)>)|^> \[!(?P<alert>[A-Z]+)\]",
    re.MULTILINE | re.DOTALL,
)


def print_markdown(text: str) -> None:
    page = Markdown(
        _SPECIAL.sub(_for_terminal, text), code_theme="ansi_dark", inline_code_theme="ansi_dark"
    )
    Console().print(page)


def _for_terminal(found: re.Match[str]) -> str:
    if found["fold"] is not None:
        return f"**{found['fold']}**"
    if found["alert"]:
        return f"> **{found['alert'].capitalize()}**  "
    if found["line_break"]:
        return "  \n"
    return "" if found["tag"] or found["language"] == "mermaid" else found[0]
