"""Users that can be pointed at, and entry points that are the main users of a change."""

import pytest

PACKAGE = {"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": ""}
APP = "from fastapi import FastAPI\napp = FastAPI()\n"
RATE = "def rate():\n    return 41\n"


@pytest.fixture
def edit(change):
    def make(source, old="41", new="42", path="shop/m.py"):
        return change(PACKAGE | {path: source}, {path: source.replace(old, new)}, callers=True)

    return make


def uses(found):
    return sorted(f"{use.user} {use.used}".replace("shop/m.py::", "") for use in found.uses)


def ways(found):
    return sorted(" ".join(way).replace("shop/m.py::", "") for way in found.ways)


def callers(count, callee="rate", route=False):
    mark = "@app.get('/{0}')\n" * route
    return "".join(f"{mark}def f{{0}}(): return {callee}()\n".format(n) for n in range(count))


@pytest.mark.parametrize(("count", "named"), [(4, 4), (5, 0)])
def test_users_are_given_all_or_not_at_all(edit, count, named):
    assert uses(edit(RATE + callers(count))) == [f"f{n} rate" for n in range(named)]


def test_what_mostly_runs_without_being_named_has_no_list_of_users(edit):
    made = "class Tax:\n    def __init__(self): self.n = 41\ndef pay(): Tax()\n"
    heir = "class Vat(Tax):\n    def __init__(self): super().__init__()\n"
    operator = "class Tax:\n    def __eq__(self, to): return 41\ndef pay(): Tax().__eq__(1)\n"

    assert uses(edit(made)) == ["pay Tax.__init__"]
    assert uses(edit(made + heir)) == []
    assert uses(edit(operator)) == []


def test_a_guessed_caller_silences_the_sure_one(edit):
    source = "class Tax:\n    def levy_on(self): return 41\ndef pay(): Tax().levy_on()\n"

    assert uses(edit(source)) == ["pay Tax.levy_on"]
    assert uses(edit(source + "def bill(tax): tax.levy_on()\n")) == []


def test_a_function_that_is_handed_on_is_used_but_not_called(edit):
    found = edit(RATE + "def pay(): rate()\ndef later(pool): pool.submit(rate)\n")

    assert {u.user.partition("::")[2]: u.is_call for u in found.uses} == {
        "pay": True,
        "later": False,
    }


@pytest.mark.parametrize(
    ("path", "source", "is_call"),
    [
        ("shop/m.py", RATE + "def pay(cart): cart.rate = rate()\n", True),
        ("shop/m.py", RATE + "def pay(): return dict(rate=rate())\n", True),
        ("a.tsx", "function Rate() { return 41 }\nfunction pay() { return <Rate /> }\n", True),
        ("a.ts", "function rate<T>() { return 41 }\nfunction pay() { rate<number>() }\n", True),
        ("a.go", "package m\nfunc R[T any]() int { return 41 }\nfunc pay() { R[int]() }\n", True),
        ("a.ts", "function rate() { return 41 }\nfunction pay() { rate?.() }\n", True),
        ("a.ts", "const LIMIT = 41\nfunction pay(n) { return LIMIT<n }\n", False),
        ("a.ts", "const LIMIT = 41\nfunction pay(n) { return n<LIMIT }\n", False),
    ],
)
def test_a_call_is_known_however_it_is_written(edit, path, source, is_call):
    assert [use.is_call for use in edit(source, path=path).uses] == [is_call]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("LIMIT = 41\ndef pay(): return LIMIT\n", ["pay LIMIT"]),
        ("RATES = {'a': 41, 'b': 1}\ndef pay(): return RATES['b']\n", []),
        ("__version__ = '41'\ndef about(): return __version__\n", []),
        ("class Mode:\n    old = 1\n    new = 41\ndef pay(): return Mode.old\n", []),
    ],
)
def test_only_a_literal_value_is_the_behaviour_of_those_who_read_it(edit, source, expected):
    assert uses(edit(source)) == expected


def test_a_wrapped_function_has_users(edit):
    source = "export const view = memo((props) => {\n  return 41\n})\n"
    source += "export function page() { return view({}) }\n"

    assert uses(edit(source, path="a.ts")) == ["a.ts::page a.ts::view"]


def test_a_call_that_is_written_for_the_base_class_is_not_the_stubs(edit):
    source = """\
class Stream:
    def line(self): return 41
class Empty(Stream):
    def line(self): return -41
def parse(stream: Stream): return stream.line()
"""
    assert uses(edit(source)) == ["parse Stream.line"]


def test_a_use_that_the_change_removes_is_no_use(change):
    before = {"shop/m.py": RATE + "def pay(): return rate()\n"}
    after = {"shop/tax.py": RATE, "shop/m.py": "def pay(): return 0\n"}

    assert change(PACKAGE | before, after, callers=True).uses == ()


def test_a_private_helper_comes_with_its_public_users(edit):
    found = edit(RATE + "def _tax(): return rate()\n" + callers(2, "_tax"))

    assert uses(found) == ["_tax rate", "f0 _tax", "f1 _tax"]


def test_a_function_with_new_types_alone_has_no_users(change):
    typed = """\
import typing as t
LIMIT: int = 1
@t.overload
def rate(x: int) -> int: ...
def rate(x: float) -> float: return t.cast(float, x)
def cut(): return 2
def pay(): return rate(LIMIT) + cut()
"""
    plain = "LIMIT = 1\ndef rate(x): return x\ndef cut(): return 1\n" + typed.splitlines()[-1]

    found = change(PACKAGE | {"shop/m.py": plain}, {"shop/m.py": typed}, callers=True)

    assert uses(found) == ["pay cut"]


@pytest.mark.parametrize(("count", "named"), [(6, 6), (7, 0)])
def test_a_crowd_of_routes_gives_no_ways(edit, count, named):
    found = edit(APP + RATE + callers(count, route=True))

    assert ways(found) == [f"f{n} rate" for n in range(named)]


@pytest.mark.parametrize(("helpers", "is_named"), [(3, True), (4, False)])
def test_a_route_at_the_end_of_a_long_way_is_not_named(edit, helpers, is_named):
    chain = "".join(f"def h{n + 1}(): h{n}()\n" for n in range(helpers))
    source = APP + RATE.replace("rate", "h0") + chain + callers(1, f"h{helpers}", route=True)

    assert bool(edit(source).ways) is is_named


def test_a_route_is_not_named_where_most_users_lead_elsewhere(edit):
    source = f"{APP}{RATE}@app.get('/a')\ndef view(): rate()\n"

    assert ways(edit(source + callers(1))) == ["view rate"]
    assert ways(edit(source + callers(3))) == []


def test_making_an_object_is_no_way_to_it(edit):
    source = f"{APP}class Shop:\n    def __init__(self): self.size = 41\n"

    assert ways(edit(source + callers(1, "Shop", route=True))) == []


def test_a_model_is_reached_by_routes_that_take_or_build_it(edit):
    source = f"""{APP}from pydantic import BaseModel
class Book(BaseModel):
    pages: int = 41
@app.post('/books')
def create(book: Book): ...
@app.post('/blank')
def blank(): save(Book())
@app.get('/count')
def count(): return tally(Book)
"""
    assert ways(edit(source)) == ["blank Book", "create Book"]


@pytest.mark.parametrize(
    ("receiver", "expected"), [("Fee()", ["pay Tax.get"]), ("load('Tax').objects", [])]
)
def test_a_call_of_the_name_that_leads_nowhere_silences_the_callers(change, receiver, expected):
    source = "class Tax:\n    def get(self): return 41\ndef pay(): Tax().get()\n"
    other = f"class Fee:\n    def get(self): ...\ndef bill(): {receiver}.get()\n"
    files = PACKAGE | {"shop/m.py": source, "shop/other.py": other}

    assert uses(change(files, {"shop/m.py": source.replace("41", "42")}, callers=True)) == expected
