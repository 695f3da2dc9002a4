"""How TypeScript and JavaScript modules find each other."""

import posixpath
from functools import cache

from ripplenote.analysis.treesitter.inventory import Facts, Signature
from ripplenote.analysis.treesitter.resolving.files import Files
from ripplenote.analysis.treesitter.resolving.resolver import Resolver, words
from ripplenote.analysis.treesitter.resolving.values import (
    FOREIGN,
    MISSING,
    Module,
    Named,
    Value,
    named,
)
from ripplenote.analysis.treesitter.typescript.dialect import TYPED, UNTYPED, is_typed
from ripplenote.analysis.treesitter.typescript.exports import WHOLE
from ripplenote.analysis.treesitter.typescript.packages import Packages
from ripplenote.regex import Regex

# What a file may stop defining because its runtime or its test runner provides it.
_GLOBALS = words("""
    __dirname __filename require process global globalThis window document console fetch crypto
    performance navigator location self name event status origin open close stop print alert
    setTimeout clearTimeout setInterval clearInterval setImmediate queueMicrotask structuredClone
    requestAnimationFrame atob btoa escape unescape isNaN isFinite parseInt parseFloat
    expect test it describe assert vi jest before after beforeEach afterEach beforeAll afterAll
""")
_HANDS_ON = Regex(r"export(s\b|\s*(type\s*)?[*=/])")
_ERROR = ("new", ("name", "Error", ""))
# What every object has, and what every `Error` has.
_INHERITED = words("toString valueOf constructor")
_OF_ERRORS = words("name message stack cause captureStackTrace isError")


class TypeScriptResolver(Resolver):
    common_methods = words("""
        add all append apply assign at bind call catch clear clone close concat create debug delete
        emit end entries error every exec fill filter finally find flat forEach from get has
        hasOwnProperty includes indexOf info join json keys listen log map match next off on once
        open parse pipe pop push read reduce reject remove replace resolve run send set shift slice
        some sort splice split start stop test text then toJSON toString trim unshift update values
        warn write addEventListener removeEventListener
    """)
    unwrapping = words("get find pop shift at")
    preserving = words("filter slice sort concat reverse values toSorted")

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self.packages = Packages(files)
        self._searching: set[tuple[Module, str]] = set()
        self._handed_out: dict[Facts, str] = {}
        self._plain_source = cache(self._read_if_plain)

    def lookup(self, file: Facts, name: str, scope: str) -> Value:
        is_global = name in _GLOBALS or (name[:1].isupper() and not name.isupper())
        return named(file, name) or (FOREIGN if is_global or file.is_open else MISSING)

    def module(self, file: Facts, specifier: str) -> Value:
        if path := self.packages.find(file.path, specifier):
            return Module(path)
        return MISSING if specifier.startswith((".", "@/", "~/")) else FOREIGN

    def module_member(self, module: Module, name: str) -> Value:
        file = self.files.get(module.key)
        if file is None:
            return FOREIGN
        if name in file.exports:
            found = self.evaluate(file, file.exports[name])
            # A broken re-export is reported where it is written, and not at each use.
            return FOREIGN if found is MISSING else found
        if WHOLE in file.exports:
            whole = self.evaluate(file, file.exports[WHOLE])
            found = whole if name == "default" else self.member(whole, name)
            return None if found is MISSING else found
        if name == "default":
            is_module = any(item.exported for item in file.symbols.values()) and is_typed(file.path)
            return MISSING if is_module and not file.is_open else module
        return self._starred(module, file, name)

    def _starred(self, module: Module, file: Facts, name: str) -> Value:
        found: Value = None if file.is_open else MISSING
        if (module, name) in self._searching:
            return found
        self._searching.add((module, name))
        for _, term, _ in file.stars:
            source = self.evaluate(file, term)
            if isinstance(source, Module) and not self._may_export(source.key, name):
                continue
            member = self.module_member(source, name) if isinstance(source, Module) else None
            if isinstance(member, Named | Module):
                found = member
                break
            if member is not MISSING:
                found = None
        self._searching.discard((module, name))
        return found

    def _may_export(self, path: str, name: str) -> bool:
        """False saves parsing a file that neither spells `name` nor hands on another's names."""
        source = self._plain_source(path)
        return source is None or name in source

    def _read_if_plain(self, path: str) -> str | None:
        source = self.files.text(path) if path.endswith((*TYPED, *UNTYPED)) else ""
        return source if source and not _HANDS_ON.search(source) else None

    def signatures(self, function: Named) -> list[Signature]:
        """In JavaScript every argument may be left out."""
        return function.symbol.signatures if is_typed(function.file.path) else []

    def bases(self, owner: Named) -> list[Value]:
        found = zip(owner.symbol.bases, super().bases(owner), strict=True)
        return [base for term, base in found if base is not FOREIGN or term != _ERROR]

    def is_closed(self, owner: Named, name: str) -> bool:
        is_declared = owner.symbol.kind in ("class", "interface", "enum", "namespace")
        is_error = _ERROR in owner.symbol.bases
        is_inherited = name in _INHERITED or (is_error and name in _OF_ERRORS)
        return is_declared and not is_inherited and super().is_closed(owner, name)

    def may_come_from_elsewhere(self, former: Named) -> bool:
        """A subtype after a type guard, a merged declaration, or a global."""
        word = former.short_name
        for file in self.files.load(self.files.mentioning([word])[word]):
            for name, symbol in file.symbols.items():
                if "." in former.name and word in symbol.fields:
                    return True
                if file.path.endswith(".d.ts") and name == word and not symbol.exported:
                    return True
        owner = former.name.rpartition(".")[0]
        others = (self.owner_of(each) for each in self.files.defining(word) or () if owner)
        bases = (base for other in others if other for base in self.lineage(other)[1:])
        is_script = not (former.file.exports or is_typed(former.file.path))
        return is_script or any(base and base.name == owner for base in bases)

    def can_see(self, target: Named, path: str) -> bool:
        file = target.file
        if path == file.path or target.symbol.exported:
            return True
        # It can still leave the file inside an object, or as what a function returns.
        if file not in self._handed_out:
            terms = [*file.exports.values(), *(item.value for item in file.symbols.values())]
            self._handed_out[file] = repr(terms)
        spellings = (repr(("own", target.name)), repr(("name", target.name, "")))
        return any(each in self._handed_out[file] for each in spellings)

    def module_words(self, path: str) -> set[str]:
        folder, name = posixpath.split(path)
        stem = name.partition(".")[0]
        found = {stem, posixpath.basename(folder)} if stem == "index" else {stem}
        labels = self.packages.entries(path)
        return {*found, posixpath.basename(labels.get(path, ""))} - {""}
