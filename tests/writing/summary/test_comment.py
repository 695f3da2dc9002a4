import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from ripplenote.analysis.change import Break, Change, FileChange, Reach, StaleCall, SymbolChange
from ripplenote.writing.proposal import Proposal
from ripplenote.writing.summary.comment.diagram import diagram
from ripplenote.writing.summary.comment.render import MAX_LENGTH, Comment, render_comment
from ripplenote.writing.summary.rules.writer import word_by_rules
from tests.rigs.changes import awkward, change_with_every_fact
from tests.rigs.gfm import Page

WEB = "https://git.example/o/r"
CHANGED = "core/db.py::query"
SMALL = Change(
    "b" * 40,
    "a" * 40,
    files=(FileChange("core/db.py", "modified", added=2, area="core/", language="python"),),
    symbols=(SymbolChange(CHANGED, "function", "modified", line=7),),
)


@pytest.fixture
def render(workspace):
    opened = workspace()

    def markdown(change, title="A title"):
        wording = word_by_rules(change, Proposal(), title, lambda path: None)
        message = f"{title}\n\n{title}"
        comment = Comment(title, wording, message, "patch", "rules", None, change.warnings, WEB)
        return render_comment(opened, change, comment)

    return markdown


@settings(max_examples=300)
@given(word=awkward)
def test_no_text_changes_the_shape_of_the_comment(render, word):
    def shape(page):
        return [tag for tag in page.tags if tag.lstrip("/") not in ("a", "code")]

    comment = render(change_with_every_fact(word), f"Fix {word}")
    page = Page(comment)

    assert shape(page) == shape(Page(render(change_with_every_fact("plain"))))
    assert not page.comments
    assert "<!-- ripplenote" not in comment
    assert not re.search(r"(?<![A-Za-z0-9])@\w", page.prose)


def test_every_fact_is_shown(render):
    page = Page(render(change_with_every_fact("_")))

    for expected in (
        "f_x has _. Pass x _. b_/y.py:3 still uses it the old way.",
        "Reaches _, through 2 callers in b_/. Possibly 1 more, matched by name alone.",
        "Tests 1 reaches this change. None found for f_x.",
        "Not traced callers and tests of a_/z.c.",
        "Components _",
        "Owners @team_",
        "Dependencies _ _ → 2_",
        "Adds _x",
        "Careful _",
        "pytest tests/_.py",
    ):
        assert expected in page.text
    assert f"{WEB}/blob/{'a' * 40}/b_/y.py#L3" in page.links


def test_a_symbol_links_to_its_line_and_a_removed_one_to_the_base(render):
    gone = SymbolChange("core/db.py::old", "function", "removed", line=20)

    assert set(Page(render(replace(SMALL, symbols=(*SMALL.symbols, gone)))).links) >= {
        f"{WEB}/blob/{'a' * 40}/core/db.py#L7",
        f"{WEB}/blob/{'b' * 40}/core/db.py#L20",
    }


def test_two_thousand_callers_are_summed_up_by_area(render):
    areas = ["api/"] * 1500 + ["jobs/"] * 500
    impact = [Reach(f"{area}m.py::f{n}", 1, CHANGED, area=area) for n, area in enumerate(areas)]

    comment = render(replace(SMALL, impact=tuple(impact)))

    assert "2,000 callers in api/ (1,500) and jobs/ (500)" in Page(comment).text
    assert "500 more callers in jobs/" in comment
    assert len(comment) < 2500


def test_a_guess_is_shown_as_one(render):
    guess = Reach("api/a.py::view", 1, CHANGED, guessed=True)

    text = Page(render(replace(SMALL, impact=(guess,)))).text

    assert "Reaches possibly view, matched by name alone." in text


def test_a_file_in_an_unread_language_is_never_said_to_have_no_callers(render):
    change = Change("b" * 40, "a" * 40, files=(FileChange("lib/a.rb", "modified", added=3),))

    assert not re.search(r"Reaches|Tests|no callers|None found", render(change))


def test_the_diagram_is_absent_when_the_text_says_it_all():
    assert diagram(replace(SMALL, impact=(Reach("api/a.py::view", 1, CHANGED),))) == ""


def test_thousands_of_findings_fit_a_comment(render):
    symbols = [f"core/{'long/' * 50}m.py::f{n}" for n in range(3000)]
    change = replace(
        SMALL,
        breaking=tuple(Break(symbol, f"lost {symbol}") for symbol in symbols),
        stale_calls=tuple(StaleCall(s[:250], n, s, "gone") for s in symbols for n in range(1, 6)),
        warnings=tuple(f"{n} {'*' * 900}" for n in range(500)),
    )

    comment = render(change, "x" * 70_000)

    assert len(comment) <= MAX_LENGTH
    assert comment.count("<details>") == comment.count("</details>")
    assert "--format json" in comment
