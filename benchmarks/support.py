"""What the benchmarks share: inputs, measuring and tables."""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

RIPPLENOTE = (sys.executable, "-I", "-m", "ripplenote")
DOWNLOADS = (
    Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ripplenote-benchmarks"
)
_IDENTITY = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")
_SERVICES = ("OPENAI_", "AZURE_", "GITHUB_", "RIPPLENOTE_", "JIRA_")


@dataclass(frozen=True)
class Measure:
    wall: float
    cpu: float
    peak_mb: float
    output: str
    failure: str = ""  # The end of what it said, if it failed.


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--repos", type=Path, default=DOWNLOADS, help="a folder of clones, by name")
    parser.add_argument("--each", action="store_true", help="add each project's row to the totals")
    return parser


def clone(repos: Path, name: str) -> Path:
    if not (repos / name).is_dir():
        sys.exit(f"This benchmark needs a full clone of {name} at {repos / name}; see --repos.")
    return repos / name


def git(repo: Path, *args: str) -> str:
    done = subprocess.run(["git", *_IDENTITY, *args], cwd=repo, check=True, capture_output=True)
    return done.stdout.decode(errors="replace").strip()


def source_repository(name: str, version: str) -> Path:
    """A PyPI source distribution, unpacked and committed. Made once, then reused."""
    folder = DOWNLOADS / f"{name}-{version}"
    if folder.is_dir():
        return folder
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=DOWNLOADS) as scratch:
        download = ["download", "-q", "--no-deps", "--no-binary", name, "-d", scratch]
        subprocess.run([sys.executable, "-m", "pip", *download, f"{name}=={version}"], check=True)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            archive.extractall(Path(scratch, "source"), filter="data")
        source = next(Path(scratch, "source").iterdir())
        git(source, "init", "-q", "-b", "main")
        git(source, "add", "-A", "--force")
        git(source, "-c", "gc.auto=0", "commit", "-q", "-m", f"{name} {version}")
        git(source, "gc", "-q")
        source.rename(folder)
    return folder


def tool_environment(name: str, *requirements: str, python: str = sys.executable) -> Path:
    """The bin folder of a virtual environment that holds a peer. Made once, then reused."""
    folder = DOWNLOADS / f"venv-{name}"
    if not (folder / "ready").exists():
        subprocess.run([python, "-m", "venv", "--clear", folder], check=True)
        subprocess.run(
            [folder / "bin/python", "-m", "pip", "install", "-q", *requirements], check=True
        )
        (folder / "ready").touch()
    return folder / "bin"


def measure(
    command: Sequence[str | Path],
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    *,
    check: bool = True,
) -> Measure:
    """Run `command` with none of the caller's keys. CPU time includes its child processes."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith(_SERVICES)}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd, env={**clean, **(env or {})}, stdout=output, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        failure = ""
        if process.returncode:
            failure = errors.read().decode()[-2000:].strip() or f"exit code {process.returncode}"
        if failure and check:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{failure}")
        peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        cpu = usage.ru_utime + usage.ru_stime
        return Measure(wall, cpu, peak_mb, output.read().decode(), failure)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print()
