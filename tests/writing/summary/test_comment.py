import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from ripplenote.analysis.change import (
    BaseTip,
    Break,
    Change,
    Component,
    Conflict,
    DependencyChange,
    FileChange,
    Reach,
    StaleCall,
    SymbolChange,
    Use,
)
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.staleness import Gone
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.comment.render import MAX_LENGTH
from tests.rigs.changes import CHANGED, PAIR, SMALL, WEB, awkward, change_with_every_fact
from tests.rigs.gfm import Page


@settings(max_examples=120)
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


def test_every_fact_is_shown_in_the_order_of_its_use_to_a_reviewer(render):
    page = Page(render(change_with_every_fact("_")))
    expected = (
        "b_/y.py:8 on main_x uses i_x, which this branch removes. Each works alone;",
        "f_x is no longer exported by _. Import it from x_. b_/y.py:3 still uses it the old way.",
        "PUT /_ was removed.",
        "Behaviour S_ is now optional. expects_x now expects 2_, not 1_.",
        "Migrations One, which creates the table _x.",
        "Dependencies _ _ → 2_",
        "Reaches at least GET /_.",
        "Subclasses Sub_ inherits Base.size.",
        "Tests Changes edited_x. gone_x is removed. None found for f_x.",
        "f_x in a_/x.py (new parameter _), used by g0_x",
        "Importable names i_x was removed.",
        "Not traced callers and tests of a_/z.c.",
        "Components _",
        "Owners @team_",
        "pytest tests/_.py",
        "Careful _",
    )

    assert [text for text in expected if text not in page.text] == []
    assert sorted(expected, key=page.text.index) == list(expected)
    assert f"{WEB}/blob/{'a' * 40}/b_/y.py#L3" in page.links
    assert f"{WEB}/blob/{'c' * 40}/b_/y.py#L8" in page.links


def test_lists_and_notes_are_out_of_sight(render):
    in_sight = render(change_with_every_fact("_")).partition("<details>")[0]

    assert not re.search("used by|mermaid|Owners|Components|Importable names|Careful", in_sight)


def test_with_nothing_to_add_it_is_one_line(render):
    assert render(SMALL, "fix: x", "fix: x (#7)") == (
        "**fix: x**<br><sub>Ripplenote · patch bump · at aaaaaaa · rules</sub>"
    )


def test_only_a_contract_that_breaks_is_a_warning(render):
    gone = [Contract("route", f"GET /{n}", "removed", "api.py", 4, breaking=True) for n in "ab"]
    new = [Contract("setting", name, "added", "settings.py", 9) for name in ("HOST", "PORT")]

    comment = render(replace(SMALL, contracts=(*gone, *new)))

    warning, _, rest = Page(comment).text.partition("Behaviour")
    assert "GET /a and GET /b were removed." in warning
    assert rest.startswith(" New settings: HOST and PORT.")
    assert f"{WEB}/blob/{'b' * 40}/api.py#L4" in Page(comment).links
    assert "WARNING" not in render(replace(SMALL, contracts=tuple(new)))


def test_much_new_behaviour_is_folded_and_none_is_lost(render):
    contracts = tuple(
        Contract("setting", f"S{n}", "changed", "a.py", 1, details=(Detail(Aspect.DEFAULT, new=n),))
        for n in "123456"
    )

    in_sight, _, folded = render(replace(SMALL, contracts=contracts)).partition("<details>")

    assert re.findall(r"S\d", in_sight) == ["S1", "S2", "S3"]
    assert re.findall(r"S\d", folded) == ["S4", "S5", "S6"]


def test_conflicts_with_one_cause_are_told_once(render):
    found = tuple(Conflict(f"{name}.py", 3, "head", "removed", CHANGED) for name in "abc")

    text = Page(render(replace(SMALL, conflicts=found, base_tip=BaseTip("c" * 40, "main")))).text

    assert "a.py:3 uses query, which main removes. So do b.py:3 and c.py:3. Each works" in text


def test_a_file_in_an_unread_language_is_never_said_to_have_no_callers(render):
    change = Change("b" * 40, "a" * 40, files=(FileChange("lib/a.rb", "modified", added=3),))

    assert not re.search(r"Reaches|Tests|no callers|None found", render(change))


def test_thousands_of_findings_fit_a_comment(render):
    symbols = [f"core/{'long/' * 50}m.py::f{n}" for n in range(1000)]
    change = replace(
        SMALL,
        breaking=tuple(Break(symbol, Difference(Kind.FIELD_REMOVED, symbol)) for symbol in symbols),
        stale_calls=tuple(
            StaleCall(s[:250], n, s, Gone("call", "f")) for s in symbols for n in range(1, 6)
        ),
        warnings=tuple(f"{n} {'*' * 900}" for n in range(500)),
    )

    comment = render(change, "x" * 70_000)

    assert len(comment) <= MAX_LENGTH
    assert comment.count("<details>") == comment.count("</details>")
    assert "--format json" in comment


def test_a_squash_message_that_is_only_the_title_is_not_shown_twice(render):
    change = replace(SMALL, untested=(CHANGED,))

    assert "squash" not in render(change, "fix: x", "fix: x (#7)")
    assert "squash" in render(change, "fix: x", "fix: x (#7)\n\nFixes #6")


def test_the_footer_names_a_bump_only_when_the_heading_bears_it_out(render):
    assert "Ripplenote · patch bump · at aaaaaaa" in render(SMALL, "fix: x")
    assert "Ripplenote · at aaaaaaa" in render(SMALL, "docs: x", bump="none")
    assert "Ripplenote · at aaaaaaa" in render(SMALL, "Let the parser decide", bump="minor")


def test_nobody_is_told_to_pass_a_private_default(render):
    def warning(old):
        found = Break(CHANGED, Difference(Kind.DEFAULT, "limit", old, "None"))
        return Page(render(replace(SMALL, breaking=(found,)))).text

    assert "Pass limit=10" in warning("10")
    assert "Pass" not in warning("_unset")


@pytest.mark.parametrize(("target", "is_shown"), [("tests", False), ("tests/test_db.py", True)])
def test_nobody_is_told_to_run_the_whole_suite(render, target, is_shown):
    change = replace(SMALL, untested=(CHANGED,), near_test_commands=(("pytest", target),))

    assert ("Tests to run" in render(change)) is is_shown


def test_a_release_is_not_said_to_reach_what_prints_the_version(render):
    version = SymbolChange("core/db.py::__version__", "constant", "modified")
    change = replace(SMALL, symbols=(version,), uses=(Use("cli.py::about", version.id),))

    assert "about" not in render(change)


def test_every_name_of_a_wide_break_is_in_the_warning_or_its_fold(render):
    breaks = tuple(Break(f"core/db.py::f{n}", Difference(Kind.REMOVED)) for n in range(8))

    text = Page(render(replace(SMALL, breaking=breaks))).text

    assert "f0, f1, f2, f3 and 4 more were removed." in text
    assert "f4, f5, f6 and f7 were removed." in text


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (Kind.REQUIRED_ADDED, "still calls it without."),
        (Kind.PARAMETER_REMOVED, "still calls it the old way."),
        (Kind.REMOVED, "still uses it."),
    ],
)
def test_a_call_left_behind_is_told_by_what_broke(render, kind, expected):
    stale = (StaleCall("a.py", 3, CHANGED, Gone("call", "f")),)
    change = replace(SMALL, breaking=(Break(CHANGED, Difference(kind, "x")),), stale_calls=stale)

    assert f"a.py:3 {expected}" in Page(render(change)).text


def test_development_tools_are_only_counted_beside_what_users_install(render):
    tools = tuple(DependencyChange(name, "1", "2", "dev.txt", True) for name in ("mypy", "ruff"))
    redis = DependencyChange("redis", None, ">=5", "pyproject.toml")

    def line(*changes):
        return Page(render(replace(SMALL, dependencies=changes))).text

    assert "Dependencies mypy 1 → 2 and ruff 1 → 2 (development)" in line(*tools)
    assert "Dependencies" not in line(DependencyChange("a", None, "file:./a", "package.json", True))
    assert "Dependencies adds redis >=5; also 2 for development" in line(*tools, redis)
    nested = replace(redis, manifest="metrics/pom.xml")
    assert "Dependencies in metrics/pom.xml: adds redis >=5" in line(nested)
    assert "in metrics/pom.xml: adds redis >=5 (dev" in line(replace(nested, development=True))
    assert "also 2 for development, there or elsewhere" in line(nested, *tools)


@pytest.mark.usefixtures("short_lists")
def test_components_are_named_when_several_ship_the_change(render):
    parts = (
        Component("core", "core/"),
        Component("web", "api/", is_user=True),
        Component("demo", "examples/", is_user=True),
    )
    example = Reach("examples/a.py::show", 1, CHANGED, role="example")
    change = replace(
        PAIR,
        components=parts,
        impact=(example,),
        uses=(Use(PAIR.symbols[1].id, CHANGED, is_edited=True),),
    )
    wider = replace(change, impact=(example, Reach("api/a.py::view", 1, CHANGED)))

    assert "Components" not in render(change)
    assert "Components core, used by web\n" in Page(render(wider)).text


def test_a_long_path_is_shortened_only_where_its_link_holds_the_whole():
    path = "packages/server/src/plugins/styles/css.ts"
    change = replace(SMALL, files=(FileChange(path, "modified"),))

    assert Page(Links(change, WEB).text(f"In `{path}`")).code == ["styles/css.ts"]
    assert Page(Links(change, None).text(f"In `{path}`")).code == [path]


def test_a_removed_setting_is_called_one(render):
    gone = Contract("setting", "REGION", "removed", "env.py", 2, breaking=True)

    assert "The setting REGION was removed." in Page(render(replace(SMALL, contracts=(gone,)))).text


def test_a_default_export_goes_by_its_file(render):
    default = "src/locales/en.ts::default"

    assert (
        "called by locales/en.ts"
        in Page(render(replace(SMALL, uses=(Use(default, CHANGED),)))).text
    )


def test_the_blanks_of_an_errors_message_are_not_shown_as_code(render):
    raised = Detail(Aspect.RAISES, old="old", new="%[1]s needs %d files, 100% of %2F")
    error = Contract("error", "install", "changed", "a.go", 2, details=(raised,))

    assert '"… needs … files, 100% of %2F"' in Page(render(replace(SMALL, contracts=(error,)))).text
