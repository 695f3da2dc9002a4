"""Score what is said about tests against what the tests really ran (see suite_tracer.py).

Edits a seeded sample of the functions that tests ran, and a third as many that nothing ran, one
commit each, in a scratch clone.

falsely untested  of the functions that a test ran, those in `untested`
gaps found        of the functions that nothing ran, those in `untested`
first five        of the first five `tests`, the share that ran the function (mean, if any)
precision         the same share of all `tests`
recall            of the tests that ran the function, the share in `tests` (mean)
with distant      the same share in `related_tests`
command hits      of the functions that a test ran, those whose command selects such a test
command size      the share of the suite that the command selects (median)
in the comment    the comment's narrower command: its hits, of the times that it is shown
"""

import ast
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean, median

from benchmarks.support import arguments, clone, git
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON
from benchmarks.totals import NOT_TUNED, TUNED, print_totals, worst
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import Change
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.python.testing.commands import pytest_node

TRACES = Path(__file__).with_name("test_traces")
NOT_THE_PRODUCT = re.compile(r"(migrations|alembic|tests\w*)/")
COLUMNS = (
    *("Falsely untested", "Gaps found", "First five", "Precision", "Recall", "With distant"),
    *("Command hits", "Command size", "In the comment"),
)

Scores = dict[str, list[float]]


class Trace:
    def __init__(self, name: str) -> None:
        data = json.loads(gzip.decompress((TRACES / f"{name}.json.gz").read_bytes()))
        self.package: str = data["package"]
        self.nodes: list[str] = [node for node, _ in data["tests"]]
        self.otherwise = set(data["otherwise"])
        self._runs: dict[str, list[int]] = data["runs"]

    def running(self, symbol: str) -> set[str]:
        return {self.nodes[index] for index in self._runs.get(symbol, ())}

    def selected(self, commands: Sequence[Sequence[str]]) -> set[str]:
        targets = [word for command in commands if command[0] == "pytest" for word in command[1:]]
        starts = tuple(target + ending for target in targets for ending in ("/", "::"))
        return {node for node in self.nodes if f"{node}::".startswith(starts)}


def functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """The name and last statement of each function that has a real body on lines of its own."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from functions(child, prefix)
            continue
        last = child.body[-1]
        is_stub = isinstance(last, ast.Pass | ast.Raise) or hasattr(last, "decorator_list")
        is_stub |= isinstance(getattr(last, "value", None), ast.Constant)
        if not isinstance(child, ast.ClassDef) and not is_stub and last.lineno > child.lineno:
            yield prefix + child.name, last
        yield from functions(child, f"{prefix}{child.name}.")


def edit(repo: Path, rev: str, path: str, source: bytes, before: ast.stmt) -> str:
    """The tree of `rev` with one statement added."""
    lines = source.split(b"\n")
    lines.insert(before.lineno - 1, b" " * before.col_offset + b"_ = 0")
    store = ["git", "hash-object", "-w", "--stdin"]
    blob = subprocess.check_output(store, cwd=repo, input=b"\n".join(lines)).decode().strip()
    git(repo, "read-tree", rev)
    git(repo, "update-index", "--cacheinfo", f"100644,{blob},{path}")
    return git(repo, "write-tree", "--missing-ok")


def changes(
    repo: Path, rev: str, trace: Trace, sample: int, seed: int
) -> Iterator[tuple[str, Change]]:
    with cold_workspace(repo) as workspace:
        paths = git(repo, "ls-tree", "-r", "--name-only", rev, trace.package).splitlines()
        sources = {
            path: workspace.repo.run("show", f"{rev}:{path}")
            for path in paths
            if path.endswith(".py") and not NOT_THE_PRODUCT.search(path)
        }
        known = {
            f"{path}::{name}": (path, source, last)
            for path, source in sources.items()
            for name, last in functions(ast.parse(source))
        }
        tested = sorted(filter(trace.running, known))
        gaps = sorted(known.keys() - set(tested) - trace.otherwise)
        draw = random.Random(seed).sample
        chosen = draw(tested, min(sample, len(tested))) + draw(gaps, min(sample // 3, len(gaps)))
        for symbol in chosen:
            yield symbol, analyse(workspace, rev, edit(repo, rev, *known[symbol]))


def judge(symbol: str, change: Change, trace: Trace) -> dict[str, float]:
    right = trace.running(symbol)
    if not right:
        return {"Gaps found": symbol in change.untested}
    passed = set(trace.nodes)  # A test that was skipped or failed counts for nothing.
    listed = [node for node in map(pytest_node, change.tests) if node in passed]
    related = {pytest_node(test.id) for test in change.related_tests}
    selected = trace.selected(change.test_commands)
    found = {
        "Falsely untested": symbol in change.untested,
        "Recall": len(right.intersection(listed)) / len(right),
        "With distant": len(right & related) / len(right),
        "Command hits": bool(selected & right),
    }
    if selected:
        found["Command size"] = len(selected) / len(trace.nodes)
    if change.near_test_commands:
        found["In the comment"] = bool(right & trace.selected(change.near_test_commands))
    if listed:
        found["First five"] = mean(node in right for node in listed[:5])
        found["Precision"] = mean(node in right for node in listed)
    return found


def cell(column: str, values: Sequence[float]) -> str:
    if column in ("Falsely untested", "Gaps found", "Command hits", "In the comment"):
        return f"{sum(values)} of {len(values)}"
    return f"{(median if column == 'Command size' else mean)(values or [0]):.0%}"


def totals(projects: Mapping[str, Scores]) -> list[str]:
    pooled = {c: [value for own in projects.values() for value in own[c]] for c in COLUMNS}
    first_five = {name: mean(own["First five"] or [0]) for name, own in projects.items()}
    return [*(cell(*column) for column in pooled.items()), worst(first_five, ".0%")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", help="only these projects")
    parser.add_argument("--sample", type=int, default=45)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="print each function's result")
    options = parser.parse_args()
    results = []
    for project in (*WORKED_ON, *HELD_OUT):
        is_wanted = not options.names or project.name in options.names
        if not is_wanted or not (TRACES / f"{project.name}.json.gz").exists():
            continue
        trace, own = Trace(project.name), defaultdict(list)
        with tempfile.TemporaryDirectory() as folder:
            source, repo = clone(options.repos, project.name).resolve(), Path(folder)
            git(repo, "clone", "-q", "--shared", "--no-checkout", str(source), ".")
            rev = git(repo, "rev-parse", project.commit)
            for symbol, change in changes(repo, rev, trace, options.sample, options.seed):
                scores = judge(symbol, change, trace)
                if options.list:
                    print(symbol, scores, file=sys.stderr)
                for column, value in scores.items():
                    own[column].append(value)
        results.append((TUNED if project in WORKED_ON else NOT_TUNED, project.name, own))
    print_totals(["Projects", *COLUMNS, "Worst first five"], results, totals, each=options.each)


if __name__ == "__main__":
    main()
