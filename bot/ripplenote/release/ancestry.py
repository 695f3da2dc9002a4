"""Questions about the commit graph, answered by git as they come or from memory."""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import Protocol

from ripplenote.cache import Cache
from ripplenote.errors import UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.repository import Repository
from ripplenote.release.authors import known_by
from ripplenote.release.identities import Keys, co_authors, keys_of

_OURS, _THEIRS, _BOTH = 1, 2, 3


class History(Protocol):
    trunk: str | None  # The tip of the default branch.

    def between(self, base: str | None, head: str) -> list[Commit]:
        """The commits of `base..head`, children before their parents."""

    def is_ancestor(self, older: str, newer: str) -> bool: ...

    def fork_point(self, one: str, other: str) -> str | None:
        """The newest commit that both hold."""

    def ahead_of(self, head: str, tips: Mapping[str, int]) -> Set[str]:
        """Commits known to hold work of the trunk that `head` lacks.

        `tips` are those that will be asked about, each with its time.
        """

    def as_of(self, branch: str, timestamp: int) -> str | None:
        """Where `branch` stood at that time."""

    def known_by(self, start: str, in_range: Set[str], people: Sequence[Keys]) -> list[Keys]:
        """Those who had written or co-written a commit by `start`, ahead of those `in_range`."""


class AskedHistory:
    """For one release, where nothing but the search for earlier authors reads past its range."""

    def __init__(self, repo: Repository, store: Cache) -> None:
        self._repo = repo
        self._store = store
        self._merge_base = cache(repo.merge_base)
        self.trunk = _find_trunk(repo)

    def between(self, base: str | None, head: str) -> list[Commit]:
        if base == head:
            return []
        return read_commits(self._repo, "--date-order", head, *([f"^{base}"] if base else []), "--")

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.fork_point(older, newer) == older

    def fork_point(self, one: str, other: str) -> str | None:
        return one if one == other else self._merge_base(one, other)

    def ahead_of(self, head: str, tips: Mapping[str, int]) -> Set[str]:
        if not self.trunk or self.trunk == head:
            return set()
        # An older tip would take the walk back to its own time.
        time = int(self._repo.text("rev-list", "--timestamp", "-1", head, "--").split()[0])
        ends = [self.trunk, f"^{head}", *(tip for tip in tips if tips[tip] > time)]
        selection = ("--parents", "--topo-order", "--stdin")
        listing = self._repo.run("rev-list", *selection, stdin="\n".join([*ends, ""]).encode())
        rows = [row.split() for row in listing.decode().splitlines()]
        trunk = {self.trunk}
        for sha, *parents in rows:
            if sha in trunk:
                trunk.update(parents)
        ahead: set[str] = set()
        for sha, *parents in reversed(rows):
            if sha in trunk or not ahead.isdisjoint(parents):
                ahead.add(sha)
        return ahead

    def as_of(self, branch: str, timestamp: int) -> str | None:
        selection = ("-1", "--first-parent", f"--min-age={timestamp}", branch, "--")
        return self._repo.text("rev-list", *selection) or None

    def known_by(self, start: str, in_range: Set[str], people: Sequence[Keys]) -> list[Keys]:
        return known_by(self._repo, self._store.facts, start, people)


class LoadedHistory:
    """For every release: all that the tags and the default branch hold, in one run of git."""

    def __init__(self, repo: Repository) -> None:
        self.trunk = _find_trunk(repo)
        # Children come before their parents, which is what lets a walk stop early.
        self._commits = read_commits(repo, "--date-order", "--tags", *filter(None, [self.trunk]))
        self._places = {commit.sha: place for place, commit in enumerate(self._commits)}
        self._parents = [[self._places[sha] for sha in c.parents] for c in self._commits]
        self._lines: dict[str, list[Commit]] = {}

    def between(self, base: str | None, head: str) -> list[Commit]:
        return [self._commits[place] for place, side in self._walk(head, base) if side == _OURS]

    def is_ancestor(self, older: str, newer: str) -> bool:
        if self._places[older] < self._places[newer]:
            return False
        return all(side != _OURS for _, side in self._walk(older, newer))

    def fork_point(self, one: str, other: str) -> str | None:
        shared = (place for place, side in self._walk(one, other, to_fork=True) if side == _BOTH)
        return next((self._commits[place].sha for place in shared), None)

    def ahead_of(self, head: str, tips: Mapping[str, int]) -> Set[str]:
        return {commit.sha for commit in self.between(head, self.trunk)} if self.trunk else set()

    def as_of(self, branch: str, timestamp: int) -> str | None:
        if branch not in self._lines:
            places = [self._places[branch]]
            while parents := self._parents[places[-1]]:
                places.append(parents[0])
            self._lines[branch] = [self._commits[place] for place in places]
        line = self._lines[branch]
        place = bisect_left(line, -timestamp, key=lambda commit: -commit.timestamp)
        return line[place].sha if place < len(line) else None

    def known_by(self, start: str, in_range: Set[str], people: Sequence[Keys]) -> list[Keys]:
        """By the order of commits, since a walk for each release would cost more than the rest."""
        limit, commits = self._places[start], self._commits
        return [
            keys
            for keys in people
            if any(
                place >= limit and commits[place].sha not in in_range
                for key in keys
                for place in self._firsts.get(key, ())
            )
        ]

    @cached_property
    def _firsts(self) -> dict[str, list[int]]:
        """For each key, the first commit of each signature that has it."""
        places = {
            signature: place
            for place, commit in enumerate(self._commits)
            if not commit.is_merge
            for signature in ((commit.author, commit.email), *co_authors(commit.message))
        }
        firsts: dict[str, list[int]] = {}
        for signature, place in places.items():
            for key in keys_of(*signature):
                firsts.setdefault(key, []).append(place)
        return firsts

    def _walk(
        self, head: str, base: str | None, *, to_fork: bool = False
    ) -> Iterator[tuple[int, int]]:
        """Yield places with the sides that reach them, until none is left of `head` alone."""
        top = self._places[head]
        sides = {self._places[base]: _THEIRS} if base else {}
        sides[top] = sides.get(top, 0) | _OURS
        queue = sorted(sides)
        pending = int(sides[top] == _OURS)
        while queue and (pending or to_fork):
            place = heapq.heappop(queue)
            side = sides[place]
            pending -= side == _OURS
            yield place, side
            for parent in self._parents[place]:
                before = sides.get(parent, 0)
                if not before:
                    heapq.heappush(queue, parent)
                sides[parent] = before | side
                pending += (before | side == _OURS) - (before == _OURS)


def _find_trunk(repo: Repository) -> str | None:
    try:
        name = repo.default_branch()
    except UsageError:
        return None
    return repo.find_commit(name)
