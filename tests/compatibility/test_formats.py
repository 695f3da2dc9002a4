"""Each sample was written by the release that introduced its format, and opens whole today."""

import dataclasses
import hashlib
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from ripplenote.action.packing import unpack
from ripplenote.action.pull_requests.state import read_saved
from ripplenote.action.sections import main_section, write_section
from ripplenote.evaluation.answers import Answers
from ripplenote.llm.endpoint import Endpoint
from ripplenote.release.record import decode_record
from tests.rigs.github.state import BOT
from tests.rigs.improve import edits

HEAD = "093b118155f8a5b38076cc8e1019c1d158e3a295"


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_text(encoding="utf-8")


def restore(database, dump):
    with closing(sqlite3.connect(Path(os.environ["RIPPLENOTE_CACHE_DIR"]) / database)) as db:
        db.executescript(sample(dump))


def leaves(value, path=()):
    """Each plain value with the path to it, so that a later release may add fields."""
    if dataclasses.is_dataclass(value):
        value = dataclasses.asdict(value)
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {(path, value)}
    return {leaf for key, item in value.items() for leaf in leaves(item, (*path, key))}


def test_every_config_key_keeps_its_value(repo, workspace):
    config = sample("config-1.yml")
    repo.write({".github/ripplenote.yml": config})
    assert leaves(yaml.safe_load(config)) <= leaves(workspace().settings)


def test_descriptions_are_not_paid_for_again(shop, model, run_json):
    restore("descriptions.sqlite", "descriptions-1.sql")
    result = run_json("index")
    assert {file["path"]: file["description"] for file in result["files"]} == {
        "pyproject.toml": "Names the project.",
        "shop/__init__.py": "Opens the package.",
        "shop/prices.py": "Adds up prices.",
    }
    assert (model.requests, result["warnings"]) == ([], [])


def test_a_comment_keeps_its_state():
    saved = read_saved(sample("comment-1.md"))
    assert saved.intact
    assert saved.text.startswith("### feat!: add tax to totals") and saved.text.endswith("</sub>")
    expected = {
        "head": HEAD,
        "base_ref": "main",
        "inputs": "676aadc40f8deaf4eb32e89df53bc322",
        "model": "scripted",
        "title": "feat!: add tax to totals",
        "type": "feat",
        "bump": "major",
        "summary": "Totals now include tax.",
        "message": "feat!: add tax to totals (#1)\n\nShops must show prices with tax.\n\n"
        "BREAKING CHANGE: `shop.prices.total` has a new required parameter,\n`tax`.",
        "release_line": "Totals include tax",
        "declared_break": True,
        "has_findings": True,
        "labels": ["breaking", "enhancement"],
    }
    assert leaves(expected) <= leaves(saved.state)


def test_a_comment_keeps_its_record():
    expected = {
        "head": HEAD,
        "title": "feat!: add tax",
        "line": "Totals include tax",
        "type": "feat",
        "breaks": [
            {
                "id": "shop/prices.py::total",
                "reason": "has a new required parameter, `tax`",
                "advice": "Pass `tax`.",
                "name": "shop.prices.total",
            }
        ],
        "areas": ["shop/"],
        "declared_break": True,
    }
    assert leaves(expected) <= leaves(decode_record(sample("comment-1.md")))


def test_a_release_section_still_tells_our_lines_from_a_persons():
    body = "Hello!\n\n" + sample("release-1.md").replace("## Fixes", "Thanks, all.\n\n## Fixes")
    section = main_section(body)
    assert (section.name, unpack(section.memo)) == ("notes", {"07f9f4184b70": ""})
    refreshed = write_section(body, "notes", "- Something new", section)
    assert refreshed.startswith("Hello!\n\n")
    assert set(main_section(refreshed).lines) - {""} == {"Thanks, all.", "- Something new"}


def test_eval_answers_are_not_paid_for_again(shop, model, workspace, monkeypatch):
    # An answer is kept under its server's address, and the scripted server's port varies.
    recorded = Endpoint("https://models.example/v1", None)
    monkeypatch.setattr("ripplenote.evaluation.answers.chat_endpoint", lambda _: recorded)
    restore("eval.sqlite", "eval-1.sql")
    opened = workspace()
    answers, writer = Answers(opened), opened.models.for_role("writing")
    good, failed = (
        answers.get(writer, "eval-types", (prompt, 30), lambda: pytest.fail("It asked again."))
        for prompt in ("Which type?", "And this one?")
    )
    assert (good.fields, good.usage.tokens, round(good.seconds, 3)) == ({"type": "feat"}, 5, 0.025)
    assert (failed.fields, failed.failure) == ({}, "The reply was empty.")


@pytest.mark.parametrize(("schema", "is_ours"), [(1, True), (999, False)])
def test_a_created_project_is_still_known_as_ours(repo, model, run, schema, is_ours):
    repo.write({"main.py": "print('Hello')\n"})
    name = hashlib.sha256(bytes(repo.path.resolve())).hexdigest()[:16]
    file = Path(os.environ["RIPPLENOTE_CACHE_DIR"], "projects", f"{name}.json")
    file.parent.mkdir()
    file.write_text(sample("project-1.json").replace('"schema": 1', f'"schema": {schema}'))
    model.reply(edits(("main.py", "Hello", "Hi")))
    result = run("improve", "Shorten main.py", "--yes", "--lite")
    assert ("Hi" in (repo.path / "main.py").read_text()) is is_ours, result.output


@pytest.mark.parametrize("flag", ["--compare-api", "--no-compare-api"])
def test_a_break_in_a_comment_and_its_squash_message_is_listed_once(shop, github, run, flag):
    shop.git("tag", "v1.0.0")
    comment = sample("comment-1.md")
    taxed = {"shop/prices.py": "def total(items, tax):\n    return tax\n"}
    squash = shop.commit(read_saved(comment).state.message, taxed)
    github.merged_pull(squash, "feat!: add tax", head_sha=HEAD)
    github.add_comment(1, comment, BOT)

    assert (
        "- Totals include tax (#1)\n"
        "  - `shop.prices.total` has a new required parameter, `tax`. Pass `tax`.\n\n"
    ) in run("release", flag).stdout
