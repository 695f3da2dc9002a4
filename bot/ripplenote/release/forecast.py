"""The bump that a change will bring to its release, so that its summary can say the same."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ripplenote.analysis.change import Bump, Change
from ripplenote.errors import ConfigError
from ripplenote.git.tags import Tag, read_tags
from ripplenote.git.tree import Tree
from ripplenote.release.ancestry import AskedHistory
from ripplenote.release.fragments.changesets import is_changeset, read_changeset
from ripplenote.release.packages import Packages, Scope
from ripplenote.release.tags import VersionTag, families_of, releases_behind
from ripplenote.release.versions import highest, step_from
from ripplenote.workspace import Workspace


def step_of_changesets(change: Change) -> Bump | None:
    """The highest that its new changesets state. One that cannot be read states nothing."""
    stated: list[Bump] = []
    for file in change.files:
        if file.status == "added" and is_changeset(file.path):
            text = "".join(f"{line[1:]}\n" for hunk in file.hunks for line in hunk.lines)
            with suppress(ConfigError):
                fragment = read_changeset(file.path, text, lambda package: True)
                stated += [bump for _, bump in fragment.bumps] if fragment else []
    return highest(stated) if stated else None


def step_of_break(workspace: Workspace, change: Change) -> Bump:
    """`minor` where every package that it touches is before 1.0; with no tags, `major`."""
    if workspace.settings.release.breaking_bump == "minor":
        return "minor"
    paths = [path for file in change.files for path in (file.path, file.old_path) if path]
    previous = (_last_final(tags) for _, tags in releases_before(workspace, change.base, paths))
    steps = [step_from(tag.version, "major") for tag in previous if tag]
    return highest(steps) if steps else "major"


def releases_before(
    workspace: Workspace, base: str, paths: Sequence[str]
) -> list[tuple[Scope | None, Iterator[VersionTag]]]:
    """Each package that holds one of `paths`, with those that `base` follows, highest first."""
    repo = workspace.repo
    if repo.has_every_tag:
        families = families_of(read_tags(repo))
    else:  # With no history to place them in, the highest stands for the rest.
        families = families_of(Tag(name, name, 0) for name in repo.tag_names())
    packages = Packages(workspace.settings.release.packages, families, Tree(repo, base))
    scopes = {family: packages.scope(family) for family in families}
    touched = [name for name, scope in scopes.items() if not scope or any(map(scope.owns, paths))]
    # A prefix with no files of its own, beside the repository's own tags, is no package.
    touched = [name for name in touched if not name or scopes[name] or "" not in families]
    behind: list[Iterable[VersionTag]] = [families[name] for name in touched]
    if repo.has_every_tag and repo.find_commit(base):
        history = AskedHistory(repo, workspace.cache)
        behind = [releases_behind(base, families[name], history) for name in touched]
    released = [(tag for tag in tags if not tag.version.development) for tags in behind]
    return list(zip(map(scopes.get, touched), released, strict=True))


def _last_final(behind: Iterator[VersionTag]) -> VersionTag | None:
    pending = None
    for tag in behind:
        if not tag.version.prerelease:
            return tag
        pending = pending or tag
    return pending
