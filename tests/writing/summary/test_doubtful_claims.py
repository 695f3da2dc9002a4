"""Counts, links, dependencies and bumps agree with the rest of the change."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import Change, FileChange, Hunk, SymbolChange
from ripplenote.writing.summary.areas import ELSEWHERE, Area
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.ranking import edits_by_file
from ripplenote.writing.summary.rules.outline import outline
from tests.rigs.changes import SMALL, WEB


def rows_of(areas, *symbols):
    files = tuple(file for area in areas for file in area.files)
    edits = edits_by_file(Change("a", "b", files=files, symbols=symbols))
    return {row.area: row.text for row in outline(areas, edits)}


def removed(pattern, number, role="source"):
    return tuple(FileChange(pattern.format(n), "removed", role=role) for n in range(number))


def test_a_folder_counts_all_its_files_and_none_of_them_is_elsewhere():
    areas = [
        Area("web/", removed("web/{}.js", 4)),
        Area("Tests", removed("web/{}.test.js", 4, "test")),
        Area(ELSEWHERE, removed("web/{}.png", 5, "asset") + removed("{}.png", 1, "asset")),
    ]
    assert rows_of(areas, SymbolChange("web/0.js::draw", "function", "removed", public=True)) == {
        "web/": "Removes 13 files",
        "Tests": "Removes 4 files",
        ELSEWHERE: "Removes `0.png`",
    }


@pytest.mark.parametrize(("public", "text"), [(True, "Removes `draw`"), (False, "Removes `0.js`")])
def test_the_private_names_of_a_deleted_file_are_not_listed(public, text):
    symbol = SymbolChange("web/0.js::draw", "function", "removed", public=public)
    assert rows_of([Area("web/", removed("web/{}.js", 1))], symbol) == {"web/": text}


@pytest.mark.parametrize(
    ("name", "line", "is_linked"),
    [
        ("plugins", "+plugins(app)", True),
        ("plugins", "+for each in self.plugins:", False),
        ("plugins", "+App(plugins=[])", False),
        ("plugins", "+    import plugins", False),
        ("zlib", "+", False),
        ("test_zip", "+", True),
        (".gitignore", "+", False),
        ("data/.gitignore", "+", True),
    ],
)
def test_a_name_that_may_mean_something_else_is_not_linked(name, line, is_linked):
    files = (
        FileChange("cli.py", "modified", language="python", hunks=(Hunk(1, 1, "", (line,)),)),
        FileChange("tests/test_a.py", "modified", role="test"),
        FileChange("tests/data/.gitignore", "added", role="test"),
    )
    symbols = (
        SymbolChange("cli.py::plugins", "function", "modified"),
        SymbolChange("tests/test_a.py::zlib", "variable", "added"),
        SymbolChange("tests/test_a.py::test_zip", "function", "added"),
    )
    links = Links(replace(SMALL, files=files, symbols=symbols), WEB)
    assert (WEB in links.text(f"See `{name}`")) == is_linked


@pytest.mark.parametrize(
    ("others", "dropped"),
    [
        ({"requirements/base.in": "idna\n"}, []),
        ({"pyproject.toml": '[project]\ndependencies = ["idna"]\n'}, []),
        ({"pyproject.toml": '[dependency-groups]\ndev = ["idna"]\n'}, ["idna"]),
        ({}, ["idna"]),
    ],
)
def test_what_is_still_required_is_not_dropped(propose, summarise, others, dropped):
    pins = "requirements/base.txt"
    propose({pins: "idna==3.1\nyarl==1.2\n", **others}, {pins: "yarl==1.2\n"})
    assert [found.name for found in summarise().change.dependencies] == dropped


@pytest.mark.parametrize(
    ("title", "header", "bump"),
    [
        ("feat: add tax", "shop: patch", "patch"),
        ("fix: add tax", "shop: patch\ncart: minor", "minor"),
        ("feat!: add tax", "shop: patch", "major"),
        ("feat: add tax", "shop: [", "minor"),
    ],
)
def test_the_bump_follows_the_changeset(propose, summarise, title, header, bump):
    changeset = {".changeset/tax.md": f"---\n{header}\n---\n\nAdd tax\n"}
    propose({"shop.js": "run(1);\n"}, {"shop.js": "run(2);\n", **changeset}, title)
    assert summarise(title).bump == bump
