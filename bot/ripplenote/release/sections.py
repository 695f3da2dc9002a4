"""The default sections, in the order that readers need them."""

import re
from collections.abc import Iterable, Sequence

from ripplenote.release.values import Entry, Section

TITLES = {
    "breaking": "Breaking changes",
    "security": "Security",
    "features": "Features",
    "fixes": "Fixes",
    "performance": "Performance",
    "deprecations": "Deprecations",
    "removals": "Removals",
    "reverts": "Reverts",
    "other": "Other changes",
    "docs": "Documentation",
    "translations": "Translations",
    "dependencies": "Dependencies",
    "internal": "Internal",
}
FOR_USERS = frozenset(list(TITLES)[: list(TITLES).index("docs")])

_BY_TYPE = {
    "feat": "features",
    "fix": "fixes",
    "perf": "performance",
    "revert": "reverts",
    "docs": "docs",
}
_SECURITY = re.compile(
    r"\b(?:CVE-\d{4}-\d+|GHSA-\w{4}-|vulnerabilit)|^security (?:fix|issue)", re.I
)
_DEPRECATION = re.compile(r"(?:^|[.;] )(?:soft[- ])?deprecat(?:e[sd]?|ing)\b", re.IGNORECASE)
_REMOVAL = re.compile(
    r"(?:drop|remove|end)(?:s|ped|d)? (?:support (?:for|of)\b|.*\bsupport$|(?:previously )?deprecated\b"
    r"|(?:eol )?(?:python|py|node(?:\.?js)?) ?\d)",
    re.IGNORECASE,
)
_TRANSLATION = re.compile(r"\btranslations?\b", re.IGNORECASE)
_UNFOLDED_DOCS = 5


def kind_of(type: str, line: str, *, security: bool, ships: bool) -> str:
    """`ships` tells whether the change can reach users: whether it is more than docs or tooling."""
    if type == "docs":
        return "translations" if _TRANSLATION.search(line) else "docs"
    if security or (ships and _SECURITY.search(line)):
        return "security"
    if ships and type not in ("test", "ci", "revert"):
        if _DEPRECATION.search(line):
            return "deprecations"
        if _REMOVAL.match(line):
            return "removals"
    return _BY_TYPE.get(type, "internal") if ships else "internal"


def default_title(entry: Entry) -> str:
    return TITLES["breaking" if entry.breaking else entry.kind]


def default_sections(entries: Sequence[Entry]) -> tuple[Section, ...]:
    members = members_by_title(entries, TITLES.values())
    # With nothing else to show, folding would leave an empty page.
    has_lead = any(members[TITLES[kind]] for kind in FOR_USERS)

    def folded(kind: str, size: int) -> bool:
        if kind in FOR_USERS:
            return False
        if kind == "docs":
            return has_lead and size > _UNFOLDED_DOCS
        return has_lead or bool(members[TITLES["docs"]]) or size > _UNFOLDED_DOCS

    return tuple(
        Section(title, tuple(members[title]), folded(kind, len(members[title])))
        for kind, title in TITLES.items()
        if members[title]
    )


def members_by_title(entries: Iterable[Entry], titles: Iterable[str]) -> dict[str, list[Entry]]:
    members: dict[str, list[Entry]] = {title: [] for title in titles}
    for entry in entries:
        for title in entry.sections:
            members[title].append(entry)
    return members
