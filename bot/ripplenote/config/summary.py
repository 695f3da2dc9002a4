"""Settings under `summary`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class SummarySettings(Section):
    diagram: bool = setting(True, "Include the impact diagram when it has something to show.")
    max_diff_tokens: int = setting(
        60_000, "The most of a change's diff that a model reads, over all requests.", ge=500
    )
