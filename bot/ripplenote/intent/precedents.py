"""Recent commits as precedents: how this repository titled similar changes."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from ripplenote.analysis.roles import role_of
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.repository import GitError, Repository, decode_path
from ripplenote.intent.subjects import says_nothing, title_of
from ripplenote.intent.titles import Title, parse_title
from ripplenote.intent.words import opening_verb
from ripplenote.records import record

# In a partial clone, git would otherwise fetch each missing object on its own.
LOCAL_ONLY = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
_DEPTH = 300
_NEIGHBOURS = 7


@record
class Precedent:
    commit: Commit
    line: str
    title: Title

    @property
    def by_bot(self) -> bool:
        return bool(re.search(r"\bbot\b|github-actions", self.commit.author, re.IGNORECASE))


class History:
    """`extra_depth` is for a release, whose entries each look back from their own commit."""

    def __init__(self, repo: Repository, rev: str, extra_depth: int = 0) -> None:
        self.repo = repo
        self._rev, self._depth = rev, _DEPTH + extra_depth
        self._whole = self
        self._parsed: dict[str, Precedent | None] = {}

    def before(self, sha: str) -> "History":
        """What preceded one of its commits, without reading anything again."""
        start = next((at + 1 for at, each in enumerate(self._commits) if each.sha == sha), 0)
        window = History(self.repo, self._rev)
        window._whole, window._commits = self, self._commits[start : start + _DEPTH]
        return window

    @cached_property
    def _commits(self) -> list[Commit]:
        # Staged work is compared with a tree, which has no history of its own.
        tip = self.repo.find_commit(self._rev) or self.repo.find_commit("HEAD")
        return (
            read_commits(self.repo, "--first-parent", f"-{self._depth}", tip, "--") if tip else []
        )

    @cached_property
    def precedents(self) -> list[Precedent]:
        """Newest first. Empty before the first commit."""
        return list(self._newest_first())

    def recent(self, most: int) -> list[Precedent]:
        """Bots write in their own style, and often outnumber the people, so they count last."""
        by_people = (precedent for precedent in self._newest_first() if not precedent.by_bot)
        return list(islice(by_people, most)) or self.precedents[:most]

    def _newest_first(self) -> Iterator[Precedent]:
        parsed = self._whole._parsed
        for commit in self._commits:
            if commit.sha not in parsed:
                parsed[commit.sha] = _precedent(commit)
            if precedent := parsed[commit.sha]:
                yield precedent

    def worded_like(self, subject: str) -> list[Title]:
        """Earlier titles that differ from `subject` in their numbers alone: routine work."""
        shape = _shape(subject)
        return [p.title for p in self.precedents if _shape(p.title.subject) == shape]

    def opening_like(self, subject: str) -> list[Title]:
        """The titles of changes to shipped code that open with the same verb."""
        verb = opening_verb(subject)
        return [
            precedent.title
            for precedent in self.precedents
            if opening_verb(precedent.title.subject) == verb
            and "source" in map(role_of, self._whole._paths.get(precedent.commit.sha, ()))
        ]

    def touching(self, paths: Collection[str]) -> list[Title]:
        """The titles of the few commits that changed most nearly the same files."""
        wanted = set(paths)
        overlaps = [
            (len(wanted & changed) / len(wanted | changed), precedent.title)
            for precedent in self.precedents
            if (changed := self._whole._paths.get(precedent.commit.sha))
        ]
        overlaps.sort(key=lambda pair: -pair[0])
        return [title for overlap, title in overlaps[:_NEIGHBOURS] if overlap >= 0.3]

    def under(self, name: str) -> list[Title]:
        """The titles of the commits that changed a folder or a file of this name."""
        return [
            precedent.title
            for precedent in self.precedents
            if any(
                name in re.split("[/.]", p)
                for p in self._whole._paths.get(precedent.commit.sha, ())
            )
        ]

    @cached_property
    def _paths(self) -> dict[str, set[str]]:
        commits = [p.commit for p in self.precedents if p.commit.parents]
        request = "".join(f"{commit.sha} {commit.parents[0]}\n" for commit in commits)
        arguments = ("diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames")
        try:
            listing = self.repo.run(*arguments, stdin=request.encode(), env=LOCAL_ONLY)
        except GitError:
            return {}  # A partial clone lacks old trees; the other evidence still stands.
        paths: dict[str, set[str]] = {commit.sha: set() for commit in commits}
        current: set[str] = set()
        for name in filter(None, decode_path(listing).split("\0")):
            if name in paths:
                current = paths[name]
            else:
                current.add(name)
        return paths


def _precedent(commit: Commit) -> Precedent | None:
    if not (line := title_of(commit)):
        return None
    title = parse_title(line)
    is_telling = title.marker or not says_nothing(title.subject)
    return Precedent(commit, line, title) if is_telling else None


def shares(titles: Sequence[Title]) -> dict[str, float]:
    """Each type's share of the titles, shrunk towards nothing when they are few."""
    types = Counter(title.type for title in titles if title.type)
    return {kind: times / (types.total() + 2) for kind, times in types.items()}


def agreed(
    titles: Iterable[Title], part: Callable[[Title], str | None], *, least: int = 2
) -> str | None:
    """The value of `part` that at least `least` of the titles, and most of them, share."""
    if not (found := list(map(part, titles))):
        return None
    values = Counter(found)
    value, times = values.most_common(1)[0]
    return value if times >= least and times >= 0.6 * len(found) else None


def _shape(subject: str) -> str:
    return re.sub(r"\d[\w.+-]*", "0", subject.lower())
