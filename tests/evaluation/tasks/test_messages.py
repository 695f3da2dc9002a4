import pytest

from tests.rigs.model_server import refusal

SOURCE = '"""Prices."""\n\ndef price():\n    return 1\n'


@pytest.fixture
def change(history):
    caller = "from rates import price\n\ndef checkout():\n    return price()\n"
    history.commit("feat: quote prices", {"rates.py": SOURCE, "till.py": caller})
    return lambda message, files=None: history.commit(
        message, {"rates.py": SOURCE.replace("1", "2")} | (files or {})
    )


def written_from(model):
    return [r.text for r in model.requests if r.schema and "subject" in r.schema["properties"]]


def test_each_variant_shows_its_own_context(change, model, reader, run_json):
    change("fix: double the price")
    run_json("eval", "messages", "--last", 1)
    marks = ("# Diff", "# File descriptions", "checkout", "# Notes on the diff")
    assert [[mark for mark in marks if mark in text] for text in written_from(model)] == [
        ["# Diff"],
        ["# Diff", "# File descriptions"],
        ["# Diff", "checkout"],
        ["# Notes on the diff"],
    ]


def test_variants_are_compared_on_the_same_commit(change, reader, run_json, means):
    change("fix: double the price")
    reader.write = lambda request: "double the price" if "checkout" in request.text else "edit"
    result = run_json("eval", "messages", "--last", 1, "--judge", "keen")
    assert result["judge"]["reliable"] and result["warnings"] == []
    assert (means(result, "coverage")["diff"], means(result, "coverage")["impact"]) == (1, 5)
    assert means(result, "rouge_l")["impact"] == 1
    assert means(result, "coverage_gain") == {"descriptions": 0, "impact": 4, "chunked": 0}
    assert next(c for c in result["cases"] if c["variant"] == "diff")["note"] == "double price the"


def test_the_real_message_reaches_no_writer(change, history, model, reader, run_json):
    subject = "appease the zebra auditors"
    history.commit(f"fix: {subject}", {"earlier.py": "x = 1\n"})
    notes = ("CHANGELOG.md", "changelog.d/9.fix.md", "docs/releases/2.0.txt", "docs/whatsnew.rst")
    files = dict.fromkeys(notes, "Zebras are content.\n") | {"README.md": f"- {subject.title()}\n"}
    change(f"fix: {subject} (#9)\n\nThe zebra found an error.", files)
    variants = [f"--variant={name}" for name in ("diff", "chunked", "full")]
    result = run_json("eval", "messages", "--last", 1, *variants)
    judging = ("Score how", "Paraphrase", "Write a plausible")
    shown = "\n".join(r.text for r in model.requests if not r.text.startswith(judging))
    assert "return 2" in shown and "quote prices" in shown
    assert "zebra" not in shown.lower() and "9.fix" not in shown
    assert not any("zebra" in case["actual"] for case in result["cases"])


def test_an_unreliable_judges_scores_are_withheld(history, reader, run, run_json, tmp_path):
    reader.fixed_score = 4
    result = run_json("eval", "messages", "--last", 2)
    assert result["judge"]["reliable"] is False
    assert "withheld" in result["warnings"][0]
    for scored in [*result["results"], *result["cases"]]:
        assert "rouge_l" in scored["scores"] and "coverage" not in str(scored["scores"])
    table = run("eval", "messages", "--last", 2, "--report", tmp_path / "r.html").stdout
    assert "unreliable" in table and "Coverage" not in table
    assert "Coverage, 1 to 5" not in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_model_that_fails_gets_no_credit_for_the_rules(history, model, reader, run_json):
    model.handler = lambda request: refusal() if request["model"] == "shy" else reader(request)
    result = run_json("eval", "messages", "--last", 2, "--model", "shy", "--variant", "diff")
    row = result["results"][-1]
    assert (row["writer"], row["failures"], row["scores"]["coverage"]["mean"]) == ("shy", 2, 1)


def test_a_judge_of_its_own_work_is_pointed_out(history, reader, run_json):
    result = run_json("eval", "messages", "--last", 1, "--variant", "diff")
    assert "judged its own messages" in result["warnings"][0]


def test_an_edited_prompt_is_measured_afresh(history, model, reader, run_json):
    arguments = ("eval", "messages", "--last", 1, "--variant", "diff")
    run_json(*arguments)
    assert run_json(*arguments)["tokens"] == 0
    history.write({".github/ripplenote/prompts/summary.j2": "Be terse."})
    run_json(*arguments)
    assert [text.startswith("Be terse.") for text in written_from(model)] == [False, True]


def test_a_diff_is_never_cut_short_to_fit_the_cap(change, model, reader, run_json):
    change("feat: list rates", {"table.py": "".join(f"rate{n} = {n}\n" for n in range(900))})
    result = run_json("eval", "messages", "--last", 1, "--variant", "diff", "--max-tokens", 25_000)
    assert result["judge"]["reliable"] and not result["complete"]
    assert written_from(model) == []
