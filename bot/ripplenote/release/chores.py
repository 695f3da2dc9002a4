"""Recognises two kinds of routine work by their titles: making releases, and raising dependencies."""

import re

from ripplenote.release.values import DependencyBump

_VERSION = r"[`'\"]?(?:[\w@/-]*[@-])?v?\d+(?:\.[\dx]+)+[\w.+-]*[`'\"]?"
_LOG = r"(?:the )?(?:change ?log|release[ -]notes|changes|news|history)(?:\.\w+)?"
_BOOKKEEPING = re.compile(
    r"(?:(?:prepar(?:e|ing)|start|begin|cut|tag|publish|releas(?:e|ing)|bump|set|update) )?"
    r"(?:(?:the|for|next|a|new|patch|minor|development|release|version|to|of) )*"
    rf"{_VERSION}(?: (?:release|development|branch))?"
    r"|(?:prepare|prepare for|cut|new) (?:the |a )?(?:next )?(?:release|version)"
    r"|bump (?:the )?version(?: number)?|version bump|version packages|release"
    rf"|bump version:? (?:from )?{_VERSION} (?:→|->|to) {_VERSION}"
    rf"|update {_LOG}(?: for (?:version |release )?{_VERSION})?",
    re.IGNORECASE,
)
_SKIP_CI = re.compile(r"\s*\[(?:skip ci|ci skip)\]", re.IGNORECASE)
_NEW = r"(?P<new>[`v<>=~^]*(?:\d|[0-9a-f]{7})\S*)"
_BUMPS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:bump|update|upgrade) (?:dependency )?(?P<name>\S+) (?:requirement )?"
        rf"from (?P<old>[`v<>=~^]*(?:\d|[0-9a-f]{{7}})\S*) to {_NEW}(?: in (?P<where>/\S*))?"
        r"(?: (?:in|across) .*)?",
        r"(?:bump|update|upgrade) (?:dependency |module |rust crate )?(?P<name>\S+)"
        rf"(?: action| digest| docker tag| monorepo| version)? to (?:version )?{_NEW}(?: \[.*\])?",
    )
)
_SEVERAL = re.compile(
    r"(?:bump|update|upgrade|pin|refresh)\b[^.]{0,60}?\b(?:dependencies|deps|requirements|lock ?files?"
    r"|group(?: (?:with|across|in) .*)?)|(?:pre-commit )?autoupdate|lock file maintenance",
    re.IGNORECASE,
)
_BOTS = ("dependabot", "renovate", "pre-commit-ci", "pyup", "depfu", "greenkeeper")


def is_bookkeeping(subject: str) -> bool:
    """Whether it only records a release, as a version bump or a changelog update does."""
    return _BOOKKEEPING.fullmatch(_SKIP_CI.sub("", subject).rstrip(".")) is not None


def read_bump(subject: str) -> DependencyBump | None:
    for pattern in _BUMPS:
        if match := pattern.fullmatch(subject):
            old = match.groupdict().get("old")
            where = (match.groupdict().get("where") or "").strip("/")
            return DependencyBump(
                match["name"].strip("`"), old and old.strip("`"), match["new"].strip("`."), where
            )
    return None


def is_dependency_work(subject: str, scope: str | None, author: str) -> bool:
    return (
        scope in ("deps", "deps-dev", "dependencies")
        or author.lower().startswith(_BOTS)
        or _SEVERAL.fullmatch(subject) is not None
    )
