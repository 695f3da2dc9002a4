"""Settings under `analysis`."""

from dataclasses import dataclass
from typing import Literal

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class AnalysisSettings(Section):
    pycg: bool = setting(True, "Run PyCG beside our own resolver on Python code.")
    public_api: bool | Literal["auto"] = setting(
        "auto",
        "Whether the project has a public API that can break. With `auto`, "
        "code has one when a manifest names its package.",
    )
    internal: tuple[str, ...] = setting((), "Files that are never public API, in gitignore syntax.")
    max_files: int = setting(
        1000, "Changed source files to read for symbols, library code first.", ge=1
    )
    max_file_bytes: int = setting(2_000_000, "The largest source file to parse.", ge=1)
    max_callers: int = setting(
        300, "Callers whose own callers are looked up. Direct callers are always listed.", ge=0
    )
