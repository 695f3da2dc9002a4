"""Which files belong to the package that is being released."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ripplenote.config.settings import PackageSettings
from ripplenote.errors import UsageError
from ripplenote.git.tree import Tree
from ripplenote.ignore import Patterns
from ripplenote.paths import folder_prefix
from ripplenote.release.tags import VersionTag
from ripplenote.release.versions import family_of
from ripplenote.text import series

MANIFESTS = frozenset(
    ("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "pom.xml", "Chart.yaml")
)


class Scope(NamedTuple):
    owns: Callable[[str], bool]
    reason: str  # Why a change that touches none of its files is left out.
    note: str | None = None  # Says so when the files were not configured but inferred.


def path_matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    return cache(Patterns(patterns).matches)


def manifest_folders(paths: Iterable[str], scope: Scope | None) -> list[str]:
    """Those of the package that hold a manifest, the highest first. Each ends in a slash."""
    manifests = (path for path in paths if posixpath.basename(path) in MANIFESTS)
    folders = {folder_prefix(path) for path in manifests if not scope or scope.owns(path)}
    return sorted(folders, key=lambda folder: (folder.count("/"), folder))


def choose_family(
    package: str | None,
    configured: Sequence[PackageSettings],
    families: Mapping[str, Sequence[VersionTag]],
) -> str:
    """The package meant when no tag says: the named, the repository's own, or the last released."""
    known = {*families, *(family_of(each.tag_prefix) for each in configured)}
    names = series([f"`{name}`" for name in sorted(known) if name], limit=8)
    if package is not None:
        if family_of(package) not in known:
            fix = f"choose from {names}" if names else "add it to `release.packages`"
            raise UsageError(f"No tag or configured package starts with {package!r}; {fix}.")
        return family_of(package)
    if "" in known or not known:
        return ""
    return max(
        sorted(known),
        key=lambda name: max((t.timestamp for t in families.get(name, ())), default=0),
    )


class Packages:
    def __init__(
        self, configured: Sequence[PackageSettings], families: Collection[str], tree: Tree
    ) -> None:
        self._configured = {family_of(package.tag_prefix): package for package in configured}
        self._families = families
        self._tree = tree

    def scope(self, family: str) -> Scope | None:
        """None when the whole repository is released."""
        if package := self._configured.get(family):
            if not package.paths:
                return None
            return Scope(path_matcher(package.paths), f"touches nothing in {series(package.paths)}")
        if family:
            if not (folders := self._folders([family])):
                return None
            return Scope(
                lambda path: path.startswith(folders),
                f"touches nothing in {folders[0]}",
                f"Only changes in {folders[0]} are listed; set `release.packages` to change that.",
            )
        others = [name for name in {*self._families, *self._configured} if name]
        patterns = [p for name in others if name in self._configured for p in self._paths(name)]
        folders = self._folders(name for name in others if not self._paths(name))
        if not patterns and not folders:
            return None
        matches = path_matcher(patterns) if patterns else lambda path: False
        return Scope(
            lambda path: not path.startswith(folders) and not matches(path),
            "touches only packages that are released under their own tags",
        )

    def _paths(self, family: str) -> tuple[str, ...]:
        return self._configured[family].paths if family in self._configured else ()

    def _folders(self, families: Iterable[str]) -> tuple[str, ...]:
        """For each, the one folder of that name that holds a manifest."""
        found = []
        for family in families:
            name = family.rpartition("/")[2] if family.startswith("@") else family
            folders = {
                folder
                for folder, file in map(posixpath.split, self._tree.blobs)
                if file in MANIFESTS and f"/{folder}".endswith(f"/{name}")
            }
            if len(folders) == 1:
                found.append(f"{folders.pop()}/")
        return tuple(found)
