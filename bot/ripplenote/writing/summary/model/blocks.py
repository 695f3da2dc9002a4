"""Each file's diff as a model reads it: hunks under the code that encloses them."""

from collections import defaultdict

from ripplenote.analysis.change import MODULE, FileChange, Hunk, SymbolChange, name_of, path_of
from ripplenote.git.tree import Tree
from ripplenote.index.hunks import read_lines, shown_hunks
from ripplenote.index.privacy import Privacy
from ripplenote.markup.markdown import one_line
from ripplenote.records import record
from ripplenote.regex import Regex
from ripplenote.secrets import redact
from ripplenote.text import count
from ripplenote.workspace import Workspace
from ripplenote.writing.summary.model.visible import Visible

_LEAD_IN = 12  # A definition that starts this close above a hunk is shown from its start.
_CALL = Regex(r"(?:await )?[\w.]+\(.{0,80}\);?")
_ASSIGNMENT = Regex(r"([A-Za-z_]\w*) *(?::[^=]+)?=(?!=)")
_MOST_DONE_BEFORE = 2
_MAX_LINE = 400
_MAX_LINES = 20_000


@record
class Block:
    path: str
    header: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join((self.header, *self.lines))


class BlockReader:
    def __init__(
        self, workspace: Workspace, visible: Visible, privacy: Privacy, head: Tree
    ) -> None:
        self._visible = visible
        self._privacy = privacy
        self._head = head
        self._secrets = workspace.environment.secrets()
        self._base = Tree(workspace.repo, visible.change.base)
        self._sources: dict[str, list[str]] = {}
        self._symbols: dict[str, list[SymbolChange]] = defaultdict(list)
        for symbol in visible.change.symbols:
            if symbol.change != "removed" and name_of(symbol.id) != MODULE:
                self._symbols[path_of(symbol.id)].append(symbol)

    def may_read(self, file: FileChange) -> bool:
        """Other files are named to the model, and no more."""
        return (
            file.content == "text"
            and bool(file.hunks)
            and file.role not in ("lock", "generated", "vendored")
            and not self._visible.is_private(file.path)
            and self._privacy.may_send(file.path)
        )

    def block(self, file: FileChange) -> Block:
        new = read_lines(self._privacy, self._head, file.path)
        old = read_lines(self._privacy, self._base, file.old_path or file.path)
        hunks = shown_hunks(file.hunks, old, new, self._secrets)
        lines: list[str] = []
        shown_to = 0
        for raw, hunk in zip(file.hunks, hunks, strict=True):
            if file.status in ("modified", "renamed"):
                lines += self._opening(file, hunk, new, shown_to)
            lines += hunk.lines
            lines += _unseen_edits(raw)
            lines += self._done_before(file, hunk, new)
            shown_to = hunk.new_start + hunk.new_length - 1
            if len(lines) > _MAX_LINES:
                break
        lines += self._still_assigned(file)
        text = "\n".join(line.rstrip() for line in lines[:_MAX_LINES] if line[1:].strip())
        shown = map(_shortened, self._visible.mask(text).split("\n"))
        return Block(file.path, f"## {file_line(file)}", tuple(shown))

    def source(self, path: str) -> list[str]:
        """The lines of a file at the head as a model may see them, or none."""
        if path not in self._sources:
            is_open = not self._visible.is_private(path) and self._privacy.may_send(path)
            text = "\n".join(read_lines(self._privacy, self._head, path)) if is_open else ""
            self._sources[path] = self._visible.mask(redact(text, self._secrets)).split("\n")
        return self._sources[path]

    def _opening(self, file: FileChange, hunk: Hunk, new: list[str], shown_to: int) -> list[str]:
        if not (symbol := self._enclosing(file, hunk)):
            return [f"@@ {hunk.heading[:80]}".rstrip()]
        heading = f"@@ {name_of(symbol.id)}"
        if hunk.new_start - symbol.line <= _LEAD_IN and file.role == "source":
            # With the hunk's own lines, into which a credential can run.
            start, end = max(symbol.line - 1, shown_to), hunk.new_start - 1
            text = redact("\n".join(new[start : end + hunk.new_length]), self._secrets)
            return [heading, *(f" {line}" for line in text.split("\n")[: max(end - start, 0)])]
        is_new = symbol.line > shown_to and symbol.signature and file.role == "source"
        signature = redact(symbol.signature, self._secrets)[:200]
        return [f"{heading}: {signature}" if is_new else heading]

    def _enclosing(self, file: FileChange, hunk: Hunk) -> SymbolChange | None:
        first = hunk.new_start + next((i for i, x in enumerate(hunk.lines) if x[:1] != " "), 0)
        around = [s for s in self._symbols.get(file.path, ()) if s.line <= first <= s.end_line]
        return max(around, key=lambda symbol: symbol.line, default=None)

    def _done_before(self, file: FileChange, hunk: Hunk, new: list[str]) -> list[str]:
        """An added call would pass for new behaviour, where the function makes it out of sight."""
        symbol = self._enclosing(file, hunk)
        if not symbol or symbol.kind not in ("function", "method") or file.role != "source":
            return []
        if hunk.new_start - symbol.line <= _LEAD_IN:
            return []
        seen = {n for h in file.hunks for n in range(h.new_start, h.new_start + h.new_length)}
        earlier = enumerate(new[symbol.line - 1 : hunk.new_start - 1], symbol.line)
        above = {line.strip() for number, line in earlier if number not in seen}
        added, removed = ({x[1:].strip() for x in hunk.lines if x[:1] == sign} for sign in "+-")
        calls = sorted(filter(_CALL.fullmatch, above & (added - removed)))[:_MOST_DONE_BEFORE]
        return [f"[unchanged, earlier in {name_of(symbol.id)}: {call}]" for call in calls]

    def _still_assigned(self, file: FileChange) -> list[str]:
        """A name would pass for removed, where the file assigns it once more out of sight."""
        lines = [line for hunk in file.hunks for line in hunk.lines]
        added, removed = (
            {found[1] for x in lines if x[:1] == sign and (found := _ASSIGNMENT.match(x[1:]))}
            for sign in "+-"
        )
        if not (gone := removed - added) or file.status == "removed":
            return []
        left = {m[1]: x for x in self.source(file.path) if (m := _ASSIGNMENT.match(x))}
        names = sorted(gone & left.keys())[:_MOST_DONE_BEFORE]
        return [f"[unchanged, still assigned in this file: {left[name]}]" for name in names]


def file_line(file: FileChange) -> str:
    status = f"renamed from {file.old_path}" if file.old_path else file.status
    return one_line(file.path if status == "modified" else f"{file.path} ({status})")


def _unseen_edits(hunk: Hunk) -> list[str]:
    """Says what would not show, since blank lines and the ends of lines are not sent."""
    old, new = ([x[1:].rstrip() for x in hunk.lines if x[:1] == sign] for sign in "-+")
    if list(filter(None, old)) == list(filter(None, new)):
        return ["[only blank lines or white space at line ends changed]"]
    trailing = {x[1:].rstrip() for x in hunk.lines if x[:1] != " " and x[1:] != x[1:].rstrip()}
    both = trailing.intersection(old, new) - {""}
    return [f"[white space changed at the end of {count(len(both), 'line')}]"] if both else []


def _shortened(line: str) -> str:
    return line if len(line) <= _MAX_LINE else f"{line[:_MAX_LINE]}…"
