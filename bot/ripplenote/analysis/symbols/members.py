"""Members that only changed their form: an attribute made a property, or a method inherited."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ripplenote.analysis.change import SymbolChange, path_of, symbol_id
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import Definition
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import parent_of, short_name
from ripplenote.regex import Regex

_FIELDS = (Kind.FIELD_ADDED, Kind.FIELD_REMOVED)
_NAME = Regex(r"[\w$.:]*?([\w$]+)(?![\w$.:])")  # `Base` in `shop.Base[T]`.


def with_changed_forms(
    base: Snapshot, head: Snapshot, changes: Sequence[SymbolChange], origins: Mapping[str, str]
) -> list[SymbolChange]:
    """The method that came or went tells of it, and its class does not. `origins` are old ids."""
    successors = {old: new for new, old in origins.items()}
    forms: dict[str, Difference] = {}
    told: set[tuple[str, str]] = set()
    classes = _classes(head, changes) if any(each.change == "removed" for each in changes) else {}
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
        elif item.change == "removed" and _inherits(head, classes, after, name):
            forms[item.id] = Difference(Kind.INHERITED)

    def details(item: SymbolChange) -> tuple[Difference, ...]:
        if item.id in forms:
            return (forms[item.id],)
        return tuple(
            d for d in item.details if d.kind not in _FIELDS or (item.id, d.name) not in told
        )

    return [replace(item, details=details(item)) if forms else item for item in changes]


def _classes(head: Snapshot, changes: Sequence[SymbolChange]) -> dict[str, str]:
    """Those of the changed files that are alone with their name."""
    found = defaultdict(list)
    for path in {path_of(item.id) for item in changes}:
        for name, item in head.definitions(path).items():
            if item.kind == "class":
                found[name].append(symbol_id(path, name))
    return {name: ids[0] for name, ids in found.items() if len(ids) == 1}


def _inherits(head: Snapshot, classes: Mapping[str, str], cls: str, member: str) -> bool:
    """Whether an ancestor among `classes` defines `member`."""
    line = [cls]
    for each in line:
        if head.definition(f"{each}.{member}"):
            return True
        if found := head.definition(each):
            names = (match[1] for base in found.bases if (match := _NAME.match(base)))
            line += [classes[n] for n in names if n in classes and classes[n] not in line]
    return False


def _has_field(cls: Definition | None, name: str) -> bool:
    return cls is not None and name in (*cls.fields, *cls.annotated)


def _form(method: Definition) -> str:
    return "property" if any(each.endswith("property") for each in method.decorators) else "method"
