"""Our comment beside PR-Agent's on real pull requests, with a model that cannot be called.

    python -m benchmarks.trial dump OUT click#3021 flask vite --repos DIR
    python -m benchmarks.trial render OUT --repos DIR

`dump` makes a folder for each pull request, with `change.diff`, `ours.prompt.txt` and
`peer.prompt.txt`. A project's bare name draws `--count` of its pull requests by `--seed`.
Save a model's whole replies there as `ours.answer.txt` and `peer.answer.txt`.
`render` gives each tool its answer, and writes `ours.comment.md` and `peer.comment.md`.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from benchmarks.pr_agent import DESCRIPTION, add_peer_options, peer_programs, run_ours, run_peer
from benchmarks.support import Measure, arguments, clone, git
from benchmarks.survey.corpus import HELD_OUT, WORKED_ON
from benchmarks.survey.sample import Pull, draw_pulls, pinned_clone
from tests.rigs.model_server import ScriptedModel

PROJECTS = {project.name: project for project in (*WORKED_ON, *HELD_OUT)}


@contextmanager
def scratch_clone(repos: Path, name: str) -> Iterator[Path]:
    if name not in PROJECTS:
        sys.exit(f"{name} is not among the projects of benchmarks/survey/corpus.py.")
    with tempfile.TemporaryDirectory() as scratch:
        yield pinned_clone(clone(repos, name), PROJECTS[name], Path(scratch, "repo"))


def summary_of(pull: Pull) -> list[str]:
    change = ["--base", pull.base, "--head", pull.head, f"--title={pull.title}"]
    return ["summary", *change, "--pr", str(pull.number), "--format", "json"]


def ask_ours(repo: Path, pull: Pull, cache: Path, answer: str | None = None) -> tuple[list, dict]:
    """The requests that `summary` makes, and its JSON."""
    with ScriptedModel(lambda _: answer) as model:
        return model.requests, json.loads(run_ours(repo, cache, model, *summary_of(pull)).output)


def describe(programs: Path, repo: Path, pull: Pull, model: ScriptedModel, folder: Path) -> Measure:
    # It reads only the changed files, for lines around the hunks.
    tree, span = folder / "tree", f"{pull.base}...{pull.head}"
    git(repo, "clone", "-q", "--shared", "--no-checkout", ".", str(tree))
    if paths := git(repo, "diff", "--name-only", "-z", "--diff-filter=d", span).strip("\0"):
        git(tree, "--literal-pathspecs", "checkout", pull.head, "--", *paths.split("\0"))
    return run_peer(programs, tree, model, span)


def ask_peer(programs: Path, repo: Path, pull: Pull, answer: str = DESCRIPTION) -> tuple[list, str]:
    """The requests that `describe` makes, and what it would publish."""
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel(lambda _: answer) as model:
        describe(programs, repo, pull, model, Path(scratch))
        published = Path(scratch, "description.md")
        return model.requests, published.read_text("utf-8") if published.exists() else ""


def dump(options: argparse.Namespace, repo: Path, name: str, pull: Pull) -> None:
    folder = options.out / f"{name}-{pull.number}"
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "pull.json", json.dumps({"project": name, **asdict(pull)}, indent=1))
    git(repo, "diff", f"--output={folder.absolute()}/change.diff", f"{pull.base}...{pull.head}")
    with tempfile.TemporaryDirectory() as cache:
        ours, _ = ask_ours(repo, pull, Path(cache))
    theirs, _ = ask_peer(peer_programs(options), repo, pull)
    if (len(ours), len(theirs)) != (1, 1):
        print(f"{folder.name}: left out, as it takes {len(ours)} and {len(theirs)} requests")
        return
    _write(folder / "ours.prompt.txt", _as_text(ours[0]))
    _write(folder / "peer.prompt.txt", _as_if_hosted(_as_text(theirs[0]), repo, pull))
    print(folder)


def render(options: argparse.Namespace, folder: Path) -> None:
    fields = json.loads((folder / "pull.json").read_text("utf-8"))
    with scratch_clone(options.repos, fields.pop("project")) as repo:
        pull = Pull(**fields)
        if (answer := folder / "ours.answer.txt").exists():
            _, summary = ask_ours(repo, pull, repo.parent / "cache", answer.read_text("utf-8"))
            _write(folder / "ours.comment.md", summary["markdown"])
            print(f"{folder.name}: ours is worded by {summary['writer']}", *summary["warnings"])
        if (answer := folder / "peer.answer.txt").exists():
            _, text = ask_peer(peer_programs(options), repo, pull, answer.read_text("utf-8"))
            # Its first line is a new title, or "None" where the author's stays.
            title, _, body = text.partition("\n")
            title = pull.title if title in ("None", _NO_TITLE) else title
            _write(folder / "peer.comment.md", f"### {title}\n{body}")
            print(f"{folder.name}: PR-Agent {'published' if text else 'could not read'} its answer")


_NO_TITLE = "Local diff review"


def _as_if_hosted(prompt: str, repo: Path, pull: Pull) -> str:
    """From a diff file PR-Agent has no title or commits, so they go where its template has them."""
    log = git(repo, "log", "--reverse", "--format=%B%x00", f"{pull.base}..{pull.head}")
    messages = [f"{n}. {text.strip()}" for n, text in enumerate(log.split("\0")[:-1], 1)]
    commits = "\n".join(["Branch: ''\n\nCommit messages:", "=====", *messages, "====="])
    return prompt.replace(_NO_TITLE, pull.title, 1).replace("Branch: ''", commits, 1)


def _as_text(request) -> str:
    parts = [f"[{message['role']}]\n{message['content']}" for message in request.messages]
    schema = [f"[the reply's JSON Schema]\n{json.dumps(request.schema)}"] if request.schema else []
    return "\n\n".join(parts + schema)


def _write(file: Path, text: str) -> None:
    file.write_text(text + "\n", encoding="utf-8")


def _chosen(options: argparse.Namespace, repo: Path, number: str) -> list[Pull]:
    if not number:
        return draw_pulls(repo, options.seed, options.count, options.back)
    pulls = draw_pulls(repo, "", sys.maxsize, options.back)
    found = [pull for pull in pulls if str(pull.number) == number]
    return found or sys.exit(f"#{number} is not among the pull requests just before the pin.")


def main() -> None:
    parser = arguments(__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("step", choices=("dump", "render"))
    parser.add_argument("out", type=Path)
    parser.add_argument("pulls", nargs="*", metavar="PROJECT[#NUMBER]")
    parser.add_argument("--count", type=int, default=1)
    parser.add_argument("--seed", default="trial")
    parser.add_argument("--back", type=int, default=0, help="commits to pass over, from the pin")
    add_peer_options(parser)
    options = parser.parse_args()
    if options.step == "render":
        for file in sorted(options.out.glob("*/pull.json")):
            render(options, file.parent)
        return
    for name, _, number in (wanted.partition("#") for wanted in options.pulls):
        with scratch_clone(options.repos, name) as repo:
            for pull in _chosen(options, repo, number):
                dump(options, repo, name, pull)


if __name__ == "__main__":
    main()
