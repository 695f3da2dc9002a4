"""What each finder of contracts is given."""

from collections.abc import Iterator, Sequence

from ripplenote.analysis.change import FileChange, SymbolChange
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.records import record
from ripplenote.regex import Regex


@record
class Comparison:
    base: Snapshot
    head: Snapshot
    files: Sequence[FileChange]  # `language` is set on those that parse, within the limits.
    symbols: Sequence[SymbolChange]

    def code(self, *suffixes: str) -> list[FileChange]:
        """The changed files of shipped code that can be read on both sides."""
        return [
            file
            for file in self.files
            if file.language and file.role == "source"
            if not suffixes or file.path.endswith(suffixes)
        ]

    def texts(self, file: FileChange) -> tuple[bytes, bytes]:
        """Before and after. Empty where the file is absent."""
        old = self.base.tree.read(file.old_path or file.path)
        return old or b"", self.head.tree.read(file.path) or b""


def changed_lines(file: FileChange, signs: str = "+-") -> Iterator[str]:
    return (line[1:] for hunk in file.hunks for line in hunk.lines if line[0] in signs)


def edits(file: FileChange, pattern: Regex[str], signs: str = "+-") -> bool:
    """Whether an added or removed line matches: the cheap test before any parsing."""
    return any(map(pattern.search, changed_lines(file, signs)))
