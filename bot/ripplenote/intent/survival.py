"""Follows each commit's lines to the final diff, to tell what stands from what was taken back."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ripplenote.analysis.change import Change
from ripplenote.analysis.roles import role_of
from ripplenote.git.history import Commit
from ripplenote.git.patches import split_patch
from ripplenote.git.repository import GitError, Repository
from ripplenote.intent.precedents import LOCAL_ONLY
from ripplenote.intent.words import content_words
from ripplenote.intent.work import COMMENT_MARKS
from ripplenote.regex import Regex

_ROLE_WEIGHTS = {"source": 1.0, "lock": 0.001, "generated": 0.001, "changelog": 0.01}
_OTHER_WEIGHT = 0.15
_MOST_MERGES = 10
_TOKEN = Regex(r"\d+(?:\.\d+)+|\w+|[^\w\s]+")
# Words of both code and prose. Their loss from the code says nothing of a sentence that has them.
KEYWORDS = content_words(
    "add all and any are class const def else false for from function get has import let new none "
    "not null return self set that the this true type use value when while with"
)


class Line(NamedTuple):
    path: str
    added: bool
    text: str  # Evenly spaced, so that a formatter's commit takes nothing back.

    @classmethod
    def read(cls, path: str, diff_line: str) -> "Line":
        return cls(path, diff_line.startswith("+"), " ".join(_TOKEN.findall(diff_line[1:])))

    @property
    def opposite(self) -> "Line":
        return Line(self.path, not self.added, self.text)


class Ledger:
    """`edits` has the changed lines of each commit, oldest first; methods take an index into it."""

    def __init__(self, change: Change, edits: Sequence[Counter[Line]]) -> None:
        self._edits = edits
        self._files = {file.path: file for file in change.files}
        self._final_paths = {path for f in change.files for path in (f.path, f.old_path)}
        self._final = {
            Line.read(file.path, line)
            for file in change.files
            for hunk in file.hunks
            for line in hunk.lines
            if not line.startswith(" ")
        }
        self._makers: dict[Line, list[int]] = defaultdict(list)
        for index, lines in enumerate(edits):
            for line in lines:
                self._makers[line].append(index)

    def weight(self, index: int) -> float:
        """Lines that stand, those of shipped code counting most."""
        return sum(
            _ROLE_WEIGHTS.get(role_of(line.path), _OTHER_WEIGHT) * times
            for line, times in self._edits[index].items()
            if not self._is_taken_back(line, index)
        )

    def touches_source(self, index: int) -> bool:
        return any(role_of(line.path) == "source" for line in self._edits[index])

    def is_intact(self, index: int) -> bool:
        """No later line in its files shares a word with it. One added alias can mend a break."""
        own = self._main_lines(index)
        paths = {line.path for line in own}
        later = [x for lines in self._edits[index + 1 :] for x in lines if x.path in paths]
        words = _words_of_code([line.text for line in own]) - KEYWORDS
        is_named = not words.isdisjoint(_words_of_code([line.text for line in later]))
        return not is_named and self.share_kept(index) == 1

    def is_undone(self, index: int) -> bool:
        """It was taken back, or it is the taking back. Work that was only rewritten stands."""
        lines = self._main_lines(index)
        if not lines or not all(self._cancellers(line, index) for line in lines):
            return False
        inverse = {line.opposite for line in lines}
        return (
            self._final_paths.isdisjoint(line.path for line in lines)
            or any(self._is_restored(line) for line in lines)
            or any(set(self._main_lines(i)) == inverse for i in self._cancellers(lines[0], index))
        )

    def reworks(self, index: int) -> bool:
        """It changes what an earlier commit of the same branch wrote."""
        lines = self._main_lines(index)
        return any(other < index for line in lines for other in self._cancellers(line, index))

    def share_kept(self, index: int) -> float:
        lines = self._main_lines(index)
        return 1 - sum(self._is_taken_back(line, index) for line in lines) / max(len(lines), 1)

    def has_stale_entry(self, index: int) -> bool:
        """It wrote a changelog entry that stands, for code of which no line does."""
        added = [line for line in self._edits[index] if line.added]
        entry = [line for line in added if role_of(line.path) == "changelog"]
        code = [line for line in added if role_of(line.path) == "source"]
        return (
            bool(entry and code)
            and all(self._is_taken_back(line, index) for line in code)
            and not any(self._is_taken_back(line, index) for line in entry)
        )

    def lost_words(self, index: int) -> frozenset[str]:
        """The words of its code that later commits took back, and that the final diff lacks."""
        lines = self._main_lines(index)
        gone = [line.text for line in lines if self._is_taken_back(line, index)]
        if not gone:
            return frozenset()
        paths = {line.path for line in lines}
        files = [f for f in self._files.values() if f.path in paths or f.role == "source"]
        kept = [file.path for file in files] + [h.heading for f in files for h in f.hunks]
        kept += [line[1:] for f in files for h in f.hunks for line in h.lines if line[:1] != " "]
        return _words_of_code(gone) - _words_of_code(kept)

    def _is_taken_back(self, line: Line, index: int) -> bool:
        return any(other > index for other in self._cancellers(line, index))

    def _main_lines(self, index: int) -> list[Line]:
        lines = list(self._edits[index])
        return [line for line in lines if role_of(line.path) == "source"] or lines

    def _cancellers(self, line: Line, index: int) -> list[int]:
        others = () if line in self._final else self._makers.get(line.opposite, ())
        return [other for other in others if other != index]

    def _is_restored(self, line: Line) -> bool:
        """Whether it is a line of the base, which one commit removed and a later one put back."""
        removal, addition = (line.opposite, line) if line.added else (line, line.opposite)
        return self._makers[removal][0] < self._makers[addition][0]


def _words_of_code(lines: Sequence[str]) -> frozenset[str]:
    return content_words("\n".join(x for x in lines if not x.lstrip().startswith(COMMENT_MARKS)))


def copies_of_base(repo: Repository, commits: Sequence[Commit]) -> frozenset[str]:
    """Those whose patch a merge also brought from the base, so that the final diff lacks it."""
    own = {commit.sha for commit in commits}
    merges = [c.parents for c in commits if c.is_merge and c.parents[1] not in own]
    marks: list[str] = []
    for ours, theirs, *_ in merges[-_MOST_MERGES:]:
        arguments = ("rev-list", "--cherry-mark", "--left-only", f"{ours}...{theirs}", "--")
        try:
            marks += repo.run(*arguments, env=LOCAL_ONLY).decode().split()
        except GitError:
            break  # The base's commits were not fetched.
    return frozenset(mark[1:] for mark in marks if mark.startswith("="))


def read_edits(repo: Repository, commits: Sequence[Commit]) -> dict[str, Counter[Line]]:
    """Each commit's changed lines against its first parent, by hash."""
    request = "".join(f"{' '.join((commit.sha, *commit.parents[:1]))}\n" for commit in commits)
    arguments = ("diff-tree", "--stdin", "--root", "--always", "-r", "-M", "-U0", "--no-ext-diff")
    try:
        patch = repo.run(*arguments, stdin=request.encode(), env=LOCAL_ONLY)
    except GitError:
        return {}  # Only the two ends were fetched, so the commits are judged by their words.
    _, *parts = re.split(r"(?m)^([0-9a-f]{40,64})$", patch.decode(errors="replace"))
    return {
        sha: Counter(
            Line.read(file.path, line)
            for file in split_patch(text)
            for line in file.lines
            if re.search(r"\w", line)
        )
        for sha, text in zip(parts[::2], parts[1::2], strict=True)
    }
