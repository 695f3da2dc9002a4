"""Where in a file's text a version stands."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from ripplenote.errors import ConfigError
from ripplenote.regex import Regex

_QUOTED = Regex(r"""(?<=["'])([=^~]? ?)(v?\d+(?:!\d+)?\.\d[\w.+-]*)(?=["'])""")
_MARKED = Regex(r"([=^~]? ?)(\S+)@(\d+)")


class Place(NamedTuple):
    path: str
    start: int
    old: str
    scheme: str = ""  # `semver` or `pep440`, where a tool accepts only that spelling.


class Document:
    """TOML or JSON. Parsers keep no positions, so each version is first marked with its own."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        parse = json.loads if path.endswith(".json") else tomllib.loads
        try:
            parse(text or "{}" * path.endswith(".json"))  # So that an error has the true column.
            marked = _QUOTED.sub(lambda found: f"{found[0]}@{found.start(2)}", text)
            self.data: Any = parse(marked) if text else {}
        except (ValueError, RecursionError) as error:
            raise ConfigError(f"{path} cannot be read ({error}); mend it first.") from error

    def place(self, value: object, scheme: str = "") -> list[Place]:
        """Of a value in `data`; none unless it is a version."""
        found = _MARKED.fullmatch(value) if isinstance(value, str) else None
        return [Place(self.path, int(found[3]), found[2], scheme)] if found else []


def matching(path: str, text: str, pattern: str) -> list[Place]:
    """`pattern` has a group named `version`."""
    found = re.finditer(pattern, text, re.MULTILINE)
    return [Place(path, each.start("version"), each["version"]) for each in found]


def with_version(text: str, places: Iterable[Place], version: str) -> str:
    for place in sorted({each.start: each for each in places}.values(), reverse=True):
        new = "v" * place.old.startswith("v") + _spelled(version, place)
        text = text[: place.start] + new + text[place.start + len(place.old) :]
    return text


def _spelled(version: str, place: Place) -> str:
    if place.scheme == "pep440":
        from packaging.version import InvalidVersion, Version

        try:
            normal = str(Version(version))
        except InvalidVersion as error:
            raise _refusal(version, place, "1.2.0 or 1.2.0rc1") from error
        return normal if place.path.endswith(".lock") else version
    if place.scheme == "semver":
        found = re.fullmatch(
            r"(\d+)\.(\d+)(?:\.(\d+))?(?:[-.]?([A-Za-z][\w.-]*|(?<=-)[\w.-]+))?(\+.+)?", version
        )
        if not found:
            raise _refusal(version, place, "1.2.0 or 1.2.0-rc.1")
        numbers = ".".join(str(int(number or 0)) for number in found.groups()[:3])
        return numbers + (f"-{found[4]}" if found[4] else "") + (found[5] or "")
    return version


def _refusal(version: str, place: Place, examples: str) -> ConfigError:
    return ConfigError(
        f"{place.path} cannot hold the version {version}; name one such as {examples}."
    )


def nearest(paths: Collection[str], folder: str, name: str) -> str | None:
    """The file `name` in `folder`, or in the closest folder above it."""
    steps = folder.split("/")[:-1]
    above = ("/".join([*steps[:depth], name]) for depth in range(len(steps), -1, -1))
    return next((path for path in above if path in paths), None)
