"""`ripplenote impact`: what calls one symbol, directly or not, as a tree."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

import click

from ripplenote.analysis.change import Reach, name_of, path_of
from ripplenote.analysis.impact import entry_points_among, is_product, reach
from ripplenote.analysis.languages import by_language
from ripplenote.analysis.lookup import find_symbols
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.selection import capture
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.cli import options, output
from ripplenote.cli.uncommitted import chosen_uncommitted, uncommitted_options
from ripplenote.errors import UsageError
from ripplenote.text import count, printable, series

_MOST_TESTS = 12  # Under one caller; more would bury the rest of the tree.


@click.command("impact")
@click.argument("symbol")
@options.rev_option
@uncommitted_options
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="Show callers up to N calls away."
)
@options.format_option
@options.no_model_option
@options.directory_option
def command(
    symbol: str, rev: str, staged: bool, worktree: bool, depth: int | None, output_format: str
) -> None:
    """Show what a change to SYMBOL reaches.

    SYMBOL is an id such as src/app.py::User.save, a dotted name, or a bare name.
    """
    workspace = options.current_workspace()
    if uncommitted := chosen_uncommitted(staged, worktree):
        if rev != "HEAD":
            raise UsageError(f"Leave out --rev to read the {uncommitted}.")
        snapshot = snapshot_at(*capture(workspace, uncommitted))
    else:
        snapshot = snapshot_at(workspace, workspace.repo.commit(rev))
    with output.progress("Tracing callers"):
        chosen = _choose(snapshot, symbol, f"in the {uncommitted}" if uncommitted else f"at {rev}")
        callers = reach(snapshot, [chosen])
    reached = [item for item in callers if item.distance <= (depth or sys.maxsize)]
    sure = [chosen, *(item.id for item in reached if not item.guessed)]
    tests = [
        each
        for language, ids in by_language(sure)
        for each in ids
        if language.is_test(snapshot, each)
    ]
    entry_points = entry_points_among(snapshot, sure)
    warnings = list(dict.fromkeys([*snapshot.warnings, *workspace.cache.warnings]))
    if output_format == "json":
        fields = ("id", "distance", "via", "guessed", "line")
        output.show_json(
            {
                "schema": 1,
                "symbol": chosen,
                "impact": [{name: getattr(item, name) for name in fields} for item in reached],
                "tests": sorted(tests),
                "entry_points": [{"id": each.id, "label": each.label} for each in entry_points],
                "warnings": warnings,
            }
        )
        output.warn(warnings)
        return
    labels = {each.id: each.label for each in entry_points}
    click.secho(printable(chosen), bold=True)
    for line in _branches(chosen, _children(chosen, reached), labels):
        click.echo(line)
    click.echo(_totals(reached, len(tests)))
    output.warn(warnings)


def _choose(snapshot: Snapshot, query: str, where: str) -> str:
    found = find_symbols(snapshot, query)
    preferred = [symbol for symbol in found if is_product(snapshot, symbol)] or found
    if len(preferred) == 1:
        return preferred[0]
    if preferred:
        raise UsageError(f"{query!r} could be {series(preferred, limit=8)}; pass one of those ids.")
    near = get_close_matches(name_of(query), snapshot.definitions(path_of(query)), n=1)
    fix = f"did you mean {path_of(query)}::{near[0]}?" if near else "write it as path::Name."
    raise UsageError(f"No symbol {where} is named {query!r}; {fix}")


def _children(root: str, reached: Sequence[Reach]) -> dict[str, list[Reach]]:
    ids = {item.id for item in reached}
    found = defaultdict(list)
    for item in sorted(reached, key=lambda item: (item.guessed, item.role != "source", item.id)):
        # A class is reached through its constructor, which is not itself listed.
        found[item.via if item.via in ids else root].append(item)
    return found


def _branches(
    parent: str, children: Mapping[str, list[Reach]], labels: Mapping[str, str], indent: str = ""
) -> Iterator[str]:
    below = children.get(parent, [])
    tests = [item for item in below if item.role == "test"]
    counted = tests if len(tests) > _MOST_TESTS else []
    below = [item for item in below if not counted or item.role != "test"]
    for item in below:
        twig, stem = ("└── ", "    ") if item is below[-1] and not counted else ("├── ", "│   ")
        place = click.style(printable(f"{path_of(item.id)}:{item.line}"), dim=True)
        line = f"{indent}{twig}{printable(name_of(item.id))}  {place}"
        if item.id in labels:
            line += click.style(f"  [{printable(labels[item.id])}]", fg="green")
        yield line + (click.style("  (a guess by name)", fg="yellow") if item.guessed else "")
        yield from _branches(item.id, children, labels, indent + stem)
    if counted:
        files = count(len({path_of(item.id) for item in counted}), "test file")
        summed = f"{len(counted):,} callers in {files}; --format json lists them"
        yield f"{indent}└── {click.style(summed, dim=True)}"


def _totals(reached: Sequence[Reach], tests: int) -> str:
    if not reached:
        return "No callers were found."
    files = len({path_of(item.id) for item in reached})
    guesses = sum(item.guessed for item in reached)
    kinds = [count(tests, "test")] if tests else []
    if guesses:
        kinds.append(count(guesses, "guess", "guesses"))
    among = f", including {series(kinds)}" if kinds else ""
    return f"\n{count(len(reached), 'caller')} in {count(files, 'file')}{among}."
