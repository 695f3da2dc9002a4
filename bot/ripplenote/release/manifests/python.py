"""A Python package's version: its metadata, its `__version__` and its entry in `uv.lock`."""

import posixpath
import re

from ripplenote.analysis.documents import table
from ripplenote.analysis.roles import role_of
from ripplenote.regex import Regex
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Document, Place, matching, nearest

_NUMBER = r"(?P<version>\d+\.\d[\w.+!-]*)"
_ASSIGNED = (
    rf"""^(?:\w+ *= *)?(?:__version__|VERSION)(?: *:[^=\n]+)? *= *(?:\w+ *= *)?["']{_NUMBER}["']"""
)
_MODULE = Regex(
    r"(?:(?:src|lib|python)/)?(?:(?P<package>\w+)/(?:\w+/)?(?:__init__|_*(?:version|about)_*)|(?P<alone>\w+))\.py"
)


def find(files: Files, folder: str, released: str | None) -> list[Place]:
    project = Document(path := f"{folder}pyproject.toml", files.text(path))
    tables = (table(project.data, "project"), table(project.data, "tool", "poetry"))
    places = [place for each in tables for place in project.place(each.get("version"), "pep440")]
    for name, pattern in (
        ("setup.cfg", rf"^\[metadata\](?:(?!^\[)[\s\S])*?^version *[=:] *{_NUMBER}"),
        ("setup.py", rf"""(?:^|[(,])\s*version *= *["']{_NUMBER}["']"""),
    ):
        places += matching(folder + name, files.text(folder + name), pattern)
    name = _normal(next((each["name"] for each in tables if "name" in each), ""))
    known = {place.old for place in places} | {released}
    modules = _modules(files, folder, name, _named_module(project), known)
    return places + modules + _locked(files, folder, name)


def _named_module(project: Document) -> str:
    """The file that the build tool reads the version from."""
    tool = table(project.data, "tool")
    attribute = str(table(tool, "setuptools", "dynamic", "version").get("attr", ""))
    path = table(tool, "hatch", "version").get("path") or table(tool, "pdm", "version").get("path")
    return posixpath.normpath(str(path or attribute.rpartition(".")[0].replace(".", "/")))


def _modules(
    files: Files, folder: str, name: str, named: str, known: set[str | None]
) -> list[Place]:
    """Other modules count only while they agree with the package: they may be vendored."""
    places = []
    for path in (path for path in files.paths if path.startswith(folder) and path.endswith(".py")):
        own = path.removeprefix(folder)
        is_named = own == named or named in (
            own.removeprefix("src/").removesuffix(end) for end in (".py", "/__init__.py")
        )
        found = _MODULE.fullmatch(own)
        if not is_named and not (found and role_of(path) == "source"):
            continue
        is_top = found and own.removeprefix("src/").count("/") < 2
        is_own = is_named or (
            found and is_top and _normal(found["package"] or found["alone"]) == name
        )
        text = files.text(path)
        for place in matching(path, text, _ASSIGNED):
            is_dunder = "__version__" in text[text.rfind("\n", 0, place.start) + 1 : place.start]
            agrees = place.old in known and (is_dunder or is_own or "version" in own)
            if agrees or is_named or (is_own and is_dunder):
                places.append(place)
    return places


def _locked(files: Files, folder: str, name: str) -> list[Place]:
    if not (name and (path := nearest(files.paths, folder, "uv.lock"))):
        return []
    lock = Document(path, files.text(path))
    return [
        place
        for entry in map(table, lock.data.get("package", ()))
        if entry.get("name") == name
        and table(entry, "source").keys() & {"editable", "virtual", "directory"}
        for place in lock.place(entry.get("version"), "pep440")
    ]


def _normal(name: object) -> str:
    return re.sub(r"[-_.]+", "-", str(name)).lower()
