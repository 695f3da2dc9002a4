"""Lists the API breaks found between real releases, to be read, and what finding them costs."""

import time
from collections.abc import Mapping

from benchmarks.support import arguments, clone
from benchmarks.totals import print_totals
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.ranges import Range
from ripplenote.writing.phrases import reason

# Patch releases should have no breaks; the others announce theirs in a changelog.
RELEASES = {
    "click": [("8.1.8", "8.2.0"), ("8.2.0", "8.2.1"), ("8.3.0", "8.3.3"), ("8.4.0", "8.4.2")],
    "flask": [("2.2.5", "2.3.0"), ("2.3.0", "2.3.3"), ("3.0.0", "3.0.3"), ("3.1.0", "3.1.3")],
    "pytest": [("8.3.0", "8.3.5"), ("8.4.2", "9.0.0"), ("9.0.0", "9.0.3")],
    "fastapi": [("0.115.0", "0.115.14"), ("0.116.0", "0.120.0")],
    "httpx": [("0.27.2", "0.28.0")],
    "poetry": [("2.1.1", "2.1.2")],
}


def cells(results: Mapping[str, tuple[int, int, float]]) -> list[object]:
    promised, unpromised, seconds = zip(*results.values(), strict=True)
    return [len(results), sum(promised), sum(unpromised), f"{max(seconds):.1f}"]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--list", action="store_true", help="print every break")
    options = parser.parse_args()
    results, lines = [], []
    for name, pairs in RELEASES.items():
        for old, new in pairs:
            with cold_workspace(clone(options.repos, name)) as workspace:
                repo, start = workspace.repo, time.process_time()
                found = Range(workspace, repo.commit(old), repo.commit(new)).breaks()
                seconds = time.process_time() - start
            promised = sum(item.promised for item in found)
            step = "Patch" if old.split(".")[:2] == new.split(".")[:2] else "Minor or major"
            result = (promised, len(found) - promised, seconds)
            results.append((step, f"{name} {old}..{new}", result))
            for item in found:
                mark = "" if item.promised else " (unpromised)"
                lines.append(f"- {name} {new}: `{item.name}` {reason(item.difference)}{mark}")
    header = ["Step", "Pairs of releases", "Breaks", "Unpromised", "Slowest, CPU s"]
    print_totals(header, results, cells, each=options.each)
    if options.list:
        print("\n".join(lines))


if __name__ == "__main__":
    main()
