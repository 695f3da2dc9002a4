"""Settings under `models`. Endpoints and keys come from the environment alone."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class ModelSettings(Section):
    default: str | None = setting(None, "The model for every role that names none.")
