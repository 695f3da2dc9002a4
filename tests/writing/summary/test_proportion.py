"""A comment claims no more than analysis knows, and a small change gets a small one."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import (
    DependencyChange,
    FileChange,
    Hunk,
    Landmark,
    Reach,
    RelatedTest,
)
from ripplenote.writing.summary.comment.labelled import areas_of_dependencies
from tests.rigs.changes import CHANGED, PAIR, SMALL
from tests.rigs.gfm import Page

TEST = "tests/test_db.py::test_rows"
TESTED = replace(
    SMALL,
    related_tests=(RelatedTest(TEST, "path", "tests/test_db.py", uses=CHANGED),),
    near_test_commands=(("pytest", "tests/test_db.py"),),
)
ROUTE = Landmark("api/a.py::view", "GET /rows", "route")
CHAIN = (Reach("api/b.py::load", 1, CHANGED), Reach(ROUTE.id, 2, "api/b.py::load"))


def test_near_tests_are_named_only_in_the_fold(render):
    in_sight, _, folded = render(TESTED).partition("<details>")

    assert "test_rows" not in in_sight
    assert "test_rows uses query directly." in Page(folded).text


def test_a_tiny_fix_with_only_remote_tests_is_one_line(render):
    near = Reach("core/db.py::load", 1, CHANGED)
    change = replace(TESTED, impact=(near, Reach(TEST, 5, near.id, role="test")), owners=("@a",))
    change = replace(change, reaches=(Landmark(near.id, "load", "export"),))
    change = replace(change, related_tests=(RelatedTest(TEST, "path", "tests/test_db.py"),))

    assert "\n" not in render(change)


def test_one_edit_is_listed_only_for_callers_that_are_not_named_above(render):
    direct = replace(SMALL, impact=(Reach(ROUTE.id, 1, CHANGED),), reaches=(ROUTE,), owners=("@a",))

    assert "<details>" not in render(direct, "fix: x", "fix: x")
    assert "used by load" in Page(render(replace(direct, impact=CHAIN))).text


def test_a_diagram_needs_callers_of_several_edits(render):
    change = replace(PAIR, reaches=(ROUTE,))
    crowd = [Reach(f"api/c.py::f{n}", 1, CHANGED) for n in range(6)]
    other = Reach("api/b.py::store", 1, PAIR.symbols[1].id)

    assert "mermaid" not in render(replace(change, impact=(*CHAIN, *crowd)))
    assert "mermaid" in render(replace(change, impact=(*CHAIN, other)))


def test_a_class_is_not_named_again_as_an_heir(render):
    reaches = (
        Landmark("a.py::Reader.read", "Reader.read", "export"),
        Landmark("a.py::Reader", "Reader", "subclass", inherits=CHANGED),
        Landmark("a.py::Writer", "Writer", "subclass", inherits=CHANGED),
    )

    text = Page(render(replace(SMALL, reaches=reaches))).text

    assert "Reaches at least Reader.read; also Writer, which inherits query." in text


def test_callers_in_files_that_end_alike_are_told_apart(render):
    impact = tuple(Reach(f"cmd/{noun}/new/new.go::run", 1, CHANGED) for noun in ("issue", "pr"))

    text = Page(render(replace(SMALL, impact=impact))).text

    assert "run in cmd/issue/new/new.go and run in cmd/pr/new/new.go." in text


@pytest.mark.parametrize(("more", "areas"), [((), {"Build"}), (("+zip-safe = false",), set())])
def test_a_row_that_could_only_repeat_the_dependencies_is_known(more, areas):
    hunk = Hunk(1, 1, "", (" dependencies = [", '-  "attrs>=20",', *more))
    manifest = FileChange("pyproject.toml", "modified", role="build", hunks=(hunk,))
    dropped = DependencyChange("attrs", ">=20", None, "pyproject.toml")
    change = replace(SMALL, files=(*SMALL.files, manifest), dependencies=(dropped,))

    assert areas_of_dependencies(change) == areas
