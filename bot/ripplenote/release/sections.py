"""The default sections, in the order that readers need them."""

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
    "typing": "Typing",
    "other": "Other changes",
    "docs": "Documentation",
    "translations": "Translations",
    "dependencies": "Dependencies",
    "internal": "Internal",
}
FOR_USERS = frozenset(list(TITLES)[: list(TITLES).index("docs")])

_SHORT_LIST = 5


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
            return has_lead and size > _SHORT_LIST
        return has_lead or bool(members[TITLES["docs"]]) or size > _SHORT_LIST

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
