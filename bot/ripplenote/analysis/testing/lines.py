"""Source files as lines, and the conditions that stand around a line."""

from ripplenote.analysis.change import path_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import decode

_CONDITION = Regex(r"(\} *)?(if|elif|else|except|catch|case|match|switch)\b")
_FUNCTION = Regex(r"((async|pub|export) +)*(def|fn|func|function)\b")
_LOOK_BACK = 200


class Lines:
    """One for each revision: ask `snapshot.view` for it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._files: dict[str, list[str]] = {}
        self._whole: dict[str, str] = {}

    def of(self, path: str) -> list[str]:
        if path not in self._files:
            text = decode(self._tree.read(path) or b"")
            self._files[path] = text.replace("\r\n", "\n").split("\n")
        return self._files[path]

    def text(self, path: str, first: int = 1, last: int | None = None) -> str:
        if (first, last) != (1, None):
            return "\n".join(self.of(path)[first - 1 : last])
        if path not in self._whole:
            self._whole[path] = "\n".join(self.of(path))
        return self._whole[path]

    def conditions(self, path: str, line: int) -> list[str]:
        """The first lines of the branches that `line` is in, judged by indentation."""
        found, depth = [], None
        for text in reversed(self.of(path)[max(0, line - _LOOK_BACK) : line]):
            code = text.lstrip()
            indent = len(text) - len(code)
            if not code or code[0] in ")]#" or (depth is not None and indent >= depth):
                continue
            if _FUNCTION.match(code) or not indent:
                break
            if depth is not None and _CONDITION.match(code):
                found.append(code)
            depth = indent
        return found


def source_of(snapshot: Snapshot, symbol: str) -> str:
    item = snapshot.definition(symbol)
    return snapshot.view(Lines).text(path_of(symbol), item.line, item.end_line) if item else ""
