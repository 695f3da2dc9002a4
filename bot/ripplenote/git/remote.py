"""A scratch repository that borrows a checkout's objects and fetches the rest from a server."""

import base64
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import sleep

from ripplenote.git.repository import GitError, Repository

_ATTEMPTS = 3
_REFUSED = re.compile(r"Authentication failed|could not read Username|error: 40[13]|not found")
_ABSENT = re.compile(r"not our ref|couldn't find remote ref|unadvertised object|not appear to be")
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


@dataclass(frozen=True)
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
        inherited = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        variables = {"GIT_CONFIG_COUNT": str(inherited + len(settings))}
        for index, (key, value) in enumerate(settings, inherited):
            variables[f"GIT_CONFIG_KEY_{index}"] = key
            variables[f"GIT_CONFIG_VALUE_{index}"] = value
        return variables


class Scratch(Repository):
    """Bare, and the only place that is written to, so a checkout stays exactly as it was."""

    def __init__(self, folder: Path, remote: Remote) -> None:
        super().__init__(folder, bare=True, trusted=True)
        self._remote = remote
        self.run("init", "--quiet", "--bare", "--template=")
        self.run("config", "remote.origin.url", remote.url)

    def start(self, *args: str, env: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
        # Every command gets the login, since any may have to fetch a blob that was left out.
        own = {**self._remote.environment(), "GIT_DIR": str(self.root)}
        return super().start(*args, env={**own, **(env or {})})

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

    def fetch(self, wanted: Sequence[str], *options: str) -> None:
        from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

        Retrying(
            retry=retry_if_exception_type(_Interrupted),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(multiplier=0.5),
            sleep=sleep,
            reraise=True,
        )(self._fetch_once, wanted, options)

    def _fetch_once(self, wanted: Sequence[str], options: Sequence[str]) -> None:
        quiet = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")
        request = "".join(f"{name}\n" for name in wanted).encode()
        try:
            self.run("fetch", *quiet, *options, "--stdin", "origin", stdin=request)
        except GitError as error:
            said = str(error).removeprefix("git fetch failed: ").rstrip(".")
            problem = f"Could not fetch from {self._remote.url} ({said})"
            if _REFUSED.search(said):
                raise FetchError(f"{problem}; give the token `contents: read`.") from error
            if _ABSENT.search(said):
                fix = "it was deleted or replaced by a later push, so run on the latest one"
                raise FetchError(f"{problem}; {fix}.") from error
            fix = "run this again, or check out with `fetch-depth: 0`"
            raise _Interrupted(f"{problem}; {fix}.") from error


def shallow_boundary(repo: Repository) -> set[str]:
    """The commits whose parents were not fetched."""
    file = repo.root / repo.text("rev-parse", "--git-path", "shallow")
    return set(file.read_text(encoding="ascii").split()) if file.exists() else set()
