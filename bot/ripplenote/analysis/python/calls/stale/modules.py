"""Imports of a module that is gone."""

from collections.abc import Iterator

from ripplenote.analysis.change import MODULE, StaleCall, symbol_id
from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Module
from ripplenote.analysis.python.calls.stale.certainty import Certainty
from ripplenote.analysis.python.imports import place_of, stem_of
from ripplenote.analysis.staleness import Gone


class LostModules:
    def __init__(self, base: PythonCallGraph, head: PythonCallGraph) -> None:
        self._base = base
        self._project = head.project
        self._certainty = Certainty(base, head)

    def imports_of(self, path: str) -> Iterator[StaleCall]:
        project, stem = self._project, stem_of(path)
        if not stem.isidentifier() or self._may_come_from_elsewhere(path):
            return
        units = frozenset(project.units.files)
        for module in project.modules(project.naming(stem, units)):
            for use in module.mentioning("import").uses_so_far():
                if type(use.term) is not t.Import or use.flags:
                    continue
                if self._imports_missing(module, use.term, path):
                    reason = Gone("import", path)
                    yield StaleCall(module.path, use.line, symbol_id(path, MODULE), reason)

    def _imports_missing(self, module: Module, term: t.Import, path: str) -> bool:
        level, source, name = term.level, term.module, term.name
        imports, dotted = self._project.imports, ".".join(filter(None, (source, name)))
        if self._base.project.imports.find(module.path, dotted, level) != path:
            return False
        if imports.find(module.path, dotted, level) is not None:
            return False
        outer = dotted.rpartition(".")[0]
        parent = imports.find(module.path, outer, level) if level or outer else None
        if isinstance(parent, str):
            package = self._project.module(parent)
            return self._certainty.module_lacks(package, name) if name else not package.is_dynamic
        return parent is not None or name is None  # Else its `from` part is reported.

    def _may_come_from_elsewhere(self, path: str) -> bool:
        """A deleted module may now be compiled, generated, or installed as a dependency."""
        before, after = self._base.project.imports, self._project.imports
        if after.is_compiled(place_of(path)):
            return True
        declared = after.projects.declared_words
        top = before.top_package(path)
        if top and f"{top}/__init__.py" in after.files:
            return stem_of(path).encode() in declared - before.projects.declared_words
        name = top.rpartition("/")[2] if top else stem_of(path)
        return name.lower().encode() in declared
