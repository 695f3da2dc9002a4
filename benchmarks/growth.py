"""What ten times the changed functions in one file cost `summary`, in each language."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.support import RIPPLENOTE, arguments, git, measure
from benchmarks.totals import print_totals, worst

SIZES = (300, 3_000)


@dataclass(frozen=True)
class Library:
    manifest: str
    declaration: str
    path: str
    function: str  # Where `NAME` is its name and `MORE` a parameter that the change adds.
    parameter: str
    frame: str = "BODY"


_PACKAGE = '{"name": "big", "main": "index.js"}'
LIBRARIES = {
    "Python": Library(
        "pyproject.toml",
        '[project]\nname = "big"',
        "big/__init__.py",
        "def NAME(aMORE):\n    return a",
        ", b",
    ),
    "TypeScript": Library(
        "package.json",
        _PACKAGE,
        "index.ts",
        "export function NAME(a: numberMORE) { return a }",
        ", b: number",
    ),
    "JavaScript": Library(
        "package.json", _PACKAGE, "index.js", "exports.NAME = function (aMORE) { return a }", ", b"
    ),
    "Go": Library(
        "go.mod",
        "module example.com/big",
        "big.go",
        "func NAME(a intMORE) int { return a }",
        ", b int",
        "package big\nBODY",
    ),
    "Rust": Library(
        "Cargo.toml",
        '[package]\nname = "big"',
        "src/lib.rs",
        "pub fn NAME(a: u8MORE) -> u8 { a }",
        ", b: u8",
    ),
    "Java": Library(
        "pom.xml",
        "<project/>",
        "src/main/java/big/Big.java",
        "public int NAME(int aMORE) { return a; }",
        ", int b",
        "package big;\npublic class Big {\nBODY}\n",
    ),
}


def cpu_seconds(library: Library, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        repo = Path(folder, "repo")
        (repo / library.path).parent.mkdir(parents=True)
        git(repo, "init", "-q", "-b", "main")
        (repo / library.manifest).write_text(library.declaration + "\n")
        for more in ("", library.parameter):
            function = library.function.replace("MORE", more) + "\n"
            body = "".join(function.replace("NAME", f"F{number}") for number in range(size))
            (repo / library.path).write_text(library.frame.replace("BODY", body))
            git(repo, "add", "-A")
            git(repo, "commit", "-q", "-m", "Change every function")
        command = [*RIPPLENOTE, "summary", "--base", "HEAD^", "--no-model", "--format", "json"]
        ours = measure(command, repo, {"RIPPLENOTE_CACHE_DIR": f"{folder}/cache"})
    if (found := len(json.loads(ours.output)["symbols"])) < size:
        raise SystemExit(f"{library.path}: only {found} of {size} functions were read.")
    return ours.cpu


def cells(results: Mapping[str, tuple[float, float, float]]) -> list[str]:
    columns = ({name: own[place] for name, own in results.items()} for place in range(3))
    return [worst(column, ".1f", max) for column in columns]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("languages", nargs="*", default=LIBRARIES, help="only these")
    options, results = parser.parse_args(), []
    for name in options.languages:
        few, many = (cpu_seconds(LIBRARIES[name], size) for size in SIZES)
        results.append(("All", name, (few, many, many / few)))
    times = (f"Slowest with {size:,} functions, CPU s" for size in SIZES)
    print_totals(["Languages", *times, "Worst ratio"], results, cells, each=options.each)


if __name__ == "__main__":
    main()
