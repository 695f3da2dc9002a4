"""Saves each request, as it was sent, with its reply."""

import itertools
import json
import re
from collections.abc import Callable
from pathlib import Path

from ripplenote.llm.replies import Message

FORMAT_VERSION = 1


class Transcripts:
    def __init__(self, folder: Path | None, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self._warn = warn
        self._numbers = itertools.count(1)

    def save(self, step: str, record: Message) -> None:
        if self.folder is None:
            return
        document = {"version": FORMAT_VERSION, "step": step, **record}
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        name = re.sub(r"[^\w-]+", "-", step)[:60]
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            while (file := self.folder / f"{next(self._numbers):04}-{name}.json").exists():
                pass  # An earlier run's files are kept.
            file.write_text(text, encoding="utf-8", errors="replace")
        except OSError as error:
            self._warn(f"Prompts could not be saved ({error.strerror}); choose another folder.")
