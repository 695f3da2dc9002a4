"""`check` after a function is renamed in its own file, and again once its users are mended.

The functions are drawn from those whose name is defined once and used in another file. Their sites
are the lines of code that hold the name, outside comments and strings, and the entries of
`__all__`. This never asks our resolver.
"""

import json
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.support import RIPPLENOTE, arguments, clone, git, measure
from benchmarks.totals import Tallies, print_totals, summed

_PROJECTS = {"httpx": ("httpx/", "*.py"), "zod": ("packages/zod/src/", "*.ts")}
_NOT_CODE = {
    "*.py": re.compile(r'''(?s)""".*?"""|#[^\n]*|(?<!f)"[^"\n]*"|'[^'\n]*\''''),
    "*.ts": re.compile(r"""(?s)/\*.*?\*/|//[^\n]*|"[^"\n]*"|'[^'\n]*'"""),
}
_EXPORTS = re.compile(r"__all__ = \[[^]]*")
_FUNCTION = re.compile(r"(?:async def|def|export (?:async )?function) (\w+[_A-Z]\w+)")
_DEFINED = re.compile(r"\b(?:def|function|const|let|class|type|interface) (\w+)")

Site = tuple[str, int]


def draw(folder: Path, name: str, wanted: int, seed: int) -> list[tuple[str, Site, set[Site]]]:
    """Each function with its definition and its other sites."""
    source, glob = _PROJECTS[name]
    sites: dict[str, set[Site]] = defaultdict(set)
    homes, definitions = {}, Counter[str]()
    for path in git(folder, "ls-files", glob).splitlines():
        text = (folder / path).read_text("utf-8")
        text = _EXPORTS.sub(lambda found: found[0].replace('"', ""), text)
        code = _NOT_CODE[glob].sub(lambda found: "\n" * found[0].count("\n"), text)
        definitions.update(_DEFINED.findall(code))
        for number, line in enumerate(code.split("\n"), 1):
            for word in re.findall(r"[\w$]+", line):
                sites[word].add((path, number))
            if path.startswith(source) and (found := _FUNCTION.match(line)):
                homes[found[1]] = (path, number)
    usable = [
        (word, home, sites[word] - {home})
        for word, home in sorted(homes.items())
        if definitions[word] == 1 and any(path != home[0] for path, _ in sites[word])
    ]
    return random.Random(seed).sample(usable, min(wanted, len(usable)))


def rename(folder: Path, word: str, sites: set[Site]) -> None:
    for path, number in sites:
        lines = (folder / path).read_text("utf-8").split("\n")
        lines[number - 1] = re.sub(rf"\b{word}\b", f"{word}2", lines[number - 1])
        (folder / path).write_text("\n".join(lines), "utf-8")


def stale_sites(folder: Path, cache: Path) -> set[Site]:
    command = (*RIPPLENOTE, "check", "--format", "json")
    done = measure(command, folder, {"RIPPLENOTE_CACHE_DIR": str(cache)}, check=False)
    return {(f["path"], f["line"]) for f in json.loads(done.output)["findings"] if f["fails"]}


def cells(tallies: Tallies) -> list[int]:
    total = summed(tallies)
    return [total[key] for key in ("renames", "sites", "listed", "others", "passes")]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=list(_PROJECTS))
    parser.add_argument("--renames", type=int, default=8, help="in each project")
    parser.add_argument("--seed", type=int, default=1)
    options, results = parser.parse_args(), []
    for name in options.projects:
        tally = Counter[str]()
        with tempfile.TemporaryDirectory() as scratch:
            folder, cache = Path(scratch, name), Path(scratch, "cache")
            git(clone(options.repos, name), "clone", "-q", "--shared", ".", str(folder))
            for word, home, sites in draw(folder, name, options.renames, options.seed):
                rename(folder, word, {home})
                listed = stale_sites(folder, cache)
                rename(folder, word, sites)
                left = stale_sites(folder, cache)
                git(folder, "checkout", "-q", ".")
                tally.update(renames=1, sites=len(sites), listed=len(sites & listed))
                tally.update(others=len(listed - sites), passes=not left)
                if listed != sites or left:
                    print(word, "missed", sorted(sites - listed), file=sys.stderr)
                    print(word, "also listed", sorted(listed - sites | left), file=sys.stderr)
        results.append((", ".join(options.projects), name, tally))
    header = ("Projects", "Renames", "Sites", "Listed", "Other lines listed", "Pass once mended")
    print_totals(header, results, cells, each=options.each)


if __name__ == "__main__":
    main()
