"""Runs a project's script in the user's terminal, and keeps the end of what it prints."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from ripplenote.assistant.commands.process import Outcome
from ripplenote.assistant.errors import ToolError
from ripplenote.config.environment import Environment
from ripplenote.text import decode, printable

_KEPT_BYTES = 12_000


def run_script(file: Path, environment: Environment, echo: Callable[[bytes], None]) -> Outcome:
    """It reads the user's input and has no time limit. Whatever it starts ends with it."""
    words = [*_interpreter(file), file.name]
    try:
        process = subprocess.Popen(
            words,
            cwd=file.parent,
            env=environment.without_secrets() | {"PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            start_new_session=True,
        )
    except OSError as error:
        raise ToolError(
            f"{shlex.join(words)} did not start ({error.strerror}); install {words[0]}."
        ) from error
    kept: deque[int] = deque(maxlen=_KEPT_BYTES)
    reader = threading.Thread(target=_relay, args=(process.stdout, kept, echo), daemon=True)
    reader.start()
    try:
        exit_code = process.wait()
    finally:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        reader.join(5)
    # Without the line that was cut, where half of a secret could not be recognised.
    output = bytes(kept).partition(b"\n")[2] if len(kept) == _KEPT_BYTES else bytes(kept)
    return Outcome(exit_code, printable(output.decode(errors="replace")).strip())


def _interpreter(file: Path) -> list[str]:
    first = decode(file.read_bytes()).partition("\n")[0]
    if first.startswith("#!") and sys.platform != "win32":
        return first[2:].split() or ["sh"]
    return [shutil.which("bash") or "sh"]


def _relay(stream: IO[bytes], kept: deque[int], echo: Callable[[bytes], None]) -> None:
    with stream:
        while chunk := stream.read(65_536):
            kept.extend(chunk)
            echo(chunk)
