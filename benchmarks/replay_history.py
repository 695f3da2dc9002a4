"""The pull requests, direct pushes and tags of a stretch of real history, as far as git tells."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from benchmarks.support import git

_MERGE = re.compile(r"Merge pull request #(?P<number>\d+) from ")
_SQUASH = re.compile(r"(?P<title>.*) \(#(?P<number>\d+)\)$")


@dataclass(frozen=True)
class Landing:
    """One commit that moved a branch. `number` is None for a direct push."""

    commit: str
    parents: list[str]
    branch: str
    author: str
    number: int | None
    title: str
    body: str
    tags: list[str]


def last_commit_before(repo: Path, day: str) -> str:
    return git(repo, "rev-list", "-1", "--first-parent", f"--before={day}T00:00:00Z", "HEAD")


def login_of(email: str) -> str:
    """Exact for GitHub's own addresses, and made up for the rest."""
    return re.sub(r"[^\w\[\]]+", "-", re.sub(r"^\d+\+|@.*", "", email))


def landings(repo: Path, start: str, end: str, until: str) -> list[Landing]:
    """Oldest first. What landed off the default branch is put on one named `stable`."""
    on_main = set(git(repo, "rev-list", "--first-parent", f"{start}..{end}").split())
    tags = defaultdict(list)
    fields = "%(creatordate:short) %(refname:short) %(objectname) %(*objectname)"
    for line in git(repo, "for-each-ref", f"--format={fields}", "refs/tags").splitlines():
        day, name, *_, commit = line.split()
        if day < until:
            tags[commit].append(name)
    layout = "--format=%H%x00%P%x00%ae%x00%s%x00%b%x01"
    log = git(repo, "log", "--date-order", "--reverse", layout, f"{start}..{end}")
    found = []
    for record in log.split("\x01")[:-1]:
        commit, parents, author, title, body = record.strip().split("\0")
        pull = _MERGE.match(title) or _SQUASH.match(title)
        if pull and pull.re is _MERGE:
            title, _, body = body.partition("\n")
        elif pull:
            title = pull["title"]
        if pull and " " in parents:
            author = git(repo, "log", "-1", "--format=%ae", f"{commit}^2")
        if pull or commit in on_main or commit in tags:
            branch = "main" if commit in on_main else "stable"
            number = int(pull["number"]) if pull else None
            details = (login_of(author), number, title, body.strip(), tags[commit])
            found.append(Landing(commit, parents.split(), branch, *details))
    return found


def heads(repo: Path, landing: Landing) -> list[str]:
    """The head of a pull request when opened, then after each push that is replayed.

    A merge keeps its real commits. A squash has lost them, so every third one of several files is
    opened with only its first file changed.
    """
    base = landing.parents[0]
    if landing.parents[1:]:
        own = git(repo, "rev-list", "--first-parent", f"{base}..{landing.parents[1]}").split()
        return list(dict.fromkeys((own[-1], own[0])))
    paths = git(repo, "diff", "--name-only", "--no-renames", "-z", base, landing.commit)
    first, _, others = paths.strip("\0").partition("\0")
    opened = []
    if others and (landing.number or 0) % 3 == 0:
        git(repo, "read-tree", base)
        git(repo, "--literal-pathspecs", "reset", "-q", "--no-refresh", landing.commit, "--", first)
        opened = [git(repo, "commit-tree", git(repo, "write-tree"), "-p", base, "-m", "wip")]
    message = f"{landing.title}\n\n{landing.body}"
    tree = f"{landing.commit}^{{tree}}"
    return [*opened, git(repo, "commit-tree", tree, "-p", *opened or [base], "-m", message)]
