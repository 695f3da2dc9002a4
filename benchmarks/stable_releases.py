"""How many minor and patch releases are told that they break what they offer."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from benchmarks.support import arguments, clone, git
from benchmarks.totals import NOT_TUNED, TUNED, Tallies, print_totals, summed, worst_share
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.ranges import Range
from ripplenote.writing.phrases import reason

# The prefix of each project's tags.
TUNED_ON = {
    **dict.fromkeys(("click", "flask", "pytest", "scrapy", "poetry"), ""),
    **dict.fromkeys(("pydantic", "mealie", "netbox", "vite", "zod", "cli", "clap"), "v"),
    "gson": "gson-parent-",
}
HELD_OUT = {
    "aiohttp": "v",
    "hatch": "hatch-v",
    "django-oscar": "",
    "changesets": "@changesets/cli@",
    "glow": "v",
}
PREFIXES = TUNED_ON | HELD_OUT


def stable_steps(folder: Path, prefix: str) -> list[tuple[str, str]]:
    """Each release after the one before it, within one major version from 1 on. Newest first."""
    tags = git(folder, "tag", "--list", f"{prefix}*", "--sort=-version:refname").split()
    stable = re.compile(rf"{re.escape(prefix)}([1-9]\d*)(\.\d+)+")
    found = [match for tag in tags if (match := stable.fullmatch(tag))]
    return [(old[0], new[0]) for new, old in pairwise(found) if old[1] == new[1]]


def cells(tallies: Tallies) -> list[object]:
    total = summed(tallies)
    counts = (total[key] for key in ("releases", "majors", "quiet"))
    return [*counts, worst_share(tallies, "majors", "releases", max)]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=PREFIXES, help="only these")
    parser.add_argument("--last", type=int, default=10, help="releases of each project")
    parser.add_argument("--list", action="store_true", help="print every promised break")
    options = parser.parse_args()
    results, lines = [], []
    for name in options.projects:
        folder = clone(options.repos, name)
        steps = stable_steps(folder, PREFIXES[name])[: options.last]
        with cold_workspace(folder) as workspace:
            found = {
                new: Range(
                    workspace, workspace.repo.commit(old), workspace.repo.commit(new)
                ).breaks()
                for old, new in steps
            }
        promised = [
            (tag, each) for tag, breaks in found.items() for each in breaks if each.promised
        ]
        majors = {tag for tag, _ in promised}
        quiet = {tag for tag, breaks in found.items() if breaks} - majors
        tally = Counter(releases=len(steps), majors=len(majors), quiet=len(quiet))
        results.append((TUNED if name in TUNED_ON else NOT_TUNED, name, tally))
        lines += [
            f"- {name} {tag}: `{each.name}` {reason(each.difference)}" for tag, each in promised
        ]
    header = ["Projects", "Releases", "Major suggested", "Only a quiet note", "Most majors"]
    print_totals(header, results, cells, each=options.each)
    if options.list:
        print("\n".join(lines))


if __name__ == "__main__":
    main()
