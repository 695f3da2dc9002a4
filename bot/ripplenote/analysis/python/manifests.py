"""The dependencies that Python manifests declare."""

import ast
import configparser
import re
import tomllib
from collections.abc import Iterator

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ripplenote.analysis.documents import table
from ripplenote.analysis.operations.dependencies import (
    UNNAMED,
    UNREADABLE,
    Dependency,
    is_for_development,
)
from ripplenote.analysis.python.setup_script import SetupScript
from ripplenote.regex import Regex

# What pip allows after a requirement or in its place: a comment, or options.
_PIP_EXTRAS = Regex(r"(^|\s)(#|--?[a-z]).*")
_INCLUDES = Regex(r"\s*(-[re]|--requirement|--editable)")
_ADDRESS = "from a URL"  # It can hold credentials, so it is never shown.


def read_requirements(text: str) -> Iterator[Dependency]:
    return _requirements(re.sub(r"(?m)^([^#\n]*)\\\n", r"\1", text).split("\n"), development=False)


def read_pyproject(text: str) -> Iterator[Dependency]:
    document = tomllib.loads(text)
    yield from _requirements(table(document, "project").get("dependencies"), development=False)
    for extra, items in table(document, "project", "optional-dependencies").items():
        yield from _requirements(items, development=is_for_development(extra))
    for items in (
        *table(document, "dependency-groups").values(),
        *table(document, "tool", "pdm", "dev-dependencies").values(),
        table(document, "tool", "uv").get("dev-dependencies"),
        table(document, "build-system").get("requires"),
    ):
        yield from _requirements(items, development=True)
    poetry = table(document, "tool", "poetry")
    yield from _by_name(table(poetry, "dependencies"), development=False)
    yield from _by_name(table(poetry, "dev-dependencies"), development=True)
    for group in table(poetry, "group").values():
        yield from _by_name(table(group, "dependencies"), development=True)
    if isinstance(versions := table(document, "project").get("requires-python"), str):
        yield Dependency("python", _version(versions))


def read_pipfile(text: str) -> Iterator[Dependency]:
    document = tomllib.loads(text)
    yield from _by_name(table(document, "packages"), development=False)
    yield from _by_name(table(document, "dev-packages"), development=True)


def read_setup_cfg(text: str) -> Iterator[Dependency]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error.message) from error
    yield from read_requirements(parser.get("options", "install_requires", fallback=""))
    if parser.has_section("options.extras_require"):
        for extra, lines in parser.items("options.extras_require"):
            yield from _requirements(lines.split("\n"), development=is_for_development(extra))
    if versions := parser.get("options", "python_requires", fallback=""):
        yield Dependency("python", _version(versions))


def read_setup_py(text: str) -> Iterator[Dependency]:
    try:
        script = SetupScript(text.encode())
    except SyntaxError as error:
        raise ValueError(error.msg) from error

    def listed(node: ast.expr, *, development: bool) -> Iterator[Dependency]:
        lines = "\n".join(script.strings(node, set())).split("\n")
        return _requirements(lines, development=development)

    for keyword, value in script.entries(script.call, set()) if script.call else ():
        if keyword in ("install_requires", "tests_require"):
            yield from listed(value, development=keyword == "tests_require")
        elif keyword == "extras_require":
            for extra, items in script.entries(value, set()):
                yield from listed(items, development=is_for_development(extra))
        elif keyword == "python_requires":
            yield from (Dependency("python", _version(v)) for v in script.strings(value, set()))
    yield from (Dependency(UNREADABLE, source) for source in script.unread())


def _requirements(lines: object, *, development: bool) -> Iterator[Dependency]:
    for line in lines if isinstance(lines, list) else ():
        text = _PIP_EXTRAS.sub("", line).strip() if isinstance(line, str) else ""
        if not text:
            if isinstance(line, str) and _INCLUDES.match(line):
                yield Dependency(UNNAMED, line.partition(" #")[0].strip())
            continue
        try:
            found = Requirement(text)
        except InvalidRequirement:
            is_address = text.startswith(".") or "/" in text
            yield Dependency(UNNAMED if is_address else UNREADABLE, text)
            continue
        version = _ADDRESS if found.url else _version(str(found.specifier))
        yield Dependency(canonicalize_name(found.name), version, development)


def _by_name(entries: dict[str, object], *, development: bool) -> Iterator[Dependency]:
    for name, value in entries.items():
        for choice in value if isinstance(value, list) else [value]:
            version = choice.get("version") if isinstance(choice, dict) else choice
            text = _version(version) if isinstance(version, str) and version != "*" else ""
            text = text or (_ADDRESS if table(choice).keys() & {"git", "url"} else "")
            yield Dependency(canonicalize_name(name), text, development)


def _version(specifier: str) -> str:
    """Lower bound first and with no spaces, so that respelling it is no change."""
    clauses = "".join(specifier.split()).split(",")
    text = ",".join(sorted(clauses, key=lambda clause: (not clause.startswith(">"), clause)))
    return text.removeprefix("==")
