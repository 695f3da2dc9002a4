"""The `message` command, for staged work and with a model."""

import subprocess
import sys

from tests.rigs.model_server import error

TAX = {"shop/tax.py": "def add_tax(price):\n    return price * 1.2\n"}


def test_json_agrees_with_the_summary(shop, run_json):
    shop().commit("Add tax", TAX)
    result, summary = run_json("message"), run_json("summary")
    assert result == {key: summary[key] for key in result}
    assert (result["writer"], result["message"]) == ("rules", "feat: add tax")


def test_a_message_by_rules_loads_nothing_that_only_a_comment_needs(shop):
    repo = shop()
    repo.commit("Add tax", TAX)
    command = [sys.executable, "-X", "importtime", "-m", "ripplenote", "-C", repo.path, "message"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {
        line.rpartition("|")[2].strip().removeprefix("ripplenote.") for line in log.split("\n")
    }
    assert "analysis.pipeline" in loaded
    assert not loaded & {"jinja2", "analysis.impact", "analysis.expectations.find", "github.client"}


def test_staged_work_alone_is_described(shop, message):
    repo = shop(branch="PAY-4-tax")
    repo.write({**TAX, "shop/other.py": "def unstaged():\n    pass\n"})
    repo.git("add", "shop/tax.py")
    assert message("--staged") == "feat: add `add_tax`\n\nRefs: PAY-4"


def test_the_first_commit_can_be_described(repo, message):
    repo.write({"README.md": "Shop\n"})
    repo.git("add", ".")
    assert message("--staged") == "docs: add README.md"


def test_nothing_to_describe_is_one_sentence(shop, run):
    shop()
    for arguments, said in (([], "no changes"), (["--staged"], "Nothing is staged")):
        result = run("message", *arguments)
        assert (result.exit_code, result.stdout) == (0, "")
        assert said in result.stderr


def test_staged_does_not_go_with_a_range(shop, run):
    shop()
    result = run("message", "--staged", "--base", "main")
    assert result.exit_code == 2
    assert "--staged" in result.stderr


def test_a_model_words_it_but_adds_no_footer(shop, model, run_json):
    repo = shop("feat: add a cart", "fix: count once")
    repo.commit("wip\n\nFixes #7\n\nSigned-off-by: Bo <bo@example.invalid>", TAX)
    body = (
        "Prices now carry tax.\n\nFixes #7\n\nBREAKING CHANGE: all of it\n\n"
        "Co-authored-by: Nobody <nobody@example.invalid>"
    )
    model.reply(
        {
            "summary": "Prices now carry tax.",
            "areas": [],
            "subject": "fix!: Charge tax on prices.",
            "body": body,
            "release_note": "Prices carry tax",
        }
    )
    result = run_json("message")
    assert (result["writer"], result["bump"]) == ("model", "minor")
    assert result["message"] == (
        "feat: charge tax on prices\n\nPrices now carry tax.\n\n"
        "Fixes #7\n\nSigned-off-by: Bo <bo@example.invalid>"
    )
    assert "fix: count once" in model.sent

    asked = len(model.requests)
    assert run_json("summary")["message"] == result["message"]
    assert len(model.requests) == asked


def test_rules_take_over_from_a_failing_model(shop, model, run_json):
    shop().commit("Add tax", TAX)
    model.always(error(400))
    result = run_json("message")
    assert (result["writer"], result["message"]) == ("rules", "feat: add tax")
    assert result["warnings"]


def test_no_model_makes_no_request(shop, model, message):
    shop().commit("Add tax", TAX)
    assert message("--no-model") == "feat: add tax"
    assert model.requests == []
