"""A Node package's version: in `package.json`, in what its siblings ask of it, and in the lock."""

import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from ripplenote.analysis.documents import table
from ripplenote.paths import folder_prefix
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Document, Place, nearest
from ripplenote.release.versions import series_of

_NEEDS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
# Their lock files repeat each requirement, so only the tool itself can change one.
_OTHER_TOOLS = ("pnpm-lock.yaml", ".yarnrc.yml", "bun.lock", "bun.lockb")


def find(files: Files, folder: str, released: str | None) -> list[Place]:
    manifest = _manifest(files, folder)
    if not (places := manifest.place(table(manifest.data).get("version"), "semver")):
        return []
    name, own = table(manifest.data).get("name"), places[0].old
    members = _workspace(files, folder)
    for each in (_manifest(files, member) for member in members):
        places += _asked(each, table(each.data), name, own)
    for file in ("package-lock.json", "npm-shrinkwrap.json"):
        if lock_path := nearest(files.paths, folder, file):
            lock, root = Document(lock_path, files.text(lock_path)), posixpath.dirname(lock_path)
            key = folder.removeprefix(root).strip("/")
            entries = [table(lock.data, "packages", key), *([] if key else [table(lock.data)])]
            places += [p for entry in entries for p in lock.place(entry.get("version"), "semver")]
            for member in members:
                entry = table(lock.data, "packages", member.removeprefix(root).strip("/"))
                places += _asked(lock, entry, name, own)
    return places


def package_name(files: Files, folder: str) -> str:
    return str(table(_manifest(files, folder).data).get("name", ""))


def _manifest(files: Files, folder: str) -> Document:
    return Document(path := f"{folder}package.json", files.text(path))


def _workspace(files: Files, folder: str) -> list[str]:
    """The folders of the npm workspace that `folder` is in, with its root."""
    above = folder_prefix(folder)
    root = (nearest(files.paths, above, "package.json") or "").removesuffix("package.json")
    listed = table(_manifest(files, root).data).get("workspaces")
    patterns = table(listed).get("packages") or listed
    if not isinstance(patterns, list) or any(root + name in files.paths for name in _OTHER_TOOLS):
        return []
    found = (p.removesuffix("package.json") for p in files.paths if p.endswith("/package.json"))
    members = [
        member
        for member in found
        if any(PurePosixPath("/", member).match(f"/{root}{pattern}") for pattern in patterns)
    ]
    return [root, *members] if folder in (root, *members) else []


def _asked(document: Document, entry: dict[str, Any], name: Any, own: str) -> Iterator[Place]:
    """npm fetches a sibling whose version no longer fits. An older series is left as it is."""
    for kind in _NEEDS if isinstance(name, str) else ():
        for place in document.place(table(entry, kind).get(name), "semver"):
            is_wide = kind == "peerDependencies" and place.old != own
            if series_of(place.old) == series_of(own) and not is_wide:
                yield place
