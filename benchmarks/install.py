"""The Action's install: its size, and its time with and without cached wheels."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.support import Measure, arguments, measure, print_table

PROJECT = Path(__file__).parents[1]
# What a run with a model imports, so that the size after a run includes its bytecode.
IMPORTS = "import github, jinja2, openai.resources.chat, yaml, ripplenote.action.dispatch"


def megabytes(folder: Path) -> str:
    """On disk, as `du` counts."""
    return f"{sum(file.lstat().st_blocks for file in folder.rglob('*')) * 512 / 1e6:.0f} MB"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--runs", type=int, default=3, help="how many times to install each way")
    repeats = parser.parse_args().runs
    python = Path(sys.executable).resolve()
    times: dict[str, list[Measure]] = {"venv and pip": [], "Action, cold": [], "Action, cached": []}
    with tempfile.TemporaryDirectory() as scratch:
        home, plain = Path(scratch, "ripplenote"), Path(scratch, "plain")
        step = [python, "-I", PROJECT / "scripts/action/steps.py", "install"]
        by_hand = '"$0" -m venv --clear "$1" && "$1/bin/pip" install -q --no-cache-dir -r "$2"'
        lock = PROJECT / "requirements/runtime.txt"
        for _ in range(repeats):
            times["venv and pip"].append(measure(["sh", "-c", by_hand, python, plain, lock]))
            for name, lost in (("Action, cold", home), ("Action, cached", home / "venv")):
                shutil.rmtree(lost, ignore_errors=True)
                times[name].append(measure(step, env={"RUNNER_TEMP": scratch}))
        sizes = [("Cached wheels", megabytes(home / "wheels"))]
        sizes.append(("Installed", megabytes(home / "venv")))
        measure([home / "venv/bin/python", "-I", "-c", IMPORTS])
        sizes.append(("Installed, after a run with a model", megabytes(home / "venv")))
        sizes.append(("The whole lock by venv and pip", megabytes(plain)))
    print_table(["Size (target: 138 MB)", "On disk"], sizes)
    wall = {name: statistics.median(run.wall for run in runs) for name, runs in times.items()}
    cpu = {name: statistics.median(run.cpu for run in runs) for name, runs in times.items()}
    print_table(
        ["Install", "Wall", "CPU", "CPU against venv and pip"],
        (
            (
                name,
                f"{wall[name]:.1f} s",
                f"{cpu[name]:.1f} s",
                f"{cpu[name] / cpu['venv and pip']:.2f}",
            )
            for name in times
        ),
    )


if __name__ == "__main__":
    main()
