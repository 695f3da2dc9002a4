"""The commits of a change, weighed by how much of each is left in the final diff."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ripplenote.analysis.change import Change
from ripplenote.analysis.intent.titles import Title, declared_break, parse_title
from ripplenote.analysis.roles import role_of
from ripplenote.git.history import Commit
from ripplenote.git.repository import GitError, Repository
from ripplenote.writing.message.history import LOCAL_ONLY
from ripplenote.writing.message.subjects import says_nothing, tidy, title_of

_MOST_WEIGHED = 100
_REVERTS = re.compile(r"This reverts commit ([0-9a-f]{7,64})")
_ROLE_WEIGHTS = {"source": 1.0, "lock": 0.001, "generated": 0.001, "changelog": 0.01}

Lines = Counter[tuple[str, str]]  # By role and by text, with its + or -.


@dataclass(frozen=True, slots=True)
class Step:
    """A commit, or a merged pull request with the commits that it brought."""

    commits: tuple[Commit, ...]  # The one that carries the title comes first.
    title: Title
    weight: float = 1.0
    touches_source: bool = True
    undone: bool = False  # Later commits took its code back.
    intact: bool = True  # Nothing that it removed from the source has come back.

    @property
    def is_informative(self) -> bool:
        return not self.undone and not says_nothing(tidy(self.title.subject))

    @property
    def declared_break(self) -> str | None:
        if self.undone or not self.intact:
            return None
        marked = self.title.subject if self.title.breaking else None
        return declared_break(self.commits[0].body) or marked


def read_steps(change: Change, repo: Repository | None) -> list[Step]:
    """Oldest first, with no merges of branches, and no commit that was reverted nor its revert."""
    groups = _group(_without_reverted(change.commits))
    titles = [parse_title(title_of(group[0])) for group in groups]
    if len(change.commits) == 1 or (len(groups) == 1 and groups[0][0].sha == change.head):
        return [Step(group, title) for group, title in zip(groups, titles, strict=True)]
    edits = _read_edits(repo, [group[0] for group in groups[-_MOST_WEIGHED:]]) if repo else {}
    net = {_squeeze(line) for file in change.files for hunk in file.hunks for line in hunk.lines}
    steps = []
    later: set[str] = set()
    for group, title in zip(reversed(groups), reversed(titles), strict=True):
        lines = edits.get(group[0].sha)
        if lines is None:
            steps.append(Step(group, title, weight=0, intact=group[0].sha == change.head))
            continue
        steps.append(_weigh(Step(group, title), lines, net, later))
        later.update(text for _, text in lines)
    return steps[::-1]


def _weigh(step: Step, lines: Lines, net: set[str], later: set[str]) -> Step:
    """`net` has the lines of the final diff, and `later` those of the commits after this one."""

    def taken_back(text: str) -> bool:
        return text not in net and ("-" if text[0] == "+" else "+") + text[1:] in later

    left = {key: times for key, times in lines.items() if not taken_back(key[1])}
    source = [text for role, text in lines if role == "source"] or [text for _, text in lines]
    removed = [text for text in source if text[0] == "-"]
    return replace(
        step,
        weight=sum(_ROLE_WEIGHTS.get(role, 0.15) * times for (role, _), times in left.items()),
        touches_source=any(role == "source" for role, _ in lines),
        undone=bool(source) and all(map(taken_back, source)),
        intact=not any(map(taken_back, removed or source)),
    )


def _without_reverted(commits: Sequence[Commit]) -> list[Commit]:
    gone: set[str] = set()
    for index in reversed(range(len(commits))):
        revert = commits[index]
        named = _REVERTS.search(revert.message)
        if revert.sha in gone or not (named or revert.subject.startswith("Revert")):
            continue
        for earlier in reversed(commits[:index]):
            by_hash = named and earlier.sha.startswith(named[1])
            if by_hash or revert.subject == f'Revert "{earlier.subject}"':
                gone |= {revert.sha, earlier.sha}
                break
    return [commit for commit in commits if commit.sha not in gone]


def _group(commits: Sequence[Commit]) -> list[tuple[Commit, ...]]:
    by_sha = {commit.sha: commit for commit in commits}

    def ancestors(*starts: str) -> set[str]:
        found, waiting = set(), list(starts)
        while waiting:
            if (sha := waiting.pop()) in by_sha and sha not in found:
                found.add(sha)
                waiting += by_sha[sha].parents
        return found

    groups = []
    taken: set[str] = set()
    for commit in reversed(commits):
        if commit.sha in taken or (commit.is_merge and not title_of(commit)):
            continue
        side: set[str] = set()
        if commit.is_merge:
            side = ancestors(*commit.parents[1:]) - ancestors(commit.parents[0])
            if not side:
                continue  # It only brought the base branch in.
        taken |= side
        groups.append((commit, *(other for other in commits if other.sha in side)))
    return [group for group in reversed(groups) if group[0].sha not in taken]


def _read_edits(repo: Repository, commits: Sequence[Commit]) -> dict[str, Lines]:
    request = "".join(f"{' '.join((commit.sha, *commit.parents[:1]))}\n" for commit in commits)
    arguments = ("diff-tree", "--stdin", "--root", "--always", "-r", "-M", "-U0", "--no-ext-diff")
    try:
        patch = repo.run(*arguments, stdin=request.encode(), env=LOCAL_ONLY)
    except GitError:
        return {}  # Only the two ends were fetched, so the commits are judged by their words.
    shas = {commit.sha for commit in commits}
    edits: dict[str, Lines] = {}
    lines: Lines = Counter()
    role, in_hunk = "source", False
    for line in patch.decode(errors="replace").split("\n"):
        if line in shas:
            lines = edits[line] = Counter()
        elif line.startswith("diff --git "):
            role, in_hunk = role_of(line.rpartition(" b/")[2].rstrip('"')), False
        elif line.startswith("@@"):
            in_hunk = True
        elif in_hunk and line.startswith(("+", "-")) and re.search(r"\w", line):
            lines[role, _squeeze(line)] += 1
    return edits


def _squeeze(line: str) -> str:
    return line[:1] + "".join(line[1:].split())
