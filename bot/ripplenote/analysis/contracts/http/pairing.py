"""Matches the routes of two revisions, and gives one finding for each that differs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache

from ripplenote.analysis.change import name_of
from ripplenote.analysis.contracts.comparison import Comparison, changed_lines
from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.http.differences import differences
from ripplenote.analysis.contracts.http.find import SCRIPTS
from ripplenote.analysis.contracts.http.values import Route
from ripplenote.analysis.contracts.values import Contract, ContractChange, Detail
from ripplenote.regex import Regex

_PARAMETER = Regex(r"\{[^{}]*\}|<[^<>]*>|(?<=/):\w+")
_STRING = Regex(r"""["'`]([^"'`\s]{2,})["'`]""")


def compare_routes(
    comparison: Comparison, old: Sequence[Route], new: Sequence[Route]
) -> Iterator[Contract]:
    renamed = {
        name_of(symbol.old_id): name_of(symbol.id) for symbol in comparison.symbols if symbol.old_id
    }
    hidden = (_hidden(old, new), _hidden(new, old))
    old, new = ([route for route in side if not route.is_opaque] for side in (old, new))
    pairs, gone, come = _match(old, new, lambda route: (_key(route), route.path, route.handler))
    more, gone, come = _match(gone, come, _key)
    for before, after in (*pairs, *more):
        details, sources = differences(before, after, renamed)
        if details:
            yield _contract(after, "changed", details, sources)
    gone, come = _not_respelt(gone, come), _not_respelt(come, gone)
    gone, come = _absent(gone, new, hidden[1]), _absent(come, old, hidden[0])
    moves, gone, come = _moves(gone, come)
    for before, after in moves:
        # Where one side's URL is only partly known, the difference may be in our reading.
        if before.is_certain == after.is_certain:
            yield _contract(before, "removed", (Detail(RouteAspect.MOVED_TO, new=after.name),))
            details, sources = differences(before, after, renamed)
            origin = Detail(RouteAspect.MOVED_FROM, old=before.name)
            yield _contract(after, "added", (origin, *details), sources)
    yield from (_contract(route, "removed") for route in _sure(comparison, gone, new, "+"))
    yield from (_contract(route, "added") for route in _sure(comparison, come, old, "-"))


def _contract(
    route: Route,
    change: ContractChange,
    details: tuple[Detail, ...] = (),
    sources: tuple[str, ...] = (),
) -> Contract:
    breaking = any(item.breaking for item in details) if change == "changed" else change != "added"
    return Contract("route", route.name, change, route.path, route.line, breaking, details, sources)


def _key(route: Route) -> tuple[str, str]:
    return route.method, _PARAMETER.sub("{}", route.url)


_Matched = tuple[list[tuple[Route, Route]], list[Route], list[Route]]


def _match(
    old: Sequence[Route], new: Sequence[Route], key: Callable[[Route], Hashable]
) -> _Matched:
    """The pairs that are alone with their key, then what is left of each side."""
    groups: dict[Hashable, tuple[list[Route], list[Route]]] = defaultdict(lambda: ([], []))
    for side, routes in enumerate((old, new)):
        for route in routes:
            groups[key(route)][side].append(route)
    pairs = [(a[0], b[0]) for a, b in groups.values() if len(a) == len(b) == 1]
    paired = {id(route) for pair in pairs for route in pair}
    gone, come = ([route for route in side if id(route) not in paired] for side in (old, new))
    return pairs, gone, come


def _not_respelt(routes: list[Route], others: list[Route]) -> list[Route]:
    """Leaves out a route that stays as it was, where only one side's prefix can be read."""
    known = {(r.path, r.method, r.written, r.handler, r.is_certain) for r in others}
    return [
        r for r in routes if (r.path, r.method, r.written, r.handler, not r.is_certain) not in known
    ]


def _moves(gone: list[Route], come: list[Route]) -> _Matched:
    moves: list[tuple[Route, Route]] = []
    keys: tuple[Callable[[Route], Hashable], ...] = (
        lambda route: (route.handler or id(route), route.path, route.method, route.written),
        lambda route: (route.handler or id(route), route.path, route.method),
        lambda route: (route.handler or id(route), route.method),
        lambda route: (route.handler or id(route), route.url),
    )
    for key in keys:
        found, gone, come = _match(gone, come, key)
        moves += found
    return moves, gone, come


def _hidden(routes: Sequence[Route], others: Sequence[Route]) -> list[str]:
    """Patterns for the URLs that unreadable code may serve.

    One that could be anything counts only if it is new, or else it would silence the whole project.
    """
    unchanged = {(route.url, route.handler) for route in others if route.is_opaque}
    return [
        _key(route)[1].replace("[", "[[]").replace("…", "*")
        for route in routes
        if route.is_opaque
        and (route.url.strip("/…") or (route.url, route.handler) not in unchanged)
    ]


def _absent(routes: list[Route], others: Sequence[Route], hidden: list[str]) -> list[Route]:
    """Those that none of `others` serves. A route with no method may serve any."""
    keys = set(map(_key, others))
    urls = {url for _, url in keys}
    return [
        route
        for route, key in zip(routes, map(_key, routes), strict=True)
        if key not in keys and ("", key[1]) not in keys and (route.method or key[1] not in urls)
        if not any(fnmatchcase(key[1], pattern) for pattern in hidden)
    ]


def _sure(
    comparison: Comparison, routes: list[Route], others: Sequence[Route], sign: str
) -> Iterator[Route]:
    """A URL that the other side spells where no route was read may be registered in another way."""

    @cache
    def spelt(suffixes: tuple[str, ...]) -> set[str]:
        lines = (line for file in comparison.code(*suffixes) for line in changed_lines(file, sign))
        strings = {text for line in lines for text in _STRING.findall(line)}
        return strings - {route.written for route in others}

    for route in routes:
        language = next((each for each in ((".py",), SCRIPTS) if route.path.endswith(each)), None)
        strings = spelt(language) if language else set()
        endings = tuple(text for text in strings if text.startswith("/"))
        if route.written not in strings and not route.url.endswith(endings):
            yield route
