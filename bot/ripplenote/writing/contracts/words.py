"""A contract as a phrase that follows its name: "`REGION`" + "is now required"."""

from enum import Enum
from string import Formatter

from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.records import record
from ripplenote.regex import Regex
from ripplenote.text import series
from ripplenote.writing.contracts.routes import route_detail

# The first wording whose values are all there is used, since a value may not be quotable.
# In `{names}` and `{either}`, the details of one kind are said together.
_WORDS: dict[Enum, tuple[str, ...]] = {
    Aspect.RENAMED: ("is now `{new}`", "was renamed"),
    Aspect.REQUIRED: ("is required",),
    Aspect.NOW_REQUIRED: ("is now required",),
    Aspect.NOW_OPTIONAL: ("is now optional",),
    Aspect.TYPE: ("now takes `{new}`, not `{old}`", "now takes `{new}`", "has a new type"),
    Aspect.DEFAULT: (
        "now defaults to `{new}`, not `{old}`",
        "now defaults to `{new}`",
        "has a new default",
    ),
    Aspect.DEFAULTS_TO: ("defaults to `{new}`",),
    Aspect.ALIAS_REMOVED: ("no longer has the form {either}",),
    Aspect.CHOICE_ADDED: ("now accepts {names}", "accepts more values"),
    Aspect.CHOICE_REMOVED: ("no longer accepts {either}", "accepts fewer values"),
    Aspect.CHOICE_REQUIRED: ("now accepts only {names}", "now accepts only certain values"),
    Aspect.NOW_TAKES_VALUE: ("now needs a value",),
    Aspect.NOW_FLAG: ("no longer takes a value",),
    Aspect.MESSAGE: ('is now deprecated: "{new}"', "is now deprecated"),
    Aspect.OVERLOAD: (
        'has a form that is now deprecated: "{new}"',
        "has a form that is now deprecated",
    ),
    Aspect.WARNS: ("now warns of a deprecation when `{old}`", "now warns of a deprecation"),
    Aspect.INHERITED: ("{names} inherit{s} this check",),
    Aspect.READS_STORED: ("{names} inherit{s} this check, so stored values can now fail",),
    Aspect.MINIMUM: ("must now be {new} or later, up from {old}", "must now be {new} or later"),
}
_ERRORS: dict[Enum, str] = {
    Aspect.RAISES: "when",
    Aspect.REPLACES: "on",
    Aspect.RAISES_SEVERAL: "when",
}
_MOST_NAMES = 4
# What is filled in at run time.
_BLANK = Regex(
    r"%(?:\[\d\]|\(\w+\))?[+#]?[sdvqr](?![a-z])|\$?\{\w*(?:[.(\[!:][^{} ]*)?\}|\{\w+[.(\[][^{}]*\}"
)
MOST_ERRORS = 2


@record
class WordedContract:
    kind: str
    name: str
    change: str
    breaking: bool
    detail: str
    path: str
    line: int


def worded(found: Contract) -> WordedContract:
    return WordedContract(
        found.kind, found.name, found.change, found.breaking, detail(found), found.path, found.line
    )


def detail(found: Contract) -> str:
    """Plain text with code in backticks. It has no full stop, and is never empty."""
    if found.kind == "route":
        return route_detail(found)
    if found.kind == "error":
        return _error(found.details)
    if found.kind == "deprecation":
        return _deprecation(found.details)
    clauses = _clauses(found.details)
    if found.change == "added":
        clauses.insert(0, f"is a new {_noun(found)}")
    return series(clauses) or ("was removed" if found.change == "removed" else "changed")


def _noun(found: Contract) -> str:
    if found.kind != "option":
        return found.kind
    return {"-": "option", "<": "argument"}.get(found.name.split()[-1][0], "command")


def _error(details: tuple[Detail, ...]) -> str:
    raised = [item for item in details if item.kind in _ERRORS]
    others = tuple(item for item in details if item.kind not in _ERRORS)
    clauses = list(map(_raised, raised, [None, *raised]))
    return "; ".join([_first_few(clauses, "; "), *_clauses(others)])


def _raised(error: Detail, before: Detail | None) -> str:
    what = f" with `{error.name}`" if error.name else ""
    when = f" {_ERRORS[error.kind]} `{error.old}`" if error.old else ""
    message = f': "{_BLANK.sub("…", error.new)}"' if error.new else ""
    if error.kind is Aspect.RAISES_SEVERAL:
        return f"can now fail in several new ways, for example{what}{when}{message}"
    if before is None:
        return f"{'now fails' if when else 'can now fail'}{what}{when}{message}"
    what = what if error.name != before.name else ""
    return f"{'also' if when else 'can also fail'}{what}{when}{message}"


def _deprecation(details: tuple[Detail, ...]) -> str:
    messages = [f'"{_BLANK.sub("…", d.new)}"' for d in details if d.kind is Aspect.WARNS and d.new]
    if messages:
        return f"now warns: {_first_few(messages, ' and ')}"
    return _first_few(_clauses(details), "; ") or "is now deprecated"


def _first_few(clauses: list[str], joint: str) -> str:
    more = len(clauses) - MOST_ERRORS
    return joint.join(clauses[:MOST_ERRORS]) + (f" (and {more} more)" if more > 0 else "")


def _clauses(details: tuple[Detail, ...]) -> list[str]:
    clauses = []
    for item in details:
        alike = [f"`{d.name}`" for d in details if d.kind is item.kind and d.name]
        values = {"name": item.name, "old": item.old, "new": item.new}
        values["names"] = series(list(dict.fromkeys(alike)), _MOST_NAMES)
        values["either"] = " or ".join(values["names"].rsplit(" and ", 1))
        usable = (
            words
            for words in _WORDS[item.kind]
            if all(values[key] for _, key, _, _ in Formatter().parse(words) if key and key != "s")
        )
        clauses.append(next(usable, "").format(**values, s="s" if len(alike) == 1 else ""))
    return list(dict.fromkeys(filter(None, clauses)))
