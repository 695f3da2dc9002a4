import re
from dataclasses import replace

import pytest

from ripplenote.analysis.change import Migration, SymbolChange, Use
from tests.rigs.changes import CHANGED, PAIR, SMALL, WEB
from tests.rigs.gfm import Page

pytestmark = pytest.mark.usefixtures("short_lists")

PROJECT = {
    "shop/__init__.py": "",
    "shop/api.py": "from shop.cart import total\n\ndef pay():\n    return total([])\n",
    "shop/cart.py": "from shop import tax\n\ndef total(items):\n    return sum(items)\n",
    "shop/tax.py": "def rate():\n    return 1\n",
    "shop/log.py": "def note(text):\n    print('shop', text)\n\ndef start():\n    note('up')\n",
}


def steps(summary):
    return re.findall(r"^\d+\. (.*)", summary.markdown.replace("`", ""), re.M)


def test_definitions_come_before_their_users_and_a_rename_comes_last(propose, summarise):
    after = {
        "shop/cart.py": PROJECT["shop/cart.py"].replace("sum(items)", "sum(items) * tax.rate()"),
        "shop/tax.py": "def rate():\n    return _vat()\n\ndef _vat():\n    return 1.2\n",
        "shop/log.py": PROJECT["shop/log.py"].replace("note", "record"),
    }
    propose(PROJECT, after)

    assert steps(summarise()) == [
        "_vat in shop/tax.py (new), used by rate",
        "rate, used by total",
        "total in shop/cart.py, used by pay",
        "Mechanical: record (was note); record for note, in start.",
    ]


def test_an_import_that_gives_way_to_another_all_over_is_mechanical(propose, summarise):
    code = "from lib import old\ndef a(x): return old(x)\ndef b(x): return old(x, 1)\n"
    code += "def c(x): return min(x)\ndef d(x): return min(c(x), 1)\n"
    code = code.replace(": ", ":\n    ")
    propose({"m.py": code}, {"m.py": code.replace("old", "new").replace("min", "max")})

    assert steps(summarise()) == [
        "c in m.py, used by d",
        "d",
        "Mechanical: new for old, in a and b.",
    ]


def test_functions_that_call_each_other_are_each_listed_once(propose, summarise):
    propose(PROJECT, {"shop/walk.py": "def odd(n): return even(n)\ndef even(n): return odd(n)\n"})

    assert sorted(step.split()[0].strip(",") for step in steps(summarise())) == ["even", "odd"]


def test_a_symbol_links_to_its_line_and_a_removed_one_to_the_base(render):
    gone = [SymbolChange(f"core/db.py::old{n}", "function", "removed", line=n) for n in (20, 30)]

    assert set(Page(render(replace(SMALL, symbols=(*SMALL.symbols, *gone)))).links) >= {
        f"{WEB}/blob/{'a' * 40}/core/db.py#L7",
        f"{WEB}/blob/{'b' * 40}/core/db.py#L20",
    }


def test_a_class_is_not_used_by_its_own_methods_or_its_own_file(propose, summarise):
    def files(size):
        code = f"class Box:\n    size = {size}\n    def copy(self): return Box()\n\nBox()\n"
        return {"shop/box.py": code}

    propose(PROJECT | files(1), files(2))

    assert steps(summarise()) == []


def test_the_parts_of_a_migration_are_not_listed(render):
    names = ("revision", "upgrade", "downgrade")
    symbols = tuple(SymbolChange(f"core/db.py::{name}", "function", "added") for name in names)

    comment = render(replace(SMALL, symbols=symbols, migrations=(Migration("core/db.py"),)))

    assert "Migrations db.py." in Page(comment).text
    assert "upgrade" not in comment


@pytest.mark.parametrize(("count", "said"), [(2, "used by f0 and f1"), (5, "")])
def test_users_are_named_all_or_not_at_all(render, count, said):
    new = [SymbolChange(f"core/db.py::f{n}", "function", "added") for n in range(count)]
    uses = tuple(Use(symbol.id, CHANGED, is_edited=True) for symbol in new)

    text = Page(render(replace(SMALL, symbols=(*SMALL.symbols, *new), uses=uses))).text

    assert "".join(re.findall("used by.*", text)) == said


def test_a_list_that_would_repeat_the_callers_line_is_left_out(render):
    comment = render(replace(PAIR, uses=(Use("api/a.py::view", CHANGED),)))

    assert "view" in comment and "reading order" not in comment


def test_short_values_and_the_bare_name_of_a_class_are_not_listed(propose, summarise):
    after = "log = make()\nLIMIT = 3\nclass Cart:\n    size = 2\n"
    after += "def f(x, a=1, b=2): return g()\ndef g(): return LIMIT\n"
    propose({"m.py": "class Cart:\n    size = 1\ndef f(x): pass\n"}, {"m.py": after})

    assert steps(summarise()) == ["g in m.py (new), used by f", "f (new parameters a and b)"]


def test_code_that_runs_what_it_is_handed_is_no_user(propose, summarise):
    source = "def wrap():\n    def inner(): return 1\n    return inner\n"
    source += "def apply(f): return f()\ndef pay(): return apply(wrap())\n"
    propose({"m.py": source}, {"m.py": source.replace("1", "rate()") + "def rate(): return 2\n"})

    assert steps(summarise()) == ["rate in m.py (new), used by wrap.inner", "wrap.inner"]


def test_an_option_is_no_required_parameter_of_its_command(propose, summarise):
    source = "import click\n@click.command()\ndef pay(): pass\n"
    after = source.replace("def pay(): pass", "@click.option('--net')\ndef pay(net): _send()")
    propose({"m.py": source}, {"m.py": after + "def _send(): return 1\n"})

    assert steps(summarise()) == ["_send in m.py (new), used by pay", "pay"]


def test_mechanical_edits_say_that_they_are_all_that_changed_there(propose, summarise):
    after = {
        "shop/cart.py": PROJECT["shop/cart.py"].replace("sum(items)", "sum(items) * tax.rate()"),
        "shop/tax.py": PROJECT["shop/tax.py"].replace("1", "2"),
        "shop/log.py": PROJECT["shop/log.py"].replace("note(text)", "note(text: str)"),
        "shop/api.py": "import os\n" + PROJECT["shop/api.py"],
    }
    propose(PROJECT, after)

    assert steps(summarise())[-1] == (
        "Mechanical: only annotations or imports in note; no code but imports in shop/api.py."
    )
