"""The deployable parts of a repository that a change reaches."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from ripplenote.analysis.change import Component
from ripplenote.analysis.operations.owners import CodeOwners
from ripplenote.git.tree import Tree
from ripplenote.text import decode

_MANIFESTS = (
    *("pyproject.toml", "setup.cfg", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml"),
    *("build.gradle", "build.gradle.kts", "Dockerfile", "Containerfile"),
)
_LARGEST = 200_000


def find_components(tree: Tree, paths: Iterable[str], owners: CodeOwners) -> list[Component]:
    """Each path belongs to the nearest folder with a manifest or a Dockerfile."""
    members: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        if (folder := _nearest(tree, path)) is not None:
            members[folder].append(path)
    # Naming the repository itself tells nobody anything.
    if list(members) == [""]:
        return []
    return [
        Component(name_in(tree, folder), f"{folder}/" if folder else "./", owners.of(inside))
        for folder, inside in sorted(members.items())
    ]


def _nearest(tree: Tree, path: str) -> str | None:
    while path:
        path = posixpath.dirname(path)
        if _manifests_in(tree, path):
            return path
    return None


def _manifests_in(tree: Tree, folder: str) -> list[str]:
    """Within a Python package, `setup.py` is a module like any other."""
    is_package = folder and f"{folder}/__init__.py" in tree.blobs
    names = (name for name in _MANIFESTS if not (is_package and name == "setup.py"))
    return [name for name in names if posixpath.join(folder, name) in tree.blobs]


def name_in(tree: Tree, folder: str) -> str:
    """What the manifest in `folder` calls its project."""
    from ripplenote.analysis.operations.project_names import project_name

    for manifest in _manifests_in(tree, folder):
        data = tree.read(posixpath.join(folder, manifest)) or b""
        if len(data) <= _LARGEST and (name := project_name(manifest, decode(data))):
            return name
    return posixpath.basename(folder) or "root"
