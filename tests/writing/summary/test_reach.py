"""What the comment says of entry points, callers and subclasses, and when it draws them."""

import re
from dataclasses import replace

import pytest

from ripplenote.analysis.change import EntryPoint, Landmark, Reach, SymbolChange, Use
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.difference import Difference, Kind
from ripplenote.writing.summary.comment.diagram import diagram
from tests.rigs.changes import CHANGED, PAIR, SMALL
from tests.rigs.gfm import Page

SAVE = PAIR.symbols[1].id
VIEW = "api/a.py::view"
ROUTE = Landmark(VIEW, "GET /rows", "route")
PAY = Landmark("cli.py::pay", "shop pay", "command")


@pytest.fixture
def said(render):
    def lines(change=SMALL, title="A title", **facts):
        text = Page(render(replace(change, **facts), title).partition("<details>")[0]).text
        return " ".join(re.findall(r"(?:Reaches|Callers|Subclasses) .*\.", text))

    return lines


def reached(*entries, to=CHANGED):
    return {"reaches": entries, "ways": tuple((entry.id, to) for entry in entries)}


def test_entry_points_are_named_in_place_of_the_callers(said):
    line = said(**reached(ROUTE, PAY), uses=(Use(VIEW, CHANGED),))

    assert line == "Reaches at least GET /rows and the shop pay command."


def test_an_entry_point_with_no_main_way_is_only_named_as_a_direct_caller(said):
    uses = (Use(VIEW, CHANGED), Use("job.py::run", CHANGED))

    assert said(reaches=(ROUTE, PAY), uses=uses) == "Callers query is called by GET /rows and run."


def test_a_command_that_the_title_or_the_diff_shows_is_not_repeated(said):
    assert said(title="Round what pay prints", **reached(PAY)) == ""
    assert said(title="Sort GET /rows and shop pay", **reached(ROUTE, PAY)) == ""
    assert said(reaches=(replace(PAY, id=CHANGED),), ways=((CHANGED,),)) == ""


@pytest.mark.parametrize(("label", "is_named"), [("GET /rows", True), ("/…", False)])
def test_an_edited_handler_is_known_by_its_address(said, label, is_named):
    line = said(reaches=(Landmark(CHANGED, label, "route"),), ways=((CHANGED,),))

    assert bool(line) is is_named


def test_a_route_whose_contract_changed_is_not_named_again(said):
    changed = Contract("route", ROUTE.label, "added", "api/a.py", 1)

    assert said(**reached(ROUTE), contracts=(changed,)) == ""


@pytest.mark.parametrize(
    ("uses", "line"),
    [
        ([Use(VIEW, CHANGED), Use(SAVE, CHANGED, is_edited=True)], "is also called by view."),
        ([Use(VIEW, CHANGED), Use(f"{VIEW}.fetch", CHANGED)], "is called by view."),
        ([Use("a.py::_load", CHANGED), Use(VIEW, "a.py::_load", False)], "is called by _load."),
        (
            [Use("a.py::_load", CHANGED), Use(VIEW, "a.py::_load")],
            "is called by _load, which is called by view.",
        ),
        (
            [Use(f"cmd/{noun}/new.go::run", CHANGED) for noun in ("issue", "pr")],
            "is called by run in issue/new.go and run in pr/new.go.",
        ),
    ],
)
def test_callers_are_told_as_they_were_seen(said, uses, line):
    assert said(PAIR, uses=tuple(uses)) == f"Callers query {line}"


def test_the_callers_of_one_edit_do_not_stand_for_those_of_another(said):
    crowd = tuple(Reach(f"a.py::f{n}", 1, SAVE) for n in range(9))

    assert said(PAIR, uses=(Use(VIEW, CHANGED),), impact=crowd) == ""


def test_edits_with_the_same_callers_share_a_sentence(said):
    uses = (Use(VIEW, CHANGED), Use(VIEW, SAVE))

    assert said(PAIR, uses=uses) == "Callers query and save are called by view."


def test_in_a_wide_change_no_edit_is_singled_out(said):
    new = (SymbolChange(f"core/db.py::f{n}", "function", "added") for n in range(8))

    assert said(symbols=(*SMALL.symbols, *new), uses=(Use(VIEW, CHANGED),)) == ""


def test_the_program_and_a_methods_own_class_are_no_news(said):
    program = EntryPoint("cli.py::cli", "shop", "command", is_program=True)
    method = SymbolChange("a.py::Cart.add", "method", "modified")

    assert said(uses=(Use(program.id, CHANGED),), entry_points=(program,)) == ""
    assert said(symbols=(method,), uses=(Use("a.py::Cart.fill", method.id),)) == ""


@pytest.mark.parametrize(
    ("heirs", "member", "line"),
    [
        ("Gift Loan", "total", "Subclasses Gift and Loan inherit BaseCart.total."),
        ("A B C D E", "total", ""),
        ("Cart", "total", ""),
        ("_Old", "total", ""),
        ("Gift", "code", ""),
    ],
)
def test_a_few_subclasses_are_named_where_they_are_news(said, heirs, member, line):
    cart, field = "core/db.py::BaseCart", Difference(Kind.FIELD_ADDED, "code")
    found = (Landmark(f"a.py::{h}", h, "subclass", 1, f"{cart}.{member}") for h in heirs.split())
    symbol = SymbolChange(cart, "class", "modified", details=(field,))

    assert said(symbols=(symbol,), reaches=tuple(found)) == line


def test_the_heirs_of_a_validator_are_told_once(said):
    details = (Detail(Aspect.RAISES, "ValueError"), Detail(Aspect.INHERITED, "Gift"))
    error = Contract("error", "Cart.check", "added", "core/db.py", 1, False, details)
    heir = Landmark("a.py::Gift", "Gift", "subclass", 1, "core/db.py::Cart.check")

    assert said(reaches=(heir,)) == "Subclasses Gift inherits Cart.check."
    assert said(reaches=(heir,), contracts=(error,)) == ""


@pytest.mark.parametrize(
    ("ways", "is_drawn"),
    [
        ([(VIEW, "a.py::f", "a.py::g", CHANGED)], False),
        ([(VIEW, "a.py::f", CHANGED), (PAY.id, CHANGED)], False),
        ([(VIEW, "a.py::f", "a.py::g", CHANGED), (PAY.id, CHANGED)], True),
        ([(VIEW, SAVE), (PAY.id, CHANGED)], True),
    ],
)
def test_a_diagram_shows_what_the_words_do_not(render, ways, is_drawn):
    change = replace(PAIR, reaches=(ROUTE, PAY), ways=tuple(ways))

    assert ("mermaid" in render(change)) is is_drawn


def test_two_nodes_of_one_name_are_told_apart():
    ways = ((VIEW, "a/cli.py::main", CHANGED), (PAY.id, "b/cli.py::main", SAVE))

    drawn = diagram(replace(PAIR, ways=ways))

    assert re.findall(r'"(main.*)"', drawn) == ["main in a/cli.py", "main in b/cli.py"]


def test_that_a_file_runs_its_own_function_is_no_news(said):
    assert said(PAIR, uses=(Use("core/db.py::<module>", CHANGED),)) == ""
    assert said(PAIR, uses=(Use("job.py::<module>", CHANGED),)) != ""


@pytest.mark.parametrize(("kind", "line"), [("function", ""), ("constant", "is used by view.")])
def test_only_a_value_is_told_with_a_user_that_does_not_call_it(said, kind, line):
    symbols = (SymbolChange(CHANGED, kind, "modified"),)

    text = said(symbols=symbols, uses=(Use(VIEW, CHANGED, is_call=False),))

    assert text == (line and f"Callers query {line}")


def test_the_function_around_a_closure_is_not_its_caller(said):
    closure = SymbolChange(f"{VIEW}.decorator", "function", "modified")

    assert said(symbols=(closure,), uses=(Use(VIEW, closure.id),)) == ""


def test_the_command_that_starts_the_server_is_no_news_alone(said):
    serve = Landmark("cli.py::serve", "shop serve", "command")

    assert said(**reached(serve)) == ""
    assert said(**reached(serve, PAY)) == "Reaches at least the shop serve and shop pay commands."
