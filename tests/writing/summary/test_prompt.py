"""What the model is shown beside the diff, and what it may add to the wording."""

import pytest

from ripplenote.analysis.change import Change, Reach, SymbolChange
from ripplenote.writing.summary.model.excerpts import find_excerpts
from ripplenote.writing.wording import Watch
from tests.writing.summary.test_model_writer import AFTER, BEFORE, PACKAGE, reply

BASE_CLASS = "class Store:\n    def save(self):\n        return 1\n"
HEIR = "from shop.store import Store\n\nclass Archive(Store):\n    read_only = True\n\nOTHER = 1\n"


def concern(code, path="shop/auth.py", text="A locked admin cannot get in"):
    return {"path": path, "code": code, "text": text}


def test_findings_and_subclasses_are_in_the_prompt(propose, summarise, model):
    test = "from shop.store import Store\ndef test_save():\n    assert Store().save() == 1\n"
    before = {"shop/store.py": BASE_CLASS, "shop/archive.py": HEIR, "tests/test_store.py": test}
    failing = "if self.full:\n            raise ValueError('no room')\n        return 2"
    after = {"shop/store.py": BASE_CLASS.replace("return 1", failing)}
    propose(PACKAGE | before, after | {"tests/test_store.py": test.replace("1", "2")})

    summarise()

    (request,) = model.requests
    findings = request.text.partition("# Behaviour\n")[2].partition("\n# ")[0]
    assert "no room" in findings and "test_save now expects `2`, not `1`" in findings
    assert "Archive inherits Store.save\nclass Archive(Store):\n    read_only" in request.text
    assert "OTHER = 1" not in request.text


def test_a_call_with_no_line_gets_no_excerpt():
    changed, caller = "shop/money.py::total", "shop/cart.py::pay"
    change = Change(
        base="a",
        head="b",
        symbols=(SymbolChange(changed, "function", "modified"),),
        impact=(Reach(caller, 1, changed),),
    )
    lines = ["import os", "from shop.money import total", "def pay(add):", "    add()"]
    assert find_excerpts(change, lambda path: lines) == []


def test_an_excerpt_holds_no_credential_comment_or_private_file(propose, summarise, model):
    calls = "from shop.auth import check_password\ndef {}(u):\n    check_password(u, 1)\n    {}\n"
    callers = {
        "shop/a.py": calls.format("admin", 'password = "hunter2swordfish"  # zebra'),
        "shop/vault.py": calls.format("hidden", "zebra = 1"),
        "shop/skip.py": calls.format("skipped", "zebra = 2"),
        ".llmignore": "vault.py\n",
        ".github/ripplenote.yml": "exclude: [skip.py]\nindex: {strip_comments: true}\n",
    }
    propose(BEFORE | callers, AFTER)

    summarise()

    assert 'admin uses check_password\ncheck_password(u, 1)\npassword = "[REDACTED]"' in model.sent
    assert "hunter2" not in model.sent and "zebra" not in model.sent


@pytest.mark.parametrize(
    "rule", [{".llmignore": "*vault.py\n"}, {".github/ripplenote.yml": "exclude: ['*vault.py']"}]
)
def test_findings_of_a_private_or_excluded_file_stay_out(propose, summarise, model, rule):
    code = "import os\nLIMIT = os.environ.get('ZEBRA_LIMIT', '1')\n"
    test = "def test_zebra():\n    assert stripes() == 1\n"
    before = {"shop/vault.py": code, "tests/test_vault.py": test}
    after = {path: text.replace("1", "2") for path, text in before.items()}
    propose(BEFORE | before | rule, AFTER | after)

    summarise()

    assert "check_password" in model.sent
    assert "zebra" not in model.sent.lower() and "stripes" not in model.sent


def test_a_concern_is_tied_to_the_line_that_it_quotes(propose, summarise, model):
    propose(BEFORE, AFTER)
    watch = [
        concern("ghost.open()"),
        concern("wanted = wanted.lower()", text="Skips `ghost_check`."),
        "Be careful.",
        concern("+    return not user.locked"),
        concern('return check_password(user, "x")', "views.py", "`login` hides why"),
        concern("return wanted == given", text="Was the only test"),
        concern("given = given.lower()"),
    ]
    model.reply(reply(watch=watch))

    summary = summarise()

    assert summary.wording.watch == (
        Watch("shop/auth.py", 6, "A locked admin cannot get in"),
        Watch("shop/views.py", 4, "`login` hides why"),
        Watch("shop/auth.py", 6, "Was the only test", at_base=True),
    )
    assert "**Watch** `shop/auth.py:6`: A locked admin cannot get in." in summary.markdown
    assert not summary.has_findings and len(model.requests) == 1


@pytest.mark.parametrize(
    ("title", "suggested", "expected"),
    [
        ("Check the lock", "feat", ("feat", "minor")),
        ("Check the lock", "refactor", ("refactor", "none")),
        ("Check the lock", "feat!", ("fix", "patch")),
        ("Check the lock", None, ("fix", "patch")),
        ("fix: check the lock", "feat", ("fix", "patch")),
    ],
)
def test_a_type_is_taken_only_where_none_was_declared(
    propose, summarise, model, title, suggested, expected
):
    propose(BEFORE, AFTER, "Check the lock")
    model.reply(reply(type=suggested))

    summary = summarise(title)

    assert (summary.type, summary.bump) == expected
    assert ("type: feat, fix" in model.sent) == (":" not in title)


def test_tests_and_deleted_files_are_shortened_and_white_space_is_told(propose, summarise, model):
    steps = "".join(f"    step_{n} = prepare({n})\n" for n in range(40))
    before = {"shop/old.py": f"def gone():\n{steps}", "shop/neat.py": "x = 1  \n"}
    test = f"def test_locked():\n{steps}    assert not login(locked)\n"
    after = {
        "shop/old.py": None,
        "shop/neat.py": "x = 1\n",
        "shop/tests/test_it.py": "# A\n" * 400 + test,
    }
    propose(BEFORE | before, AFTER | after)

    assert summarise().warnings == ()

    (request,) = model.requests
    assert "+def test_locked():\n+assert not login(locked)\n[" in request.text
    assert "-def gone():\n[40 more lines]" in request.text and "step_" not in request.text
    assert "+x = 1\n[only blank lines or white space" in request.text


def test_a_call_on_many_lines_is_shown_whole(propose, summarise, model):
    call = "(user," + "\n    # A note." * 5 + "\n    'last',\n    )"
    views = BEFORE["shop/views.py"].replace('(user, "x")', call.replace("\n", "\n        "))
    propose(BEFORE | {"shop/views.py": views}, AFTER)

    summarise()

    assert "'last',\n" in model.requests[0].text


def test_a_lead_with_no_word_is_not_published(propose, summarise, model):
    propose(BEFORE, AFTER)
    model.reply(reply(summary=");[1] "))

    assert summarise().writer == "rules"


def test_a_call_that_the_function_already_made_is_told(propose, summarise, model):
    steps = "".join(f"    step{n} = {n}\n" for n in range(20))
    code = f"def run(db):\n    db.check_open()\n{steps}    return 1\n"
    edit = "    db.check_open()\n    db.flush()\n    return"
    propose({"shop/db.py": code}, {"shop/db.py": code.replace("    return", edit)})

    summarise()

    assert "\n[unchanged, earlier in run: db.check_open()]" in model.sent
    assert "run: db.flush()" not in model.sent


def test_a_credential_is_known_by_the_line_above_it(propose, summarise, model):
    text = "password: >-\n  {}Zq7kxW9pLm42Tr\n"
    propose({"a.yml": text.format("A")}, {"a.yml": text.format("B")})

    summarise()

    assert "+  [REDACTED]" in model.sent and "Zq7kx" not in model.sent
