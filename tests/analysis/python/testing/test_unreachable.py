"""`untested` holds only what nothing could lead a test to."""

import pytest

BASE = {"shop/__init__.py": "", "tests/test_other.py": "def test_other(): ...\n"}
FUNCTION = "def lone_sum():\n    return 1\n"
WRAPPER = "def timed(f):\n    def wrapper(): return f()\n    return wrapper\n"
ROUTE = f"from flask import Flask\napp = Flask('shop')\n@app.get('/cart/sums')\n{FUNCTION}"
REQUEST = {"tests/test_cart.py": "def test_cart(client): client.get('/cart')\n"}
URLS = {"tests/urls.py": "SUMS = '/cart/sums'\n"}
USED = {"tests/test_use.py": "from shop.core import Till\ndef test_use(): Till().run()\n"}
DJANGO_VIEW = "from django.views.generic import View\n"
VALIDATOR = """\
from pydantic import BaseModel, field_validator
class Till(BaseModel):
    @field_validator("sum")
    def lone_sum(cls, value):
        return 1
"""
OTHER_TILL = {
    "shop/bank.py": "class Bank:\n    def lone_sum(self): ...\n",
    "tests/test_b.py": "from shop.bank import Bank\ndef test_b(): Bank().lone_sum()\n",
}


def method(name="lone_sum", base="", rest="", top=""):
    members = (
        f"    def {name}(self):\n        return 1\n    def run(self):\n        {rest or '...'}\n"
    )
    return f"{top}class Till({base}):\n{members}"


@pytest.fixture
def untested(change):
    def find(source, files):
        before = BASE | {"shop/core.py": source} | files
        after = {"shop/core.py": source.replace("return 1", "return 2")}
        return [s.partition("::")[2] for s in change(before, after, callers=True).untested]

    return find


GAPS = {
    "nothing names it": (FUNCTION, {}),
    "only dead code calls it": (f"{FUNCTION}def idle(): lone_sum()\n", {}),
    "it is only exported": (FUNCTION, {"shop/__init__.py": "from .core import lone_sum\n"}),
    "only prose names it": (FUNCTION, {"README.md": "Call `lone_sum()`.\n"}),
    "its class is tested": (method(), USED),
    "the project's decorator only wraps it": (f"{WRAPPER}@timed\n{FUNCTION}", {}),
    "no test writes its route": (ROUTE, REQUEST),
    "its route is only in a table of URLs": (ROUTE, REQUEST | URLS),
    "it is cached": (f"@lru_cache\n{FUNCTION}", {}),
    "it is a hook of a class that nothing uses": (method(base="View", top=DJANGO_VIEW), {}),
    "it validates a model that nothing uses": (VALIDATOR, {}),
    "a test calls a namesake on another class": (method(), USED | OTHER_TILL),
    "a test has a function of the same name": (
        FUNCTION,
        {"tests/test_b.py": "def lone_sum(): ...\ndef test_b(): lone_sum()\n"},
    ),
    "a test has a variable of the method's name": (
        method(),
        USED | {"tests/test_b.py": "def test_b():\n    lone_sum = 3\n    assert lone_sum\n"},
    ),
    "only a docstring names it": (method(rest='"""Unlike self.lone_sum(), quick."""'), USED),
    "globals() is asked for other names": (
        f"{FUNCTION}def pick(name): globals()[f'show{{name}}']()\n",
        {},
    ),
    "a test inspects a variable named like its module": (
        FUNCTION,
        {"tests/test_b.py": "def test_b(core, name): getattr(core, name)\n"},
    ),
    "its route is only in an unused helper": (
        ROUTE,
        REQUEST | {"tests/urls.py": "def sums_url(): return '/cart/sums'\n"},
    ),
    "a front end's unit test has a word of its route": (
        ROUTE,
        REQUEST | {"web/a.test.ts": "test('sums', () => add(1))\n"},
    ),
    "it is inside a function that nothing names": (
        "def idle():\n    def lone_sum():\n        return 1\n    return lone_sum\n",
        {},
    ),
}
DOUBTS = {
    "a decorator": (f"@registry.add\n{FUNCTION}", {}),
    "a caller with a decorator": (f"{FUNCTION}@app.task\ndef job(): lone_sum()\n", {}),
    "a decorator of the project that registers": (
        f"{WRAPPER.replace('return wrapper', 'ALL.append(wrapper)')}@timed\n{FUNCTION}",
        {},
    ),
    "a URL joined from words": (ROUTE, {"tests/test_b.py": "def test_b(go): go('cart', 'sums')"}),
    "a table of URLs that is used": (
        ROUTE,
        URLS | {"tests/test_b.py": "from tests import urls\ndef test_b(go): go(urls.SUMS)\n"},
    ),
    "a redirect": (ROUTE, {"shop/old.py": "def old(): return redirect('/cart/sums')\n"}),
    "a link": (ROUTE, {"shop/templates/a.html": "<a href='/cart/sums'>"}),
    "url_for": (ROUTE, {"shop/old.py": "def old(): return url_for('cart.lone_sum')\n"}),
    "a tour of all routes": (ROUTE, {"tests/test_b.py": "def test_b(app): list(app.routes)\n"}),
    "a browser test": (ROUTE, {"e2e/a.spec.ts": "test('cart', () => open('sums'))\n"}),
    "a route with no fixed part": (ROUTE.replace("/cart/sums", "/{name}"), {}),
    "a table": (f"{FUNCTION}HANDLERS = [lone_sum]\n", {}),
    "a dotted string": (FUNCTION, {"shop/settings.py": "HOOK = 'shop.core.lone_sum'\n"}),
    "a template": (method(), USED | {"shop/templates/a.html": "{{ till.lone_sum }}"}),
    "an entry in a manifest": (FUNCTION, {"setup.cfg": "[x]\nsum = shop.core:lone_sum\n"}),
    "a doctest": ('def lone_sum():\n    """\n    >>> lone_sum()\n    """\n    return 1\n', {}),
    "a doctest in prose": (FUNCTION, {"docs/use.rst": ">>> lone_sum()\n"}),
    "an outside base": (method(base="View", top="from lib import View\n"), USED),
    "a base that may collect its subclasses": (method(base="Job", top="from lib import Job\n"), {}),
    "a view in a table of routes": (
        method(base="View", top=DJANGO_VIEW),
        {"shop/urls.py": "from shop.core import Till\nurlpatterns = [path('', Till.as_view())]\n"},
    ),
    "a name after a docstring that ends with a colon": (
        method(rest='"""Gives:\n"""\n        go("lone_sum")\n        """Done."""'),
        USED,
    ),
    "a model that is used": (VALIDATOR, USED),
    "a protocol": (
        method(),
        {
            "shop/pay.py": """
                from typing import Protocol
                class Summing(Protocol):
                    def lone_sum(self): ...
                def pay(till: Summing): till.lone_sum()
            """,
            "tests/test_b.py": "from shop import core, pay\ndef test_b(f): f(pay.pay, core.Till)\n",
        },
    ),
    "globals() with its prefix": (f"{FUNCTION}def pick(x): globals()[f'lone{{x}}']()\n", {}),
    "a test that lists the module under another name": (
        FUNCTION,
        {"tests/test_b.py": "import shop.core as c\ndef test_b(run): run(vars(c))\n"},
    ),
    "a call that seems to mean the base class": (
        """
        class Base:
            def lone_sum(self): ...
        class Till(Base):
            def lone_sum(self):
                return 1
        class Shop:
            kind = Base
            def run(self):
                till = self.kind()
                till.lone_sum()
        class Market(Shop):
            kind = Till
        """,
        {"tests/test_b.py": "from shop.core import Market\ndef test_b(): Market().run()\n"},
    ),
    "a special method": (method("__len__"), USED),
    "a computed name": (method(rest="getattr(self, 'lone_' + self.kind)()"), USED),
    "globals()": (f"{FUNCTION}def pick(name): globals()[name]()\n", {}),
    "a test that names it": (method(), {"tests/test_b.py": "def test_b(x): x.lone_sum()\n"}),
    "a file that does not parse": (FUNCTION, {"shop/old.py": "print lone_sum()\n"}),
    "a test that walks the module": (
        FUNCTION,
        {
            "tests/test_all.py": """
                import inspect
                from shop import core
                def test_all():
                    for _, function in inspect.getmembers(core, inspect.isfunction):
                        function()
            """
        },
    ),
}


@pytest.mark.parametrize("name", GAPS)
def test_a_gap_is_found_when(untested, name):
    assert [found.rpartition(".")[2] for found in untested(*GAPS[name])] == ["lone_sum"]


@pytest.mark.parametrize("name", DOUBTS)
def test_nothing_is_said_of_what_may_run_through(untested, name):
    assert untested(*DOUBTS[name]) == []


COMMAND = """\
from django.core.management import BaseCommand
class Command(BaseCommand):
    def handle(self):
        return 1
"""
RECOUNT = "shop/management/commands/recount.py"
TAGS = "shop/templatetags/sums.py"


@pytest.mark.parametrize(
    ("path", "source", "files", "is_untested"),
    [
        (RECOUNT, COMMAND, {"shop/templates/a.html": "<b class='handle'>Command</b>"}, True),
        (RECOUNT, COMMAND, {"shop/jobs.py": "call_command('recount')\n"}, False),
        (RECOUNT, COMMAND, {"tests/test_b.py": "def test_b(go): go(get_commands())\n"}, False),
        ("shop/management/commands/migrate.py", COMMAND, {}, False),
        (TAGS, f"@register.filter\n{FUNCTION}", {}, True),
        (TAGS, f"@register.inclusion_tag('a.html', takes_context=True)\n{FUNCTION}", {}, True),
        (TAGS, f"@register.filter\n{FUNCTION}", {"shop/templates/a.md": "{{ a|lone_sum }}"}, False),
        (TAGS, f"@register.filter('total')\n{FUNCTION}", {}, False),
        (TAGS, f"@register.simple_tag(name=TOTAL)\n{FUNCTION}", {}, False),
    ],
)
def test_django_runs_commands_and_tags_only_by_name(change, path, source, files, is_untested):
    after = {path: source.replace("return 1", "return 2")}
    found = change(BASE | {path: source} | files, after, callers=True)
    assert bool(found.untested) == is_untested
