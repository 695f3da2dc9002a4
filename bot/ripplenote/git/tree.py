"""The files of one revision."""

import re
import stat
import threading
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import IO
from weakref import WeakKeyDictionary

from ripplenote.git.repository import HASH, GitError, Repository, decode_path, failure
from ripplenote.regex import Regex

_Listing = tuple[dict[str, str], set[str]]  # Regular files with their hashes, and links.
_Entry = tuple[int, str]  # A mode and a hash.
_ABSENT = (0, "")

# Several parts of one command each open the same revisions.
_RECENT: WeakKeyDictionary[Repository, dict[str, _Listing]] = WeakKeyDictionary()
_KEPT_LISTINGS = 6
_FEW_FILES = 40
_GREP_ROW = Regex(rb"([^\0]*)\0([^\n]*)\n")


def _send(pipe: IO[bytes], data: bytes) -> None:
    with suppress(OSError), pipe:  # The reader reports it if git has gone.
        pipe.write(data)


def _list(repo: Repository, rev: str) -> _Listing:
    rows = decode_path(repo.run("ls-tree", "-r", "-z", "--full-tree", rev)).split("\0")
    files = (row.partition("\t") for row in rows if row.startswith("100"))
    links = {row.partition("\t")[2] for row in rows if row.startswith("120000")}
    return {path: info[len("100644 blob ") :] for info, _, path in files}, links


class Tree:
    """`rev` is the hash of a commit or a tree, so that the index and work tree fit too."""

    def __init__(self, repo: Repository, rev: str, *, checked_out: bool = False) -> None:
        """With `checked_out`, the files on disk are these, and are searched as that is faster."""
        self._checked_out = checked_out
        self.repo = repo
        self.rev = rev
        self._folders: dict[str, dict[str, _Entry]] = {}

    @cached_property
    def blobs(self) -> dict[str, str]:
        """Blob hash by path, for regular files: never symlinks or submodules."""
        return self._listing[0]

    @cached_property
    def _listing(self) -> _Listing:
        recent = _RECENT.setdefault(self.repo, {})
        if (found := recent.get(self.rev)) is None:
            found = _list(self.repo, self.rev)
            if HASH.fullmatch(self.rev):
                _RECENT[self.repo] = dict([*recent.items(), (self.rev, found)][-_KEPT_LISTINGS:])
        return found

    def read(self, path: str) -> bytes | None:
        blob = self.blob(path)
        return self.repo.read_object(blob) if blob else None

    def blob(self, path: str) -> str | None:
        """One of `blobs`, without listing them all."""
        if self._is_listed:
            return self.blobs.get(path)
        mode, found = self._find(path)
        return found if stat.S_ISREG(mode) else None

    def has_link(self, path: str) -> bool:
        return path in self._listing[1] if self._is_listed else stat.S_ISLNK(self._find(path)[0])

    @property
    def _is_listed(self) -> bool:
        """Or had better be: a disposable repository then fetches all the files in one request."""
        is_known = "_listing" in vars(self) or self.rev in _RECENT.get(self.repo, ())
        return is_known or self.repo.is_disposable

    def _find(self, path: str) -> _Entry:
        """From the folders on the way to `path`, which costs less than listing every file."""
        mode, found = stat.S_IFDIR, f"{self.rev}^{{tree}}"
        for name in path.split("/"):
            mode, found = self._entries(found).get(name, _ABSENT) if stat.S_ISDIR(mode) else _ABSENT
        return mode, found

    def _entries(self, tree: str) -> dict[str, _Entry]:
        if tree not in self._folders:
            found = self.repo.look_up(tree)
            if not found.hash:
                raise GitError(f"git cannot read the files of {self.rev}; fetch it again.")
            rows = re.findall(rb"(?s)(\d+) ([^\0]*)\0(.{%d})" % (len(found.hash) // 2), found.data)
            self._folders[tree] = {
                decode_path(name): (int(mode, 8), raw.hex()) for mode, name, raw in rows
            }
        return self._folders[tree]

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Each path with its content, faster than `read` when there are many."""
        blobs, recent = self.blobs, self.repo.recent
        known = [(path, recent.get(blobs[path])) for path in paths if path in blobs]
        with closing(self._unpack([blobs[path] for path, data in known if data is None])) as rest:
            yield from ((path, next(rest) if data is None else data) for path, data in known)

    def _unpack(self, blobs: Sequence[str]) -> Generator[bytes, None, None]:
        if len(blobs) < _FEW_FILES:
            yield from (self.repo.read_object(blob) or b"" for blob in blobs)
            return
        request = "".join(f"{blob}\n" for blob in blobs).encode()
        # Streamed, so that git unpacks the next files while the caller works on this one.
        with self.repo.start("cat-file", "--batch", "--buffer") as git:
            assert git.stdout and git.stderr
            writer = threading.Thread(target=_send, args=(git.stdin, request), daemon=True)
            writer.start()
            try:
                for blob in blobs:
                    if not (header := git.stdout.readline().split()):
                        raise failure("cat-file", git.stderr.read())
                    if (size := header[-1]).isdigit():
                        yield self.repo.recent.keep(blob, git.stdout.read(int(size) + 1)[:-1])
                    else:
                        yield b""
            finally:
                git.kill()
                writer.join()

    def lines_holding(self, text: str, globs: Sequence[str] = ()) -> dict[str, list[bytes]]:
        """The lines that hold `text`, or one of its lines, by path."""
        layout = ("-z", "-a", "--no-color", "--no-line-number", "--no-column")
        found = self.repo.run("grep", *layout, "-F", "-e", text, self.rev, "--", *globs, ok=(0, 1))
        lines = defaultdict(list)
        for path, line in _GREP_ROW.findall(found):
            lines[path].append(line)
        return {decode_path(path).partition(":")[2]: rows for path, rows in lines.items()}

    def sizes(self, paths: Iterable[str]) -> dict[str, int]:
        """Size in bytes by path, without reading the files."""
        blobs = {path: self.blobs[path] for path in paths if path in self.blobs}
        sizes = self.repo.blob_sizes(list(blobs.values()))
        return {path: sizes[blob] for path, blob in blobs.items() if blob in sizes}

    def mentioning(self, words: Iterable[str], globs: Sequence[str] = ()) -> list[str]:
        """Paths of the files that hold any of `words` as a whole word."""
        patterns = "\n".join(sorted(set(words)))
        if not patterns:
            return []
        where = [] if self._checked_out else [self.rev]
        args = ("grep", "-l", "-z", "-F", "-w", "--no-color", "-f", "-", *where, "--", *globs)
        found = decode_path(self.repo.run(*args, stdin=patterns.encode(), ok=(0, 1)))
        return [row.removeprefix(f"{self.rev}:") for row in found.split("\0") if row]
