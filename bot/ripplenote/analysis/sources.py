"""Which changed files are read for symbols, and what is said of those that are not."""

from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.blind_spots import unreadable_manifests
from ripplenote.analysis.change import FileChange
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.touched import problem_of
from ripplenote.text import count, some_names

# Bytes of changed source, both sides together, that one change may have parsed.
MAX_SOURCE_BYTES = 30_000_000


def choose_sources(
    base: Snapshot, head: Snapshot, files: Sequence[FileChange], warnings: list[str]
) -> list[FileChange]:
    """The files to read for symbols. Past the limits, edits to library code come first."""
    readable = [
        file
        for file in files
        if file.content == "text" and file.role not in MECHANICAL
        if language_of(file.path) or language_of(file.old_path or "")
    ]
    if not readable:
        return []
    old_sizes = base.tree.sizes(file.old_path or file.path for file in readable)
    new_sizes = head.tree.sizes(file.path for file in readable)
    ranked = sorted(readable, key=lambda file: (file.role != "source", file.status == "added"))
    chosen: set[str] = set()
    oversized, spent = [], 0
    for file in ranked:
        sizes = (old_sizes.get(file.old_path or file.path, 0), new_sizes.get(file.path, 0))
        if max(sizes) > head.settings.max_file_bytes:
            oversized.append(file.path)
        elif len(chosen) < head.settings.max_files and spent + sum(sizes) <= MAX_SOURCE_BYTES:
            chosen.add(file.path)
            spent += sum(sizes)
    if oversized:
        warnings.append(
            f"No symbols were read from {some_names(sorted(oversized))}: "
            "larger than `analysis.max_file_bytes`."
        )
    if len(chosen) + len(oversized) < len(readable):
        warnings.append(
            f"Symbols were read from {len(chosen):,} of {count(len(readable), 'source file')}; "
            f"the limits are `analysis.max_files` and {MAX_SOURCE_BYTES // 10**6} MB in all."
        )
    return [file for file in readable if file.path in chosen]


def reading_problems(base: Snapshot, head: Snapshot, files: Sequence[FileChange]) -> list[str]:
    problems = {file.path: text for file in files if (text := problem_of(base, head, file))}
    found = [f"`{path}` could not be parsed: {text}." for path, text in problems.items()]
    if len(problems) > 3:
        found = [f"{count(len(problems), 'file')} could not be parsed: {some_names(problems)}."]
    return found + unreadable_manifests(head, files)


def with_roles(base: Snapshot, head: Snapshot, files: Sequence[FileChange]) -> list[FileChange]:
    return [
        replace(file, role=(base if file.status == "removed" else head).role(file.path))
        if file.role == role_of(file.path)
        else file
        for file in files
    ]


def with_languages(
    base: Snapshot, head: Snapshot, files: Sequence[FileChange], sources: Sequence[FileChange]
) -> tuple[FileChange, ...]:
    read = {
        file.path: language.name
        for file in sources
        if (language := language_of(file.path)) and not problem_of(base, head, file)
    }
    return tuple(replace(file, language=read.get(file.path)) for file in files)
