"""Errors that existing code did not give before."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.analysis.contracts.comparison import Comparison, changed_lines
from ripplenote.analysis.contracts.errors.new_input import NewInput
from ripplenote.analysis.contracts.errors.sites import new_sites
from ripplenote.analysis.contracts.errors.values import Site
from ripplenote.analysis.contracts.quoting import quoted
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex

_FAILS = Regex(
    r"^\s*(raise|assert|abort)\b|: raise |\bthrow\b|errors\.New\(|Errorf\("
    r"|\bErr\(|bail!|\b[eE]rr[A-Z]\w*$"
)
_IS_SET = Regex(r"(not |!)?(?P<name>\w+)( is( not)? None| [!=]==? (nil|null|undefined))?")
_CHECKS = Regex(r"(?i)_*(check|validate|ensure|verify|assert|require)")
_VALIDATOR = Regex(r"\b(\w+_)?validat(or|es)\b")
_LISTENER = Regex(r"\b(receiver|listens_for)\b")  # Of Django's or SQLAlchemy's events.
_DJANGO_HOOK = Regex(r"\.py::\w+\.(clean|validate)(_\w+)?$")
_PRIVATE = Regex(r"(?:^|\.)_[^\W_]\w*$")
_CONSTRUCTOR = Regex(r"\.(__init__|__new__|__post_init__|constructor)$")


def find_errors(comparison: Comparison) -> Iterator[Contract]:
    novelty, new_input = _Novelty(comparison), NewInput(comparison)
    for symbol, found in new_sites(comparison, _FAILS, _read):
        path, name = path_of(symbol), name_of(symbol)
        if name == MODULE or not novelty.bears_on_old_code(symbol):
            continue
        sites = [site for site in found if not new_input.is_needed_for(symbol, site)]
        sites = [site for site in sites if not _is_a_signal(comparison.head, name, site)]
        told = (
            s if _is_clear(comparison.head, symbol, s) else replace(s, condition="") for s in sites
        )
        details = [d for site in told if (d := _detail(site, name))]
        if not details:
            continue
        sources: tuple[str, ...] = ()
        if novelty.is_validator(symbol):
            from ripplenote.analysis.contracts.errors.heirs import heirs

            inherited, sources = heirs(comparison.head, symbol)
            details += inherited
        shown, unique = _shown(comparison.head, symbol), tuple(dict.fromkeys(details))
        yield Contract("error", shown, "added", path, sites[0].line, False, unique, sources)


def _read(path: str, source: bytes) -> Iterable[Site]:
    if path.endswith(".py"):
        from ripplenote.analysis.contracts.errors import python

        return python.read_errors(path, source)
    from ripplenote.analysis.contracts.errors import others

    return others.read_errors(path, source)


def _is_a_signal(head: Snapshot, name: str, site: Site) -> bool:
    """A private function raises a class of the project's own, which the project catches."""
    if not site.error or not _PRIVATE.search(name):
        return False
    found = head.tree.lines_holding(site.error, ["*.py"])
    text = b"\n".join(row for path in found if head.role(path) == "source" for row in found[path])
    openings = (r"class ", r"except\b[^:\n]*\b")
    return all(
        re.search(rf"(?m)^\s*{opening}{re.escape(site.error)}\b".encode(), text)
        for opening in openings
    )


def _is_clear(head: Snapshot, symbol: str, site: Site) -> bool:
    """A test of whether a local variable is set explains nothing."""
    bare, item = _IS_SET.fullmatch(site.condition), head.definition(symbol)
    return not bare or any(p.name == bare["name"] for p in (item and item.parameters) or ())


def _shown(head: Snapshot, symbol: str) -> str:
    """Users know a constructor by its class, and the builder of a cobra command by the command."""
    path = path_of(symbol)
    if path.endswith(".go") and (language := language_of(path)):
        commands = language.entry_points(head, [symbol])
        if len(commands) == 1:
            return commands[0].label
    return _CONSTRUCTOR.sub("", name_of(symbol))


def _detail(site: Site, name: str) -> Detail | None:
    message = quoted(site.message, name=name, is_prose=True)
    if site.caught:
        is_other = (
            site.error and site.error not in site.caught and "Exception" not in site.caught.split()
        )
        caught = quoted(site.caught, name=name)
        return Detail(Aspect.REPLACES, site.error, caught, message) if is_other else None
    condition = quoted(site.condition, name=name)
    return Detail(Aspect.RAISES, site.error, condition, message) if condition or message else None


class _Novelty:
    """New code fails in new ways, which is no news unless old code now runs it."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._added = {item.id for item in comparison.symbols if item.change == "added"}

    def bears_on_old_code(self, symbol: str) -> bool:
        if symbol not in self._added:
            return True
        owner, _, own = name_of(symbol).rpartition(".")
        if owner and symbol.removesuffix(f".{own}") in self._added:
            return False
        is_check = _CHECKS.match(own) and own in self._newly_called
        item = self._comparison.head.definition(symbol)
        is_listener = item and any(map(_LISTENER.search, item.decorators))
        is_hook = owner and (self.is_validator(symbol) or self._is_override(symbol, own))
        return bool(is_check or is_listener or is_hook)

    def is_validator(self, symbol: str) -> bool:
        item = self._comparison.head.definition(symbol)
        is_django = _DJANGO_HOOK.search(symbol) and self._is_form(symbol)
        return bool(is_django or (item and any(map(_VALIDATOR.search, item.decorators))))

    def _is_override(self, symbol: str, own: str) -> bool:
        head = self._comparison.head
        rows = (head.tree.read(path_of(symbol)) or b"").split(b"\n")
        item, calls = head.definition(symbol), (f"super().{own}(", f"super.{own}(")
        body = b"".join(rows[item.line - 1 : item.end_line]) if item else b""
        return any(call.encode() in body for call in calls)

    def _is_form(self, symbol: str) -> bool:
        owner = self._comparison.head.definition(symbol.rpartition(".")[0])
        return bool(owner and re.search(r"(Form|Model|Serializer)\b", " ".join(owner.bases)))

    @cached_property
    def _newly_called(self) -> set[str]:
        """The names that functions which were there before now call, and no removed line did."""
        spans = [s for s in self._comparison.symbols if s.change in ("modified", "signature")]
        called: set[str] = set()
        for file in self._comparison.code():
            own = [
                s for s in spans if path_of(s.id) == file.path and s.kind in ("function", "method")
            ]
            rows = (
                self._comparison.texts(file)[1].decode(errors="replace").split("\n") if own else []
            )
            fresh = {line.strip() for line in changed_lines(file, "+")}
            lines = (row for s in own for row in rows[s.line : s.end_line] if row.strip() in fresh)
            called.update(re.findall(r"(\w+)\(", "\n".join(lines)))
        return called
