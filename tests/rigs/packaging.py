"""The project as its users get it, and the wheels that let it install with no network."""

import shutil
import sys
from pathlib import Path

from tests.rigs.tools import installed, run

PROJECT = Path(__file__).parents[2]
# The lock for `serve` holds the runtime's too.
LOCKS = [PROJECT / "requirements" / f"{name}.txt" for name in ("serve", "build")]


def copy_project(folder):
    """The files that a commit of the work tree would hold."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
    for name in listed.split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
    return folder


def locked_wheels(python_version=None):
    version = python_version or "{}.{}".format(*sys.version_info)

    def build(folder):
        run(sys.executable, "-m", "venv", folder / "pip")
        download = (folder / "pip/bin/pip", "download", "-q", "--no-deps", "-d", folder / "wheels")
        target = ("--only-binary", ":all:", "--python-version", version)
        for lock in LOCKS:
            run(*download, *target, "--require-hashes", "-r", lock)

    return installed("wheels", (version, [lock.read_text() for lock in LOCKS]), build) / "wheels"
