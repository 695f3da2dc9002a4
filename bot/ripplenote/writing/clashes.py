"""The English for conflicts with the base, and for what tests now expect."""

import re
from collections.abc import Sequence

from ripplenote.analysis.change import (
    MODULE,
    BaseTip,
    Conflict,
    DroppedTest,
    Expectation,
    name_of,
    path_of,
)
from ripplenote.analysis.expectations.checks import EXPECTED_NAME
from ripplenote.markup import markdown
from ripplenote.regex import Regex
from ripplenote.writing.stale import why_stale

_LONG_VALUE = 60
_CONTEXT = 15
_LONG_WORD = 40
_WORD_START, _WORD_END = re.compile(r"^\w*"), re.compile(r"\w*$")
_BARE_VALUE = Regex(r"(?i)true|false|none|null|nil|undefined|-?[\d.]+")
_STRING = Regex(r"""[rf]?"((?:[^"\\]|\\.)*)"|'(?:[^'\\]|\\.)*'""")
_STRINGS = Regex(rf"(?:{_STRING.pattern})(?: (?:\+ )?(?:{_STRING.pattern}))*")
_PADDING = Regex(rf"{_STRING.pattern}|(?<=[{{(\[]) |,? (?=[}})\]])")
_TOKEN = Regex(rf"{_STRING.pattern}|\w+|, |.")
_BRACKETED = Regex(r"\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}")
ONLY_WHEN_MERGED = "Each works alone; merged, they fail."
_CAUSES = {
    "removed": "uses `{name}`, which {other_side} removes",
    "renamed": "uses `{name}`, which {other_side} renames to `{new_name}`",
    "moved": "uses `{name}`, which {other_side} moves to `{new_home}`",
    "hidden": "uses `{name}`, which {other_side} no longer offers there",
    "changed": "calls `{name}`, which {other_side} changes: the call {misfit}",
    "same parent": "follows the migration `{target}`, as does `{other}` on {other_side}",
}
_DROPPED = {
    "removed": "{is} removed",
    "skipped": "{is} now skipped",
    "expected to fail": "{is} now expected to fail",
}


def base_name(tip: BaseTip | None) -> str:
    return f"`{tip.branch}`" if tip and tip.branch else "the base branch"


def conflict(found: Conflict, tip: BaseTip | None) -> str:
    """What follows the conflict's `path:line`."""
    base, name = base_name(tip), name_of(found.target)
    words = _CAUSES[found.cause].format(
        name=path_of(found.target) if name == MODULE else name,
        other_side="this branch" if found.side == "base" else base,
        new_name=name_of(found.other),
        new_home=path_of(found.other),
        target=found.target,
        other=found.other,
        misfit=found.misfit and why_stale(found.misfit),
    )
    return f"on {base} {words}" if found.side == "base" else words


def expectation(found: Expectation, *, plural: bool = False) -> str:
    """What follows the name of the test, or of several tests that changed alike."""
    sides = _comparable(found)
    verb = "expect" if plural else "expects"
    if gained := _extra_items(*sides):
        return f"now also {verb} {markdown.code(gained)}"
    if lost := _extra_items(sides[1], sides[0]):
        return f"no longer {verb} {markdown.code(lost)}"
    before, after = map(markdown.code, _around_the_difference(*sides))
    if found.as_at and not plural:
        after += f", as it did at {markdown.code(found.as_at)}"
    # A bare `True` or `3` says nothing without what it is the value of.
    is_bare = _BARE_VALUE.fullmatch(found.after) and _BARE_VALUE.fullmatch(found.before)
    is_plain = 0 < len(found.subject) <= _LONG_VALUE and not EXPECTED_NAME.match(found.subject)
    what = f", for {markdown.code(found.subject)}" if is_bare and is_plain and not plural else ""
    return f"now {verb} {after}, not {before}{what}"


def is_quotable(found: Expectation) -> bool:
    """Whether all that differs fits in a sentence. A piece of it would tell a reader nothing."""
    before, after = _comparable(found)
    if before.split() == after.split():
        return False  # On one line, the two would look the same.
    fits = max(map(len, difference(found))) <= _LONG_VALUE
    return fits or bool(_extra_items(before, after) or _extra_items(after, before))


def dropped(found: DroppedTest, *, plural: bool = False) -> str:
    """What follows the name of the test, or of several."""
    words = _DROPPED[found.how].format_map({"is": "are" if plural else "is"})
    return f"{words} if {markdown.code(found.condition)}" if found.condition else words


def difference(found: Expectation) -> tuple[str, str]:
    """What differs. Values that are long or only grow have changed alike if it is the same."""
    before, after = _comparable(found)
    if max(len(before), len(after)) <= _LONG_VALUE and not _extra_items(before, after, least=0):
        return before, after
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return before[start : len(before) - end], after[start : len(after) - end]


def _extra_items(fewer: str, more: str, *, least: int = _LONG_VALUE) -> str:
    """The whole items that a long list or mapping has gained, if nothing else differs."""
    if len(more) <= least:
        return ""
    old, new = ([match[0] for match in _TOKEN.finditer(side)] for side in (fewer, more))
    size = len(new) - len(old)
    for start in range(_shared_start(old, new), 0, -1):
        if size < 2 or new[start + size :] != old[start:]:
            break
        run, around = new[start : start + size], (new[start - 1], "".join(old[start : start + 1]))
        is_first = run[-1] == ", " and around[0] in ("(", "[", "{", ", ")
        is_last = run[0] == ", " and around[1] in (")", "]", "}", ", ")
        items = "".join(run).strip(", ")
        if (is_first or is_last) and len(items) <= 2 * _LONG_VALUE and _is_balanced(items):
            return items
    return ""


def _is_balanced(source: str) -> bool:
    rest = _STRING.sub("", source)
    while _BRACKETED.search(rest):
        rest = _BRACKETED.sub("", rest)
    return not set(rest) & set("()[]{}")


def _comparable(found: Expectation) -> tuple[str, str]:
    """Without what a formatter changes, which would pass for the difference."""
    before, after = (
        _PADDING.sub(lambda match: match[0] if match[0][0] in "rf\"'" else "", _joined(value))
        if max(len(found.before), len(found.after)) > _LONG_VALUE
        else value
        for value in (found.before, found.after)
    )
    if before[:1] == before[-1:] == after[:1] == after[-1:] == "`":  # As an inline snapshot is.
        before, after = before[1:-1].strip() or before, after[1:-1].strip() or after
    return (before, after) if before != after else (found.before, found.after)


def _joined(value: str) -> str:
    """A string that was written in pieces, over several lines, as one."""

    def join(run: re.Match[str]) -> str:
        pieces = [piece[1] for piece in _STRING.finditer(run[0])]
        return f'"{"".join(pieces)}"' if pieces[1:] and None not in pieces else run[0]

    return _STRINGS.sub(join, value)


def _around_the_difference(before: str, after: str) -> tuple[str, str]:
    """Long values lose the start and the end that they share, but no half of a word."""
    if max(len(before), len(after)) <= _LONG_VALUE:
        return before, after
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])

    def cut(value: str) -> str:
        first = max(start - _CONTEXT, 0)
        first -= len(_WORD_END.findall(value[max(first - _LONG_WORD, 0) : first])[0])
        last = min(len(value) - end + _CONTEXT, start + _LONG_VALUE)
        last += len(_WORD_START.findall(value[last : last + _LONG_WORD])[0])
        return "…" * (first > 0) + value[first:last] + "…" * (last < len(value))

    return cut(before), cut(after)


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
