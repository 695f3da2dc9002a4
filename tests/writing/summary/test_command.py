import subprocess
import sys

import pytest

from ripplenote.cli.rendering import for_terminal
from tests.rigs.gfm import Page

BEFORE = {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "shop/__init__.py": "",
    "shop/auth.py": "def check(user):\n    return user\n",
    "shop/views.py": "from shop.auth import check\n\ndef login():\n    return check(1)\n",
    "tests/test_views.py": "from shop.views import login\n\ndef test_login():\n    login()\n",
}
AFTER = {"shop/auth.py": "def check(user, tries):\n    return user and tries\n"}
CONTRACT = {
    "files": {"path", "old_path", "status", "added", "deleted"},
    "symbols": {"id", "old_id", "kind", "change"},
    "impact": {"id", "distance", "via"},
    "breaking": {"id", "reason"},
    "stale_calls": {"path", "line", "callee", "reason"},
}


def test_json_follows_the_contract(propose, run_json):
    propose(BEFORE, AFTER)

    result = run_json("summary", "--title", "feat: count tries", "--pr", 12)

    assert (result["schema"], result["writer"]) == (1, "rules")
    assert (result["type"], result["bump"]) == ("feat", "major")
    assert result["title"] == "feat!: count tries"
    assert result["message"].startswith("feat!: count tries (#12)\n")
    assert result["summary"] == "Count tries."
    assert result["tests"] == ["tests/test_views.py::test_login"]
    assert result["untested"] == result["entry_points"] == result["warnings"] == []
    for name, fields in CONTRACT.items():
        assert fields <= result[name][0].keys()


def test_a_break_and_the_call_left_behind_are_one_warning(propose, run):
    propose(BEFORE, AFTER)

    (warning,) = [line for line in run("summary").stdout.split("\n") if line.startswith("> `")]

    assert "`tries`" in warning
    assert "`shop/views.py:4`" in warning


def test_no_model_calls_none(propose, run_json, model):
    propose(BEFORE, AFTER)

    assert run_json("summary", "--no-model")["writer"] == "rules"
    assert model.requests == []


def test_a_pull_request_is_looked_up_with_a_token(propose, repo, run_json, github, model):
    propose(BEFORE, AFTER)
    github.open_issue("Passwords can be guessed", number=4)
    github.open_pull("topic", "fix: count tries", "Fixes #4", number=5)
    repo.switch("main")

    result = run_json("summary", "--pr", 5)

    assert result["type"] == "fix"
    assert [file["path"] for file in result["files"]] == ["shop/auth.py"]
    assert "Passwords can be guessed" in model.sent


def test_a_failed_look_up_is_a_warning(propose, run_json, github):
    propose(BEFORE, AFTER)

    result = run_json("summary", "--pr", 404)

    assert len(result["warnings"]) == 1
    assert "(#404)" in result["message"]


def test_an_empty_diff_is_one_sentence_and_no_request(repo, run, model):
    repo.commit("Start", BEFORE)

    result = run("summary")

    assert result.exit_code == 0
    assert result.stdout.startswith("No files changed")
    assert result.stdout.count("\n") == 1
    assert model.requests == []


@pytest.mark.parametrize("option", ["--base", "--head"])
def test_an_unknown_revision_is_one_sentence(repo, run, option):
    repo.commit("Start", BEFORE)

    result = run("summary", option, "nowhere")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "Unknown revision 'nowhere'" in result.stderr


def test_a_template_can_be_overridden(propose, run):
    template = ".github/ripplenote/templates/comment.md.j2"
    propose({**BEFORE, template: "{{ title }}: {{ change.files | length }} file"}, AFTER)

    assert (
        run("summary", "--title", "fix!: keep {{ x }} as text").stdout
        == "fix!: keep {{ x }} as text: 1 file\n"
    )


def test_a_terminal_gets_no_html(propose, run):
    propose(BEFORE, AFTER)

    shown = for_terminal(run("summary").stdout)

    assert "<" not in shown
    assert "**Warning**" in shown
    assert "**Suggested squash message**" in shown


def test_a_summary_by_rules_loads_no_heavy_library(propose, repo):
    propose(BEFORE, AFTER)
    command = [sys.executable, "-X", "importtime", "-m", "ripplenote", "-C", repo.path, "summary"]

    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    loaded = {line.rpartition("|")[2].strip() for line in log.split("\n")}
    assert "jinja2" in loaded
    assert not loaded & {"openai", "github", "pydantic", "yaml", "rich", "genai_prices"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids these file names.")
@pytest.mark.usefixtures("short_lists")
def test_awkward_titles_and_paths_stay_text(propose, run):
    title = "fix: keep `a|b`, a ` tick, </details>, --> and ::error::{{ x }} as text"
    propose(BEFORE, {"shop/a|b -->/c.py": "def f(): return 1\ndef g(): return 2\n", **AFTER})

    comment = run("summary", "--title", title).stdout
    page = Page(comment)

    assert "keep a|b, a ` tick, </details>, --> and ::error::{{ x }} as text" in page.text
    assert {"a|b", "a|b -->/c.py"} <= set(page.code)
    assert page.tags.count("details") == page.tags.count("/details")
    assert not any(line.startswith("::") for line in comment.split("\n"))
