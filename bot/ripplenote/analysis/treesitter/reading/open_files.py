"""Keeps the latest files parsed, so that a symbol or a use is read only when it is asked for."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

from ripplenote.analysis.treesitter.inventory import Facts, Symbol, Use
from ripplenote.analysis.treesitter.reading.declarations import Dialect, Document
from ripplenote.analysis.treesitter.reading.reader import Reader
from ripplenote.analysis.treesitter.reading.uses import UseReader

T = TypeVar("T")
TOO_DEEP = "nested too deeply"
_MAX_BYTES = 5_000_000  # Of source. Its trees and readers take some forty times as much.


@dataclass
class _Entry:
    document: Document
    readers: tuple[Reader, UseReader] | None = None
    views: dict[object, Any] = field(default_factory=dict)

    def close(self) -> None:
        if self.readers:
            self.readers[0].close()
        self.readers = None


class _Shelf:
    """By path and text, so both sides of a change share the files that it leaves alone."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.entries: dict[tuple[str, bytes], _Entry] = {}
        self._size = 0

    def open(self, dialect: Dialect, path: str, source: bytes) -> _Entry:
        with self.lock:
            entry = self.entries.pop((path, source), None)
            if entry is None:
                entry = _Entry(Document(dialect, path, source))
                self._size += len(source)
            while self._size > _MAX_BYTES and self.entries:
                oldest = next(iter(self.entries))
                self.entries.pop(oldest).close()
                self._size -= len(oldest[1])
            self.entries[path, source] = entry
            return entry


_SHELF = _Shelf()


def open_document(dialect: Dialect, path: str, source: bytes) -> Document:
    return _SHELF.open(dialect, path, source).document


def open_view(dialect: Dialect, path: str, source: bytes, build: Callable[[Document], T]) -> T:
    """What `build` makes of the document, for as long as that is open."""
    entry = _SHELF.open(dialect, path, source)
    if build not in entry.views:
        entry.views[build] = build(entry.document)
    found: T = entry.views[build]
    return found


def open_facts(dialect: Dialect, reader: type[Reader], path: str, source: bytes) -> Facts:
    """The same as `read_facts`, at the cost of only what is asked of them."""
    read_whole = partial(read_facts, dialect, reader, path, source)
    with _SHELF.lock, suppress(RecursionError):
        entry = _SHELF.open(dialect, path, source)
        if entry.readers:
            return entry.readers[0].facts
        rest = _Rest((path, source), read_whole)
        opened = reader(entry.document, rest.symbol)
        entry.readers, opened.facts.rest = (opened, UseReader(opened)), lambda: rest
        try:
            return opened.read()
        except BaseException:
            entry.close()
            raise
    return read_whole()


def read_facts(dialect: Dialect, reader: type[Reader], path: str, source: bytes) -> Facts:
    try:
        with closing(reader(Document(dialect, path, source))) as opened:
            facts = opened.read()
            facts.uses = UseReader(opened).all()
            return facts
    except RecursionError:
        return Facts(path, is_open=True, problem=TOO_DEEP)


class _Rest:
    """Reads on in an open file. If its tree is gone, the file is read again, whole."""

    def __init__(self, key: tuple[str, bytes], read_whole: Callable[[], Facts]) -> None:
        self._key, self._read_whole = key, read_whole
        self._all: dict[str, list[Use]] | None = None

    def symbol(self, name: str) -> Symbol:
        return self._ask(lambda reader, _: reader.symbol(name)) or self._whole.symbol(name)

    def uses_of(self, word: str) -> list[Use]:
        found = self._ask(lambda _, uses: uses.of(word)) if word else []
        return self._whole.uses_of(word) if found is None else found

    def all_uses(self) -> dict[str, list[Use]]:
        if self._all is None:
            self._all = self._ask(lambda _, uses: uses.all())
        return self._whole.uses if self._all is None else self._all

    @cached_property
    def _whole(self) -> Facts:
        return self._read_whole()

    def _ask(self, question: Callable[[Reader, UseReader], T]) -> T | None:
        with _SHELF.lock:
            entry = _SHELF.entries.get(self._key)
            if entry and entry.readers:
                facts = entry.readers[0].facts
                with suppress(RecursionError):
                    return question(*entry.readers)
                # Read from its end, a long chain of calls goes deeper than from its start.
                entry.close()
                facts.problem = self._whole.problem
                facts.is_open = self._whole.is_open
            return None
