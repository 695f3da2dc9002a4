"""What is kept between runs, in SQLite files outside the work tree. No fault here fails a run."""

from functools import cached_property
from pathlib import Path

from ripplenote.cache.database import FORMAT_VERSION, Database, Unavailable
from ripplenote.cache.store import Store

__all__ = ["FORMAT_VERSION", "Cache", "Database", "Store", "Unavailable"]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: list[str] = []

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    @cached_property
    def facts(self) -> Store:
        """Parsed facts. Free to rebuild, so each key carries the version of its parser."""
        return Store(self.folder / "facts.sqlite", self.warn)

    @cached_property
    def descriptions(self) -> Store:
        """File descriptions, which cost money."""
        return Store(self.folder / "descriptions.sqlite", self.warn, paid=True)

    @cached_property
    def replies(self) -> Store:
        """Model replies and embeddings, by the hash of their request."""
        return Store(self.folder / "replies.sqlite", self.warn, paid=True)
