"""Settings under `message`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class MessageSettings(Section):
    style: str = setting("auto", "The style of commit messages.")
