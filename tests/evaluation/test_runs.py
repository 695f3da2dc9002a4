"""Choosing commits, resuming, caps and faults."""

import sqlite3
from contextlib import closing

import pytest

from tests.rigs.model_server import error, no_quota, overflow


def paths(result):
    return sorted({case["path"] for case in result["cases"]})


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        (["--last", 2], [3, 4]),
        (["--last", 1, "--rev", "HEAD~2"], [2]),
        (["--path", "shop/part0.py", "--path", "*3.py"], [0, 3]),
        (["--linked-issue"], [1]),
        (["--path", "absent"], []),
    ],
)
def test_filters(history, run_json, options, parts):
    assert paths(run_json("eval", "symbols", *options)) == [f"shop/part{n}.py" for n in parts]


def test_a_wide_commit_gives_way_to_an_older_one(history, run_json):
    history.commit("Spread (#20)", {f"{name}/m.py": f"def {name}(): pass" for name in "abc"})
    result = run_json("eval", "symbols", "--last", 1, "--max-files", 2)
    assert paths(result) == ["shop/part4.py"]
    assert result["left_out"] == {"more files than --max-files": 1}
    assert paths(run_json("eval", "symbols", "--path", "b")) == ["b/m.py"]
    assert run_json("eval", "symbols", "--linked-issue")["commits"] == 1


def test_the_edge_of_a_shallow_clone_is_not_a_change(history, run_json, tmp_path):
    history.git("clone", "-q", "--depth=2", history.path.as_uri(), str(tmp_path / "shallow"))
    result = run_json("eval", "symbols", "-C", tmp_path / "shallow")
    assert paths(result) == ["shop/part4.py"]
    assert result["left_out"] == {"the parent is not in this shallow clone": 1}


@pytest.mark.parametrize("task", ["symbols", "calls", "types", "messages", "judge"])
def test_private_files_reach_no_model(history, model, reader, run_json, task):
    secret = "from shop.part4 import step4\n\ndef okapi_margin():\n    return step4()\n"
    history.commit("feat: add the okapi margin", {"vault/a.py": secret, "b.py": "def b(): pass"})
    for number in range(4):
        history.commit(f"fix: tune step {number}", {"shop/part4.py": f"def step4(): f({number})"})
    history.write({".llmignore": "vault/"})
    result = run_json("eval", task, "--last", 5, *["--variant", "full"] * (task == "messages"))
    assert result["left_out"]["a private file"] == 1
    assert model.requests and "okapi_margin" not in model.sent and "vault" not in model.sent


def test_a_file_that_was_private_at_the_time_stays_so(history, model, reader, run_json):
    history.commit("feat: add the okapi", {".llmignore": "zoo.py", "zoo.py": "def okapi(): pass"})
    history.commit("chore: close the zoo", {".llmignore": None, "zoo.py": None})
    assert run_json("eval", "messages", "--last", 1)["left_out"] == {"a private file": 2}
    assert "def okapi" not in model.sent and "`okapi" not in model.sent


def test_several_models_are_named_by_flags_alone(history, model, run_json, monkeypatch, means):
    monkeypatch.delenv("RIPPLENOTE_MODEL")
    model.handler = lambda request: {"type": request["model"]}
    accuracy = means(run_json("eval", "types", "--model", "fix", "--model", "feat"), "accuracy")
    assert (accuracy["fix"], accuracy["feat"]) == (0.5, 0.25)


def test_a_run_stopped_by_its_cap_resumes(history, model, run, run_json):
    capped = run("eval", "types", "--max-tokens", 1300)
    assert "at most $2.00 or 1,300 tokens" in capped.stderr and "cap was reached" in capped.stderr
    paid = len(model.requests)
    assert 0 < paid < 4 and model.tokens_billed <= 1300
    result = run_json("eval", "types")
    assert (result["complete"], result["reused"], len(model.requests)) == (True, paid, 4)
    again = run_json("eval", "types")
    assert (again["results"], again["tokens"]) == (result["results"], 0)


def test_lost_credit_keeps_the_rows_comparable(history, model, run_json):
    model.reply(*[{"type": "fix"}] * 3, no_quota())
    arguments = ("eval", "types", "--model", "a", "--model", "b")
    result = run_json(*arguments)
    assert not result["complete"] and {row["cases"] for row in result["results"]} == {1}
    assert run_json(*arguments)["reused"] == 3


def test_a_servers_fault_is_not_held_against_the_model(history, model, run_json):
    history.write({".github/ripplenote.yml": "models: {retries: 0}"})
    model.reply({"type": "fix"}, error(500), overflow())
    result = run_json("eval", "types")
    assert result["left_out"]["too long for a model's context"] == 1
    assert not result["complete"] and result["results"][-1]["failures"] == 0
    assert run_json("eval", "types")["commits"] == 4


def test_a_wrong_key_is_an_error(history, model, run):
    model.always(error(401))
    result = run("eval", "types")
    assert (result.exit_code, result.stdout, len(model.requests)) == (1, "", 1)


def test_a_damaged_answer_is_asked_for_again(history, model, run_json, workspace):
    first = run_json("eval", "types")
    with closing(sqlite3.connect(workspace().cache.folder / "eval.sqlite")) as db, db:
        db.execute("UPDATE entries SET value = '{\"usage\": 1' WHERE rowid = 1")
    again = run_json("eval", "types")
    assert (again["reused"], again["cases"]) == (3, first["cases"])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--rev", "nowhere"], "Unknown revision"),
        (["--path", "../outside"], "--path"),
        (["--last", 0], "--last"),
        (["--max-cost", "nan"], "--max-cost"),
        (["--variant", "diff"], "--variant"),
        (["--judge", "a"], "--judge"),
        (["--model", "a", "--no-model"], "--no-model"),
        (["--report", "no/such/folder.html"], "folder that exists"),
    ],
)
def test_a_wrong_call_costs_nothing(history, model, run, options, said):
    result = run("eval", "types", *options)
    assert result.exit_code == 2 and said in result.stderr and not model.requests
