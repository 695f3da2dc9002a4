"""From two revisions to the facts of the change between them."""

from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.blind_spots import unread_users
from ripplenote.analysis.change import (
    Change,
    StaleCall,
    SymbolChange,
    path_of,
)
from ripplenote.analysis.contracts.comparison import Comparison
from ripplenote.analysis.contracts.find import find_contracts
from ripplenote.analysis.diff import read_files
from ripplenote.analysis.languages import all_languages, by_language
from ripplenote.analysis.new_parameters import left_without
from ripplenote.analysis.operations.components import find_components
from ripplenote.analysis.operations.dependencies import changed_dependencies
from ripplenote.analysis.operations.migrations import find_migrations
from ripplenote.analysis.operations.owners import CodeOwners
from ripplenote.analysis.public_api import find_breaks, mark_public
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.selection import Selection
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.sources import choose_sources, reading_problems, with_languages, with_roles
from ripplenote.analysis.symbols.touched import touched_symbols
from ripplenote.analysis.withholding import Withholder
from ripplenote.git.history import Commit
from ripplenote.git.tree import Tree
from ripplenote.workspace import Workspace

_DEPLOYED = ("source", "build", "config", "lock", "generated", "asset")


def analyse(
    workspace: Workspace,
    base: str,
    head: str,
    commits: Sequence[Commit] = (),
    *,
    callers: bool = True,
) -> Change:
    """Compare two commits or trees directly. Without `callers`, no call graph is consulted."""
    from ripplenote.analysis.expectations.find import EditedTests

    before, after = snapshot_at(workspace, base), snapshot_at(workspace, head)
    warnings: list[str] = []
    change = _with_operations(_compare(before, after, commits, warnings), before, after, warnings)
    edited = EditedTests(Comparison(before, after, change.files, change.symbols))
    change = replace(change, expectations=edited.expectations(), dropped_tests=edited.dropped())
    if callers and change.symbols:
        change = _with_callers(change, before, after)
        warnings += unread_users(before, after, change.symbols)
    change = _with_ownership(change, after.tree, CodeOwners(workspace.read, warnings))
    return _finished(change, warnings, workspace, before, after)


def analyse_selection(selection: Selection) -> Change:
    change = analyse(selection.workspace, selection.base, selection.head, selection.commits)
    return _with_conflicts(replace(change, uncommitted=selection.uncommitted), selection)


def analyse_for_message(selection: Selection) -> Change:
    """Only what a message by rules can say: nothing of callers, tests, owners or conflicts."""
    workspace = selection.workspace
    before, after = snapshot_at(workspace, selection.base), snapshot_at(workspace, selection.head)
    warnings: list[str] = []
    change = replace(
        _compare(before, after, selection.commits, warnings), uncommitted=selection.uncommitted
    )
    change = _with_operations(change, before, after, warnings)
    return _finished(change, warnings, workspace, before, after)


def find_faults(selection: Selection) -> Change:
    """Only what a change breaks. The search for all that it reaches is left out."""
    workspace = selection.workspace
    before, after = snapshot_at(workspace, selection.base), snapshot_at(workspace, selection.head)
    warnings: list[str] = []
    change = _compare(before, after, selection.commits, warnings)
    stale = _stale_calls(before, after, change.symbols)
    change = replace(change, stale_calls=stale, uncommitted=selection.uncommitted)
    warnings += unread_users(before, after, change.symbols)
    return _with_conflicts(_finished(change, warnings, workspace, before, after), selection)


def warm(workspace: Workspace, rev: str) -> None:
    """Cache the parsed facts of every file."""
    snapshot = snapshot_at(workspace, rev)
    for language in all_languages(snapshot):
        language.call_graph(snapshot).warm()


def _compare(
    before: Snapshot, after: Snapshot, commits: Sequence[Commit], warnings: list[str]
) -> Change:
    base, head = before.tree.rev, after.tree.rev
    files = with_roles(before, after, read_files(after.tree.repo, base, head, warnings))
    sources = choose_sources(before, after, files, warnings)
    for side in (before, after):
        side.reported.update(path for f in sources for path in (f.path, f.old_path) if path)
    symbols = tuple(mark_public(before, after, touched_symbols(before, after, sources)))
    warnings += reading_problems(before, after, sources)
    breaks = find_breaks(before, after, symbols, files)
    read = with_languages(before, after, files, sources)
    return Change(
        base=base,
        head=head,
        commits=tuple(commits),
        files=read,
        symbols=symbols,
        breaking=tuple(found for found in breaks if found.promised),
        unpromised=tuple(found for found in breaks if not found.promised),
        contracts=find_contracts(Comparison(before, after, read, symbols)),
    )


def _with_operations(change: Change, base: Snapshot, head: Snapshot, warnings: list[str]) -> Change:
    return replace(
        change,
        dependencies=tuple(changed_dependencies(base.tree, head.tree, change.files, warnings)),
        migrations=tuple(find_migrations(base, head, change.files)),
    )


def _finished(
    change: Change, warnings: list[str], workspace: Workspace, before: Snapshot, after: Snapshot
) -> Change:
    """With its warnings, and without what may not be quoted."""
    before.save()
    after.save()
    trees = (before.tree, after.tree)
    change = Withholder(workspace, trees, change.files, change.symbols).change(change)
    every = (*warnings, *before.warnings, *after.warnings, *workspace.cache.warnings)
    notes = (*before.budget_notes, *after.budget_notes)
    return replace(change, warnings=tuple(dict.fromkeys(every)), budget_notes=notes)


def _with_conflicts(change: Change, selection: Selection) -> Change:
    if not (tip := selection.base_tip):
        return change
    from ripplenote.analysis.conflicts.find import find_conflicts

    head = snapshot_at(selection.workspace, change.head)
    return find_conflicts(head, change.base, tip.commit).added_to(change, tip)


def _with_callers(change: Change, base: Snapshot, head: Snapshot) -> Change:
    from ripplenote.analysis.impact import find_impact
    from ripplenote.analysis.landmarks import affected_callers, find_entry_points, find_landmarks
    from ripplenote.analysis.python.annotations import only_annotates, retyped
    from ripplenote.analysis.reaching_tests import find_reaching_tests
    from ripplenote.analysis.uses import Users
    from ripplenote.analysis.ways import main_ways

    impact = find_impact(base, head, change.symbols)
    callers = affected_callers(head, impact)
    entry_points = find_entry_points(head, change.symbols, callers)
    reaching = find_reaching_tests(base, head, change.symbols, impact, entry_points)
    landmarks = find_landmarks(base, head, change.symbols, callers, entry_points)
    unaltered = retyped(base, head, change.symbols)
    users = Users(head, change.symbols, unaltered, impact, callers)
    uses = tuple(dict.fromkeys(users.direct_uses(landmarks)))
    migrations = {item.path for item in change.migrations}  # Their tools run them, not tests.
    return replace(
        change,
        impact=impact.reached,
        calls=tuple(edge for edge in impact.edges if edge.callee in impact.starts),
        tests=reaching.tests,
        related_tests=reaching.related,
        edited_tests=reaching.edited,
        test_commands=reaching.commands,
        near_test_commands=reaching.near_commands,
        untested=tuple(s for s in reaching.untested if path_of(s) not in migrations),
        entry_points=entry_points,
        reaches=landmarks,
        uses=uses,
        ways=main_ways(head, users, landmarks),
        retyped=unaltered,
        only_annotates=only_annotates(base, head, change),
        left_without=tuple(left_without(head, change.symbols, uses)),
        stale_calls=_stale_calls(base, head, change.symbols),
    )


def _with_ownership(change: Change, tree: Tree, owners: CodeOwners) -> Change:
    changed = [path for file in change.files for path in (file.path, file.old_path) if path]
    reached = [
        path_of(item.id) for item in change.impact if item.role != "test" and not item.guessed
    ]
    paths = list(dict.fromkeys([*changed, *reached]))
    deployed = [path for path in paths if role_of(path) in _DEPLOYED]
    components = find_components(tree, deployed, owners, change.impact)
    return replace(change, components=tuple(components), owners=owners.of(paths))


def _stale_calls(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]
) -> tuple[StaleCall, ...]:
    changes = {item.id: item for item in symbols}
    return tuple(
        call
        for language, ids in by_language(changes)
        for call in language.stale_calls(base, head, [changes[symbol] for symbol in ids])
    )
