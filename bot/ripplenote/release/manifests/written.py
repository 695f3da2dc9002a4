"""Every place where one package's version is written."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from ripplenote.errors import ConfigError
from ripplenote.release.manifests import node, python, rust
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Place, matching, with_version

_ANY = r"\d+(?:\.\d+)+(?:[-.+]?(?:a|b|c|rc|alpha|beta|pre|dev|post|SNAPSHOT)(?:\.?\d+)?\b)*"
_SETTING = "`version_files` in the settings"


def find_places(files: Files, folder: str, released: str | None) -> list[Place]:
    """`released` is the last tag's version. The first place has the package's own."""
    groups = [
        found for tool in (python, node, rust) if (found := tool.find(files, folder, released))
    ]
    if released:
        # With such a version, the build takes the real one from the tag.
        groups = [group for group in groups if not re.match(r"0\.0\.0(?!\d)", group[0].old)]
    # Beside a package, another tool's manifest is often only for scripts or a front end.
    lead: list[Place] = max(groups, key=lambda group: group[0].old == released, default=[])
    others = (group for group in groups if group is not lead and group[0].old == lead[0].old)
    return [*lead, *(place for group in others for place in group)]


def named_places(files: Files, names: Sequence[str], versions: Iterable[str]) -> list[Place]:
    """Each name is a path, or `path:text` with `{version}` in the text."""
    known = "|".join(map(re.escape, sorted(set(versions), key=len, reverse=True)))
    places = []
    for name in names:
        path, _, text = (part.strip() for part in name.partition(":"))
        path = posixpath.normpath(path)
        if path not in files.paths or files.read(path) is None:
            raise ConfigError(f"{path} is not a file of the repository; correct {_SETTING}.")
        if text and text.count("{version}") != 1:
            raise ConfigError(f"{name!r} needs `{{version}}` once; correct {_SETTING}.")
        before, _, after = map(re.escape, text.partition("{version}"))
        whole = rf"(?<!\d)(?<!\d\.)(?P<version>{known})(?!\.?\d|-?(?:rc|alpha|beta|a\d|b\d))"
        pattern = f"{before}(?P<version>(?:{known})(?![\\w.-])|{_ANY}){after}" if text else whole
        if not (found := matching(path, files.text(path), pattern)):
            wanted = (
                f"no {text!r}"
                if text
                else f"none of the versions {', '.join(sorted(set(versions)))}"
            )
            raise ConfigError(f"{path} holds {wanted}; mend it, or correct {_SETTING}.")
        places += found
    return places


def set_version(files: Files, places: Sequence[Place], version: str) -> None:
    for path in dict.fromkeys(place.path for place in places):
        own = [place for place in places if place.path == path]
        files.write_text(path, with_version(files.text(path), own, version))
