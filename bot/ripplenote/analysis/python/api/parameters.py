"""The ways in which a call that fitted one parameter list no longer fits another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ripplenote.analysis.outline import VARIADIC, Parameter
from ripplenote.analysis.symbols.details import is_rename

_POSITIONAL = ("positional", "either")


@dataclass(frozen=True, slots=True)
class Finding:
    reason: str
    advice: str = ""


def parameter_breaks(
    old: Sequence[Parameter], new: Sequence[Parameter], same_default: Callable[[str, str], bool]
) -> list[Finding]:
    return list(_Comparison(old, new, same_default).findings())


class _Side:
    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.named = {item.name: item for item in parameters if item.kind not in VARIADIC}
        self.order = [item.name for item in parameters if item.kind in _POSITIONAL]
        self.variadic = {item.kind: item.name for item in parameters if item.kind in VARIADIC}

    def position(self, name: str) -> int | None:
        return self.order.index(name) if name in self.order else None


class _Comparison:
    def __init__(
        self,
        old: Sequence[Parameter],
        new: Sequence[Parameter],
        same_default: Callable[[str, str], bool],
    ) -> None:
        self._old, self._new = _Side(old), _Side(new)
        self._same_default = same_default
        # The new name of each old parameter that is still there.
        self._successors = {name: name for name in self._old.named if name in self._new.named}
        for was, now in zip(self._old.order, self._new.order, strict=False):
            if was not in self._new.named and now not in self._old.named:
                self._successors[was] = now

    def findings(self) -> Iterator[Finding]:
        # A parameter that goes, or arrives as required, shifts the others: one finding says it all.
        causes = [*self._removed(), *self._added()]
        yield from causes
        if not causes:
            yield from self._moved()
        for name, successor in self._successors.items():
            yield from self._altered(self._old.named[name], self._new.named[successor])

    def _removed(self) -> Iterator[Finding]:
        for name, item in self._old.named.items():
            if name in self._successors or (name.startswith("_") and item.default is not None):
                continue
            by_keyword = item.kind == "positional" or "keywords" in self._new.variadic
            by_position = item.kind == "keyword" or "rest" in self._new.variadic
            if not (by_keyword and by_position):
                yield Finding(f"no longer takes the parameter `{name}`", f"Stop passing `{name}`.")
        # A catch-all that gives way to named parameters usually spells out what it accepted.
        if self._new.named.keys() <= set(self._successors.values()):
            for kind, name in self._old.variadic.items():
                if kind not in self._new.variadic:
                    yield Finding(f"no longer takes `{VARIADIC[kind]}{name}`")

    def _added(self) -> Iterator[Finding]:
        for name, item in self._new.named.items():
            catch_all = "keywords" if item.kind == "keyword" else "rest"
            is_new = name not in self._successors.values()
            is_spelt_out = len(self._old.variadic) == 2 or catch_all not in self._new.variadic
            was_forwarded = catch_all in self._old.variadic and is_spelt_out
            if is_new and item.default is None and not was_forwarded:
                yield Finding(f"has a new required parameter, `{name}`", f"Pass `{name}`.")

    def _moved(self) -> Iterator[Finding]:
        for name, successor in self._successors.items():
            before, after = self._old.position(name), self._new.position(successor)
            if before is not None and after is not None and before != after and name[0] != "_":
                yield Finding(
                    f"takes `{name}` at position {after + 1}, not {before + 1}",
                    "Pass it, and those after it, by keyword.",
                )
                return

    def _altered(self, was: Parameter, now: Parameter) -> Iterator[Finding]:
        name = was.name
        by_name = was.kind != "positional" and not name.startswith("_")
        has_shim = "keywords" in self._new.variadic
        if by_name and now.name != name and not (has_shim and now.default is not None):
            if is_rename(was, now):
                reason = f"has its parameter `{name}` renamed to `{now.name}`"
                yield Finding(reason, f"Write `{now.name}=` for `{name}=`.")
            else:
                reason = f"no longer takes the parameter `{name}`; `{now.name}` has its position"
                yield Finding(reason, f"Stop passing `{name}`.")
                return
        elif by_name and now.kind == "positional" and not has_shim:
            yield Finding(f"takes `{name}` by position only", f"Drop `{name}=` from calls.")
        elif was.kind in _POSITIONAL and now.kind == "keyword" and not self._absorbs_positions():
            yield Finding(f"takes `{name}` by keyword only", f"Pass it as `{name}=`.")
        if was.default is not None and now.default is None:
            yield Finding(f"now requires the parameter `{now.name}`", f"Pass `{now.name}`.")
        elif was.default and now.default and not self._same_default(was.default, now.default):
            yield Finding(
                f"has a new default for `{now.name}`: `{now.default}`, was `{was.default}`",
                f"Pass `{now.name}={was.default}` to keep the old behaviour.",
            )

    def _absorbs_positions(self) -> bool:
        """A new `*args` before newly keyword-only parameters is how positions are deprecated."""
        return "rest" in self._new.variadic and "rest" not in self._old.variadic
