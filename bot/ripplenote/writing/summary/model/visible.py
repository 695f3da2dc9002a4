"""The part of a change that a model may know of."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ripplenote.analysis.change import MODULE, Change, name_of, path_of
from ripplenote.regex import Regex

WITHHELD = "WITHHELD"
_WORD = Regex(r"\w+")
# Plain words such as `run` are left in running text, where they tell nothing of a private file.
_DISTINCTIVE = Regex(r"(?!__\w+__$).*(?:_|[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d)")


class Visible:
    """`change` has no content, symbol or reason that comes from a private file."""

    def __init__(self, change: Change, is_private: Callable[[str], bool]) -> None:
        # A rename carries the content along, whichever of its two names is the private one.
        self._renamed = {
            path
            for file in change.files
            if file.old_path and (is_private(file.path) or is_private(file.old_path))
            for path in (file.path, file.old_path)
        }
        self._is_private = is_private
        named = set(_symbols(change))
        self._names = _words(s for s in named if self._hides(s))
        self._names -= _words(s for s in named if not self._hides(s))
        self.masked_names = set(filter(_DISTINCTIVE.match, self._names))
        self.change = self._without_private(change)

    def is_private(self, path: str) -> bool:
        return path in self._renamed or self._is_private(path)

    def mask(self, text: str) -> str:
        """Hide private names where other files, commit messages or the description use them."""
        if not self.masked_names:
            return text
        return _WORD.sub(lambda word: WITHHELD if word[0] in self.masked_names else word[0], text)

    def _hides(self, symbol: str | None) -> bool:
        return symbol is not None and self.is_private(path_of(symbol))

    def _is_from_private(self, id_or_path: str) -> bool:
        return bool(id_or_path) and self.is_private(path_of(id_or_path) or id_or_path)

    def _tells(self, *code: str) -> bool:
        return not self._names.isdisjoint(_WORD.findall(" ".join(code)))

    def _without_private(self, change: Change) -> Change:
        return Change(
            base=change.base,
            head=change.head,
            commits=change.commits,
            files=tuple(
                replace(file, hunks=()) if self.is_private(file.path) else file
                for file in change.files
            ),
            symbols=tuple(
                replace(s, change="added", old_id=None, old_signature="", details=())
                if self._hides(s.old_id)
                else s
                for s in change.symbols
                if not self._hides(s.id)
            ),
            impact=tuple(
                replace(reach, via="") if self._hides(reach.via) else reach
                for reach in change.impact
                if not self._hides(reach.id)
            ),
            entry_points=tuple(e for e in change.entry_points if not self._hides(e.id)),
            breaking=tuple(
                replace(found, instead="", home="")
                for found in change.breaking
                if not self._hides(found.id)
                and not self._tells(
                    found.difference.name, found.difference.old, found.difference.new
                )
                and not any(s.old_id == found.id and self._hides(s.id) for s in change.symbols)
            ),
            stale_calls=tuple(
                call
                for call in change.stale_calls
                if not (self.is_private(call.path) or self._hides(call.callee))
                and not self._tells(*call.reason.names)
            ),
            calls=tuple(e for e in change.calls if not any(map(self._hides, (e.caller, e.callee)))),
            reaches=tuple(
                found
                for found in change.reaches
                if not self._hides(found.id) and not self._hides(found.inherits or None)
            ),
            uses=tuple(u for u in change.uses if not any(map(self._hides, (u.user, u.used)))),
            ways=tuple(way for way in change.ways if not any(map(self._hides, way))),
            retyped=frozenset(symbol for symbol in change.retyped if not self._hides(symbol)),
            base_tip=change.base_tip,
            conflicts=tuple(
                found
                for found in change.conflicts
                if not any(map(self._is_from_private, (found.path, found.target, found.other)))
                and not (found.misfit and self._tells(*found.misfit.names))
            ),
            expectations=tuple(e for e in change.expectations if not self._hides(e.test)),
            dropped_tests=tuple(d for d in change.dropped_tests if not self._hides(d.test)),
            contracts=tuple(
                found
                for found in change.contracts
                if not any(map(self.is_private, (found.path, *found.sources)))
            ),
            dependencies=tuple(d for d in change.dependencies if not self.is_private(d.manifest)),
            migrations=tuple(m for m in change.migrations if not self.is_private(m.path)),
        )


def quoting_only(change: Change, may_quote: Callable[[str], bool]) -> Change:
    """Without the findings that quote other files. An excluded file gives names, not content."""
    return replace(
        change,
        contracts=tuple(c for c in change.contracts if all(map(may_quote, (c.path, *c.sources)))),
        expectations=tuple(e for e in change.expectations if may_quote(path_of(e.test))),
        dropped_tests=tuple(d for d in change.dropped_tests if may_quote(path_of(d.test))),
    )


def _symbols(change: Change) -> Iterator[str]:
    for symbol in change.symbols:
        yield from filter(None, (symbol.id, symbol.old_id))
    yield from (symbol for reach in change.impact for symbol in (reach.id, reach.via))
    yield from (found.id for found in change.breaking)
    yield from (call.callee for call in change.stale_calls)
    yield from change.tests


def _words(symbols: Iterator[str]) -> set[str]:
    names = {name_of(symbol) for symbol in symbols} - {MODULE}
    return {word for name in names for word in _WORD.findall(name)}
