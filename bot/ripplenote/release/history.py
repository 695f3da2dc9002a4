"""The commit graph in memory, so that any number of ranges costs one run of git."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ripplenote.errors import UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.repository import Repository

_OURS, _THEIRS, _BOTH = 1, 2, 3


class History:
    def __init__(self, repo: Repository, tips: Iterable[str]) -> None:
        """Holds every tag, the default branch and `tips`."""
        self.repo = repo
        self.trunk = _find_trunk(repo)
        wanted = filter(None, (self.trunk, *tips))
        # Children come before their parents, which is what lets a walk stop early.
        self.commits = read_commits(repo, "--date-order", "--tags", *wanted, "--")
        self._places = {commit.sha: place for place, commit in enumerate(self.commits)}
        self._lines: dict[str, list[Commit]] = {}

    def get(self, sha: str) -> Commit | None:
        place = self._places.get(sha)
        return None if place is None else self.commits[place]

    def between(self, base: str | None, head: str) -> list[Commit]:
        """The commits of `base..head`, newest first."""
        return [commit for commit, side in self._walk(head, base) if side == _OURS]

    def is_ancestor(self, older: str, newer: str) -> bool:
        if self._places[older] < self._places[newer]:
            return False
        return all(side != _OURS for _, side in self._walk(older, newer))

    def as_of(self, branch: str, timestamp: int) -> str | None:
        """Where `branch` stood at that time."""
        if branch not in self._lines:
            line = self._lines[branch] = []
            commit = self.get(branch)
            while commit:
                line.append(commit)
                commit = self.get(commit.parents[0]) if commit.parents else None
        line = self._lines[branch]
        place = bisect_left(line, -timestamp, key=lambda commit: -commit.timestamp)
        return line[place].sha if place < len(line) else None

    def fork_point(self, one: str, other: str) -> str | None:
        """The newest commit that both hold."""
        shared = (c.sha for c, side in self._walk(one, other, to_fork=True) if side == _BOTH)
        return next(shared, None)

    def _walk(
        self, head: str, base: str | None, *, to_fork: bool = False
    ) -> Iterator[tuple[Commit, int]]:
        """Yield commits with the sides that reach them, until none is left of `head` alone."""
        places, commits = self._places, self.commits
        sides = {places[base]: _THEIRS} if base else {}
        sides[places[head]] = sides.get(places[head], 0) | _OURS
        queue = sorted(sides)
        pending = int(sides[places[head]] == _OURS)
        while queue and (pending or to_fork):
            place = heapq.heappop(queue)
            side = sides[place]
            pending -= side == _OURS
            yield commits[place], side
            for parent in commits[place].parents:
                if (above := places.get(parent)) is None:
                    continue
                before = sides.get(above, 0)
                if not before:
                    heapq.heappush(queue, above)
                sides[above] = before | side
                pending += (before | side == _OURS) - (before == _OURS)


def _find_trunk(repo: Repository) -> str | None:
    try:
        name = repo.default_branch()
    except UsageError:
        return None
    return repo.find_commit(name)
