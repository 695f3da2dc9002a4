"""Replays three months of real history through `ripplenote action` and the GitHub fake.

Pull requests are opened, pushed to and merged, and tags are pushed, with no model. Each pull
request must end with one comment, made for its last head, and each tag with one release.
"""

import re
import statistics
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from benchmarks.github_look import visible_text, write_page
from benchmarks.replay_history import Landing, heads, landings, last_commit_before, login_of
from benchmarks.support import arguments, clone, git, print_table
from ripplenote.cli import main as ripplenote
from ripplenote.release.record import decode_record
from tests.rigs.github import FakeGitHub
from tests.rigs.github.state import BOT

WINDOWS = {"flask": ("2023-02-10", "2023-05-10"), "vite": ("2025-09-01", "2025-12-01")}


@dataclass
class Replay:
    hub: Any
    folder: Path
    requests: list[int] = field(default_factory=list)  # To the API, for each job.
    red_jobs: int = 0
    problems: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    releases: dict[str, str] = field(default_factory=dict)

    def land(self, landing: Landing) -> None:
        repo, branch, before = self.hub.path, f"refs/heads/{landing.branch}", landing.parents[0]
        git(repo, "update-ref", branch, before)
        if landing.number:
            self._review(landing)
        git(repo, "update-ref", branch, landing.commit)
        self._run(f"push of {landing.commit[:9]}", self.hub.events.push(branch, before))
        for tag in landing.tags:
            self._release(tag, landing.commit)

    def _review(self, landing: Landing) -> None:
        name = f"#{landing.number} {landing.title}"
        first, *later = heads(self.hub.path, landing)
        details = {"number": landing.number, "author": landing.author, "base": landing.branch}
        pull = self.hub.open_pull(first, landing.title, landing.body, **details)
        skipped = self._run(name, self.hub.events.pull_request(pull))
        for pull.head in later:
            event = self.hub.events.pull_request(self.hub.refresh(pull), "synchronize")
            skipped = self._run(name, event)
        bodies = [comment.body for comment in self.hub.comments_on(pull.number, BOT)]
        records = [decode_record(body) for body in bodies]
        if [record and record.head for record in records] != [pull.head_sha] * (not skipped):
            self.problems.append(f"{name}: not one comment for its last head")
        self.comments |= dict(zip([name], bodies, strict=False))
        pull.state, pull.merge_commit = "closed", landing.commit
        pull.commits = git(
            self.hub.path, "rev-list", "--reverse", f"{pull.base_sha}..{landing.commit}"
        ).split()

    def _release(self, tag: str, commit: str) -> None:
        git(self.hub.path, "tag", tag, commit)
        self._run(tag, self.hub.events.push(f"refs/tags/{tag}"))
        bodies = [release.body for release in self.hub.releases if release.tag_name == tag]
        if len(bodies) != 1:
            self.problems.append(f"{tag}: {len(bodies)} releases")
        self.releases |= dict(zip([tag], bodies, strict=False))

    def _run(self, name: str, event: Any) -> bool:
        """One job, with the cache that earlier jobs left. Returns whether it was skipped."""
        env = self.hub.environment() | event.environment(self.folder / "job")
        env["RIPPLENOTE_CACHE_DIR"] = str(self.folder / "cache")
        self.hub.requests.clear()
        command = ["-C", str(self.hub.path), "action", "--no-model"]
        result = CliRunner().invoke(ripplenote, command, env=env)
        self.requests.append(len(self.hub.requests))
        if result.exit_code:
            self.red_jobs += 1
            self.problems.append(f"{name}: {result.exception!r} {result.output[-300:]}")
        outputs = Path(env["GITHUB_OUTPUT"]).read_text(encoding="utf-8")
        return bool(re.search(r"^skipped<<(.+)\n(?!\n|false\n)", outputs, re.M))


def replay(source: Path, since: str, until: str) -> Replay:
    start, end = last_commit_before(source, since), last_commit_before(source, until)
    with tempfile.TemporaryDirectory() as scratch:
        repo = Path(scratch, "repo")
        _rewind(source, repo, start, since)
        with FakeGitHub(repo) as hub:
            emails = set(git(source, "log", "--format=%ae", end).splitlines())
            hub.logins = {email: login_of(email) for email in emails}
            run = Replay(hub, Path(scratch))
            for landing in landings(source, start, end, until):
                run.land(landing)
    return run


def _rewind(source: Path, repo: Path, start: str, since: str) -> None:
    """A repository with all the objects of `source`, and only the refs that it had at `start`."""
    git(source, "init", "-q", "-b", "main", str(repo))
    objects = git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (repo / ".git/objects/info/alternates").write_text(f"{objects}\n")
    tags = git(source, "tag", "--format=%(creatordate:short) %(objectname) %(refname)")
    old = [line.partition(" ")[2] for line in tags.splitlines() if line < since]
    (repo / ".git/packed-refs").write_text("\n".join([f"{start} refs/heads/main", *old, ""]))


def _row(name: str, run: Replay) -> list[object]:
    lengths = [len(visible_text(body).split()) for body in run.comments.values()] or [0]
    return [
        name,
        len(run.requests),
        run.red_jobs,
        len(run.comments),
        f"{statistics.median(lengths):.0f} / {max(lengths)}",
        len(run.releases),
        f"{statistics.mean(run.requests):.1f} / {max(run.requests)}",
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("names", nargs="*", default=list(WINDOWS), help="repositories to replay")
    parser.add_argument("--window", nargs=2, metavar=("SINCE", "UNTIL"), help="other ISO dates")
    parser.add_argument("--html", type=Path, help="a folder for pages that look as on GitHub")
    options = parser.parse_args()
    if not options.window and set(options.names) - set(WINDOWS):
        parser.error(f"only {' and '.join(WINDOWS)} have dates of their own; pass --window")
    rows, problems = [], []
    for name in options.names:
        since, until = options.window or WINDOWS[name]
        run = replay(clone(options.repos, name), since, until)
        rows.append(_row(f"{name}, {since} to {until}", run))
        problems += [f"{name} {problem}" for problem in run.problems]
        if options.html:
            write_page(options.html / f"{name}-comments.html", run.comments)
            write_page(options.html / f"{name}-releases.html", run.releases)
    header = ["History", "Jobs", "Red jobs", "Comments", "Visible words, median / most"]
    print_table([*header, "Releases", "API requests a job, mean / most"], rows)
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
