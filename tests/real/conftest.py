"""Fixtures for `pytest -m real`. The installers are in tests/rigs/tools.py."""

import pytest

from tests.rigs.llama import chat_server, embeddings_server


@pytest.fixture(scope="session")
def llama_process():
    with chat_server() as server:
        yield server


@pytest.fixture(scope="session")
def embeddings_process():
    with embeddings_server() as server:
        yield server


@pytest.fixture
def llama(llama_process, monkeypatch):
    """llama.cpp with SmolLM2, with the environment pointing at it."""
    return _selected(llama_process, monkeypatch)


@pytest.fixture
def embeddings(embeddings_process, monkeypatch):
    """llama.cpp with MiniLM, with the environment pointing at it."""
    return _selected(embeddings_process, monkeypatch)


def _selected(server, monkeypatch):
    for name, value in server.environment().items():
        monkeypatch.setenv(name, value)
    return server
