"""Installs real tools for tests/real, once, in a folder under the user's cache.

Delete the folder to install afresh. RIPPLENOTE_TEST_TOOLS moves it.
"""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from ripplenote.config.environment import Environment

# Read at import, before the tests hide the developer's environment.
FOLDER = Path(
    os.environ.get("RIPPLENOTE_TEST_TOOLS") or Environment().user_cache() / "ripplenote-test-tools"
)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}"
    return done.stdout


def installed(name, recipe, build):
    """The folder that `build(folder)` fills. A changed `recipe` gets a new folder."""
    import fcntl

    folder = FOLDER / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]}"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)
            (folder / ".complete").touch()
    return folder


def conda_tools(name, *packages):
    """The `bin` folder of an environment that holds `packages` from conda-forge."""

    def build(folder):
        installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        assert installer, "These tests install tools from conda-forge; put micromamba on PATH."
        channel = ("--override-channels", "-c", "conda-forge")
        run(installer, "create", "-y", "-q", "-p", folder, *channel, *packages)

    return installed(name, packages, build) / "bin"


def python_tools(name, *requirements):
    """The `bin` folder of a virtual environment that holds `requirements`."""

    def build(folder):
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/python", "-m", "pip", "install", "-q", *requirements)

    return installed(name, (sys.version_info[:2], requirements), build) / "bin"


def npm_tools(name, *packages):
    """A folder whose `node_modules` holds `packages`."""

    def build(folder):
        assert shutil.which("npm"), "These tests install tools with npm; put Node.js on PATH."
        folder.mkdir()
        run("npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, *packages)

    return installed(name, packages, build)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
