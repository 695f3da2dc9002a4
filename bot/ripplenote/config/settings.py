"""Everything that `.github/ripplenote.yml` can hold."""

from dataclasses import dataclass

from ripplenote.config.analysis import AnalysisSettings
from ripplenote.config.assistant import AssistantSettings
from ripplenote.config.fields import Section, setting
from ripplenote.config.index import IndexSettings
from ripplenote.config.message import MessageSettings
from ripplenote.config.models import ModelSettings
from ripplenote.config.pull_requests import PullRequestSettings
from ripplenote.config.release import ReleaseSettings
from ripplenote.config.summary import SummarySettings
from ripplenote.text import ReadFile

FORMAT_VERSION = 1
PATHS = (".github/ripplenote.yml", ".github/ripplenote.yaml")


@dataclass(frozen=True)
class Settings(Section):
    version: int = setting(FORMAT_VERSION, "The format of this file.", ge=1, le=FORMAT_VERSION)
    language: str = setting("English", "The language that a model writes in.")
    include: tuple[str, ...] = setting(
        (), "Files to describe and send to a model, in gitignore syntax. Empty means all."
    )
    exclude: tuple[str, ...] = setting((), "Files to take out of `include`, in gitignore syntax.")
    analysis: AnalysisSettings = setting(AnalysisSettings(), "Symbols, callers and API breaks.")
    index: IndexSettings = setting(IndexSettings(), "File descriptions.")
    models: ModelSettings = setting(ModelSettings(), "Models and what they may spend.")
    summary: SummarySettings = setting(SummarySettings(), "The summary's content.")
    message: MessageSettings = setting(MessageSettings(), "Squash and commit messages.")
    release: ReleaseSettings = setting(ReleaseSettings(), "Release notes.")
    pull_requests: PullRequestSettings = setting(
        PullRequestSettings(), "What the Action does on pull requests."
    )
    assistant: AssistantSettings = setting(AssistantSettings(), "Chat, tools and `improve`.")


def load_settings(read: ReadFile) -> Settings:
    for path in PATHS:
        if (data := read(path)) is not None:
            from ripplenote.config.validation import read_validated

            return read_validated(Settings, path, data)
    return Settings()
