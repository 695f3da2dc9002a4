import pytest

PROJECT = "[project]\nname = 'shop'\nversion = '1.0.0'\n"
SCRIPT = PROJECT + "[project.scripts]\nshop = 'shop.cli:main'\n"
TOTAL, HELPER = "def total(items): pass\n", "def helper(): pass\n"
SHOP = {
    "pyproject.toml": PROJECT,
    "shop/__init__.py": "",
    "shop/cli.py": "def main(): pass\n",
    "shop/money.py": TOTAL + HELPER,
}
LISTED = {"shop/money.py": f"__all__ = ['total']\n{TOTAL}"}
COMMANDS = {"pyproject.toml": SCRIPT, "README.md": "# Shop\n\n```sh\nshop ring --fast\n```\n"}
SITE = {"manage.py": "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'shop.settings')\n"}
EXAMPLE = "```python\nfrom shop.money import total\n```\n"
ENTRY = ".. autofunction:: shop.money.total\n"
BOTH = "helper total"

SIGNS = {
    "none": ({}, BOTH),
    "only a version": ({"shop/__init__.py": "from ._v import __version__, version"}, BOTH),
    "prose and addresses": ({"README.md": "See shop.example.com, shop.py or shop.money."}, BOTH),
    "a changelog": ({"CHANGELOG.md": EXAMPLE, "docs/release-notes/1.md": EXAMPLE}, BOTH),
    "notes for contributors": ({"CONTRIBUTING.md": EXAMPLE, "AGENTS.md": EXAMPLE}, BOTH),
    "an undocumented command": ({"pyproject.toml": SCRIPT, "README.md": "shop is good"}, BOTH),
    "a generated reference": (
        {"README.md": EXAMPLE, "mkdocs.yml": "plugins: [gen-files, mkdocstrings]"},
        BOTH,
    ),
    "a re-export": ({"shop/__init__.py": "from .money import total"}, "total"),
    "a re-exported module": ({"shop/__init__.py": "from . import money as money"}, BOTH),
    "a listed module": ({"shop/__init__.py": "__all__ = ['money']"}, BOTH),
    "a facade": (
        {"README.md": "`shop.cli.main`", "shop/api.py": "from .money import total as total"},
        "total",
    ),
    "an import": ({"README.md": EXAMPLE}, "total"),
    "an import over lines": (
        {"docs/a.md": "from shop.money import (\n  total,  # helper\n)"},
        "total",
    ),
    "a module's alias": ({"docs/a.rst": ">>> import shop.money as m\n>>> m.total([])"}, "total"),
    "an imported module": ({"README.md": "from shop import money\nmoney.total([])"}, "total"),
    "a dotted name": ({"docs/a.rst": "Use :func:`~shop.money.total`."}, "total"),
    "a bare name": ({"README.md": "`shop.cli.main` calls `total()`, a `helper`."}, "total"),
    "an example": ({"README.md": "`shop.cli.main`", "examples/a.py": EXAMPLE}, "total"),
    "sphinx": ({"docs/a.rst": ".. module:: shop.money\n\n.. function:: total(items)\n"}, "total"),
    "myst": (
        {"docs/a.md": "```{currentmodule} shop.money\n```\n```{autofunction} total\n```"},
        "total",
    ),
    "autosummary": (
        {"docs/a.rst": ".. currentmodule:: shop\n.. autosummary::\n :toctree:\n\n money.total"},
        "total",
    ),
    "a whole module": (
        {"docs/a.rst": ".. automodule:: shop.money\n   :members:\n", "README.md": EXAMPLE},
        BOTH,
    ),
    "part of a module": (
        {"docs/a.rst": ".. automodule:: shop.money\n   :members: total\n"},
        "total",
    ),
    "mkdocstrings": ({"docs/a.md": "::: shop.money\n", "README.md": EXAMPLE}, BOTH),
    "chosen members": (
        {"docs/a.md": "::: shop.money\n  options:\n    members:\n    - total\n"},
        "total",
    ),
    "windows": (
        {"docs/a.rst": ".. module:: shop.money\r\n.. function:: total\r\n".encode("utf-16")},
        "total",
    ),
    "a tool": (COMMANDS, ""),
    "a tool run as a module": ({"README.md": "Run:\n\n    python -m shop ring\n"}, ""),
    "a tool that exports its command": (
        COMMANDS | {"shop/__init__.py": "from .cli import main"},
        "",
    ),
    "a tool with plugins": (COMMANDS | {"docs/plugins.md": EXAMPLE}, "total"),
    "a library with a command": (
        COMMANDS | {"shop/__init__.py": "from .money import total"},
        "total",
    ),
    "a service": ({"Dockerfile": 'FROM python\nCMD ["uvicorn", "shop.web:app"]\n'}, ""),
    "a service with a database": ({"alembic.ini": ""}, ""),
    "a site": (SITE | {"README.md": EXAMPLE, "shop/__init__.py": "from .money import *"}, ""),
    "a site with a plugin API": (SITE | {"docs/plugins.rst": ENTRY}, "total"),
    "a reusable app": ({"manage.py": SITE["manage.py"].replace("shop.", "tests.")}, BOTH),
    "private": ({"pyproject.toml": PROJECT + "classifiers = ['Private :: Do Not Upload']"}, ""),
}


def short(breaks):
    return sorted(item.name.rpartition(".")[2] for item in breaks)


@pytest.mark.parametrize(("signs", "promised"), SIGNS.values(), ids=SIGNS)
def test_what_a_project_offers(change, signs, promised):
    found = change(SHOP | signs, {"shop/money.py": "def total(): pass\ndef helper(a): pass\n"})
    assert short(found.breaking) == promised.split()
    assert short(found.breaking + found.unpromised) == BOTH.split()


@pytest.mark.parametrize(("signs", "count"), [({"README.md": "`shop.cli.main`"}, 1), (COMMANDS, 0)])
def test_a_modules_list_is_an_offer_in_a_library_alone(change, signs, count):
    found = change(SHOP | LISTED | signs, {"shop/money.py": ""})
    assert (len(found.breaking), len(found.unpromised)) == (count, 1 - count)


def test_the_setting_promises_everything(change):
    found = change(SHOP | COMMANDS, {"shop/money.py": ""}, config="{public_api: true}")
    assert (short(found.breaking), found.unpromised) == (BOTH.split(), ())


def test_the_promise_is_that_of_the_base(change):
    found = change(
        SHOP | {"README.md": EXAMPLE}, {"shop/money.py": "", "README.md": "`shop.cli.main`"}
    )
    assert short(found.breaking) == ["total"]


@pytest.mark.parametrize(("signs", "count"), [({}, 1), ({"README.md": EXAMPLE}, 0)])
def test_a_folder_beside_the_offered_package(change, signs, count):
    found = change(SHOP | signs | {"release/notes.py": HELPER}, {"release/notes.py": ""})
    assert (len(found.breaking), len(found.unpromised)) == (count, 1 - count)


@pytest.mark.parametrize(("where", "count"), [("", 0), ("['.', 'dev/gen']", 1)])
def test_a_package_that_no_manifest_installs(change, where, count):
    found = f"[tool.setuptools.packages.find]\nwhere = {where}\n" if where else ""
    tools = {"pyproject.toml": PROJECT + found, "dev/gen/utils/__init__.py": HELPER}
    assert len(change(SHOP | tools, {"dev/gen/utils/__init__.py": ""}).breaking) == count


PRIVATE = '"""Tidy up.\\n\\n:meta private:"""'


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        (f"def f(): {PRIVATE}", "", 0),
        (f"class A:\n {PRIVATE}\n def f(self): pass", "class A: pass", 0),
        (f"class A:\n def f(self): {PRIVATE}", "class A: pass", 0),
        ("@internal\ndef f(): pass", "", 0),
        (f"class A:\n def f(self): {PRIVATE}", "", 1),
        ('def f(): """Adds `:meta private:` to a docstring."""', "", 1),
    ],
)
def test_a_name_that_is_marked_as_internal(change, before, after, count):
    found = change(SHOP | {"shop/__init__.py": before}, {"shop/__init__.py": after})
    assert (len(found.breaking), len(found.unpromised)) == (count, 1 - count)


def test_a_move_behind_the_offered_name(change):
    before = SHOP | {"shop/__init__.py": "from .money import total"}
    after = {"shop/__init__.py": "from .sums import total", "shop/money.py": HELPER}
    found = change(before, after | {"shop/sums.py": TOTAL})
    assert (found.breaking, [item.name for item in found.unpromised]) == ((), ["shop.money.total"])


CART = "class Cart:\n    def add(self): pass\n    def tidy(self): pass\n"


@pytest.mark.parametrize(
    ("signs", "promised"),
    [
        ({"shop/__init__.py": "from .big import Big"}, ["shop.Big.add", "shop.Big.tidy"]),
        (
            {"shop/__init__.py": "from .big import make"},
            ["shop.cart.Cart.add", "shop.cart.Cart.tidy"],
        ),
        (
            {"README.md": "from shop.cart import Cart"},
            ["shop.cart.Cart.add", "shop.cart.Cart.tidy"],
        ),
        (
            {"docs/a.rst": ".. class:: shop.cart.Cart\n\n   .. method:: add()\n"},
            ["shop.cart.Cart.add"],
        ),
        ({"shop/__init__.py": "from .money import total"}, []),
    ],
    ids=["inherited", "returned", "shown", "picked by hand", "never offered"],
)
def test_members_are_offered_with_their_class(change, signs, promised):
    big = "from .cart import Cart\nclass Big(Cart): pass\ndef make() -> 'Cart': pass\n"
    before = SHOP | {"shop/cart.py": CART, "shop/big.py": big} | signs
    found = change(before, {"shop/cart.py": "class Cart: pass\n"})
    assert [item.name for item in found.breaking] == promised
    assert len(found.unpromised) == 2 - len(promised)


def test_an_unpromised_break_is_only_noted(repo, run_json):
    repo.commit("feat: start", SHOP | {"README.md": EXAMPLE})
    repo.git("tag", "v1.0.0")
    repo.commit("fix: drop a helper", {"shop/money.py": TOTAL})
    summary, release = run_json("summary", "--base", "v1.0.0"), run_json("release")
    assert summary["title"] == "fix: drop a helper"
    for document in (summary, release):
        assert (document["bump"], document["breaking"]) == ("patch", [])
        assert [row["id"] for row in document["unpromised"]] == ["shop/money.py::helper"]


HOOK = "@hookimpl\ndef menu_links(): pass\n"


@pytest.mark.parametrize(
    ("signs", "count"),
    [
        ({}, 0),
        ({"README.md": EXAMPLE + "Implement `menu_links()`."}, 0),
        ({"shop/menu.py": "@app.get('/menu')\ndef menu_links(): pass\n"}, 0),
        ({"shop/menu.py": HOOK.replace("hookimpl", "cache")}, 1),
        ({"shop/menu.py": f"__all__ = ['menu_links']\n{HOOK}"}, 1),
        ({"shop/__init__.py": "from .menu import menu_links"}, 1),
        ({"README.md": "from shop.menu import menu_links"}, 1),
    ],
)
def test_a_registered_function_is_offered_only_by_its_own_name(change, signs, count):
    found = change(SHOP | {"shop/menu.py": HOOK} | signs, {"shop/menu.py": ""})
    assert len(found.breaking) == count


@pytest.mark.parametrize(
    ("source", "broken"),
    [
        ("Cart = get_class('cart', 'Cart')", ""),
        ("Cart = import_string('shop.cart.Cart')", ""),
        ("Cart, Line = get_classes('cart', [\n 'Cart',\n 'Line',\n])", ""),
        ("__all__ = ['Cart']\nCart = get_class('cart', 'Cart')", "Cart"),
        ("Cart = namedtuple(\n 'Cart', 'lines')", "Cart"),
        ("Cart = 'Cart'", "Cart"),
        ("LIMIT = getattr(settings, 'LIMIT', 3)", "LIMIT"),
    ],
)
def test_a_class_loaded_by_name_is_like_an_import(change, source, broken):
    files = {"shop/cart.py": "class Cart: pass\nclass Line: pass\n", "shop/views.py": source}
    found = change(SHOP | files, {"shop/views.py": ""})
    assert short(found.breaking + found.unpromised) == broken.split()


@pytest.mark.parametrize(
    ("body", "parameters", "is_broken"),
    [
        ("refuse(request)", "request", False),
        ("refuse(request)", "", True),
        ("send(*args, **kwargs)", "request", True),
    ],
)
def test_an_override_of_a_catch_all_stub(change, body, parameters, is_broken):
    views = f"class View:\n def get(self, request, *args, **kwargs): {body}\nclass Menu(View):\n"
    after = f"{views} def get(self, {parameters}): pass\n"
    found = change(SHOP | {"shop/views.py": f"{views} pass\n"}, {"shop/views.py": after})
    assert bool(found.breaking) is is_broken
