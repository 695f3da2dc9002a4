import re
from pathlib import Path

import pytest

from ripplenote.action.sections import find_sections, without_sections

TEMPLATE = """\
<!--
# Read the guide first
-->
## Type of change

- [ ] Bug fix

## What does this PR do?
<!-- Say it briefly. -->

## Breaking changes

**How was it tested?**

## Checklist

- [ ] I ran the tests
"""


def test_the_section_is_refreshed_between_the_authors_words(project):
    project.configure("pull_requests: {description: section, comment: never}")
    pull = project.open_pull(body="Before.\r\n")
    project.review(pull)
    pull.body += "\r\nAfter."
    head = project.push(pull, {"README.md": "Shop"})
    project.review(pull, "synchronize")
    assert re.fullmatch(rf"Before\.\r\n.*{head[:7]}.*\r\nAfter\.", pull.body, re.S)
    assert len(find_sections(pull.body)) == 1
    assert not project.ours(pull)


@pytest.mark.parametrize("body", ["", TEMPLATE.replace("\n", "\r\n")])
def test_an_empty_description_follows_the_template(project, body):
    files = {".github/PULL_REQUEST_TEMPLATE.md": TEMPLATE.encode("utf-16")}
    project.configure("pull_requests: {description: when_empty}", files)
    pull = project.open_breaking_pull(body=body)
    project.review(pull)
    assert without_sections(pull.body).split() == TEMPLATE.split()
    order = r"Say it briefly.*Add tax.*Breaking changes.*`tax`.*tested.*test_checkout.*Checklist"
    assert re.search(order, pull.body, re.S)

    pull.body = pull.body.replace("[ ] I ran", "[x] I ran")
    project.push(pull, {"shop/prices.py": "def total(items):\n    return 0\n"})
    project.review(pull, "synchronize")
    assert "[x] I ran" in pull.body
    assert "`tax`" not in pull.body


def test_a_break_that_comes_later_goes_under_its_heading(project):
    project.configure(
        "pull_requests: {description: when_empty}", {"pull_request_template.md": TEMPLATE}
    )
    pull = project.open_pull()
    project.review(pull)
    pull.body = pull.body.replace("\n", "\r\n")
    project.push(pull, {"shop/prices.py": "def total(items, tax):\n    return tax\n"})
    project.review(pull, "synchronize")
    assert [section.name for section in find_sections(pull.body)] == ["lead", "breaking", "tests"]
    assert without_sections(pull.body).split() == TEMPLATE.split()


def test_with_no_template_only_an_empty_description_is_filled(project):
    project.configure("pull_requests: {description: when_empty}")
    empty, written = project.open_pull(), project.open_pull(body="My words.")
    project.review(empty)
    project.review(written)
    assert "`total" in empty.body
    assert written.body == "My words."


def test_a_full_description_is_left_alone(project):
    project.configure("pull_requests: {description: section}")
    pull = project.open_pull(body="word " * 13_000)
    assert "too long" in project.review(pull).log
    assert pull.body == "word " * 13_000
    assert project.comment(pull)


def test_a_template_copied_from_the_first_release_still_renders(project):
    copied = Path(__file__).parents[2] / "compatibility/samples/description-1.md.j2"
    files = {".github/ripplenote/templates/description.md.j2": copied.read_bytes()}
    project.configure("pull_requests: {description: when_empty}", files)
    pull = project.open_breaking_pull()
    project.review(pull)
    assert re.search(r"Add tax.*Changes `total`.*new required parameter, `tax`", pull.body, re.S)


def test_contracts_are_told_with_the_changes_or_the_breaks(project):
    head = "from pydantic_settings import BaseSettings\nclass Env(BaseSettings):\n"
    before = {"shop/env.py": f"{head}    PORT: int = 80\n"}
    project.configure("pull_requests: {description: when_empty}", before)
    pull = project.open_pull(files={"shop/env.py": f"{head}    PORT: int\n    DEBUG: int = 0\n"})
    project.review(pull)
    assert re.search(r"- `DEBUG` is a new setting.*- `PORT` is now required\.", pull.body, re.S)
