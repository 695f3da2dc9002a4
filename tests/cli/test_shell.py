import subprocess
import sys

import pytest
from click.testing import CliRunner

from ripplenote.cli import main
from ripplenote.cli.group import COMMANDS
from ripplenote.cli.rendering import print_markdown


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(run, name):
    assert run(name, "--help").stdout.startswith(f"Usage: ripplenote {name}")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-I", "-X", "importtime", "-m", "ripplenote", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"openai", "github", "pydantic", "yaml", "rich", "jinja2"})


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_completion_script_calls_back(run, shell):
    assert f"_RIPPLENOTE_COMPLETE={shell}_complete" in run("completion", shell).stdout


@pytest.mark.parametrize(("typed", "offer"), [("su", "summary"), ("summary --ba", "--base")])
def test_completion(typed, offer):
    env = {
        "_RIPPLENOTE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"ripplenote {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert CliRunner().invoke(main, env=env).stdout == f"plain,{offer}\n"


def test_a_terminal_shows_what_github_folds(capsys):
    print_markdown(
        "> [!WARNING]\n> Mind `<sub>`.\n\n<details><summary>More</summary>\n\n"
        "```mermaid\nflowchart\n```\n\n```text\n<br>\n```\n\n</details>\n\n<sub>patch bump</sub>"
    )
    words = capsys.readouterr().out.replace("▌", "").split()
    assert words == ["Warning", "Mind", "<sub>.", "More", "<br>", "patch", "bump"]
