"""One language's files at one revision, read only when asked for."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial

from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.treesitter.inventory import (
    FORMAT_VERSION,
    Facts,
    decode_facts,
    encode_facts,
)
from ripplenote.analysis.treesitter.resolving.values import Named
from ripplenote.git.repository import decode_path
from ripplenote.regex import Regex, whole_word
from ripplenote.text import decode, some_names

_MAX_DEFINING_FILES = 200
# git passes over the files for each word, so for more, or a second search, they are read once.
_FEW_WORDS = 6
_MANY_WORDS = 100  # From here, an index of every word is quicker still.
_WORD = Regex(rb"\w+")
_ONLY_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
_MAX_FILES_IN_MEMORY = 20_000
_FIXTURES = ("/testdata/", "/fixtures/", "/__fixtures__/", "/resources/", "/ui/", "/fail/")
# Up to here, files stay parsed and are read only in part. Later ones are read whole.
_MAX_OPEN_BYTES = 2_400_000
_MINIFIED_LINE = 500  # Bytes in the average line.


class Files:
    def __init__(
        self,
        snapshot: Snapshot,
        extensions: tuple[str, ...],
        read: Callable[[str, bytes, bool], Facts],
    ) -> None:
        self.snapshot, self.tree = snapshot, snapshot.tree
        self._extensions, self._read = extensions, read
        self._facts: dict[str, Facts] = {}
        self._mentions: dict[str, list[str]] = {}
        self._defining: dict[str, list[Named] | None] = {}
        self._has_all = False
        self._wants_whole = False
        self._opened_bytes = 0

    @cached_property
    def paths(self) -> list[str]:
        return [path for path in self.tree.blobs if path.endswith(self._extensions)]

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.paths:
            found[posixpath.dirname(path)].append(path)
        return dict(found)

    def get(self, path: str) -> Facts | None:
        return self._facts.get(path) or next(iter(self.load([path])), None)

    def load(self, paths: Iterable[str]) -> list[Facts]:
        blobs = self.tree.blobs
        wanted = [path for path in paths if path in blobs and path.endswith(self._extensions)]
        keys = {path: _key(path, blobs[path]) for path in wanted if path not in self._facts}
        stored = self.snapshot.facts.get(keys.values()) if keys else {}
        for path, key in keys.items():
            reopen = cache(partial(self._reopen, path))
            facts = decode_facts(path, stored[key], reopen) if key in stored else None
            if facts and not (facts.rest and self._wants_whole):
                self._facts[path] = facts
        fresh = {}
        for path, source in self.tree.read_many(p for p in keys if p not in self._facts):
            if len(source) > self.snapshot.settings.max_file_bytes:
                self._facts[path] = Facts(path, is_open=True, problem="it is too large")
            elif len(source) > _MINIFIED_LINE * (source.count(b"\n") + 20):
                self._facts[path] = Facts(path, is_open=True)
            else:
                self._facts[path] = facts = self._open(path, source)
                if not facts.rest:
                    fresh[keys[path]] = encode_facts(facts)
        if fresh:
            self.snapshot.facts.put(fresh)
        return [self._facts[path] for path in wanted]

    def _open(self, path: str, source: bytes) -> Facts:
        self._opened_bytes += len(source)
        if self._wants_whole or self._opened_bytes > _MAX_OPEN_BYTES:
            return self._read(path, source, True)
        self._save_later(path)
        return self._read(path, source, False)

    def _reopen(self, path: str) -> Facts:
        self._save_later(path)
        return self._open(path, self.tree.read(path) or b"")

    def _save_later(self, path: str) -> None:
        key = _key(path, self.tree.blobs[path])
        self.snapshot.unsaved[key] = lambda: encode_facts(self._facts[path])

    def load_all(self) -> list[Facts]:
        """The project's own files. After this, no search needs git."""
        self._wants_whole = True
        found = self.load(filter(_is_own, self.paths))
        if not self._has_all:
            self._has_all = True
            self._mentions = {}
            for file in found:
                terms = (*file.symbols, *file.imports, *file.exports, *file.all_uses())
                for word in {name.rpartition(".")[2] for name in terms}:
                    self._mentions.setdefault(word, []).append(file.path)
        return found

    def mentioning(self, words: Iterable[str]) -> dict[str, list[str]]:
        """The project's own files that hold each word."""
        wanted = sorted(set(words))
        if not self._has_all and (fresh := [w for w in wanted if w and w not in self._mentions]):
            self._search(fresh)
        return {word: self._mentions.get(word, []) for word in wanted}

    def warn_of_unparsed(self, paths: Iterable[str]) -> None:
        """For files that mention what is sought. Each is named once."""
        reported = self.snapshot.reported
        broken = [file.path for file in self.load(paths) if file.problem]
        if fresh := [path for path in broken if is_compiled(path) and path not in reported]:
            reported.update(fresh)
            self.snapshot.warnings.append(
                f"Calls in {some_names(fresh)} were not checked: unsupported syntax, or too large."
            )

    def defining(self, word: str) -> list[Named] | None:
        """Every symbol of that short name. None when the word is too common to check."""
        if word not in self._defining:
            paths = self.mentioning([word])[word]
            self._defining[word] = None
            if len(paths) <= _MAX_DEFINING_FILES:
                self._defining[word] = [
                    Named(file, name, symbol)
                    for file in self.load(paths)
                    for name, symbol in file.symbols.items()
                    if name == word or name.endswith(f".{word}")
                ]
        return self._defining[word]

    def text(self, path: str) -> str:
        return decode(self.tree.read(path) or b"")

    def nearest(self, path: str, *names: str) -> str | None:
        """The closest file with one of `names`, in the folder of `path` or above it."""
        while path:
            path = posixpath.dirname(path)
            for name in names:
                if (found := posixpath.join(path, name)) in self.tree.blobs:
                    return found
        return None

    def called(self, name: str) -> list[str]:
        """The project's own files of that name, in any folder."""
        return [p for p in self.tree.blobs if f"/{p}".endswith(f"/{name}") and _is_own(p)]

    def _search(self, words: Sequence[str]) -> None:
        is_few = not self._mentions and len(words) <= _FEW_WORDS
        if is_few or len(self.paths) > _MAX_FILES_IN_MEMORY:
            self._search_with_git(words)
            return
        for word in words:
            spelled = word.encode(errors="replace")
            if len(self._mentions) + len(words) > _MANY_WORDS and _WORD.fullmatch(spelled):
                self._mentions[word] = self._paths_by_word.get(spelled, [])
                continue
            whole = whole_word(word)
            self._mentions[word] = [
                path for path, data in self._sources if spelled in data and whole.search(data)
            ]

    @cached_property
    def _paths_by_word(self) -> dict[bytes, list[str]]:
        found = defaultdict(list)
        for path, data in self._sources:
            for word in set(data.translate(_ONLY_WORDS).split()):
                found[word].append(path)
        return found

    @cached_property
    def _sources(self) -> list[tuple[str, bytes]]:
        limit = self.snapshot.settings.max_file_bytes
        found = self.tree.read_many(filter(_is_own, self.paths))
        return [(path, data) for path, data in found if len(data) <= limit or is_compiled(path)]

    def _search_with_git(self, words: Sequence[str]) -> None:
        layout = ("-z", "-I", "-o", "--no-color", "--no-line-number", "--no-column")
        globs = [f"*{extension}" for extension in self._extensions]
        command = ("grep", *layout, "-F", "-w", "-f", "-", self.tree.rev, "--", *globs)
        found = self.tree.repo.run(*command, stdin="\n".join(words).encode(), ok=(0, 1))
        self._mentions |= {word: [] for word in words}
        for row in dict.fromkeys(found.split(b"\n")):
            place, _, word = decode_path(row).partition("\0")
            if word in self._mentions and _is_own(path := place.partition(":")[2]):
                self._mentions[word].append(path)


def is_compiled(path: str) -> bool:
    """Whether it is code that must work, unlike the inputs of a parser's tests."""
    role = role_of(path)
    is_input = role == "test" and any(folder in f"/{path}" for folder in _FIXTURES)
    return role not in MECHANICAL and not is_input


def _is_own(path: str) -> bool:
    return role_of(path) != "vendored" and "/dist/" not in f"/{path}"


def _key(path: str, blob: str) -> str:
    return f"facts:{FORMAT_VERSION}:{posixpath.splitext(path)[1]}:{blob}"
