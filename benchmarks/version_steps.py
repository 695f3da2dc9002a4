"""The suggested version beside the real one, on many releases, with no code read."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.published.hiding import hidden
from benchmarks.published.projects import GROUPS, last_finals
from benchmarks.support import arguments, clone
from benchmarks.totals import print_totals, worst
from benchmarks.workspaces import cold_workspace
from ripplenote.release.ancestry import LoadedHistory
from ripplenote.release.build import _Builder
from ripplenote.release.span import Spans
from ripplenote.release.versions import parse_version

_GROUPS = {
    **GROUPS,
    "Unseen, run once": dict.fromkeys(("urllib3", "pipx", "koa", "hono", "fd"), ("v?", "")),
}


def verdicts(folder: Path, prefix: str, changelog: str, last: int) -> list[tuple[bool, ...]]:
    """For each release: whether we are right, whether none seemed due, whether it is a patch."""
    with cold_workspace(folder) as workspace, hidden(changelog):
        settings = workspace.settings
        settings = replace(settings, release=replace(settings.release, compare_api=False))
        spans = Spans(workspace.repo, LoadedHistory(workspace.repo))
        tags = filter(None, (spans.release(tag) for tag, _ in last_finals(folder, prefix, last)))
        chosen = [span for span in map(spans.of_tag, tags) if span.previous]
        releases = _Builder(replace(workspace, settings=settings), spans, None).build(chosen)
    rows = [(parse_version(x.version or ""), parse_version(x.next_version), x) for x in releases]
    return [
        (
            real.key == ours.key,
            release.bump == "none" and real.key != ours.key,
            any(real.numbers[2:]),
        )
        for real, ours, release in rows
        if real and ours
    ]


def cells(found: Mapping[str, list[tuple[bool, ...]]]) -> list[object]:
    every = [verdict for own in found.values() for verdict in own]
    shares = (f"{mean(column):.0%}" for column in zip(*every, strict=True))
    right = {name: mean(row[0] for row in own) for name, own in found.items() if own}
    return [len(every), *shares, worst(right, ".0%")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", help="only these")
    parser.add_argument("--last", type=int, default=15, help="final releases of each project")
    options = parser.parse_args()
    results = (
        (group, name, verdicts(clone(options.repos, name), *project, options.last))
        for group, projects in _GROUPS.items()
        for name, project in projects.items()
        if name in (options.projects or projects)
    )
    header = ("Projects", "Releases", "Version right", "None seemed due", "Were patches")
    print_totals((*header, "Least right"), results, cells, each=options.each)


if __name__ == "__main__":
    main()
