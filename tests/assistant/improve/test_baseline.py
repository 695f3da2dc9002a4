import pytest

from ripplenote.assistant.commands.process import Outcome
from ripplenote.assistant.improve.baseline import failed_tests, fails_as_before
from tests.rigs.improve import edits

TESTS = """
    from shop.cart import checkout

    def test_checkout():
        assert checkout([1, 2]) == 3

    def test_broken():
        assert checkout([]) == 1
"""


@pytest.mark.parametrize(
    ("asked", "code", "is_kept"),
    [
        ("Tidy", "sum(items, 0)", True),
        ("Tidy", "len(items)", False),
        ("Mend test_broken", "sum(items, 0)", False),
    ],
)
def test_only_a_new_failure_undoes_the_change(shop, run, model, runner, asked, code, is_kept):
    shop.commit("Break", {"tests/test_cart.py": TESTS})
    added = {"tests/test_new.py": "def test_new(): ...\n", "go.sh": "true\n"}
    model.reply(edits(("shop/prices.py", "sum(items)", code), new=added), edits())
    result = run("improve", asked, "--lite", "--yes", "--test-command", runner)
    assert (result.exit_code == 0) is is_kept
    assert (code in (shop.path / "shop/prices.py").read_text()) is is_kept
    assert (shop.path / "go.sh").exists() is is_kept
    assert ("as they did before the change: tests/test_cart.py" in result.stderr) is is_kept


@pytest.mark.parametrize(
    "line",
    [
        "FAILED a.py::{} - assert 1 == 2",
        "FAIL: {} (a.Case)",
        "    --- FAIL: {} (0.01s)",
        "test a::{} ... FAILED",
        " FAIL  a.test.ts > {}",
        "  \u25cf {}",
        "not ok 3 - {}",
    ],
)
def test_failures_are_compared_by_name(line):
    one, two = (Outcome(1, line.format(name)) for name in ("one", "two"))
    assert len(failed_tests(one)) == 1 and not fails_as_before(one, two)
    assert fails_as_before(Outcome(1, f"{one.output}\n{two.output}"), two)


@pytest.mark.parametrize("output", ["", "FAILED a.py::one\n!!! stopping after 1 failures !!!"])
def test_a_run_that_tells_nothing_excuses_nothing(output):
    assert not fails_as_before(Outcome(1, output), Outcome(1, output))


def test_a_panic_hides_the_tests_after_it():
    outcome = Outcome(1, "--- FAIL: TestOne (0.00s)\npanic: runtime error [recovered]\n")
    assert not fails_as_before(outcome, outcome)


def test_a_command_that_formats_the_change_still_gets_its_repair(shop, run, model):
    script = "echo >> shop/prices.py; grep -q 'items, 1' shop/prices.py"
    shop.commit("Check", {"check.sh": script})
    path = "shop/prices.py"
    model.reply(edits((path, "sum(items)", "sum(items, 0)")), edits((path, "0)", "1)")))
    result = run(
        "improve", "Tidy", "--lite", "--yes", "--allow-dirty", "--test-command", "sh check.sh"
    )
    assert result.exit_code == 0, result.output
    assert "sum(items, 1)" in (shop.path / path).read_text()


def test_an_edit_made_during_the_comparison_is_kept_and_ends_the_run(shop, run, model):
    script = "grep -q 'items, 0' shop/prices.py || echo '# Mine' >> shop/prices.py; exit 1"
    shop.commit("Check", {"check.sh": script})
    model.reply(edits(("shop/prices.py", "sum(items)", "sum(items, 0)")))
    result = run("improve", "Tidy", "--lite", "--yes", "--test-command", "sh check.sh")
    assert result.exit_code == 1 and "saved patch" in result.stderr
    assert (shop.path / "shop/prices.py").read_text().endswith("sum(items)\n# Mine\n")
