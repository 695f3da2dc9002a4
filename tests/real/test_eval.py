"""Every `eval` task against a real server. The model is too weak to score, so only shapes are."""

import pytest

pytestmark = pytest.mark.real


@pytest.fixture(autouse=True)
def history(repo):
    source = "from bank import charge\n\n\ndef pay(total):\n    return charge(total)\n"
    repo.commit("feat: take payments", {"shop.py": source})
    source = source.replace("charge(total)", "charge(round(total))")
    repo.commit("fix: round the total", {"shop.py": source})
    source += "\n\ndef refund(total):\n    return charge(-total)\n"
    repo.commit("feat: allow refunds", {"shop.py": source})
    repo.write({".github/ripplenote.yml": "models: {timeout: 600, temperature: 0}"})


@pytest.mark.parametrize(
    ("task", "metric", "variants"),
    [
        ("symbols", "recall", [None]),
        ("calls", "recall", [None]),
        ("types", "accuracy", [None]),
        ("messages", "rouge_l", ["diff", "descriptions", "impact", "chunked"]),
    ],
)
def test_a_task_runs_and_resumes(run_json, llama, task, metric, variants):
    first = run_json("eval", task, "--last", 1)
    rows = [row for row in first["results"] if row["writer"] == llama.name]
    assert [row["variant"] for row in rows] == variants
    assert all(0 <= row["scores"][metric]["mean"] <= 1 for row in rows)
    assert first["complete"] and first["tokens"] > 0
    before = llama.requests
    assert run_json("eval", task, "--last", 1)["results"] == first["results"]
    assert llama.requests == before


def test_a_judge_this_small_is_found_out(run_json, llama):
    result = run_json("eval", "judge")
    assert (result["commits"], len(result["controls"])) == (3, 5)
    assert result["reliable"] is False
