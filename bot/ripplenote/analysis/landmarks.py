"""What a change reaches, by the names that users know: routes, commands, tasks and exports."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from ripplenote.analysis.change import (
    MODULE,
    EntryPoint,
    Landmark,
    Reach,
    SymbolChange,
    name_of,
    path_of,
)
from ripplenote.analysis.impact import CONSTRUCTORS, Impact
from ripplenote.analysis.language import KnowsClasses, KnowsHeirs
from ripplenote.analysis.languages import by_language, language_of
from ripplenote.analysis.operations.components import name_in
from ripplenote.analysis.public_api import mark_public
from ripplenote.analysis.roles import is_benchmark
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import parent_of, short_name
from ripplenote.analysis.testing.lines import Lines
from ripplenote.regex import Regex

_STORE = Regex(r"\s*(?:self|this)\.[^=]+= ")
_CALL = Regex(r"\w\(")
_EDITS = ("added", "modified", "signature")
_MAX_EXPORTS = 8
_MAX_ASKED = 24  # Callers whose publicness is looked up, which can mean a parse for each.
_MAX_EXPORT_DISTANCE = 3  # Further away, nearly all of a library calls everything.
_MAX_CLASSES = 8  # Whose subclasses are sought.


def affected_callers(head: Snapshot, impact: Impact) -> list[Reach]:
    """The product's sure callers, nearest first, without those that cannot run the change."""
    callers = [item for item in impact.reached if not item.guessed and is_shipped(head, item.id)]
    callers = [item for item in callers if item.role != "test"]
    spared: set[str] = set()
    for language, ids in by_language(item.id for item in callers):
        if isinstance(language, KnowsClasses):
            spared |= language.unaffected(head, impact.starts, impact.edges, ids)
    return [item for item in callers if item.id not in spared]


def find_entry_points(
    head: Snapshot, symbols: Sequence[SymbolChange], callers: Sequence[Reach]
) -> tuple[EntryPoint, ...]:
    distances = {item.id: item.distance for item in callers}
    changed = (item.id for item in symbols if item.change not in ("removed", "cosmetic"))
    distances |= {symbol: 0 for symbol in changed if is_shipped(head, symbol)}
    found = [
        e for language, ids in by_language(distances) for e in language.entry_points(head, ids)
    ]
    return tuple(sorted(found, key=lambda e: (distances.get(e.id, 0), e.id, e.label)))


def find_landmarks(
    base: Snapshot,
    head: Snapshot,
    symbols: Sequence[SymbolChange],
    callers: Sequence[Reach],
    entry_points: Sequence[EntryPoint],
) -> tuple[Landmark, ...]:
    entries = {entry.id for entry in entry_points}
    idle = _only_set_up(head, callers)
    others = [item for item in callers if item.id not in entries and item.id not in idle]
    named = _entries(head, symbols, [e for e in entry_points if e.id not in idle])
    found = (
        *(item for item in named if not _is_the_project(head, item)),
        *islice(_exports(head, symbols, others), _MAX_EXPORTS),
        *_subclasses(base, head, symbols),
    )
    distinct: dict[tuple[str, str], Landmark] = {}
    for item in found:
        distinct.setdefault((item.kind, item.label), item)
    return tuple(distinct.values())


def _is_the_project(head: Snapshot, item: Landmark) -> bool:
    """The command that bears the project's name reaches everything."""
    return item.kind == "command" and item.label.lower() == name_in(head.tree, "").lower()


def _only_set_up(head: Snapshot, callers: Sequence[Reach]) -> set[str]:
    """Those who make an object that keeps a function for later, and need never call it."""
    keeping: set[str] = set()
    idle: set[str] = set()
    if not any(short_name(item.id) in CONSTRUCTORS for item in callers):
        return idle
    for item in callers:
        if item.via in idle or (item.via in keeping and short_name(item.via) in CONSTRUCTORS):
            idle.add(item.id)
        elif item.via in keeping or _stores(head, item):
            keeping.add(item.id)
    return idle


def _stores(head: Snapshot, item: Reach) -> bool:
    """Whether its line assigns the function to something, and calls nothing."""
    if "." not in name_of(item.id) or "." in name_of(item.via):
        return False
    line = head.view(Lines).text(path_of(item.id), item.line, item.line)
    return bool(_STORE.match(line)) and name_of(item.via) in line and not _CALL.search(line)


def is_shipped(head: Snapshot, symbol: str) -> bool:
    """The routes of tests, examples and benchmarks are not the product's."""
    path = path_of(symbol)
    return head.role(path) in ("source", "script") and not is_benchmark(path)


def _entries(
    head: Snapshot, symbols: Sequence[SymbolChange], entry_points: Sequence[EntryPoint]
) -> Iterator[Landmark]:
    added = {item.id for item in symbols if item.change == "added"}
    # A maintainer's script is news only to a change that is about scripts.
    roles = {head.role(path_of(item.id)) for item in symbols}
    has_method = {entry.label.partition(" ")[2] for entry in entry_points if entry.kind == "route"}
    for entry in entry_points:
        is_aside = "source" in roles and head.role(path_of(entry.id)) == "script"
        is_repeat = entry.kind == "route" and entry.label in has_method
        if not (entry.is_program or entry.id in added or is_aside or is_repeat):
            yield Landmark(entry.id, entry.label, entry.kind, entry.line)


def _exports(
    head: Snapshot, symbols: Sequence[SymbolChange], callers: Sequence[Reach]
) -> Iterator[Landmark]:
    """The first name on each way out that users are offered."""
    changed = {item.id for item in symbols}
    passed: set[str] = set()
    asked = 0
    for item in callers:
        if item.distance > _MAX_EXPORT_DISTANCE or asked == _MAX_ASKED:
            return
        is_made = short_name(item.id) in CONSTRUCTORS
        symbol = parent_of(item.id) if is_made else item.id
        name = name_of(symbol)
        if item.via in passed or _builds_any_heir(head, item):
            passed.add(item.id)
        elif name != MODULE and "._" not in f".{name}" and item.role == "source":
            asked += 1
            if _is_offered(head, symbol) and (definition := head.definition(symbol)):
                passed.add(item.id)
                if symbol not in changed:
                    yield Landmark(symbol, name, "export", definition.line)


def _builds_any_heir(head: Snapshot, item: Reach) -> bool:
    """A base class's `return cls(...)`, which comes to the change for one subclass alone."""
    cls = parent_of(item.via)
    if short_name(item.via) not in CONSTRUCTORS or cls == parent_of(item.id):
        return False
    return "cls(" in head.view(Lines).text(path_of(item.id), item.line, item.line)


def _is_offered(head: Snapshot, symbol: str) -> bool:
    return mark_public(head, head, [SymbolChange(symbol, "function", "modified")])[0].public


def _subclasses(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
) -> Iterator[Landmark]:
    added = {item.id for item in symbols if item.change == "added"}
    members: dict[str, list[str]] = defaultdict(list)
    for item in symbols:
        cls = parent_of(item.id) if item.kind == "method" else item.id
        if item.change not in _EDITS or cls in added or not is_shipped(head, cls):
            continue
        if item.kind == "method":
            members[cls].append(short_name(item.id))
        elif item.kind == "class" and not item.through_member and len(members) < _MAX_CLASSES:
            language = language_of(path_of(cls))
            if isinstance(language, KnowsClasses):
                members[cls] += language.changed_attributes(base, head, cls)
    for cls, names in islice(members.items(), _MAX_CLASSES):
        language = language_of(path_of(cls))
        if names and isinstance(language, KnowsHeirs):
            for heir, member, line in language.heirs(head, cls, names):
                if heir not in added and is_shipped(head, heir):
                    yield Landmark(heir, name_of(heir), "subclass", line, f"{cls}.{member}")
