"""Our notes, with no model and with the changelog and fragments hidden, beside the real ones."""

import re
from collections import Counter

from benchmarks.published.hiding import hidden, is_log
from benchmarks.published.items import Text, are_same, numbers_in, published_items
from benchmarks.published.projects import GROUPS, PROJECTS, changelog_of, last_finals
from benchmarks.support import arguments, clone, git
from benchmarks.totals import Tallies, print_totals, summed, worst_share
from benchmarks.workspaces import cold_workspace
from ripplenote.release.build import build_release
from ripplenote.release.values import Release
from ripplenote.release.versions import Version, parse_version
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.lines import Line, blocks_of
from ripplenote.writing.notes.markup import Markup
from ripplenote.writing.notes.rewording import Wording

HEADER = (
    *("Projects", "Releases", "Real items", "Appear", "Worst", "Unfolded"),
    *("Visible lines", "Extra", "Worst", "Version right", "Were patches"),
)


def as_text(workspace: Workspace, line: Line, changelog: str) -> Text:
    numbers, wrote = set(numbers_in(line.references)), []
    for entry in line.entries:
        repo = workspace.repo.root
        numbers |= numbers_in(git(repo, "show", "-s", "--format=%s", *entry.commits))
        numbers |= set(re.findall(r"(?i)(?:fix|clos|resolv)\w*:? #(\d+)", entry.body))
        numbers |= {str(entry.pr), *(sha[:7] for sha in entry.commits)}
        ends = (f"{entry.commits[0]}^", entry.commits[0])
        logs = [p for p in git(repo, "diff", "--name-only", *ends).split() if is_log(p, changelog)]
        added = re.findall(r"(?m)^\+(.*)", git(repo, "diff", *ends, "--", *logs)) if logs else []
        # One who writes a whole section is not the author of its changes.
        if sum(row.startswith(("- ", "* ")) for row in added) <= 5 and len(logs) <= 5:
            wrote += added
            numbers |= set(re.findall(r"/(\d+)\.", " ".join(logs)))
    return Text(line.text, frozenset(numbers), " ".join(" ".join(wrote).split()))


def score(
    workspace: Workspace, release: Release, version: Version, path: str
) -> tuple[Counter[str], list[str]]:
    items = published_items(workspace.repo.root, path, version)
    blocks = blocks_of(release, Wording(), Markup())
    lines = [(as_text(workspace, line, path), block) for block in blocks for line in block.lines]
    suggested = parse_version(release.next_version)
    counts = Counter(releases=1, items=len(items))
    counts["right"] = int(bool(suggested and suggested.key == version.key))
    counts["patches"] = int(any(version.numbers[2:]))
    details = [f"## {workspace.repo.root.name} {release.tag}: suggested {release.next_version}"]
    for item in items:
        places = [block for line, block in lines if are_same(item, line)]
        counts["appear"] += bool(places)
        counts["unfolded"] += any(not block.folded for block in places)
        if all(block.folded for block in places):
            details.append(f"- {places[0].title if places else 'MISSING'}: {item.said[:140]}")
    for line, block in lines:
        if not block.folded:
            is_kept = any(are_same(item, line) for item in items)
            counts.update(visible=1, noise=not is_kept)
            details += [] if is_kept else [f"+ {block.title}: {line.said[:140]}"]
    return counts, details


def cells(tallies: Tallies) -> list[object]:
    counts = summed(tallies)

    def share(part: str, whole: str) -> str:
        return f"{counts[part] / (counts[whole] or 1):.0%}"

    return [
        *(counts["releases"], counts["items"], share("appear", "items")),
        *(worst_share(tallies, "appear", "items"), share("unfolded", "items"), counts["visible"]),
        *(share("noise", "visible"), worst_share(tallies, "noise", "visible", max)),
        *(counts["right"], counts["patches"]),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=list(PROJECTS), help="only these")
    parser.add_argument("--last", type=int, default=3, help="final releases of each project")
    parser.add_argument("--list", action="store_true", help="print every difference")
    options = parser.parse_args()
    results, details = [], []
    for group, projects in GROUPS.items():
        for name in (name for name in projects if name in options.projects):
            folder, (prefix, _) = clone(options.repos, name), projects[name]
            counts: Counter[str] = Counter()
            with cold_workspace(folder) as workspace:
                for tag, version in last_finals(folder, prefix, options.last):
                    path = changelog_of(name, version)
                    with hidden(path):
                        release = build_release(workspace, tag)
                    scored, differences = score(workspace, release, version, path)
                    counts.update(scored)
                    details += differences
            results.append((group, name, counts))
    print_totals(HEADER, results, cells, each=options.each)
    if options.list:
        print("\n".join(details))


if __name__ == "__main__":
    main()
