"""The files of one revision."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ripplenote.git.repository import Repository, decode_path


class Tree:
    """`rev` is the hash of a commit or a tree, so that the index and work tree fit too."""

    def __init__(self, repo: Repository, rev: str) -> None:
        self.repo = repo
        self.rev = rev

    @cached_property
    def blobs(self) -> dict[str, str]:
        """Blob hash by path, for regular files: never symlinks or submodules."""
        listing = decode_path(self.repo.run("ls-tree", "-r", "-z", "--full-tree", self.rev))
        rows = (row.partition("\t") for row in listing.split("\0") if row.startswith("100"))
        return {path: info.rpartition(" ")[2] for info, _, path in rows}

    def read(self, path: str) -> bytes | None:
        blob = self.blobs.get(path)
        return self.repo.read_object(blob) if blob else None

    def sizes(self, paths: Iterable[str]) -> dict[str, int]:
        """Size in bytes by path, without reading the files."""
        known = [path for path in paths if path in self.blobs]
        request = "".join(f"{self.blobs[path]}\n" for path in known).encode()
        rows = self.repo.run("cat-file", "--batch-check=%(objectsize)", stdin=request).splitlines()
        return {path: int(row) for path, row in zip(known, rows, strict=True) if row.isdigit()}

    def mentioning(self, words: Iterable[str], globs: Sequence[str] = ()) -> list[str]:
        """Paths of the files that hold any of `words` as a whole word."""
        patterns = "\n".join(sorted(set(words)))
        if not patterns:
            return []
        args = ("grep", "-l", "-z", "-F", "-w", "--no-color", "-f", "-", self.rev, "--", *globs)
        found = decode_path(self.repo.run(*args, stdin=patterns.encode(), ok=(0, 1)))
        return [row.removeprefix(f"{self.rev}:") for row in found.split("\0") if row]
