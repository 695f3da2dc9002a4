"""Notices when too many imports of the repository's own code lead to no file."""

import sys
from functools import cached_property

from ripplenote.analysis.python.imports import ImportFinder, folder_of, is_package, join
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import some_names

_TOLERATED = 0.01
_IMPORT = Regex(rb"[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+import\b|import[ \t]+(\w[\w.]*))")
_BUILT = Regex(r"_.*|version|.*_pb2(_grpc)?")  # Modules that a build makes.


class UnresolvedImports:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._finder = snapshot.view(ImportFinder)
        self._is_counted = False
        self._noticed: set[tuple[str, str, int]] = set()

    def notice(self, importer: str, name: str, level: int) -> None:
        """Called for imports that a run reads. Only a lost one makes it count all the others."""
        key = (folder_of(importer), name, level)  # Files in a folder import much the same.
        if self._is_counted or key in self._noticed:
            return
        self._noticed.add(key)
        if not self._is_lost(importer, name, level):
            return
        self._is_counted = True
        lost, found = [], 0
        for path, lines in self._snapshot.tree.lines_holding("import", ["*.py"]).items():
            for match in filter(None, map(_IMPORT.match, lines)):
                dots, dotted = (match[1] or b"").decode(), (match[2] or match[3] or b"").decode()
                if self._is_lost(path, dotted, len(dots)):
                    lost.append(dots + dotted)
                else:
                    found += self._finder.find(path, dotted, len(dots)) is not None
        if len(lost) > _TOLERATED * (len(lost) + found):
            self._snapshot.warnings.append(
                f"Imports of {some_names(sorted(set(lost)))} lead to no file, so calls through "
                "them are unknown. If a folder is missing from the path, list it in pytest's "
                "`pythonpath` in pyproject.toml."
            )

    def _is_lost(self, importer: str, name: str, level: int) -> bool:
        if self._finder.find(importer, name, level) is not None:
            return False
        if name.rpartition(".")[2] in self._removed:  # That import is stale, and is reported so.
            return False
        is_off_the_path = not level and self._is_off_the_path(importer, name)
        return is_off_the_path or self._is_absent_from_its_package(importer, name, level)

    @cached_property
    def _removed(self) -> set[str]:
        """The last parts of the names of the modules that the change deletes or moves."""
        paths = (path for path in self._snapshot.reported if path not in self._snapshot.tree.blobs)
        return {p.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2] for p in paths}

    def _is_off_the_path(self, importer: str, name: str) -> bool:
        top, role = name.partition(".")[0], self._snapshot.role
        if top in sys.stdlib_module_names:
            return False
        # A library's name may also be that of an example or a fixture elsewhere.
        roles = (role(path) for path in self._finder.could_mean(name) if path != importer)
        is_here = any(each in ("source", "script", role(importer)) for each in roles)
        return is_here and not self._is_declared(top)

    def _is_absent_from_its_package(self, importer: str, name: str, level: int) -> bool:
        outer, _, last = name.rpartition(".")
        parent = self._finder.find_file(importer, outer, level)
        if not parent or not is_package(parent) or self._snapshot.role(importer) != "source":
            return False
        is_built = _BUILT.fullmatch(last) or self._finder.is_compiled(join(folder_of(parent), last))
        return not is_built and not self._is_declared(last)

    def _is_declared(self, name: str) -> bool:
        return name.lower().encode() in self._finder.projects.declared_words
