"""Uncommitted work as a git tree, made without touching the repository's index or objects."""

import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from ripplenote.git.repository import Repository

# Each of these would write beside the user's own index, or refuse a file that we only read.
_QUIET = {"core.splitIndex": "false", "core.safecrlf": "false", "core.hooksPath": "no-hooks"}


class WorkTree:
    def __init__(self, repo: Repository) -> None:
        scratch = Path(tempfile.mkdtemp(prefix="ripplenote-"))
        paths = repo.text("rev-parse", "--git-path", "index", "--git-path", "objects")
        index, objects = (repo.root / path for path in paths.split("\n"))
        with suppress(FileNotFoundError):
            # Its times tell git which files it need not read again.
            shutil.copy2(index, scratch / "index")
        (scratch / "objects/info").mkdir(parents=True)
        (scratch / "objects/info/alternates").write_bytes(bytes(objects) + b"\n")
        env = {
            "GIT_INDEX_FILE": str(scratch / "index"),
            "GIT_OBJECT_DIRECTORY": str(scratch / "objects"),
            "GIT_CONFIG_COUNT": str(len(_QUIET)),
        }
        for number, (key, value) in enumerate(_QUIET.items()):
            env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        # Only this repository can read the trees that `capture` names.
        self.repo = Repository(repo.root, env=env)
        weakref.finalize(self.repo, shutil.rmtree, scratch, ignore_errors=True)
        self._tree: str | None = None

    def capture(self) -> str:
        """The hash of a tree that holds every file as it is now, bar the ignored ones."""
        changed = self.repo.run("add", "--all", "--verbose", "--ignore-errors", ok=(0, 1))
        if changed or self._tree is None:
            self._tree = self.repo.text("write-tree")
        return self._tree
