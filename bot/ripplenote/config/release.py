"""Settings under `release`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class ReleaseSettings(Section):
    publish: bool = setting(False, "Publish the release instead of leaving a draft.")
