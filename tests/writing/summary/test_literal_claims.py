"""The comment says what was seen, and leaves out what it would have to guess."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import (
    Break,
    DependencyChange,
    DroppedTest,
    EditedTest,
    Expectation,
    SymbolChange,
)
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.writing import phrases
from tests.rigs.changes import CHANGED, SMALL
from tests.rigs.gfm import Page

REQUIRED = Difference(Kind.REQUIRED_ADDED, "limit")


def in_sight(markdown):
    return Page(markdown.partition("<details>")[0]).text


def contract(kind, name, *details, change="added"):
    return Contract(kind, name, change, "core/db.py", 1, False, details)


def test_tests_that_both_come_and_go_are_not_counted(render):
    new, old = ([f"t.py::{name}" for name in names] for names in ("abc", "wxyz"))
    symbols = [SymbolChange(test, "function", "added") for test in new]
    symbols += [SymbolChange(test, "function", "removed") for test in old]
    change = replace(
        SMALL,
        symbols=(*SMALL.symbols, *symbols),
        edited_tests=tuple(EditedTest(test, "added") for test in new),
        dropped_tests=tuple(DroppedTest(test, "removed") for test in old),
    )

    assert "Tests Adds a, b and others. w, x and others are removed." in in_sight(render(change))


def test_an_internal_name_is_given_whole(render):
    found = Break(CHANGED, REQUIRED, "core.db.query", promised=False)

    assert "core.db.query has a new" in Page(render(replace(SMALL, unpromised=(found,)))).text


def test_a_broken_name_with_a_changed_twin_is_given_whole(render):
    change = replace(SMALL, breaking=(Break(CHANGED, REQUIRED, "core.db.query"),))
    twin = SymbolChange("core/web.py::query", "function", "modified")

    assert "core.db" not in in_sight(render(change))
    assert "core.db.query has" in in_sight(render(replace(change, symbols=(*SMALL.symbols, twin))))


def test_a_major_bump_is_not_promised_of_the_project(render):
    change = replace(SMALL, breaking=(Break(CHANGED, Difference(Kind.REMOVED)),))

    assert "· major bump by SemVer ·" in render(change, bump="major")


def test_a_guessed_type_names_no_bump(repo, propose, summarise):
    for number in range(12):
        repo.commit(f"fix: mend part {number}", {"a.py": f"A = {number}\n"})
    propose({"a.py": "A = 100\n"}, {"a.py": "A = 200\n"})

    summary = summarise("Allow larger orders")

    assert summary.title.startswith("fix") and "bump" not in summary.markdown


@pytest.mark.parametrize(
    ("condition", "message", "said"),
    [
        ("a", "No a", 'now fails with Bad when a: "No a".'),
        ("a", "No. " * 30, "now fails with Bad when a."),
        ("a or " * 20 + "b", "No a", 'can now fail with Bad: "No a".'),
    ],
)
def test_the_errors_of_a_function_are_quoted_briefly(render, condition, message, said):
    errors = Detail(Aspect.RAISES, "Bad", condition, message), Detail(Aspect.RAISES, "Bad", "z")

    assert f"f {said[:-1]}; also when z." in in_sight(
        render(replace(SMALL, contracts=(contract("error", "f", *errors),)))
    )


def test_new_options_leave_room_for_a_changed_default(render):
    new = [contract("option", f"--{n}", Detail(Aspect.DEFAULTS_TO, new=n)) for n in "abc"]
    changed = contract("option", "--most", Detail(Aspect.DEFAULT, new="1"), change="changed")

    text = in_sight(render(replace(SMALL, contracts=(*new, changed))))

    assert "New on the command line: --a, --b and --c. --most now defaults to 1." in text


@pytest.mark.parametrize(
    "found",
    [
        [Expectation("t.py::a", f'"{n}"', f'"{n} "') for n in "xyz"],
        [Expectation(f"t.py::{n}", f"Row({n})", f"Row({n}, mode=1)") for n in "xyz"],
    ],
)
def test_one_test_or_one_new_field_gets_one_sentence(render, found):
    assert in_sight(render(replace(SMALL, expectations=tuple(found)))).count("now expects") == 1


def test_a_snapshot_is_quoted_without_its_backticks(render):
    found = Expectation("t.js::a", "` [1] `", "` [2] `")

    assert "now expects `[2]`, not `[1]`." in render(replace(SMALL, expectations=(found,)))


def test_development_is_said_of_every_dependency_that_it_is_true_of(render):
    changes = (
        DependencyChange("ruff", None, "", "pyproject.toml", True),
        DependencyChange("flake8", "", None, "pyproject.toml", True),
    )

    text = in_sight(render(replace(SMALL, dependencies=changes)))

    assert "adds ruff; drops flake8 (all for development)" in text


@pytest.mark.parametrize(
    ("body", "is_lead"),
    [
        ("Refunds are usually counted there, and totals stay the same.", False),
        ("Totals stay the same, as that commit left them.", False),
        ("They were rounded twice on the way out.", False),
        ("Totals were wrong when there was a refund.", True),
    ],
)
def test_a_lead_stands_by_itself(propose, summarise, body, is_lead):
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n"}, f"Move the sums\n\n{body}")

    assert summarise("Move the sums").wording.lead == body * is_lead


def test_a_rewritten_list_of_parameters_holds_no_rename(propose, summarise):
    before, after = "def f(checks, store): pass\n", "def f(plugins, users): pass\n"
    propose({"a.py": before}, {"a.py": after})

    kinds = {found.kind for found in summarise().change.symbols[0].details}

    assert kinds == {Kind.PARAMETER_REPLACED}


def test_values_that_differ_only_in_spacing_are_not_quoted(render):
    found = Expectation("t.py::a", '"--long  Long"', '"--long      Long"')

    assert "expects" not in render(replace(SMALL, expectations=(found,)))


@pytest.mark.parametrize(
    "files",
    [
        {"changelog.d/7.fix.md": "Totals are rounded once.\n", "changelog.d/.gitignore": "!.git\n"},
        {"changelog.d/7.fix.md": "Totals are rounded once. Thanks @someone for the report.\n"},
    ],
)
def test_no_placeholder_or_thanks_is_in_the_lead(propose, summarise, files):
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n", **files})

    assert summarise("Mend the sums").wording.lead == "Totals are rounded once."


def test_the_top_of_a_test_file_is_no_test(propose, summarise):
    test = "import { f } from './a.js'\nconst made = f()\ntest('it works', () => f())\n"
    before = {"a.js": "export function f() { return 1 }\n", "a.test.js": test}
    propose(before, {"a.js": "export function f() { return 2 }\n"})

    users = [test.id for test in summarise().change.related_tests if test.uses]

    assert users == ["a.test.js::it works"]


def test_java_has_annotations():
    method = SymbolChange("Cart.java::Cart.total", "method", "modified")

    assert phrases.detail(method, Difference(Kind.DECORATOR_ADDED, "A")) == "new annotation `@A`"


def test_a_commands_new_option_is_no_required_parameter(propose, summarise):
    command = "import click\n@click.command()\n{}def report({}): pass\n"
    after = command.format('@click.option("--net")\n', "net")
    propose({"a.py": command.format("", "")}, {"a.py": after})

    kinds = {found.kind for found in summarise().change.symbols[0].details}

    assert Kind.REQUIRED_ADDED not in kinds and Kind.DECORATOR_ADDED in kinds


def test_thinking_aloud_stays_out_of_the_message(propose, summarise):
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n"})
    body = "Sums overflowed. Is this too strict? We could instead warn."

    assert summarise("Cap the sums", body).message.endswith("\n\nSums overflowed.")
