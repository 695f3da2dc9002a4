"""The labelled lines under the table: reach, tests, components, dependencies and migrations."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ripplenote.analysis.areas import ROOT
from ripplenote.analysis.change import (
    MODULE,
    Change,
    DependencyChange,
    EntryPoint,
    Reach,
    name_of,
    path_of,
)
from ripplenote.markdown import code
from ripplenote.text import count, series
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.rules.symbols import listing
from ripplenote.writing.summary.wording import clip

_IMPLICIT = re.compile(r"\b__(?!init__)\w+__$")
_NOT_THE_PRODUCT = ("test", "docs", "example")


def fact_lines(change: Change, links: Links, said: str) -> list[tuple[str, str]]:
    """Each label with its Markdown. `said` is the wording above, which is not said again."""
    lines = (
        ("Reaches", _reaches(change, links)),
        ("Tests", _tests(change, links)),
        ("Not traced", _untraced(change)),
        ("Components", _components(change)),
        ("Owners", _codes(change.owners, 5) if _changes_code(change) else ""),
        ("Dependencies", _dependencies(change.dependencies)),
        ("Migrations", _migrations(change, links, said)),
    )
    return [(label, text) for label, text in lines if text]


def callers_of(change: Change) -> list[Reach]:
    """The callers in the product itself: sure ones first, then the nearest."""
    touched = {file.path for file in change.files}
    edited = {symbol.id for symbol in change.symbols if symbol.kind in ("function", "method")}
    callers = [
        reach
        for reach in change.impact
        if reach.role not in _NOT_THE_PRODUCT
        # A changed function's closures and a changed file's top level are part of the change.
        if reach.id.rpartition(".")[0] not in edited
        if name_of(reach.id) != MODULE or path_of(reach.id) not in touched
    ]
    return sorted(callers, key=lambda r: (r.guessed, r.distance, _is_inner(r.id), r.id))


def _is_inner(symbol: str) -> bool:
    return any(part.startswith(("_", "<")) for part in name_of(symbol).split("."))


def _reaches(change: Change, links: Links) -> str:
    callers = callers_of(change)
    sure = [reach for reach in callers if not reach.guessed]
    guessed = [reach for reach in callers if reach.guessed]
    text = _surely_reaches(change, sure, links)
    if not guessed:
        return text
    if text:
        return f"{text} Possibly {len(guessed):,} more, matched by name alone."
    names = listing([links.symbol(reach.id) for reach in guessed], 2)
    return f"possibly {names}, matched by name alone."


def _surely_reaches(change: Change, callers: Sequence[Reach], links: Links) -> str:
    guessed = {reach.id for reach in change.impact if reach.guessed}
    entries = [entry for entry in change.entry_points if entry.id not in guessed]
    total = f"{count(len(callers), 'caller')}{_by_area(callers)}"
    if entries:
        ids = {entry.id for entry in entries}
        if all(reach.id in ids for reach in callers):
            return f"{_entries(entries, links)}."
        joint = "through" if any(reach.id in ids for reach in callers) else "and"
        return f"{_entries(entries, links)}, {joint} {total}."
    if len(callers) <= 4:
        return f"{listing([links.symbol(reach.id) for reach in callers], 4)}." if callers else ""
    direct = [reach for reach in callers if reach.distance == 1]
    names = listing([links.symbol(reach.id) for reach in direct])
    if len(direct) == len(callers) or len(direct) > 20 or not direct:
        examples = series([links.symbol(reach.id) for reach in callers[:2]])
        return f"{total}, such as {examples}."
    return f"{names} directly; in all, {total}."


def _entries(entries: Sequence[EntryPoint], links: Links) -> str:
    by_kind: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        by_kind[entry.kind].append(links.symbol(entry.id, entry.label))
    parts = []
    for kind, names in by_kind.items():
        if len(names) > 4:
            parts.append(f"{count(len(names), kind)} ({', '.join(names[:3])}, …)")
        elif kind == "route":
            parts += names
        else:
            parts.append(f"the {series(names)} {kind}{'s' * (len(names) > 1)}")
    return series(parts)


def _by_area(callers: Sequence[Reach]) -> str:
    areas = Counter(reach.area or path_of(reach.id) for reach in callers).most_common()
    counted = len(callers) >= 20 and len(areas) > 1
    names = [_area(area) + (f" ({n:,})" if counted else "") for area, n in areas]
    if len(names) > 4:
        names[3:] = [count(len(names) - 3, "other area")]
    return f" in {series(names)}"


def _area(area: str) -> str:
    return "the root folder" if area == ROOT else code(clip(area, 80))


def _changes_code(change: Change) -> bool:
    source = {file.path for file in change.files if file.role == "source"}
    return any(s.change != "cosmetic" and path_of(s.id) in source for s in change.symbols)


def _tests(change: Change, links: Links) -> str:
    if not _changes_code(change):
        return ""
    parts = []
    if total := len(change.tests):
        added = {symbol.id for symbol in change.symbols if symbol.change == "added"}
        new = [test for test in change.tests if test in added]
        # A new test's name is often the shortest statement of the new behaviour.
        names = [links.symbol(test, name_of(test).rpartition(".")[2]) for test in new[:3]]
        named = f": {series(names)}" if len(new) <= 2 else ""
        which = {1: "new", 2: "both new"}.get(total, "all new")
        which = which if len(new) == total else f"{len(new):,} new"
        news = f", {which}{named}" if new else ""
        parts.append(f"{total:,} {'reaches' if total == 1 else 'reach'} this change{news}.")
    # The language calls these itself, so finding no call from a test shows little.
    untested = [symbol for symbol in change.untested if not _IMPLICIT.search(symbol)]
    migrations = {migration.path for migration in change.migrations}
    untested = sorted((s for s in untested if path_of(s) not in migrations), key=_is_inner)
    if untested:
        parts.append(f"None found for {listing([links.symbol(s) for s in untested])}.")
    return " ".join(parts)


def _untraced(change: Change) -> str:
    """So that silence about a file's callers is never read as their absence."""
    unread = [
        file.path
        for file in change.files
        if file.role == "source" and file.language is None and file.content == "text"
    ]
    if not unread or not (change.impact or change.tests or change.untested):
        return ""
    return f"callers and tests of {_codes(unread, 2)}."


def _components(change: Change) -> str:
    if not _changes_code(change) or all(part.folder in ("", ".") for part in change.components):
        return ""
    return _codes([part.name for part in change.components], 5)


def _dependencies(changes: Sequence[DependencyChange]) -> str:
    """What is added and dropped first, and what users install before development tools."""
    groups: dict[str, list[str]] = {"adds ": [], "drops ": [], "": []}
    dropped = {found.name for found in changes if found.new is None}
    moved = dropped & {found.name for found in changes if found.old is None}
    first: dict[str, DependencyChange] = {}
    for found in sorted(changes, key=lambda found: found.development):
        if found.name not in moved or (found.old is not None and found.new is not None):
            first.setdefault(found.name, found)
    for found in first.values():
        name = code(clip(found.name, 80))
        old, new = (code(clip(side, 40)) if side else "unpinned" for side in (found.old, found.new))
        if found.old is None:
            groups["adds "].append(f"{name} {new}" if found.new else name)
        elif found.new is None:
            groups["drops "].append(name)
        else:
            groups[""].append(f"{name} {old} → {new}")
    text = "; ".join(verb + listing(items, 5) for verb, items in groups.items() if items)
    return f"{text} (development only)" if text and all(d.development for d in changes) else text


def _migrations(change: Change, links: Links, said: str) -> str:
    parts = []
    for migration in change.migrations:
        steps = [step for step in migration.operations if step[1:] not in said]
        name = links.text(code(migration.path))
        if steps or not migration.operations:
            parts.append(f"{name} {links.text(series(steps, 4), 400)}".rstrip())
    return "; ".join(parts[:5]) + (f"; and {len(parts) - 5:,} more" if parts[5:] else "")


def _codes(names: Sequence[str], limit: int) -> str:
    """As code, which also keeps an owner from being pinged."""
    return listing([code(clip(name, 120)) for name in names], limit)
