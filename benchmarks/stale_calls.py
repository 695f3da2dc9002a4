"""Stale calls: what is reported on real history, and how many deliberate breaks are caught.

A break renames one function, or gives it a new required parameter, and leaves its callers. The
functions are drawn at random, without asking our resolver, from those that the project's own source
calls under a name that is defined once.
"""

import ast
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from benchmarks.support import arguments, clone, git
from benchmarks.totals import Tallies, print_totals, summed, worst_share
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import StaleCall
from ripplenote.analysis.diff import list_files
from ripplenote.analysis.python.calls.stale import find_stale_calls
from ripplenote.analysis.python.parsing import parse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.symbols.touched import touched_symbols
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.workspace import Workspace
from ripplenote.writing.stale import why_stale

_STANDARD = {name for kind in (str, list, dict, set, Path) for name in dir(kind)}
_STANDARD |= {"read", "write", "close", "flush"}


@dataclass(frozen=True)
class Function:
    path: str
    name: str
    line: int


def stale_between(workspace: Workspace, base: str, head: str) -> list[StaleCall]:
    before, after = snapshot_at(workspace, base), snapshot_at(workspace, head)
    files = [file for file in list_files(workspace.repo, base, head) if file.path.endswith(".py")]
    return find_stale_calls(before, after, touched_symbols(before, after, files)) if files else []


def replay(workspace: Workspace, commits: int) -> Iterator[tuple[str, StaleCall]]:
    listing = workspace.repo.text("rev-list", "--first-parent", f"-{commits + 1}", "HEAD").split()
    for head, base in pairwise(listing):
        yield from ((head, call) for call in stale_between(workspace, base, head))


def called_functions(tree: Tree) -> list[Function]:
    paths = [path for path in tree.blobs if path.endswith(".py") and role_of(path) == "source"]
    paths = [path for path in paths if path.startswith("src/")] or paths
    defined, called = [], set()
    for path, source in tree.read_many(paths):
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                defined.append(Function(path, node.name, node.lineno))
            elif isinstance(node, ast.Call):
                called.add(getattr(node.func, "id", None) or getattr(node.func, "attr", None))
    counts = Counter(function.name for function in defined)
    return [f for f in defined if counts[f.name] == 1 and f.name in called - _STANDARD]


def broken(source: bytes, function: Function, kind: str) -> bytes:
    if kind == "rename":
        name = function.name.encode()
        return re.sub(rb"def %s\b" % name, b"def %s_renamed" % name, source)
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == function.name:
            node.args.kwonlyargs.append(ast.arg("newly_required"))
            node.args.kw_defaults.append(None)
    return ast.unparse(tree).encode()


def tree_with(repo: Repository, path: str, content: bytes) -> str:
    blob = repo.run("hash-object", "-w", "--stdin", stdin=content).decode().strip()
    repo.run("read-tree", "HEAD")
    repo.run("update-index", "--cacheinfo", f"100644,{blob},{path}")
    return repo.text("write-tree")


def break_some(
    workspace: Workspace, number: int, seed: int, kinds: Sequence[str]
) -> Iterator[tuple[str, Function, bool]]:
    repo = workspace.repo
    tree = Tree(repo, repo.commit("HEAD"))
    for turn, function in enumerate(random.Random(seed).sample(called_functions(tree), number)):
        kind = kinds[turn % len(kinds)]
        content = broken(tree.read(function.path) or b"", function, kind)
        found = stale_between(workspace, tree.rev, tree_with(repo, function.path, content))
        yield kind, function, any(call.callee.endswith(function.name) for call in found)


def cells(tallies: Tallies) -> list[object]:
    total = summed(tallies)
    counts = (total[key] for key in ("commits", "reports", "breaks", "caught"))
    return [*counts, worst_share(tallies, "caught", "breaks")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--projects", nargs="+", default=["click", "flask", "pytest"])
    parser.add_argument("--commits", type=int, default=200, help="of each project")
    parser.add_argument("--breaks", type=int, default=100, help="in all")
    parser.add_argument("--seed", type=int, default=0)
    kinds = ["rename", "parameter"]
    parser.add_argument("--kinds", nargs="+", choices=kinds, default=kinds, help="of break")
    options = parser.parse_args()
    tallies, details = [], []
    for turn, name in enumerate(options.projects):
        share = len(range(turn, options.breaks, len(options.projects)))
        with tempfile.TemporaryDirectory() as scratch:
            source = clone(options.repos, name).resolve()
            git(Path(scratch), "clone", "-q", "--shared", "--no-checkout", str(source), "copy")
            with cold_workspace(Path(scratch, "copy")) as workspace:
                reports = list(replay(workspace, options.commits))
                results = list(break_some(workspace, share, options.seed, options.kinds))
        caught = sum(is_caught for _, _, is_caught in results)
        tally = Counter(commits=options.commits, reports=len(reports), breaks=share, caught=caught)
        tallies.append((", ".join(options.projects), name, tally))
        details += [
            f"- {name} {sha[:9]} {c.path}:{c.line} {why_stale(c.reason)}" for sha, c in reports
        ]
        details += [f"- missed {k}: {f.path}:{f.line} {f.name}" for k, f, hit in results if not hit]
    header = ["Projects", "Commits", "False alarms", "Deliberate breaks", "Caught", "Worst project"]
    print_totals(header, tallies, cells, each=options.each)
    print("\n".join(details), file=sys.stderr)


if __name__ == "__main__":
    main()
