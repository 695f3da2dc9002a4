"""Messages against real commitlint, and the hook under real pre-commit."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.commitlint import PACKAGES, PRESET
from tests.rigs.repos import Repo
from tests.rigs.tools import npm_tools, python_tools

pytestmark = pytest.mark.real

ROOT = Path(__file__).parents[2]
TITLES = (
    "HTTPError Is Raised For Bad Totals.",
    "API totals",
    "Feat(Cart)!: Éclairs cost more " + "and more " * 15,
    "✨ Add `tax`",
)
BODY = (
    f"See https://example.invalid/{'x' * 120} for why. It fixes #7 as well. {'Words. ' * 40}\n\n"
    f"Co-authored-by: {'Long ' * 20}<long@example.invalid>"
)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"header-max-length": [2, "always", 50], "body-max-line-length": [2, "always", 60]},
        {"type-enum": [2, "always", ["feature", "bug"]], "scope-case": [2, "always", "lower-case"]},
        {"scope-empty": [2, "never"], "scope-enum": [2, "always", ["api", "shop"]]},
        {"subject-case": [2, "always", "sentence-case"], "subject-max-length": [2, "always", 40]},
        {"subject-case": [2, "always", "lower-case"], "subject-exclamation-mark": [2, "never"]},
    ],
)
def test_commitlint_accepts_what_was_written_under_its_rules(repo, run, rules):
    tools = npm_tools("commitlint", *PACKAGES)
    repo.commit("Initial commit", {".commitlintrc.json": json.dumps({**PRESET, "rules": rules})})
    repo.branch("topic")
    repo.commit("wip", {"shop/cart.py": "def total():\n    return 1\n"})
    config = tools / f"rules-{os.getpid()}.json"  # Beside the preset, which is found from here.
    shutil.copy(repo.path / ".commitlintrc.json", config)
    for title in TITLES:
        message = run("message", "--title", title, "--body", BODY, "--pr", 1234).stdout
        command = [tools / "node_modules/.bin/commitlint", "--config", config]
        done = subprocess.run(command, input=message, cwd=tools, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    config.unlink()


def test_pre_commit_installs_and_runs_the_hook(repo, tmp_path, monkeypatch):
    pre_commit = python_tools("pre-commit", "pre-commit") / "pre-commit"
    published = Repo(tmp_path / "published")
    shutil.copytree(ROOT / "bot", published.path / "bot", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, published.path)
    hooks = {
        "repo": str(published.path),
        "rev": published.commit("Publish"),
        "hooks": [{"id": "ripplenote-message", "args": ["--timeout", "120"]}],
    }
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("GIT_EDITOR", "true")
    repo.commit("Initial commit", {".pre-commit-config.yaml": json.dumps({"repos": [hooks]})})
    subprocess.run([pre_commit, "install", "-t", "prepare-commit-msg"], cwd=repo.path, check=True)

    repo.write({"shop/tax.py": "def add_tax(price):\n    return price * 1.2\n"})
    repo.git("add", ".")
    repo.git("commit")
    assert repo.git("log", "-1", "--format=%B") == "feat: add `add_tax`"

    repo.commit("My words", {"README.md": "Shop\n"})
    assert repo.git("log", "-1", "--format=%B") == "My words"
