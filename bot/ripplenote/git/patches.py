"""What many commits changed, from long-running git. A merge counts against its first parent."""

import hashlib
import re
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ripplenote.git.history import Commit
from ripplenote.git.repository import UNFLUSHED, Repository, decode_path, failure
from ripplenote.regex import Regex

# diff-tree repeats a line that names no object, which marks the end of each answer.
_END = b"\x01end\n"
# So few that a request always fits the pipe, and writing it cannot block.
_BATCH = 30
_WORTH_A_PROCESS = 150
_DIFF = ("diff-tree", "--stdin", "--root", "-r", "--no-renames")
_NAMES = ("--always", "--name-status", "-z")
_CHANGED_LINE = Regex(rb"^(?:[-+].*|Binary files .*|new mode .*)$", re.MULTILINE)
_NAME = Regex(r'^(?:(?:---|\+\+\+) (?="?[ab]/)|rename to )("?)(?:(?<!to )[ab]/)?(.*?)\t?$', re.M)
_NEW_BLOB = Regex(rb"^index \w+\.\.(\w+).*\nBinary files ", re.MULTILINE)


class FilePatch(NamedTuple):
    path: str
    lines: list[str]  # The changed ones, each with its sign.
    is_renamed: bool = False


def split_patch(patch: str) -> list[FilePatch]:
    """The files of one commit's patch that has no context lines."""
    files = []
    for section in f"\n{patch}".split("\ndiff --git ")[1:]:
        header, _, hunks = section.partition("\n@@")
        if names := _NAME.findall(header):
            quote, name = names[-1]
            path = re.sub(r"\\(.)", r"\1", name[:-1]) if quote else name
            lines = [row.removesuffix("\r") for row in hunks.split("\n") if row[:1] in ("+", "-")]
            files.append(FilePatch(path, lines, "\nrename to " in header))
    return files


class Patches:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._paths: dict[str, tuple[str, ...]] = {}
        self._statuses: dict[str, str] = {}  # A letter for each of a commit's paths.
        self._identities: dict[str, bytes] = {}

    def load(self, commits: Iterable[Commit]) -> None:
        """Read ahead for `paths`."""
        wanted = list({c.sha: c for c in commits if c.sha not in self._paths}.values())
        if len(wanted) > _WORTH_A_PROCESS:
            output = self._repo.run(*_DIFF, *_NAMES, stdin=_questions(wanted))
            self._note_paths(wanted, output)
            return
        for start in range(0, len(wanted), _BATCH):
            batch = wanted[start : start + _BATCH]
            self._note_paths(batch, self._names.ask(batch))

    def _note_paths(self, commits: Sequence[Commit], output: bytes) -> None:
        """Each commit's hash comes first, then each path after its status."""
        items = decode_path(output).split("\0")[:-1]
        at = 0
        for commit, following in zip(commits, [*commits[1:], None], strict=True):
            end = items.index(following.sha, at) if following else len(items)
            self._statuses[commit.sha] = "".join(items[at + 1 : end : 2])
            self._paths[commit.sha], at = tuple(items[at + 2 : end : 2]), end

    def paths(self, commit: Commit) -> tuple[str, ...]:
        if commit.sha not in self._paths:
            self.load([commit])
        return self._paths[commit.sha]

    def status(self, commit: Commit, path: str) -> str:
        """Git's letter for one of its paths: `A` if it added the file, `D` if it deleted it."""
        at = self.paths(commit).index(path)
        return self._statuses[commit.sha][at]

    def identity(self, commit: Commit) -> bytes:
        """Equal for a commit and its cherry-pick, wherever in the files the lines landed."""
        if commit.sha not in self._identities:
            self._identities[commit.sha] = self._fingerprint(commit)
        return self._identities[commit.sha]

    def undoes(self, commit: Commit, earlier: Commit) -> bool:
        """Whether its patch is that of `earlier`, backwards."""
        if not (commit.parents and self.paths(commit)) or self.paths(commit) != self.paths(earlier):
            return False
        backwards = replace(commit, sha=commit.parents[0], parents=(commit.sha,))
        return self._fingerprint(backwards) == self.identity(earlier)

    def follows(self, commit: Commit, prefix: str) -> bool:
        """Whether a commit whose hash starts with `prefix` is in its history."""
        earlier = self._repo.find_commit(prefix)
        return earlier is not None and self._repo.merge_base(earlier, commit.sha) == earlier

    def _fingerprint(self, commit: Commit) -> bytes:
        patch = self._diffs.ask([commit])
        changed = _CHANGED_LINE.findall(patch) + _NEW_BLOB.findall(patch)
        return hashlib.sha256(b"\n".join(changed)).digest()

    def files(self, commit: Commit) -> list[FilePatch]:
        return split_patch(self._renaming_diffs.ask([commit]).decode(errors="replace"))

    @cached_property
    def _renaming_diffs(self) -> "_DiffTree":
        return _DiffTree(self._repo, "-p", "-U0", "-M")

    @cached_property
    def _names(self) -> "_DiffTree":
        return _DiffTree(self._repo, *_NAMES)

    @cached_property
    def _diffs(self) -> "_DiffTree":
        return _DiffTree(self._repo, "-p", "-U0", "--full-index")


class _DiffTree:
    def __init__(self, repo: Repository, *options: str) -> None:
        self._process = repo.start(*_DIFF, *options, env=UNFLUSHED)
        self._zero_ended = "-z" in options
        weakref.finalize(self, self._process.communicate)

    def ask(self, commits: Sequence[Commit]) -> bytes:
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._process.stdin.write(_questions(commits) + _END)
        self._process.stdin.flush()
        lines = []
        for line in self._process.stdout:
            lines.append(line)
            if line == _END or (self._zero_ended and line.endswith(b"\0" + _END)):
                return b"".join(lines).removesuffix(_END)
        raise failure("diff-tree", self._process.stderr.read())


def _questions(commits: Sequence[Commit]) -> bytes:
    return "".join(" ".join((c.sha, *c.parents[:1])) + "\n" for c in commits).encode()
