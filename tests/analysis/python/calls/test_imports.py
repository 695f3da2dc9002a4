import pytest

from ripplenote.analysis.python.imports import ImportFinder
from ripplenote.analysis.ranges import snapshot_at

SHOP = '[project]\nname = "shop"\nversion = "1"\n'
EXTENDS = "__path__ = __import__('pkgutil').extend_path(__path__, __name__)"
TOTAL = "def total(items):\n    return sum(items)\n"
STRICTER_TOTAL = "def total(items, currency):\n    return sum(items)\n"


@pytest.fixture
def finder_of(repo, workspace):
    def open_finder(paths, files=None):
        repo.commit("Add code", dict.fromkeys(paths, "") | {"pyproject.toml": SHOP} | (files or {}))
        return snapshot_at(workspace(), repo.git("rev-parse", "HEAD")).view(ImportFinder)

    return open_finder


# The importer, the name, the file that it means, and the other files.
IMPORTS = {
    "namespace with a module of its name": (
        "src/shop/cart.py",
        "shop.money.sums",
        "src/shop/money/sums.py",
        ["src/shop/shop.py"],
    ),
    "the same, flat": ("corp/cart.py", "corp.sums", "corp/sums.py", ["corp/corp.py"]),
    "script beside its namesake": ("tool/check.py", "tool", "tool/tool.py", []),
    "script named like the package": ("scripts/shop.py", "shop", "src/shop/__init__.py", []),
    "its neighbour": ("scripts/run.py", "shop.cart", "src/shop/cart.py", ["scripts/shop.py"]),
    "a module is not its own import": ("tasks/celery.py", "celery", None, []),
    "library named like a sibling": ("src/shop/cart.py", "redis", None, ["src/shop/redis.py"]),
    "library named like a subpackage": (
        "tests/a.py",
        "redis",
        None,
        ["src/shop/redis/__init__.py"],
    ),
    "standard name in a namespace": ("corp/cart.py", "json", None, ["corp/json/__init__.py"]),
    "standard name, in full": ("tests/a.py", "shop.json", "src/shop/json/__init__.py", []),
    "standard name at the top": ("main.py", "secrets", "secrets.py", []),
    "standard name of an app": (
        "web/urls.py",
        "calendar.views",
        "calendar/views.py",
        ["calendar/__init__.py", "web/__init__.py"],
    ),
    "standard name beside a script": ("scripts/run.py", "code", "scripts/code.py", []),
    "a plain folder hides no standard module": ("main.py", "html.parser", None, ["html/parser.py"]),
    "Django's outer folder": (
        "src/shop/cart/views.py",
        "users.forms",
        "src/shop/users/forms.py",
        ["src/shop/manage.py"],
    ),
    "the nearest of two": ("b/tests/a.py", "app", "b/app/__init__.py", ["a/app/__init__.py"]),
}


@pytest.mark.parametrize(("importer", "name", "meant", "others"), IMPORTS.values(), ids=IMPORTS)
def test_an_import_means_one_file(finder_of, importer, name, meant, others):
    assert finder_of(filter(None, [importer, meant, *others])).find(importer, name) == meant


@pytest.mark.parametrize(
    "declaration",
    [
        '[tool.setuptools.package-dir]\n"" = "code"',
        '[tool.setuptools.packages.find]\nwhere = ["code"]',
        '[tool.poetry]\npackages = [{include = "corp", from = "code"}]',
        '[tool.hatch.build.targets.wheel]\npackages = ["code/corp"]',
        '[tool.pytest.ini_options]\npythonpath = "./code"',
    ],
)
def test_a_manifest_can_name_a_root(finder_of, declaration):
    finder = finder_of(["code/corp/sums.py", "tests/a.py"], {"pyproject.toml": declaration})
    assert finder.find("tests/a.py", "corp.sums") == "code/corp/sums.py"
    assert finder.module_name("code/corp/sums.py") == "corp.sums"


def test_an_old_style_namespace_spans_roots(finder_of):
    inits = dict.fromkeys(["a/corp/__init__.py", "b/corp/__init__.py"], EXTENDS)
    finder = finder_of(["a/corp/one.py", "b/corp/two.py"], inits)
    assert finder.find("a/corp/one.py", "corp.two") == "b/corp/two.py"


def test_a_file_is_found_by_its_own_module_name(finder_of):
    names = {
        "src/shop/shop.py": "shop.shop",
        "src/shop/json/__init__.py": "shop.json",
        "site/manage.py": "manage",
        "site/blog/__init__.py": "blog",
        "plugins/tax/lib/corp/tax.py": "corp.tax",
        "tests/unit/test_cart.py": "tests.unit.test_cart",
    }
    finder = finder_of(names, {"plugins/tax/setup.cfg": "[metadata]\nname = corp-tax"})
    assert {path: finder.module_name(path) for path in names} == names
    assert {finder.find("main.py", name): name for name in names.values()} == names


def summary_of(repo, run_json, files, change):
    repo.commit("Start", {"pyproject.toml": SHOP} | files)
    repo.commit("Change", change)
    return run_json("summary", "--base", "HEAD~1")


@pytest.mark.parametrize("top", ["src/shop", "shop"])
@pytest.mark.parametrize(
    "use",
    [
        "from shop.sums import total\ntotal([])",
        "from shop import sums\nsums.total([])",
        "import shop.sums\nshop.sums.total([])",
    ],
)
def test_a_module_named_like_its_namespace_hides_no_call(repo, run_json, top, use):
    files = {f"{top}/shop.py": "class Shop: ...", f"{top}/sums.py": TOTAL, f"{top}/cart.py": use}
    found = summary_of(repo, run_json, files, {f"{top}/sums.py": STRICTER_TOTAL})
    assert [call["path"] for call in found["stale_calls"]] == [f"{top}/cart.py"]
    assert found["warnings"] == []


def test_a_subpackage_named_like_a_standard_module_takes_none_of_its_calls(repo, run_json):
    own = "src/shop/json/__init__.py"
    files = {own: "def dumps(x): ...", "src/shop/cart.py": "import json\njson.dumps(1)"}
    assert summary_of(repo, run_json, files, {own: "def dumps(x, y): ..."})["stale_calls"] == []


LOST = {
    "off the path": ("from sums import total", 0, {}, True),
    "absent": ("from .gone import total", 0, {}, True),
    "one in many": ("from sums import total", 120, {}, False),
    "a declared library": ("from sums import total", 0, {"requirements.txt": "sums"}, False),
    "generated": ("from ._version import total", 0, {}, False),
    "compiled": ("from .fast import total", 0, {"app/fast.pyx": ""}, False),
}


@pytest.mark.parametrize(("line", "sound", "more", "is_warned"), LOST.values(), ids=LOST)
def test_a_run_warns_when_many_imports_lead_nowhere(repo, run_json, line, sound, more, is_warned):
    cart = f"{line}\n" + "import app\n" * sound + "def pay(): total({})\n"
    files = {"app/__init__.py": "", "app/cart.py": cart, "shared/code/sums.py": TOTAL} | more
    found = summary_of(repo, run_json, files, {"app/cart.py": cart.format("[]")})
    expected = [f"Imports of `{line.split()[1]}` lead to no file"] * is_warned
    assert [warning.partition(",")[0] for warning in found["warnings"]] == expected


def test_an_import_inside_a_function_that_leads_nowhere_is_warned_of_too(repo, run_json):
    cart = "def pay():\n    from sums import total\n    total([])\n"
    files = {"app/__init__.py": "", "app/cart.py": cart}
    files["shared/code/sums.py"] = TOTAL
    found = summary_of(repo, run_json, files, {"shared/code/sums.py": STRICTER_TOTAL})
    assert [w.partition(",")[0] for w in found["warnings"]] == ["Imports of `sums` lead to no file"]


@pytest.mark.parametrize(
    "manifest", ["[tool", "n = " + "9" * 5000, "[tool.poetry]\npackages = [1]"], ids=range(3)
)
def test_a_broken_manifest_hides_no_import(finder_of, manifest):
    finder = finder_of(["src/shop/cart.py", "tests/a.py"], {"pyproject.toml": manifest})
    assert finder.find("tests/a.py", "shop.cart") == "src/shop/cart.py"
