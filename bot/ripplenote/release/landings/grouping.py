"""Finds the landings in a range from its shape and its messages.

The first-parent line is read oldest first. A merge that is a pull request takes the commits that
it brought in. Any other merge, and a pull request that only carries a branch over, is opened up
and its side read in the same way, since pull requests hide there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ripplenote.git.history import Commit
from ripplenote.release.landings.claims import (
    ADVISORY_SUBJECTS,
    Claim,
    is_long_lived,
    is_sync,
    read_claim,
)
from ripplenote.release.landings.landing import Landing
from ripplenote.release.values import LeftOut

_MAX_NESTING = 100


@dataclass
class Grouping:
    landings: list[Landing] = field(default_factory=list)  # Oldest first.
    merges: list[LeftOut] = field(default_factory=list)


def group(commits: Sequence[Commit], landed: Mapping[str, int] | None = None) -> Grouping:
    """`commits` are newest first. `landed` has the pull requests that GitHub says they landed."""
    return _Grouper(landed or {}).group(commits, 0)


class _Grouper:
    def __init__(self, landed: Mapping[str, int]) -> None:
        self._landed = landed

    def group(self, commits: Sequence[Commit], depth: int) -> Grouping:
        result = Grouping()
        places = {commit.sha: place for place, commit in enumerate(commits)}
        unread = {commit.sha: commit for commit in commits}
        for tip in commits:
            if tip.sha not in unread:
                continue
            for commit in reversed(_take_first_parents(tip, unread)):
                if commit.is_merge:
                    side = _take_reachable(commit.parents[1:], unread)
                    side.sort(key=lambda member: places[member.sha])
                    self._add_merge(commit, side, result, depth)
                else:
                    result.landings.append(_landing(commit, [], self._claim(commit)))
        return result

    def _add_merge(self, commit: Commit, side: list[Commit], result: Grouping, depth: int) -> None:
        claim = self._claim(commit)
        carrier = claim.pr is None or not side or is_sync(claim.title)
        sealed = depth >= _MAX_NESTING or commit.subject.startswith(ADVISORY_SUBJECTS)
        if not sealed and (carrier or self._holds_pull_requests(claim, side)):
            inner = self.group(side, depth + 1)
            direct = [landing for landing in inner.landings if not landing.pr]
            result.merges += inner.merges
            if carrier or not direct or is_long_lived(claim.branch):
                result.landings += inner.landings
                reason = "merges a branch, whose changes are listed on their own"
                result.merges.append(LeftOut((commit.sha,), reason, claim.pr))
                return
            result.landings += [landing for landing in inner.landings if landing.pr]
            own = [member for landing in reversed(direct) for member in landing.commits]
            units = tuple(unit for landing in direct for unit in landing.units)
            result.landings.append(_landing(commit, own, claim)._replace(units=units))
            return
        result.landings.append(_landing(commit, side, claim))

    def _claim(self, commit: Commit) -> Claim:
        claim = read_claim(commit)
        number = self._landed.get(commit.sha)
        if number is None or number == claim.pr:
            return claim
        original = claim.original or (claim.pr if claim.picked_from else None)
        return claim._replace(pr=number, original=original)

    def _holds_pull_requests(self, outer: Claim, side: list[Commit]) -> bool:
        assert outer.pr
        name = outer.branch.partition("/")[2]
        # Forks send pull requests from their `main` too.
        gathers = name not in ("main", "master") and is_long_lived(outer.branch)
        for commit in side:
            if self._landed.get(commit.sha, outer.pr) != outer.pr:
                return True
            if not (commit.is_merge or gathers):
                continue
            number = read_claim(commit).pr
            if number is None or number == outer.pr:
                continue
            # A fork numbers its own pull requests from 1, far below those of this repository.
            if gathers or (outer.pr < 2 * number and not self._landed):
                return True
        return False


def _take_first_parents(tip: Commit, unread: dict[str, Commit]) -> list[Commit]:
    line = [unread.pop(tip.sha)]
    while line[-1].parents and line[-1].parents[0] in unread:
        line.append(unread.pop(line[-1].parents[0]))
    return line


def _take_reachable(tips: Sequence[str], unread: dict[str, Commit]) -> list[Commit]:
    taken, pending = [], list(tips)
    while pending:
        if commit := unread.pop(pending.pop(), None):
            taken.append(commit)
            pending += commit.parents
    return taken


def _landing(tip: Commit, side: list[Commit], claim: Claim) -> Landing:
    work = [commit for commit in reversed(side) if not commit.is_merge]
    title, original, picked = claim.title, claim.original, claim.picked_from
    if len(work) == 1:
        only = read_claim(work[0])
        # A bot's backport holds a copy of the original merge, whose title was not cut short.
        if only.pr and (only.picked_from or only.pr == original):
            original = original or only.original or only.pr
            title = only.title or title
        picked += only.picked_from
    if not title or title.endswith("…"):
        title = (read_claim(work[0]).title if work else "") or title or tip.subject
    return Landing(
        commits=(tip, *side),
        units=(tip,),
        title=title,
        body=claim.body,
        pr=original or claim.pr,
        backport_pr=claim.pr if original else None,
        picked_from=picked,
        branch=claim.branch,
        advisory=tip.subject.startswith(ADVISORY_SUBJECTS),
    )
