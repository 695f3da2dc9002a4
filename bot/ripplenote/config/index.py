"""Settings under `index`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class IndexSettings(Section):
    strip_comments: bool = setting(False, "Remove comments from code before a model sees it.")
