"""What the change reaches outside the diff: entry points, callers and subclasses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ripplenote.analysis.change import (
    MODULE,
    Change,
    Landmark,
    Reach,
    Use,
    name_of,
    path_of,
    symbol_id,
)
from ripplenote.analysis.contracts.values import Aspect
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.roles import is_benchmark
from ripplenote.analysis.symbols.pairing import enclosing, parent_of, short_name
from ripplenote.analysis.uses import MOST_USERS
from ripplenote.text import inflect, series
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.ranking import edits_by_file, named_edits

_MOST_TOLD = 2  # Symbols whose users fit a line. Of more, those told would be a sample.
_MOST_EDITS = 8
_TINY = 6  # Changed lines.
_ENTRIES = ("route", "command", "task")
_SERVERS = ("serve", "server", "runserver")  # Such a command reaches all that it serves.
NOT_THE_PRODUCT = ("test", "docs", "example")


def callers_of(change: Change) -> list[Reach]:
    """The callers in the product itself: sure ones first, then the nearest."""
    touched = {file.path for file in change.files}
    edited = {symbol.id for symbol in change.symbols if symbol.kind in ("function", "method")}
    relays = {call.caller for call in change.calls if call.is_relayed}
    relays -= {call.caller for call in change.calls if not call.is_relayed}
    callers = [
        reach
        for reach in change.impact
        if reach.id not in relays
        if reach.role not in NOT_THE_PRODUCT and not is_benchmark(path_of(reach.id))
        # A changed function's closures and a changed file's top level are part of the change.
        if reach.id.rpartition(".")[0] not in edited
        if name_of(reach.id) != MODULE or path_of(reach.id) not in touched
    ]
    return sorted(callers, key=lambda r: (r.guessed, r.distance, is_inner(r.id), r.id))


def is_inner(symbol: str) -> bool:
    return any(part.startswith(("_", "<")) for part in name_of(symbol).split("."))


def entries_reached(change: Change) -> list[Landmark]:
    starts = {way[0] for way in change.ways}
    return [found for found in change.reaches if found.kind in _ENTRIES and found.id in starts]


def reach_line(change: Change, links: Links, opening: str) -> str:
    """`opening` is the title and the lead, which the line does not repeat."""
    # A route whose contract changed has been named above.
    told = {found.name for found in change.contracts if found.kind == "route"}
    told |= {"/…"}  # An address of which nothing is known.
    entries = [found for found in entries_reached(change) if found.label not in told]
    words = set(re.findall(r"[\w/{}-]+", opening.lower()))
    edited = {symbol.id for symbol in change.symbols}

    def is_evident(entry: Landmark) -> bool:
        # The address of a route is seldom written whole beside its handler.
        is_in_the_diff = entry.id in edited and (entry.kind != "route" or "…" in entry.label)
        *group, name = entry.label.lower().split(" ", 1 if entry.kind == "route" else -1)
        if entry.kind == "command" and name in _SERVERS:
            return True
        return is_in_the_diff or (name in words and (len(entries) == 1 or words.issuperset(group)))

    if all(map(is_evident, entries)):
        return ""
    parts = [links.landmark(found) for found in entries if found.kind == "route"]
    for kind in ("command", "task"):
        if names := [links.landmark(found) for found in entries if found.kind == kind]:
            parts.append(f"the {series(names)} {inflect(len(names), kind)}")
    # Reading code never shows that nothing else depends on it.
    return f"at least {series(parts)}."


def told_in_sight(change: Change) -> list[str]:
    """The edited symbols whose unchanged users get a sentence: all that have any, or none."""
    # Beside routes and commands, the functions on the way to them are no news.
    if change.ways or _is_wide(change):
        return []
    edited = {s.id for s in change.symbols if s.change in ("modified", "signature") or s.edited}
    edited -= {use.used for use in change.left_without}  # Told with its new parameter.
    edited -= {entry.id for entry in change.entry_points} | change.retyped
    used = [use.used for use in change.uses if not use.is_edited and use.used in edited]
    functions = {s.id for s in change.symbols if s.kind in ("function", "method")} & edited
    # Where a function is only stored or handed on, what calls it is unknown.
    if any(use.used in functions and not (use.is_call or use.is_edited) for use in change.uses):
        return []
    called = {r.via for r in callers_of(change) if r.distance == 1} & functions
    return list(dict.fromkeys(used)) if len({*used}) <= _MOST_TOLD and called <= {*used} else []


def is_tiny(change: Change) -> bool:
    return sum(file.added + file.deleted or 1 for file in change.files) <= _TINY


def _is_wide(change: Change) -> bool:
    """Among many edits, the users of one or two would pass for the reach of them all."""
    source = [file for file in change.files if file.role == "source"]
    return len(named_edits(edits_by_file(change), source)) > _MOST_EDITS


def callers_line(change: Change, links: Links) -> str:
    paths = {file.path for file in change.files}
    if is_tiny(change) and all(path_of(use.user) in paths for use in change.uses):
        return ""  # Callers in the same file are no news about a line or two.
    subjects: dict[str, list[str]] = defaultdict(list)
    for subject, predicate in _callers(change, links):
        subjects[predicate].append(subject)
    return " ".join(
        f"{series(who)} {'are' if who[1:] else 'is'} {said}." for said, who in subjects.items()
    )


def _callers(change: Change, links: Links) -> Iterator[tuple[str, str]]:
    outside: dict[str, list[Use]] = defaultdict(list)
    for use in (use for use in change.uses if not use.is_edited):
        outside[use.used].append(use)
    programs = {entry.id for entry in change.entry_points if entry.is_program}
    for symbol in told_in_sight(change):
        direct, cls = {use.user for use in outside[symbol]}, parent_of(symbol)
        if direct.intersection(enclosing(symbol)):
            continue  # What holds a closure is no news, and may only return it.
        uses = [use for use in outside[symbol] if direct.isdisjoint(enclosing(use.user))]
        # A lone helper is known by the public names that call it.
        onward = [] if uses[1:] else outside.get(uses[0].user, [])
        # It is no news that a class calls its own method, or that the program runs its code.
        is_own = name_of(cls) and all(parent_of(use.user) == cls for use in (*uses, *onward))
        starts = {*programs, symbol_id(path_of(symbol), MODULE)}
        if is_own or all(u.user in starts or name_of(u.user) == "main" for u in uses):
            continue
        also = "also " * any(use.used == symbol and use.is_edited for use in change.uses)
        subject, *names = links.symbols([symbol, *(use.user for use in uses)])
        names = [_user(u.user, name, change, links) for u, name in zip(uses, names, strict=True)]
        said = f"{also}{_verb(uses)} by {series(names)}"
        if onward and all(use.is_call for use in onward):
            users = series(links.symbols([use.user for use in onward]))
            said += f", which is called by {users}"
        yield subject, said


def _verb(uses: Sequence[Use]) -> str:
    return "called" if all(use.is_call for use in uses) else "used"


def _user(symbol: str, name: str, change: Change, links: Links) -> str:
    entry = next((e for e in change.reaches if e.id == symbol and e.kind in _ENTRIES), None)
    if not entry:
        return name
    label = links.landmark(entry)
    return label if entry.kind == "route" else f"the {label} {entry.kind}"


def subclasses_line(change: Change, links: Links) -> str:
    edited = {symbol.id for symbol in change.symbols if symbol.change != "cosmetic"}
    # Every subclass has a new member, which alters nothing that it did.
    quiet = change.retyped | {s.id for s in change.symbols if s.change == "added"}
    quiet |= {
        f"{s.id}.{d.name}" for s in change.symbols for d in s.details if d.kind is Kind.FIELD_ADDED
    }
    checks = (Aspect.INHERITED, Aspect.READS_STORED)  # Told with the validator's error.
    told = {c.name for c in change.contracts if any(d.kind in checks for d in c.details)}
    members: dict[str, list[Landmark]] = defaultdict(list)
    for heir in change.reaches:
        member = heir.inherits
        # A private helper, a constructor or a test is inherited as a matter of course.
        is_usual = is_inner(member) or ".test_" in name_of(member)
        if member and member not in quiet and name_of(member) not in told and not is_usual:
            members[member].append(heir)
    if not 0 < len(members) <= _MOST_TOLD or _is_wide(change):
        return ""
    sentences = []
    for member, heirs in members.items():
        # `Basket` is only the concrete form of `AbstractBasket`.
        news = [h for h in heirs if not name_of(parent_of(member)).endswith(short_name(h.id))]
        names = [links.landmark(h) for h in news if h.id not in edited and not is_inner(h.id)]
        if names and len(heirs) <= MOST_USERS:
            verb = "inherit" if names[1:] else "inherits"
            sentences.append(f"{series(names)} {verb} {links.symbol(member)}.")
    return " ".join(sentences)
