"""The process environment, read once. An empty value counts as unset."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path


class Environment:
    """Not a mapping, and with no repr, so that its secrets cannot be printed by accident."""

    def __init__(self, variables: Mapping[str, str] = os.environ) -> None:
        self._values = {name: value.strip() for name, value in variables.items() if value.strip()}

    def get(self, *names: str) -> str | None:
        """The value of the first of `names` that is set."""
        return next((self._values[name] for name in names if name in self._values), None)

    def secrets(self) -> list[str]:
        """The values that must reach no prompt, log or comment."""
        endings = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")
        return [value for name, value in self._values.items() if name.endswith(endings)]

    def user_cache(self) -> Path:
        if folder := self.get("XDG_CACHE_HOME", "LOCALAPPDATA"):
            return Path(folder)
        home = Path(os.path.expanduser("~"))
        return home / ("Library/Caches" if sys.platform == "darwin" else ".cache")
