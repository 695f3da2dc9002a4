"""What is kept between runs, in SQLite files outside the work tree."""

import sqlite3
import threading
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

FORMAT_VERSION = 1


class Store:
    """Text values by text key, in one SQLite file. Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.Lock()
        self._db = sqlite3.connect(path, timeout=30, check_same_thread=False)
        self._db.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT)")
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def get(self, keys: Iterable[str]) -> dict[str, str]:
        """Return the entries that exist among `keys`."""
        query = "SELECT key, value FROM entries WHERE key = ?"
        with self._lock:
            return dict(row for key in keys for row in self._db.execute(query, (key,)))

    def put(self, entries: Mapping[str, str]) -> None:
        with self._lock, self._db:
            self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries.items())


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: list[str] = []

    @cached_property
    def facts(self) -> Store:
        """Parsed facts. Free to rebuild, so each key carries the version of its parser."""
        return Store(self.folder / "facts.sqlite")

    @cached_property
    def descriptions(self) -> Store:
        """File descriptions, which cost money."""
        return Store(self.folder / "descriptions.sqlite")

    @cached_property
    def replies(self) -> Store:
        """Model replies and embeddings, by the hash of their request."""
        return Store(self.folder / "replies.sqlite")
