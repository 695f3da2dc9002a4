import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from ripplenote.cli import main
from tests.rigs.github.state import BOT

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n',
    "shop/__init__.py": "",
    "shop/prices.py": "def total(items):\n    return sum(items)\n",
    "shop/cart.py": """
        from shop.prices import total

        def checkout(items):
            return total(items)
    """,
    "tests/test_cart.py": """
        from shop.cart import checkout

        def test_checkout():
            assert checkout([1]) == 1
    """,
}
ROUNDED = {"shop/prices.py": "def total(items):\n    return round(sum(items), 2)\n"}
BREAKING = {"shop/prices.py": "def total(items, tax):\n    return sum(items) + tax\n"}


@dataclass
class Outcome:
    exit_code: int
    log: str
    job_summary: str
    outputs: dict


class Project:
    """A small library on the GitHub fake, with the things that people and the runner do to it."""

    def __init__(self, repo, github, folder):
        self.repo, self.github = repo, github
        self._folders = (folder / f"job-{number}" for number in itertools.count())
        self._branches = (f"topic-{number}" for number in itertools.count())
        repo.commit("feat: sell things", PROJECT)

    def configure(self, yaml, files=None):
        self.repo.commit("ci: configure", {".github/ripplenote.yml": yaml, **(files or {})})

    def open_pull(self, title="fix: round totals", body="", files=ROUNDED, **details):
        self.repo.branch(branch := next(self._branches), "main")
        self.repo.commit(title, files)
        self.repo.switch("main")
        return self.github.open_pull(branch, title, body, **details)

    def open_breaking_pull(self, title="feat: add tax", **details):
        return self.open_pull(title, files=BREAKING, **details)

    def push(self, pull, files):
        self.repo.switch(pull.head)
        self.repo.commit("address review", files)
        self.repo.switch("main")
        return self.github.refresh(pull).head_sha

    def run(self, event, *args, cwd=None, **variables):
        """One job, on a fresh runner with a cold cache. A variable set to None is unset."""
        folder = next(self._folders)
        env = {"RIPPLENOTE_CACHE_DIR": str(folder / "cache"), **event.environment(folder)}
        result = CliRunner().invoke(
            main,
            ["-C", str(cwd or self.repo.path), "action", *args],
            env=env | variables,
            catch_exceptions=False,
        )
        assert "Traceback" not in result.output, result.output
        outputs, summary = (
            Path(env[name]).read_text(encoding="utf-8")
            for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")
        )
        return Outcome(result.exit_code, result.output, summary, _read_outputs(outputs))

    def review(self, pull, action="opened", **options):
        return self.run(self.github.events.pull_request(pull, action), **options)

    def say(self, pull, text, author="maintainer"):
        comment = self.github.add_comment(pull.number, text, author)
        return self.run(self.github.events.issue_comment(comment))

    def tag(self, name, **options):
        if not self.github.commit(f"refs/tags/{name}"):
            self.repo.git("tag", "-a", "-m", name, name)
        return self.run(self.github.events.push(f"refs/tags/{name}"), **options)

    def land(self, title, files=None, **options):
        """Push one commit to the default branch, and run its job."""
        before = self.github.commit("main")
        self.repo.commit(title, files or {f"shop/m{before[:6]}.py": "def run():\n    pass\n"})
        return self.run(self.github.events.push("refs/heads/main", before), **options)

    def ours(self, pull):
        return self.github.comments_on(pull.number, BOT)

    def comment(self, pull):
        (only,) = self.ours(pull)
        return only

    @property
    def writes(self):
        sent = map(str, self.github.requests)
        return [line for line in sent if not line.startswith(("GET", "POST /graphql"))]


def _read_outputs(text):
    """As the runner does: a value ends at the first line that equals its delimiter."""
    block = re.compile(r"([\w-]+)<<(.+)\n((?s:.*?))\n\2\n")
    assert not block.sub("", text)
    return {name: value for name, _, value in block.findall(text)}


@pytest.fixture
def project(repo, github, tmp_path, monkeypatch):
    monkeypatch.setattr("ripplenote.github.transport.sleep", lambda seconds: None)
    monkeypatch.setattr("ripplenote.git.remote.sleep", lambda seconds: None)
    return Project(repo, github, tmp_path)


@pytest.fixture
def writer(model):
    """The scripted model, ready to word any summary. `meanwhile` runs during its next reply."""
    model.meanwhile = None
    model.wording = {
        "summary": "Totals no longer show stray fractions of a cent.",
        "areas": [],
        "subject": "round totals to cents",
        "body": "Sums of floats showed stray fractions.",
        "release_note": "Totals are rounded to cents",
    }

    def answer(request):
        if "release_note" not in (request.schema or {}).get("properties", ()):
            return None
        action, model.meanwhile = model.meanwhile, None
        if action:
            action()
        return model.wording

    model.handler = answer
    return model
