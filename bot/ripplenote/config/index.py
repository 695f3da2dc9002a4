"""Settings under `index`."""

from dataclasses import dataclass
from typing import Literal

from ripplenote.config.fields import Section, setting

Mode = Literal["full", "short", "none"]


@dataclass(frozen=True)
class IndexSettings(Section):
    mode: Mode = setting(
        "full", "`full` is 20 to 60 words a file, `short` half that, and `none` paths only."
    )
    strip_comments: bool = setting(False, "Remove comments from code before a model sees it.")
    max_file_tokens: int = setting(
        2000, "A longer file is described from its opening and its definitions.", ge=100
    )
