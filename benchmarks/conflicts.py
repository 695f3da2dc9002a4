"""Conflicts with the base: what is reported for branches that were merged, and what is caught.

Each branch is replayed against the commit that it was merged or squashed onto. Only those count
where both sides changed code in one language and git merges them cleanly. Every report is printed,
to be read beside the history.

To plant a conflict, a function is drawn that one side starts to call, under a name that is defined
once; this goes by patterns, and never asks our resolver. The other side then renames it, or gives
it more required parameters than any call passes.
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.support import arguments, clone, git
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON
from benchmarks.totals import NOT_TUNED, TUNED, Tallies, print_totals, summed
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.conflicts.find import Clashes, find_conflicts
from ripplenote.analysis.languages import adapter_of
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.roles import role_of
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.git.work_tree import WorkTree
from ripplenote.workspace import Workspace
from ripplenote.writing.clashes import conflict

_DEFINITION = r"(?m)^[ \t]*(?:(?:export|pub\S*|async) )*(?:def|func|fn|function) {0}\(|"
_DEFINITION += r"^ *(?:public |private )?static [\w<>\[\]]+ {0}\("
_EXTRA = {"py": "extra", "go": "extra int", "rs": "extra: u8", "java": "int extra"}


class Branch(NamedTuple):
    fork_point: str
    tip: str
    head: str


def merged_branches(repo: Repository) -> Iterator[Branch]:
    """Newest first. A squashed branch is found by the number in its subject."""
    for row in repo.text("log", "--first-parent", "-3000", "--format=%P%x00%s").split("\n"):
        parents, subject = row.split("\0")
        tip, head, *_ = (*parents.split(), "", "")
        if not head and (number := re.search(r"\(#(\d+)\)$", subject)):
            head = repo.find_commit(f"refs/pull/{number[1]}/head") or ""
        fork_point = head and repo.merge_base(tip, head)
        if fork_point and fork_point not in (tip, head):
            ours, theirs = (_languages(repo, fork_point, side) for side in (head, tip))
            if ours & theirs:
                yield Branch(fork_point, tip, head)


def _languages(repo: Repository, base: str, head: str) -> set[str]:
    paths = repo.text("diff-tree", "-r", "--name-only", base, head).split("\n")
    return set(filter(None, map(adapter_of, paths)))


def check(workspace: Workspace, branch: Branch) -> Clashes:
    return find_conflicts(snapshot_at(workspace, branch.head), branch.fork_point, branch.tip)


def newly_called(repo: Repository, branch: Branch, user: str) -> list[tuple[str, str]]:
    """The path and name of functions that are called as `name(`, on lines that `user` adds."""
    names: set[tuple[str, str]] = set()
    for piece in repo.text("diff-tree", "-r", "-p", "-U0", branch.fork_point, user).split(
        "\n+++ b/"
    )[1:]:
        path, *lines = piece.split("\n")
        if (adapter := adapter_of(path)) and role_of(path) in ("source", "test"):
            code = "\n".join(re.split(r"""#|//|["'`]""", x)[0] for x in lines if x.startswith("+"))
            names |= {(adapter, name) for name in re.findall(r"(?<![\w.:])(\w{6,})\(", code)}
    found, tree = [], Tree(repo, user)
    for adapter, name in random.Random(user).sample(sorted(names), min(len(names), 4)):
        homes = [
            (path, line)
            for path, lines in tree.lines_holding(f" {name}(").items()
            for line in lines
            if adapter_of(path) == adapter
            if re.match(_DEFINITION.format(name), line.decode(errors="replace"))
        ]
        if len(homes) == 1:
            path, line = homes[0]
            # A bare `name(` calls some other function than a Python method of that name.
            if role_of(path) == "source" and not (path.endswith(".py") and line[:1].isspace()):
                found.append((path, name))
    return found


def broken(source: str, path: str, name: str, kind: str) -> str:
    def edit(header: re.Match[str]) -> str:
        if kind == "rename":
            return f"{header[0][:-1]}Gone("
        extra = _EXTRA.get(path.rpartition(".")[2], "extra: number")
        # More than any call passes, so that no default can make up for them.
        listed = ", ".join(extra.replace("extra", f"extra{n}") for n in range(12))
        return header[0] + listed + ", " * (not source[header.end() :].lstrip().startswith(")"))

    return re.sub(_DEFINITION.format(name), edit, source, count=1)


def plant(workspace: Workspace, branch: Branch, turn: int) -> tuple[bool, str] | None:
    """Whether the conflict is caught, and what it was. None if the branch has no place for one."""
    repo, side, kind = (
        workspace.repo,
        ("head", "tip")[turn % 2],
        ("rename", "parameter")[turn // 2 % 2],
    )
    user, breaker = (branch.tip, branch.head) if side == "head" else (branch.head, branch.tip)
    for path, name in newly_called(repo, branch, user):
        source = (repo.read_object(f"{breaker}:{path}") or b"").decode(errors="replace")
        if (content := broken(source, path, name, kind)) == source:
            continue
        scratch = WorkTree(repo)
        tree = scratch.overlay(breaker, {path: (content.encode(), False)})
        planted = branch._replace(**{side: tree})
        head = snapshot_at(workspace, branch.head).with_tree(Tree(scratch.repo, planted.head))
        found = find_conflicts(head, planted.fork_point, planted.tip)
        if not found.unchecked:
            is_caught = any(each.target.endswith(name) for each in found.conflicts)
            return is_caught, f"{kind} of {path}::{name}, used at {user[:10]}"
    return None


def replay(
    workspace: Workspace, name: str, wanted: int, plants: int
) -> tuple[Counter[str], list[float]]:
    tally: Counter[str] = Counter()
    seconds = []
    for branch in merged_branches(workspace.repo):
        if tally["branches"] == wanted:
            break
        start = time.perf_counter()
        found = check(workspace, branch)
        if found.unchecked:
            tally["unchecked"] += 1
            print(f"{name} {branch.head[:10]}: {found.unchecked}", file=sys.stderr)
            continue
        seconds.append(time.perf_counter() - start)
        tally.update(branches=1, reported=bool(found.conflicts))
        for each in found.conflicts:
            where = f"{name} {branch.tip[:10]}...{branch.head[:10]} {each.path}:{each.line}"
            print(where, conflict(each, None), file=sys.stderr)
        if tally["planted"] < plants and (result := plant(workspace, branch, tally["planted"])):
            tally.update(planted=1, caught=result[0])
            if not result[0]:
                print(f"{name} missed the {result[1]}", file=sys.stderr)
    return tally, seconds


def cells(tallies: Tallies) -> list[int]:
    total = summed(tallies)
    return [total[key] for key in ("branches", "reported", "unchecked", "planted", "caught")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=[project.name for project in WORKED_ON])
    parser.add_argument("--held-out", action="store_true", help="the projects that tuned no rule")
    parser.add_argument("--branches", type=int, default=20, help="of each project")
    parser.add_argument("--plants", type=int, default=4, help="in each project, at most")
    options, results, times = parser.parse_args(), [], []
    held_out = [project.name for project in HELD_OUT]
    for name in held_out if options.held_out else options.projects:
        with tempfile.TemporaryDirectory() as scratch:
            git(clone(options.repos, name), "clone", "-q", "--shared", "--mirror", ".", scratch)
            with cold_workspace(Path(scratch)) as workspace:
                tally, seconds = replay(workspace, name, options.branches, options.plants)
        times += seconds
        results.append((NOT_TUNED if name in held_out else TUNED, name, tally))
    header = ["Projects", "Branches", "False alarms", "Not checked", "Planted", "Caught"]
    print_totals(header, results, cells, each=options.each)
    print(f"Seconds a branch: median {median(times):.2f}, most {max(times):.2f}", file=sys.stderr)


if __name__ == "__main__":
    main()
