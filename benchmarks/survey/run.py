"""Runs summary, message and release on a seeded sample of real history, and counts the faults
that need no judge. The outputs are saved, so that `diff -r` compares two runs.
"""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks.support import DOWNLOADS, RIPPLENOTE, arguments, clone
from benchmarks.survey.cases import Runner, Tally
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON, Project
from benchmarks.survey.sample import draw_pulls, draw_releases, pinned_clone
from benchmarks.totals import NOT_TUNED, TUNED, print_totals, worst

HEADER = (
    *("Projects", "PRs", "Releases", "Crashes", "Files not parsed", "Own imports resolved"),
    *("Stale calls", "Majors", "Disagreements", "CPU, s", "Slowest, s", "Peak MB"),
)
_RATIOS = ("CPU ratio", "Slowest ratio", "Worst project")


@dataclass
class Result:
    name: str
    pulls: int
    releases: int
    tally: Tally
    unparsed: list[str] = field(default_factory=list)
    imports: int = 0
    unresolved: list[str] = field(default_factory=list)

    def faults(self) -> dict[str, list[str]]:
        tally = self.tally
        return {
            "crash": tally.crashes,
            "not parsed": self.unparsed,
            "not resolved": self.unresolved,
            "stale call": tally.stale_calls,
            "major": tally.majors,
            "disagreement": tally.disagreements,
        }


def survey(options: Namespace, project: Project) -> Result:
    out = options.out / project.name
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        repo = pinned_clone(clone(options.repos, project.name), project, Path(scratch))
        seed = f"{options.seed} {project.slug}"
        pulls = draw_pulls(repo, seed, options.pulls)
        tags = draw_releases(repo, seed, options.releases)
        command = [options.command] if options.command else RIPPLENOTE
        runner = Runner(command, repo, out, Tally(), options.beside)
        for pull in pulls:
            runner.pull(pull)
        for tag in tags:
            runner.release(tag)
        result = Result(project.name, len(pulls), len(tags), runner.tally)
        if not options.command and not options.outputs_only:
            from benchmarks.survey.imports import own_imports
            from benchmarks.survey.parsing import unparsed_files

            result.unparsed = unparsed_files(repo, project.commit)
            result.imports, result.unresolved = own_imports(repo, project.commit)
    lines = [f"{kind}: {line}\n" for kind, found in result.faults().items() for line in found]
    (out / "faults.txt").write_text("".join(lines), encoding="utf-8")
    slowest = max(result.tally.cpu, key=result.tally.cpu.__getitem__, default="")
    print(f"{project.name}: {len(lines)} to look at; slowest is {slowest}", file=sys.stderr)
    return result


def cells(by_name: Mapping[str, Result]) -> list[object]:
    results = by_name.values()

    def total(kind: str) -> int:
        return sum(len(result.faults()[kind]) for result in results)

    imports = sum(result.imports for result in results)
    cpu = [seconds for result in results for seconds in result.tally.cpu.values()]
    rival = [seconds for result in results for seconds in result.tally.rival_cpu]
    tallies = {result.name: result.tally for result in results if result.tally.rival_cpu}
    each = {name: sum(own.cpu.values()) / sum(own.rival_cpu) for name, own in tallies.items()}
    return [
        sum(result.pulls for result in results),
        sum(result.releases for result in results),
        *map(total, ("crash", "not parsed")),
        f"{1 - total('not resolved') / imports:.1%}" if imports else "",
        *map(total, ("stale call", "major", "disagreement")),
        f"{sum(cpu):.0f}",
        f"{max(cpu, default=0):.1f}",
        f"{max(result.tally.peak_mb for result in results):.0f}",
        *([f"{sum(cpu) / sum(rival):.2f}", f"{max(cpu) / max(rival):.2f}"] if rival else []),
        *([worst(each, ".2f", max)] if rival else []),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", help="only these projects")
    parser.add_argument("--out", type=Path, default=DOWNLOADS / "survey", help="for the outputs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pulls", type=int, default=8, help="how many of each project")
    parser.add_argument("--releases", type=int, default=3, help="how many of each project")
    parser.add_argument("--command", help="another release's `ripplenote`, to compare with")
    parser.add_argument("--beside", help="another release's `ripplenote`, to time on each case")
    parser.add_argument("--outputs-only", action="store_true", help="read no whole repository")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := set(options.names) - {project.name for project in (*WORKED_ON, *HELD_OUT)}:
        parser.error(f"{', '.join(sorted(unknown))}: no such project in the corpus")
    results = []
    # A new process for each project, or a command's peak memory would count its parent's.
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        for label, projects in ((TUNED, WORKED_ON), (NOT_TUNED, HELD_OUT)):
            chosen = [p for p in projects if p.name in options.names or not options.names]
            results += [(label, r.name, r) for r in pool.map(partial(survey, options), chosen)]
    print_totals((*HEADER, *(_RATIOS if options.beside else ())), results, cells, each=options.each)
    print(f"The outputs, and each project's faults.txt, are in {options.out}", file=sys.stderr)
