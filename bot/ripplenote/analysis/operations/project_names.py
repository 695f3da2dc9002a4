"""What a manifest calls its own project, as opposed to an author, a parent or a dependency."""

import configparser
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress

from ripplenote.analysis.documents import read_json, table
from ripplenote.analysis.operations.manifests import parse_pom
from ripplenote.analysis.python.parsing import argument, string_of
from ripplenote.analysis.python.projects import setup_call
from ripplenote.regex import Regex

_GO_MODULE = Regex(r'(?m)^module\s+"?([\w.~-]+(?:/[\w.~-]+)*)')


def project_name(manifest: str, text: str) -> str:
    """Empty where the manifest cannot be read, or computes the name."""
    name = None
    with suppress(ValueError, SyntaxError, RecursionError, configparser.Error):
        name = _READERS[manifest](text) if manifest in _READERS else None
    return name.strip() if isinstance(name, str) and "${" not in name else ""


def _in_toml(text: str) -> object:
    document = tomllib.loads(text)
    tables = (table(document, *keys) for keys in (["project"], ["package"], ["tool", "poetry"]))
    return next((each["name"] for each in tables if "name" in each), None)


def _in_setup_cfg(text: str) -> object:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return parser.get("metadata", "name")


def _in_setup_py(text: str) -> object:
    call = setup_call(text.encode())
    return call and string_of(argument(call, None, "name"))


def _in_go_mod(text: str) -> object:
    found = _GO_MODULE.search(text)
    return found and re.sub(r"/v\d+$", "", found[1]).rpartition("/")[2]


_READERS: dict[str, Callable[[str], object]] = {
    "pyproject.toml": _in_toml,
    "setup.cfg": _in_setup_cfg,
    "setup.py": _in_setup_py,
    "package.json": lambda text: read_json(text).get("name"),
    "Cargo.toml": _in_toml,
    "go.mod": _in_go_mod,
    "pom.xml": lambda text: parse_pom(text).findtext("{*}artifactId"),
}
