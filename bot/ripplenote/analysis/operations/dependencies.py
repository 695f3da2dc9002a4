"""Dependencies added, removed or changed, from the manifests on both sides."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from itertools import groupby

from ripplenote.analysis.change import DependencyChange, FileChange
from ripplenote.analysis.roles import PYTHON_MANIFESTS, role_of
from ripplenote.git.diff import MAX_PATCH_BYTES
from ripplenote.git.tree import Tree
from ripplenote.records import record
from ripplenote.regex import Regex
from ripplenote.text import decode


@record
class Dependency:
    name: str
    version: str = ""  # A pin or a range, as written.
    development: bool = False


UNREADABLE = ""  # The name given to an entry that is not valid, or is computed.
UNNAMED = "?"  # The name given to a path, an address or an included file, which may bring anything.

# Takes a manifest's text, and raises ValueError when it cannot be read.
Reader = Callable[[str], Iterable[Dependency]]

_PYTHON = "ripplenote.analysis.python.manifests"
_OTHERS = "ripplenote.analysis.operations.manifests"
_LOCK_READERS = "ripplenote.analysis.operations.locks"
# A pattern for the path, and the `module:function` of its reader.
_MANIFESTS = {
    r"package\.json": f"{_OTHERS}:read_package_json",
    r"go\.mod": f"{_OTHERS}:read_go_mod",
    r"Cargo\.toml": f"{_OTHERS}:read_cargo_toml",
    r"pom\.xml": f"{_OTHERS}:read_pom",
    r"pyproject\.toml": f"{_PYTHON}:read_pyproject",
    r"setup\.cfg": f"{_PYTHON}:read_setup_cfg",
    r"setup\.py": f"{_PYTHON}:read_setup_py",
    r"Pipfile": f"{_PYTHON}:read_pipfile",
    r"([^/]*(requirements|constraints)[^/]*|requirements/[^/]+)\.(txt|in)": (
        f"{_PYTHON}:read_requirements"
    ),
}
# A lock file's name, its reader in `locks`, and the manifests that name the direct dependencies.
_LOCKS = {
    **dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock"), ("read_python_lock", "pyproject.toml")),
    "Pipfile.lock": ("read_pipfile_lock", "Pipfile"),
    "Cargo.lock": ("read_cargo_lock", "Cargo.toml"),
    "package-lock.json": ("read_npm_lock", "package.json"),
    "npm-shrinkwrap.json": ("read_npm_lock", "package.json"),
    "pnpm-lock.yaml": ("read_pnpm_lock", "package.json"),
    "yarn.lock": ("read_yarn_lock", "package.json"),
    "bun.lock": ("read_bun_lock", "package.json"),
}
_MOST_MEMBERS = 200
_FOR_DEVELOPMENT = Regex(
    r"(^|[/_.-])(dev|develop|development|tests?|testing|docs?|lint|style|typing|mypy|ci|build|examples?"
    r"|cov|coverage|playground|benchmarks?|scripts|github|tools(?=/go\.mod))($|[/_.-])"
)


def changed_dependencies(
    base: Tree, head: Tree, files: Sequence[FileChange], warnings: list[str]
) -> list[DependencyChange]:
    changes: list[DependencyChange] = []
    unknown: list[str] = []
    # Manifests come first, since they say more than the lock files that follow them.
    for file in sorted(files, key=lambda file: posixpath.basename(file.path) in _LOCKS):
        if file.role in ("vendored", "generated"):
            continue
        try:
            if posixpath.basename(file.path) in _LOCKS:
                known = {item.name for item in changes}
                changes += [item for item in _locked(base, head, file) if item.name not in known]
            elif _reader_for(file.path):
                changes += _compare(base, head, file)
        except (ValueError, RecursionError):
            unknown.append(file.path)
    # What is understood of a manifest still shows that a dependency only moved.
    changes = _without_moves(changes)
    unknown += _partly_understood(changes)
    warnings += (f"`{p}` could not be parsed, so its dependencies are unknown." for p in unknown)
    told = (c for c in changes if c.manifest not in unknown and c.name != UNNAMED)
    # Beside an addition, a removal shows that the dependency is not new.
    come = {item.name for item in changes if item.old is None}
    told = (c for c in told if c.new is not None or c.name in come or not _still_required(head, c))
    return sorted(told, key=lambda item: (item.development, item.name))


def is_for_development(name: str) -> bool:
    """Whether the name of a file or a group says that users never install it."""
    return bool(_FOR_DEVELOPMENT.search(name.lower()))


def _reader_for(path: str) -> str | None:
    return next((r for rule, r in _MANIFESTS.items() if re.search(rf"(^|/)({rule})$", path)), None)


def _text(tree: Tree, path: str) -> str:
    if tree.sizes([path]).get(path, 0) > MAX_PATCH_BYTES:
        raise ValueError("too large")
    return decode(tree.read(path) or b"")


def read_dependencies(tree: Tree, path: str) -> dict[str, Dependency]:
    """What a manifest declares, by name. Raises ValueError when it cannot be read."""
    reader = _reader_for(path)
    if not reader or path not in tree.blobs:
        return {}
    module, _, function = reader.partition(":")
    read: Reader = getattr(import_module(module), function)
    found: dict[str, Dependency] = {}
    for item in sorted(read(_text(tree, path)), key=lambda item: item.development):
        first = found.setdefault(item.name, item)
        # One name can have a version for each platform or extra.
        is_other = item.version and item.version not in first.version.split(" or ")
        if is_other and item.development == first.development:
            found[item.name] = replace(
                first, version=f"{first.version} or {item.version}".removeprefix(" or ")
            )
    return found


def _compare(base: Tree, head: Tree, file: FileChange) -> Iterator[DependencyChange]:
    before = read_dependencies(base, file.old_path or file.path)
    after = read_dependencies(head, file.path)
    is_aside = is_for_development(file.path) or all(
        _is_beside_the_package(tree, file.path, side)
        for tree, side in ((base, before), (head, after))
    )
    for name, item in (before | after).items():
        old, new = (side[name].version if name in side else None for side in (before, after))
        if name in before and name in after and before[name].development != item.development:
            # To users, it has come or gone.
            old, new = (old, None) if item.development else (None, new)
            item = replace(item, development=False)
        if old != new:
            yield DependencyChange(name, old, new, file.path, item.development or is_aside)


def _is_beside_the_package(tree: Tree, path: str, listed: Collection[str]) -> bool:
    """A requirements file that lacks most of what the package next to it needs to run."""
    if not path.endswith((".txt", ".in")) or "requirements" not in posixpath.basename(path):
        return False
    folder, name = posixpath.split(path)
    needed: set[str] = set()
    for manifest in (posixpath.join(folder, each) for each in PYTHON_MANIFESTS):
        with suppress(ValueError):
            declared = read_dependencies(tree, manifest)
            if declared and (name in _text(tree, manifest) or UNREADABLE in declared):
                return False
            needed |= {item.name for item in declared.values() if not item.development}
    needed -= {"python", UNNAMED}
    # With an include, it may well install the package and what a deployment adds.
    return UNNAMED not in listed and 2 * len(needed.intersection(listed)) < len(needed)


def _still_required(head: Tree, gone: DependencyChange) -> bool:
    """Whether it left a requirements file, but not that file's source or its package's manifest."""
    stem, extension = posixpath.splitext(gone.manifest)
    if extension not in (".txt", ".in"):
        return False
    folder = posixpath.dirname(stem)
    if posixpath.basename(folder) == "requirements":
        folder = posixpath.dirname(folder)
    for manifest in (f"{stem}.in", *(posixpath.join(folder, each) for each in PYTHON_MANIFESTS)):
        with suppress(ValueError, RecursionError):
            kept = read_dependencies(head, manifest).get(gone.name)
            if kept and (gone.development or not kept.development):
                return True
    return False


def _partly_understood(changes: Sequence[DependencyChange]) -> Iterator[str]:
    """Where an entry is unreadable, or one without a name may stand for what came or went."""
    for manifest, group in groupby(changes, key=lambda item: item.manifest):
        by_name = {item.name: item for item in group}
        unnamed = by_name.pop(UNNAMED, None)
        may_stand_in = unnamed and any(
            (unnamed.new and item.new is None) or (unnamed.old and item.old is None)
            for item in by_name.values()
        )
        if UNREADABLE in by_name or may_stand_in:
            yield manifest


def _locked(base: Tree, head: Tree, file: FileChange) -> Iterator[DependencyChange]:
    """New versions of direct dependencies. The rest of a lock file is nobody's decision."""
    if file.status in ("added", "removed"):
        return
    direct = _direct(head, file.path)
    wanted = {name: {item.version for item in items} for name, items in direct.items()}
    read = getattr(import_module(_LOCK_READERS), _LOCKS[posixpath.basename(file.path)][0])
    before = set(read(_text(base, file.old_path or file.path), wanted))
    after = set(read(_text(head, file.path), wanted))
    gone, come = _by_name(before - after), _by_name(after - before)
    for name in sorted(gone.keys() & come.keys() & direct.keys()):
        development = is_for_development(file.path) or all(d.development for d in direct[name])
        yield DependencyChange(name, gone[name], come[name], file.path, development)


def _by_name(versions: set[tuple[str, str]]) -> dict[str, str]:
    groups = groupby(sorted(versions), key=lambda pair: pair[0])
    return {name: " or ".join(version for _, version in pairs) for name, pairs in groups}


def _direct(tree: Tree, lock: str) -> dict[str, list[Dependency]]:
    """What the manifest beside a lock file asks for, and those of its workspace's members."""
    name = posixpath.basename(lock)
    root, manifest = lock.removesuffix(name), _LOCKS[name][1]
    paths = (p for p in tree.blobs if p.endswith(manifest) and p.startswith(root))
    folders = [p.removesuffix(manifest) for p in paths if posixpath.basename(p) == manifest]
    apart = tuple(f for f in folders if f != root and f + name in tree.blobs)
    members = (f for f in folders if not f.startswith(apart) and role_of(f + manifest) == "build")
    shipped = [f for f in members if not is_for_development(f.removeprefix(root))]
    direct = defaultdict(list)
    for folder in sorted(shipped, key=len)[:_MOST_MEMBERS]:
        with suppress(ValueError):  # A template, say. A manifest that changed gets its own warning.
            for item in read_dependencies(tree, folder + manifest).values():
                direct[item.name].append(item)
    return direct


def _without_moves(changes: list[DependencyChange]) -> list[DependencyChange]:
    """A dependency that only went from one file to another has not changed."""
    gone = {(item.name, item.old, item.development) for item in changes if item.new is None}
    come = {(item.name, item.new, item.development) for item in changes if item.old is None}
    moved = gone & come
    return [
        item
        for item in changes
        if None not in (item.old, item.new)
        or (item.name, item.old or item.new or "", item.development) not in moved
    ]
