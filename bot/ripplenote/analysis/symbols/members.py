"""Members that only changed their form, as an attribute that became a property."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ripplenote.analysis.change import SymbolChange
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import parent_of, short_name

_FIELDS = (Kind.FIELD_ADDED, Kind.FIELD_REMOVED)


def with_changed_forms(
    base: Snapshot, head: Snapshot, changes: Sequence[SymbolChange], origins: Mapping[str, str]
) -> list[SymbolChange]:
    """The method that came or went tells of it, and its class does not. `origins` are old ids."""
    successors = {old: new for new, old in origins.items()}
    forms: dict[str, Difference] = {}
    told: set[tuple[str, str]] = set()
    for item in (each for each in changes if each.kind == "method"):
        owner, name = parent_of(item.id), short_name(item.id)
        if item.change == "added" and owner in origins:
            before, after, method = origins[owner], owner, head.definition(item.id)
        elif item.change == "removed" and owner in successors:
            before, after, method = owner, successors[owner], base.definition(item.id)
        else:
            continue
        sides = [
            _has_field(base.definition(before), name),
            _has_field(head.definition(after), name),
        ]
        if method and sides == [item.change == "added", item.change == "removed"]:
            field = "attribute" if ".py::" in owner else "field"
            old, new = (field if is_field else _form(method) for is_field in sides)
            forms[item.id] = Difference(Kind.OTHER_KIND, old=old, new=new)
            told.add((after, name))

    def details(item: SymbolChange) -> tuple[Difference, ...]:
        if item.id in forms:
            return (forms[item.id],)
        return tuple(
            d for d in item.details if d.kind not in _FIELDS or (item.id, d.name) not in told
        )

    return [replace(item, details=details(item)) if forms else item for item in changes]


def _has_field(cls: Definition | None, name: str) -> bool:
    return cls is not None and name in (*cls.fields, *cls.annotated)


def _form(method: Definition) -> str:
    return "property" if any(each.endswith("property") for each in method.decorators) else "method"
