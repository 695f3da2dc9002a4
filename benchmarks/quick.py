"""The accuracy checks that CI runs. It fails when a figure falls below its floor.

Nothing is downloaded: the real code is that of click and Jinja2, which Ripplenote depends on.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import mean

from benchmarks import credential_forms as forms
from benchmarks.call_accuracy import TRACES, score
from benchmarks.redaction import planted
from benchmarks.stale_calls import break_some
from benchmarks.support import arguments, git, print_table
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.secrets import redact

Figure = tuple[str, float, float]  # What it is, its share, and its floor.

# Each floor is a little under what was measured when it was set.
FLOORS = {"click": (0.93, 0.88, 0.85), "jinja2": (0.94, 0.66, 0.80)}
CREDENTIALS_FLOOR = 0.96
BREAKS = 20


def on_package(name: str) -> Iterator[Figure]:
    recall_floor, confirmed_floor, caught_floor = FLOORS[name]
    with tempfile.TemporaryDirectory() as scratch:
        root, compiled = Path(scratch), shutil.ignore_patterns("__pycache__")
        shutil.copytree(str(files(name)), root / "src" / name, ignore=compiled)
        for step in (("init",), ("add", "--all"), ("commit", "--message", name)):
            git(root, *step)
        with cold_workspace(root) as workspace:
            edges = PythonCallGraph(snapshot_at(workspace, workspace.repo.commit("HEAD"))).edges()
            breaks = list(break_some(workspace, BREAKS, 0, ("rename", "parameter")))
    recall, confirmed = score(edges, next(TRACES.glob(f"{name}-*")))
    yield f"{name}: traced calls found", recall, recall_floor
    yield f"{name}: edges confirmed", confirmed, confirmed_floor
    yield f"{name}: deliberate breaks caught", mean(hit for _, _, hit in breaks), caught_floor


def on_credentials() -> Figure:
    caught = mean(
        not forms.survives(value, redact(form.replace("@@", value))) for _, form, value in planted()
    )
    return "Planted credentials redacted", caught, CREDENTIALS_FLOOR


def main() -> int:
    arguments(__doc__).parse_args()
    figures = [*(figure for name in FLOORS for figure in on_package(name)), on_credentials()]
    rows = [
        (what, f"{share:.1%}", f"{floor:.0%}", "ok" if share >= floor else "**too low**")
        for what, share, floor in figures
    ]
    print_table(("Check", "Measured", "Floor", "Result"), rows)
    return int(any(share < floor for _, share, floor in figures))


if __name__ == "__main__":
    sys.exit(main())
