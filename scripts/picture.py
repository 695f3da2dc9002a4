"""Redraws docs/comment.png from scripts/example. Needs npm and Chromium.

Run it from the repository's root, as `python -m scripts.picture`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.github_look import write_page

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --hide-scrollbars --force-device-scale-factor=1.75"
)
_WIDTH = 740
_MEASURE = "<script>document.title = document.documentElement.offsetHeight</script>"


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Put chromium on PATH.")
    comment = subprocess.run(["scripts/example"], check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "comment.html")
        write_page(page, {"github-actions commented": comment.decode()})
        page.write_bytes(page.read_bytes() + _MEASURE.encode())
        browser = [chromium, *_FLAGS.split(), f"--user-data-dir={folder}/profile", page.as_uri()]
        browser += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)

        def visit(height: str, action: str) -> str:
            command = [*browser, f"--window-size={_WIDTH},{height}", action]
            return subprocess.run(command, check=True, capture_output=True).stdout.decode()

        (height,) = re.findall(r"<title>(\d+)<", visit("2000", "--dump-dom"))
        visit(height, f"--screenshot={Path('docs/comment.png').absolute()}")


if __name__ == "__main__":
    main()
