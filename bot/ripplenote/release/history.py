"""Questions about the commit graph, answered by git as they come or from memory."""

import heapq
import re
from bisect import bisect_left
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cache, cached_property
from threading import Lock, Thread
from typing import Protocol

from ripplenote.cache import Cache
from ripplenote.errors import UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.patches import UNFLUSHED
from ripplenote.git.repository import GitError, Repository

Signature = tuple[str, str]  # A name and an email.

# It opens with plain letters, which the search finds several times faster than a class.
_CO_AUTHOR = re.compile(r"uthored-(?<=[Cc]o-[Aa]uthored-)[Bb]y:[ \t]*([^<\n]*?)[ \t]*<([^>\n]*)>")
_AUTHORS_VERSION = 1
_OURS, _THEIRS, _BOTH = 1, 2, 3


class History(Protocol):
    trunk: str | None  # The tip of the default branch.

    def between(self, base: str | None, head: str) -> list[Commit]:
        """The commits of `base..head`, children before their parents."""

    def is_ancestor(self, older: str, newer: str) -> bool: ...

    def fork_point(self, one: str, other: str) -> str | None:
        """The newest commit that both hold."""

    def as_of(self, branch: str, timestamp: int) -> str | None:
        """Where `branch` stood at that time."""

    def authors_before(self, start: str, in_range: Set[str]) -> Set[Signature]:
        """Who had written or co-written a commit by `start`, ahead of those `in_range`."""


def co_authors(message: str) -> list[Signature]:
    return _CO_AUTHOR.findall(message)


class AskedHistory:
    """For one release, where nothing but the search for earlier authors reads past its range."""

    def __init__(self, repo: Repository, store: Cache) -> None:
        self._repo = repo
        self._store = store
        self._reading = Lock()
        self._authors = cache(self._load_authors)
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

    def as_of(self, branch: str, timestamp: int) -> str | None:
        selection = ("-1", "--first-parent", f"--min-age={timestamp}", branch, "--")
        return self._repo.text("rev-list", *selection) or None

    def read_ahead(self, start: str) -> None:
        """Begin the long walk for `authors_before`, beside whatever comes next."""

        def read() -> None:
            with suppress(GitError):  # The call that needs the answer will raise it again.
                self.authors_before(start, set())

        Thread(target=read).start()

    def authors_before(self, start: str, in_range: Set[str]) -> Set[Signature]:
        with self._reading:
            return self._authors(start)

    def _load_authors(self, start: str) -> Set[Signature]:
        # A rolling draft asks about the same start on every push.
        key = f"authors:{_AUTHORS_VERSION}:{start}"
        if (kept := self._store.facts.get([key]).get(key)) is None:
            kept = "".join(f"{name}\t{email}\n" for name, email in self._read_authors(start))
            self._store.facts.put({key: kept})
        rows = (row.rpartition("\t") for row in kept.split("\n") if row)
        return {(name, email) for name, _, email in rows}

    def _read_authors(self, start: str) -> set[Signature]:
        layout = "--format=%x00%aN%x00%aE%x00%n%b"
        output = self._repo.run("rev-list", "--no-merges", layout, start, "--", env=UNFLUSHED)
        fields = output.decode(errors="replace").split("\0")
        signatures = set(zip(fields[1::3], fields[2::3], strict=False))
        return signatures.union(co_authors("".join(fields[3::3])))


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

    def as_of(self, branch: str, timestamp: int) -> str | None:
        if branch not in self._lines:
            places = [self._places[branch]]
            while parents := self._parents[places[-1]]:
                places.append(parents[0])
            self._lines[branch] = [self._commits[place] for place in places]
        line = self._lines[branch]
        place = bisect_left(line, -timestamp, key=lambda commit: -commit.timestamp)
        return line[place].sha if place < len(line) else None

    def authors_before(self, start: str, in_range: Set[str]) -> Set[Signature]:
        """By the order of commits, since a walk for each release would cost more than the rest."""
        limit = self._places[start]
        firsts = self._firsts.items()
        return {who for who, (place, sha) in firsts if place >= limit and sha not in in_range}

    @cached_property
    def _firsts(self) -> dict[Signature, tuple[int, str]]:
        return {
            signature: (place, commit.sha)
            for place, commit in enumerate(self._commits)
            if not commit.is_merge
            for signature in ((commit.author, commit.email), *co_authors(commit.message))
        }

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
