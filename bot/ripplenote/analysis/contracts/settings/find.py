"""Settings that came, went or changed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from ripplenote.analysis.change import FileChange, path_of
from ripplenote.analysis.contracts import inputs
from ripplenote.analysis.contracts.comparison import Comparison, changed_lines, edits
from ripplenote.analysis.contracts.inputs import Input
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.languages import SOURCE_GLOBS, language_of
from ripplenote.analysis.operations.dependencies import changed_dependencies
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import decode

_SETTINGS_CLASS = Regex(rb"BaseSettings|class \w+\([^)]*Settings\b")
_MAY_READ = Regex(r"(?i:env)|[A-Z]_[A-Z]|config\(|default|^\s+[A-Z]+( = .*)?,$")
_FIELD = Regex(
    r"(?m)^    ([a-z]\w*)(?:: [^\n(),]+$| *(?::[^=\n]+)?= *(?:[\w.]*(?:var|[fF]ield)\(|[\"']))"
)
_READS = Regex(rb"environ|[gG]etenv|LookupEnv|\.env\b|env::var|decouple")


def find_settings(comparison: Comparison) -> Iterator[Contract]:
    old: dict[str, list[Input]] = defaultdict(list)
    new: dict[str, list[Input]] = defaultdict(list)
    for file in comparison.code():
        for sides in _read(comparison, file):
            for items, found in zip(sides, (old, new), strict=True):
                for item in items:
                    found[item.name].append(item)
    for name in [name for name in new if name in old]:
        yield from _changed(name, old[name], new[name])
    for name in _unknown_to(comparison, comparison.head, _only_in(old, new), "+"):
        if not (
            _went_to_a_library(comparison, old[name][0]) or _is_still_told(comparison.head, name)
        ):
            yield inputs.removed("setting", name, old[name][0])
    for name in _unknown_to(comparison, comparison.base, _only_in(new, old), "-"):
        yield inputs.added("setting", name, new[name][0])


def _read(comparison: Comparison, file: FileChange) -> Iterator[tuple[list[Input], list[Input]]]:
    is_python, may_read = file.path.endswith(".py"), edits(file, _MAY_READ)
    both = b"".join(comparison.texts(file)) if is_python or may_read else b""
    if is_python and _SETTINGS_CLASS.search(both):
        from ripplenote.analysis.contracts.settings.models import read_models

        yield read_models(comparison, file)
    if may_read and _READS.search(both):
        from ripplenote.analysis.contracts.settings.environment import read_variables

        before = read_variables(comparison.base, file.old_path or file.path)
        yield before, read_variables(comparison.head, file.path)


def _went_to_a_library(comparison: Comparison, read: Input) -> bool:
    """Whether the function that read it gave way to a new dependency, which may read it too."""
    gone = (s for s in comparison.symbols if s.change == "removed" and path_of(s.id) == read.path)
    if not any(
        s.kind in ("function", "method") and s.line <= read.line <= s.end_line for s in gone
    ):
        return False
    trees = comparison.base.tree, comparison.head.tree
    changes = changed_dependencies(*trees, comparison.files, [])
    return any(found.old is None and not found.development for found in changes)


def _is_still_told(head: Snapshot, name: str) -> bool:
    """Whether a text of the program, such as its help, names it: a library may read it now."""
    paths = (p for p in head.tree.mentioning([name], SOURCE_GLOBS) if head.role(p) == "source")
    return any(
        usage == "string"
        for path, source in head.tree.read_many(paths)
        if (language := language_of(path))
        for _, usage in language.usages(path, decode(source), name) or ()
    )


def _changed(name: str, old: list[Input], new: list[Input]) -> Iterator[Contract]:
    """A variable that is read in several places has changed if they all tell the same."""
    if len(old) == len(new) == 1:
        yield from inputs.changed("setting", name, old[0], new[0])
        return
    told = [list(inputs.changed("setting", name, was, now)) for was in old[:5] for now in new[:5]]
    if len({tuple(item.details for item in each) for each in told}) == 1:
        yield from told[0]


def _only_in(side: dict[str, list[Input]], other: dict[str, list[Input]]) -> list[str]:
    known = {name for items in other.values() for item in items for name in item.spellings}
    shown = {name: items[0] for name, items in side.items() if not items[0].is_hidden}
    return [name for name, item in shown.items() if known.isdisjoint(item.spellings)]


def _unknown_to(
    comparison: Comparison, side: Snapshot, names: Collection[str], sign: str
) -> list[str]:
    """Those of `names` that no code of `side` can be reading. `sign` marks that side's lines."""
    if not names:
        return []
    paths = [p for p in side.tree.mentioning(names, SOURCE_GLOBS) if side.role(p) == "source"]
    code = b"\n".join(text for _, text in side.tree.read_many(paths)).decode(errors="replace")
    files = [f for f in comparison.files if f.role == "source" and language_of(f.path)]
    lines = "\n".join(line for file in files for line in changed_lines(file, sign))
    whole = b"".join(text for _, text in side.tree.read_many(file.path for file in files))
    # Libraries name a variable after a field.
    fields = {name.upper() for name in _FIELD.findall(lines)}
    unread = (name for name in names if name not in fields and not _is_read(name, code))
    return [name for name in unread if not _is_built(name, lines, whole)]


def _is_read(name: str, code: str) -> bool:
    word = re.escape(name)
    forms = (
        rf"""["']{word}["'=,]""",
        rf"[eE]nv\??\.{word}\b",
        rf"(^[ \t]+|[{{,] *){word}\??:",
        rf"[{{,]\s*{word}\s*[,}}:=][^;()]*=\s*\S*env",
    )
    return name in code and bool(re.search("|".join(forms), code, re.MULTILINE))


def _is_built(name: str, lines: str, files: bytes) -> bool:
    """Whether changed `lines` hold the end of `name`, for a prefix to be put before it."""
    for cut in re.finditer("_", name):
        prefix, tail = re.escape(name[: cut.start()]), re.escape(name[cut.end() :])
        is_joined = re.search(rf"""\}}_?{tail}["'`]|\+ *["']_?{tail}["']""", lines)
        is_apart = re.search(rf"""["'`]{tail}["'`]""", lines)
        if is_joined or (is_apart and re.search(rf"""["'`]{prefix}_?["'`{{$%]""".encode(), files)):
            return True
    return False
