"""Settings under `pull_requests`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class PullRequestSettings(Section):
    skip_drafts: bool = setting(True, "Leave draft pull requests alone.")
