"""Call edges in TypeScript, beside the calls that the TypeScript compiler resolves.

An edge is a pair of functions, both in the project's source folder and outside its tests. The
compiler's side counts every call of a named function, method or class, including those that
Ripplenote has no symbol for. Dependencies are not installed, so neither side sees their types.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.support import DOWNLOADS, RIPPLENOTE, arguments, clone, git, measure, print_table
from ripplenote.analysis.change import MODULE, path_of
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.roles import role_of

COMPILER = "typescript@5.9"
# Each project's tsconfig and source folder.
PROJECTS = {
    "vite": ("packages/vite/src/node/tsconfig.json", "packages/vite/src/"),
    "hono": ("tsconfig.json", "src/"),
}
_NO_CALLERS = ("constant", "variable", "namespace")


def compiler() -> Path:
    folder = DOWNLOADS / COMPILER
    if not (folder / "node_modules/typescript").is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, COMPILER]
        subprocess.run(install, check=True)
    return folder / "node_modules/typescript"


class Names:
    """Gives places in a checkout the ids that Ripplenote uses."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._outlines: dict[str, tuple[Definition, ...]] = {}

    def around(self, path: str, line: int) -> list[Definition]:
        if path not in self._outlines:
            language = language_of(path)
            assert language
            source = (self._root / path).read_bytes()
            self._outlines[path] = language.outline(path, source).definitions
        found = (item for item in self._outlines[path] if item.line <= line <= item.end_line)
        return sorted(found, key=lambda item: (item.name == MODULE, item.end_line - item.line))

    def caller(self, path: str, line: int) -> str:
        inside = (item.name for item in self.around(path, line) if item.kind not in _NO_CALLERS)
        return f"{path}::{next(inside, MODULE)}"

    def callee(self, path: str, line: int, name: str) -> str:
        fits = (item.name for item in self.around(path, line) if item.name.split(".")[-1] == name)
        return f"{path}::{next(fits, f'{name} at {line}')}"

    def as_caller(self, symbol: str) -> str:
        """Lines cannot tell a constant's value from a function inside it: both are top-level."""
        path, _, name = symbol.rpartition("::")
        self.around(path, 1)
        is_value = any(d.name == name and d.kind in _NO_CALLERS for d in self._outlines[path])
        return f"{path}::{MODULE}" if is_value else symbol


def compare(repo: Path, config: str, folder: str) -> list[list[str]]:
    def counts(pair: tuple[str, str]) -> bool:
        return all(p.startswith(folder) and role_of(p) == "source" for p in map(path_of, pair))

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "checkout").resolve()
        git(repo, "clone", "-q", "--shared", ".", str(root))
        script = Path(__file__).with_suffix(".cjs")
        theirs = measure(["node", script, compiler(), root, config, folder])
        cache = {"RIPPLENOTE_CACHE_DIR": str(Path(scratch, "cache"))}
        ours = measure([*RIPPLENOTE, "graph", "--format", "json"], root, cache)
        names = Names(root)
        resolved = ((names.caller(*r[:2]), names.callee(*r[2:])) for r in json.loads(theirs.output))
        truth = set(filter(counts, resolved))
        edges = [e for e in json.loads(ours.output)["edges"] if counts((e["caller"], e["callee"]))]
        pairs = [((names.as_caller(e["caller"]), e["callee"]), e["source"]) for e in edges]
    rows = []
    for label, sources in (("all", ("ast", "name")), ("no guesses", ("ast",))):
        found = {pair for pair, source in pairs if source in sources}
        right = len(found & truth)
        shares = (right / len(truth), right / len(found))
        figures = (*(f"{share:.1%}" for share in shares), f"{ours.cpu / theirs.cpu:.2f}×")
        rows.append([label, f"{len(truth):,}", *figures])
    return rows


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=list(PROJECTS))
    options = parser.parse_args()
    rows = [
        [name, *row]
        for name in options.projects
        for row in compare(clone(options.repos, name), *PROJECTS[name])
    ]
    print_table(["Project", "Edges", "Compiler's", "Recall", "Precision", "CPU beside it"], rows)


if __name__ == "__main__":
    main()
