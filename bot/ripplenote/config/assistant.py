"""Settings under `assistant`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class AssistantSettings(Section):
    max_steps: int = setting(12, "Model requests allowed for one answer.", ge=1)
