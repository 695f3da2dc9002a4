"""Draws merged pull requests and releases from a project's history, by git alone."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.support import git
from benchmarks.survey.corpus import Project

_RECENT_COMMITS = 500
_RECENT_RELEASES = 15
_MERGE = re.compile(r"Merge pull request #(\d+) from \S+")
_NUMBERED = re.compile(r"(.+) \(#(\d+)\)")
_BOT = re.compile(r"\[bot\]|dependabot|renovate|pre-commit-ci|github-actions", re.IGNORECASE)
_STABLE = re.compile(r"(?:.*@|v)?\d+\.\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Pull:
    number: int
    title: str
    base: str
    head: str  # The branch's tip where it was merged; the commit itself where it was squashed.
    landed: str


def pinned_clone(source: Path, project: Project, folder: Path) -> Path:
    """A bare clone whose default branch ends at the pin, whatever `source` has gained since."""
    git(source, "clone", "--quiet", "--bare", "--shared", ".", str(folder))
    git(folder, "remote", "set-url", "origin", f"https://github.com/{project.slug}")
    git(folder, "update-ref", git(folder, "symbolic-ref", "HEAD"), project.commit)
    pinned_at = int(git(folder, "log", "-1", "--format=%ct"))
    tags = git(folder, "tag", "--format=%(creatordate:unix) %(refname:strip=2)").splitlines()
    if later := [tag.partition(" ")[2] for tag in tags if int(tag.split()[0]) > pinned_at]:
        git(folder, "tag", "--delete", *later)
    return folder


def draw_pulls(repo: Path, seed: str, number: int, back: int = 0) -> list[Pull]:
    """People's pull requests: a bot's are too many, and too alike, to be worth the time."""
    layout = "--format=%x01%H%x00%P%x00%an%x00%s%x00%b"
    log = git(repo, "log", "--first-parent", f"--skip={back}", f"-{_RECENT_COMMITS}", layout)
    pulls = []
    for record in log.split("\x01")[1:]:
        sha, parents, author, subject, body = record.split("\0")
        base, *branch = parents.split() or [""]
        if not base or _BOT.search(f"{author} {subject}"):
            continue
        head = branch[0] if branch else sha
        if merge := _MERGE.fullmatch(subject):
            pulls.append(Pull(int(merge[1]), body.partition("\n")[0], base, head, sha))
        elif numbered := _NUMBERED.fullmatch(subject):
            pulls.append(Pull(int(numbered[2]), numbered[1], base, head, sha))
    return random.Random(seed).sample(pulls, min(number, len(pulls)))


def draw_releases(repo: Path, seed: str, number: int) -> list[str]:
    tags = git(repo, "tag", "--sort=refname", "--sort=creatordate").split()
    recent = list(filter(_STABLE.fullmatch, tags))[-_RECENT_RELEASES:]
    return random.Random(seed).sample(recent, min(number, len(recent)))
