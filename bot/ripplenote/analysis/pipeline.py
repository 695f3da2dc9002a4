"""From two revisions to the facts of the change between them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.change import (
    Break,
    Change,
    EntryPoint,
    FileChange,
    Reach,
    StaleCall,
    SymbolChange,
    path_of,
)
from ripplenote.analysis.coverage import find_coverage
from ripplenote.analysis.diff import list_files, read_files
from ripplenote.analysis.impact import find_impact
from ripplenote.analysis.languages import all_languages, by_language, language_of
from ripplenote.analysis.public_api import find_breaks, mark_public
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.touched import problem_of, touched_symbols
from ripplenote.errors import UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.tree import Tree
from ripplenote.text import count, series
from ripplenote.workspace import Workspace

# Bytes of changed source, both sides together, that one change may have parsed.
MAX_SOURCE_BYTES = 30_000_000


def snapshot_at(workspace: Workspace, rev: str) -> Snapshot:
    return Snapshot(Tree(workspace.repo, rev), workspace.cache.facts, workspace.settings.analysis)


def analyse(workspace: Workspace, base: str, head: str, commits: Sequence[Commit] = ()) -> Change:
    """Compare two commits or trees directly."""
    before, after = snapshot_at(workspace, base), snapshot_at(workspace, head)
    warnings: list[str] = []
    files = read_files(workspace.repo, base, head, warnings)
    sources = _choose_sources(before, after, files, warnings)
    symbols = mark_public(before, after, touched_symbols(before, after, sources))
    warnings += _reading_problems(before, after, sources)
    impact = find_impact(before, after, symbols)
    coverage = find_coverage(after, symbols, impact)
    change = Change(
        base=base,
        head=head,
        commits=tuple(commits),
        files=_with_languages(before, after, files, sources),
        symbols=tuple(symbols),
        impact=impact.reached,
        tests=coverage.tests,
        test_commands=coverage.commands,
        untested=coverage.untested,
        entry_points=_entry_points(after, symbols, impact.reached),
        breaking=tuple(find_breaks(before, after, symbols)),
        stale_calls=_stale_calls(before, after, symbols),
    )
    warnings += [*before.warnings, *after.warnings, *workspace.cache.warnings]
    return replace(change, warnings=tuple(dict.fromkeys(warnings)))


def analyse_range(workspace: Workspace, base_rev: str | None, head_rev: str) -> Change:
    """What `head_rev` adds since it left `base_rev`, which defaults to the default branch."""
    repo = workspace.repo
    head = repo.commit(head_rev)
    base_rev = base_rev or repo.default_branch()
    base = repo.commit(base_rev)
    fork_point = repo.merge_base(base, head)
    if fork_point is None:
        fix = (
            "this clone is shallow, so run `git fetch --unshallow`"
            if repo.is_shallow
            else "name the right base with --base REV"
        )
        raise UsageError(f"{base_rev} and {head_rev} share no history; {fix}.")
    commits = read_commits(repo, "--topo-order", head, f"^{base}", "--")
    return analyse(workspace, fork_point, head, commits[::-1])


def analyse_staged(workspace: Workspace) -> Change:
    repo = workspace.repo
    if repo.bare:
        raise UsageError("A bare repository has nothing staged; use --base and --head instead.")
    if repo.run("ls-files", "--unmerged"):
        raise UsageError("Some files still have merge conflicts; resolve and stage them first.")
    return analyse(workspace, repo.find_commit("HEAD") or repo.empty_tree, repo.text("write-tree"))


def warm(workspace: Workspace, rev: str) -> None:
    """Cache the parsed facts of every file."""
    snapshot = snapshot_at(workspace, rev)
    for language in all_languages(snapshot):
        snapshot.call_graph(language).warm()


def api_breaks(
    workspace: Workspace,
    base: str,
    head: str,
    paths: Sequence[str] = (),
    warnings: list[str] | None = None,
) -> list[Break]:
    """The breaks between two revisions, in the files and folders of `paths` if any are given."""
    before, after = snapshot_at(workspace, base), snapshot_at(workspace, head)
    folders = tuple(f"{path.strip('/')}/" for path in paths)
    files = [
        file
        for file in list_files(workspace.repo, base, head)
        if role_of(file.old_path or file.path) == "source"
        if not folders or f"{file.old_path or file.path}/".startswith(folders)
    ]
    notes = [] if warnings is None else warnings
    sources = _choose_sources(before, after, files, notes)
    breaks = find_breaks(before, after, touched_symbols(before, after, sources))
    notes += _reading_problems(before, after, sources)
    return breaks


def _choose_sources(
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
    chosen, oversized, spent = set(), [], 0
    for file in ranked:
        sizes = (old_sizes.get(file.old_path or file.path, 0), new_sizes.get(file.path, 0))
        if max(sizes) > head.settings.max_file_bytes:
            oversized.append(file.path)
        elif len(chosen) < head.settings.max_files and spent + sum(sizes) <= MAX_SOURCE_BYTES:
            chosen.add(file.path)
            spent += sum(sizes)
    if oversized:
        warnings.append(
            f"No symbols were read from {_names(oversized)}: larger than `analysis.max_file_bytes`."
        )
    if len(chosen) + len(oversized) < len(readable):
        warnings.append(
            f"Symbols were read from {len(chosen):,} of {count(len(readable), 'source file')}; "
            f"the limits are `analysis.max_files` and {MAX_SOURCE_BYTES // 10**6} MB in all."
        )
    return [file for file in readable if file.path in chosen]


def _reading_problems(base: Snapshot, head: Snapshot, files: Sequence[FileChange]) -> list[str]:
    problems = {file.path: text for file in files if (text := problem_of(base, head, file))}
    if len(problems) > 3:
        return [f"{count(len(problems), 'file')} could not be parsed: {_names(list(problems))}."]
    return [f"`{path}` could not be parsed: {text}." for path, text in problems.items()]


def _names(paths: Sequence[str]) -> str:
    return series([f"`{path}`" for path in paths], limit=3)


def _with_languages(
    base: Snapshot, head: Snapshot, files: Sequence[FileChange], sources: Sequence[FileChange]
) -> tuple[FileChange, ...]:
    read = {
        file.path: language.name
        for file in sources
        if (language := language_of(file.path)) and not problem_of(base, head, file)
    }
    return tuple(replace(file, language=read.get(file.path)) for file in files)


def _entry_points(
    head: Snapshot, symbols: Sequence[SymbolChange], reached: Sequence[Reach]
) -> tuple[EntryPoint, ...]:
    distances: dict[str, int] = defaultdict(int)
    distances |= {item.id: item.distance for item in reached if not item.guessed}
    distances |= {item.id: 0 for item in symbols if item.change not in ("removed", "cosmetic")}
    # The routes of tests and examples are not the product's.
    candidates = (s for s in distances if role_of(path_of(s)) in ("source", "script"))
    found = [
        e for language, ids in by_language(candidates) for e in language.entry_points(head, ids)
    ]
    return tuple(sorted(found, key=lambda entry: (distances[entry.id], entry.id, entry.label)))


def _stale_calls(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
) -> tuple[StaleCall, ...]:
    changes = {item.id: item for item in symbols}
    return tuple(
        call
        for language, ids in by_language(changes)
        for call in language.stale_calls(base, head, [changes[symbol] for symbol in ids])
    )
