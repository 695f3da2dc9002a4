"""`ripplenote --help` beside a bare Python start."""

import sys
from pathlib import Path

from benchmarks.support import arguments, measure, print_table

RUNS = 30


def main() -> None:
    arguments(__doc__).parse_args()
    commands = (
        [sys.executable, "-c", "pass"],
        [Path(sys.executable).with_name("ripplenote"), "--help"],
    )
    samples = [[measure(command).wall for command in commands] for _ in range(RUNS)]
    bare, ours = map(min, zip(*samples, strict=True))
    row = (f"{bare * 1000:.0f} ms", f"{ours * 1000:.0f} ms", f"{ours / bare:.1f}")
    print_table(("Bare Python", "`ripplenote --help`", "Ratio"), [row])


if __name__ == "__main__":
    main()
