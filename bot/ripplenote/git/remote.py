"""A scratch repository that borrows a checkout's objects and fetches the rest from a server."""

import base64
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path
from time import sleep

from ripplenote.git.repository import HASH, GitError, Repository, config_variables, decode_path
from ripplenote.records import record
from ripplenote.regex import Regex

_ATTEMPTS = 3
_FETCH = ("fetch", "-q", "--stdin", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")
NO_BLOBS = "--filter=blob:none"
_RECENT_COMMITS = 1000  # Those whose patches a release is likely to compare.
_REFUSED = Regex(r"Authentication failed|could not read Username|error: 40[13]|not found")
_ABSENT = Regex(r"not our ref|couldn't find remote ref|unadvertised object|not appear to be")
_SETTINGS = (
    ("credential.helper", ""),  # Neither asked for a login nor told of this one.
    ("core.askPass", ""),
    ("core.hooksPath", os.devnull),
    ("gc.auto", "0"),
    ("maintenance.auto", "false"),
    ("safe.bareRepository", "all"),
    ("http.lowSpeedLimit", "1"),  # Git has no other timeout.
    ("http.lowSpeedTime", "60"),
)


class FetchError(GitError):
    pass


class _Interrupted(FetchError):
    """Worth another try."""


@record
class Remote:
    url: str
    token: str | None = field(default=None, repr=False)

    def environment(self) -> dict[str, str]:
        """Git settings as variables, which keeps the token off command lines and out of files."""
        settings = list(_SETTINGS)
        if self.token and self.url.startswith(("https://", "http://")):
            login = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
            key = f"http.{self.url}.extraHeader"
            # The empty value drops inherited headers: GitHub refuses two logins.
            settings += [(key, ""), (key, f"Authorization: Basic {login}")]
        return config_variables(settings)


class Scratch(Repository):
    """Bare, and the only place that is written to, so a checkout stays exactly as it was."""

    is_disposable = True

    def __init__(self, folder: Path, remote: Remote, object_format: str) -> None:
        super().__init__(folder, bare=True, trusted=True)
        self._remote = remote
        self._completed: set[tuple[str, ...]] | None = None  # None while nothing is left out.
        self.run("init", "--quiet", "--bare", "--template=", f"--object-format={object_format}")
        self.run("config", "remote.origin.url", remote.url)

    def start(
        self, *args: str, env: Mapping[str, str] | None = None, errors: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        self._fetch_ahead(args)
        # Every command gets the login, since any may have to fetch a blob that was left out.
        own = {**self._remote.environment(), "GIT_DIR": str(self.root), "GIT_NO_LAZY_FETCH": "0"}
        return super().start(*args, env={**own, **(env or {})}, errors=errors)

    def borrow(self, checkout: Repository) -> None:
        """Read the checkout's objects in place. The server is told of them, and sends less."""
        objects, shallow = (
            checkout.root / checkout.text("rev-parse", "--git-path", name)
            for name in ("objects", "shallow")
        )
        alternates = self.root / "objects" / "info" / "alternates"
        alternates.write_bytes(os.fsencode(objects.as_posix()) + b"\n")
        if shallow.exists():
            shutil.copyfile(shallow, self.root / "shallow")
        if head := checkout.find_commit("HEAD"):
            self.run("update-ref", "refs/borrowed", head)

    def server_branch(self) -> str | None:
        """The server's default branch."""
        listing = self._call("ls-remote", "--symref", "origin", "HEAD")
        named = re.match(r"ref: refs/heads/(\S+)\tHEAD\n\w+\tHEAD", listing)
        return named[1] if named else None

    def server_tip(self, branch: str) -> str | None:
        ref = f"refs/heads/{branch}"
        rows = (
            row.split("\t") for row in self._call("ls-remote", "--heads", "origin", ref).split("\n")
        )
        return next((row[0] for row in rows if row[-1] == ref), None)

    def tag_names(self) -> list[str]:
        """The server's, as few or none have been fetched."""
        try:
            listing = self._call("ls-remote", "--tags", "--refs", "origin")
        except FetchError:
            return super().tag_names()
        return re.findall(r"\trefs/tags/(\S+)", listing)

    @property
    def has_every_tag(self) -> bool:
        return self._completed is not None

    def fetch(self, wanted: Sequence[str], *options: str) -> None:
        request = "".join(f"{name}\n" for name in wanted).encode(errors="surrogateescape")
        self._call(*_FETCH, *options, "origin", stdin=request)

    def fetch_history(self, wanted: Sequence[str]) -> None:
        """Commits and file names. Most old contents are never read, so they come on demand."""
        deepen = ["--unshallow"] if shallow_boundary(self) else []
        self.fetch(wanted, NO_BLOBS, *deepen)
        self._completed = set()
        # A checkout of another repository can leave a boundary that no fetched ref reaches.
        (self.root / "shallow").unlink(missing_ok=True)

    def _fetch_ahead(self, command: Sequence[str]) -> None:
        """Bring the files that `command` will read in one request; git would make one for each."""
        if command[0] in ("ls-tree", "grep"):
            for rev in filter(HASH.fullmatch, command):
                self._complete(f"{rev}^{{tree}}")
        elif {"diff-tree", "--stdin", "-p"} <= set(command):
            self._complete("--all", f"--max-count={_RECENT_COMMITS}")

    def _complete(self, *selection: str) -> None:
        if self._completed is None or selection in self._completed:
            return
        listing = self.text("rev-list", "--objects", "--missing=print", *selection)
        if missing := re.findall(r"(?m)^\?(\w+\n?)", listing):
            # Told of our commits, the server would take it that we have their files.
            unasked = ("-c", "fetch.negotiationAlgorithm=noop")
            self._call(*unasked, *_FETCH, NO_BLOBS, "origin", stdin="".join(missing).encode())
        self._completed.add(selection)

    def _call(self, *args: str, stdin: bytes = b"") -> str:
        from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

        return Retrying(
            retry=retry_if_exception_type(_Interrupted),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(multiplier=0.5),
            sleep=sleep,
            reraise=True,
        )(self._call_once, args, stdin)

    def _call_once(self, args: Sequence[str], stdin: bytes) -> str:
        try:
            return decode_path(self.run(*args, stdin=stdin))
        except GitError as error:
            said = str(error).partition(" failed: ")[2].rstrip(".")
            problem = f"Could not fetch from {self._remote.url} ({said})"
            if _REFUSED.search(said):
                fix = "give the token `contents: read`, or check out with `fetch-depth: 0`"
                raise FetchError(f"{problem}; {fix}.") from error
            if _ABSENT.search(said):
                fix = (
                    "if a later push replaced it, run on that; else check out with `fetch-depth: 0`"
                )
                raise FetchError(f"{problem}; {fix}.") from error
            fix = "run this again, or check out with `fetch-depth: 0`"
            raise _Interrupted(f"{problem}; {fix}.") from error


def shallow_boundary(repo: Repository) -> set[str]:
    """The commits whose parents were not fetched."""
    file = repo.root / repo.text("rev-parse", "--git-path", "shallow")
    return set(file.read_text(encoding="ascii").split()) if file.exists() else set()
