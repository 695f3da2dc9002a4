"""What a change's files show about its type.

Only paths and changed lines are read, since a release can afford no more for each of its entries.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ripplenote.analysis.change import Change, Role, path_of
from ripplenote.analysis.roles import role_of
from ripplenote.git.patches import FilePatch
from ripplenote.regex import Regex

_MANUAL = Regex(r"(?:^|/)(?:[Dd]oc\w*/|[A-Z][A-Z_-]+\.txt$)")
_DEFINITION = Regex(
    r"[+-](?P<indent>\s*)(?P<marks>(?:(?:export|default|async|pub(?:\(\w+\))?|abstract|unsafe) )*)"
    r"(?P<word>def|class|function\*?|func(?: \([^)]*\))?|fn|struct|enum|trait|interface)"
    r" (?P<name>\w+)"
    r"|[+-]\s*(?P<access>public|protected) [\w<>\[\], .?]{0,80}? ?(?P<member>\w+)(?:\(| \{| ext)"
)
_BRANCHES = Regex(r".\s*(?:(?:raise|throw new) [\w.]+\(|(?:\} )?(?:el|else )?if .*[:{]$)")
COMMENT_MARKS = ("# ", "//", "/*", "* ", "*/")
_WORDY = Regex(r"""#|//|\"\"\"|[A-Za-z]{2,},? [a-z]+,? [a-z]+ [a-z]|^.\s*(?:\*|:\w|\.\. )""")


class Shape(NamedTuple):
    """Of the changes to shipped code."""

    added: int
    deleted: int
    is_cosmetic: bool
    is_layout: bool  # The same words before and after.
    changes_flow: bool  # A condition or an error came or went, so more than wording changed.
    adds_public: bool
    only_adds_definitions: bool
    removes_definition: bool
    widens_signature: bool
    moves: bool


class Work:
    """`read` gives the changed lines, and `parses_alike` compares a file's code. Each at need."""

    def __init__(
        self,
        paths: Iterable[str] = (),
        role: Callable[[str], Role] = role_of,
        read: Callable[[], Iterable[FilePatch]] = tuple,
        parses_alike: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.paths = tuple(filter(tells_a_role, paths))
        self.roles = set(map(role, self.paths))
        self._role, self._read, self._parses_alike = role, read, parses_alike

    @classmethod
    def of(cls, change: Change) -> "Work":
        roles = {path: f.role for f in change.files for path in (f.path, f.old_path) if path}

        def read() -> Iterable[FilePatch]:
            for file in change.files:
                lines = [line for hunk in file.hunks for line in hunk.lines if line[:1] != " "]
                yield FilePatch(file.path, lines, file.status == "renamed")

        def parses_alike(path: str) -> bool:
            edits = {each.change for each in change.symbols if path_of(each.id) == path}
            return edits == {"cosmetic"} and any(f.language for f in change.files if f.path == path)

        return cls(roles, roles.__getitem__, read, parses_alike)

    @cached_property
    def _patches(self) -> list[FilePatch]:
        own = set(self.paths)
        return [patch for patch in self._read() if patch.path in own]

    def sizes(self) -> Counter[Role]:
        """Changed lines by role. A file whose lines are unknown counts as one."""
        sizes: Counter[Role] = Counter()
        lines = {patch.path: len(patch.lines) for patch in self._patches}
        for path in self.paths:
            sizes[self._role(path)] += lines.get(path) or 1
        return sizes

    @property
    def changes_logic(self) -> bool:
        return self.shape is not None and not self.shape.is_cosmetic

    @cached_property
    def shape(self) -> Shape | None:
        source = [patch for patch in self._patches if self._role(patch.path) == "source"]
        if not source:
            return None
        lines = [line for patch in source for line in patch.lines]
        now, before = ([line for line in lines if line[0] == sign] for sign in "+-")
        came, went = _definitions(source, "+"), _definitions(source, "-")
        new = [each for name, each in came.items() if name not in went]
        kept = [(went[name], each) for name, each in came.items() if name in went]
        is_layout = re.findall(r"\w+", " ".join(now)) == re.findall(r"\w+", " ".join(before))
        is_rename = len(came) == len(went) == len(new) == 1 and len(now) == len(before)
        return Shape(
            added=len(now),
            deleted=len(before),
            is_cosmetic=self._is_cosmetic(source, is_layout),
            is_layout=is_layout,
            changes_flow=_count_branches(now) != _count_branches(before),
            adds_public=not is_rename and any(each.is_public for each in new),
            only_adds_definitions=bool(new) and not before,
            removes_definition=len(went) > len(came),
            widens_signature=any(b.is_public and len(b.line) > len(a.line) for a, b in kept),
            moves=is_rename
            or any(patch.is_renamed for patch in source)
            or any(a.path != b.path for a, b in kept),
        )

    def _is_cosmetic(self, source: Sequence[FilePatch], is_layout: bool) -> bool:
        filled = [line for patch in source for line in patch.lines if line[1:].strip()]
        if filled and all(line[1:].lstrip().startswith(COMMENT_MARKS) for line in filled):
            return True
        # Only a parser tells a docstring from a string, so it is asked where prose is likely.
        if not is_layout and 2 * sum(map(bool, map(_WORDY.search, filled))) < len(filled):
            return False
        return all(self._parses_alike(patch.path) for patch in source)


def _count_branches(lines: Sequence[str]) -> int:
    return sum(bool(_BRANCHES.match(line[:300])) for line in lines)


class _Definition(NamedTuple):
    path: str
    line: str
    is_public: bool


def _definitions(patches: Iterable[FilePatch], sign: str) -> dict[str, _Definition]:
    return {
        found["name"] or found["member"]: _Definition(patch.path, line, _is_public(found, patch))
        for patch in patches
        for line in patch.lines
        if line[0] == sign and (found := _DEFINITION.match(line[:300]))
    }


def _is_public(found: re.Match[str], patch: FilePatch) -> bool:
    if patch.path.endswith(".go"):
        return bool(found["name"]) and found["name"][0].isupper()
    if patch.path.endswith((".py", ".pyi")):
        return bool(found["name"]) and found["name"][0] != "_" and len(found["indent"]) <= 4
    return bool(found["access"]) or not {"export", "pub"}.isdisjoint(found["marks"].split())


@lru_cache(maxsize=1 << 15)
def tells_a_role(path: str) -> bool:
    """Outside a manual, `words.txt` is as likely to be data as prose."""
    return not path.endswith(".txt") or role_of(path) != "docs" or bool(_MANUAL.search(path))


def holds_code(paths: Iterable[str]) -> bool:
    """In a project with no code, the documents are the product, so files say nothing of a type."""
    # In no order, as thousands of documents can sort ahead of the first source file.
    return any(role_of(path) == "source" for path in set(paths))
