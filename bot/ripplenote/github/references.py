"""Finds the issues that a text refers to."""

import re

CLOSING_KEYWORD = r"(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)"

_UNSPOKEN = re.compile(r"<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_CLOSING = rf"(?P<closing>\b{CLOSING_KEYWORD}:? {{1,3}})?"


def referenced_numbers(text: str, full_name: str) -> list[int]:
    """Numbers in this repository, those that the text closes first. Templates' hints are not."""
    name = re.escape(full_name)
    prefix = rf"(?:(?<![\w/&])(?:#|GH-|{name}#)|https?://[\w.:-]{{1,100}}/{name}/issues/)"
    pattern = rf"{_CLOSING}{prefix}(?P<number>[1-9]\d{{0,8}})\b"
    found = re.finditer(pattern, _UNSPOKEN.sub(" ", text), re.IGNORECASE | re.ASCII)
    ranked = sorted(found, key=lambda match: not match["closing"])
    return list(dict.fromkeys(int(match["number"]) for match in ranked))
