"""Servers that offer no more than Chat Completions."""

import pytest

from tests.rigs.model_server import error

WORDS = {"summary": "Raises the value.", "subject": "Raise the value. It was low."}


@pytest.fixture(autouse=True)
def change(propose):
    propose({"a.py": "x = 1\n"}, {"a.py": "x = 2\n"})


def test_a_base_url_alone_turns_the_model_on(run_json, model, monkeypatch):
    monkeypatch.delenv("RIPPLENOTE_MODEL")
    model.reply(WORDS)
    summary = run_json("summary")
    assert (summary["writer"], summary["summary"]) == ("model", "Raises the value.")
    assert summary["message"].endswith(": raise the value")
    assert summary["warnings"] == ["No model is named, so the server chose; set RIPPLENOTE_MODEL."]


def test_a_server_that_needs_a_name_says_which_variable(run_json, model, monkeypatch):
    monkeypatch.delenv("RIPPLENOTE_MODEL")
    model.always(error(404, "No such model"))
    summary = run_json("summary")
    assert summary["writer"] == "rules" and "RIPPLENOTE_MODEL" in summary["warnings"][0]


def test_a_rerun_is_free_where_the_server_hides_its_context_size(repo, run_json, model):
    pages = {f"docs/p{n}.md": f"Words on the topic of page {n}.\n" * 150 for n in range(16)}
    repo.commit("Document", {**pages, "a.py": "x = 1\n"})
    too_long = error(400, "Too long", code="context_length_exceeded")
    model.handler = lambda request: too_long if len(request.text) > 6000 else None
    model.reply(WORDS, when=lambda request: request.schema)
    assert run_json("summary")["writer"] == "model"
    model.requests.clear()
    assert run_json("summary")["writer"] == "model" and not model.requests
