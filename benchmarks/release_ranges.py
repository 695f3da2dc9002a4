"""Checks the last tags of real projects: the previous tag, and that each commit is placed once.

The expected previous tag is worked out here from git and `packaging` alone: the highest lower
version, final for a final, that had been tagged by then.
"""

import json
import re
from collections import Counter
from pathlib import Path

from packaging.version import InvalidVersion, Version

from benchmarks.support import RIPPLENOTE, arguments, clone, git, measure
from benchmarks.totals import Tallies, print_totals, summed

PROJECTS = ("pytest", "fastapi", "flask", "vite", "click", "griffe")

Tag = tuple[str, str, Version]  # Name, package and version.


def version_tags(repo: Path) -> list[Tag]:
    """In the order that they were made."""
    tags = []
    for name in git(repo, "tag", "--sort=creatordate").split():
        package, _, version = name.rpartition("@")
        try:
            tags.append((name, package, Version(version)))
        except InvalidVersion:
            continue
    return tags


def expected_previous(tag: Tag, earlier: list[Tag]) -> str | None:
    _, package, version = tag
    lower = [
        (other, name)
        for name, its_package, other in earlier
        if its_package == package and other < version
        if version.is_prerelease or not other.is_prerelease
        if version.is_devrelease or not other.is_devrelease
    ]
    return max(lower)[1] if lower else None


def check(repo: Path, last: int) -> tuple[Counter[str], list[str]]:
    tags = version_tags(repo)
    tally = Counter(tags=min(last, len(tags)))
    misses = []
    for place in range(max(len(tags) - last, 0), len(tags)):
        name = tags[place][0]
        command = (*RIPPLENOTE, "release", name, "--no-compare-api", "--format", "json")
        found = json.loads(measure(command, repo).output)
        previous, expected = found["previous_tag"], expected_previous(tags[place], tags[:place])
        tally["right"] += previous == expected
        if previous != expected:
            misses.append(f"{repo.name} {name}: starts from {previous}, expected {expected}")
        in_range = git(repo, "rev-list", f"{previous}..{name}" if previous else name).split()
        explained = [item for item in found["left_out"] if re.search(r"\w", item["reason"])]
        placed = [sha for item in found["entries"] + explained for sha in item["commits"]]
        tally["whole"] += sorted(placed) == sorted(in_range)
        tally["commits"] += len(in_range)
        tally["entries"] += len(found["entries"])
        tally["left_out"] += sum(len(item["commits"]) for item in explained)
    return tally, misses


def cells(tallies: Tallies) -> list[int]:
    total = summed(tallies)
    return [total[key] for key in ("tags", "right", "whole", "commits", "entries", "left_out")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--last", type=int, default=10, help="how many tags of each project")
    parser.add_argument("projects", nargs="*", default=PROJECTS)
    options = parser.parse_args()
    results = {name: check(clone(options.repos, name), options.last) for name in options.projects}
    header = ("Projects", "Tags", "Previous tag right", "Each commit once", "Commits", "Entries")
    tallies = (("All", name, tally) for name, (tally, _) in results.items())
    print_totals((*header, "Left out"), tallies, cells, each=options.each)
    print(*(miss for _, misses in results.values() for miss in misses), sep="\n")


if __name__ == "__main__":
    main()
