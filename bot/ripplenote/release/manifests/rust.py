"""A crate's version: in `Cargo.toml`, in what its workspace asks of it, and in `Cargo.lock`."""

import posixpath
from collections.abc import Collection, Iterator
from typing import Any

from ripplenote.analysis.documents import table
from ripplenote.analysis.roles import role_of
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Document, Place, nearest

_NEEDS = ("dependencies", "dev-dependencies", "build-dependencies")


def find(files: Files, folder: str, released: str | None) -> list[Place]:
    own = Document(path := f"{folder}Cargo.toml", files.text(path))
    package = own.place(table(own.data, "package").get("version"), "semver")
    shared = own.place(table(own.data, "workspace", "package").get("version"), "semver")
    if package and shared and package[0].old != shared[0].old:
        shared = []  # The members are released apart from the crate at the root.
    if not (places := package + shared):
        return []
    manifests = [own] + [
        Document(other, files.text(other))
        for other in files.paths
        if posixpath.basename(other) == "Cargo.toml"
        and other != path
        and role_of(other) != "test"
        and "/fixtures/" not in other
    ]
    names = {table(own.data, "package").get("name")} if package else set()
    for each in manifests if shared else ():
        if each.path.startswith(folder) and table(each.data, "package", "version").get("workspace"):
            names.add(table(each.data, "package").get("name"))
    # A crate that it pins to its own version is released in step with it.
    pins = {
        need.get("package", name)
        for name, need in _needs(own.data)
        if _is_pin(own, need, places[0])
    }
    for each in manifests:
        if (crate := table(each.data, "package")).get("name") in pins:
            places += each.place(crate.get("version"), "semver")
            names.add(crate["name"])
    # Cargo refuses a crate by path whose version is not the one that is asked for.
    for each in manifests:
        for name, need in _needs(each.data):
            if need.get("package", name) in names and "path" in need:
                places += each.place(need.get("version"), "semver")
    return places + _locked(files, folder, names)


def _locked(files: Files, folder: str, names: Collection[object]) -> list[Place]:
    if not (path := nearest(files.paths, folder, "Cargo.lock")):
        return []
    lock = Document(path, files.text(path))
    return [
        place
        for entry in map(table, lock.data.get("package", ()))
        if entry.get("name") in names and "source" not in entry
        for place in lock.place(entry.get("version"), "semver")
    ]


def _is_pin(manifest: Document, need: dict[str, Any], own: Place) -> bool:
    is_exact = "path" in need and str(need.get("version")).startswith("=")
    return is_exact and any(place.old == own.old for place in manifest.place(need["version"]))


def _needs(manifest: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for holder in (manifest, table(manifest, "workspace"), *table(manifest, "target").values()):
        for kind in _NEEDS:
            yield from ((name, table(need)) for name, need in table(holder, kind).items())
