"""How a route changed, as a phrase that follows its name: "no longer takes `team`"."""

from collections import defaultdict
from enum import Enum
from string import Formatter

from ripplenote.analysis.contracts.http.aspects import RouteAspect as Aspect
from ripplenote.analysis.contracts.values import Contract, Detail
from ripplenote.writing.wording import listing

# The first wording whose values are all there is used. A whole body has no name.
_WORDS: dict[Enum, tuple[str, ...]] = {
    Aspect.MOVED_TO: ("moved to `{new}`",),
    Aspect.MOVED_FROM: ("replaces `{old}`",),
    Aspect.STATUS: ("now answers {new}, not {old}",),
    Aspect.PAGED: ("now returns a page (`{old}`, `{new}`), not a list", "now returns a page"),
    Aspect.OUTPUT_REMOVED: ("no longer returns {names}",),
    Aspect.OUTPUT_TYPE: (
        "now returns {names} as `{new}`, not `{old}`",
        "now returns {names} as another type",
        "now returns `{new}`, not `{old}`",
        "now returns another type",
    ),
    Aspect.OUTPUT_OPTIONAL: ("may now leave out {names}",),
    Aspect.LOGIN_REQUIRED: ("now needs authentication",),
    Aspect.BODY_REMOVED: ("no longer takes a body",),
    Aspect.BODY_REQUIRED: ("now requires a body",),
    Aspect.MEDIA: ("now takes {new} data, not {old} data",),
    Aspect.INPUT_REMOVED: ("no longer takes {names}",),
    Aspect.INPUT_REQUIRED: ("now requires {names}",),
    Aspect.INPUT_MOVED: ("now takes {names} in the {new}, not the {old}",),
    Aspect.INPUT_TYPE: (
        "now takes {names} as `{new}`, not `{old}`",
        "now takes {names} as another type",
        "now takes `{new}`, not `{old}`",
        "now takes another type",
    ),
    Aspect.INPUT_CHOICE_REMOVED: (
        "no longer accepts `{old}` for {names}",
        "accepts fewer values for {names}",
        "accepts fewer values",
    ),
    Aspect.INPUT_LIMIT: (
        "now limits {names} with `{new}`, not `{old}`",
        "now limits {names} with `{new}`",
        "has a new limit on {names}",
        "has a new limit on its body",
    ),
    Aspect.LOGIN_DROPPED: ("no longer declares authentication",),
    Aspect.DEPENDENCY_DROPPED: ("no longer depends on {names}",),
    Aspect.DECORATOR_DROPPED: ("is no longer decorated with {names}",),
    Aspect.MIDDLEWARE_DROPPED: ("no longer goes through {names}",),
    Aspect.PERMISSION_DROPPED: ("no longer declares {names}",),
    Aspect.GUARD_ADDED: ("now goes through {names}",),
    Aspect.ERROR_STATUS: ("now answers {new}, not {old}, for one of its errors",),
    Aspect.DEPRECATED: ("is now deprecated",),
    Aspect.INPUT_CHECKED: ("now validates {names}",),
    Aspect.OUTPUT_CHECKED: ("now validates {names} in its response",),
    Aspect.INPUT_DEFAULT: (
        "now defaults {names} to `{new}`, not `{old}`",
        "has a new default for {names}",
        "has a new default",
    ),
    Aspect.BODY_ADDED: ("now takes a body",),
    Aspect.INPUT_ADDED: ("now takes {names}",),
    Aspect.INPUT_OPTIONAL: ("no longer requires {names}",),
    Aspect.INPUT_CHOICE_ADDED: (
        "now accepts `{new}` for {names}",
        "accepts more values for {names}",
        "accepts more values",
    ),
    Aspect.INPUT_LIMIT_LIFTED: (
        "no longer limits {names} with `{old}`",
        "has one limit fewer on {names}",
        "has one limit fewer on its body",
    ),
    Aspect.OUTPUT_ADDED: ("now returns {names} too",),
    Aspect.OUTPUT_CHOICE_ADDED: (
        "can now return `{new}` as {names}",
        "can return more values as {names}",
        "can return more values",
    ),
    Aspect.OUTPUT_CHOICE_REMOVED: (
        "no longer returns `{old}` as {names}",
        "returns fewer values as {names}",
        "returns fewer values",
    ),
}
_MOST_NAMES, _MOST_CLAUSES = 3, 3


def route_detail(found: Contract) -> str:
    alike: dict[tuple[Enum, str, str, bool], list[Detail]] = defaultdict(list)
    for item in found.details:
        alike[item.kind, item.old, item.new, bool(item.name)].append(item)
    clauses = list(dict.fromkeys(filter(None, map(_clause, alike.values()))))
    if (more := len(clauses) - _MOST_CLAUSES) > 1:
        clauses[_MOST_CLAUSES:] = [f"has {more} more changes"]
    if len(clauses) < 2:
        unsaid = {"added": "is a new route", "removed": "was removed", "changed": "changed"}
        return "".join(clauses) or unsaid[found.change]
    # A clause may hold commas and an "and" of its own.
    joint = "; " if len(clauses) > 2 and any(", " in each for each in clauses) else ", "
    return f"{joint.join(clauses[:-1])}{joint}and {clauses[-1]}"


def _clause(alike: list[Detail]) -> str:
    names = listing([f"`{item.name}`" for item in alike if item.name], _MOST_NAMES)
    values = {"names": names, "old": alike[0].old, "new": alike[0].new}
    usable = (
        words
        for words in _WORDS[alike[0].kind]
        if all(values[key] for _, key, _, _ in Formatter().parse(words) if key)
    )
    return next(usable, "").format(**values)
