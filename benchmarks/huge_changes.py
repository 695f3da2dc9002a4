"""Time and memory of `summary` on changes far past the usual size, beside `git diff`."""

import json
import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.support import RIPPLENOTE, arguments, git, measure, print_table

Files = Iterator[tuple[str, str]]


def many_modules(version: int) -> Files:
    """5,000 modules in 50 packages. Each calls its neighbour, and each changes."""
    yield "pyproject.toml", '[project]\nname = "big"\n'
    for number in range(5_000):
        before = max(0, number - 1)
        text = f"from big.p{before // 100}.m{before} import f{before}_0\n" if number else ""
        for index in range(10):
            step = version if index == 0 else 0
            text += f"\n\ndef f{number}_{index}(a, b=1):\n    return f{before}_0(a) + {step}\n"
        yield f"big/p{number // 100}/m{number}.py", text


def many_translations(version: int) -> Files:
    for number in range(5_000):
        lines = (f'msgid "{line}"\nmsgstr "{number} {version}"\n' for line in range(100))
        yield f"locale/l{number}/messages.po", "".join(lines)


def large_module(version: int) -> Files:
    lines = (f"VALUE_{n:07} = {n % 997 or version:>33}\n" for n in range(1_000_000))
    yield "table.py", "".join(lines)


def shuffled_data(version: int) -> Files:
    lines = [f"{n:049}\n" for n in range(1_000_000)]
    random.Random(version).shuffle(lines)
    yield "data.csv", "".join(lines)


def one_long_line(version: int) -> Files:
    yield "bundle.js", f"var a={version};" * 6_250_000


CASES: dict[str, Callable[[int], Files]] = {
    "5,000 Python modules, all edited": many_modules,
    "5,000 translations, all rewritten": many_translations,
    "A 50 MB Python file, 1,000 lines edited": large_module,
    "A 50 MB data file, shuffled": shuffled_data,
    "A 50 MB file of one line": one_long_line,
}


def run(title: str, files: Callable[[int], Files]) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        repo = Path(folder, "repo")
        git(Path(folder), "init", "-q", "-b", "main", "repo")
        for version in (1, 2):
            for name, text in files(version):
                (repo / name).parent.mkdir(parents=True, exist_ok=True)
                (repo / name).write_text(text)
            git(repo, "add", "-A")
            git(repo, "-c", "gc.auto=0", "commit", "-q", "-m", f"Version {version}")
        floor = measure(["git", "diff", "--shortstat", "HEAD^", "HEAD"], repo)
        command = [*RIPPLENOTE, "summary", "--base", "HEAD^", "--no-model", "--format", "json"]
        ours = measure(command, repo, {"RIPPLENOTE_CACHE_DIR": f"{folder}/cache"})
    warnings = len(json.loads(ours.output)["warnings"])
    times = (f"{seconds:.1f}" for seconds in (ours.wall, ours.cpu, floor.cpu))
    return [title, *times, f"{ours.peak_mb:.0f}", warnings]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", default="", help="run the cases whose title holds this text")
    only = parser.parse_args().only
    header = ["Change", "Wall, s", "CPU, s", "`git diff` CPU, s", "Peak MB", "Warnings"]
    print_table(header, (run(title, files) for title, files in CASES.items() if only in title))


if __name__ == "__main__":
    main()
