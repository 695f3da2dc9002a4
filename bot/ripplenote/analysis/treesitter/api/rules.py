"""Which differences of one symbol break its users. Each language adds its own."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ripplenote.analysis.change import Break
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.symbols.parameters import compare_parameters
from ripplenote.analysis.treesitter.api.surface import Route, Surface
from ripplenote.analysis.treesitter.inventory import CALLABLES, CONSTRUCTOR, Facts, Signature
from ripplenote.analysis.treesitter.resolving.values import MISSING, Module, Named
from ripplenote.analysis.treesitter.shape import HIDDEN, PUBLIC, Shape


class Rules:
    primitives: frozenset[str] = frozenset()  # Types that cannot be another's alias.
    has_inherited_fields = True
    unwritten_result = ""  # Empty where it is inferred.

    def __init__(self, base: Surface, head: Surface) -> None:
        self.base, self.head = base, head

    def of_manifest(self, path: str) -> Iterator[Break]:
        """What a change to a manifest that both sides have takes from users."""
        yield from ()

    def of_declaration(self, was: Named, now: Named) -> Iterator[Difference]:
        """Of its kind, its modifiers, its type and its bases."""
        yield from ()

    def of_part(self, old: Shape, new: Shape, was: Named, now: Named) -> Iterator[Difference]:
        """Of a public field or variant that both sides have."""
        if self.types_differ(old.type, new.type, now):
            yield Difference(Kind.FIELD_TYPE, new.name.lstrip("."), old.type, new.type)

    def of_modifiers(
        self, old: Signature, new: Signature, was: Named, now: Named
    ) -> Iterator[Difference]:
        """Of one overload, other than its parameters and its result."""
        yield from ()

    def of_export(self, route: Route, door: Module, now: Named) -> Iterator[Difference]:
        """Of how the `door` at the head hands out a name."""
        yield from ()

    def also_affected(self, old: Facts, new: Facts | None) -> Iterator[Named]:
        """Symbols that a change to this file may break, though their own text is as it was."""
        yield from ()

    def altered_exports(self, old: Facts, new: Facts) -> set[str]:
        """Names that a file still exports, but in another way."""
        return set()

    def is_implementable(self, owner: Named) -> bool:
        """Whether users could implement it at the base, so that more to implement breaks them."""
        return False

    def is_missed(self, was: Named) -> bool:
        """Whether nothing takes the place of a member that is gone."""
        if was.short_name == CONSTRUCTOR:  # The class has a default one, or an inherited one.
            return False
        return not was.symbol.overrides and not self.head.resolver.may_come_from_elsewhere(was)

    def counts_arguments(self, file: Facts) -> bool:
        return True

    def types_differ(self, old: str, new: str, now: Named) -> bool:
        """Any other name could be an alias, a supertype or a type parameter."""
        before, after = (re.findall(r"\w+|\[\]", side) for side in (old, new))
        is_plain = {*before, *after} <= {*self.primitives, "[]"} and "|" not in old + new
        return bool(before and after) and is_plain and before != after

    def parameters_differ(self, old: str, new: str, now: Named) -> bool:
        return self.types_differ(old, new, now)

    def results_differ(self, old: str, new: str, was: Named, now: Named) -> bool:
        return "void" not in old and self.types_differ(old, new, now)

    def is_contract(self, was: Named) -> bool:
        """Whether users implement this method, so that their signatures must match it."""
        owner = self.base.resolver.owner_of(was)
        return bool(owner and owner.symbol.kind != "class" and self.is_implementable(owner))

    def of_signatures(self, was: Named, now: Named) -> Iterator[Difference]:
        before = [
            each
            for each in was.symbol.signatures
            if each.exported or not was.symbol.exported
            if HIDDEN not in each.marks or was.symbol.is_hidden
        ]
        signatures = self.head.resolver.signatures(now)
        after = [each for each in signatures if each.exported or not now.symbol.exported]
        kept = set(now.symbol.signatures)
        for old in (each for each in before if each not in kept):
            yield from self._of_overload(old, after, len(before) == 1, was, now)
            own = now.symbol.signatures
            is_only = len(own) == len(was.symbol.signatures) == 1
            twins = (new for new in own if is_only or _types(new) == _types(old))
            changes = [list(self.of_modifiers(old, new, was, now)) for new in twins]
            yield from min(changes, key=len, default=[])

    def _of_overload(
        self, old: Signature, after: list[Signature], is_alone: bool, was: Named, now: Named
    ) -> list[Difference]:
        failures = {new: list(self._of_call(old, new, was, now)) for new in after}
        if not failures or not all(failures.values()):
            return []
        twins = (
            new for new in after if (is_alone and len(after) == 1) or _types(new) == _types(old)
        )
        twin = next(twins, None)
        found = failures[twin] if twin else [Difference(Kind.OVERLOAD_REMOVED, old=_types(old))]
        if not self._is_split(old, after, now):
            return found
        return [d for d in found if d.kind not in (Kind.NOW_REQUIRED, Kind.OVERLOAD_REMOVED)]

    def _is_split(self, old: Signature, overloads: list[Signature], now: Named) -> bool:
        """Whether the calls that its optional parameters allowed are now shared among several."""

        def accepts(new: Signature, count: int) -> bool:
            pairs = zip(old.parameters[:count], new.parameters, strict=False)
            return new.takes(count) and not any(
                self.parameters_differ(given.annotation, wanted.annotation, now)
                for given, wanted in pairs
                if given.annotation and wanted.annotation and wanted.kind != "rest"
            )

        counts = range(old.required, len(old.parameters) + 1)
        has_options = len(counts) > 1 and not old.takes(counts.stop)
        return has_options and all(any(accepts(new, n) for new in overloads) for n in counts)

    def _of_call(
        self, old: Signature, new: Signature, was: Named, now: Named
    ) -> Iterator[Difference]:
        altered = compare_parameters(old.parameters, new.parameters, by_position=True)
        if new.required > old.required:
            causes = {Kind.REQUIRED_ADDED, Kind.NOW_REQUIRED}
        elif not new.takes(len(old.parameters)) and self.counts_arguments(now.file):
            causes = {Kind.PARAMETER_REMOVED, Kind.CATCH_ALL_REMOVED}
        else:
            causes, shared = {Kind.PARAMETER_TYPE}, min(len(old.parameters), len(new.parameters))
            sides = old.parameters[:shared], new.parameters[:shared]
            altered = compare_parameters(*sides, by_position=True)
        found = [
            _of_parameter(each, parameter, new)
            for each, _, parameter in altered
            if each.kind in causes or each.kind is Kind.POSITION
            if each.kind is not Kind.PARAMETER_TYPE
            or self.parameters_differ(each.old, each.new, now)
        ]
        # What comes or goes shifts the others, which needs no telling.
        yield from [each for each in found if each.kind is not Kind.POSITION] or found[:1]
        # A function that returned a promise or a future may do so with or without the keyword.
        plain = (new.result if old.is_async else old.result) or self.unwritten_result
        if old.is_async != new.is_async and plain and not re.search("Promise|Future", plain):
            yield Difference(Kind.ASYNC if new.is_async else Kind.SYNC)
        elif old.result != new.result and self.results_differ(old.result, new.result, was, now):
            yield _new_result(old.result, new.result)

    def of_parts(self, was: Named, now: Named) -> Iterator[tuple[Difference, bool]]:
        """Each with whether the part was promised."""
        kind = Kind.VARIANT_REMOVED if was.symbol.kind == "enum" else Kind.FIELD_REMOVED
        after = self._parts(self.head, now, every_base=True)
        for key, old in self._parts(self.base, was, every_base=False).items():
            if PUBLIC not in old.marks:
                continue
            new, promised = after.get(key), HIDDEN not in old.marks
            if new and PUBLIC in new.marks:
                yield from ((each, promised) for each in self.of_part(old, new, was, now))
            elif new or self.lacks(now, key):
                yield Difference(kind, key.lstrip(".")), promised

    def lacks(self, owner: Named, part: str) -> bool:
        return self.head.resolver.member(owner, part) is MISSING

    def _parts(self, side: Surface, owner: Named, *, every_base: bool) -> dict[str, Shape]:
        """A base that users can name answers for its own."""
        inherits = self.has_inherited_fields and owner.symbol.bases
        bases = filter(None, side.resolver.lineage(owner)[1:]) if inherits else ()
        holders = [owner, *(base for base in bases if every_base or not side.routes_to(base))]
        inherited = [part for each in reversed(holders[1:]) for part in each.symbol.shape.parts]
        if not every_base:  # Of a name that several bases give, it is not sure which users got.
            counts = Counter(part.name for part in inherited)
            inherited = [part for part in inherited if counts[part.name] == 1]
        return {part.name: part for part in (*inherited, *owner.symbol.shape.parts)}

    def of_obligations(self, was: Named, now: Named) -> Iterator[Difference]:
        """What implementations must now add."""
        if was.symbol.kind != now.symbol.kind or not self.is_implementable(was):
            return
        for member in self.head.members(now):
            name = member.short_name
            if member.symbol.is_abstract and self.base.resolver.member(was, name) is MISSING:
                is_method = member.symbol.kind in CALLABLES
                yield Difference(Kind.ABSTRACT_ADDED if is_method else Kind.ITEM_ADDED, name)

    def of_lost_bases(self, was: Named, now: Named) -> Iterator[Difference]:
        """The project's own bases that are gone, and whose members went with them."""
        if not was.symbol.bases or was.symbol.bases == now.symbol.bases:
            return
        kept = {base.short_name for base in self.head.resolver.lineage(now) if base}
        for base in filter(None, self.base.resolver.lineage(was)[1:]):
            if base.short_name not in kept and any(self.lacks(now, n) for n in self._offer(base)):
                yield Difference(Kind.BASE_REMOVED, base.short_name)
                return

    def _offer(self, base: Named) -> Iterator[str]:
        for member in self.base.members(base):
            is_shown = member.symbol.exported and not self.base.is_hidden(member)
            if is_shown and member.short_name != CONSTRUCTOR:
                yield member.short_name
        for part in base.symbol.shape.parts if self.base.routes_to(base) else ():
            if PUBLIC in part.marks and HIDDEN not in part.marks:
                yield part.name


def gained(old: Shape | Signature, new: Shape | Signature, *marks: str) -> Iterator[Difference]:
    return (Difference(Kind.MARKED, m) for m in marks if m in new.marks and m not in old.marks)


def lost(old: Shape | Signature, new: Shape | Signature, *marks: str) -> Iterator[Difference]:
    return (Difference(Kind.UNMARKED, m) for m in marks if m in old.marks and m not in new.marks)


def other_kind(was: Named, now: Named) -> Difference:
    return Difference(Kind.OTHER_KIND, old=was.symbol.kind, new=now.symbol.kind)


def other_generics(was: Named, now: Named, brackets: str = "<{}>") -> Difference:
    sides = (was.symbol.shape.generics, now.symbol.shape.generics)
    old, new = (brackets.format(", ".join(side)) if side else "" for side in sides)
    if old and new:
        return Difference(Kind.TYPE_PARAMETERS, old=old, new=new)
    return Difference(Kind.TYPE, old=was.short_name + old, new=now.short_name + new)


def _of_parameter(difference: Difference, parameter: Parameter, owner: Signature) -> Difference:
    """One that has no name goes by its position."""
    if difference.kind is Kind.PARAMETER_TYPE and parameter.name in (parameter.annotation, "_"):
        position = next(at for at, each in enumerate(owner.parameters, 1) if each is parameter)
        return replace(difference, kind=Kind.UNNAMED_PARAMETER_TYPE, name=str(position))
    return replace(difference, name=parameter.name)


def _new_result(old: str, new: str) -> Difference:
    kind = Kind.RESULT if old and new else Kind.RESULT_REMOVED if old else Kind.RESULT_ADDED
    return Difference(kind, old=old, new=new)


def _types(signature: Signature) -> str:
    return ", ".join(item.annotation or item.name for item in signature.parameters)
