"""Changes a user's file without disturbing the rest of it."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from ripplenote.text import sniff_encoding


@dataclass(frozen=True, slots=True)
class Codec:
    """Decodes a file so that encoding the text again gives back every byte."""

    mark: bytes
    encoding: str

    @classmethod
    def of(cls, data: bytes) -> "Codec":
        return cls(*sniff_encoding(data))

    def decode(self, data: bytes) -> str:
        return data[len(self.mark) :].decode(self.encoding, self._errors)

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding, self._errors)

    @property
    def _errors(self) -> str:
        wide = self.encoding.startswith(("utf-16", "utf-32"))
        return "surrogatepass" if wide else "surrogateescape"


def lines_with_ends(text: str) -> list[str]:
    """Unlike `str.splitlines`, this ends no line at a form feed or the like."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def replace_file(target: Path, data: bytes, mode: int | None = None) -> None:
    """Write all of `data` or none of it. With no `mode`, an existing file keeps its own."""
    temporary = target.with_name(f".ripplenote-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            temporary.chmod(mode)
        elif target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
