"""One SQLite file that mends itself, or says that it cannot be used."""

import sqlite3
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

FORMAT_VERSION = 1
LOCK_WAIT_SECONDS = 5.0

T = TypeVar("T")
Warn = Callable[[str], None]

# A file that lacks our tables or columns gives a plain SQLITE_ERROR.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Unavailable(Exception):
    """The file is locked, read-only or out of space. The user has been warned."""


class Database:
    """Safe to share between threads and processes. A `path` of None lives in memory."""

    def __init__(
        self,
        path: Path | None,
        schema: Sequence[str],
        warn: Warn,
        rescue: Callable[[sqlite3.Connection], None] | None = None,
    ) -> None:
        """`rescue` marks data worth keeping, and gets a last look at a damaged file."""
        self._path = path
        self._schema = schema
        self._warn = warn
        self._rescue = rescue
        self._wait = LOCK_WAIT_SECONDS
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do `work`, and commit any transaction that it began."""
        with self._lock:
            try:
                try:
                    return self._attempt(work)
                except sqlite3.DatabaseError as error:
                    if _code(error) not in _DAMAGE:
                        raise
                    self._set_aside()
                    return self._attempt(work)
            except (sqlite3.DatabaseError, OSError) as error:
                self._report(error)
                raise Unavailable from error

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._connection or self._open() as connection:
            return work(connection)

    def _open(self) -> sqlite3.Connection:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self._path or ":memory:",
            timeout=self._wait,
            isolation_level=None,
            check_same_thread=False,
        )
        weakref.finalize(self, connection.close)
        self._connection = connection
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION and self._path:
            # A newer release owns that file. Ours goes beside it, so both keep their work.
            self._close()
            self._path = self._path.with_suffix(f".v{FORMAT_VERSION}.sqlite")
            return self._open()
        # The journal survives a kill either way; waiting for the disk is for power cuts.
        connection.execute(f"PRAGMA synchronous = {'NORMAL' if self._rescue else 'OFF'}")
        if version != FORMAT_VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in self._schema:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        return connection

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _set_aside(self) -> None:
        if self._rescue and self._connection:
            self._rescue(self._connection)
        self._close()
        if self._path:
            with suppress(FileNotFoundError):  # Another run was quicker.
                self._path.replace(self._path.with_suffix(".damaged"))
            Path(f"{self._path}-journal").unlink(missing_ok=True)
            self._warn(f"The cache file {self._path.name} was damaged and has been rebuilt.")

    def _report(self, error: Exception) -> None:
        self._close()
        if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            self._wait = 0.02  # One long wait is enough for a run.
            self._warn("Another process has locked the cache, so some work may be repeated.")
        else:
            self._warn(
                "The cache cannot be written, so the next run will repeat this work; "
                "set RIPPLENOTE_CACHE_DIR to a writable folder with free space."
            )


def _code(error: Exception) -> int:
    # Python's own errors, such as text that is not UTF-8, carry no code and also mean damage.
    default = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.Error) else 0
    return getattr(error, "sqlite_errorcode", default) & 0xFF
