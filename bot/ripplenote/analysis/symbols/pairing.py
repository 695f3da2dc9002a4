"""Recognises a removed definition and an added one as the same, moved or renamed."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import decode

_MOVE_LIKENESS = 0.6
_RENAME_LIKENESS = 0.8
_MIN_RENAME_WORDS = 15
_MAX_COMPARISONS = 2_000
_MAX_WORDS = 1_500


def parent_of(symbol: str) -> str:
    """The enclosing definition's id; `path::` for a top-level one."""
    return f"{path_of(symbol)}::{name_of(symbol).rpartition('.')[0]}"


def enclosing(symbol: str) -> Iterator[str]:
    """The ids of the definitions around `symbol`, innermost first."""
    while name_of(symbol := parent_of(symbol)):
        yield symbol


def is_within(symbol: str, outer: str) -> bool:
    """Whether it is `outer`, or is defined inside it."""
    return f"{symbol}.".startswith(f"{outer}.")


def short_name(symbol: str) -> str:
    return name_of(symbol).rpartition(".")[2]


def title_of(test: str) -> str:
    """Without its classes, modules or suites."""
    return short_name(test).rpartition(" > ")[2]


class Unmatched:
    """The definitions that only one side has."""

    def __init__(self, snapshot: Snapshot, definitions: dict[str, Definition]) -> None:
        self.definitions = definitions
        self.children: dict[str, list[str]] = defaultdict(list)
        for symbol in definitions:
            self.children[parent_of(symbol)].append(symbol)
        self._snapshot = snapshot
        self._lines: dict[str, list[str]] = {}

    def fingerprint(self, symbol: str) -> Hashable:
        members = frozenset((short_name(m), self.fingerprint(m)) for m in self.children[symbol])
        return self.definitions[symbol].code_hash, members

    def is_trivial(self, symbol: str) -> bool:
        return self.definitions[symbol].is_trivial and not self.children[symbol]

    def words(self, symbol: str) -> list[str]:
        path, definition = path_of(symbol), self.definitions[symbol]
        if path not in self._lines:
            self._lines[path] = decode(self._snapshot.tree.read(path) or b"").split("\n")
        text = "\n".join(self._lines[path][definition.line - 1 : definition.end_line])
        own = short_name(symbol)
        return [word for word in re.findall(r"\w+", text) if word != own][:_MAX_WORDS]


def pair_up(removed: Unmatched, added: Unmatched) -> dict[str, str]:
    """The old id of each added definition that was only moved or renamed."""
    return _Pairing(removed, added).run()


class _Pairing:
    def __init__(self, old: Unmatched, new: Unmatched) -> None:
        self._old, self._new = old, new
        self._pairs: dict[str, str] = {}
        self._taken: set[str] = set()
        self._comparisons = 0

    def run(self) -> dict[str, str]:
        # Outermost first, so that members follow their class. Then from the surest sign down.
        for members in (False, True):
            self._match(members, lambda side, s: (short_name(s), side.fingerprint(s)), self._moved)
            self._match(members, lambda side, s: (parent_of(s), side.fingerprint(s)), self._renamed)
            self._match(members, lambda side, s: side.fingerprint(s), self._moved_and_renamed)
            self._match(members, lambda _, s: short_name(s), self._moved_and_edited)
            self._match_edited_renames(members)
        return self._pairs

    def _groups(
        self, members: bool, key: Callable[[Unmatched, str], Hashable]
    ) -> Iterable[tuple[list[str], list[str]]]:
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for index, (side, done) in enumerate(((self._old, self._taken), (self._new, self._pairs))):
            for symbol, definition in side.definitions.items():
                is_member = "." in definition.name
                if symbol not in done and definition.name != MODULE and members >= is_member:
                    groups[definition.kind, key(side, symbol)][index].append(symbol)
        return [(olds, news) for olds, news in groups.values() if olds and news]

    def _match(
        self,
        members: bool,
        key: Callable[[Unmatched, str], Hashable],
        accept: Callable[[str, str], bool],
    ) -> None:
        for olds, news in self._groups(members, key):
            if len(olds) == len(news) == 1 and accept(olds[0], news[0]):
                self._pair(olds[0], news[0])

    def _match_edited_renames(self, members: bool) -> None:
        for olds, news in self._groups(members, lambda _, symbol: parent_of(symbol)):
            if len(olds) * len(news) > _MAX_COMPARISONS:
                continue
            for old in (s for s in olds if len(self._old.words(s)) >= _MIN_RENAME_WORDS):
                alike = [new for new in news if self._is_like(old, new, _RENAME_LIKENESS)]
                # What was defined inside it and now stands alone is not it under a new name.
                inner = set(map(short_name, self._old.children[old]))
                if len(alike) == 1 and short_name(alike[0]) not in inner:
                    self._pair(old, alike[0])

    def _moved(self, old: str, new: str) -> bool:
        return name_of(old) == name_of(new) or not self._old.is_trivial(old)

    def _renamed(self, old: str, new: str) -> bool:
        return not self._old.is_trivial(old) or _names_are_related(old, new)

    def _moved_and_renamed(self, old: str, new: str) -> bool:
        return not self._old.is_trivial(old) and (
            len(self._old.words(old)) >= _MIN_RENAME_WORDS or _names_are_related(old, new)
        )

    def _moved_and_edited(self, old: str, new: str) -> bool:
        if name_of(old) == name_of(new):
            return self._is_like(old, new, _MOVE_LIKENESS)
        is_long = len(self._old.words(old)) >= _MIN_RENAME_WORDS
        return is_long and self._is_like(old, new, _RENAME_LIKENESS)

    def _is_like(self, old: str, new: str, threshold: float) -> bool:
        if self._comparisons >= _MAX_COMPARISONS:
            return False
        self._comparisons += 1
        matcher = SequenceMatcher(None, self._old.words(old), self._new.words(new))
        measures = (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
        return all(measure() >= threshold for measure in measures)

    def _pair(self, old: str, new: str) -> None:
        if old in self._taken or new in self._pairs:
            return
        self._pairs[new] = old
        self._taken.add(old)
        for member in self._old.children[old]:
            if (counterpart := f"{new}.{short_name(member)}") in self._new.definitions:
                self._pair(member, counterpart)


def _names_are_related(old: str, new: str) -> bool:
    """One name extends or respells the other: `TIMEOUT` and `DEFAULT_TIMEOUT`."""
    first, second = (short_name(symbol).lower().replace("_", "") for symbol in (old, new))
    return first in second or second in first or SequenceMatcher(None, first, second).ratio() > 0.8
