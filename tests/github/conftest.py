import pytest

from ripplenote.config.environment import Environment
from ripplenote.github.connection import connect


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between tries, which take no time here."""
    seconds = []
    monkeypatch.setattr("ripplenote.github.transport.sleep", seconds.append)
    monkeypatch.setattr("ripplenote.git.remote.sleep", seconds.append)
    return seconds


@pytest.fixture
def client(github):
    return connect(Environment(), None)


@pytest.fixture
def pull(repo, github):
    repo.commit("Start", {"app.py": "x = 1\n"})
    repo.branch("feature")
    repo.commit("Change x", {"app.py": "x = 2\n"})
    repo.switch("main")
    return github.open_pull("feature", "Change x", "Because.")
