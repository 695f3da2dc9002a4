"""Whether code differs in its names alone, judged from its text in any language."""

import re
from difflib import SequenceMatcher

from ripplenote.regex import Regex

_REMARKS = Regex(r'(?s:""".*?"""|/\*.*?\*/)|(?:^|\s)(?:#|//) .*')
_TOKEN = Regex(r"\w+|[^\s,]")  # A formatter adds and removes commas.
_TOKEN_OR_STRING = Regex(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[^\s,]""")
_IMPORT = Regex(r"(?m)^[ \t]*(?:from \S+ )?(?:import|use) [^({\n]*(?:[({][^)}]*)?")
_AROUND = 3  # Tokens on each side of a use.


def swapped_names(before: str, after: str) -> dict[str, str]:
    """The new name for each old one. Empty if anything else differs, or nothing does."""
    old, new = (_TOKEN_OR_STRING.findall(text) for text in (before, after))
    if len(old) != len(new):
        return {}
    pairs = {(was, now) for was, now in zip(old, new, strict=True) if was != now}
    are_names = all(name.isidentifier() for pair in pairs for name in pair)
    return dict(pairs) if are_names and len(dict(pairs)) == len(pairs) else {}


def is_imported(name: str, source: str) -> bool:
    return any(name in re.findall(r"\w+", found) for found in _IMPORT.findall(source))


def is_renamed_parameter(was: str, now: str, before: str, after: str) -> bool:
    """Whether the function uses `now` where it used `was`. Its texts start at its own name."""
    if _letters(was) == _letters(now):
        return True
    are_alike = _are_alike(was, now)
    old, new = _uses(was, before, are_alike), _uses(now, after, are_alike)
    if not old and not new:  # A stub or a field, of which only the name can tell.
        return are_alike
    kept = sum(use in new for use in old)
    return kept > 0 and (are_alike or 2 * kept >= len(old))


def _uses(name: str, text: str, with_namesakes: bool) -> list[list[str]]:
    """The tokens around each use. An attribute or a keyword of that name is a namesake."""
    tokens = _TOKEN.findall(_REMARKS.sub(" ", text))
    places = [at for at, token in enumerate(tokens) if token == name]
    own = [
        at for at in places[1:] if tokens[at - 1] != "." and tokens[at + 1 : at + 3] != ["=", name]
    ]
    for at in places if with_namesakes else (*places[:1], *own):
        tokens[at] = ""
    return [tokens[max(at - _AROUND, 0) : at + _AROUND + 1] for at in own]


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


def _are_alike(one: str, other: str) -> bool:
    """One extends or respells the other."""
    first, second = (
        {w.lower() for w in re.findall(r"[A-Z]*[^A-Z_]*", n) if w} for n in (one, other)
    )
    is_respelt = SequenceMatcher(None, _letters(one), _letters(other)).ratio() > 0.7
    return first <= second or second <= first or is_respelt
