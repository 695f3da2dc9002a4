"""What could not be read, though the change bears on it. Silence would pass for an all-clear."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence

from ripplenote.analysis.change import MODULE, FileChange, SymbolChange, name_of, path_of
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.documents import parse_json
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import short_name
from ripplenote.text import decode, some_names

_SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
# Files that use a language's names, but that no adapter reads.
_UNREAD = {
    _SCRIPTS: (".vue", ".svelte", ".astro"),
    (".java",): (".kt", ".scala", ".groovy"),
    (".py",): (".pyx",),
}
_HARMLESS = (Kind.OPTIONAL_ADDED, Kind.NOW_OPTIONAL, Kind.DEFAULT)


def _check_setup_cfg(text: str) -> None:
    import configparser

    try:
        configparser.ConfigParser(interpolation=None, strict=False).read_string(text)
    except configparser.Error as error:
        raise ValueError(error) from error


def _check_toml(text: str) -> None:
    import tomllib

    tomllib.loads(text)


def _check_setup_py(text: str) -> None:
    from ripplenote.analysis.python.parsing import parse

    parse(text.encode())


def _check_go_mod(text: str) -> None:
    if not re.search(r"(?m)^\s*module\b", text):
        raise ValueError("it names no module")


def _check_pom(text: str) -> None:
    from ripplenote.analysis.operations.manifests import read_pom

    list(read_pom(text))


# By the endings of source files: their manifests, each with what fails on a broken one.
_MANIFESTS: dict[tuple[str, ...], dict[str, Callable[[str], object]]] = {
    (".py",): {
        "pyproject.toml": _check_toml,
        "setup.cfg": _check_setup_cfg,
        "setup.py": _check_setup_py,
    },
    _SCRIPTS: dict.fromkeys(("package.json", "tsconfig.json", "jsconfig.json"), parse_json),
    (".go",): {"go.mod": _check_go_mod},
    (".rs",): {"Cargo.toml": _check_toml},
    (".java",): {"pom.xml": _check_pom},
}


def unreadable_manifests(head: Snapshot, sources: Sequence[FileChange]) -> list[str]:
    """Warnings for the manifests above changed code, which say what it imports and offers."""
    checks: dict[str, Callable[[str], object]] = {}
    for endings, manifests in _MANIFESTS.items():
        paths = (f.path for f in sources if f.role == "source" and f.path.endswith(endings))
        folders = list({posixpath.dirname(path) for path in paths})
        for folder in folders:
            checks |= {posixpath.join(folder, name): check for name, check in manifests.items()}
            if folder and posixpath.dirname(folder) not in folders:
                folders.append(posixpath.dirname(folder))
    broken = []
    for path in sorted(checks):
        text = decode(head.tree.read(path) or b"")
        try:
            if text.strip():
                checks[path](text)
        except (ValueError, SyntaxError, RecursionError):
            broken.append(path)
    consequence = "so callers, breaks and test commands may be missing"
    return [f"{some_names(broken)} could not be parsed, {consequence}."] if broken else []


def unread_users(base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange]) -> list[str]:
    """Warnings for files in other languages that mention a name which is gone or is called anew."""
    warnings = []
    for endings, others in _UNREAD.items():
        own = (item for item in symbols if path_of(item.old_id or item.id).endswith(endings))
        names = {name for item in own if (name := _name_at_risk(base, item))}
        paths, mentioned = _mentions(head, names, others, ("source", "test"))
        if paths:
            said = f"{some_names(paths)} may use {some_names(sorted(mentioned))}"
            warnings.append(f"{said}, but that language is not read.")
    return warnings


def named_where_unread(head: Snapshot, symbols: Collection[str]) -> set[str]:
    """Those that the product mentions in a language that no adapter reads."""
    found = set()
    for endings, others in _UNREAD.items():
        own = [symbol for symbol in symbols if path_of(symbol).endswith(endings)]
        _, mentioned = _mentions(head, set(map(short_name, own)), others, ("source",))
        found |= {symbol for symbol in own if short_name(symbol) in mentioned}
    return found


def _mentions(
    head: Snapshot, names: set[str], endings: tuple[str, ...], roles: tuple[str, ...]
) -> tuple[list[str], set[str]]:
    """The files of those endings and roles that have any of `names`, and the names they have."""
    if not names or not any(p.endswith(endings) and head.role(p) in roles for p in head.tree.blobs):
        return [], set()
    found = head.tree.mentioning(names, [f"*{ending}" for ending in endings])
    paths = [path for path in found if head.role(path) in roles]
    text = "\n".join(decode(data) for _, data in head.tree.read_many(paths))
    return paths, names.intersection(re.findall(r"[\w$]+", text))


def _name_at_risk(base: Snapshot, symbol: SymbolChange) -> str | None:
    """A member's name is too often someone else's, so only those of the top level count."""
    former = symbol.old_id or symbol.id
    name = name_of(former)
    is_harmless = all(each.kind in _HARMLESS for each in symbol.details)
    is_gone = symbol.change in ("removed", "renamed", "moved")
    if name in (MODULE, "default") or not (
        is_gone or (symbol.change == "signature" and not is_harmless)
    ):
        return None
    definition = base.definition(former)
    is_shared = definition and definition.exported and base.role(path_of(former)) == "source"
    is_telling = "." not in name or path_of(former).endswith(".java")
    return name.rpartition(".")[2] if is_shared and is_telling else None
