"""A test that moved is not a new one."""

import textwrap

import pytest

BODY = """\
cart = Cart(owner='ann', currency='eur', items=[Item('tea', 3), Item('jam', 4)])
cart.apply(Voucher(code='spring', percent=10))
receipt = cart.checkout(address='1 High Street', express=False)
assert receipt.total == {}
"""
OTHER = "with raises(Empty):\n    Cart().checkout()\n"


def written(**tests):
    return "".join(
        f"def {name}():\n{textwrap.indent(body, '    ')}" for name, body in tests.items()
    )


def in_class(**tests):
    return "class TestCart:\n" + textwrap.indent(written(**tests).replace("():", "(self):"), "    ")


@pytest.mark.parametrize(
    ("after", "edits"),
    [
        (in_class(test_total=BODY.format(7)), {"test_total": "changed"}),
        (
            in_class(test_copy=BODY.format("9 + fee + tip"), test_basic=BODY.format(7)),
            {"test_copy": "added", "test_basic": "changed"},
        ),
        (written(test_basic=BODY.format(7)), {"test_basic": "changed"}),
        (in_class(test_empty=OTHER), {"test_empty": "added"}),
    ],
)
def test_only_the_likest_carries_on_a_removed_test(change, after, edits):
    before = written(test_total=BODY.format(6))

    found = change({"tests/test_cart.py": before}, {"tests/test_cart.py": after}, callers=True)

    names = {t.id.replace("::", ".").rpartition(".")[2]: t.change for t in found.edited_tests}
    assert names == edits


@pytest.mark.parametrize(("others", "added"), [({"test_none": OTHER}, 0), ({}, 1)])
def test_a_test_that_gives_up_its_name_to_another_is_not_new(change, others, added):
    before = written(test_cart=BODY.format(6), **others)
    after = written(test_total=BODY.format(6), test_cart=OTHER)

    found = change({"tests/test_cart.py": before}, {"tests/test_cart.py": after}, callers=True)

    assert sum(test.change == "added" for test in found.edited_tests) == added


@pytest.mark.parametrize(
    ("name", "added"), [("test_it", 1), ("test_an_empty_cart_costs_nothing", 0)]
)
def test_a_long_title_carries_on_a_rewritten_test(change, name, added):
    before = {"tests/test_cart.py": written(**{name: BODY.format(6)})}

    found = change(before, {"tests/test_cart.py": in_class(**{name: OTHER})}, callers=True)

    assert sum(test.change == "added" for test in found.edited_tests) == added


@pytest.mark.parametrize("layout", [written, in_class])
def test_a_renamed_test_with_the_same_body_has_not_changed(change, layout):
    before = {"tests/test_cart.py": in_class(test_empty=OTHER)}
    after = layout(test_default=OTHER, test_none=OTHER.replace("Empty", "Closed"))

    found = change(
        before, {"tests/test_cart.py": after.replace("TestCart", "TestNew")}, callers=True
    )

    assert [test.change for test in found.edited_tests] == ["added"]
