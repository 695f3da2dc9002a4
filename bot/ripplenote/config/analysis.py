"""Settings under `analysis`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class AnalysisSettings(Section):
    pycg: bool = setting(True, "Run PyCG beside our own resolver on Python code.")
