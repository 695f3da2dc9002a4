"""The process environment, read once. An empty value counts as unset."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")
_OUR_SERVICES = (
    "OPENAI_",
    "AZURE_OPENAI_",
    "RIPPLENOTE_",
    "JIRA_",
    "GITHUB_",
    "ACTIONS_",
    "INPUT_",
)


class Environment:
    """Not a mapping, and with no repr, so that its secrets cannot be printed by accident."""

    def __init__(self, variables: Mapping[str, str] = os.environ) -> None:
        self._values = {name: value.strip() for name, value in variables.items() if value.strip()}

    def get(self, *names: str) -> str | None:
        """The value of the first of `names` that is set."""
        return next((self._values[name] for name in names if name in self._values), None)

    def secrets(self) -> list[str]:
        """The values that must reach no prompt, log or comment."""
        return [value for name, value in self._values.items() if name.endswith(_SECRET_ENDINGS)]

    def without_secrets(self) -> dict[str, str]:
        """The environment for a project's own commands."""
        secrets = set(self.secrets())
        return {
            name: value
            for name, value in self._values.items()
            if value not in secrets and not name.startswith(_OUR_SERVICES)
        }

    def user_cache(self) -> Path:
        if folder := self.get("XDG_CACHE_HOME", "LOCALAPPDATA"):
            return Path(folder)
        home = Path(os.path.expanduser("~"))
        return home / ("Library/Caches" if sys.platform == "darwin" else ".cache")
