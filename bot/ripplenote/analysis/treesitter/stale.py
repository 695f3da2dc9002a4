"""Uses that resolved before a change, and that surely fail after it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ripplenote.analysis.change import MODULE, StaleCall, SymbolChange, name_of, path_of, symbol_id
from ripplenote.analysis.staleness import Fate, Gone, Misfit, Usage
from ripplenote.analysis.symbols.pairing import parent_of, short_name
from ripplenote.analysis.treesitter.inventory import CONSTRUCTOR, Facts, Use, word_of
from ripplenote.analysis.treesitter.resolving.files import is_compiled
from ripplenote.analysis.treesitter.resolving.resolver import Resolver
from ripplenote.analysis.treesitter.resolving.targets import Targets
from ripplenote.analysis.treesitter.resolving.values import FOREIGN, MISSING, Module, Named

_MAX_FILES = 3_000
_USAGES: dict[str, Usage] = {"call": "call", "import": "import"}


def find_stale_calls(
    base: Resolver, head: Resolver, symbols: Sequence[SymbolChange]
) -> list[StaleCall]:
    checker = _Checker(base, head, symbols)
    mentions = head.files.mentioning(checker.suspect_words())
    mentions = {**mentions, **head.files.mentioning(_aliases(head, mentions))}
    paths = _compiled_paths(mentions)
    if len(paths) > _MAX_FILES:
        head.files.snapshot.warnings.append(
            f"Only {_MAX_FILES:,} of {len(paths):,} files were checked for stale calls."
        )
    head.files.warn_of_unparsed(paths[:_MAX_FILES])
    words = defaultdict(set)
    for word, holders in mentions.items():
        for path in paths if word == "index" else holders:  # Imported as `.`, it is not spelled.
            words[path].add(word)
    found = {
        call
        for file in head.files.load(paths[:_MAX_FILES])
        for word in words[file.path]
        for use in file.uses_of(word)
        if use.is_checked and head.is_built(file) and (call := checker.check(file, use))
    }
    return sorted(found, key=lambda call: (call.path, call.line, call.callee, repr(call.reason)))


def changed_paths(symbols: Sequence[SymbolChange]) -> list[str]:
    """As they were before the change."""
    return sorted({path_of(item.old_id or item.id) for item in symbols})


def lost_names(base: Resolver, old: Facts, new: Facts | None) -> set[str]:
    """What a file no longer defines or exports."""
    new = new or Facts(old.path)
    lost = (old.symbols.keys() - new.symbols.keys()) | (old.exports.keys() - new.exports.keys())
    for _, term, is_exported in set(old.stars) - set(new.stars):
        lost |= base.names_in(base.evaluate(old, term)) if is_exported else set()
    return lost


def _aliases(head: Resolver, mentions: Mapping[str, Sequence[str]]) -> set[str]:
    """The other names that imports and exports give to the words of `mentions`."""
    paths = _compiled_paths(mentions)
    return {
        name.rpartition(".")[2].strip(":")
        for file in head.files.load(paths[:_MAX_FILES])
        for name, term in (*file.imports.items(), *file.exports.items())
        if word_of(term) in mentions and name not in ("default", "=")
    }


def _compiled_paths(mentions: Mapping[str, Sequence[str]]) -> list[str]:
    return sorted({path for found in mentions.values() for path in found if is_compiled(path)})


class _Checker:
    def __init__(self, base: Resolver, head: Resolver, symbols: Sequence[SymbolChange]) -> None:
        self._base, self._head, self._symbols = base, head, symbols
        self._successors = {item.old_id: item.id for item in symbols if item.old_id}
        self._edited = {s.id for s in symbols if s.change != "cosmetic" and not s.through_member}
        self._resigned = {s.id for s in symbols if s.old_signature not in ("", s.signature)}

    def suspect_words(self) -> Iterator[str]:
        for symbol in self._resigned:
            yield name_of(symbol).removesuffix(f".{CONSTRUCTOR}").rpartition(".")[2]
        for old in self._base.files.load(changed_paths(self._symbols)):
            new = self._head.files.get(old.path)
            lost = lost_names(self._base, old, new)
            yield from (name.rpartition(".")[2] for name in lost if " " not in name)
            if new is None or "default" in lost | {*old.exports}:
                yield from self._base.module_words(old.path)

    def check(self, file: Facts, use: Use) -> StaleCall | None:
        # Asked of the file as it was, or of a new file as if it had been there.
        former = self._base.files.get(file.path) or file
        value = self._head.evaluate(file, use.term)
        if not isinstance(value, Named | Module) and (was := self._renamed(file, former, use)):
            return self._report(file, use, was)
        if value is MISSING or (value is FOREIGN and self._calls_a_lost_import(file, former, use)):
            return self._lost(file, former, use)
        if use.kind == "call" and use.arguments is not None and "'either'" not in repr(use.term):
            return self._misfit(file, former, use, use.arguments)
        return None

    def _renamed(self, file: Facts, former: Facts, use: Use) -> Named | None:
        """The former target of `use`, if its new name would resolve in the very same place."""
        was = self._base.evaluate(former, use.term)
        if not isinstance(was, Named) or not (successor := self._successors.get(was.id)):
            return None
        # An edit around it, such as a new macro, attribute or import, may supply the old name.
        around = parent_of(was.id) if "." in was.name else symbol_id(was.file.path, MODULE)
        if around in self._edited or parent_of(successor) != parent_of(was.id):
            return None
        match use.term:
            case ("member", holder, name) if name == was.short_name:
                now = self._head.evaluate(file, ("member", holder, short_name(successor)))
            case ("name", name, scope) if name == was.short_name and name not in file.imports:
                now = self._head.evaluate(file, ("name", short_name(successor), scope))
            case _:
                return None
        is_there = isinstance(now, Named) and now.id == successor
        return was if is_there and self._head.is_lost_when_renamed(was) else None

    def _calls_a_lost_import(self, file: Facts, former: Facts, use: Use) -> bool:
        if use.kind != "call" or not use.term or use.term[0] != "name":
            return False
        imports = (each for each in file.uses_of(word_of(use.term)) if each.kind == "import")
        missing = (i for i in imports if self._head.evaluate(file, i.term) is MISSING)
        # One that the repository never had is a library's, and may replace a namesake of its own.
        return any(
            i.is_checked and self._base.evaluate(former, i.term) is not MISSING for i in missing
        )

    def _lost(self, file: Facts, former: Facts, use: Use) -> StaleCall | None:
        was = self._base.evaluate(former, use.term)
        if isinstance(was, Module) and use.kind == "import":
            stem = was.key.rpartition("/")[2].partition(".")[0]
            is_now_generated = self._head.files.tree.mentioning([stem], ["*.gitignore"])
            if was.key in self._head.files.tree.blobs or is_now_generated:
                return None
            reason = Gone("import", was.key)
            return StaleCall(file.path, use.line, symbol_id(was.key, MODULE), reason)
        if not isinstance(was, Named) or self._head.may_come_from_elsewhere(was):
            return None
        return self._report(file, use, was)

    def _report(self, file: Facts, use: Use, was: Named) -> StaleCall:
        # As the use spells it, except that a default export goes by its own name if it has one.
        is_default = use.term is not None and use.term[-1] == "default"
        name = was.word if is_default and was.word != "default" else word_of(use.term)
        successor = self._successors.get(was.id, "")
        reason = Gone(_USAGES.get(use.kind, "use"), name, self._fate(was, successor), successor)
        return StaleCall(file.path, use.line, was.id, reason)

    def _fate(self, was: Named, successor: str) -> Fate:
        if successor:
            return "moved" if name_of(successor) == was.name else "renamed"
        file = self._head.files.get(was.file.path)
        return "hidden" if file and was.name in file.symbols else "removed"

    def _misfit(self, file: Facts, former: Facts, use: Use, given: int) -> StaleCall | None:
        head = self._head
        target = Targets(head).declared(file, use)
        was = Targets(self._base).declared(former, use)
        if not target or not was or target.id not in self._resigned:
            return None
        signatures = head.signatures(target)
        if not signatures or not use.term:
            return None
        if use.term[0] == "member" and signatures[0].has_receiver:
            receiver = head.settle(head.evaluate(file, use.term[1]))
            given -= isinstance(receiver, Named)
        did_fit = any(each.takes(given) for each in was.symbol.signatures)
        if not did_fit or any(each.takes(given) for each in signatures):
            return None
        only = signatures[0]
        if len(signatures) > 1:
            reason = Misfit("no overload", (target.word,), given)
        elif given < only.required:
            known = {p.name for each in was.symbol.signatures for p in each.parameters}
            new = [p for p in only.parameters[: only.required] if p.name not in known]
            lacking = (
                new if len(new) == only.required - given else only.parameters[given : only.required]
            )
            reason = Misfit("missing", tuple(p.name for p in lacking))
        else:
            reason = Misfit("extra", (target.word,), given, len(only.parameters))
        return StaleCall(file.path, use.line, target.id, reason)
