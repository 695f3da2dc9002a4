import os

import pytest

from ripplenote.cache import Cache
from ripplenote.config.environment import Environment
from ripplenote.config.models import ModelSettings
from ripplenote.llm import channel
from ripplenote.llm.models import Models


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(channel, "FIRST_WAIT", 0.001)


@pytest.fixture
def models(tmp_path):
    """Call it to start a run, with settings as keywords."""

    def start(variables=None, flag=None, transcripts=None, **settings):
        environment = Environment({**os.environ, **(variables or {})})
        cache = Cache(tmp_path / "cache")
        return Models(
            environment, ModelSettings(**settings), cache, name=flag, transcripts=transcripts
        )

    return start


@pytest.fixture
def writer(model, models):
    return models().for_role("writing")
