"""Whether a changelog's text already tells of a change."""

import re
from functools import lru_cache

from ripplenote.intent.words import is_verb
from ripplenote.markup.markdown import CODE_SPAN
from ripplenote.markup.references import find_closings
from ripplenote.regex import Regex
from ripplenote.release.values import Entry

_NUMBER = Regex(
    r"(?:(?<![\w&])#|/(?:pull|issues)/|\b(?:pr|pull|issue|gh)[:}]`#?|\bGH-)(\d+)", re.IGNORECASE
)
_DIGITS = Regex(r"[1-9]\d*")
_HASH = Regex(r"\b[0-9a-f]{7,40}\b")
_NOT_WORDS = Regex(rf"https?://[^\s)>]+|{_NUMBER.pattern}|\b(?=[a-f]*\d){_HASH.pattern}|@[\w-]+")
_MAY_REFER = Regex(r"[\d@]|://")
_WORD = Regex(r"[^\W_]+(?:\.\d+)*")
_ITEM = Regex(r"^\s*[-*+] |\n\s*\n", re.MULTILINE)
_SENTENCE_END = Regex(r"\.\s+(?=[A-Z])")
_LINKING = frozenset(("as", "at", "and", "with", "from"))
_FILLER = Regex(r"an?|the|for|of|to|in|on|by|is|are|now|pr|breaking")


class Mentions:
    def __init__(self, text: str, path: str = "") -> None:
        """`path` is the changelog's, where `text` has all that was written there for a release."""
        self._path = path
        self._numbers = set(map(int, _NUMBER.findall(text)))
        self._digits = set(map(str, self._numbers))
        self._hashes = {found[:7] for found in _HASH.findall(text)}
        self._items = [(item, item.lower()) for item in _ITEM.split(text) if item.strip()]

    def refers_to(self, entry: Entry) -> bool:
        """By the number of its pull request or of an issue that it closes, or by its hash."""
        texts = (entry.title, entry.body)
        closed = find_closings(t for t in texts if not self._digits.isdisjoint(_DIGITS.findall(t)))
        numbers = {entry.pr, *(int(issue[1:]) for issue in closed if re.fullmatch(r"#\d+", issue))}
        return bool(numbers & self._numbers or {sha[:7] for sha in entry.commits} & self._hashes)

    def has_entry(self, entry: Entry) -> bool:
        """A change that edited the changelog brought its own line, whatever the words."""
        brought = bool(self._items) and self._path in entry.paths
        return brought or self.refers_to(entry) or self._spells_out(entry.line)

    def has_words(self, line: str) -> bool:
        """Whether an item is these words in any order, with fewer than half as many again."""
        own = _words(line)
        items = map(_words, self._holding(own))
        return any(len(item) * 2 < len(own) * 3 for item in filter(own.issubset, items))

    def _spells_out(self, line: str) -> bool:
        """Whether an item has its words, or opens with a sentence that says the same at length."""
        own, verb = _words(line) - _LINKING, line.partition(" ")[0]
        topic = own - _words(verb) if is_verb(verb) else own
        if not (items := self._holding(topic or own)):
            return False
        for lead in (_SENTENCE_END.split(item.strip(), 1)[0] for item in items):
            # A sentence that describes the result has no use for the verb of a title.
            if len(topic) > 2 and (own if is_verb(lead) else topic) <= _words(lead):
                return True
            # Two words meet by chance, unless one of them is a name.
            names = _words(" ".join(span[2] for span in CODE_SPAN.finditer(lead)))
            if len(topic) == 2 and topic & names and own <= _words(lead):
                return True
        return self.has_words(line)

    def _holding(self, stems: frozenset[str]) -> list[str]:
        """The items that may have them all, which spares reading the words of the others."""
        longest = max(stems, key=len, default="")
        likely = (pair for pair in self._items if longest in pair[1]) if stems else ()
        return [item for item, lower in likely if all(map(lower.__contains__, stems))]


@lru_cache(maxsize=1 << 10)
def _words(text: str) -> frozenset[str]:
    prose = _NOT_WORDS.sub(" ", text) if _MAY_REFER.search(text) else text
    words = _WORD.findall(prose.lower())
    return frozenset(filter(None, map(_stem, words)))


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    return "" if _FILLER.fullmatch(word) else re.sub(r"(?<=\w\w\w)(?:e?s|ed|e)$", "", word)
