"""Time `summary` and `graph` on django, against F: the time of `ast.parse` over all of it."""

import ast
import json
import re
import shutil
import sys
import tempfile
import zlib
from pathlib import Path
from statistics import mean

from benchmarks.support import (
    DOWNLOADS,
    RIPPLENOTE,
    Measure,
    arguments,
    git,
    measure,
    print_table,
    source_repository,
)

VERSION = "5.2.20"
COPIES = 10
# Three functions each, from little used to the most used in the project.
CHANGES = {
    "feature": (
        "contrib/auth/forms.py::get_invalid_login_error",
        "contrib/sessions/backends/db.py::create_model_instance",
        "core/paginator.py::validate_number",
    ),
    "utilities": (
        "utils/text.py::slugify",
        "utils/http.py::url_has_allowed_host_and_scheme",
        "utils/html.py::format_html",
    ),
    "core": (
        "db/models/query.py::filter",
        "db/models/base.py::save",
        "urls/base.py::reverse",
    ),
}
_PARSE_ALL = """
import ast, pathlib, time
sources = [path.read_bytes() for path in pathlib.Path().rglob("*.py")]
start = time.perf_counter(), time.process_time()
for source in sources:
    try:
        ast.parse(source)
    except SyntaxError:
        pass
print(time.perf_counter() - start[0], time.process_time() - start[1])
"""
_WARM = """
from pathlib import Path
from ripplenote.analysis.pipeline import warm
from ripplenote.config.environment import Environment
from ripplenote.git.repository import Repository
from ripplenote.workspace import open_workspace
repo = Repository.discover(Path())
warm(open_workspace(repo, Environment()), repo.commit("main"))
"""


def build(folder: Path, copies: int, *, tests: bool = False) -> Path:
    """The package, with further copies under other names, and a branch for each change."""
    source = source_repository("django", VERSION)
    for name in ("django", "tests") if tests else ("django",):
        shutil.copytree(source / name, folder / name)
    shutil.copy(source / "pyproject.toml", folder)
    for number in range(1, copies):
        copy = shutil.copytree(source / "django", folder / f"django{number}")
        for file in copy.rglob("*.py"):
            renamed = re.sub(rb"\bdjango\b", b"django%d" % number, file.read_bytes())
            file.write_bytes(renamed + b"# Copy %d\n" % number)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "config", "gc.auto", "0")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "-m", "Base")
    for name, functions in CHANGES.items():
        git(folder, "checkout", "-q", "-b", name, "main")
        for path, _, function in (each.partition("::") for each in functions):
            _edit(folder / "django" / path, function)
        git(folder, "commit", "-q", "-a", "-m", f"Change {name}")
    git(folder, "gc", "-q")
    return folder


def built(copies: int, *, tests: bool) -> Path:
    """Made once, then reused."""
    edition = zlib.crc32(repr(CHANGES).encode())
    folder = DOWNLOADS / f"django-{VERSION}-x{copies}{'-tests' * tests}-{edition:x}"
    if not folder.is_dir():
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=DOWNLOADS) as scratch:
            build(Path(scratch, "repo"), copies, tests=tests).rename(folder)
    return folder


def _edit(file: Path, function: str) -> None:
    lines = file.read_text().splitlines(keepends=True)
    nodes = ast.walk(ast.parse("".join(lines)))
    last = next(n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function).body[-1]
    lines.insert(last.lineno - 1, " " * last.col_offset + "changed = True\n")
    file.write_text("".join(lines))


def fastest(repo: Path, args: list[str], cache: Path | None, runs: int) -> Measure:
    """Each run starts from a fresh copy of `cache`, so that none profits from the one before."""
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            if cache:
                shutil.copytree(cache, scratch, dirs_exist_ok=True)
            command = [*RIPPLENOTE, *args, "--format", "json"]
            results.append(measure(command, repo, {"RIPPLENOTE_CACHE_DIR": scratch}))
    return min(results, key=lambda result: result.wall)


def summaries(repo: Path, runs: int) -> dict[tuple[str, str], Measure]:
    with tempfile.TemporaryDirectory() as indexed:
        measure([sys.executable, "-I", "-c", _WARM], repo, {"RIPPLENOTE_CACHE_DIR": indexed})
        return {
            (name, state): fastest(
                repo, ["summary", "--no-model", "--base", "main", "--head", name], cache, runs
            )
            for name in CHANGES
            for state, cache in (("empty", None), ("indexed", Path(indexed)))
        }


def floor(repo: Path, runs: int) -> tuple[float, float]:
    outputs = (measure([sys.executable, "-I", "-c", _PARSE_ALL], repo).output for _ in range(runs))
    wall, cpu = min(tuple(map(float, output.split())) for output in outputs)
    return wall, cpu


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the fastest run counts")
    parser.add_argument("--with-tests", action="store_true", help="add django's tests, to F too")
    options = parser.parse_args()
    one, ten = (built(copies, tests=options.with_tests) for copies in (1, COPIES))
    floors = [floor(one, options.runs)]
    graph = fastest(one, ["graph", "--rev", "main"], None, options.runs)
    small = summaries(one, options.runs)
    floors.append(floor(one, options.runs))
    large = summaries(ten, options.runs)
    # Taken before and after, since a shared machine's speed drifts.
    wall, cpu = (mean(column) for column in zip(*floors, strict=True))

    def ratios(run: Measure) -> list[str]:
        return [f"{run.wall / wall:.2f} F", f"{run.cpu / cpu:.2f} F", f"{run.peak_mb:.0f} MB"]

    rows = [["`graph`", "empty", "", "4 F", *ratios(graph), ""]]
    for (name, state), run in small.items():
        reached = len(json.loads(run.output)["impact"])
        if reached != len(json.loads(large[name, state].output)["impact"]):
            sys.exit(f"The {name} change reaches other code in the larger repository.")
        big = large[name, state]
        growth = f"{big.wall / run.wall:.2f}× / {big.cpu / run.cpu:.2f}×"
        target = "2 F" if state == "empty" else "1 F"
        rows.append([f"`summary`, {name}", state, str(reached), target, *ratios(run), growth])
    print(f"django {VERSION}: F is {wall:.2f} s of wall time and {cpu:.2f} s of CPU.\n")
    header = ["Command", "Cache", "Callers", "Target", "Wall", "CPU", "Peak"]
    print_table([*header, f"Wall / CPU at {COPIES} times the size"], rows)


if __name__ == "__main__":
    main()
