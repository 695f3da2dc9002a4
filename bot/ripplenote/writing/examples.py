"""Example values in a model's sentence, which are made up on purpose and claim nothing."""

import re

from ripplenote.markup.markdown import CODE_SPAN
from ripplenote.regex import Regex

_STRING = r"""(?:"[^"]*"|'[^']*')"""
_STAND_IN = Regex(
    r"(?:\b|_)(?:my|your|some)(?:[A-Z_-]|app\b)|\b(?:foo|bar|baz|example)\b|\bpath/to/|^(?:~|/tmp)/"
)
_ARGUMENT = Regex(rf"(?<=[(,])\s*(?:{_STRING}|[\w./-]+)\s*(?=[,)])")
_CALL = Regex(r"(?<=\w)\(.*\)")
_ASSIGNED = Regex(rf"(?<=[\w\]]=)(?:{_STRING}|[\w./~:-]++(?!\())|(?<== ){_STRING}")
_LITERAL = Regex(rf"{_STRING}|[a-z]+|\d.*|.*/.*|.*\.[a-z]{{1,4}}")
_SET_TO = Regex(r"(?i)(?:\bset|\bsett?(?:s|ing)? `[^`]+`) to $")
_SUCH_AS = Regex(r"(?i)\b(?:e\.g\.|such as|for example|like|say),? $")
_CLOSING_EXAMPLE = Regex(
    r"(?i)(?:, |( \())(?:e\.g\.|such as|for example|like),? `[^`]+`(?:,? (?:or |and )?`[^`]+`)*"
    r"(?(1)\))(?=\.?$)"
)
_EXAMPLE_ADDRESS = Regex(r"https?://(?:(?:[\w-]+\.)*example\.(?:com|org)|localhost)(?![\w.@-])")


def without_examples(sentence: str) -> str:
    """For checking, not for showing. What is called or assigned to stays, and must be known."""

    def blank(span: re.Match[str]) -> str:
        code, before = span[2].strip(), sentence[: span.start()]
        is_quoted = re.fullmatch(_STRING, code)
        if (
            (_SET_TO.search(before) and _is_value(code))
            or (_SUCH_AS.search(before) and (is_quoted or _STAND_IN.search(code)))
            or (_EXAMPLE_ADDRESS.match(code) and " " not in code)
        ):
            return "`0`"
        code = _CALL.sub(lambda call: _ARGUMENT.sub("0", call[0]), code)
        code = _ASSIGNED.sub(lambda value: "0" if _is_value(value[0]) else value[0], code)
        return f"{span[1]}{code}{span[1]}"

    return CODE_SPAN.sub(blank, sentence)


def without_closing_example(sentence: str) -> str:
    """An example that is set off at the end can go, and leave the claim as it was."""
    return _CLOSING_EXAMPLE.sub("", sentence)


def _is_value(code: str) -> bool:
    """`MAX_SIZE` is none: it says that the code has such a name."""
    return bool(_LITERAL.fullmatch(code) or _STAND_IN.search(code))
