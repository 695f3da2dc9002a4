"""A repository's files, with changes that are not yet written."""

from collections.abc import Collection

from ripplenote.files import Codec
from ripplenote.text import ReadFile


class Files:
    def __init__(self, paths: Collection[str], read: ReadFile) -> None:
        self.paths = paths
        self.original = read
        self.changes: dict[str, bytes | None] = {}

    def read(self, path: str) -> bytes | None:
        return self.changes[path] if path in self.changes else self.original(path)

    def write(self, path: str, data: bytes | None) -> None:
        self.changes[path] = data
        if data == self.original(path):
            del self.changes[path]

    def text(self, path: str) -> str:
        """With its own line ends, for `write_text`."""
        data = self.read(path) or b""
        return Codec.of(data).decode(data)

    def write_text(self, path: str, text: str) -> None:
        self.write(path, Codec.of(self.read(path) or b"").encode(text))
