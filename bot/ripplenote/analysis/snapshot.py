"""One revision as analysis sees it: its files, and what has been worked out about them."""

from ripplenote.analysis.language import CallGraph, Language
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.outline import Outline
from ripplenote.cache import Store
from ripplenote.config.analysis import AnalysisSettings
from ripplenote.git.tree import Tree


class Snapshot:
    def __init__(self, tree: Tree, facts: Store, settings: AnalysisSettings) -> None:
        self.tree = tree
        self.facts = facts
        self.settings = settings
        self.warnings: list[str] = []
        self._outlines: dict[str, Outline | None] = {}
        self._graphs: dict[str, CallGraph] = {}

    def outline(self, path: str) -> Outline | None:
        """None when the file is absent or in a language with no adapter."""
        if path not in self._outlines:
            language = language_of(path)
            source = self.tree.read(path) if language else None
            found = language.outline(path, source) if language and source is not None else None
            self._outlines[path] = found
        return self._outlines[path]

    def call_graph(self, language: Language) -> CallGraph:
        if language.name not in self._graphs:
            self._graphs[language.name] = language.call_graph(self)
        return self._graphs[language.name]
