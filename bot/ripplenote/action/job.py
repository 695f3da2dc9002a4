"""What every handler works with, and the rules for writes and for failures that a job survives."""

from collections.abc import Callable
from typing import TypeVar

from ripplenote.action.event import Event
from ripplenote.action.inputs import Inputs
from ripplenote.action.runner import Runner
from ripplenote.config.environment import Environment
from ripplenote.git.fetch import Fetcher
from ripplenote.git.repository import Repository
from ripplenote.github.client import GitHub
from ripplenote.github.errors import BadToken, GitHubError, PermissionDenied
from ripplenote.github.values import PullRequest
from ripplenote.records import record
from ripplenote.workspace import Workspace, open_workspace

T = TypeVar("T")


class Skipped(Exception):
    """There is nothing to do. The message says why, and the job stays green."""


@record
class Job:
    environment: Environment
    event: Event
    inputs: Inputs
    runner: Runner
    github: GitHub
    fetcher: Fetcher
    use_model: bool

    def workspace(self, repo: Repository, trusted_rev: str) -> Workspace:
        """Settings always come from a commit: the work tree may hold a stranger's files."""
        return open_workspace(
            repo, self.environment, trusted_rev=trusted_rev, use_model=self.use_model
        )

    def publishes(self, workspace: Workspace) -> bool:
        """Whether a release is published, and not left as a draft."""
        wanted = self.inputs.publish
        return workspace.settings.release.publish if wanted is None else wanted

    def pull_request(self, number: int) -> PullRequest:
        """As it is now."""
        known = self.event.get("pull_request")
        return self.github.pull_request(number, known if isinstance(known, dict) else None)

    def write(self, what: str, request: Callable[[], T], *, required: bool = False) -> T | None:
        """Change something on GitHub. None on a dry run, or if it is refused and not `required`."""
        if self.inputs.dry_run:
            self.runner.log(f"Dry run: would {what}.")
            return None
        try:
            result = request()
        except PermissionDenied as error:
            if required:
                raise
            self.runner.warn(str(error))
            return None
        self.runner.log(f"Done: {what}.")
        return result

    def try_write(self, what: str, request: Callable[[], object]) -> None:
        """A write that is not worth a red job."""
        self.optional(lambda: self.write(what, request))

    def optional(self, request: Callable[[], T]) -> T | None:
        """None, and a warning, when GitHub fails."""
        try:
            return request()
        except BadToken:
            raise
        except GitHubError as error:
            self.runner.warn(str(error))
            return None
