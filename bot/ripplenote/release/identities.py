"""The names and emails that commits are signed with, and what tells one person from another."""

import re
from functools import lru_cache

from ripplenote.regex import Regex

Signature = tuple[str, str]  # A name and an email.
Keys = tuple[str, ...]  # Of one signature.

# It opens with a plain character, which the search finds several times faster than a class.
_CO_AUTHOR = Regex(r":(?<=(?i:co-authored-by:))[ \t]*([^<\n]*?)[ \t]*<([^>\n]*)>")
_NOREPLY = Regex(r"(?:\d+\+)?([\w\[\]-]+)@users\.noreply\.", re.ASCII)


def co_authors(message: str) -> list[Signature]:
    return _CO_AUTHOR.findall(message) if "<" in message else []


def login_in(email: str) -> str | None:
    noreply = _NOREPLY.match(email)
    return noreply[1] if noreply else None


@lru_cache(maxsize=1 << 14)
def keys_of(name: str, email: str, login: str | None = None) -> Keys:
    """Two signatures that share any of these are one person's."""
    return tuple(key.casefold() for key in (login or login_in(email), name, email) if key)
