"""Settings under `summary`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class SummarySettings(Section):
    diagram: bool = setting(True, "Include the impact diagram when it has something to show.")
