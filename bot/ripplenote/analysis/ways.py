"""The ways from routes, commands and tasks to changed code, where those are its main users."""

import re
from collections.abc import Iterator, Sequence

from ripplenote.analysis.change import MODULE, Landmark, name_of
from ripplenote.analysis.impact import CONSTRUCTORS
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import short_name
from ripplenote.analysis.uses import Users

Way = tuple[str, ...]

_MOST_ENTRIES = 6
_MOST_CALLS = 4  # On a longer way, some call is too often one that is never made.
_NEAR = 2  # Calls from the change, within which most code must lie on a way.


def main_ways(head: Snapshot, users: Users, landmarks: Sequence[Landmark]) -> tuple[Way, ...]:
    """The shortest from each entry point. None if they would be a sample of what is reached."""
    entries = [found.id for found in landmarks if found.kind in ("route", "command", "task")]
    if not entries:
        return ()
    new = {s.id for s in users.changed.values() if (s.change, s.kind) == ("added", "method")}
    ways: dict[str, Way] = {symbol: (symbol,) for symbol in sorted(users.altered | new)}
    ways |= {way[0]: way for way in _from_models(head, users, landmarks) if way[0] not in ways}
    callees: dict[str, list[str]] = {}
    unsure = set()
    waiting = list(ways)
    # Those who merely make an object are not thereby users of all that it sets up.
    for symbol in (each for each in waiting if short_name(each) not in CONSTRUCTORS):
        for edge in users.of(symbol):
            if edge.source == "name":
                unsure |= {edge.caller} if symbol in users.altered else set()
            elif edge.line and name_of(edge.caller) != MODULE:
                callees.setdefault(edge.caller, []).append(symbol)
                if edge.caller not in ways:
                    ways[edge.caller] = (edge.caller, *ways[symbol])
                    waiting.append(edge.caller)
    found = [ways[entry] for entry in entries if entry in ways]
    if len(found) > _MOST_ENTRIES or any(len(way) > _MOST_CALLS + 1 for way in found):
        return ()
    served = [way[0] for way in found]
    for symbol in served:
        served += [callee for callee in callees.get(symbol, ()) if callee not in served]
    near = {s for s, way in ways.items() if len(way) <= _NEAR + 1 and not set(way[1:]) & {*entries}}
    near = (near | unsure) - new
    is_most = 2 * len(near.intersection(served)) > len(near)
    return tuple(dict.fromkeys(found)) if is_most else ()


def _from_models(head: Snapshot, users: Users, landmarks: Sequence[Landmark]) -> Iterator[Way]:
    """Routes that take or return an edited class, and code that builds it: both check fields."""
    routes = {found.id for found in landmarks if found.kind == "route"}
    for cls in users.changed.values():
        if cls.kind != "class" or cls.through_member or cls.change == "added":
            continue
        heirs = (heir.id for heir in landmarks if heir.inherits.startswith(f"{cls.id}."))
        names = {short_name(each) for each in (cls.id, *heirs)}
        edges = users.of(cls.id)
        if taking := [e for e in edges if e.caller in routes and _declares(head, e.caller, names)]:
            building = [e for e in edges if (use := users.use_of(e)) and use.is_call]
            yield from ((edge.caller, cls.id) for edge in (*taking, *building))


def _declares(head: Snapshot, handler: str, classes: set[str]) -> bool:
    found = head.definition(handler)
    if not found or found.parameters is None:
        return False
    return not classes.isdisjoint(re.findall(r"\w+", f"{found.signature} {found.decorators}"))
