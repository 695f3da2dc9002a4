"""Reruns the benchmarks that docs/benchmarks.md shows, and prints their tables."""

import re
import subprocess
import sys
from pathlib import Path

from benchmarks.support import arguments

PAGE = Path(__file__).parents[1] / "docs/benchmarks.md"
# A table stands between a comment that names its module, with any options, and `<!-- end -->`.
BLOCK = re.compile(r"(<!-- benchmarks\.(\w+)([^>]*) -->\n).*?(<!-- end -->)", re.DOTALL)


def main() -> int:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", help="only these modules")
    parser.add_argument("--write", action="store_true", help="put the new tables in the page")
    parser.epilog = "Other options go to the module; `python -m benchmarks.NAME --help` lists them."
    options, its_own = parser.parse_known_args()
    if options.each and options.write:
        parser.error("the page holds only totals; leave out --each or --write")
    its_own += ["--each"] * options.each
    blocks = list(BLOCK.finditer(PAGE.read_text(encoding="utf-8")))
    if unknown := set(options.names) - {block[2] for block in blocks}:
        parser.error(f"{', '.join(sorted(unknown))}: no such benchmark in {PAGE.name}")
    failed = False
    for block in blocks:
        if options.names and block[2] not in options.names:
            continue
        print(f"## {block[2]}\n", flush=True)
        module = ["-m", f"benchmarks.{block[2]}", "--repos", options.repos, *block[3].split()]
        done = subprocess.run(
            [sys.executable, *module, *its_own], stdout=subprocess.PIPE, text=True
        )
        print(done.stdout, flush=True)
        failed |= bool(done.returncode)
        if options.write and not done.returncode:
            new = f"{block[1]}\n{done.stdout.strip()}\n\n{block[4]}"
            PAGE.write_text(PAGE.read_text("utf-8").replace(block[0], new), encoding="utf-8")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
