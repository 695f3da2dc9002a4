"""Settings under `message`."""

from dataclasses import dataclass
from typing import Literal

from ripplenote.config.fields import Section, setting

MessageStyle = Literal["auto", "conventional", "gitmoji", "plain"]


@dataclass(frozen=True)
class MessageSettings(Section):
    style: MessageStyle = setting(
        "auto", "The style of messages. `auto` follows commitlint's config, or else the history."
    )
    max_title_length: int | None = setting(
        None,
        "The longest first line, with its `(#123)`. Unset: commitlint's limit, or else 72 "
        "(100 where the history often runs past 72).",
        ge=30,
    )
    tracker_projects: tuple[str, ...] = setting(
        (),
        "The projects whose keys are kept and looked up in Jira: `ABC` for `ABC-123`. "
        "Empty means any.",
    )
