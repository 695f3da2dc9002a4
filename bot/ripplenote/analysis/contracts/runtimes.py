"""A raised minimum of Python, Node, Go or Rust."""

import json
import posixpath
import re
from collections.abc import Iterator

from ripplenote.analysis.contracts.comparison import Comparison, edits
from ripplenote.analysis.contracts.quoting import quoted
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.documents import table
from ripplenote.analysis.operations.dependencies import is_for_development, read_dependencies
from ripplenote.analysis.roles import PYTHON_MANIFESTS
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.text import decode

_PYTHON = ("Python", r"""^\s*["']?python["']?\s*=|requires-python|python_requires""")
# By manifest: the runtime, and the line that declares it.
_RUNTIMES = {
    **dict.fromkeys(PYTHON_MANIFESTS, _PYTHON),
    "package.json": ("Node", r'"node"\s*:'),
    "go.mod": ("Go", r"^\s*go\s+\d"),
    "Cargo.toml": ("Rust", r"rust-version"),
}
_LOWER_BOUND = Regex(r"(?:^|[,\s])(?:>=|[~^=]=?)?v?(\d{1,9}(?:\.\d{1,9})*)")


def find_runtimes(comparison: Comparison) -> Iterator[Contract]:
    for file in comparison.files:
        name, declaration = _RUNTIMES.get(posixpath.basename(file.path), ("", ""))
        if not name or file.role != "build" or is_for_development(file.path):
            continue
        if not edits(file, Regex(declaration), "+"):
            continue
        try:
            old = _minimum(_declared(comparison.base.tree, file.old_path or file.path, name))
            new = _minimum(_declared(comparison.head.tree, file.path, name))
        except ValueError:
            continue  # Reading its dependencies gives the warning.
        if old and new and _ordered(new) > _ordered(old):
            rows = enumerate(decode(comparison.texts(file)[1]).split("\n"), 1)
            line = next((number for number, row in rows if re.search(declaration, row)), 1)
            breaking = _ordered(new)[:2] > _ordered(old)[:2]
            old, new = (quoted(side, name=name) for side in (old, new))
            details = (Detail(Aspect.MINIMUM, old=old, new=new, breaking=breaking),)
            yield Contract("runtime", name, "changed", file.path, line, breaking, details)


def _declared(tree: Tree, path: str, runtime: str) -> object:
    if runtime == "Python":
        found = read_dependencies(tree, path).get("python")
        return found and found.version
    text = decode(tree.read(path) or b"")
    if runtime == "Node":
        return table(json.loads(text), "engines").get("node")
    if runtime == "Rust":
        import tomllib

        document = tomllib.loads(text)
        packages = table(document, "package") | table(document, "workspace", "package")
        return packages.get("rust-version")
    return "".join(re.findall(r"(?m)^\s*go\s+(\S+)", text)[:1])


def _minimum(versions: object) -> str:
    """The oldest version in a range such as `^18.2 || >=20`. Nothing if it has no clear one."""
    if not isinstance(versions, str):
        return ""
    ranges = re.split(r"\|\|?| or ", re.sub(r"(?<=[<>=~^])\s+| - \S+", "", versions))
    bounds = (max(_LOWER_BOUND.findall(each), key=_ordered, default="") for each in ranges)
    return min(bounds, key=_ordered)


def _ordered(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version)), 0, 0, 0][:3]
