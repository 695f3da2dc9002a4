"""Times `release` beside git-cliff on pytest, and counts the GitHub requests of 500 pull requests.

Both tools run with no network, and ours with no model, no API comparison and an empty cache; a
rerun finds the earlier authors in the cache.
Start-up is included. Runs alternate, and the best of each is shown.
"""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.support import (
    RIPPLENOTE,
    Measure,
    arguments,
    clone,
    git,
    measure,
    print_table,
    tool_environment,
)
from tests.rigs.github import FakeGitHub

OURS = (*RIPPLENOTE, "release", "--no-model", "--no-compare-api")
PULLS = 500


def race(repo: Path, ours: Sequence[str], theirs: Sequence[str], runs: int) -> list[list[str]]:
    """The figures of a first run, and of a rerun."""
    cliff = tool_environment("git-cliff", "git-cliff==2.14.2") / "git-cliff"
    first, again, peer = [], [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            for results in (first, again):
                results.append(measure((*OURS, *ours), repo, {"RIPPLENOTE_CACHE_DIR": cache}))
        peer.append(measure((cliff, "--offline", *theirs), repo))
    return [figures(first, peer), figures(again, peer)]


def figures(mine: Sequence[Measure], peer: Sequence[Measure]) -> list[str]:
    row = []
    for clock in ("cpu", "wall"):
        a, b = (min(getattr(run, clock) for run in side) for side in (mine, peer))
        row += [f"{a:.2f} s", f"{b:.2f} s", f"{a / b:.2f}"]
    return row


def count_requests(style: str, commits_each: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        repo = Path(folder, "repo")
        git(Path(folder), "init", "-q", "-b", "main", "repo")
        shas = make_history(repo, 1 + PULLS * commits_each)
        git(repo, "tag", "v1.0.0", shas[0])
        git(repo, "tag", "v1.1.0", shas[-1])
        with FakeGitHub(repo) as github:
            for number in range(1, PULLS + 1):
                own = shas[1 + (number - 1) * commits_each :][:commits_each]
                github.merged_pull(own, f"fix: case {number}", number=number)
            environment = {**github.environment(), "RIPPLENOTE_CACHE_DIR": f"{folder}/cache"}
            output = measure((*OURS, "v1.1.0", "--format", "json"), repo, environment).output
            found = sum(bool(entry["pr"]) for entry in json.loads(output)["entries"])
            return [style, len(shas) - 1, found, len(github.requests)]


def make_history(repo: Path, length: int) -> list[str]:
    stream = "".join(
        f"commit refs/heads/main\ncommitter A <a@example.invalid> {1_700_000_000 + n} +0000\n"
        f"data <<END\nwork {n}\nEND\nM 644 inline a.c\ndata <<END\n{n}\nEND\n"
        for n in range(length)
    )
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo, input=stream.encode(), check=True)
    return git(repo, "rev-list", "--reverse", "main").split()


def main() -> None:
    repo = clone(arguments(__doc__).parse_args().repos, "pytest")
    size = git(repo, "rev-list", "--count", "8.3.0..8.4.0")
    every, _ = race(repo, ["--all"], [], runs=2)
    one, rerun = race(repo, ["8.4.0", "--from", "8.3.0"], ["8.3.0..8.4.0"], runs=7)
    print_table(
        ("pytest", "CPU", "git-cliff", "Ratio", "Wall", "git-cliff", "Ratio"),
        [["Every tag", *every], [f"{size} commits", *one], [f"{size} commits, rerun", *rerun]],
    )
    print_table(
        ("Merged by", "Commits", "Pull requests found", "Requests"),
        [count_requests("squash", 1), count_requests("rebase", 3)],
    )


if __name__ == "__main__":
    main()
