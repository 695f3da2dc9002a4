"""The tests that a reviewer can tell are a change's own, as opposed to the many that lead to it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from posixpath import dirname

from ripplenote.analysis.change import MODULE, SymbolChange, name_of, path_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.testing.leads import Leads, Way, suite_of
from ripplenote.analysis.testing.naming import closest_namesake, is_elsewhere

_MOST_FILES = 2
_MOST_OF_A_FILE = 3


def direct_users(
    symbols: Sequence[SymbolChange], sure: Mapping[str, Way], leads: Leads
) -> dict[str, str]:
    """Each test with the changed function that it uses itself, unless tests all over use that."""
    functions = {
        item.id
        for item in symbols
        if item.kind in ("function", "method") and item.change not in ("cosmetic", "removed")
    }
    users = {
        test: way.via
        for test, way in sure.items()
        if way.via in functions and name_of(test) != MODULE and leads.is_test(test)
    }
    files = defaultdict(set)
    for test, function in users.items():
        files[function].add(path_of(test))
    return {test: used for test, used in users.items() if len(files[used]) <= _MOST_FILES}


def nearest_tests(
    head: Snapshot,
    leads: Leads,
    shipped: Collection[str],
    own: Sequence[str],
    likely: Set[str],
) -> list[str]:
    """`own`, and the file named after each changed module, if it holds a `likely` test.

    Failing both, the likely ones with a sure way, if they are no crowd, nor another Go package's.
    """
    ways = leads.ways(shipped)
    # A name alone counts only where nothing says more, and never in Go, whose command lists the
    # tests one by one and whose tests call what they are for.
    files = {path_of(t) for t in likely if t in ways or not (own or path_of(t).endswith(".go"))}
    sure = list(filter(leads.is_test, leads.ways(shipped, guesses=False)))
    homes = set(map(path_of, sure))
    whole = {
        closest_namesake(module, (f for f in files if f in homes or not is_elsewhere(module, f)))
        for module in set(map(path_of, shipped))
    } - {""}
    if not own and not whole:
        packages = {dirname(path_of(symbol)) for symbol in shipped}
        is_far = any(path.endswith(".go") and dirname(path) not in packages for path in homes)
        if len(homes) <= _MOST_FILES and not is_far:
            own = [test for test in sure if test in likely]
    sizes = Counter(map(path_of, own))
    whole.update(path for path in sizes if sizes[path] > _MOST_OF_A_FILE)
    members = (test for path in sorted(whole) for test in suite_of(head, f"{path}::").members(path))
    return list(dict.fromkeys([*own, *filter(leads.is_test, members)]))
