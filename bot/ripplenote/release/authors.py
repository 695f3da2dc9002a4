"""Searches the history for people, no further back than it takes to find them."""

from collections.abc import Generator, Sequence
from contextlib import closing

from ripplenote.cache import Store
from ripplenote.git.repository import UNFLUSHED, Repository, failure
from ripplenote.release.identities import Keys, co_authors, keys_of

_VERSION = 3
_CHUNK = 1 << 16


def known_by(repo: Repository, store: Store, start: str, people: Sequence[Keys]) -> list[Keys]:
    """Those who had written or co-written a commit by `start`."""
    # Only a newcomer takes the whole walk, and a rolling draft asks again on every push.
    key = f"authors:{_VERSION}:{start}"
    if (kept := store.get([key]).get(key)) is not None:
        everyone = set(kept.split("\n"))
        return [keys for keys in people if not everyone.isdisjoint(keys)]
    seen: set[str] = set()
    with closing(_walk(repo, start)) as batches:
        for batch in batches:
            seen |= batch
            if not any(map(seen.isdisjoint, people)):
                return list(people)
    store.put({key: "\n".join(seen)})
    return [keys for keys in people if not seen.isdisjoint(keys)]


def _walk(repo: Repository, start: str) -> Generator[set[str], None, None]:
    """The keys of some hundred commits at a time, newest first."""
    selection = ("--no-merges", "--format=%x00%aN<%aE%n%b", start, "--")
    with repo.start("rev-list", *selection, env=UNFLUSHED) as git:
        assert git.stdout and git.stderr
        try:
            rest = b""
            while chunk := git.stdout.read(_CHUNK):
                *commits, rest = (rest + chunk).split(b"\0")
                yield _keys_in(commits)
            yield _keys_in([rest])
            errors = git.stderr.read()
            if git.wait():
                raise failure("rev-list", errors)
        finally:
            git.kill()


def _keys_in(commits: Sequence[bytes]) -> set[str]:
    # Nearly all of it is repeats and prose, which need no decoding.
    parts = [commit.partition(b"\n") for commit in commits]
    lines = (line.decode(errors="replace") for line in {part[0] for part in parts} if b"<" in line)
    bodies = b"\n".join(body for _, _, body in parts if b"<" in body).decode(errors="replace")
    signatures = {line.partition("<")[::2] for line in lines}.union(co_authors(bodies))
    return {key for name, email in signatures for key in keys_of(name, email)}
