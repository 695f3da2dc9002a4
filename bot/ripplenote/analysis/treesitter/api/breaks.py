"""Follows each route to a changed symbol, and asks the language's rules what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ripplenote.analysis.change import MODULE, Break, SymbolChange, name_of, path_of, symbol_id
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.roles import role_of
from ripplenote.analysis.treesitter.api.rules import Rules
from ripplenote.analysis.treesitter.api.surface import Route
from ripplenote.analysis.treesitter.inventory import Facts
from ripplenote.analysis.treesitter.reading.open_files import TOO_DEEP
from ripplenote.analysis.treesitter.resolving.values import (
    FOREIGN,
    MISSING,
    Module,
    Named,
    Value,
    named,
)
from ripplenote.analysis.treesitter.stale import changed_paths, lost_names
from ripplenote.text import some_names


def find_breaks(rules: Rules, symbols: Sequence[SymbolChange]) -> list[Break]:
    comparison = _Comparison(rules, symbols)
    found: list[Break] = []
    paths = changed_paths([item for item in symbols if not _is_only_a_body(rules, item)])
    for old in rules.base.files.load(path for path in paths if role_of(path) == "source"):
        new = rules.head.files.get(old.path)
        sides = [old, new] if new else [old]
        breaks = [] if any(side.problem for side in sides) else list(comparison.of_file(old, new))
        # Symbols are read on demand, so this may show only during the comparison.
        if any(side.problem == TOO_DEEP for side in sides):
            warning = f"The API of {some_names([old.path])} was not compared: it is {TOO_DEEP}."
            rules.head.files.snapshot.warnings.append(warning)
        else:
            found += breaks
    distinct: dict[tuple[str, Difference], Break] = {}
    for item in sorted(found, key=lambda item: not item.promised):
        distinct.setdefault((item.id, item.difference), item)
    return list(distinct.values())


def _is_only_a_body(rules: Rules, symbol: SymbolChange) -> bool:
    """In Go and Java, a function's signature says all that its users can rely on."""
    if not path_of(symbol.id).endswith((".go", ".java")) or symbol.old_id:
        return False
    if symbol.through_member or (symbol.change, symbol.kind) == ("added", "function"):
        return True
    old, new = (side.files.snapshot.definition(symbol.id) for side in (rules.base, rules.head))
    is_edit = symbol.change == "modified" and symbol.kind in ("function", "method")
    return bool(is_edit and old and new and old.decorators == new.decorators)


class _Comparison:
    def __init__(self, rules: Rules, symbols: Sequence[SymbolChange]) -> None:
        self._rules, self._base, self._head = rules, rules.base, rules.head
        self._successors = {item.old_id: item.id for item in symbols if item.old_id}
        self._edited = {s.old_id or s.id for s in symbols if s.change not in ("added", "cosmetic")}

    def of_file(self, old: Facts, new: Facts | None) -> Iterator[Break]:
        base = self._base
        if not base.doors(old):
            return
        edited = [was for n in old.symbols if (was := named(old, n)) and was.id in self._edited]
        unnamed = (was for was in edited if was.symbol.shape.parts and not base.routes_to(was))
        heirs = [heir for was in unnamed for heir in base.heirs(was)]
        for was in dict.fromkeys([*edited, *heirs, *self._rules.also_affected(old, new)]):
            for route in base.routes_to(was):
                yield from self._compare(was, route)
        # A definition that stays as it was can still be dropped from a list of exports.
        names = lost_names(base.resolver, old, new) - {was.name for was in edited}
        for key in sorted(names | self._rules.altered_exports(old, new or old)):
            scope, _, name = key.rpartition(".")
            for door in base.doors(old):
                if not scope or door.door == Module(old.path, scope):
                    yield from self._compare_export(door, name)

    def _compare_export(self, door: Route, name: str) -> Iterator[Break]:
        was = self._base.resolver.module_member(door.door, name)
        route = self._base.enter(door, name) if isinstance(was, Named | Module) else None
        if route and isinstance(was, Named):
            yield from self._compare(was, route)
        elif route and isinstance(was, Module):
            holder, now = self._follow(route)
            is_shut = isinstance(holder, Module) and not self._head.exposes(holder, name)
            if now is MISSING or (isinstance(now, Module) and is_shut):
                is_kept = (
                    now is not MISSING if was.scope else was.key in self._head.files.tree.blobs
                )
                gone = Difference(Kind.HIDDEN if is_kept else Kind.REMOVED)
                place = symbol_id(was.key, was.scope or MODULE)
                yield Break(place, gone, route.shown, promised=route.promised)

    def _follow(self, route: Route) -> tuple[Value, Value]:
        """What holds the last name at the head, and what that name is."""
        holder: Value = None
        value: Value = self._head.reopen(route.door, route.label)
        for name in route.names:
            holder, value = value, self._head.resolver.member(value, name)
        return holder, value

    def _compare(self, was: Named, route: Route) -> Iterator[Break]:
        if was.symbol.kind == "mod":
            yield from self._compare_export(replace(route, names=()), route.names[0])
            return
        holder, now = self._follow(route)
        is_top = len(route.names) == 1
        is_gone = now is FOREIGN and isinstance(holder, Named) and self._was_own(was, holder)
        if is_gone or now is MISSING or (is_top and holder is MISSING):
            if self._rules.is_missed(was):
                yield self._lost(was, route)
        elif isinstance(now, Named):
            for difference, promised in self._differences(was, now, route, holder):
                yield Break(now.id, difference, route.shown, promised=promised and route.promised)

    def _differences(
        self, was: Named, now: Named, route: Route, holder: Value
    ) -> Iterator[tuple[Difference, bool]]:
        rules = self._rules
        if isinstance(holder, Module):
            is_exposed = self._head.exposes(holder, route.names[0])
        else:
            is_exposed = now.symbol.exported or now.symbol.overrides
        if not is_exposed:
            yield Difference(Kind.HIDDEN), True
            return
        whole = [*rules.of_export(route, holder, now)] if isinstance(holder, Module) else []
        whole += rules.of_declaration(was, now)
        if replaced := [each for each in whole if each.kind is Kind.OTHER_KIND]:
            yield replaced[0], True  # All else follows from that.
            return
        whole += [*rules.of_signatures(was, now), *rules.of_obligations(was, now)]
        yield from ((difference, True) for difference in whole)
        yield from rules.of_parts(was, now)

    def _was_own(self, was: Named, holder: Named) -> bool:
        """Whether no base from outside the repository is likely to supply a removed member."""
        owner, head = self._base.resolver.owner_of(was), self._head.resolver
        is_same = owner and owner.symbol.bases == holder.symbol.bases and not holder.symbol.is_open
        is_new = not was.symbol.overrides and was.short_name not in head.common_methods
        return bool(head.marks_overrides and is_same and is_new)

    def _lost(self, was: Named, route: Route) -> Break:
        difference, instead = self._fate(was, route)
        return Break(was.id, difference, route.shown, instead, promised=route.promised)

    def _fate(self, was: Named, route: Route) -> tuple[Difference, str]:
        """With the name to use now, if there is one."""
        successor = self._successors.get(was.id)
        file = self._head.files.get(path_of(successor or was.id))
        now = named(file, name_of(successor or was.id)) if file else None
        if now is None:
            return Difference(Kind.REMOVED), ""
        others = [each for each in self._head.routes_to(now) if each.promised >= route.promised]
        if now.short_name != was.short_name:
            return Difference(Kind.RENAMED, new=now.name), now.name if others else ""
        instead = others[0].shown if others and others[0].shown != route.shown else ""
        if successor and others:
            return Difference(Kind.MOVED, new=now.file.path), instead
        return Difference(Kind.UNEXPORTED, route.label), instead
