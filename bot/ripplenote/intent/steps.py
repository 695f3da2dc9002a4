"""The commits of a change, weighed by how much of each is left in the final diff."""

import re
from collections import Counter
from collections.abc import Sequence, Set

from ripplenote.analysis.change import Change
from ripplenote.git.history import Commit
from ripplenote.git.repository import Repository
from ripplenote.intent.subjects import says_nothing, tidy, title_of
from ripplenote.intent.survival import KEYWORDS, Ledger, read_edits
from ripplenote.intent.titles import REVERTED_COMMIT, Title, declared_break, is_revert, parse_title
from ripplenote.intent.words import content_words
from ripplenote.records import record

_MOST_WEIGHED = 100


@record
class Step:
    """A commit, or a merged pull request with the commits that it brought."""

    commits: tuple[Commit, ...]  # The one that carries the title comes first.
    title: Title
    weight: float = 1.0
    touches_source: bool = True
    undone: bool = False  # Later commits took its code back.
    intact: bool = True  # No later commit changed the same code.
    reworks: bool = False  # It changes what an earlier commit wrote.
    share_kept: float = 1.0  # Of its lines, after later commits.
    lost_words: frozenset[str] = frozenset()  # Of its code, and no longer in the diff.
    has_stale_entry: bool = False  # Its changelog entry outlived all its code.

    def outdates(self, text: str) -> bool:
        """Whether `text`, from its message, speaks of code that a later commit took back."""
        quoted = content_words(" ".join(re.findall(r"`[^`]*`", text)))
        return not self.lost_words.isdisjoint(quoted | (content_words(text) - KEYWORDS))

    @property
    def is_informative(self) -> bool:
        return not self.undone and not says_nothing(tidy(self.title.subject))

    @property
    def declared_break(self) -> str | None:
        if self.undone:
            return None
        # Of a merged pull request's commits, only the last is sure to stand.
        bodies = (commit.body for commit in (self.commits[0], self.commits[-1]))
        marked = self.title.subject if self.title.breaking else None
        return next(filter(None, map(declared_break, bodies)), marked)


def read_steps(change: Change, repo: Repository | None, copies: Set[str]) -> list[Step]:
    """Oldest first, with no merges of branches, and no commit that was reverted nor its revert."""
    groups = [g for g in _group(_without_reverted(change.commits)) if g[0].sha not in copies]
    titles = [parse_title(title_of(group[0])) for group in groups]
    if len(change.commits) == 1 or (len(groups) == 1 and groups[0][0].sha == change.head):
        return [Step(group, title) for group, title in zip(groups, titles, strict=True)]
    edits = read_edits(repo, [group[0] for group in groups[-_MOST_WEIGHED:]]) if repo else {}
    ledger = Ledger(change, [edits.get(group[0].sha, Counter()) for group in groups])
    return [
        Step(
            group,
            title,
            weight=ledger.weight(index),
            touches_source=ledger.touches_source(index),
            undone=ledger.is_undone(index),
            # With no diff to go by, only the last commit is sure to stand.
            intact=ledger.is_intact(index) if group[0].sha in edits else index == len(groups) - 1,
            reworks=ledger.reworks(index),
            share_kept=ledger.share_kept(index),
            lost_words=ledger.lost_words(index),
            has_stale_entry=ledger.has_stale_entry(index),
        )
        for index, (group, title) in enumerate(zip(groups, titles, strict=True))
    ]


def _without_reverted(commits: Sequence[Commit]) -> list[Commit]:
    gone: set[str] = set()
    for index in reversed(range(len(commits))):
        revert = commits[index]
        named = REVERTED_COMMIT.search(revert.message)
        if revert.sha in gone or not (named or is_revert(revert.subject)):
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
