"""Stale calls in TypeScript, Go, Rust and Java: false alarms on real history, and real breaks.

Merged commits compile, so a stale call in one is taken as a false alarm and printed. Then
functions with a caller in another file are renamed, or given one more parameter, at random.
"""

import gc
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.support import arguments, clone, git
from benchmarks.totals import Tallies, print_totals, summed, worst_share
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import StaleCall, path_of
from ripplenote.analysis.language import Language
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.roles import role_of
from ripplenote.errors import RipplenoteError
from ripplenote.workspace import Workspace
from ripplenote.writing.stale import why_stale

PROJECTS = {
    **dict.fromkeys(("vite", "hono"), ".ts"),
    **dict.fromkeys(("cobra", "gin"), ".go"),
    **dict.fromkeys(("ripgrep", "axum"), ".rs"),
    **dict.fromkeys(("gson", "jsoup"), ".java"),
}
_LANGUAGES = {".ts": "TypeScript", ".go": "Go", ".rs": "Rust", ".java": "Java"}
_PARAMETER = {".ts": "extra: number", ".go": "extra int", ".rs": "extra: u8", ".java": "int extra"}


def stale_calls(workspace: Workspace, language: Language, base: str, head: str) -> list[StaleCall]:
    gc.collect()
    symbols = analyse(workspace, base, head, callers=False).symbols
    own = [item for item in symbols if language_of(path_of(item.id)) is language]
    return language.stale_calls(snapshot_at(workspace, base), snapshot_at(workspace, head), own)


def false_alarms(workspace: Workspace, language: Language, root: Path, last: int) -> Counter[str]:
    alarms = read = 0
    for commit in git(root, "rev-list", "--first-parent", f"-{last}", "HEAD").split():
        try:
            found = stale_calls(workspace, language, git(root, "rev-parse", f"{commit}^"), commit)
        except RipplenoteError as error:  # A partial clone may lack a blob.
            print(f"{commit[:9]}: {error}", file=sys.stderr)
            continue
        read, alarms = read + 1, alarms + len(found)
        for call in found:
            print(f"{commit[:9]} {call.path}:{call.line} {why_stale(call.reason)}", file=sys.stderr)
    return Counter(alarms=alarms, read=read)


def broken_versions(source: str, line: int, name: str, parameter: str) -> Iterator[str]:
    """`source` with the function renamed, and with a new parameter."""
    start = sum(len(row) + 1 for row in source.split("\n")[: line - 1])
    header = re.compile(rf"\b{re.escape(name)}\b([^(\n]*\(\s*(?:&?(?:mut )?self\b,?)?)")
    if match := header.search(source, start):
        before, after = source[: match.start()], source[match.end() :]
        yield f"{before}{name}Gone{match[1]}{after}"
        comma = ", " * match[1].endswith("self")
        rest = after if after.lstrip().startswith(")") else f", {after}"
        yield f"{before}{match[0]}{comma}{parameter}{rest}"


def caught(
    workspace: Workspace, language: Language, root: Path, kind: str, size: int
) -> Counter[str]:
    head = git(root, "rev-parse", "HEAD")
    snapshot = snapshot_at(workspace, head)
    called = {
        edge.callee
        for edge in language.call_graph(snapshot).edges()
        if edge.source == "ast" and path_of(edge.caller) != path_of(edge.callee)
        if role_of(path_of(edge.callee)) == "source" and path_of(edge.callee).endswith(kind)
    }
    results: list[list[bool]] = []
    for symbol in random.Random(0).sample(sorted(called), len(called)):
        item, file = snapshot.definition(symbol), root / path_of(symbol)
        if len(results) == size:
            break
        if not item or item.parameters is None or item.name.endswith("constructor"):
            continue
        source, row = file.read_text(), []
        for text in broken_versions(source, item.line, item.name.split(".")[-1], _PARAMETER[kind]):
            file.write_text(text)
            git(root, "add", str(file))
            row.append(bool(stale_calls(workspace, language, head, git(root, "write-tree"))))
        file.write_text(source)
        git(root, "add", str(file))
        results += [row] * bool(row)
        if not all(row):
            print(f"Missed {symbol}: {row}", file=sys.stderr)
    renames, parameters = (sum(row[place] for row in results) for place in (0, 1))
    tally = Counter(functions=len(results), renames=renames, parameters=parameters)
    return tally + Counter(breaks=2 * len(results), caught=renames + parameters)


def cells(tallies: Tallies) -> list[str]:
    total = summed(tallies)
    found = (f"{total[kind]} of {total['functions']}" for kind in ("renames", "parameters"))
    lowest = worst_share(tallies, "caught", "breaks")
    return [f"{total['alarms']} in {total['read']}", *found, lowest]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=list(PROJECTS))
    parser.add_argument("--last", type=int, default=100, help="commits of history")
    parser.add_argument("--breaks", type=int, default=15, help="functions to break")
    options, results = parser.parse_args(), []
    for name in options.projects:
        with tempfile.TemporaryDirectory() as scratch:
            root, language = Path(scratch, name), language_of(f"any{PROJECTS[name]}")
            assert language
            git(clone(options.repos, name), "clone", "-q", "--shared", ".", str(root))
            with cold_workspace(root) as workspace:
                alarms = false_alarms(workspace, language, root, options.last)
                found = caught(workspace, language, root, PROJECTS[name], options.breaks)
            results.append((_LANGUAGES[PROJECTS[name]], name, alarms + found))
    header = ["Language", "False alarms in commits", "Renames caught", "Parameters caught"]
    print_totals([*header, "Worst project"], results, cells, each=options.each)


if __name__ == "__main__":
    main()
