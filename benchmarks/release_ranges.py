"""Checks the last tags of real projects: the previous tag, and that each commit is placed once.

The expected previous tag is worked out here from git and `packaging` alone: the highest lower
version, final for a final, that had been tagged by then.
"""

import json
import re
from pathlib import Path

from packaging.version import InvalidVersion, Version

from benchmarks.support import RIPPLENOTE, arguments, clone, git, measure, print_table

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


def check(repo: Path, last: int) -> tuple[list[object], list[str]]:
    tags = version_tags(repo)
    right = whole = commits = entries = left_out = 0
    misses = []
    for place in range(max(len(tags) - last, 0), len(tags)):
        name = tags[place][0]
        command = (*RIPPLENOTE, "release", name, "--no-compare-api", "--format", "json")
        found = json.loads(measure(command, repo).output)
        previous, expected = found["previous_tag"], expected_previous(tags[place], tags[:place])
        right += previous == expected
        if previous != expected:
            misses.append(f"{repo.name} {name}: starts from {previous}, expected {expected}")
        in_range = git(repo, "rev-list", f"{previous}..{name}" if previous else name).split()
        explained = [item for item in found["left_out"] if re.search(r"\w", item["reason"])]
        placed = [sha for item in found["entries"] + explained for sha in item["commits"]]
        whole += sorted(placed) == sorted(in_range)
        commits += len(in_range)
        entries += len(found["entries"])
        left_out += sum(len(item["commits"]) for item in explained)
    total = min(last, len(tags))
    return [repo.name, f"{right}/{total}", f"{whole}/{total}", commits, entries, left_out], misses


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--last", type=int, default=10, help="how many tags of each project")
    parser.add_argument("projects", nargs="*", default=PROJECTS)
    options = parser.parse_args()
    results = [check(clone(options.repos, name), options.last) for name in options.projects]
    print_table(
        ("Project", "Previous tag right", "Each commit once", "Commits", "Entries", "Left out"),
        (row for row, _ in results),
    )
    print(*(miss for _, misses in results for miss in misses), sep="\n")


if __name__ == "__main__":
    main()
