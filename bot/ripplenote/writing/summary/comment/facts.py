"""The labelled lines under the table: reach, tests, components, dependencies and migrations."""

from collections import Counter
from collections.abc import Sequence

from ripplenote.analysis.change import Change, DependencyChange, EntryPoint, Reach, path_of
from ripplenote.markdown import code
from ripplenote.text import count, series
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.rules.symbols import listing
from ripplenote.writing.summary.wording import clip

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
    callers = [reach for reach in change.impact if reach.role not in _NOT_THE_PRODUCT]
    return sorted(callers, key=lambda reach: (reach.guessed, reach.distance, reach.id))


def entry_points_of(change: Change) -> list[EntryPoint]:
    """Without the routes and commands that tests and examples define for themselves."""
    aside = {path_of(reach.id) for reach in change.impact if reach.role in _NOT_THE_PRODUCT}
    aside |= {file.path for file in change.files if file.role in _NOT_THE_PRODUCT}
    return [entry for entry in change.entry_points if path_of(entry.id) not in aside]


def _reaches(change: Change, links: Links) -> str:
    callers, entries = callers_of(change), entry_points_of(change)
    guessed = {reach.id for reach in callers if reach.guessed}
    sure = [reach for reach in callers if not reach.guessed]
    named = [_entry(entry, links) for entry in entries if entry.id not in guessed]
    direct = [links.symbol(reach.id) for reach in sure if reach.distance == 1]
    if named:
        through = f", through {count(len(sure), 'caller')}{_by_area(sure)}" if sure else ""
        text = f"{listing(named, 4)}{through}."
    elif len(sure) > 4:
        nearest = f", directly {listing(direct)}" if direct else ""
        text = f"{count(len(sure), 'caller')}{_by_area(sure)}{nearest}."
    else:
        text = f"{listing([links.symbol(reach.id) for reach in sure], 4)}." if sure else ""
    if not guessed:
        return text
    maybe = [_entry(entry, links) for entry in entries if entry.id in guessed]
    maybe += [links.symbol(reach.id) for reach in callers if reach.guessed and not maybe]
    if not text:
        return f"possibly {listing(maybe, 2)} (matched by name alone)."
    is_entry = any(entry.id in guessed for entry in entries)
    what = f"also {listing(maybe, 2)}" if is_entry else f"{len(guessed):,} more"
    return f"{text} Possibly {what} (matched by name alone)."


def _entry(entry: EntryPoint, links: Links) -> str:
    name = links.symbol(entry.id, entry.label)
    return name if entry.kind == "route" else f"the {name} {entry.kind}"


def _by_area(callers: Sequence[Reach]) -> str:
    areas = Counter(reach.area or path_of(reach.id) for reach in callers).most_common()
    counted = len(callers) >= 20 and len(areas) > 1
    names = [code(clip(area, 80)) + (f" ({n:,})" if counted else "") for area, n in areas]
    if len(names) > 5:
        names[4:] = [count(len(names) - 4, "other area")]
    return f" in {series(names)}"


def _changes_code(change: Change) -> bool:
    source = {file.path for file in change.files if file.role == "source"}
    return any(s.change != "cosmetic" and path_of(s.id) in source for s in change.symbols)


def _tests(change: Change, links: Links) -> str:
    if not _changes_code(change):
        return ""
    total = len(change.tests)
    parts = [f"{total:,} {'reaches' if total == 1 else 'reach'} this change."] if total else []
    if change.untested:
        parts.append(f"None found for {listing([links.symbol(s) for s in change.untested])}.")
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
    ordered = sorted(changes, key=lambda found: (found.development, bool(found.old and found.new)))
    return listing([_dependency(found) for found in ordered], 6)


def _dependency(found: DependencyChange) -> str:
    name = code(clip(found.name, 80))
    old, new = (code(clip(side, 40)) if side else "unpinned" for side in (found.old, found.new))
    if found.old is None:
        return f"adds {name} {new if found.new else ''}".rstrip()
    return f"drops {name}" if found.new is None else f"{name} {old} → {new}"


def _migrations(change: Change, links: Links, said: str) -> str:
    parts = []
    for migration in change.migrations[:5]:
        steps = [step for step in migration.operations if step[1:] not in said]
        name = links.text(code(migration.path))
        parts.append(f"{name} {links.text(series(steps, 4), 400)}" if steps else name)
    more = len(change.migrations) - len(parts)
    return "; ".join(parts) + (f"; and {more:,} more" if more else "")


def _codes(names: Sequence[str], limit: int) -> str:
    """As code, which also keeps an owner from being pinged."""
    return listing([code(clip(name, 120)) for name in names], limit)
