import pytest

from ripplenote.analysis.testing.naming import closest_namesake

CORE = {"shop/__init__.py": "", "shop/tax.py": "def levy(x):\n    return 1\n"}
EDIT = {"shop/tax.py": "def levy(x):\n    return 2\n"}
CART = {
    "shop/cart.py": """
        from shop.tax import levy
        def total(x, abroad=False):
            if abroad:
                return levy(x)
    """
}


def evidence(change):
    return [(test.id.partition("::")[2], test.evidence) for test in change.related_tests]


def test_tests_are_ordered_by_evidence(change):
    tests = """
        from shop.cart import total
        from shop.tax import levy
        def test_a_at_home(): total(1)
        def test_b_away(): total(1, abroad=True)
        def test_c_direct(): levy(1)
    """
    found = change(CORE | CART | {"tests/test_all.py": tests}, EDIT, callers=True)
    assert [name for name, _ in evidence(found)] == [
        "test_c_direct",
        "test_b_away",
        "test_a_at_home",
    ]


def test_a_crowd_behind_a_shared_entry_is_kept_apart(change):
    tests = "from shop.cart import total\nfrom shop.tax import levy\ndef test_levy(): levy(1)\n"
    tests += "".join(f"def test_{number}(): total(1)\n" for number in range(12))
    found = change(CORE | CART | {"tests/test_all.py": tests}, EDIT, callers=True)
    assert found.tests == ("tests/test_all.py::test_levy",)
    assert [kind for _, kind in evidence(found)] == ["path"] + ["distant"] * 12


def test_a_crowd_with_no_good_bet_gets_a_command_and_no_names(change):
    tests = "from shop.cart import total\n"
    tests += "".join(f"def test_{number}(): total(1)\n" for number in range(12))
    found = change(CORE | CART | {"tests/test_all.py": tests}, EDIT, callers=True)
    assert (found.tests, found.untested) == ((), ())
    assert found.test_commands == (("pytest", "tests/test_all.py"),)


def test_the_command_takes_the_best_test_of_another_file_too(change):
    near = "from shop.tax import levy\n" + "".join(f"def test_{n}(): levy(1)\n" for n in range(8))
    far = "from shop.cart import total\ndef test_far(): total(1)\ndef test_other(): ...\n"
    files = {"tests/test_tax.py": near, "tests/test_cart.py": far}
    (command,) = change(CORE | CART | files, EDIT, callers=True).test_commands
    assert command == ("pytest", "tests/test_cart.py::test_far", "tests/test_tax.py")


def test_a_direct_call_is_never_distant(change):
    tests = "from shop.tax import levy\ndef test_levy_tax(): levy(1)\n"
    tests += "import shop.tax\nrate = shop.tax.levy\n"
    tests += "".join(f"def test_{number}(): rate(1)\n" for number in range(12))
    found = change(CORE | {"tests/test_all.py": tests}, EDIT, callers=True)
    assert len(found.tests) == 13


def test_an_edited_test_is_not_said_to_reach_the_change(change):
    files = {
        "tests/test_a.py": "from shop.tax import levy\ndef test_levy(): levy(1)\n",
        "tests/test_b.py": "def test_old(): assert 1\n",
    }
    edits = {"tests/test_b.py": "def test_old(): assert 2\ndef test_new(): ...\n"}
    found = change(CORE | files, EDIT | edits, callers=True)
    assert evidence(found) == [("test_levy", "path")]
    assert {(test.id, test.change) for test in found.edited_tests} == {
        ("tests/test_b.py::test_old", "changed"),
        ("tests/test_b.py::test_new", "added"),
    }
    assert found.tests[0] == "tests/test_a.py::test_levy"


def test_with_no_path_the_file_named_after_the_module_is_used(change):
    source = f"@rules.register\n{CORE['shop/tax.py']}"
    files = {
        "shop/tax.py": source,
        "tests/test_tax.py": "def test_rate(rules): rules.apply()\n",
        "tests/test_mail.py": "def test_send(): ...\n",
    }
    found = change(CORE | files, {"shop/tax.py": source.replace("1", "2")}, callers=True)
    assert evidence(found) == [("test_rate", "file")]
    assert found.test_commands == (("pytest", "tests/test_tax.py::test_rate"),)


def test_a_test_written_in_the_modules_own_file_comes_before_guesses(change):
    source = (
        "from lib import Command\nclass Levy(Command):\n    def handle(self):\n        return 1\n"
    )
    files = {
        "shop/levy.py": source,
        "tests/test_levy.py": "def test_old(run): run()\n",
        "tests/test_mail.py": "import shop\ndef test_send(server): assert server.handle\n",
    }
    edits = {
        "shop/levy.py": source.replace("1", "2"),
        "tests/test_levy.py": files["tests/test_levy.py"] + "def test_new(run): run()\n",
    }
    found = change(CORE | files, edits, callers=True)
    assert found.tests == ("tests/test_levy.py::test_new",)
    assert "test_mail" not in str(found.test_commands)


def test_a_new_test_for_the_module_keeps_it_from_being_called_untested(change):
    test = {"tests/test_tax.py": "def test_rate(run): run('tax')\n"}
    assert change(CORE, EDIT | test, callers=True).untested == ()


def test_a_changed_fixture_suggests_the_tests_that_get_it(change):
    fixture = "import pytest\n@pytest.fixture\ndef till():\n    return 1\n"
    files = {
        "tests/conftest.py": fixture,
        "tests/test_a.py": "def test_till(till): ...\ndef test_other(): ...\n",
    }
    found = change(files, {"tests/conftest.py": fixture.replace("1", "2")}, callers=True)
    assert found.test_commands == (("pytest", "tests/test_a.py::test_till"),)
    assert found.related_tests == ()


RUST = {"Cargo.toml": '[package]\nname = "till"\n'}
LEVY = "pub fn levy() -> u8 { 1 }\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (LEVY, ("src/lib.rs::levy",)),
        (f"/// ```\n/// till::levy();\n/// ```\n{LEVY}", ()),
        ("pub struct A;\nimpl Default for A { fn default() -> A { let _ = 1; A } }\n", ()),
    ],
)
def test_doctests_and_traits_may_run_rust_code(change, source, expected):
    edit = {"src/lib.rs": source.replace("1", "2")}
    assert change(RUST | {"src/lib.rs": source}, edit, callers=True).untested == expected


DIRECT = "from shop.tax import levy\ndef test_one(): levy(1)\n"
FROM_AFAR = "from shop.cart import total\n" + "".join(f"def test_{n}(): total(1)\n" for n in "abc")


@pytest.mark.parametrize(
    ("tests", "targets"),
    [
        ({"test_shop.py": DIRECT, "test_cart.py": FROM_AFAR}, ["tests/test_shop.py::test_one"]),
        ({"test_tax.py": FROM_AFAR, "test_cart.py": FROM_AFAR}, ["tests/test_tax.py"]),
        ({"test_cart.py": FROM_AFAR}, ["tests/test_cart.py"]),
        (dict.fromkeys(("test_cart.py", "test_mail.py", "test_till.py"), DIRECT), []),
    ],
)
def test_the_near_command_holds_no_test_that_is_one_of_a_crowd(change, tests, targets):
    files = {f"tests/{name}": text for name, text in tests.items()}
    found = change(CORE | CART | files, EDIT, callers=True)
    assert found.test_commands
    assert [word for command in found.near_test_commands for word in command[1:]] == targets


@pytest.mark.parametrize(("folder", "is_named"), [("shop", True), ("reports", False)])
def test_a_name_alone_does_not_count_in_another_parts_folder(change, folder, is_named):
    tests = {f"tests/{folder}/test_tax.py": "def test_it(run): run('levy')\n"}
    found = change(CORE | tests, EDIT, callers=True)
    assert found.test_commands
    assert bool(found.near_test_commands) is is_named


def test_the_file_named_after_the_module_is_left_out_when_its_tests_are_long_shots(change):
    steps = "".join(f"def step{n}(x):\n    if x:\n        step{n + 1}(x)\n" for n in range(4))
    files = {
        "shop/flow.py": f"from shop.tax import levy as step4\n{steps}",
        "tests/test_flow.py": "from shop.flow import step0\ndef test_all(): step0(1)\n",
        "tests/test_tax.py": "def test_rates(): assert 1\n",
    }
    found = change(CORE | files, EDIT, callers=True)
    assert "tests/test_tax.py::test_rates" in found.test_commands[0]
    assert found.near_test_commands == (("pytest", "tests/test_flow.py::test_all"),)


def test_only_a_test_that_calls_the_changed_function_is_said_to_use_it(change):
    files = {"tests/test_tax.py": DIRECT + FROM_AFAR}
    found = change(CORE | CART | files, EDIT, callers=True)
    assert {test.id: test.uses for test in found.related_tests if test.uses} == {
        "tests/test_tax.py::test_one": "shop/tax.py::levy"
    }


@pytest.mark.parametrize(
    ("module", "test", "is_close"),
    [
        ("shop/cart.py", "tests/test_cart.py", True),
        ("src/shop/__init__.py", "tests/test_shop.py", True),
        ("shop/mail/layout.py", "tests/other/test_shop.py", False),
        ("shop/migrations/0002_cart.py", "tests/test_cart.py", False),
        ("shop/locales/pt.ts", "shop/locales/tests/locales_ka.test.ts", False),
    ],
)
def test_a_faint_likeness_makes_no_namesake(module, test, is_close):
    assert bool(closest_namesake(module, [test])) is is_close


def test_a_parameter_that_star_args_took_is_not_new(change):
    before = {"shop/tax.py": "def levy(*args, **options):\n    return args[0]\n"}
    after = {"shop/tax.py": "def levy(rate, *args, **options):\n    return rate\n"}
    assert [symbol.details for symbol in change(before, after).symbols] == [()]


def test_of_two_namesakes_the_plainer_is_closer():
    tests = ["test/test_no_ssl.py", "test/test_ssl.py"]
    assert closest_namesake("src/ssl_.py", tests) == "test/test_ssl.py"


@pytest.mark.parametrize(
    ("test", "runs_it"),
    [
        ("@patch('shop.cart.levy')\ndef test_a(m): total(1)", False),
        ("def test_a(mocker):\n    mocker.patch('shop.cart.levy')\n    total(1)", False),
        ("def test_a():\n    with patch('shop.cart.levy'):\n        total(1)", False),
        ("def test_a():\n    with patch('shop.cart.levy'):\n        total(1)\n    total(2)", True),
        ("@patch('shop.cart.levy', wraps=print)\ndef test_a(m): total(1)", True),
        (
            "@patch('shop.tax.levy')\ndef test_a(m): total(1)",
            True,
        ),  # `cart` has its own name for it.
        (
            "@fixture\ndef paid(): total(1)\n@patch('shop.cart.levy')\ndef test_a(m, paid): ...",
            True,
        ),
    ],
)
def test_a_patch_on_the_way_keeps_a_test_from_the_change(change, test, runs_it):
    imports = "from unittest.mock import patch\nfrom pytest import fixture\n"
    files = {"tests/test_all.py": f"{imports}from shop.cart import total\n{test}\n"}
    found = change(CORE | CART | files, EDIT, callers=True)
    assert found.tests == ("tests/test_all.py::test_a",) * runs_it


@pytest.mark.parametrize(
    ("mock", "runs_it"),
    [
        ("jest.mock('./tax');", False),
        ("vi.mock('./cart', () => ({ total: vi.fn() }));", False),
        ("jest.mock('./tax', () => ({ ...jest.requireActual('./tax') }));", True),
        ("vi.mock('./tax', async (original) => original());", True),
        ("vi.mock('./tax', { spy: true });", True),
        ("// jest.mock('./tax');", True),
    ],
)
def test_a_mocked_module_on_the_way_keeps_a_test_from_the_change(change, mock, runs_it):
    tax = "export function levy() { return 1; }\n"
    files = {
        "package.json": '{"scripts": {"test": "jest"}}',
        "tax.ts": tax,
        "cart.ts": "import { levy } from './tax';\nexport function total() { return levy(); }\n",
        "cart.test.ts": f"import {{ total }} from './cart';\n{mock}\nit('a', () => total());\n",
    }
    found = change(files, {"tax.ts": tax.replace("1", "2")}, callers=True)
    assert (bool(found.test_commands), bool(found.near_test_commands)) == (runs_it, runs_it)


@pytest.mark.parametrize(
    ("old", "new", "is_changed"),
    [
        ("list[int]", "list[str]", False),
        ("old_text", "new_text", False),
        ("Missing", "Invalid", True),
        ("levy(1)", "levy(2)", True),
    ],
)
def test_a_test_is_not_changed_by_an_annotation_or_a_helpers_name(change, old, new, is_changed):
    test = "from lib import Missing, old_text\nfrom shop.tax import levy\ndef test_a():\n"
    test += "    with raises(Missing):\n        found: list[int] = old_text(levy(1))\n"
    after = EDIT | {"tests/test_all.py": test.replace(old, new)}
    found = change(CORE | {"tests/test_all.py": test}, after, callers=True)
    assert [each.change for each in found.edited_tests] == ["changed"] * is_changed
