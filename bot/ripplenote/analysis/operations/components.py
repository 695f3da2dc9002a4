"""The deployable parts of a repository that a change reaches."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from ripplenote.analysis.change import Component, Reach, name_of, path_of
from ripplenote.analysis.documents import read_json
from ripplenote.analysis.operations.owners import CodeOwners
from ripplenote.git.tree import Tree
from ripplenote.text import decode

_MANIFESTS = (
    *("pyproject.toml", "setup.cfg", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml"),
    *("build.gradle", "build.gradle.kts", "Dockerfile", "Containerfile"),
)
_OF_A_PACKAGE = {"name", "scripts", "dependencies", "devDependencies"}
_LARGEST = 200_000
UNNAMED = "root"


def find_components(
    tree: Tree, paths: Iterable[str], owners: CodeOwners, impact: Sequence[Reach]
) -> list[Component]:
    """Each path belongs to the nearest folder with a manifest or a Dockerfile."""
    members: dict[str, list[str]] = defaultdict(list)
    is_project = cache(lambda folder: bool(_manifests_in(tree, folder)))
    for path in paths:
        if (folder := _nearest(path, is_project)) is not None:
            members[folder].append(path)
    # Naming the repository itself tells nobody anything.
    if list(members) == [""]:
        return []
    return [
        Component(
            name_in(tree, folder),
            f"{folder}/" if folder else "./",
            owners.of(inside),
            _is_user(tree, set(inside), impact),
        )
        for folder, inside in sorted(members.items())
    ]


def _is_user(tree: Tree, paths: set[str], impact: Sequence[Reach]) -> bool:
    direct = (r for r in impact if r.distance == 1 and not r.guessed and path_of(r.id) in paths)
    called = {(path_of(reach.id), name_of(reach.via).partition(".")[0]) for reach in direct}
    return any(name in decode(tree.read(path) or b"") for path, name in sorted(called))


def _nearest(path: str, is_project: Callable[[str], bool]) -> str | None:
    while path:
        path = posixpath.dirname(path)
        if is_project(path):
            return path
    return None


def _manifests_in(tree: Tree, folder: str) -> list[str]:
    present = (name for name in _MANIFESTS if posixpath.join(folder, name) in tree.blobs)
    return [name for name in present if not (folder and _is_a_lookalike(tree, folder, name))]


def _is_a_lookalike(tree: Tree, folder: str, name: str) -> bool:
    """A module that is called `setup.py`, or a `package.json` that only sets a module format."""
    if name == "package.json":
        return _OF_A_PACKAGE.isdisjoint(read_json(decode(tree.read(f"{folder}/{name}") or b"")))
    return name == "setup.py" and f"{folder}/__init__.py" in tree.blobs


def name_in(tree: Tree, folder: str) -> str:
    """What the manifest in `folder` calls its project."""
    from ripplenote.analysis.operations.project_names import project_name

    for manifest in _manifests_in(tree, folder):
        data = tree.read(posixpath.join(folder, manifest)) or b""
        if len(data) <= _LARGEST and (name := project_name(manifest, decode(data))):
            return name
    return posixpath.basename(folder) or UNNAMED
