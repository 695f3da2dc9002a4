"""Taking back a name or a parameter that no release had breaks nobody."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ripplenote.analysis.change import Break, Change, FileChange, name_of, path_of
from ripplenote.analysis.languages import SOURCE_GLOBS
from ripplenote.analysis.ranges import Range, snapshot_at
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.git.repository import GitError
from ripplenote.text import decode
from ripplenote.workspace import Workspace


def as_users_meet_it(workspace: Workspace, change: Change) -> Change:
    felt = felt_breaks(workspace, change.breaking, change.base, change.head, change.files)
    return replace(change, breaking=tuple(felt))


def felt_breaks(
    workspace: Workspace, breaks: Sequence[Break], base: str, head: str, files: Sequence[FileChange]
) -> list[Break]:
    """Without those that users of the last release will not meet, where the history tells."""
    repo, promised = workspace.repo, [each for each in breaks if each.promised]
    if promised and repo.has_every_tag and repo.find_commit(base):
        with suppress(GitError):  # A partial clone may be unable to fetch the release's files.
            unfelt = _unfelt(workspace, promised, base, head, files)
            return [each for each in breaks if each not in unfelt]
    return list(breaks)


def _unfelt(
    workspace: Workspace, breaks: list[Break], base: str, head: str, files: Sequence[FileChange]
) -> list[Break]:
    from ripplenote.release.forecast import releases_before

    paths = [path for file in files for path in (file.path, file.old_path) if path]
    behind = releases_before(workspace, base, paths)
    last = [(scope, tag) for scope, tags in behind if (tag := next(tags, None))]
    # The tags of one package do not tell what another has released.
    unfelt = [b for b in breaks if any(not scope or scope.owns(path_of(b.id)) for scope, _ in last)]
    before = snapshot_at(workspace, base)
    for _, tag in last:
        since = Range(workspace, tag.commit, head)
        unfelt = [each for each in unfelt if not _was_released(before, since.before, each.id)]
        if not unfelt:
            break
        # A name may have lived in another file then.
        words = {word for each in unfelt for word in name_of(each.id).split(".")}
        found = since.breaks([*paths, *since.before.tree.mentioning(words, SOURCE_GLOBS)])
        if since.warnings:
            return []
        unfelt = [each for each in unfelt if not any(_may_be(each, other) for other in found)]
    return unfelt


def _was_released(base: Snapshot, release: Snapshot, symbol: str) -> bool:
    """As it stands, or as a value or an import, whose parameters no comparison can see."""
    path, name = path_of(symbol), name_of(symbol)
    if base.tree.blob(path) == release.tree.blob(path):
        return True
    now, then = base.definition(symbol), release.definition(symbol)
    if now and then:
        return now.kind != then.kind or (now.signature, now.fields) == (then.signature, then.fields)
    return bool(now) and name in re.findall(r"[\w$]+", decode(release.tree.read(path) or b""))


def _may_be(found: Break, other: Break) -> bool:
    """Loosely, since it or its class may have been moved or renamed in between."""
    is_same_loss = bool(found.difference.name) and found.difference == other.difference
    return is_same_loss or name_of(other.id).rpartition(".")[2] in name_of(found.id).split(".")
