"""Starts the worker with no secrets, no site packages and a time limit, and caches its answer."""

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ripplenote.cache import Store

_KEY = "pycg:1"


class PycgFailure(Exception):
    """Its message follows the word "PyCG"."""


def run_pycg(store: Store, sources: Mapping[str, str], seconds: float) -> list[tuple[str, str]]:
    """Edges between dotted names, for `sources` by their path from the import root."""
    digest = hashlib.sha256(json.dumps(sorted(sources.items())).encode()).hexdigest()
    key = f"{_KEY}:{sys.version_info.minor}:{digest}"
    answer = store.get([key]).get(key)
    if answer is None:
        answer = _run_worker(sources, seconds)
        store.put({key: answer})
    return [(caller, callee) for caller, callee in json.loads(answer)]


def _installed_folder() -> str:
    # The folder's name differs in case between releases and file systems.
    for name in ("PyCG", "pycg"):
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            return os.path.dirname(spec.origin)
    raise PycgFailure("is not installed")


def _run_worker(sources: Mapping[str, str], seconds: float) -> str:
    command = [sys.executable, "-S", "-P", str(Path(__file__).with_name("worker.py"))]
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # Python may not start without them.
    environment = {name: os.environ[name] for name in needed if name in os.environ}
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    try:
        with tempfile.TemporaryDirectory(prefix="ripplenote-", ignore_cleanup_errors=True) as home:
            folder = os.path.join(os.path.realpath(home), "copy")
            request = {"folder": folder, "sources": sources, "pycg": _installed_folder()}
            done = subprocess.run(
                command,
                input=json.dumps(request).encode(),
                capture_output=True,
                cwd=home,
                env=environment,
                timeout=seconds,
            )
    except subprocess.TimeoutExpired as error:
        raise PycgFailure(f"did not finish in {seconds:g} seconds") from error
    except OSError as error:
        raise PycgFailure(f"could not start ({error.strerror})") from error
    if done.returncode:
        # Only the error's type: its message could quote the code.
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].partition(":")[0]
        reason = last if last.replace(".", "").isidentifier() else f"exit code {done.returncode}"
        raise PycgFailure(f"failed ({reason})")
    return done.stdout.decode()
