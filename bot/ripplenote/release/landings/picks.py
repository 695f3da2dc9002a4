"""Matches cherry-picks with their originals: by number, by the `-x` line, or by patch."""

from collections import defaultdict
from collections.abc import Sequence

from ripplenote.git.history import Commit
from ripplenote.git.patches import Patches
from ripplenote.release.landings.claims import comparable
from ripplenote.release.landings.landing import Landing
from ripplenote.release.values import LeftOut

_SHORT = 7


def drop_released(
    ours: list[Landing],
    released: Sequence[Landing],
    patches: Patches,
    previous: str,
    *,
    reworded: bool,
) -> tuple[list[Landing], list[LeftOut]]:
    """Take out what `released`, the previous release's own side of the history, already holds.

    `reworded` also looks for copies under other subjects, which is worth its cost only where
    copying is how changes get across.
    """
    numbers = {landing.pr for landing in released if landing.pr}
    marks = {sha[:_SHORT] for other in released for sha in other.shas + other.picked_from}

    def named(landing: Landing) -> bool:
        return (
            landing.pr in numbers
            or (
                len(landing.authored) == 1
                and any(sha[:_SHORT] in marks for sha in landing.picked_from)
            )
            or (landing.units[0].is_merge and landing.commits[0].sha[:_SHORT] in marks)
            or all(commit.sha[:_SHORT] in marks for commit in landing.authored)
        )

    open_cases = [landing for landing in ours if not named(landing)]
    # What names its own original has been matched, or belongs to another range.
    unexplained = [other for other in released if not (other.picked_from or other.backport_pr)]
    copies = _pieces(unexplained)
    suspects = _could_hold(open_cases, copies, patches) if reworded else open_cases
    twins = _twins(_pieces(suspects), copies, patches, reworded)
    kept = [
        landing
        for landing in open_cases
        if not any(all(c.sha in twins for c in part) for part in (landing.units, landing.authored))
    ]
    keep = set(map(id, kept))
    reason = f"already released in {previous}, as a cherry-pick"
    return kept, [landing.leave_out(reason) for landing in ours if id(landing) not in keep]


def trace_originals(
    ours: list[Landing], elsewhere: Sequence[Landing], patches: Patches
) -> list[Landing]:
    """Give each cherry-pick with no number the pull request of its original in `elsewhere`."""
    sources = [landing for landing in elsewhere if landing.pr]
    owners = {commit.sha: landing for landing in sources for commit in landing.commits}
    by_mark = {sha[:_SHORT]: landing for sha, landing in owners.items()}

    def by_message(landing: Landing) -> Landing | None:
        marks = (sha[:_SHORT] for sha in landing.picked_from)
        return next((by_mark[mark] for mark in marks if mark in by_mark), None)

    silent = [landing for landing in ours if not landing.pr and not by_message(landing)]
    twins = _twins(_pieces(silent), _pieces(sources), patches, reworded=True)
    traced = []
    for landing in ours:
        source = by_message(landing) or owners.get(twins.get(landing.commits[0].sha, ""))
        if source and not landing.pr:
            origin = landing.picked_from or (source.commits[0].sha,)
            landing = landing._replace(pr=source.pr, title=source.title, picked_from=origin)
        traced.append(landing)
    return traced


def _pieces(landings: Sequence[Landing]) -> list[Commit]:
    """A pull request can be picked whole, or commit by commit."""
    return list({c.sha: c for each in landings for c in each.units + each.authored}.values())


def _could_hold(landings: list[Landing], copies: list[Commit], patches: Patches) -> list[Landing]:
    """Those that touch all the files of some copy. This spares reading each one's commits."""
    if not copies:
        return []
    patches.load([*copies, *(unit for landing in landings for unit in landing.units)])
    shapes = {frozenset(patches.paths(copy)) for copy in copies} - {frozenset()}
    touched = ({path for unit in each.units for path in patches.paths(unit)} for each in landings)
    return [
        landing
        for landing, paths in zip(landings, touched, strict=True)
        if any(map(paths.issuperset, shapes))
    ]


def _twins(
    ours: list[Commit], theirs: list[Commit], patches: Patches, reworded: bool
) -> dict[str, str]:
    """For each of `ours` that has one, a commit of `theirs` with the same patch."""
    if not ours or not theirs:
        return {}

    # Patches are dear. A copy touches the same files, and keeps the subject unless `reworded`.
    def trait(commit: Commit) -> str:
        return "" if reworded else comparable(commit.subject)

    shared = set(map(trait, ours)) & set(map(trait, theirs))
    ours, theirs = ([c for c in side if trait(c) in shared] for side in (ours, theirs))
    patches.load(ours + theirs)
    rivals = defaultdict(list)
    for commit in filter(patches.paths, theirs):
        rivals[trait(commit), patches.paths(commit)].append(commit)
    return {
        commit.sha: rival.sha
        for commit in ours
        for rival in rivals.get((trait(commit), patches.paths(commit)), ())
        if patches.identity(rival) == patches.identity(commit)
    }
