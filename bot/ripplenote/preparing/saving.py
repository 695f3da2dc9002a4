"""Writes all of the changed files, or none."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ripplenote.errors import RipplenoteError
from ripplenote.files import replace_file

Changes = Mapping[str, bytes | None]  # None deletes.


def write_all(root: Path, changes: Changes) -> None:
    """After a failure or an interrupt, each file is put back. Deletions come last."""
    with ExitStack() as undo:
        for path, data in sorted(changes.items(), key=lambda change: change[1] is None):
            file = root / path if data is None else (root / path).resolve()
            try:
                old = (file.read_bytes(), file.stat().st_mode) if file.exists() else None
                undo.callback(_restore, file, old)
                if data is None:
                    file.unlink()
                else:
                    replace_file(file, data)
            except OSError as error:
                raise RipplenoteError(
                    f"{path} cannot be written ({error.strerror}), so nothing was changed; "
                    "check its folder and its permissions."
                ) from error
        undo.pop_all()


def _restore(file: Path, old: tuple[bytes, int] | None) -> None:
    if old is None:
        with suppress(OSError):
            file.unlink()
    elif not file.exists() or file.read_bytes() != old[0]:
        replace_file(file, *old)
