"""What is asked about one language's tests, and the answers that outlines alone can give."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from ripplenote.analysis.change import Edge, path_of, symbol_id
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import parent_of, short_name
from ripplenote.analysis.testing.lines import Lines

_CALLED_BY_THE_RUNTIME = ("main", "init", "default", "toString", "toJSON", "valueOf")
# Takes the ids of a caller and a callee, and tells whether a mock answers that call.
Mocks = Callable[[str, str], bool]


class Span(NamedTuple):
    path: str
    line: int
    end_line: int


class Suite:
    """An adapter that knows its frameworks offers a subclass."""

    prepares_before_mocking = False  # Whether fixtures run before a test's mocks are in place.

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.lines = snapshot.view(Lines)

    def members(self, path: str) -> list[str]:
        """The symbols of a test file that may be tests."""
        return [symbol_id(path, name) for name in self.snapshot.definitions(path)]

    def span(self, test: str) -> Span | None:
        """Where a test is written, if that is known without more parsing."""
        return None

    def preparation(self, test: str) -> str:
        """The code around a test that prepares it, such as its class's set-up."""
        return ""

    def mocks(self, test: str) -> Mocks | None:
        """What is surely replaced while a test runs."""
        return None

    def likely_users(self, symbol: str) -> list[Edge]:
        """Guessed edges into `symbol`, for when no call leads a test to it."""
        return []

    def share_a_package(self, module: str, test_file: str) -> bool:
        """Where they do not, a likeness of their names means nothing."""
        return True

    def is_override(self, symbol: str) -> bool:
        return False

    def out_of_reach(self, upstream: Mapping[str, Collection[str]]) -> list[str]:
        """The keys that no unseen use could run. Each has itself and all its known callers."""
        plain = {key: ids for key, ids in upstream.items() if all(map(self._is_plain, ids))}
        names = {short_name(symbol) for ids in plain.values() for symbol in ids}
        globs = sorted({f"*{posixpath.splitext(path_of(key))[1][:2]}*" for key in plain})
        files = self.snapshot.tree.mentioning(names, globs)
        named = {name for path in files for name in self._named_by_tests(path, names)}
        return [key for key, ids in plain.items() if named.isdisjoint(map(short_name, ids))]

    def _is_plain(self, symbol: str) -> bool:
        """Whether it runs only when code in the repository names it."""
        found = self.snapshot.definition(symbol)
        if not found or found.kind not in ("function", "method") or found.is_hook:
            return False
        owner = self.snapshot.definition(parent_of(symbol))
        if found.decorators or (owner and owner.kind == "class" and owner.bases + owner.decorators):
            return False
        return short_name(symbol) not in _CALLED_BY_THE_RUNTIME

    def _named_by_tests(self, path: str, names: set[str]) -> set[str]:
        is_test = role_of(path) == "test"
        return names.intersection(re.findall(r"\w+", self.lines.text(path))) if is_test else set()
