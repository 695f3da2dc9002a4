"""Finds the entries that announce a name which a later change took away again."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ripplenote.analysis.roles import role_of
from ripplenote.git.patches import FilePatch
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.release.breaks import DEFINERS
from ripplenote.release.sections import FOR_USERS
from ripplenote.release.values import Entry

# In backticks, or too like code to be a word.
_NAME = Regex(
    r"`(?:[\w.]+\.)?([\w-]{3,})(?:\(\))?`|(?<![\w`-])(--[a-z][\w-]+|[a-zA-Z]+(?:_|[a-z][A-Z])\w+)"
)
_ENDS = Regex(r"(?i)\b(?:remov|drop|renam|replac|delet|deprecat|revert)")


def gone_names(
    entries: Sequence[Entry], head: Tree, files_of: Callable[[Entry], list[FilePatch]]
) -> Iterator[tuple[Entry, str]]:
    """Only a name that the entry's own code brought counts, so others' names are no risk."""
    last = {path: at for at, entry in enumerate(entries) for path in entry.paths}
    for at, entry in enumerate(entries):
        names = [ticked or bare for ticked, bare in _NAME.findall(entry.line)]
        if not names or entry.kind not in FOR_USERS or entry.parts or _ENDS.match(entry.line):
            continue
        later = {path for path in entry.paths if last[path] > at and role_of(path) == "source"}
        files = [f for f in files_of(entry) if role_of(f.path) == "source"] if later else []
        for name in names:
            if _is_gone(name, files, later, head):
                yield entry, name
                break


def _is_gone(name: str, files: Sequence[FilePatch], later: set[str], head: Tree) -> bool:
    word = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
    definition = rf"\b(?:{DEFINERS}) {re.escape(name)}\b"
    for pattern in (definition, word):
        found = {(f.path, line[0]) for f in files for line in f.lines if re.search(pattern, line)}
        if not found:
            continue
        if any(sign == "-" or path not in later for path, sign in found):
            return False
        # An alias or an import under that name keeps it alive; `ssl.Context` is another's.
        alive = rf"(?<!\.){word}" if pattern is definition else word
        texts = _source_holding(name, head, {path for path, _ in found})
        return not any(re.search(alive, text.decode(errors="replace")) for text in texts)
    return False


def _source_holding(name: str, tree: Tree, likeliest: Iterable[str]) -> Iterator[bytes]:
    """Most names are still where they were put, which spares a search of the tree."""
    yield from filter(None, map(tree.read, likeliest))
    holding = tree.lines_holding(name)
    yield from (row for path in holding if role_of(path) == "source" for row in holding[path])
