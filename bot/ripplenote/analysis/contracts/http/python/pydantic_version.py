"""Which pydantic a model is written for, since the two read the same class differently."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ripplenote.analysis.operations.dependencies import read_dependencies
from ripplenote.analysis.operations.locks import read_python_lock
from ripplenote.analysis.python.api.objects import Object
from ripplenote.analysis.python.imports import folders_above
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import decode

_BASES = ("BaseModel", "SQLModel", "GenericModel")
_LOCKS = ("uv.lock", "poetry.lock", "pdm.lock")
_MANIFESTS = ("pyproject.toml", "requirements.txt", "Pipfile", "setup.cfg", "setup.py")
_EITHER = frozenset({1, 2})


class PydanticVersions:
    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._by_folder: dict[str, frozenset[int]] = {}

    def of(self, lineage: Sequence[Object]) -> frozenset[int]:
        """The major versions that may read a class. Empty for a dataclass or a typed dictionary."""
        bases = [base.name for base in lineage if not base.path and base.short_name in _BASES]
        if not bases:
            return frozenset()
        if any(name.startswith("pydantic.v1.") for name in bases):
            return frozenset({1})
        folders = folders_above(lineage[0].path)
        return next((found for found in map(self._in, folders) if found != _EITHER), _EITHER)

    def _in(self, folder: str) -> frozenset[int]:
        if folder not in self._by_folder:
            self._by_folder[folder] = (
                _EITHER.intersection(*map(_majors, self._asked(folder))) or _EITHER
            )
        return self._by_folder[folder]

    def _asked(self, folder: str) -> Iterator[str]:
        for name in _LOCKS:
            text = decode(self._tree.read(posixpath.join(folder, name)) or b"")
            yield from (
                version for each, version in read_python_lock(text, {}) if each == "pydantic"
            )
        for name in _MANIFESTS:
            with suppress(ValueError, RecursionError):  # Such a manifest gets its own warning.
                declared = read_dependencies(self._tree, posixpath.join(folder, name))
                if "pydantic" in declared:
                    yield declared["pydantic"].version


def _majors(versions: str) -> frozenset[int]:
    """Of a pin or a range, whose lower bound comes first."""
    if " or " in versions or "|" in versions:
        return _EITHER
    if re.match(r"(>=?|\^|~=?)?2\b", versions):
        return frozenset({2})
    is_first = re.match(r"(\^|~=?)?1\b", versions) or re.search(r"<(=?1\b|2(\.0)*(,|$))", versions)
    return frozenset({1}) if is_first else _EITHER
