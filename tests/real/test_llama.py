"""The model path against a real server. The model is too small to judge, so only shapes are."""

import pytest

from ripplenote.llm.errors import ContextOverflow

pytestmark = pytest.mark.real

AUTH = '''
    """Checks passwords and locks accounts."""

    def check_password(user, password):
        return user.password == password
'''
FILES = {
    "auth.py": AUTH,
    "billing.py": '"""Sends invoices and collects payments."""\n',
    "README.md": "# Shop\n\nA small web shop.\n",
}


def test_a_second_index_makes_no_request(repo, run_json, llama):
    repo.commit("Start", FILES)
    before = llama.requests
    first = run_json("index")
    assert (first["new"], first["warnings"]) == (sorted(FILES), [])
    assert first["tokens"] > 0 and first["cost"] is None
    assert llama.requests == before + 3
    assert run_json("index")["files"] == first["files"]
    assert llama.requests == before + 3


def test_a_summary_is_worded_by_the_model_once(repo, run_json, llama):
    repo.commit("Start", FILES)
    repo.write({".github/ripplenote.yml": "models: {timeout: 600, temperature: 0}"})
    repo.branch("change")
    repo.commit(
        "Refuse empty passwords", {"auth.py": AUTH.replace("return", "return password and")}
    )
    first = run_json("summary")
    assert first["writer"] == "model", first["warnings"]
    before = llama.requests
    assert run_json("summary")["summary"] == first["summary"] != ""
    assert llama.requests == before


def test_a_tool_call_is_streamed(repo, workspace, llama):
    repo.write({".github/ripplenote.yml": "models: {temperature: 0}"})
    path = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
    tool = {"name": "read_file", "description": "Read a file.", "parameters": path}
    question = [{"role": "user", "content": 'Call the tool read_file with path "auth.py".'}]
    opened = workspace()
    reply = opened.models.for_role("chat").converse(
        "chat", question, [{"type": "function", "function": tool}], max_output=60
    )
    assert reply.tool_calls[0].name == "read_file"
    assert opened.models.ledger.total.output_tokens > 0


def test_an_overflow_teaches_the_context_size(workspace, llama):
    writer = workspace().models.for_role("writing")
    with pytest.raises(ContextOverflow):
        writer.text("step", [{"role": "user", "content": "word " * 9000}])
    assert writer.context_tokens == 4096


def test_search_finds_a_meaning_with_no_word_in_common(repo, run_json, embeddings):
    repo.commit("Start", FILES)
    assert run_json("search", "login credentials")["results"][0]["path"] == "auth.py"
    assert run_json("search", "charge money")["results"][0]["path"] == "billing.py"


def test_a_text_of_many_small_tokens_is_still_embedded(workspace, embeddings):
    vectors = workspace().models.for_role("embeddings").embed("step", ["a.b;" * 2000, ""])
    assert [len(vector) for vector in vectors] == [384, 384]


def test_release_lines_are_worded_once_and_no_entry_is_lost(repo, run_json, llama):
    repo.commit("Start", FILES)
    repo.git("tag", "v1.0.0")
    titles = ("feat: csv export", "fix: login crash", "fix: slow search", "fix: tax", "perf: cache")
    for number, title in enumerate(titles, 101):
        repo.commit(f"{title} (#{number})")
    repo.write({".github/ripplenote.yml": "models: {timeout: 600, temperature: 0}"})
    first = run_json("release")
    # So small a model may get every line wrong, but that must not pass in silence.
    assert first["writer"] == "model" or first["warnings"]
    assert [entry["pr"] for entry in first["entries"]] == list(range(101, 106))
    assert all(f"{entry['pr']})" in first["notes"] for entry in first["entries"])
    before = llama.requests
    assert run_json("release")["notes"] == first["notes"]
    assert llama.requests == before
