"""What users must know of the code between two tags, where no line of the notes says it."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from ripplenote.analysis.change import DependencyChange, FileChange
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.roles import PYTHON_MANIFESTS
from ripplenote.git.patches import FilePatch
from ripplenote.git.repository import GitError
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.release.parts import listed
from ripplenote.release.sections import FOR_USERS
from ripplenote.release.values import Entry, Finding
from ripplenote.release.versions import series_of
from ripplenote.text import decode
from ripplenote.workspace import Workspace

if TYPE_CHECKING:
    from ripplenote.analysis.ranges import Range

_UNPUBLISHED = Regex(r'"private"\s*:\s*true|^publish\s*=\s*false|^package-mode = false', re.M)
_ZEROS = Regex(r"(?:\.0)+(?![.\d])")  # `1.9.0` is `1.9`.

FilesOf = Callable[[Entry], list[FilePatch]]


def compare_contracts(
    workspace: Workspace, ends: "Range"
) -> tuple[list[Contract | DependencyChange], list[str]]:
    """Deprecations, raised minimums, broken contracts and requirements; and what was not read."""
    files = [file for file in ends.files if ends.owns(file.path)]
    if not any(file.role in ("source", "build") for file in files):
        return [], []
    found = list(_requirements(workspace, ends.before.tree, ends.after.tree, files))
    try:
        return [*ends.contracts(only_warnings=True), *found], []
    except GitError as error:
        return [*found], [f"Deprecations and contracts were not compared; fetch all files. {error}"]


def unsaid(
    found: Sequence[Contract | DependencyChange], entries: Sequence[Entry], files_of: FilesOf
) -> list[Finding]:
    shown = [line for line in listed(entries) if line.breaking or line.kind in FOR_USERS]
    findings = []
    for item in found:
        path = item.path if isinstance(item, Contract) else item.manifest
        touching = [entry for entry in entries if path in entry.paths]
        if len(touching) > 1:
            touching = [each for each in touching if _edits(files_of(each), path, _clue(item))]
        if not any(_says(line, item, touching) for line in shown):
            findings.append(Finding(item, touching[0] if len(touching) == 1 else None))
    return findings


def _requirements(
    workspace: Workspace, before: Tree, after: Tree, files: Sequence[FileChange]
) -> Iterator[DependencyChange]:
    """Of what is published. Pins and routine raises are nothing that users have to fit in with."""
    from ripplenote.analysis.operations.dependencies import changed_dependencies
    from ripplenote.analysis.private_files import PrivateFiles

    private = PrivateFiles(workspace, before, after)
    manifests = [
        file
        for file in files
        if posixpath.basename(file.path) in (*PYTHON_MANIFESTS, "package.json", "Cargo.toml")
        if file.role == "build" and file.status == "modified" and not private.includes(file.path)
        if not _UNPUBLISHED.search(decode(after.read(file.path) or b""))
    ]
    for item in changed_dependencies(before, after, manifests, []):
        old, new = item.old or "", item.new or ""
        if item.development or item.name == "python" or (old and re.match(r"=|workspace", new)):
            continue
        if _ZEROS.sub("", old) == _ZEROS.sub("", new) and None not in (item.old, item.new):
            continue
        is_range = item.manifest.endswith(PYTHON_MANIFESTS) and not re.match(r"[\^~]?\d", new)
        if is_range or not (old and new) or series_of(old) != series_of(new):
            yield item


def _clue(item: Contract | DependencyChange) -> str:
    """What the lines that made the change hold."""
    if isinstance(item, DependencyChange):
        return item.name
    if item.kind == "runtime":
        return item.details[0].new
    words = [detail.new[:30] for detail in item.details if item.kind == "deprecation"]
    return next(filter(None, words), _own_name(item))


def _edits(files: Sequence[FilePatch], path: str, clue: str) -> bool:
    return any(clue in line for file in files if file.path == path for line in file.lines)


def _own_name(item: Contract) -> str:
    return item.name.split()[-1] if item.kind != "deprecation" else item.name.rpartition(".")[2]


def _says(line: Entry, item: Contract | DependencyChange, causes: Sequence[Entry]) -> bool:
    text = " ".join([line.line, line.advice, *(line.note.details if line.note else ())]).lower()

    def names(name: str) -> bool:
        return re.search(rf"(?<![\w-]){re.escape(name.lower())}(?![\w-])", text) is not None

    is_cause = any(entry.commits == line.commits for entry in causes)
    if isinstance(item, DependencyChange):
        return is_cause and names(item.name)
    if item.kind == "runtime":
        versions = (v.removesuffix(".0") for v in (item.details[0].old, item.details[0].new))
        return is_cause and any(version in text for version in versions if version)
    if item.kind == "deprecation":
        is_one = line.kind == "deprecations" or "deprecat" in text
        return is_one and (names(_own_name(item)) or (is_cause and line.kind == "deprecations"))
    return (line.breaking or line.kind == "removals") and names(_own_name(item))
