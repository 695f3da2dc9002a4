"""Taking back a name or a parameter that no release had breaks nobody."""

from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.change import Break, Change, FileChange, name_of, path_of
from ripplenote.analysis.languages import SOURCE_GLOBS
from ripplenote.analysis.ranges import Range, snapshot_at
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.workspace import Workspace


def as_users_meet_it(workspace: Workspace, change: Change) -> Change:
    felt = felt_breaks(workspace, change.breaking, change.base, change.head, change.files)
    return replace(change, breaking=tuple(felt))


def felt_breaks(
    workspace: Workspace, breaks: Sequence[Break], base: str, head: str, files: Sequence[FileChange]
) -> list[Break]:
    """Without those that users of the last release will not meet, where the history tells."""
    repo, unfelt = workspace.repo, [each for each in breaks if each.promised]
    if not unfelt or repo.is_disposable or not repo.has_every_tag or not repo.find_commit(base):
        return list(breaks)
    from ripplenote.release.forecast import releases_before

    paths = [path for file in files for path in (file.path, file.old_path) if path]
    tags = [next(each, None) for each in releases_before(workspace, base, paths)]
    if not any(tags):
        return list(breaks)
    before = snapshot_at(workspace, base)
    for tag in filter(None, tags):
        since = Range(workspace, tag.commit, head)
        unfelt = [each for each in unfelt if not _is_alike(before, since.before, each.id)]
        if not unfelt:
            break
        # A name may have lived in another file then.
        words = {word for each in unfelt for word in name_of(each.id).split(".")}
        found = since.breaks([*paths, *since.before.tree.mentioning(words, SOURCE_GLOBS)])
        if since.warnings:
            return list(breaks)
        unfelt = [each for each in unfelt if not any(_may_be(each, other) for other in found)]
    return [each for each in breaks if each not in unfelt]


def _is_alike(one: Snapshot, other: Snapshot, symbol: str) -> bool:
    """Nearly every break is of something that has stood as it was since the release."""
    blob = one.tree.blob(path_of(symbol))
    if blob == other.tree.blob(path_of(symbol)):
        return True
    now, then = one.definition(symbol), other.definition(symbol)
    return bool(now and then and (now.signature, now.fields) == (then.signature, then.fields))


def _may_be(found: Break, other: Break) -> bool:
    """Loosely, since it or its class may have been moved or renamed in between."""
    is_same_loss = bool(found.difference.name) and found.difference == other.difference
    return is_same_loss or name_of(other.id).rpartition(".")[2] in name_of(found.id).split(".")
