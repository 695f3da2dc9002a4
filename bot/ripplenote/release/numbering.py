"""The version that a release's changes call for, and whether its tag says as much."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from itertools import chain
from typing import NamedTuple

from ripplenote.analysis.change import Break, Bump, path_of
from ripplenote.release.dated import Dated, next_dated_version
from ripplenote.release.span import Span
from ripplenote.release.stepping import Step
from ripplenote.release.tags import VersionTag
from ripplenote.release.versions import (
    STEPS,
    allows_breaks,
    highest,
    parse_version,
    raise_version,
    step_between,
)
from ripplenote.text import some_names


class Numbering(NamedTuple):
    bump: Bump
    next_version: str
    warnings: tuple[str, ...] = ()
    is_asked: bool = False


def day_of(timestamp: int) -> date:
    return datetime.fromtimestamp(timestamp, UTC).date()


def number(
    span: Span, step: Step, today: date, tags: Sequence[VersionTag], undeclared: Sequence[Break]
) -> Numbering:
    """`tags` are its package's. `undeclared` has the breaks that only the comparison found."""
    bump = step.bump
    if span.previous is None:
        first = span.tag.version.text if span.tag else raise_version(None, bump)
        return Numbering(bump, first)
    previous = span.previous.version
    earlier = (t for t in tags if t.version.key < previous.key and not t.version.prerelease)
    past = (Dated(t.version, day_of(t.timestamp)) for t in chain([span.previous], earlier))
    if dated := next_dated_version(past, today, bump):
        return Numbering(bump, previous.text if bump == "none" else dated)
    suggested = raise_version(previous, bump)
    if span.pending and span.pending.version.numbers > _numbers(suggested):
        suggested = raise_version(span.pending.version, "patch")
    is_lower = span.tag and span.tag.version.numbers < _numbers(suggested)
    if span.tag and step.for_break and is_lower and not allows_breaks(previous, span.tag.version):
        warning = (
            f"{span.tag.name} understates a breaking change: "
            f"after {span.previous.name}, a break calls for {suggested}."
        )
        if undeclared:
            paths = sorted({path_of(found.id) for found in undeclared})
            warning += (
                f" If what broke in {some_names(paths)} is not public API, "
                "list it under `analysis.internal` in the settings."
            )
        return Numbering(bump, suggested, (warning,))
    return Numbering(bump, suggested, step.warnings)


def as_asked(span: Span, numbering: Numbering, asked: str | None) -> Numbering:
    """The version of a `Release-As` trailer outranks any other."""
    if asked is None:
        return numbering
    version, previous = parse_version(asked), span.previous and span.previous.version
    if version is None or (previous and version.key <= previous.key):
        after = f" after {previous.text}" if previous else ""
        warning = f"`Release-As: {asked[:40]}` is ignored; name a version{after}."
        return numbering._replace(warnings=(*numbering.warnings, warning))
    bump = step_between(previous, version) if previous else highest([numbering.bump, "patch"])
    return Numbering(bump, version.text, is_asked=True)


def fill_versions(template: str, span: Span, resolved: str) -> str:
    """Fill in Release Drafter's variables for versions and tags."""
    previous = span.previous.version if span.previous else None
    values = {"RESOLVED_VERSION": resolved, "PREVIOUS_TAG": span.start_name or ""}
    values |= {f"NEXT_{step.upper()}_VERSION": raise_version(previous, step) for step in STEPS}
    for name, version in list(values.items()):
        if name.endswith("_VERSION"):
            parts = zip(("MAJOR", "MINOR", "PATCH"), (*_numbers(version), 0, 0), strict=False)
            values |= {f"{name}_{part}": str(value) for part, value in parts}
    return re.sub(r"\$([A-Z_]*[A-Z])", lambda used: values.get(used[1], used[0]), template)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"(?:^|(?<=\d\.))\d+", version.rpartition("!")[2])))
