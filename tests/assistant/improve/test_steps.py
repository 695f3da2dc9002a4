import json
from pathlib import Path

import pytest

from tests.rigs.improve import choice, edit_requests, edits, question

ROUND = ("shop/prices.py", "sum(items)", "round(sum(items), 2)")
TAX = (
    "shop/prices.py",
    "(items):\n    return sum(items)",
    "(items, tax):\n    return sum(items) - tax",
)
PASS_TAX = ("shop/cart.py", "total(items)", "total(items, 1)")
WRONG = ("shop/prices.py", "sum(items)", "max(items)")


def prices(shop):
    return (shop.path / "shop/prices.py").read_text()


def test_a_two_file_change_goes_through_a_failing_test_a_repair_and_a_pass(
    shop, model, run, runner, last_log
):
    config = {"assistant": {"improve": {"test_command": runner}}}
    shop.commit("ci: configure", {".github/ripplenote.yml": json.dumps(config)})
    model.reply(
        choice("shop/prices.py", symbols=["total"]),
        edits(TAX, PASS_TAX),
        edits(("shop/cart.py", "items, 1", "items, 0")),
    )
    result = run("improve", "add tax to totals", input="y\ny\na\n")

    assert result.exit_code == 0, result.output
    assert shop.git("status", "--short").split() == ["M", "shop/cart.py", "M", "shop/prices.py"]
    assert "+def total(items, tax):" in result.stderr
    assert "Changes `total`" in result.stderr
    assert "tests/test_cart.py::test_checkout" in result.stderr
    assert result.stdout.startswith("feat")
    first, repair = edit_requests(model)
    assert '<file path="shop/cart.py">' in first.text  # A caller, which the model did not choose.
    assert "assert 2 == 3" in repair.text and "must not run" not in repair.text
    log = last_log()
    assert (log["schema"], log["verdict"]) == (1, "accepted")
    assert [check["passed"] for check in log["checks"]] == [True, False, True, True]
    assert {"choose", "edit", "repair"} <= log["usage"].keys()
    assert log["tokens"] == model.tokens_billed
    saved = json.loads((Path(log["log"]) / "0002-edit.json").read_text())
    assert saved["request"]["messages"] == first.messages


def test_stale_calls_are_repaired_before_any_test_runs(shop, model, run, last_log):
    model.reply(edits(TAX), edits(PASS_TAX))
    result = run("improve", "add tax", "--yes", "--file", "shop/prices.py")
    assert result.exit_code == 0, result.output
    first, repair = edit_requests(model)
    assert "def checkout" not in first.text
    assert "shop/cart.py:4" in repair.text and "def checkout" in repair.text
    assert "No tests were run" in result.stderr
    assert last_log()["verdict"] == "applied"


def test_repairs_are_bounded_and_a_script_is_left_with_no_failing_change(
    shop, model, run, runner, last_log
):
    before = shop.contents()
    swaps = [("sum", "max"), ("max", "min"), ("min", "len")]
    model.reply(*(edits(("shop/prices.py", *swap)) for swap in swaps))
    result = run("improve", "speed up `total`", "--lite", "--yes", "--test-command", runner)
    assert result.exit_code == 1 and "failed its check" in result.stderr
    assert len(model.requests) == 3 and shop.contents() == before
    shop.git("apply", f"{last_log()['log']}/change.patch")
    assert "len(items)" in prices(shop)


def test_a_person_may_keep_a_change_that_the_model_cannot_repair(shop, model, run, runner):
    model.reply(edits(WRONG), edits(plan="That test is wrong."))
    result = run("improve", "total", "--lite", "--test-command", runner, input="y\na\n")
    assert result.exit_code == 0 and "still fails" in result.stderr
    assert "max(items)" in prices(shop)


def test_a_changed_test_file_runs_whole(shop, model, run, runner):
    model.reply(edits(ROUND, ("tests/test_other.py", "def test", "LIMIT = 1\n\n\ndef test")))
    result = run("improve", "total", "--lite", "--yes", "--test-command", runner)
    assert "1 failed, 1 passed" in result.stderr


def test_another_runner_gets_test_files_where_it_asks_for_them(shop, model, run):
    model.reply(edits(ROUND))
    result = run("improve", "total", "--lite", "-y", "--test-command", "git ls-files {tests} --")
    assert "Running git ls-files ./tests/test_cart.py --\n" in result.stderr


def test_questions_come_one_at_a_time_until_c(shop, model, run):
    model.reply(question("To how many places?"), question("Half up?", "Halves go to even."))
    model.reply(choice("shop/prices.py"), edits(ROUND))
    result = run("improve", "round totals", "--clarify", input="two of them\nc\ny\na\n")
    assert result.exit_code == 0 and "Assuming: Halves go to even." in result.stderr
    (request,) = edit_requests(model)
    assert "two of them" in request.text and "Halves go to even." in request.text


def test_questions_are_bounded(shop, model, run):
    model.reply(*[question("And?")] * 3, choice(), edits(ROUND))
    result = run("improve", "round the total", "--clarify", "--yes", input="so\n" * 9)
    assert result.exit_code == 0 and result.stderr.count("And?") == 3
    assert "best matches are used" in result.stderr


def test_feedback_starts_another_round(shop, model, run, last_log):
    model.reply(edits(ROUND), edits(("shop/prices.py", ", 2)", ", 3)")))
    result = run("improve", "round total", "--lite", input="y\n\nthree places\ny\na\n")
    assert result.exit_code == 0 and "uncommitted work" not in result.stderr
    assert "round(sum(items), 3)" in prices(shop)
    assert "three places" in edit_requests(model)[1].text
    assert last_log()["feedback"] == ["three places"]


def test_declining_a_later_round_keeps_the_first(shop, model, run):
    model.reply(edits(ROUND), edits(delete=["shop/prices.py"]))
    assert run("improve", "round total", "--lite", input="y\nshorter\nn\na\n").exit_code == 0
    assert "round(sum(items), 2)" in prices(shop)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_request_can_come_from_a_prompt_file(shop, model, run_json, encoding):
    shop.write({"prompt": "Round the café's total\r\n".encode(encoding)})
    model.reply(edits(ROUND))
    document = run_json("improve", "--lite", "--yes")
    assert document["request"] == "Round the café's total"
    assert document["files"] == ["shop/prices.py"] and "prompt" not in document["read"]


def test_a_prompt_can_be_overridden_and_written_conventions_are_read(shop, model, run):
    override = {".github/ripplenote/prompts/improve_edit.j2": "Be bold about: {{ request }}"}
    shop.commit("ci: prompt", override | {"CONVENTIONS.md": "Never use floats."})
    model.reply(edits(ROUND))
    run("improve", "round total", "--lite", "--yes")
    assert model.requests[0].messages[0]["content"] == "Be bold about: round total"
    assert "Never use floats." in model.requests[0].text


def test_a_long_file_is_cut_to_what_matters_and_cannot_be_overwritten(shop, model, run):
    rows = [f"def step_{n}(value):\n    return value + {n}\n\n" for n in range(900)]
    shop.commit("feat: steps", {"shop/steps.py": "".join(rows)})
    model.context_tokens = 4000
    model.reply(edits(new={"shop/steps.py": "x = 1\n"}), edits(("shop/steps.py", "+ 654", "- 654")))
    result = run("improve", "make step_654 subtract", "--yes", "-f", "shop/steps.py")
    assert result.exit_code == 0 and "only parts of shop/steps.py" in result.stderr
    last = edit_requests(model)[-1].text
    assert "return value + 654" in last and "have not seen all of it" in last


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ((), "Say what to change"),
        (("x", "--file", "nowhere.py"), "no files at nowhere.py"),
        (("x", "--file", "../x.py"), "leaves the repository"),
        (("x", "--test-command", "a && b"), "needs a shell"),
        (("x", "--test-command", "no-such-runner"), "not on PATH"),
    ],
)
def test_a_wrong_call_costs_nothing(shop, model, run, arguments, sentence):
    result = run("improve", *arguments)
    assert result.exit_code == 2 and sentence in result.stderr
    assert not model.requests


def test_it_needs_a_model(shop, run):
    result = run("improve", "round totals")
    assert result.exit_code == 2 and "No model is on" in result.stderr


def test_the_summary_of_the_edits_has_no_diagram_title_or_footer(shop, model, run):
    routes = "".join(f"@app.get('/{name}')\ndef {name}(): return step()\n" for name in "ab")
    app = "from fastapi import FastAPI\nfrom shop.cart import checkout\napp = FastAPI()\n"
    shop.commit("feat: serve", {"shop/app.py": f"{app}def step(): return checkout([])\n{routes}"})
    model.reply(choice("shop/prices.py", symbols=["total"]), edits(ROUND))

    shown = run("improve", "round totals", input="n\n").stderr

    assert "GET /a" in shown
    assert [word for word in ("flowchart", "###", "written by rules") if word in shown] == []
