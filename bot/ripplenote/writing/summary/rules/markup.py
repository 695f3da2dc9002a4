"""Turns a changelog's or a docstring's markup into plain text with code spans."""

import re

_TRACKER_ROLE = re.compile(r"[:{](?:issue|pr|pull|gh|ghsa|user|commit|cve)[:}]`[^`]*`")
_ROLE = re.compile(r"(?::[\w:-]+:|\{[\w:-]+\})`([^`]+)`")
_RST_LINK = re.compile(r"`([^`<]+?)\s*<[^`>]+>`__?")
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\](?:\([^)]*\)|\[[^\]]*\](?!`))")
_CREDIT = r"(?:PR |closes |fixes )?#\d+|(?=[a-f]*\d)[0-9a-f]{7,40}|(?:by|thanks,?) @[\w\[\]-]+"
_CREDITS = re.compile(rf"(?:[\s,(]+(?:{_CREDIT})[).]*)+$", re.I)
_EMOJI = re.compile(r"^(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+|:\w+:(?!`))\s*")


def plain(text: str) -> str:
    text = _TRACKER_ROLE.sub("", " ".join(text[:2000].split()))
    text = _ROLE.sub(_role_text, text)
    text = _LINK.sub(r"\1", _RST_LINK.sub(r"\1", text))
    text = re.sub(r"``([^`]+)``", r"`\1`", text)
    text = re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", text)
    text = re.sub(r"\s*\([\s,]*\)(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)", "", text)
    return _EMOJI.sub("", _CREDITS.sub("", " ".join(text.split()).rstrip(" ,:"))).rstrip(" ,")


def _role_text(role: re.Match[str]) -> str:
    target = role[1].partition(" <")[0]
    if re.match(r"[:{](?:ref|doc|term)\b", role[0]):
        return target
    if role[0][1:4] in ("pep", "rfc"):
        return f"{role[0][1:4].upper()} {target}"
    return f"`{target.rpartition('.')[2] if target.startswith('~') else target.lstrip('.!')}`"
