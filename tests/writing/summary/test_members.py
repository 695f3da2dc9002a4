"""What the reading order says of a class's members, and of who uses them."""

import re

import pytest

pytestmark = pytest.mark.usefixtures("short_lists")

START = "    def __init__(self): pass\n"
PROPERTY = "    @property\n    def size(self): return 1\n"
OTHERS = "def a(): pass\ndef b(): return 1\ndef c(): return [2]\n"


@pytest.fixture
def steps(propose, summarise):
    def read(before, after, elsewhere=""):
        propose({"m.py": before, "z.py": elsewhere}, {"m.py": after, "z.py": OTHERS})
        lines = re.findall(r"^\d+\. (.*)", summarise().markdown.replace("`", ""), re.M)
        return [line.replace(" in m.py", "") for line in lines if not re.match(r"[abc] ", line)]

    return read


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("    size = 1\n", PROPERTY, ["Box.size (now a property)"]),
        (PROPERTY, "    size = 1\n", ["Box.size (now an attribute)"]),
        ("    size: int\n", "    size: int = 1\n", []),
        ("    size: int = 1\n", "    size: int\n", []),
        ("    size = 1\n", "", ["Box (no longer defines the attribute size)"]),
        (
            "",
            "    p = q = r = s = t = 1\n",
            ["Box (now defines the attributes p, q, r and 2 more)"],
        ),
    ],
)
def test_an_attribute_is_new_or_gone_only_if_its_name_is(steps, before, after, said):
    assert steps(f"class Box:\n{START}{before}", f"class Box:\n{START}{after}") == said


def test_a_list_of_details_says_that_it_was_cut(steps):
    (said,) = steps("def f(p, q, r, s, t): pass\n", "def f(p=1, q=1, r=1, s=1, t=1): pass\n")

    assert said == "f (p now optional, q now optional, r now optional, and 2 more changes)"


def test_the_users_of_a_moved_method_include_those_in_its_new_class(steps):
    words = ", ".join(f"'w{n}'" for n in range(20))
    find = f"    def find(self, n={{}}):\n        return [{words}][n]\n"
    old, first = "class Old:\n    n = 1\n", "    def first(self): return self.find()\n"
    after = f"class New:\n{find.format(1)}{first}def go(x: New): x.find()\n"

    said = steps("", after, elsewhere=old + find.format(0))

    assert "New.find (was Old.find, n now defaults to 1), used by New.first and go" in said


def test_a_new_class_is_not_given_only_the_users_of_one_method(steps):
    box = "class Box:\n    def fill(self): pass\n"
    makers = "def old(): return Box()\n"

    said = steps(makers, f"{box}{makers}def new(box: 'Box'): box.fill()\n")

    assert "Box (new)" in said


def test_an_override_is_not_given_only_its_edited_callers(steps):
    before = "class A:\n    def f(self): pass\nclass B(A):\n    n = 1\n{}def old(): B().f()\n"

    said = steps(before.format(""), before.format("    def f(self): 1\n") + "def new(): B().f()\n")

    assert "B.f (new)" in said


def test_what_a_class_hands_to_a_new_base_is_not_gone(steps):
    after = "class Sized(A):\n    size = 1\nclass Box(Sized): pass\n"

    assert "Box (base class Sized in place of A)" in steps("class Box(A):\n    size = 1\n", after)


def test_a_break_in_a_private_base_goes_by_its_public_name(propose, summarise):
    code = "class _Base:\n    def fit(self{}): pass\nclass Box(_Base): pass\n"
    project = {"pyproject.toml": "[project]\nname = 'shop'\n", "shop/__init__.py": code.format("")}
    propose(project, {"shop/__init__.py": code.format(", n")})

    assert "`shop.Box.fit` has a new required parameter" in summarise().markdown


def test_a_method_that_a_base_now_gives_is_not_removed(steps):
    before = "class Box:\n    def fit(self): return 1\n    def drop(self): return [2]\n"
    after = "class A:\n    def fit(self): return g()\nclass B(A): pass\nclass Box(B[int]): pass\n"

    assert {"Box.fit (now inherited)", "Box.drop (removed)"} <= set(steps(before, after))
