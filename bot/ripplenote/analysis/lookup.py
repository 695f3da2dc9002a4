"""Finds symbols by the names that people type."""

import posixpath
import re

from ripplenote.analysis.change import MODULE, name_of, path_of, symbol_id
from ripplenote.analysis.languages import SOURCE_GLOBS
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot


def find_symbols(snapshot: Snapshot, query: str) -> list[str]:
    """The ids that fit an id, a dotted name or a bare name. Library code comes first."""
    query = query.strip().removesuffix("()")
    file, _, name = query.replace("\\", "/").removeprefix("./").rpartition("::")
    if snapshot.definition(symbol_id(file, name)):
        return [symbol_id(file, name)]
    last = name.rpartition(".")[2]
    paths = [path for path in snapshot.tree.blobs if file and f"/{path}".endswith(f"/{file}")]
    if not paths:
        if name == MODULE or not re.fullmatch(r"[\w$#]+", last):
            return []
        paths = snapshot.tree.mentioning([last], SOURCE_GLOBS)
        # `Type::method`, as Rust and Java write it.
        name = query.replace("::", ".")
    found = [
        symbol_id(path, candidate)
        for path in paths
        for candidate in snapshot.definitions(path)
        if _fits(path, candidate, name)
    ]
    return sorted(found, key=lambda s: (role_of(path_of(s)) != "source", name_of(s) != name, s))


def _fits(path: str, candidate: str, name: str) -> bool:
    if f".{candidate}".endswith(f".{name}"):
        return True
    if not name.endswith(f".{candidate}"):
        return False
    # The rest names a module, or a package that may re-export it: `flask.Flask.run`.
    prefix = name.removesuffix(f".{candidate}").replace(".", "/")
    return f"/{prefix}/" in f"/{posixpath.splitext(path)[0]}/"
