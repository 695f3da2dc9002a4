"""The Python files of one revision, each parsed at most once and only when asked for."""

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, KeysView
from contextlib import suppress
from weakref import WeakValueDictionary

from ripplenote.analysis.parallel import SharedBatch
from ripplenote.analysis.python.calls.locating.units import Units
from ripplenote.analysis.python.calls.locating.words import (
    ScannedFiles,
    StoredIndex,
    attribute,
    plain,
    words_in,
)
from ripplenote.analysis.python.calls.reading import storing
from ripplenote.analysis.python.calls.reading import terms as t
from ripplenote.analysis.python.calls.reading.inventory import Module
from ripplenote.analysis.python.calls.reading.statements import (
    read_encoded,
    read_module,
    sketch_module,
)
from ripplenote.analysis.python.imports import ImportFinder
from ripplenote.analysis.python.parsing import parse_shared
from ripplenote.analysis.python.unresolved import UnresolvedImports
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.text import some_names

# What parses depends on the Python version.
_KEY = f"python-calls:{storing.FORMAT_VERSION}:{sys.version_info.minor}"
_WARM_BATCH = 5_000  # Files whose source is held at once.
# The two sides of a change have most blobs in common.
_WORDS_BY_BLOB: WeakValueDictionary[str, set[bytes]] = WeakValueDictionary()


class Project:
    def __init__(self, snapshot: Snapshot) -> None:
        self.tree = snapshot.tree
        self.imports = snapshot.view(ImportFinder)
        self._unresolved = UnresolvedImports(snapshot)
        self.units = Units(self.tree, snapshot.facts, self.imports)
        self._store = snapshot.facts
        self._warnings = snapshot.warnings
        self._reported = snapshot.reported
        self._unread: set[str] = set()
        self._unread_warning = ""
        self._modules: dict[str, Module] = {}
        self._sizes: dict[str, int] = {}
        self._index = StoredIndex(snapshot.facts)
        self._indexed: dict[str, list[str]] = defaultdict(list)  # Paths by blob.
        self._scanned: dict[str, ScannedFiles] = {}  # By unit.
        self._mentions: dict[tuple[bytes, frozenset[str]], frozenset[str]] = {}

    def warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.append(warning)

    def size_of(self, paths: set[str]) -> int:
        if unsized := {path for path in paths if path not in self._sizes}:
            # One question to git covers all that a later search is likely to ask about.
            unsized.update(
                path for unit in self._scanned for path in self.units.files.get(unit, ())
            )
            unsized -= self._sizes.keys()
            self._sizes |= dict.fromkeys(unsized, 0) | self.tree.sizes(unsized)
        return sum(self._sizes[path] for path in paths)

    @property
    def read_paths(self) -> KeysView[str]:
        return self._modules.keys()

    def module(self, path: str) -> Module:
        return self._modules.get(path) or self.modules([path])[0]

    def modules(self, paths: Iterable[str]) -> list[Module]:
        """In the order of their paths.

        Only `warm` stores facts: a search needs too little of a file to pay for reading all of it.
        """
        paths = sorted(paths)
        if keys := {path: self._key(path) for path in paths if path not in self._modules}:
            stored = self._store.get(keys.values())
            for path, key in keys.items():
                if key in stored:
                    self._modules[path] = storing.decode(path, stored[key])
            for path, source in self.tree.read_many(p for p in keys if p not in self._modules):
                if path in self._reported:  # A changed file, which is parsed already.
                    self._modules[path] = read_module(path, source)
                else:
                    self._modules[path] = sketch_module(path, source, self._notice_problems)
            for path in keys:
                self._notice_problems(self._modules[path])
        return [self._modules[path] for path in paths]

    def syntax_of(self, module: Module) -> ast.Module | None:
        """None, with a warning, if it does not parse, as a body that is yet unread may not."""
        if not module.is_unread:
            with suppress(SyntaxError):
                return parse_shared(self.tree.read(module.path) or b"")
            module.whole()
        return None

    def whole_modules(self) -> list[Module]:
        """Every file, read to its end and stored."""
        for module in self._store_missing(self.imports.files - self._modules.keys()):
            self._modules[module.path] = module
            self._notice_problems(module)
        return [module.whole() for module in self.modules(self.imports.files)]

    def _key(self, path: str) -> str:
        return f"{_KEY}:{self.tree.blobs[path]}"

    def _store_missing(self, paths: Collection[str]) -> Iterator[Module]:
        """Gives those that this process has read itself, which need no decoding."""
        stored = self._store.get(map(self._key, paths)).keys()
        missing = sorted(path for path in paths if self._key(path) not in stored)
        for start in range(0, len(missing), _WARM_BATCH):
            batch = SharedBatch(read_encoded, self.tree.read_many(missing[start:][:_WARM_BATCH]))
            texts = {}
            for path, source in batch.left:
                module = read_module(path, source)
                texts[path] = storing.encode(module)
                yield module
            texts.update(batch.results())
            self._store.put({self._key(path): text for path, text in texts.items()})

    def _notice_problems(self, module: Module) -> None:
        if module.is_unread and module.path not in self._reported:
            self._warn_unread(module.path)
        for _, _, term, flags in module.uses_so_far():
            if type(term) is t.Import and not flags and term.name is None:
                self._unresolved.notice(module.path, term.module, term.level)

    def _warn_unread(self, path: str) -> None:
        """One warning names them all."""
        if self._unread_warning in self._warnings:
            self._warnings.remove(self._unread_warning)
        self._unread.add(path)
        names = some_names(sorted(self._unread))
        self._unread_warning = f"Calls in {names} are unknown: not valid Python, or over 2 MB."
        self.warn(self._unread_warning)

    def mentioning(self, word: bytes, units: frozenset[str]) -> frozenset[str]:
        """The paths in `units` of the files that hold `word`."""
        if (word, units) not in self._mentions:
            self._scan(units)
            found = [path for unit in units for path in self._scanned[unit].holding(word)]
            blobs = self._index.holding(word)
            if blobs is None:
                self._reopen_index(ignored=True)
                return self.mentioning(word, units)
            indexed = (path for blob in blobs for path in self._indexed.get(blob, ()))
            found += (path for path in indexed if self.units.of(path) in units)
            self._mentions[word, units] = frozenset(found)
        return self._mentions[word, units]

    def naming(self, name: str, units: frozenset[str]) -> frozenset[str]:
        """The files that hold `name`, bare, after a dot or at the start of a string."""
        return self.mentioning(plain(name), units) | self.mentioning(attribute(name), units)

    def _scan(self, units: frozenset[str]) -> None:
        """Read the words of those files in `units` that the stored index lacks."""
        blobs, missing = self.tree.blobs, []
        for unit in units - self._scanned.keys():
            self._scanned[unit] = ScannedFiles()
            for path in self.units.files.get(unit, ()):
                if blobs[path] in self._index.blobs:
                    self._indexed[blobs[path]].append(path)
                elif (words := _WORDS_BY_BLOB.get(blobs[path])) is not None:
                    self._scanned[unit].words[path] = words
                else:
                    missing.append(path)
        for path, source in self.tree.read_many(missing):
            words = _WORDS_BY_BLOB[blobs[path]] = words_in(source)
            self._scanned[self.units.of(path)].words[path] = words
            self._sizes[path] = len(source)

    def _reopen_index(self, *, ignored: bool) -> None:
        self._index = StoredIndex(self._store, ignored=ignored)
        self._indexed.clear()
        self._scanned.clear()

    def warm(self) -> None:
        blobs = self.tree.blobs
        paths: Collection[str] = {blobs[path]: path for path in sorted(self.imports.files)}.values()
        for _ in self._store_missing(paths):
            pass
        if self._index.blobs != {blobs[path] for path in paths}:
            sources = self.tree.read_many(paths)
            self._index.replace((blobs[path], words_in(source)) for path, source in sources)
            self._reopen_index(ignored=False)
        if len(self.units.files) > 1:
            self.units.read_imports()
