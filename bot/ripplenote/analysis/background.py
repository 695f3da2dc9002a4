"""A child process that works on one request while this process does something else."""

import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence


class Background:
    """Ended when it is dropped, so that no failure here leaves it running."""

    def __init__(
        self,
        command: Sequence[str],
        request: bytes,
        cwd: str | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        # Writing to a pipe would have to wait for the child to start.
        with tempfile.TemporaryFile() as file:
            file.write(request)
            file.seek(0)
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                command, stdin=file, stdout=pipe, stderr=pipe, cwd=cwd, env=env
            )
        self.stop = weakref.finalize(self, _stop, self._process)

    def finish(self, seconds: float | None = None) -> subprocess.CompletedProcess[bytes]:
        """Raises `subprocess.TimeoutExpired` after waiting for `seconds`."""
        process = self._process
        try:
            output, errors = process.communicate(timeout=seconds)
        finally:
            self.stop()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def _stop(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        process.kill()
        process.communicate()
