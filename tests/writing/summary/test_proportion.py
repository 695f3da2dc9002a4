"""A comment claims no more than analysis knows, and a small change gets a small one."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import (
    DependencyChange,
    FileChange,
    Hunk,
    Reach,
    RelatedTest,
    Use,
)
from ripplenote.writing.summary.comment.labelled import areas_of_dependencies
from tests.rigs.changes import CHANGED, SMALL
from tests.rigs.gfm import Page

TEST = "tests/test_db.py::test_rows"
TESTED = replace(
    SMALL,
    related_tests=(RelatedTest(TEST, "path", "tests/test_db.py", uses=CHANGED),),
    near_test_commands=(("pytest", "tests/test_db.py"),),
)


def test_near_tests_are_named_only_in_the_fold(render):
    in_sight, _, folded = render(TESTED).partition("<details>")

    assert "test_rows" not in in_sight
    assert "test_rows refers to query." in Page(folded).text


def test_a_tiny_fix_with_only_remote_tests_is_one_line(render):
    near = Reach("core/db.py::load", 1, CHANGED)
    change = replace(TESTED, impact=(near, Reach(TEST, 5, near.id, role="test")), owners=("@a",))
    change = replace(change, uses=(Use(near.id, CHANGED),))
    change = replace(change, related_tests=(RelatedTest(TEST, "path", "tests/test_db.py"),))

    assert "\n" not in render(change)


@pytest.mark.parametrize(("more", "areas"), [((), {"Build"}), (("+zip-safe = false",), set())])
def test_a_row_that_could_only_repeat_the_dependencies_is_known(more, areas):
    hunk = Hunk(1, 1, "", (" dependencies = [", '-  "attrs>=20",', *more))
    manifest = FileChange("pyproject.toml", "modified", role="build", hunks=(hunk,))
    dropped = DependencyChange("attrs", ">=20", None, "pyproject.toml")
    change = replace(SMALL, files=(*SMALL.files, manifest), dependencies=(dropped,))

    assert areas_of_dependencies(change) == areas
