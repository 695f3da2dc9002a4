"""Tells the failures that a change causes from those that were there before it."""

import re

from ripplenote.assistant.commands.process import Outcome

_FAILED_TEST = re.compile(
    r"""^[ \t]*(?:
        (?:FAILED|ERROR)\ (\S+\.py\b.*?)(?:\ -\ .*)?     # pytest
      | (?:FAIL|ERROR):\ (\w+\ \(.+)                     # unittest
      | ---\ FAIL:\ (\S+).*                              # go
      | FAIL\t(\S+)\ \[\w+\ failed\]                     # go, a package that does not build
      | test\ (.+)\ \.\.\.\ FAILED                       # cargo
      | FAIL\ +(.+?)(?:\ \([\d.]+\ m?s\))?               # vitest, and jest's files
      | \u25cf\ (.+)                                     # jest
      | not\ ok\ \d+\ (?:-\ )?(.+)                       # TAP
    )\r?$""",
    re.MULTILINE | re.VERBOSE,
)
_DURATION = re.compile(r"\d[\d.]* ?m?s\b")
_TOTAL = re.compile(r"\b(\d+) (?:failed|errors?)\b")
_STOPPED_EARLY = re.compile(r"^!+ (?:stopping after|Interrupted)|^panic: ", re.MULTILINE)


def failed_tests(outcome: Outcome) -> set[str]:
    return {"".join(groups) for groups in _FAILED_TEST.findall(outcome.output)}


def fails_as_before(before: Outcome, after: Outcome) -> bool:
    """False when in doubt, as when the run ended before it came to every test."""
    if after.exit_code is None or after.exit_code != before.exit_code:
        return False
    if _STOPPED_EARLY.search(after.output):
        return False
    if failed := failed_tests(after):
        # Long output is cut, so the runner's own totals must agree too.
        return failed <= failed_tests(before) and _total(after) <= _total(before)
    old, new = (_DURATION.sub("", outcome.output).strip() for outcome in (before, after))
    return bool(new) and old == new


def _total(outcome: Outcome) -> int:
    return sum(map(int, _TOTAL.findall(outcome.output)))
