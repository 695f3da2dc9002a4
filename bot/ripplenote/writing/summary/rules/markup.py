"""Turns a changelog's or a docstring's markup into plain text with code spans."""

import re

from ripplenote.markup import rst
from ripplenote.markup.markdown import CODE_SPAN
from ripplenote.regex import Regex

_TRACKER_ROLE = Regex(r"[:{](?:issue|pr|pull|gh|ghsa|commit)[:}]`([^`]*)`")
_USER_ROLE = Regex(r"[:{]user[:}]`(?:[^`<]*<)?([^`>]*)>?`")
_ROLE = Regex(r"(?::[\w:+.-]+:|\{[\w:-]+\})`([^`]+)`")
_RST_LINK = Regex(r"`([^`<]+?)\s*<[^`>]+>`__?")
_LINK = Regex(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\](?:\([^)]*\)|\[[^\]]*\])")
# A link that only shows a number, whose address may be defined elsewhere in the file.
_NUMBER_LINK = Regex(r"\[#(\d+)\](?![(\[])|\[(\d+)\]\([^)]*/(?:pull|issues)/\d+\)")
_EMPHASIS = Regex(r"(?<![\w*])(\*\*?)(\w[^*]*)(?<! )\1(?![\w*])")
_UNDERSCORED = Regex(r"(?<!\S)_([^\W_][^_]*)(?<! )_(?!\w)")
_EMPTY_BRACKETS = Regex(r"\s+\([\s,]*\)")
_CREDIT = (
    r"(?:PR |closes |fixes )?#\d+|(?=[a-f]*\d)[0-9a-f]{7,40}|<?https://\S+/(?:pull|issues)/\d+>?"
    r"|(?:[-–—]+ )?(?:(?:patch |contributed )?by|thanks,?) @[\w\[\]-]+(?:(?:,|,? and) @[\w-]+)*"
)
_CREDITS = Regex(rf"(?:(?:[\s,(]+(?:{_CREDIT})|, see #\d+| \(@[\w-]+)[).]*)+$", re.I)
_UNFINISHED = Regex(r"\b(?:by|in|from|see|since|to|of|and)$", re.I)
_EMOJI = Regex(r"^(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+|:\w+:(?!`))\s*")


def plain(text: str) -> str:
    text = " ".join(text[:2000].replace("\0", "").split())
    text = _TRACKER_ROLE.sub(lambda role: f"#{role[1]}" if role[1].isdigit() else "", text)
    text = _USER_ROLE.sub(r"@\1", text)
    text = _RST_LINK.sub(r"\1", _ROLE.sub(lambda role: rst.inline(role[0]), text))
    text = re.sub(r"``([^`]+)``", r"`\1`", text)
    # Code is set aside meanwhile, since `**kwargs` and `a[0](x)` are not markup.
    spans: list[str] = []

    def set_aside(span: re.Match[str]) -> str:
        spans.append(span.group())
        return f"\0{len(spans) - 1}\0"

    text = _NUMBER_LINK.sub(r"#\1\2", CODE_SPAN.sub(set_aside, text))
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))
    text = _UNDERSCORED.sub(r"\1", text)
    text = " ".join(_EMPTY_BRACKETS.sub("", text).split()).rstrip(" ,:`")
    bare = _CREDITS.sub("", text).rstrip(" ,")
    text = _EMOJI.sub("", text if _UNFINISHED.search(bare) else bare)
    return re.sub(r"\0(\d+)\0", lambda place: spans[int(place[1])], text)
