"""Decides whether a run can talk to GitHub, and loads the client only then."""

from typing import TYPE_CHECKING

from ripplenote.config.environment import Environment
from ripplenote.github.urls import HasOrigin, find_server, full_name

if TYPE_CHECKING:
    from ripplenote.github.client import GitHub


def connect(environment: Environment, repo: HasOrigin | None) -> "GitHub | None":
    """None with no token or no known repository. No request is made yet."""
    token = environment.get("GITHUB_TOKEN")
    if not token or not (name := full_name(environment, repo)):
        return None
    from ripplenote.github.client import GitHub

    return GitHub(find_server(environment), name, token)
