"""The change as a patch that `git apply` still accepts after it has been posted and copied.

A comment loses carriage returns, other encodings and whatever looks like a secret. A file whose
diff has any of those goes as a git binary delta, which is plain ASCII and quotes no old line.
"""

import base64
import string
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from ripplenote.assistant.editing.changeset import FileEdit
from ripplenote.assistant.improve.draft import Draft

# Copying often drops the last line end, which git needs. It skips a line like this one.
_END = "# End of the patch.\n"
_LENGTHS = string.ascii_uppercase + string.ascii_lowercase
_LONGEST_INSERT = 0x7F
_LONGEST_COPY = 0xFFFF


@dataclass(frozen=True)
class Patch:
    text: str
    encoded: tuple[FileEdit, ...]  # The edits that a person cannot read in it.


def write_patch(draft: Draft, clean: Callable[[str], str]) -> Patch:
    """`clean` is what will be done to the text on its way to the reader."""
    patch = _write(draft, lambda text: clean(text) == text)
    # What is taken for a secret can start in one file's diff and end in another's.
    return patch if clean(patch.text) == patch.text else _write(draft, lambda text: False)


def _write(draft: Draft, survives: Callable[[str], bool]) -> Patch:
    trees, parts, encoded = draft.trees(), [], []
    for path, edit in sorted(draft.edits.items()):
        options = ("-p", "--text", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv")
        command = ("-c", "core.quotePath=true", "diff-tree", *options, *trees)
        diff = draft.workspace.repo.run(*command, "--", f":(literal){path}")
        text = diff.decode(errors="replace")
        if "\n--- " in text and not (text.encode() == diff and survives(text)):
            text = text.partition("\n--- ")[0] + "\n" + _binary_hunks(edit)
            encoded.append(edit)
        parts.append(text)
    return Patch("".join([*parts, _END]), tuple(encoded))


def _binary_hunks(edit: FileEdit) -> str:
    old, new = edit.before or b"", edit.after or b""
    kind, data = ("delta", _delta(old, new)) if old and new else ("literal", new)
    packed, width = zlib.compress(data), len(_LENGTHS)
    chunks = (packed[start : start + width] for start in range(0, len(packed), width))
    rows = (_LENGTHS[len(c) - 1] + base64.b85encode(c, pad=True).decode() for c in chunks)
    return "\n".join(["GIT binary patch", f"{kind} {len(data)}", *rows, "\n"])


def _delta(old: bytes, new: bytes) -> bytes:
    """Git's delta format: the two sizes, then copies from the old file and insertions."""
    sides = old.splitlines(keepends=True), new.splitlines(keepends=True)
    old_at, new_at = ([0, *accumulate(map(len, lines))] for lines in sides)
    parts = [_size(len(old)), _size(len(new))]
    for _, i, j, k, m in SequenceMatcher(None, *sides).get_opcodes():
        before, after = old[old_at[i] : old_at[j]], new[new_at[k] : new_at[m]]
        head = _shared_start(before, after)
        tail = _shared_start(before[head:][::-1], after[head:][::-1])
        parts += _copy(old_at[i], head)
        parts += _insert(after[head : len(after) - tail])
        parts += _copy(old_at[j] - tail, tail)
    return b"".join(parts)


def _shared_start(first: bytes, second: bytes) -> int:
    shorter = min(len(first), len(second))
    return next((at for at in range(shorter) if first[at] != second[at]), shorter)


def _size(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _size(number >> 7)


def _copy(start: int, length: int) -> Iterator[bytes]:
    for done in range(0, length, _LONGEST_COPY):
        size = min(length - done, _LONGEST_COPY)
        yield b"\xbf" + (start + done).to_bytes(4, "little") + size.to_bytes(2, "little")


def _insert(data: bytes) -> Iterator[bytes]:
    for start in range(0, len(data), _LONGEST_INSERT):
        chunk = data[start : start + _LONGEST_INSERT]
        yield bytes([len(chunk)]) + chunk
