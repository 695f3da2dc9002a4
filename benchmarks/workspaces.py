"""For the benchmarks that call Ripplenote in their own process."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ripplenote.config.environment import Environment
from ripplenote.git.repository import Repository
from ripplenote.workspace import Workspace, open_workspace


@contextmanager
def cold_workspace(folder: Path) -> Iterator[Workspace]:
    """With an empty cache and no model."""
    with tempfile.TemporaryDirectory() as cache:
        environment = Environment({"RIPPLENOTE_CACHE_DIR": cache})
        yield open_workspace(Repository.discover(folder), environment, use_model=False)
