"""One revision as analysis sees it: its files, and what has been worked out about them."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from ripplenote.analysis.change import Role, name_of, path_of
from ripplenote.analysis.outline import Definition, Outline
from ripplenote.analysis.roles import is_the_product, role_of
from ripplenote.cache import Store
from ripplenote.config.settings import AnalysisSettings
from ripplenote.git.tree import Tree

T = TypeVar("T")


class Outliner(Protocol):
    def outline(self, path: str, source: bytes) -> Outline: ...


class Snapshot:
    def __init__(
        self,
        tree: Tree,
        facts: Store,
        settings: AnalysisSettings,
        outliner_of: Callable[[str], Outliner | None],
    ) -> None:
        self.tree = tree
        self.facts = facts
        self.settings = settings
        self.warnings: list[str] = []
        self.budget_notes: list[str] = []
        self.reported: set[str] = set()  # Files that get their own warning if they do not parse.
        self.unsaved: dict[str, Callable[[], str]] = {}  # Cache entries that are still growing.
        self._outliner_of = outliner_of
        self._outlines: dict[str, Outline | None] = {}
        self._definitions: dict[str, dict[str, Definition]] = {}
        self._views: dict[object, Any] = {}
        self._products: dict[str, bool] = {}

    def with_tree(self, tree: Tree) -> "Snapshot":
        return Snapshot(tree, self.facts, self.settings, self._outliner_of)

    def save(self) -> None:
        self.facts.put({key: encode() for key, encode in self.unsaved.items()})
        self.unsaved.clear()

    def note_budget(self, warning: str) -> None:
        """Warn that a search was cut short, which concerns only whoever sets its limits."""
        if warning not in self.warnings:
            self.warnings.append(warning)
            self.budget_notes.append(warning)

    def role(self, path: str) -> Role:
        """`role_of`, corrected where the files around `path` show that its name misleads."""
        role = role_of(path)
        folder, slash, rest = path.partition("/")
        if role in ("example", "script") and slash:
            if folder not in self._products:
                self._products[folder] = is_the_product(folder, self.tree)
            return role_of(f"src/{rest}") if self._products[folder] else role
        if path.endswith("/setup.py") and role == "build":
            package = path.removesuffix("setup.py") + "__init__.py"
            return role_of(package) if package in self.tree.blobs else role
        return role

    def outline(self, path: str) -> Outline | None:
        """None when the file is absent or in a language with no adapter."""
        if path not in self._outlines:
            self._outlines[path] = self._read_outline(path)
        return self._outlines[path]

    def _read_outline(self, path: str) -> Outline | None:
        if not self.tree.blob(path) or not (language := self._outliner_of(path)):
            return None
        source = self.tree.read(path) or b""
        if len(source) > self.settings.max_file_bytes:
            return Outline(problem="it is larger than `analysis.max_file_bytes`")
        return language.outline(path, source)

    def definitions(self, path: str) -> dict[str, Definition]:
        """The definitions of a file by qualified name."""
        if path not in self._definitions:
            outline = self.outline(path) or Outline()
            self._definitions[path] = {item.name: item for item in outline.definitions}
        return self._definitions[path]

    def definition(self, symbol: str) -> Definition | None:
        return self.definitions(path_of(symbol)).get(name_of(symbol))

    def view(self, build: Callable[["Snapshot"], T]) -> T:
        """`build(self)`, made once: where an adapter keeps what it learns about this revision."""
        if build not in self._views:
            self._views[build] = build(self)
        found: T = self._views[build]
        return found
