"""Patterns that are compiled when first used, since a run needs few of those that it imports."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, AnyStr, Generic


class Regex(Generic[AnyStr]):
    """For constants. It has the methods of `re.Pattern`."""

    def __init__(self, pattern: AnyStr, flags: int = 0) -> None:
        self.pattern: AnyStr = pattern
        self._flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[AnyStr]:
        return re.compile(self.pattern, self._flags)

    def search(self, text: AnyStr, at: int = 0, end: int = sys.maxsize) -> re.Match[AnyStr] | None:
        return self.compiled.search(text, at, end)

    def match(self, text: AnyStr, at: int = 0, end: int = sys.maxsize) -> re.Match[AnyStr] | None:
        return self.compiled.match(text, at, end)

    def fullmatch(
        self, text: AnyStr, at: int = 0, end: int = sys.maxsize
    ) -> re.Match[AnyStr] | None:
        return self.compiled.fullmatch(text, at, end)

    def findall(self, text: AnyStr, at: int = 0, end: int = sys.maxsize) -> list[Any]:
        return self.compiled.findall(text, at, end)

    def finditer(
        self, text: AnyStr, at: int = 0, end: int = sys.maxsize
    ) -> Iterator[re.Match[AnyStr]]:
        return self.compiled.finditer(text, at, end)

    def split(self, text: AnyStr, maxsplit: int = 0) -> list[AnyStr | Any]:
        return self.compiled.split(text, maxsplit)

    def sub(
        self, new: AnyStr | Callable[[re.Match[AnyStr]], AnyStr], text: AnyStr, count: int = 0
    ) -> AnyStr:
        return self.compiled.sub(new, text, count)


@lru_cache(maxsize=1 << 12)
def whole_word(word: str) -> re.Pattern[bytes]:
    """With the word first, since a pattern that starts with a literal is far quicker."""
    spelled = re.escape(word.encode(errors="replace"))
    return re.compile(rb"%b(?<!\w%b)(?!\w)" % (spelled, spelled))
