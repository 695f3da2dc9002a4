"""The dependencies in `package.json`, `go.mod`, `Cargo.toml` and `pom.xml`."""

import json
import re
import tomllib
from collections.abc import Iterator
from xml.etree import ElementTree

from ripplenote.analysis.documents import table
from ripplenote.analysis.operations.dependencies import Dependency
from ripplenote.regex import Regex

_NPM_GROUPS = ("dependencies", "peerDependencies", "optionalDependencies", "devDependencies")
_CARGO_GROUPS = ("dependencies", "build-dependencies", "dev-dependencies")
_GO_REQUIRE = Regex(r"(?m)^\s*require\s*(?:\(([^)]*)\)|(.*))")
_GO_MODULE = Regex(r'(?m)^\s*"?([^\s"/][^\s"]*)"?[ \t]+(v[^\s/]+)(.*)')


def read_package_json(text: str) -> Iterator[Dependency]:
    document = json.loads(text)
    for group in _NPM_GROUPS:
        for name, version in table(document, group).items():
            yield Dependency(name, _without_credentials(str(version)), group == "devDependencies")


def read_go_mod(text: str) -> Iterator[Dependency]:
    """Indirect requirements are the tool's doing, like a lock file."""
    plain = re.sub(r"//(?!\s*indirect\b)[^\n]*", "", text)
    for block, line in _GO_REQUIRE.findall(plain):
        for name, version, note in _GO_MODULE.findall(block or line):
            if "indirect" not in note:
                yield Dependency(name, version)


def read_cargo_toml(text: str) -> Iterator[Dependency]:
    document = tomllib.loads(text)
    for holder in (document, document.get("workspace"), *table(document, "target").values()):
        for group in _CARGO_GROUPS:
            for name, spec in table(holder, group).items():
                details = table(spec) or {"version": spec or ""}
                pins = (details.get(key) for key in ("version", "tag", "rev", "branch"))
                version = str(next(filter(None, pins), ""))
                yield Dependency(
                    str(details.get("package", name)), version, group.startswith("dev")
                )


def parse_pom(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise ValueError("entities are not expanded")
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(str(error)) from error


def read_pom(text: str) -> Iterator[Dependency]:
    root = parse_pom(text)
    properties = {
        item.tag.rpartition("}")[2]: (item.text or "").strip()
        for item in root.iterfind("{*}properties/*")
    }

    def value(element: ElementTree.Element, name: str) -> str:
        written = element.findtext(f"{{*}}{name}", "").strip()
        return re.sub(r"\$\{([^}]+)\}", lambda match: properties.get(match[1], match[0]), written)

    plugins = root.findall(".//{*}plugin")
    for_build = {
        *plugins,
        *(item for each in plugins for item in each.iterfind(".//{*}dependency")),
    }
    for item in (*root.iterfind(".//{*}dependency"), *plugins):
        name = ":".join(filter(None, (value(item, "groupId"), value(item, "artifactId"))))
        is_development = item in for_build or value(item, "scope") == "test"
        yield Dependency(name, value(item, "version"), is_development)


def _without_credentials(version: str) -> str:
    return re.sub(r"(?<=://)[^/@]*@", "", version)
