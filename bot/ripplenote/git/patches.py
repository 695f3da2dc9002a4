"""What many commits changed, read in one run of git. A merge counts against its first parent."""

from collections.abc import Iterable

from ripplenote.git.history import Commit
from ripplenote.git.repository import Repository, decode_path

_DIFF = ("diff-tree", "--stdin", "--root", "-r", "--no-renames")


class Patches:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._paths: dict[str, list[str]] = {}

    def load(self, commits: Iterable[Commit]) -> None:
        """Read ahead for `paths`."""
        wanted = {commit.sha: commit for commit in commits if commit.sha not in self._paths}
        if not wanted:
            return
        output = self._repo.run(
            *_DIFF, "--always", "--name-only", "-z", stdin=_request(wanted.values())
        )
        paths: list[str] = []
        for item in decode_path(output).split("\0")[:-1]:
            if item in wanted and item not in self._paths:
                paths = self._paths[item] = []
            else:
                paths.append(item)

    def paths(self, commits: Iterable[Commit]) -> tuple[str, ...]:
        listed = list(commits)
        self.load(listed)
        return tuple(dict.fromkeys(p for commit in listed for p in self._paths.get(commit.sha, ())))

    def identities(self, commits: Iterable[Commit]) -> dict[str, str]:
        """Patch ids by commit: equal for a commit and its cherry-pick. None for an empty commit."""
        if not (request := _request(commits)):
            return {}
        diffs = self._repo.run(*_DIFF, "-p", "-U1", "--full-index", stdin=request)
        rows = self._repo.run("patch-id", "--stable", stdin=diffs).decode().splitlines()
        return {sha: identity for identity, sha in map(str.split, rows)}


def _request(commits: Iterable[Commit]) -> bytes:
    return "".join(" ".join((c.sha, *c.parents[:1])) + "\n" for c in commits).encode()
