"""Route findings beside a diff of the OpenAPI documents that the running applications give."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.routes.applications import APPLICATIONS, Application, document
from benchmarks.routes.documents import Difference, Json, compare, compare_operations, key_of
from benchmarks.support import arguments, clone
from benchmarks.totals import NOT_TUNED, TUNED, Tallies, print_totals, summed
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.values import Contract, Detail
from ripplenote.analysis.ranges import Range
from ripplenote.writing.contracts.routes import route_detail

# What the documents must show for a detail to be true. They can show none of the other details.
_EVIDENCE = {
    "STATUS": ["status"],
    "PAGED": ["output type"],
    "OUTPUT_REMOVED": ["output removed"],
    "OUTPUT_TYPE": ["output type", "output choices"],
    "OUTPUT_ADDED": ["output added"],
    "OUTPUT_CHOICE_ADDED": ["output choices"],
    "OUTPUT_CHOICE_REMOVED": ["output choices"],
    "LOGIN_REQUIRED": ["login"],
    "LOGIN_DROPPED": ["login"],
    "DEPRECATED": ["deprecated"],
    "BODY_REMOVED": ["input removed"],
    "BODY_REQUIRED": ["input added", "input required"],
    "BODY_ADDED": ["input added"],
    "MEDIA": ["input moved"],
    "INPUT_REMOVED": ["input removed"],
    "INPUT_REQUIRED": ["input added", "input required"],
    "INPUT_MOVED": ["input moved"],
    "INPUT_TYPE": ["input type", "input choices"],
    "INPUT_CHOICE_REMOVED": ["input choices"],
    "INPUT_CHOICE_ADDED": ["input choices"],
    "INPUT_LIMIT": ["input limit"],
    "INPUT_LIMIT_LIFTED": ["input limit"],
    "INPUT_DEFAULT": ["input default"],
    "INPUT_ADDED": ["input added"],
    "INPUT_OPTIONAL": ["input optional"],
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--list", action="store_true", help="print each finding, and each miss")
    parser.add_argument("--only", nargs="+", metavar="COMMIT", help="only these of the commits")
    options = parser.parse_args()
    results = []
    for application in APPLICATIONS:
        repo = clone(options.repos, application.name)
        for group, commits in ((TUNED, application.commits), (NOT_TUNED, application.held_out)):
            total: Counter[str] = Counter()
            for commit in commits.split():
                if not options.only or commit in options.only:
                    for tally, line in _judge(application, repo, commit):
                        total[tally] += 1
                        if options.list and line:
                            print(commit, tally, line, file=sys.stderr)
            results.append((group, application.name, total))
    header = ["Sample", "Commits", "Findings", "False", "Not checkable", "Breaking routes found"]
    print_totals([*header, "Other changed routes found"], results, cells, each=options.each)


def cells(tallies: Tallies) -> list[object]:
    total = summed(tallies)
    findings = total["true"] + total["false"] + total["unchecked"]
    shares = (
        f"{total[f'{kind} found']} of {total[f'{kind} found'] + total[f'{kind} missed']}"
        for kind in ("breaking", "other")
    )
    return [total["commit"], findings, total["false"], total["unchecked"], *shares]


def _judge(application: Application, repo: Path, commit: str) -> Iterator[tuple[str, str]]:
    """What to count, each with a line for `--list`."""
    old, new = (document(application, repo, rev) for rev in (f"{commit}^", commit))
    truth = compare(old, new)
    with cold_workspace(repo) as workspace:
        base, head = map(workspace.repo.commit, (f"{commit}^", commit))
        contracts = Range(workspace, base, head).contracts()
    found = {key_of(item.name): item for item in contracts if item.kind == "route"}
    yield "commit", ""
    for key, item in found.items():
        verdict, doubts = _verdict(item, truth.get(key, set()), old, new)
        yield verdict, f"{item.name} {route_detail(item)} {doubts or ''}"
    for key, differences in sorted(truth.items()):
        breaks = sorted(each for each in differences if each.breaking)
        is_found = key in found and (found[key].breaking or not breaks)
        tally = f"{'breaking' if breaks else 'other'} {'found' if is_found else 'missed'}"
        yield tally, "" if is_found else f"{key} {(breaks or sorted(differences))[:3]}"


def _verdict(
    found: Contract, truth: set[Difference], old: Json, new: Json
) -> tuple[str, list[Detail]]:
    """With the details that the documents deny."""
    if found.change != "changed" and found.change not in {each.what for each in truth}:
        return "false", []
    for origin in (item.old for item in found.details if item.kind is RouteAspect.MOVED_FROM):
        truth = compare_operations(old, _operation(old, origin), new, _operation(new, found.name))
    checked = [item for item in found.details if item.kind.name in _EVIDENCE]
    if denied := [item for item in checked if not _is_shown(item, truth)]:
        return "false", denied
    return "true" if checked or found.change != "changed" else "unchecked", []


def _is_shown(detail: Detail, truth: set[Difference]) -> bool:
    return any(
        each.what in _EVIDENCE[detail.kind.name] and (each.breaking or not detail.breaking)
        for each in truth
        if each.name == detail.name
    )


def _operation(source: Json, route: str) -> Json:
    method, url = key_of(route).split(" ", 1)
    paths = (item for path, item in source["paths"].items() if key_of(path) == url)
    return next((item[method.lower()] for item in paths if method.lower() in item), _NOTHING)


_NOTHING: Json = {"responses": {"": {}}}

if __name__ == "__main__":
    main()
