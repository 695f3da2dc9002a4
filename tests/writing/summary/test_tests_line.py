from dataclasses import replace

import pytest

from ripplenote.analysis.change import DroppedTest, EditedTest, Expectation, RelatedTest
from tests.rigs.changes import SMALL
from tests.rigs.gfm import Page


def edited(how, *names):
    return tuple(EditedTest(f"t.py::Suite.{name}", how) for name in names)


def copied(*names):
    return tuple(EditedTest(f"{top}/t.py::{n}", "added") for top in ("deno", "src") for n in names)


def related(evidence, *names):
    return tuple(RelatedTest(f"t.py::Suite.{name}", evidence, "t.py") for name in names)


@pytest.mark.parametrize(
    ("facts", "line"),
    [
        ({"edited_tests": edited("added", "a") + edited("changed", "b")}, "Adds a; changes b."),
        (
            {"edited_tests": edited("added", *"abc") + edited("changed", *"defg")},
            "Adds 3, among them a and b.",
        ),
        (
            {"edited_tests": edited("changed", "a"), "related_tests": related("path", *"ab")},
            "Changes a.",
        ),
        ({"related_tests": related("path", *"abcdef")}, ""),
        ({"related_tests": related("likely", "a") + related("file", "b")}, ""),
        ({"dropped_tests": (DroppedTest("t.py::a", "skipped"),)}, "a is now skipped."),
        (
            {"dropped_tests": (DroppedTest("t.py::Suite.a", "removed", has_namesake=True),)},
            "Suite.a is removed.",
        ),
        ({"edited_tests": copied("a")}, "Adds a."),
        ({"edited_tests": copied(*"abc")}, "Adds a, b and others."),
        (
            {
                "edited_tests": edited("changed", "a"),
                "expectations": (Expectation("t.py::Suite.a", "1", "2"),),
            },
            "",
        ),
    ],
)
def test_edited_tests_are_kept_apart_and_the_rest_are_not_counted(render, facts, line):
    text = Page(render(replace(SMALL, **facts))).text

    assert text.partition("Tests ")[2].partition("\n")[0] == line


@pytest.mark.parametrize(("role", "is_told"), [("test", False), ("docs", False), ("lock", True)])
def test_a_new_expectation_is_behaviour_only_if_the_product_may_differ(render, role, is_told):
    files = tuple(replace(file, role=role) for file in SMALL.files)
    change = replace(SMALL, files=files, expectations=(Expectation("t.py::a", "1", "2"),))

    assert ("a now expects 2" in Page(render(change)).text) == is_told
