"""Runs a project's script in the user's terminal, and keeps the end of what it prints."""

import shlex
import shutil
import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path

from ripplenote.assistant.commands.process import Outcome, follow_process, start_process
from ripplenote.assistant.errors import ToolError
from ripplenote.config.environment import Environment
from ripplenote.text import decode, printable

_KEPT_BYTES = 12_000


def run_script(file: Path, environment: Environment, echo: Callable[[bytes], None]) -> Outcome:
    """It reads the user's input and has no time limit. Whatever it starts ends with it."""
    words = [*_interpreter(file), file.name]
    variables = environment.without_secrets() | {"PYTHONUNBUFFERED": "1"}
    try:
        process = start_process(words, file.parent, variables, reads_input=True)
    except OSError as error:
        raise ToolError(
            f"{shlex.join(words)} did not start ({error.strerror}); install {words[0]}."
        ) from error
    kept: deque[int] = deque(maxlen=_KEPT_BYTES)

    def relay(chunk: bytes) -> None:
        kept.extend(chunk)
        echo(chunk)

    exit_code = follow_process(process, relay)
    # Without the line that was cut, where half of a secret could not be recognised.
    output = bytes(kept).partition(b"\n")[2] if len(kept) == _KEPT_BYTES else bytes(kept)
    return Outcome(exit_code, printable(output.decode(errors="replace")).strip())


def _interpreter(file: Path) -> list[str]:
    first = decode(file.read_bytes()).partition("\n")[0]
    if first.startswith("#!") and sys.platform != "win32":
        return first[2:].split() or ["sh"]
    return [shutil.which("bash") or "sh"]
