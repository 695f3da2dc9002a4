import os
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ripplenote.git.tree import Tree
from ripplenote.index.search import search, text_index
from tests.rigs import model_server as script
from tests.rigs.model_server import Answer

FILES = {
    "src/auth.py": '"""Locks accounts."""\ndef check_password(): ...\n',
    "src/web.ts": "export class HTTPRetryPolicy {}\n",
    "src/zh.py": "# 处理用户登录\n",
    "tests/test_auth.py": "def test_check_password(): check_password()\n",
    "docs/deploying.md": "# Going live\n\nRun it behind nginx.\n",
    "logo.png": b"\0password",
}


@pytest.fixture
def find(repo, run_json):
    repo.commit("Start", FILES)
    return lambda *args: [hit["path"] for hit in run_json("search", *args)["results"]]


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("where is the password checked?", "src/auth.py"),
        ("checkPassword", "src/auth.py"),
        ("locking an account", "src/auth.py"),
        ("retry policy", "src/web.ts"),
        ("httpretrypolicy", "src/web.ts"),
        ("how to deploy", "docs/deploying.md"),
        ("登录", "src/zh.py"),
        ('nginx" NOT (nginx* OR path:', "docs/deploying.md"),
    ],
)
def test_the_best_file_comes_first(find, query, path):
    assert find(query)[0] == path


def test_no_match_and_no_query(find, run):
    assert find("zebra") == find("*") == []
    assert "No file matches" in run("search", "zebra").stdout
    assert run("search", " ").exit_code == 2


@settings(max_examples=40)
@given(st.text() | st.text("\"'*^:()-+{} ANDORNEAR_\0\udce9"))
@example("word " * 5000)
def test_any_query_is_text(find, workspace, query):
    opened = workspace()
    assert not search(opened, Tree(opened.repo, opened.repo.commit("HEAD")), query).warnings


def test_only_changed_files_are_read_and_any_tree_can_be_searched(
    find, repo, workspace, monkeypatch
):
    before = find("password")
    read, sketch = [], text_index.sketch
    monkeypatch.setattr(text_index, "sketch", lambda p, t: read.append(p) or sketch(p, t))
    repo.write({"src/auth.py": None, "src/new.py": "zebra = 1\n"})
    repo.git("add", "-A")
    opened = workspace()
    staged = Tree(opened.repo, repo.git("write-tree"))
    assert [hit.path for hit in search(opened, staged, "zebra locks").hits] == ["src/new.py"]
    assert find("password") == before
    assert read == ["src/new.py", "src/auth.py"]


@pytest.mark.parametrize("ignore_file", [".llmignore", "src/.llmignore"])
def test_a_file_made_private_leaves_the_results(find, repo, model, monkeypatch, ignore_file):
    assert "src/auth.py" in find("password")
    repo.write({ignore_file: "auth.py\n"})
    assert find("password") == ["tests/test_auth.py"]
    monkeypatch.setenv("RIPPLENOTE_EMBEDDINGS_MODEL", "e")
    assert "src/auth.py" not in find("password")
    assert "Locks" not in model.sent


def test_a_models_descriptions_are_searched_once_they_exist(find, run, model):
    assert find("doorman") == []
    assert not model.requests
    model.reply("The doorman.", when="src/auth.py")
    run("index")
    assert find("doorman") == ["src/auth.py"]


def test_embeddings_find_what_words_miss_and_are_cached(find, model, monkeypatch):
    def embed(request):
        close = [int("credential" in text or "Locks" in text) for text in request["input"]]
        return Answer(raw={"data": [{"embedding": [n, 1 - n]} for n in close]})

    model.handler = embed
    monkeypatch.setenv("RIPPLENOTE_EMBEDDINGS_MODEL", "e")
    assert find("credential", "--no-model") == []
    assert find("credential") == find("credentials") == ["src/auth.py"]
    assert [len(request["input"]) for request in model.requests] == [6, 1]


def test_words_alone_rank_when_embeddings_fail(find, run_json, model, monkeypatch):
    model.always(script.error(501))
    monkeypatch.setenv("RIPPLENOTE_EMBEDDINGS_MODEL", "e")
    document = run_json("search", "nginx")
    assert document["results"][0]["path"] == "docs/deploying.md"
    assert "words alone" in document["warnings"][0]


def test_a_damaged_or_unusable_cache_fails_nothing(find, run_json, monkeypatch):
    expected = run_json("index")["files"], find("password")
    files = list(Path(os.environ["RIPPLENOTE_CACHE_DIR"]).glob("*.sqlite"))
    for file in files:
        file.write_bytes(file.read_bytes()[:4096] + b"\xff" * 50_000)
    assert (run_json("index")["files"], find("password")) == expected
    monkeypatch.setenv("RIPPLENOTE_CACHE_DIR", str(files[0]))
    assert (run_json("index")["files"], find("password")) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_path_that_is_not_utf8(find, repo, run, model):
    repo.commit("Add", {"caf\udce9.py": "zebra = 1\n"})
    assert run("index", "--list").exit_code == 0
    assert find("zebra") == ["caf\udce9.py"]
