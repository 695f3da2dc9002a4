"""The direct uses of changed code that can be pointed at, where they are few enough to give all."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from ripplenote.analysis.blind_spots import named_where_unread
from ripplenote.analysis.change import (
    MODULE,
    Edge,
    Landmark,
    Reach,
    SymbolChange,
    Use,
    name_of,
    path_of,
    symbol_id,
)
from ripplenote.analysis.impact import CONSTRUCTORS, Impact
from ripplenote.analysis.landmarks import is_shipped
from ripplenote.analysis.languages import by_language
from ripplenote.analysis.roles import is_inline_test
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import enclosing, is_within, parent_of, short_name
from ripplenote.analysis.testing.lines import Lines
from ripplenote.regex import Regex

MOST_USERS = 4
_MOST_SYMBOLS = 40  # In a sweep, no one symbol's users are worth the reading.
_MOST_NAMESAKES = 8  # Files that are read to learn what else a method's name means.
_CHAIN = 5  # Lines of a chain of calls, whose edges all have its first line.
_CALLABLE = ("function", "method")
# What follows the name in a call, with or without type arguments.
_ARGUMENTS = r"(?:(?:\?\.|!|\[[^()]+\])?\(|::<|<(?:.*>\(|\{?$))"
_ELEMENT = r"(?<![\w$<)\]])<(?:\w+\.)*"  # Opens a JSX element, which calls its component.
_MOCK = Regex(r"(?:^|[/_])mocks?[/_.]")
_TEST_PROJECT = Regex(r"^[\w-]+-tests?/")
_ONE_VALUE = Regex(r"""[^=,]+= *(?:[-\d/]|[rbf]?["'`]|(?i:true|false)\b|re\w*\.\w*[cC]ompile\()""")
_WRAPPED_FUNCTION = Regex(r"[^{\[]+=> \{")  # As in `const view = memo((props) => {`.
_SPECIAL_METHOD = Regex(r"\.py::.+\.__\w+__$")
_VERSION = Regex(r"(?i)_*version(?:_info)?_*")


class Users:
    """Who in the product uses what, at the head."""

    def __init__(
        self,
        head: Snapshot,
        symbols: Sequence[SymbolChange],
        retyped: Set[str],
        impact: Impact,
        callers: Sequence[Reach],
    ) -> None:
        self._head = head
        real = (s for s in symbols if s.change not in ("removed", "cosmetic"))
        self.changed = {s.id: s for s in real if is_shipped(head, s.id) and s.id not in retyped}
        self.altered = {s.id for s in self.changed.values() if self._runs_differently(s)}
        self._edited = {s.id for s in symbols if s.change != "cosmetic" and not s.through_member}
        self._edited |= {s.id for s in self.changed.values() if s.kind in _CALLABLE}
        affected = {reach.id for reach in callers} | impact.starts
        self._into: dict[str, list[Edge]] = defaultdict(list)
        for edge in impact.edges:
            if edge.caller in affected or edge.source == "name":
                self._into[edge.callee].append(edge)

    def of(self, symbol: str) -> list[Edge]:
        """Without its uses of itself, and generic code that only runs what it is handed."""
        return [
            edge
            for edge in self._into.get(symbol, ())
            if not edge.is_relayed and not is_within(edge.caller, symbol)
            if is_shipped(self._head, edge.caller) and not is_inline_test(edge.caller)
            if not _MOCK.search(path_of(edge.caller))
            if _TEST_PROJECT.match(symbol) or not _TEST_PROJECT.match(edge.caller)
        ]

    def direct_uses(self, landmarks: Sequence[Landmark]) -> Iterator[Use]:
        """The users of a new class are those of its members too, so they are all given or none."""
        uses = list(self._uses(landmarks))
        classes = (s.id for s in self.changed.values() if (s.change, s.kind) == ("added", "class"))
        withheld: set[str] = set()
        for cls in classes if uses else ():
            parts = {s for s in self.changed if is_within(s, cls)}
            sure = {e.caller for part in parts for e in self.of(part) if e.source != "name"}
            untold = sure - {use.user for use in uses if use.used in parts}
            if not all(is_within(user, cls) for user in untold):
                withheld |= parts
        return (use for use in uses if use.used not in withheld)

    def _uses(self, landmarks: Sequence[Landmark]) -> Iterator[Use]:
        exports = {found.id for found in landmarks if found.kind == "export"}
        new = [s for s in self.changed.values() if s.change == "added" or s.old_id]
        wanted = self.altered | {s.id for s in new if s.kind in (*_CALLABLE, "class")}
        wanted = {symbol for symbol in wanted if not self._is_closure(symbol)}
        if len(wanted) > _MOST_SYMBOLS:
            return
        wanted = {symbol for symbol in wanted if self.of(symbol) and not self._runs_unnamed(symbol)}
        for symbol in sorted(wanted - named_where_unread(self._head, wanted)):
            inside = [edge for edge in self.of(symbol) if self._is_edited(edge.caller)]
            outside = [edge for edge in self.of(symbol) if edge not in inside]
            found = self._unedited_users(symbol, outside)
            within = [use for edge in inside if (use := self.use_of(edge))]
            if found is None or len(within) < len(inside) or self._has_other_callers(symbol):
                continue
            yield from within
            for use in found:
                yield use
                if use.user not in exports and exports & {e.caller for e in self.of(use.user)}:
                    onward = self._all_or_none(self.of(use.user)) or ()
                    if all(each.user in exports for each in onward):
                        yield from onward

    def _unedited_users(self, symbol: str, edges: Sequence[Edge]) -> list[Use] | None:
        if self.changed[symbol].change != "added":
            return self._all_or_none(edges)
        # Code that was left alone did not mean a new name. If it surely runs it, as it does an
        # override, the edited users are not all.
        return [] if all(edge.source == "name" for edge in edges) else None

    def _all_or_none(self, edges: Sequence[Edge]) -> list[Use] | None:
        """A part of the users would be read as all of them."""
        if len(edges) > MOST_USERS:
            return None
        uses = [use for edge in edges if (use := self.use_of(edge))]
        return uses if len(uses) == len(edges) else None

    def _runs_unnamed(self, symbol: str) -> bool:
        """An operator, or the constructor of a base class: few of its callers write its name."""
        if short_name(symbol) not in CONSTRUCTORS:
            return bool(_SPECIAL_METHOD.search(symbol))
        lines = self._head.view(Lines)
        calls = (lines.text(path_of(e.caller), e.line, e.line) for e in self.of(symbol) if e.line)
        return any(f".{short_name(symbol)}(" in call for call in calls)

    def _has_other_callers(self, method: str) -> bool:
        """Whether the callers found are partly those of a Java overload, or their files have one
        more, on a value of unknown type.
        """
        item = self._head.definition(method)
        if not item or item.kind != "method":
            return False
        if path_of(method).endswith(".py"):
            return self._has_unresolved_calls(method)
        if item.parameters is None and path_of(method).endswith(".java"):
            return True
        if "self" not in item.signature and path_of(method).endswith(".rs"):
            return False  # It is called on its type, never on a value.
        known = {method, *(edge.caller for edge in self._into[method])}
        call = re.compile(rf"(?!\s*(?://|/?\*)).*\.{re.escape(short_name(method))}\(")
        return any(
            not any(each in known or is_inline_test(each) for each in self._around(path, number))
            for path in {path_of(method), *(path_of(edge.caller) for edge in self.of(method))}
            for number, line in enumerate(self._head.view(Lines).of(path), 1)
            if call.match(line)
        )

    def _has_unresolved_calls(self, method: str) -> bool:
        """Whether the product calls its name on something of which the class is unknown."""
        name, call = short_name(method), f".{short_name(method)}("
        paths = [path for path, text in self._method_calls.items() if call.encode() in text]
        if name in CONSTRUCTORS or len(paths) > _MOST_NAMESAKES:
            return name not in CONSTRUCTORS
        known = {method, *(edge.caller for edge in self._into[method])}
        places = (
            self._around(path, number)
            for path in paths
            for number, line in enumerate(self._head.view(Lines).of(path), 1)
            if call in line.partition("#")[0]
        )
        others = [place for place in places if known.isdisjoint(place)]
        resolved = {
            edge.caller
            for language, ids in by_language({each for place in others for each in place})
            for edge in language.call_graph(self._head).callees(ids)
            if edge.source != "name" and short_name(edge.callee) == name
        }
        return any(map(resolved.isdisjoint, others))

    @cached_property
    def _method_calls(self) -> dict[str, bytes]:
        """By path, the lines of the product's Python that call the name of a changed method."""
        calls = {f".{short_name(s.id)}(" for s in self.changed.values() if s.kind == "method"}
        found = self._head.tree.lines_holding("\n".join(sorted(calls)), ["*.py"])
        return {p: b"\n".join(rows) for p, rows in found.items() if self._head.role(p) == "source"}

    def _around(self, path: str, line: int) -> list[str]:
        items = self._head.definitions(path).values()
        names = [d.name for d in items if d.line <= line <= d.end_line and d.name != MODULE]
        return [symbol_id(path, name) for name in names or [MODULE]]

    def use_of(self, edge: Edge) -> Use | None:
        """Only if the user's own text has the name, and means no namesake."""
        if edge.source == "name" or not edge.line:
            return None
        names = [short_name(edge.callee)]
        names += [short_name(parent_of(edge.callee))] if names[0] in CONSTRUCTORS else []
        text = self._head.view(Lines).text(path_of(edge.caller), edge.line, edge.line + _CHAIN)
        name = rf"(?<![\w$])(?:{'|'.join(map(re.escape, names))})(?![\w$])"
        line = next((line for line in text.split("\n") if re.search(name, line)), None)
        if line is None or self._is_one_of_many(edge):
            return None
        # The line may hold the word twice, as `self.total = total()` does.
        is_call = bool(re.search(rf"{name}{_ARGUMENTS}|{_ELEMENT}{name}", line))
        return Use(edge.caller, edge.callee, is_call, self._is_edited(edge.caller))

    def _is_one_of_many(self, edge: Edge) -> bool:
        """An override, where the call is written for its base class."""
        cls, name = parent_of(edge.callee), short_name(edge.callee)
        if cls not in self.changed or parent_of(edge.caller) == cls:
            return False
        if not self._bases(cls):
            return False
        rivals = (
            parent_of(other.callee)
            for language, ids in by_language([edge.caller])
            for other in language.call_graph(self._head).callees(ids)
            if (other.line, short_name(other.callee)) == (edge.line, name)
        )
        return any(rival != cls and short_name(cls) not in self._bases(rival) for rival in rivals)

    def _bases(self, cls: str) -> list[str]:
        found = self._head.definition(cls)
        return re.findall(r"\w+", " ".join(found.bases)) if found else []

    def _runs_differently(self, symbol: SymbolChange) -> bool:
        """A function or a literal value. Few users of a class or a table meet the edited part."""
        if symbol.change not in ("modified", "signature") and not symbol.edited:
            return False
        if symbol.kind not in ("constant", "variable"):
            return symbol.kind in _CALLABLE
        if _VERSION.fullmatch(name_of(symbol.id)):
            return False
        text = self._head.view(Lines).text(path_of(symbol.id), symbol.line, symbol.end_line)
        return bool(_WRAPPED_FUNCTION.match(text) if "\n" in text else _ONE_VALUE.match(text))

    def _is_closure(self, symbol: str) -> bool:
        outer = (self.changed.get(each) for each in enclosing(symbol))
        return any(each and each.kind in _CALLABLE for each in outer)

    def _is_edited(self, symbol: str) -> bool:
        return symbol in self._edited or self._is_closure(symbol)
