"""What many commits changed, from long-running git. A merge counts against its first parent."""

import hashlib
import re
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ripplenote.git.history import Commit
from ripplenote.git.repository import GitError, Repository, decode_path

# diff-tree repeats a line that names no object, which marks the end of each answer.
_END = b"\x01end\n"
# So few that a request always fits the pipe, and writing it cannot block.
_BATCH = 25
_CHANGED_LINE = re.compile(rb"^(?:[-+].*|Binary files .*|new mode .*)$", re.MULTILINE)
_NEW_BLOB = re.compile(rb"^index \w+\.\.(\w+).*\nBinary files ", re.MULTILINE)


class Patches:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._paths: dict[str, tuple[str, ...]] = {}
        self._identities: dict[str, bytes] = {}

    def load(self, commits: Iterable[Commit]) -> None:
        """Read ahead for `paths`."""
        wanted = [commit for commit in commits if commit.sha not in self._paths]
        for commit, answer in self._names.ask(wanted) if wanted else ():
            self._paths[commit.sha] = tuple(decode_path(answer).split("\0")[:-1])

    def paths(self, commit: Commit) -> tuple[str, ...]:
        if commit.sha not in self._paths:
            self.load([commit])
        return self._paths[commit.sha]

    def identity(self, commit: Commit) -> bytes:
        """Equal for a commit and its cherry-pick, wherever in the files the lines landed."""
        if commit.sha not in self._identities:
            [(_, patch)] = self._diffs.ask([commit])
            changed = _CHANGED_LINE.findall(patch) + _NEW_BLOB.findall(patch)
            self._identities[commit.sha] = hashlib.sha256(b"\n".join(changed)).digest()
        return self._identities[commit.sha]

    def changed_lines(self, commit: Commit, path: str) -> list[str]:
        """Those of one file, each with its sign."""
        [(_, patch)] = self._diffs.ask([commit])
        section = patch.partition(b"\n--- a/" + path.encode(errors="replace"))[2]
        lines = _CHANGED_LINE.findall(section.partition(b"\ndiff --git ")[0])
        return [line.decode(errors="replace") for line in lines[1:]]

    @cached_property
    def _names(self) -> "_DiffTree":
        return _DiffTree(self._repo, "--name-only", "-z")

    @cached_property
    def _diffs(self) -> "_DiffTree":
        return _DiffTree(self._repo, "-p", "-U0", "--full-index")


class _DiffTree:
    def __init__(self, repo: Repository, *options: str) -> None:
        common = ("--stdin", "--root", "-r", "--no-renames", "--no-commit-id")
        self._process = repo.start("diff-tree", *common, *options)
        self._zero_ended = "-z" in options
        weakref.finalize(self, self._process.communicate)

    def ask(self, commits: Sequence[Commit]) -> Iterator[tuple[Commit, bytes]]:
        stdin = self._process.stdin
        assert stdin
        for start in range(0, len(commits), _BATCH):
            batch = commits[start : start + _BATCH]
            stdin.write(b"".join(_question(commit) for commit in batch))
            stdin.flush()
            for commit in batch:
                yield commit, self._answer()

    def _answer(self) -> bytes:
        assert self._process.stdout and self._process.stderr
        lines = []
        for line in self._process.stdout:
            lines.append(line)
            if line == _END or (self._zero_ended and line.endswith(b"\0" + _END)):
                return b"".join(lines).removesuffix(_END)
        reason = " ".join(self._process.stderr.read().decode(errors="replace").split())
        raise GitError(f"git diff-tree failed: {reason.removeprefix('fatal: ')}")


def _question(commit: Commit) -> bytes:
    return " ".join((commit.sha, *commit.parents[:1])).encode() + b"\n" + _END
