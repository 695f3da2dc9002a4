"""Clauses about files that have no symbols to speak for them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from os.path import commonprefix

from ripplenote.analysis.change import FileChange, Role
from ripplenote.markdown import code
from ripplenote.text import count
from ripplenote.writing.summary.rules.markup import plain
from ripplenote.writing.summary.rules.symbols import listing
from ripplenote.writing.summary.wording import clip

_VERBS = {"added": "adds", "removed": "removes", "renamed": "moves", "modified": "updates"}
_NOUNS: dict[Role, str] = {
    "docs": "page",
    "test": "test file",
    "translation": "translated file",
    "generated": "generated file",
    "vendored": "vendored file",
    "lock": "lock file",
    "asset": "asset",
    "example": "example file",
}
_VERSION = re.compile(r"""(?:__version__|VERSION|version|  "version")\s*[=:]\s*["']?(\d[\w.+-]*)""")
_HEADING = re.compile(r"#{2,4} +(.+?)(?: *\{.*\})?$")
_UNDERLINE = re.compile(r"([-=~^])\1{3,}$")
_TOKEN = re.compile(r"\w+(?:[.'’-]\w+)*|\s+|.")


def file_clauses(files: Sequence[FileChange], inside: str = "") -> list[str]:
    """`inside` is the folder or file that the reader has already been told of."""
    if clause := _same_replacement(files, inside):
        return [clause]
    clauses, groups = [], defaultdict(list)
    for file in files:
        if (version := new_version(file)) is not None:
            clauses.append(f"sets the version to {code(version)}")
        elif len(files) <= 3 and (clause := _particular(file, inside)):
            clauses.append(clause)
        else:
            groups[file.status].append(file)
    clauses += [
        f"{verb} {file_names(groups[status], inside)}"
        for status, verb in _VERBS.items()
        if status in groups
    ]
    return list(dict.fromkeys(clauses))


def file_names(files: Sequence[FileChange], inside: str = "") -> str:
    if len(files) == 1 and files[0].path == inside:
        return "the file"
    roles = {file.role for file in files}
    names = [code(_relative(file.path, inside)) for file in files]
    if len(files) <= 4 and sum(map(len, names)) < 130:
        return listing(names)
    if roles <= {"source", "build", "config", "ci", "script"} or len(files) == 1:
        return listing(names, 2)
    folder = common_folder([file.path for file in files])
    noun = _NOUNS.get(files[0].role, "file") if len(roles) == 1 else "file"
    return count(len(files), noun) + (f" in {code(folder)}" if folder not in ("", inside) else "")


def common_folder(paths: Sequence[str]) -> str:
    shared = commonprefix(list(paths))
    return shared[: shared.rfind("/") + 1]


def new_version(file: FileChange) -> str | None:
    """The project's version, where setting it is all that the file's change does."""
    if file.role not in ("build", "source") or (file.added, file.deleted) != (1, 1):
        return None
    found = [_VERSION.match(line) for sign in "-+" for line in _lines(file, sign)]
    return found[1][1] if len(found) == 2 and found[0] and found[1] else None


def _relative(path: str, inside: str) -> str:
    return clip(path.removeprefix(inside) if inside.endswith("/") else path, 120)


def _where(word: str, files: Sequence[FileChange], inside: str) -> str:
    return "" if [f.path for f in files] == [inside] else f" {word} {file_names(files, inside)}"


def _particular(file: FileChange, inside: str) -> str | None:
    name = code(_relative(file.path, inside))
    if file.status == "renamed":
        return f"moves {code(_relative(file.old_path or '', inside))} to {name}"
    if file.status != "modified":
        return None
    if file.content == "submodule":
        return f"points the submodule {name} at another commit"
    if file.role != "docs":
        return None
    now, before = (list(_headings(file, sign)) for sign in "+-")
    for verb, word, these, others in (
        ("adds", "to", now, before),
        ("removes", "from", before, now),
    ):
        if these and not others:
            noun = "sections" if len(these) > 1 else "section"
            titles = listing([f"“{clip(title, 70)}”" for title in these], 2)
            return f"{verb} the {noun} {titles}{_where(word, [file], inside)}"
    return None


def _headings(file: FileChange, sign: str) -> Iterator[str]:
    lines = _lines(file, sign)
    for line, following in pairwise([*lines, ""]):
        if found := _HEADING.match(line):
            yield plain(found[1])
        elif line.strip() and _UNDERLINE.match(following) and len(following) >= len(line):
            yield plain(line)


def _lines(file: FileChange, sign: str) -> list[str]:
    return [line[1:] for hunk in file.hunks for line in hunk.lines if line[:1] == sign]


def _same_replacement(files: Sequence[FileChange], inside: str) -> str | None:
    """One clause for a typo fix, or for one word replaced in many places."""
    swaps: dict[tuple[str, str], None] = {}
    for file in files:
        if file.status != "modified" or file.content != "text" or file.role == "lock":
            return None
        if file.added != file.deleted or not file.hunks or new_version(file):
            return None
        for old, new in zip(_lines(file, "-"), _lines(file, "+"), strict=False):
            swaps[_difference(old, new)] = None
            if len(swaps) > 3:
                return None
    swaps.pop(("", ""), None)
    if not swaps:
        return f"changes only whitespace{_where('in', files, inside)}" if files else None
    if len(swaps) > 2 or not all(0 < len(side) <= 50 for swap in swaps for side in swap):
        return None
    what = " and ".join(f"{code(old)} with {code(new)}" for old, new in swaps)
    return f"replaces {what}{_where('in', files, inside)}"


def _difference(old: str, new: str) -> tuple[str, str]:
    """The words between what two lines share at their starts and at their ends."""
    if old.split() == new.split():
        return "", ""
    if max(len(old), len(new)) > 2000:
        return old, new
    before, after = _TOKEN.findall(old.strip()), _TOKEN.findall(new.strip())
    start = len(commonprefix([before, after]))
    end = len(commonprefix([before[start:][::-1], after[start:][::-1]]))
    while True:
        sides = ["".join(side[start : len(side) - end]).strip() for side in (before, after)]
        # A bare insertion, deletion or mark reads as nothing without a neighbouring word.
        if all(re.search(r"\w", side) for side in sides) or not (start or end):
            return sides[0], sides[1]
        start, end = (start - 1, end) if start else (start, end - 1)
