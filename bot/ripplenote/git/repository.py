"""A git repository, read through plumbing commands so that the user's git config has no effect."""

import os
import re
import subprocess
import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ripplenote.errors import RipplenoteError, UsageError
from ripplenote.git.blobs import RecentBlobs
from ripplenote.regex import Regex

_NEUTRAL_CONFIG = (
    "color.ui=never",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
)
# Into a pipe, git otherwise makes a system call for each commit.
UNFLUSHED = {"GIT_FLUSH": "0"}
HASH = Regex(r"[0-9a-f]{40}|[0-9a-f]{64}")
# A hash or a ref. Some other ways to name a commit, such as `@{upstream}`, can end `cat-file`.
_PLAIN_NAME = Regex(r"\w[\w/-]*(?:\.[\w/-]+)*", re.ASCII)
_PLACE = ("--show-cdup", "--is-inside-work-tree", "--absolute-git-dir")


class GitError(RipplenoteError):
    pass


class Object(NamedTuple):
    """All empty for a name that names nothing."""

    hash: str = ""
    kind: str = ""
    data: bytes = b""


def failure(command: str, errors: bytes) -> GitError:
    reason = " ".join(errors.decode(errors="replace").split()).removeprefix("fatal: ")
    return GitError(f"git {command} failed: {reason}")


def config_variables(settings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Git settings as variables, numbered after those that this process was given."""
    number = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables: dict[str, str] = {}
    for key, value in settings:
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        number += 1
    return {**variables, "GIT_CONFIG_COUNT": str(number)}


def decode_path(raw: bytes) -> str:
    """Paths need not be UTF-8; this keeps their bytes for the way back to git."""
    return raw.decode("utf-8", errors="surrogateescape")


class Repository:
    is_disposable = False  # Whether it is ours to write objects in.

    def __init__(
        self,
        root: Path,
        *,
        bare: bool = False,
        trusted: bool = False,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.root = root
        self.bare = bare
        self._trusted = trusted
        self._env = {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0", **(env or {})}
        self._objects_lock = threading.Lock()
        self._commits: set[str] = set()  # Full hashes that were found, and so need no look-up.
        self._sizes: dict[str, int] = {}
        self.recent = RecentBlobs()

    @classmethod
    def discover(cls, folder: Path, *, trusted: bool = False) -> "Repository":
        """Find the repository around `folder`. `trusted` accepts one that another user owns."""
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder; point -C at a git repository.")
        probe = cls(folder.resolve(), trusted=trusted)
        try:
            place = probe.text("rev-parse", *_PLACE)
        except GitError as error:
            if "not a git repository" not in str(error):
                raise
            raise UsageError(
                f"{probe.root} is not in a git repository; run this inside one, or pass -C PATH."
            ) from error
        # Outside a work tree, the first answer has no line.
        way_up, is_inside, git_folder = re.split(r"(?m)^(true|false)\n", place, maxsplit=1)
        if is_inside == "true":
            return cls((probe.root / way_up.strip()).resolve(), trusted=trusted)
        return cls(Path(git_folder), bare=True, trusted=trusted)

    def run(
        self,
        *args: str,
        stdin: bytes = b"",
        ok: tuple[int, ...] = (0,),
        env: Mapping[str, str] | None = None,
    ) -> bytes:
        with self.start(*args, env={**UNFLUSHED, **(env or {})}) as process:
            output, errors = process.communicate(stdin)
        if process.returncode not in ok:
            raise failure(args[0], errors)
        return output

    def text(self, *args: str, ok: tuple[int, ...] = (0,)) -> str:
        return decode_path(self.run(*args, ok=ok)).removesuffix("\n")

    def start(
        self, *args: str, env: Mapping[str, str] | None = None, errors: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        config = (*_NEUTRAL_CONFIG, *(("safe.directory=*",) if self._trusted else ()))
        try:
            return subprocess.Popen(
                ["git", *(part for item in config for part in ("-c", item)), *args],
                cwd=self.root,
                env={**os.environ, **self._env, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError as error:
            raise GitError("git was not found; install it and put it on PATH.") from error

    def find_commit(self, rev: str) -> str | None:
        if rev in self._commits:
            return rev
        peeled = f"{rev}^{{commit}}"
        # A fetch changes what a disposable one's reader must know from its start.
        if _PLAIN_NAME.fullmatch(rev) and not self.is_disposable:
            found = self.look_up(peeled).hash
        else:
            args = ("rev-parse", "--verify", "--quiet", "--end-of-options", peeled)
            found = self.text(*args, ok=(0, 1, 128))
        if not found.isalnum():  # git answers for `A..B` and `^A` too.
            return None
        self._commits.add(found)
        return found

    def commit(self, rev: str) -> str:
        """The full hash of the commit that `rev` names."""
        if found := self.find_commit(rev):
            return found
        if rev == "HEAD":
            raise UsageError("This branch has no commits yet; commit something first.")
        raise UsageError(f"Unknown revision {rev!r}; check its spelling, or fetch it first.")

    def merge_base(self, base: str, head: str) -> str | None:
        return self.text("merge-base", base, head, ok=(0, 1)) or None

    def tag_names(self) -> list[str]:
        return self.text("for-each-ref", "--format=%(refname:lstrip=2)", "refs/tags").split()

    def default_branch(self, or_else: str | None = None) -> str:
        remote_head = self.text(
            "symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD", ok=(0, 1)
        )
        usual = ("main", "master", "trunk", "develop")
        for name in (remote_head, *(f"origin/{name}" for name in usual), *usual, or_else):
            if name and self.find_commit(name):
                return name
        raise UsageError("The default branch could not be found; name it with --base REV.")

    @cached_property
    def empty_tree(self) -> str:
        return self.text("hash-object", "-t", "tree", "--stdin")

    @cached_property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    @property
    def has_every_tag(self) -> bool:
        """With its history. Otherwise `tag_names` is all that can be known of tags."""
        return not self.is_shallow

    @cached_property
    def origin(self) -> str | None:
        """The URL of `origin`. It can hold credentials, so never show it."""
        return self.text("config", "--get", "remote.origin.url", ok=(0, 1)) or None

    def blob_sizes(self, blobs: Sequence[str]) -> dict[str, int]:
        """Size in bytes by hash, without reading them."""
        sizes = self._sizes
        if fresh := [blob for blob in blobs if blob not in sizes]:
            request = "".join(f"{blob}\n" for blob in fresh).encode()
            rows = self.run("cat-file", "--batch-check=%(objectsize)", stdin=request).splitlines()
            sizes |= {b: int(row) for b, row in zip(fresh, rows, strict=True) if row.isdigit()}
        return {blob: sizes[blob] for blob in blobs if blob in sizes}

    def read_object(self, name: str) -> bytes | None:
        """A blob's bytes, by hash or as `REV:path`; None when there is no such blob."""
        if (data := self.recent.get(name)) is not None:
            return data
        found = self.look_up(name)
        return self.recent.keep(found.hash, found.data) if found.kind == "blob" else None

    def look_up(self, name: str) -> Object:
        """Any object, from the one process that stays open for this."""
        if "\n" in name:
            return Object()
        with self._objects_lock:
            process = self._objects
            assert process.stdin and process.stdout
            process.stdin.write(name.encode("utf-8", errors="surrogateescape") + b"\n")
            process.stdin.flush()
            if not (header := process.stdout.readline().split()):
                del self._objects  # It has ended, so the next question starts another.
                raise GitError(f"git cannot read {name}; if this is a partial clone, fetch it all.")
            if len(header) != 3 or not header[2].isdigit():
                return Object()
            data = process.stdout.read(int(header[2]))
            process.stdout.read(1)
        return Object(header[0].decode(), header[1].decode(), data)

    @cached_property
    def _objects(self) -> subprocess.Popen[bytes]:
        # Nobody reads its complaints, which would in time fill a pipe and stop it.
        process = self.start("cat-file", "--batch", errors=subprocess.DEVNULL)
        weakref.finalize(self, _stop, process)
        return process


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()
