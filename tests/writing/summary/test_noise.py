"""What a comment leaves unsaid, because it would not help a reviewer."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import (
    Change,
    Component,
    DependencyChange,
    EditedTest,
    FileChange,
    Reach,
    RelatedTest,
    SymbolChange,
)
from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.values import Contract, Detail
from ripplenote.analysis.operations.dependencies import is_for_development
from ripplenote.analysis.roles import is_benchmark, role_of
from ripplenote.intent.titles import parse_title
from ripplenote.writing.message.reason import reason_from
from ripplenote.writing.summary.rules.markup import plain

RATE = "def rate(x):\n    y = x * 2\n    return y\n"
TYPED = "from a import Real\ndef rate(x: Real) -> Real:\n    y: Real = x * 2\n    return y\n"
USER = {"shop/cart.py": "from shop.tax import rate\ndef total():\n    return rate(1)\n"}


def edit_of(path, **facts):
    symbols = (SymbolChange(f"{path}::Cart", "class", "modified"),)
    files = (FileChange(path, "modified", added=9, language="python"),)
    return replace(Change("a", "b", files=files, symbols=symbols), **facts)


@pytest.mark.parametrize(
    ("after", "title", "reaches"),
    [
        (TYPED, "Tidy the tax", False),
        (TYPED.replace("2", "3"), "Tidy the tax", True),
        (RATE.replace("x * 2", "2 * x"), "style: put constants first", False),
    ],
)
def test_annotations_and_style_reach_nothing(propose, run_json, after, title, reaches):
    propose(USER | {"shop/__init__.py": "", "shop/tax.py": RATE}, {"shop/tax.py": after})
    comment = run_json("summary", "--base", "main", "--title", title)["markdown"]
    assert ("**Callers**" in comment) is reaches


def test_tests_that_only_a_long_way_leads_to_give_no_command(render):
    far = edit_of("shop/cart.py", test_commands=(("pytest", "tests/test_mail.py"),))
    near = replace(far, near_test_commands=(("pytest", "tests/test_cart.py"),))
    assert "Tests to run" not in render(far)
    assert "```sh\npytest tests/test_cart.py\n```" in render(near)


def test_a_bare_count_of_edited_tests_is_left_out(render):
    tests = tuple(EditedTest(f"tests/test_a.py::test_{n}", "changed") for n in range(5))
    assert "**Tests**" not in render(edit_of("shop/cart.py", edited_tests=tests))


def test_a_component_that_was_not_edited_is_not_named_alone(render):
    parts = (Component("shop", "./"), Component("engine", "engine/", is_user=True))
    impact = (Reach("engine/base.py::run", 1, "shop/cart.py::Cart"),)
    assert "Components" not in render(edit_of("shop/cart.py", components=parts, impact=impact))


@pytest.mark.parametrize(
    "credit", [" -- by :user:`ann`.", " -- by :user:`Ann <ann>` and :user:`bo`.", " by {user}`ann`"]
)
def test_a_credit_leaves_no_stump(credit):
    assert plain(f"Fixed the rounding{credit}") == "Fixed the rounding"


def test_a_version_note_leads_with_the_name_that_it_is_about(propose, summarise):
    note = "Doubles the amount that it is given, and rounds it."
    doc = f'    """A\n\n    .. versionchanged:: 2.0\n        {note}\n    """\n    y = int(x)'
    propose({"shop/tax.py": RATE}, {"shop/tax.py": RATE.replace("    y = x * 2", doc)})
    assert summarise("Tidy the tax", use_model=False).wording.lead == f"`rate`: {note}"


def test_a_package_called_venv_is_the_projects_own():
    assert role_of("src/shop/venv/core.py") == "source"
    assert role_of("venv/x.py") == role_of("api/venv/bin/activate_this.py") == "vendored"


def test_two_tests_of_one_name_are_named_once(render):
    ids = [f"tests/test_a.py::{cls}.test_default" for cls in "AB"]
    related = tuple(RelatedTest(t, "path", "tests/test_a.py", uses="a.py::f") for t in ids)
    change = edit_of("a.py", related_tests=related, near_test_commands=(("pytest", "a.py"),))
    assert render(change).count("`test_default`") == 1


def test_a_deleted_file_is_not_listed_symbol_by_symbol(render):
    symbols = tuple(SymbolChange(f"old.py::f{n}", "function", "removed") for n in range(5))
    files = (FileChange("old.py", "removed", deleted=40, language="python"),)
    assert "reading order" not in render(Change("a", "b", files=files, symbols=symbols))


def test_a_dependency_that_another_manifest_had_is_not_added(render):
    changes = (
        DependencyChange("attrs", None, ">=25", "pyproject.toml"),
        DependencyChange("attrs", "==23", ">=25", "requirements.txt"),
    )
    assert "adds" not in render(edit_of("shop/cart.py", dependencies=changes))


@pytest.mark.usefixtures("short_lists")
def test_no_component_is_named_where_part_of_the_change_is_in_none(render):
    paths = ("api/a.py", "jobs/b.py", "web/c.py")
    files = tuple(FileChange(path, "modified", added=9, language="python") for path in paths)
    parts = (Component("api", "api/"), Component("jobs", "jobs/"))
    symbols = tuple(SymbolChange(f"api/a.py::{name}", "function", "added") for name in "fgh")
    change = edit_of("api/a.py", files=files, components=parts, symbols=symbols)
    assert "Components" in render(replace(change, files=files[:2]))
    assert "Components" not in render(change)


@pytest.mark.parametrize(("path", "is_named"), [("ui/Cart.vue", True), ("ui/cart.css", False)])
def test_only_code_is_said_to_be_untraced(render, path, is_named):
    change = edit_of("shop/cart.py", tests=("tests/test_cart.py::test_it",))
    change = replace(change, files=(*change.files, FileChange(path, "modified", added=2)))
    assert ("Not traced" in render(change)) is is_named


def test_a_news_fragment_needs_no_ending_of_prose():
    assert role_of("CHANGES/72.feature") == "changelog"
    assert role_of("news/models.py") == "source"


def test_a_measurement_of_speed_is_not_the_product():
    assert is_benchmark("performance/run.py")
    assert is_benchmark("metrics/src/main/java/shop/CartBenchmark.java")
    assert not is_benchmark("shop/performance/run.py")


def test_a_route_that_moved_is_told_once(render):
    contracts = tuple(
        Contract("route", name, how, "api.py", 1, how == "removed", (detail,))
        for name, how, detail in (
            ("GET /old", "removed", Detail(RouteAspect.MOVED_TO, new="GET /new")),
            ("GET /new", "added", Detail(RouteAspect.MOVED_FROM, old="GET /old")),
        )
    )
    assert render(edit_of("api.py", contracts=contracts)).count("GET /new") == 1


def test_emphasis_by_underscores_is_not_shown_as_written():
    assert plain("Says _which_ of a_b_c and __init__") == "Says which of a_b_c and __init__"


def test_an_answer_to_a_review_is_no_reason():
    assert reason_from("Resolves feedback in issue #7. Totals were off.") == "Totals were off."


def test_enhance_is_a_type_and_no_scope():
    assert parse_title("enhance: longer tokens").type == "feat"


def test_a_type_checkers_requirements_are_for_development():
    assert is_for_development("mypy-requirements.txt")


ENTRY = "- Swap the old clock for a new one"


@pytest.mark.parametrize(
    ("entry", "lead"),
    [
        (f"{ENTRY}. Dates given to either filter option parse quite differently today.", ""),
        (f"{ENTRY}\n- Rates are rounded. That affects:\n  - carts", "Rates are rounded."),
        (f"{ENTRY}\n- The following names are private.", ""),
    ],
)
def test_no_lengthened_entry_or_lead_in_is_the_purpose(propose, summarise, entry, lead):
    before = {"shop/tax.py": RATE, "CHANGELOG.md": f"{ENTRY}\n"}
    propose(before, {"shop/tax.py": RATE.replace("2", "3"), "CHANGELOG.md": f"{entry}\n"})
    assert summarise("Tidy the tax", use_model=False).wording.lead == lead


@pytest.mark.parametrize(("title", "is_kept"), [("Stop doubling", True), ("Tidy the tax", False)])
def test_a_body_that_answers_its_subject_stays_with_it(propose, summarise, title, is_kept):
    message = "Stop doubling\n\nInstead take three times the amount."
    propose({"shop/tax.py": RATE}, {"shop/tax.py": RATE.replace("2", "3")}, message)
    assert ("Instead" in summarise(title, use_model=False).message) is is_kept


@pytest.mark.usefixtures("short_lists")
def test_a_name_that_left_another_file_is_not_called_new(render):
    symbols = [SymbolChange(f"shop/cart.py::{name}", "function", "added") for name in "abc"]
    symbols += [SymbolChange("shop/old.py::a", "function", "removed")]
    assert render(edit_of("shop/cart.py", symbols=tuple(symbols))).count("(new)") == 2


@pytest.mark.parametrize(("count", "is_named"), [(3, True), (4, False)])
def test_no_test_is_picked_from_a_crowd_of_direct_users(render, count, is_named):
    related = (RelatedTest(f"t.py::test_{n}", "path", "t.py", uses="a.py::f") for n in range(count))
    change = edit_of("a.py", related_tests=tuple(related), near_test_commands=(("pytest", "t.py"),))
    assert ("refer to" in render(change)) is is_named


@pytest.mark.parametrize(("top", "is_named"), [("shop", True), ("root", False)])
@pytest.mark.usefixtures("short_lists")
def test_the_top_of_a_workspace_is_no_component_without_a_name(render, top, is_named):
    change = edit_of("shop/cart.py", components=(Component(top, "./"), Component("tax", "tax/")))
    files = (*change.files, replace(change.files[0], path="tax/rate.py"))
    symbols = [SymbolChange(f"tax/rate.py::{name}", "function", "added") for name in "abc"]
    change = replace(change, files=files, symbols=(*change.symbols, *symbols))
    assert ("Components" in render(change)) == is_named


@pytest.mark.parametrize(("count", "is_listed"), [(4, False), (5, True)])
def test_a_handful_of_edits_need_no_reading_order(propose, summarise, count, is_listed):
    code = "".join(f"def f{n}(): return f{n + 1}()\n" for n in range(count))
    propose({"m.py": ""}, {"m.py": code})

    assert ("reading order" in summarise().markdown) == is_listed


def test_it_is_no_news_that_subclasses_inherit_a_new_method(propose, summarise):
    base = "class Store:\n    def save(self): return 1\n"
    heir = "from store import Store\nclass Archive(Store):\n    size = 1\n"
    propose(
        {"store.py": base, "archive.py": heir},
        {"store.py": base + "    def load(self): return []\n"},
    )

    assert "Subclasses" not in summarise().markdown


def test_none_of_many_new_errors_stands_for_the_rest(propose, summarise):
    checks = {"a < 1": "ValueError", "b is None": "TypeError", "a > b": "ValueError"}
    code = "".join(f"    if {test}:\n        raise {error}\n" for test, error in checks.items())
    propose(
        {"m.py": "def f(a, b):\n    return a\n"}, {"m.py": f"def f(a, b):\n{code}    return a\n"}
    )

    said = "`f` can now fail in several new ways, for example with `ValueError` when `a < 1`."
    assert said in summarise().markdown
