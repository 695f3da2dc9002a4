"""Tables of totals. A row for each project is printed only with `--each`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from benchmarks.support import print_table

TUNED, NOT_TUNED = "Tuned on", "Held out"

Result = TypeVar("Result")
Tallies = Mapping[str, Counter[str]]


def print_totals(
    header: Sequence[str],
    results: Iterable[tuple[str, str, Result]],
    cells: Callable[[Mapping[str, Result]], Sequence[object]],
    *,
    each: bool,
) -> None:
    """Each result comes with its group and its name. `cells` totals any results, given by name."""
    groups: dict[str, dict[str, Result]] = defaultdict(dict)
    for group, name, result in results:
        groups[group][name] = result
    rows = []
    for group, members in groups.items():
        if each:
            rows += [[name, *cells({name: result})] for name, result in members.items()]
        rows.append([f"**{group}**" if each else group, *cells(members)])
    print_table(header, rows)


def summed(tallies: Tallies) -> Counter[str]:
    return sum(tallies.values(), Counter())


def worst(figures: Mapping[str, float], form: str, pick: Callable[..., str] = min) -> str:
    """The figure that a total would hide, with its owner unless all are the same."""
    if not figures:
        return ""
    name = pick(figures, key=figures.get)
    return format(figures[name], form) + f" ({name})" * (len(set(figures.values())) > 1)


def worst_share(tallies: Tallies, part: str, whole: str, pick: Callable[..., str] = min) -> str:
    shares = {name: own[part] / own[whole] for name, own in tallies.items() if own[whole]}
    return worst(shares, ".0%", pick)
