"""How the type of a request or a response differs, through every nested object."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ripplenote.analysis.contracts.http.aspects import RouteAspect as Aspect
from ripplenote.analysis.contracts.http.values import (
    LIMITS,
    UPPER_LIMITS,
    Field,
    Members,
    Shape,
    Type,
    label_of,
)
from ripplenote.analysis.contracts.quoting import quoted
from ripplenote.analysis.contracts.values import Detail

_MAX_OBJECTS = 300  # For each route, since in a large API everything leads to everything.
_PAGE_COUNTS = ("total", "count", "next", "page", "cursor")
_SCALARS = ("integer", "number", "boolean")


class Differences:
    """Collects for one direction. An object that is met twice is told once, where it is nearest."""

    def __init__(self, *, is_request: bool) -> None:
        self.details: list[Detail] = []
        self.sources: set[str] = set()
        self._is_request = is_request
        self._pending: deque[tuple[str, Shape, Shape, Type, Type]] = deque()
        self._seen: set[tuple[object, object]] = set()

    def add(
        self, kind: Aspect, name: str = "", old: str = "", new: str = "", breaking: bool = False
    ) -> None:
        old, new = (quoted(value, name=name) for value in (old, new))
        self.details.append(Detail(kind, name, old, new, breaking))

    def compare(self, name: str, old: Field, new: Field, *, is_text: bool = False) -> None:
        """With `is_text`, the value comes in a URL or a header, where everything is a string."""
        if is_text:
            old, new = (replace(f, type=_without_null(f.type)) for f in (old, new))
        self._field(name, old, new, is_text=is_text)
        while self._pending:
            name, before, after, was, now = self._pending.popleft()
            pair = (before.members, after.members)
            is_new = pair not in self._seen and len(self._seen) < _MAX_OBJECTS
            if before.members and after.members and is_new:
                self._seen.add(pair)
                self._members(
                    f"{name}." if name else "",
                    _in_union(before.members(), was),
                    _in_union(after.members(), now),
                )

    def _members(self, prefix: str, old: Members, new: Members) -> None:
        successors = _successors(old.fields, new.fields)
        for name, before in old.fields.items():
            count = len(self.details)
            after = new.fields.get(successors.get(name, ""))
            if after:
                self._field(prefix + name, before, after)
                if not self._is_request and new.checks_output and _is_stricter(before, after):
                    self.add(Aspect.OUTPUT_CHECKED, prefix + name)
            elif not new.is_open and name not in new.unsure:
                kind = Aspect.INPUT_REMOVED if self._is_request else Aspect.OUTPUT_REMOVED
                self.add(kind, prefix + name, breaking=not before.is_ignored)
            if len(self.details) > count:
                self.sources |= {before.path, after.path if after else ""}
        for name, after in () if old.is_open else new.fields.items():
            if name not in successors.values() and name not in old.unsure:
                self.sources.add(after.path)
                self.added(prefix + name, after)

    def added(self, name: str, field: Field) -> None:
        if self._is_request and field.required:
            self.add(Aspect.INPUT_REQUIRED, name, breaking=True)
        else:
            self.add(Aspect.INPUT_ADDED if self._is_request else Aspect.OUTPUT_ADDED, name)

    def _field(self, name: str, old: Field, new: Field, *, is_text: bool = False) -> None:
        change = (old.required, new.required)
        if not self._is_request:
            if change == (True, False):
                self.add(Aspect.OUTPUT_OPTIONAL, name, breaking=True)
        elif change == (False, True):
            self.add(Aspect.INPUT_REQUIRED if name else Aspect.BODY_REQUIRED, name, breaking=True)
        elif change == (True, False) and name:
            self.add(Aspect.INPUT_OPTIONAL, name)
        elif old.default and new.default and old.default != new.default:
            self.add(Aspect.INPUT_DEFAULT, name, old.default, new.default)
        if self._is_request and len(new.checks) > len(old.checks):
            self.add(Aspect.INPUT_CHECKED, name)
        self._type(name, old.type, new.type, is_text=is_text)

    def _type(self, name: str, old: Type, new: Type, *, is_text: bool = False) -> None:
        if not old or not new or _unknown(old) != _unknown(new):
            return
        if not self._is_request and not name and (page := _page(old, new)):
            self.add(Aspect.PAGED, "", *page, breaking=True)
            return
        narrow, wide = (old, new) if self._is_request else (new, old)
        is_broken = not all(any(self._covers(w, n, is_text) for w in wide) for n in narrow)
        if (is_broken or _outline(old) != _outline(new)) and label_of(old) != label_of(new):
            kind = Aspect.INPUT_TYPE if self._is_request else Aspect.OUTPUT_TYPE
            self.add(kind, name, label_of(old), label_of(new), is_broken)
        for before, after in _pairs(old, new):
            self._choices(name, before, after)
            if self._is_request:
                self._limits(name, before, after)
            self._type(f"{name}[]", before.items, after.items, is_text=is_text)
            if before.members:
                self._pending.append((name, before, after, old, new))

    def _covers(self, wide: Shape, narrow: Shape, is_text: bool) -> bool:
        """Whether every value of `narrow` will do where `wide` is expected."""
        kinds = (wide.kind, narrow.kind)
        if wide.kind == "any" or kinds == ("number", "integer") or {*kinds} == {"map", "object"}:
            return True
        if narrow.kind == "any" and not self._is_request:
            return True  # Less is declared, but what is sent may be the same.
        if wide.kind != narrow.kind and not (
            is_text and wide.kind == "string" and narrow.kind in _SCALARS
        ):
            return is_text and wide.kind == "array" and narrow.kind != "array"
        if not self._is_request:
            return "" in (wide.format, narrow.format) or wide.format == narrow.format
        is_free = wide.choices is None or narrow.choices is not None
        return is_free and wide.format in ("", narrow.format)

    def _choices(self, name: str, old: Shape, new: Shape) -> None:
        if old.choices is None or new.choices is None:
            return
        gone = [choice for choice in old.choices if choice not in new.choices]
        come = [choice for choice in new.choices if choice not in old.choices]
        if gone:
            kind = Aspect.INPUT_CHOICE_REMOVED if self._is_request else Aspect.OUTPUT_CHOICE_REMOVED
            self.add(kind, name, old=", ".join(gone), breaking=self._is_request)
        if come:
            kind = Aspect.INPUT_CHOICE_ADDED if self._is_request else Aspect.OUTPUT_CHOICE_ADDED
            self.add(kind, name, new=", ".join(come))

    def _limits(self, name: str, old: Shape, new: Shape) -> None:
        for limit, before, after, is_tighter in _limit_changes(old, new):
            was, now = (f"{limit}={value!r}" if value != "" else "" for value in (before, after))
            kind = Aspect.INPUT_LIMIT if now else Aspect.INPUT_LIMIT_LIFTED
            self.add(kind, name, was, now, is_tighter)


def _in_union(members: Members, union: Type) -> Members:
    """A field that one alternative lacks may still come with another."""
    names = {name for shape in union if shape.members for name in shape.members().fields}
    return replace(members, unsure=members.unsure | names)


def _limit_changes(old: Shape, new: Shape) -> Iterator[tuple[str, float | str, float | str, bool]]:
    """Each limit with its values, which are empty where it is absent, and whether it is tighter."""
    for limit in LIMITS:
        before, after = old.limits.get(limit, ""), new.limits.get(limit, "")
        if before is None or after is None or before == after:
            continue
        if isinstance(before, str) or isinstance(after, str):
            is_idle = limit == "min_length" and after == 0
            yield limit, before, after, before == "" and not is_idle
        else:
            yield limit, before, after, (after < before) == (limit in UPPER_LIMITS)


def _is_stricter(old: Field, new: Field) -> bool:
    changes = (change for pair in _pairs(old.type, new.type) for change in _limit_changes(*pair))
    return len(new.checks) > len(old.checks) or any(change[3] for change in changes)


def _successors(old: Mapping[str, Field], new: Mapping[str, Field]) -> dict[str, str]:
    aliased = {alias: name for name, field in new.items() for alias in field.aliases}
    return {
        name: name if name in new else aliased[name]
        for name in old
        if name in new or name in aliased
    }


def _pairs(old: Type, new: Type) -> Iterator[tuple[Shape, Shape]]:
    """The forms that correspond: the only one of its kind on each side, or else by name."""
    for shape in old:
        alike = [other for other in new if other.kind == shape.kind]
        if len(alike) > 1 or sum(other.kind == shape.kind for other in old) > 1:
            alike = [other for other in alike if other.label == shape.label]
        if alike:
            yield shape, alike[0]


def _page(old: Type, new: Type) -> tuple[str, str] | None:
    """The fields that hold the items and their count, if a list became a page."""
    if [shape.kind for shape in (*old, *new)] != ["array", "object"] or not new[0].members:
        return None
    fields = new[0].members().fields
    lists = [name for name, field in fields.items() if any(s.kind == "array" for s in field.type)]
    counts = [name for name in _PAGE_COUNTS if name in fields]
    return (lists[0], counts[0]) if len(lists) == 1 and counts else None


def _outline(declared: Type) -> set[tuple[str, str, bool]]:
    return {(shape.kind, shape.format, shape.choices is None) for shape in declared}


def _unknown(declared: Type) -> set[str]:
    return {shape.label for shape in declared if shape.kind == "unknown"}


def _without_null(declared: Type) -> Type:
    return tuple(shape for shape in declared if shape.kind != "null")
