"""Statements that real pull requests showed to be false, misleading or repeated."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import (
    DependencyChange,
    EditedTest,
    Expectation,
    Reach,
    RelatedTest,
    SymbolChange,
)
from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from tests.rigs.changes import CHANGED, SMALL
from tests.rigs.gfm import Page


def in_sight(markdown):
    return Page(markdown.partition("<details>")[0]).text


def contract(kind, name, *details, change="added"):
    return Contract(kind, name, change, "core/db.py", 1, False, details)


def test_a_validator_is_told_once_and_its_routes_are_folded(render):
    checked = Detail(RouteAspect.INPUT_CHECKED, "name")
    routes = [contract("route", f"PUT /r{n}", checked, change="changed") for n in range(8)]
    error = contract("error", "Book.check", Detail(Aspect.RAISES, "ValueError", "not name"))

    comment = render(replace(SMALL, contracts=(*routes, error)))

    assert "Behaviour Book.check now fails" in in_sight(comment)
    assert "validates" not in in_sight(comment)
    assert "now validates `name`" in comment


def test_a_sweep_of_deprecations_is_one_sentence(render):
    found = [contract("deprecation", n, Detail(Aspect.WARNS, new=f"{n} is old")) for n in "abcde"]

    comment = render(replace(SMALL, contracts=tuple(found)))

    assert "Behaviour New deprecations in a, b, c, d and e." in in_sight(comment)


def test_code_inside_a_message_is_left_out(render):
    found = contract("deprecation", "f", Detail(Aspect.WARNS, new="{cls.__name__} is old"))

    assert '"… is old"' in in_sight(render(replace(SMALL, contracts=(found,))))


def test_the_same_tests_are_named_once(render):
    found = [Expectation(f"t.py::{t}", f"[{n}]", f"[-{n}]") for t in "ab" for n in (1, 2, 3)]

    assert in_sight(render(replace(SMALL, expectations=tuple(found)))).count("now expect") == 1


def test_a_string_in_pieces_is_shown_whole(render):
    text = '"This option is deprecated and will be removed in " r"version {}. Use another."'
    found = Expectation("t.py::a", text.format(2), text.format(3))

    assert "in version 3" in in_sight(render(replace(SMALL, expectations=(found,))))


def test_tests_of_one_name_are_counted(render):
    added = tuple(EditedTest(f"{path}::works", "added") for path in ("a.py", "b.py"))

    assert "Adds 2, among them works." in in_sight(render(replace(SMALL, edited_tests=added)))


def test_a_test_many_calls_away_is_not_near(render):
    far = Reach("t.py::far", 4, CHANGED, role="test")
    change = replace(SMALL, impact=(far,), related_tests=(RelatedTest(far.id, "path", "t.py"),))

    assert "far" not in in_sight(render(change))


CALLER = {"shop/__init__.py": "", "shop/_api.py": "from shop._a import f\ndef _pay(): f(1)\n"}


def test_callers_left_without_a_new_parameter_are_named(propose, summarise):
    propose({**CALLER, "shop/_a.py": "def f(a): pass\n"}, {"shop/_a.py": "def f(a, b=1): pass\n"})

    text = in_sight(summarise().markdown)

    assert "f gains the optional b; its caller _pay is unchanged." in text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def f(a, b=1, **more): pass\n", "def f(a, **more): pass\n"),
        ("class f:\n    b = 1\n", "class f:\n    @property\n    def b(self): return 1\n"),
    ],
)
def test_what_still_works_is_not_called_removed(propose, summarise, before, after):
    propose({**CALLER, "shop/_a.py": before}, {"shop/_a.py": after})

    assert "`b` removed" not in summarise().markdown


@pytest.mark.parametrize(("old", "is_new"), [("check_that(a > 0)", False), ("print(a)", True)])
def test_a_check_written_out_is_no_new_error(propose, summarise, old, is_new):
    new = "def f(a):\n    if a <= 0:\n        raise ValueError('too small')\n"
    propose({"shop/a.py": f"def f(a):\n    {old}\n"}, {"shop/a.py": new})

    assert ("now fails" in summarise().markdown) is is_new


def test_a_declared_break_is_explained_by_what_broke(propose, summarise):
    manifest = '[project]\nname = "shop"\nversion = "1.0"\n'
    app = {"manage.py": "", "pyproject.toml": manifest, "shop/__init__.py": ""}
    propose({**app, "shop/a.py": "def old(): pass\nA = 1\n"}, {"shop/a.py": "A = 1\n"})

    text = in_sight(summarise("fix!: tidy the shop").markdown)

    assert "Declared as breaking. shop.a.old was removed." in text


def test_what_goes_on_from_a_code_block_is_left_out_with_it(propose, summarise):
    body = "Types are checked. This passed:\n\n```\nf(None)\n```\n\nbut now it fails."
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n"})

    assert summarise("Tighten it", body).message.endswith("\n\nTypes are checked.")


def test_an_aside_is_no_lead(propose, summarise):
    aside = "Currently, this only matters to those who export their data."
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n"}, f"Sort the groups\n\n{aside}")

    assert aside not in in_sight(summarise("Sort the groups").markdown)


def test_long_values_show_their_difference_once_and_not_their_layout(render):
    fields = "id: expect.anything(), name: user.name, email: user.email, role: '{}'"
    found = [
        Expectation(f"t.js::{role}", f"{{ {old} }}", f"{{{old}, verified: false}}")
        for role in ("user", "admin")
        if (old := fields.format(role))
    ]

    text = in_sight(render(replace(SMALL, expectations=tuple(found))))

    assert text.count("now also expect") == text.count("verified: false") == 1


def test_a_title_keeps_the_quotes_that_it_opens_with(propose, summarise):
    test = "test(\"'add' is logged\", () => {})\n"
    after = {"a.js": "export const a = 2\n", "a.test.js": test}
    propose({"a.js": "export const a = 1\n"}, after)

    assert "Adds 'add' is logged." in in_sight(summarise().markdown)


def test_a_router_whose_prefix_is_not_known_says_so(propose, summarise):
    router = "const express = require('express')\nconst router = express.Router()\n"
    mounting = router + "all.forEach((each) => router.use(each.path, each.route))\n"
    before = {"src/index.js": mounting, "src/auth.js": router}
    propose(before, {"src/auth.js": router + "router.post('/verify', verify)\n"})

    assert "POST /…/verify is a new route." in in_sight(summarise().markdown)


@pytest.mark.usefixtures("short_lists")
def test_files_that_end_alike_are_told_apart(propose, summarise):
    paths = ("shop/a/api/types.py", "shop/b/api/types.py", "shop/c/other.py")
    propose(dict.fromkeys(paths, "def f(): pass\n"), dict.fromkeys(paths, "def f(a=1): pass\n"))

    assert "`f` in `shop/b/api/types.py`" in summarise().markdown


def test_a_caller_that_hands_on_its_arguments_may_pass_the_new_one(propose, summarise):
    caller = {"shop/_api.py": "from shop._a import f\ndef _pay(**given): f(1, **given)\n"}
    before = {**CALLER, **caller, "shop/_a.py": "def f(a): pass\n"}
    propose(before, {"shop/_a.py": "def f(a, limit=1): pass\n"})

    assert "unchanged" not in summarise().markdown


@pytest.mark.parametrize(("edit", "is_said"), [("added", True), ("modified", False)])
def test_an_old_method_with_no_caller_is_not_called_untested(render, edit, is_said):
    hook = SymbolChange("core/db.py::Loader.get_reader", "method", edit)

    comment = render(replace(SMALL, symbols=(*SMALL.symbols, hook), untested=(hook.id,)))

    assert ("None found" in comment) is is_said


def test_a_runtime_is_not_repeated_as_a_dependency(render):
    raised = contract("runtime", "Python", Detail(Aspect.MINIMUM, old="3.9", new="3.10"))
    python = DependencyChange("python", ">=3.9", ">=3.10", "pyproject.toml")

    assert "Dependencies" not in render(replace(SMALL, contracts=(raised,), dependencies=(python,)))


def test_a_title_that_names_the_deleted_file_stands(propose, summarise):
    before = {"ci/old.patch": "a\nb\nc\n", "noxfile.py": "A = 1\n"}
    propose(before, {"ci/old.patch": None, "noxfile.py": "A = 2\n"}, "Delete ci/old.patch")

    assert summarise("Delete ci/old.patch").title.endswith("elete ci/old.patch")


def test_a_changelog_entry_loses_its_credits(propose, summarise):
    entry = "- A dash is searched as a folder, see #849 (@someone).\n"
    before = {"a.py": "A = 1\n", "CHANGELOG.md": "# Changes\n"}
    propose(before, {"a.py": "A = 2\n", "CHANGELOG.md": f"# Changes\n{entry}"})

    assert summarise("Mend paths").wording.lead == "A dash is searched as a folder."


def test_an_authors_doubt_stays_out_of_the_message(propose, summarise):
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n"})

    message = summarise("Mend it", "The count was never there. I'm not sure why.").message

    assert message.endswith("The count was never there.")


def test_generated_help_pages_do_not_make_a_tool_a_library(propose, summarise):
    tool = {
        "pyproject.toml": '[project]\nname = "shop"\nscripts.shop = "shop.a:main"\n',
        "README.md": "Run `shop list` to begin.\n",
        "mkdocs.yml": "plugins: [gen-files]\n",
        "shop/__init__.py": "",
    }
    propose({**tool, "shop/a.py": "def f(): pass\n"}, {"shop/a.py": "def f(a): pass\n"})

    summary = summarise()

    assert summary.change.unpromised
    assert "BREAKING" not in summary.message


def test_a_difference_too_long_to_quote_is_told_as_a_changed_test(render):
    found = [
        Expectation("t.py::a", f'"{"old " * 30}{end}"', f'"{"new " * 30}{end * 2}"') for end in "xy"
    ]

    edited = (EditedTest("t.py::a", "changed"),)

    text = in_sight(render(replace(SMALL, expectations=tuple(found), edited_tests=edited)))

    assert "expects" not in text and "Tests Changes a." in text


def test_who_stopped_calling_a_moved_function_is_not_its_user(propose, summarise):
    rate = "def rate(items):\n    total = sum(item.price for item in items)\n    return total * 2\n"
    users = "def pay(x):\n    return rate(x)\ndef bill(x):\n    return rate(x) + 1\n"
    after = "from tax import rate\n" + users.replace("rate(x) + 1", "x.total + 1")

    propose({"shop.py": rate + users}, {"shop.py": after, "tax.py": rate})
    summary = summarise()

    assert [c.caller for c in summary.change.calls if c.callee == "tax.py::rate"] == [
        "shop.py::pay"
    ]


@pytest.mark.usefixtures("short_lists")
def test_a_class_loaded_by_name_is_listed_only_where_it_is_defined(propose, summarise):
    classes = "".join(f"class {name}:\n    size = 1\n" for name in ("Hide", "Show", "Sell"))
    after = {"actions.py": classes, "views.py": "Hide, Show = load('actions', ('Hide', 'Show'))\n"}

    propose({"views.py": ""}, after)
    text = Page(summarise().markdown).text

    listed = text.partition("reading order")[2]
    assert listed.count("Hide") == 1 and "Hide in actions.py" in listed


@pytest.mark.usefixtures("short_lists")
def test_a_local_function_is_not_listed_as_a_member(propose, summarise):
    source = "var shop = (function () {\n  start(1);\n})();\n"
    after = source.replace("start(1);", "function sync() { go(); }\n  start(sync);")
    after += "function open() { a(); }\nfunction close() { open(); }\n"

    propose({"shop.js": source}, {"shop.js": after})
    summary = summarise()

    listed = Page(summary.markdown).text.partition("reading order")[2]
    assert "shop.js::shop.sync" in [symbol.id for symbol in summary.change.symbols]
    assert "close" in listed and "shop.sync" not in listed


@pytest.mark.usefixtures("short_lists")
def test_a_class_is_not_moved_with_the_line_that_loads_it(propose, summarise):
    load, cart = "Cart = get_class('cart', 'Cart')\n", "class Cart:\n    size = 1\n"
    new = "".join(f"def {name}():\n    return 1\n" for name in ("hide", "show", "sell"))

    after = {"cart.py": cart + "    tax = 2\n", "views.py": new, "mixins.py": load}
    propose({"cart.py": cart, "views.py": load}, after)
    text = Page(summarise().markdown).text

    assert "reading order" in text and "moved from" not in text


def test_a_dependency_in_the_title_is_still_named_beside_the_one_it_replaces(propose, summarise):
    propose({"requirements.txt": "old==1\n"}, {"requirements.txt": "new>=2\n"})

    assert "**Dependencies** adds `new` >=2; drops `old`" in summarise("Use new>=2").markdown


def test_members_that_left_with_a_base_class_are_one_fact(propose, summarise):
    bases = "class Old:\n    def get(self): return 1\n    def put(self): return 2\n"
    before = {"shop/__init__.py": "from shop.views import Page\n__all__ = ['Page']\n"}
    page = "from shop._bases import Old\nclass Page(Old):\n    size = 1\n"
    before |= {
        "pyproject.toml": "[project]\nname = 'shop'\n",
        "shop/_bases.py": bases,
        "shop/views.py": page,
    }
    propose(before, {"shop/views.py": "class Page:\n    size = 1\n"})

    comment = summarise().markdown

    assert "> `shop.Page` no longer inherits from `Old`." in comment
    assert "Page.get" not in comment
