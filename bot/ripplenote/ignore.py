"""Gitignore rules, decided as git decides them: one folder at a time, from the root down.

A matcher of whole paths lets `!keep` bring back a file whose folder is ignored. Git does not.
`.llmignore` decides what leaves the runner, and pathspec disagreed with git on 15 of 200 random
lists of patterns, so this module is tested against git itself.
"""

import re
from collections.abc import Callable, Iterable

from ripplenote.paths import folder_prefix
from ripplenote.records import record
from ripplenote.regex import Regex

_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_HERE = Regex(r"^(!?)\./")
_MEMBER = Regex(r"\[:(\w*):\]|(?:\\(.)|(.))(?:-(?:\\(.)|(.)))?")
_PIECE = Regex(
    r"""(?P<folders>(?<![^/])\*{2,}/) | (?P<rest>(?<![^/])\*{2,}$) | (?P<star>\*+) | (?P<any>\?)
    | \[(?P<negated>[!^]?+)(?P<members>(?:\[:\w*:\]|\\.|[^\\])(?:\[:\w*:\]|\\.|[^\]\\])*+)\]
    | \\(?P<escaped>.) | (?P<broken>[\[\\]) | (?P<plain>.)""",
    re.VERBOSE | re.DOTALL,
)
_WILDCARDS = {"rest": ".+", "any": "[^/]", "broken": "(?!)"}


@record
class _Rule:
    pattern: re.Pattern[str]
    ignores: bool
    anchored: bool
    folders_only: bool


class IgnoreRules:
    """`lines_in(folder)` gives the patterns that a folder holds; the root is `""`, others `a/`."""

    def __init__(self, lines_in: Callable[[str], Iterable[str]]) -> None:
        self._lines_in = lines_in
        # For each folder, the rules in force with their own folder, strongest first.
        # None for a folder that is ignored.
        self._in_force: dict[str, list[tuple[str, _Rule]] | None] = {}

    def matches(self, path: str) -> bool:
        """A `path` that ends in a slash is a folder."""
        rules = self._rules(folder_prefix(path))
        return rules is None or bool(_verdict(rules, path))

    def _rules(self, folder: str) -> list[tuple[str, _Rule]] | None:
        if folder not in self._in_force:
            inherited: list[tuple[str, _Rule]] | None = []
            # A loop, not recursion: a path can be deeper than Python's stack.
            for step in ("", *(folder[: slash.end()] for slash in re.finditer("/", folder))):
                if step not in self._in_force:
                    self._in_force[step] = self._enter(step, inherited)
                inherited = self._in_force[step]
        return self._in_force[folder]

    def _enter(
        self, folder: str, inherited: list[tuple[str, _Rule]] | None
    ) -> list[tuple[str, _Rule]] | None:
        if inherited is None or (folder.strip("/") and self.matches(folder)):
            return None
        own = [(folder, rule) for line in self._lines_in(folder) if (rule := _parse(line))]
        return [*reversed(own), *inherited] if own else inherited


class Patterns:
    """A list in a setting. Unlike in a file, `src` and then `!src/old` leaves `src/old` out."""

    def __init__(self, lines: Iterable[str]) -> None:
        globs = ("*" if line in (".", "./") else _HERE.sub(r"\1/", line) for line in lines)
        self._rules = [("", rule) for glob in globs if (rule := _parse(glob))]
        self._rules.reverse()

    def matches(self, path: str) -> bool:
        if not self._rules:
            return False
        steps = [*(path[: slash.end()] for slash in re.finditer("/", path)), path]
        for rule in self._rules:
            if any(_verdict([rule], step) is not None for step in steps):
                return rule[1].ignores
        return False


def _verdict(rules: list[tuple[str, _Rule]], path: str) -> bool | None:
    bare = path.rstrip("/")
    name = bare.rpartition("/")[2]
    for folder, rule in rules:
        subject = bare[len(folder) :] if rule.anchored else name
        if (path != bare or not rule.folders_only) and rule.pattern.fullmatch(subject):
            return rule.ignores
    return None


def _parse(line: str) -> _Rule | None:
    text = line.rstrip(" ")
    if text != line and (len(text) - len(text.rstrip("\\"))) % 2:
        text += " "
    glob = text.removeprefix("!").removesuffix("/")
    if not glob or text.startswith("#"):
        return None
    pattern = re.compile(_expression(glob.removeprefix("/")), re.DOTALL)
    return _Rule(pattern, not text.startswith("!"), "/" in glob, text.endswith("/"))


def _expression(glob: str) -> str:
    """Between two wildcards the earliest match will do, so no rule can make matching take ages."""
    stretches = [[""]]  # Parted by `**/`, and each again by `*`.
    for piece in _PIECE.finditer(glob):
        if piece["folders"]:
            stretches.append([""])
        elif piece["star"]:
            stretches[-1].append("")
        else:
            stretches[-1][-1] += _translate(piece)
    parts = [_joined(runs, "[^/]*?") for runs in stretches]
    return _joined(parts, "(?:[^/]*/)*?")


def _joined(parts: list[str], wildcard: str) -> str:
    first, *rest = parts
    middle = "".join(f"(?>{wildcard}{part})" for part in rest[:-1])
    return first + middle + "".join(wildcard + part for part in rest[-1:])


def _translate(piece: re.Match[str]) -> str:
    if piece.lastgroup in _WILDCARDS:
        return _WILDCARDS[piece.lastgroup]
    if piece["members"] is None:
        return re.escape(piece["escaped"] or piece["plain"])
    members = ""
    for member in _MEMBER.finditer(piece["members"]):
        if member[1] is not None:
            if member[1] not in _CLASSES:
                return _WILDCARDS["broken"]
            members += _CLASSES[member[1]]
            continue
        low = member[2] or member[3]
        high = max(low, member[4] or member[5] or low)
        members += f"{re.escape(low)}-{re.escape(high)}"
    return f"(?!/)[{'^' if piece['negated'] else ''}{members}]"
