"""Draws merged pull requests from any clones, and writes each one's comment and squash message
beside its title and diff, for someone to read and judge.
"""

import json
import re
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from subprocess import CalledProcessError

from benchmarks.support import DOWNLOADS, RIPPLENOTE, git, measure
from benchmarks.survey.sample import Pull, draw_pulls

_CODE = re.compile(r"\.(py|[jt]sx?|go|rs|java)$", re.MULTILINE)
_TESTS_AND_DOCS = (":!*test*", ":!*.spec.*", ":!docs*", ":!*examples/*")
_EVERY_PULL = 10_000


def changes_code(repo: Path, pull: Pull) -> bool:
    ends = f"{pull.base}...{pull.head}"
    names = git(repo, "diff", "--name-only", "--no-renames", ends, "--", *_TESTS_AND_DOCS)
    return bool(_CODE.search(names))


def write(repo: Path, pull: Pull, folder: Path) -> None:
    command = [*RIPPLENOTE, "summary", "--base", pull.base, "--head", pull.head, "--no-model"]
    command += ["--title", pull.title, "--pr", str(pull.number), "--format", "json"]
    with tempfile.TemporaryDirectory() as cache:
        done = measure(command, repo, {"RIPPLENOTE_CACHE_DIR": cache}, check=False)
    ends = f"{pull.base}...{pull.head}"
    texts = {"title.txt": f"{pull.title}\n{ends}", "diff.patch": git(repo, "diff", ends)}
    if done.failure:
        texts["failure.txt"] = done.failure
    else:
        found = json.loads(done.output)
        texts |= {"comment.md": found["markdown"], "message.txt": found["message"]}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=DOWNLOADS / "reading")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pulls", type=int, default=4, help="how many of each project")
    parser.add_argument("--code", action="store_true", help="only those that change source code")
    parser.add_argument("--skip", type=Path, help="a file of NAME-NUMBER lines, already read")
    parser.add_argument("--back", type=int, default=0, help="the newest commits to pass over")
    options = parser.parse_args()
    seen = set(options.skip.read_text().split()) if options.skip else set()
    for repo in options.clones:
        name, left = repo.absolute().name, options.pulls
        for pull in draw_pulls(repo, f"{options.seed} {name}", _EVERY_PULL, options.back):
            case = f"{name}-{pull.number}"
            if not left:
                break
            with suppress(CalledProcessError):  # The clone lacks one of its files.
                if case not in seen and (not options.code or changes_code(repo, pull)):
                    write(repo, pull, options.out / case)
                    print(case, flush=True)
                    left -= 1


if __name__ == "__main__":
    main()
