"""Functions and methods that code outside the repository calls by their names."""

import re

from ripplenote.analysis.change import name_of, path_of
from ripplenote.analysis.python.api.objects import Objects, builtin_class
from ripplenote.analysis.python.api.standard import provides
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import decode


def is_hook(snapshot: Snapshot, symbol: str) -> bool:
    path = path_of(symbol)
    owner, _, name = name_of(symbol).rpartition(".")
    if name.startswith("pytest_") or name in ("__getattr__", "__dir__"):
        return True
    definition, cls = snapshot.definition(symbol), snapshot.definitions(path).get(owner)
    if not definition or not cls or not cls.bases or name.endswith("__"):
        return False
    objects = snapshot.view(Objects)
    outside = [
        b for item in objects.lookup(path, owner) for b in objects.lineage(item) if not b.path
    ]
    if any((known := builtin_class(base)) and provides(known, name) for base in outside):
        return True
    lines = decode(snapshot.tree.read(path) or b"").split("\n")
    body = "\n".join(lines[definition.line - 1 : definition.end_line])
    return bool(outside and re.search(rf"\bsuper\([^()]*\)\.{name}\b", body))
