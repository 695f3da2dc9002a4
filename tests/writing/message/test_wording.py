"""The author's words survive, and the branch's detours do not."""

import pytest

from ripplenote.writing.message.wrapping import wrap

PLAIN = ("Add a cart", "Add prices", "Add counting")
TAX = {"shop/tax.py": "def vat(x):\n    return x * 1.2\n\n\ndef net(x):\n    return x / 1.2\n"}
TEST = {"tests/test_cart.py": "def test_panic():\n    assert 1\n"}
RETRY = (
    "def fetch(url):\n    for attempt in range(3):\n{}        reply = get(url)\n"
    "        if reply:\n            return reply\n"
)


@pytest.mark.parametrize(
    ("subject", "files"),
    [
        ("Improvements", TAX),
        ("Attend comments", TAX),
        ("Paper towel", TAX),
        ("Stub the rates for tests", TAX),
        ("refactor: name the rates explicitly", TAX),
        ("Round the totals to whole cents", TAX),
        ("test(cart): Show the panic on refunds", TEST),
        ("Show the panic on refunds", TEST),
    ],
)
def test_a_step_on_the_way_gets_no_line(shop, edit, message, subject, files):
    repo = shop()
    edit("fix: round totals to cents")
    repo.commit(subject, files)
    assert message("--title", "fix: round totals to cents") == "fix: round totals to cents"


def test_a_commit_that_reworks_the_branch_gets_no_line(shop, edit, message):
    shop().commit("feat: add tax", TAX)
    edit("fix: use the reduced rate", files={"shop/tax.py": TAX["shop/tax.py"].replace("2", "1")})
    assert "reduced" not in message("--title", "feat: add tax")


@pytest.mark.parametrize("claim", ["Each try waits for a random jitter.", "It sleeps `when` told."])
def test_what_a_later_commit_took_back_is_not_described(shop, message, claim):
    repo = shop()
    first = {"shop/net.py": RETRY.format("        wait(jitter(), when=attempt)\n")}
    repo.commit(f"feat: retry downloads\n\nMirrors fail when busy. {claim} So it is safe.", first)
    repo.commit("fix: try again at once", {"shop/net.py": RETRY.format("")})
    assert message() == "feat: retry downloads\n\nMirrors fail when busy."


def test_a_subject_that_a_later_commit_made_untrue_gives_way_to_the_diff(shop, message):
    repo = shop()
    repo.commit("feat: retry with jitter", {"shop/net.py": RETRY.format("        jitter()\n")})
    repo.commit("address review", {"shop/net.py": RETRY.format("")})
    assert message() == "feat: add `fetch`"


@pytest.mark.parametrize(
    "body",
    [
        'Related: 8a1f704f5679 ("fix: round once")\nRelated: 2e13847533d4 ("fix: sum")',
        "modified:   shop/cart.py\nnew file:   shop/tax.py",
        "I have tested this on my laptop.",
    ],
)
def test_a_body_that_gives_no_reason_is_left_out(shop, edit, message, body):
    shop()
    edit(f"fix: round totals\n\n{body}")
    assert message() == "fix: round totals"


@pytest.mark.parametrize(
    "title",
    [
        "Fixes #22: Correct the rounding of totals",
        "Added rounding to totals",
        "Switch the rounding of every total on a printed receipt from floor to nearest",
        "Do not round the totals of printed and of mailed receipts when they are refunds",
        "Closes #22: Make the receipt printer independent of the seeded currency tables",
    ],
)
def test_a_title_is_kept_as_its_author_wrote_it(shop, edit, message, title):
    shop(*PLAIN)
    edit("wip")
    assert message("--title", title, "--pr", 9) == f"{title} (#9)"


@pytest.mark.parametrize(
    ("title", "header"),
    [
        (
            "fix: suggest a refund when the payment of an order fails due to a missing currency",
            "fix: suggest a refund when the payment of an order fails due to a missing currency"
            " (#9)",
        ),
        (
            "docs(receipts): explain the rounding of totals in printed shop receipts",
            "docs(receipts): explain the rounding of totals in printed shop receipts (#9)",
        ),
        ("perf/tests: sum once", "perf: sum once (#9)"),
        ("Fixed fees are counted twice", "fix: fixed fees are counted twice (#9)"),
    ],
)
def test_the_first_line_is_a_whole_statement(shop, edit, message, title, header):
    shop()
    edit("wip")
    assert message("--title", title, "--pr", 9).partition("\n")[0] == header


def test_an_emoji_before_the_authors_type_is_kept(shop, edit, message):
    shop()
    edit("wip")
    assert message("--title", "🐛 fix(cart): round totals") == "🐛 fix(cart): round totals"


def test_an_issue_that_ends_a_wrapped_sentence_stays_in_it(shop, edit, message):
    shop()
    edit("fix: round totals\n\nReceipts showed a third decimal on refunds, as reported in\n#12.")
    assert message().endswith("as reported in #12.")


def test_a_piece_of_the_subject_is_no_body(shop, edit, message):
    shop()
    edit("fix: round totals\n\nWhen a refund is printed")
    title = "fix: round totals when a refund is printed"
    assert message("--title", title) == title


def test_a_required_limit_shows_where_it_cut(shop, edit, message):
    shop(files={".github/ripplenote.yml": "message:\n  max_title_length: 50\n"})
    edit("wip")
    title = "fix: switch the rounding of every total from floor to nearest"
    assert message("--title", title, "--pr", 9) == (
        "fix: switch the rounding of every total from… (#9)\n\n"
        "Switch the rounding of every total from floor to nearest."
    )


def test_a_new_error_is_no_documentation(shop, edit, run_json):
    shop()
    check = 'if prices is None:\n        raise TypeError("no prices")\n    return sum'
    edit("wip", "return sum", check)
    assert run_json("message", "--title", "Clarified error when prices is None")["type"] == "fix"


def test_a_subject_is_not_taken_from_a_commit_whose_version_was_changed(shop, edit, message):
    shop()
    edit("Require format v0.3 for prices", "sum(prices)", 'sum(at_least("0.3", prices))')
    edit("wip", '"0.3"', '"0.2"')
    assert "0.3" not in message()


def test_an_aside_in_the_first_person_is_no_part_of_the_work(shop, edit, message):
    shop()
    edit("Round totals to cents")
    edit("While we're here, stop counting gifts", "len(prices)", "len(set(prices))")
    assert "gifts" not in message("--title", "Round totals to cents")


def test_a_contract_that_breaks_is_told_even_beside_the_authors_reason(shop, repo, message):
    settings = "from pydantic_settings import BaseSettings\n\nclass Env(BaseSettings):\n    {}\n"
    shop(files={"shop/env.py": settings.format('REGION: str = "eu"')})
    repo.commit("wip", {"shop/env.py": settings.format("REGION: str\n    DEBUG: bool = False")})

    told = message("--title", "Sell abroad", "--body", "Each shop now has a home.")

    assert told.endswith("Each shop now has a home.\n\n`REGION` is now required.")
    assert "- `DEBUG` is a new setting" in message("--title", "Sell abroad")


def test_a_short_code_span_stays_on_one_line():
    assert wrap("It now answers `DELETE /carts`.", 26) == "It now answers\n`DELETE /carts`."


def test_a_sentence_that_runs_into_code_goes_with_it(shop, edit, message):
    shop(*PLAIN)
    edit("Round totals\n\nCents were lost. One can write\n\n    total(x)\n\nNo more are.")
    assert message() == "Round totals\n\nCents were lost.\n\nNo more are."


def test_a_reason_about_another_subjects_things_is_left_out(shop, edit, message):
    shop(*PLAIN)
    edit("Remove the odd cents\n\nThey were needed for the old till.")
    assert message("--title", "Round totals") == "Round totals"


def test_a_title_that_github_cut_is_made_whole(shop, edit, message):
    shop(*PLAIN)
    edit("Round the totals to whole cents")
    assert message("--title", "Round the totals to wh…") == "Round the totals to whole cents"


def test_a_cut_title_keeps_its_mark_unless_the_rest_is_known(shop, edit, message):
    shop(*PLAIN)
    edit("Keep to cents")
    title = ("--title", "Round the totals to wh…")
    assert message(*title) == "Round the totals to wh…"
    assert message(*title, "--body", "…ole cents") == "Round the totals to whole cents"


@pytest.mark.parametrize(
    ("written", "body"),
    [
        ("total() gives whole cents\nrewrite docs", "- total() gives whole cents\n- rewrite docs"),
        (
            "the till shows a price that ends in\nhalf a cent\nuse decimals",
            "- the till shows a price that ends in half a cent\n- use decimals",
        ),
        ("the till jams\nwhen it gets half a cent", "the till jams when it gets half a cent"),
        ("the till rejects odd\nprices, and jams.", "the till rejects odd prices, and jams."),
        (
            "the old till in the corner shop cannot print a receipt with very odd\nfractions",
            "the old till in the corner shop cannot print a receipt with very odd\nfractions",
        ),
    ],
)
def test_notes_on_lines_of_their_own_are_not_run_together(shop, edit, message, written, body):
    shop(*PLAIN)
    edit(f"Round totals\n\n{written}")
    assert message() == f"Round totals\n\n{body}"


def test_parts_without_the_main_one_do_not_pass_for_the_whole(shop, edit, message):
    repo = shop(*PLAIN)
    repo.commit("Add value added tax", TAX)
    repo.commit("Add a shipping fee", {"shop/fee.py": "def fee(x):\n    return 5\n"})
    body = message("--title", "Add value added tax").partition("\n\n")[2]
    assert body == "Also:\n- Add a shipping fee"


def test_a_list_of_parts_has_the_main_one(shop, edit, message):
    repo = shop(*PLAIN)
    repo.commit("Add value added tax", TAX)
    repo.commit("Add a shipping fee", {"shop/fee.py": "def fee(x):\n    return 5\n"})
    body = message("--title", "Extend the checkout").partition("\n\n")[2]
    assert body == "- Add value added tax\n- Add a shipping fee"


def test_a_moved_route_is_told_once(shop, message):
    web = 'from flask import Flask\napp = Flask("shop")\n@app.post("{}")\ndef login(): return ""\n'
    repo = shop(files={"shop/web.py": web.format("/login")})
    repo.commit("refactor: move the form", {"shop/web.py": web.format("/sign-in")})
    assert message() == "refactor: move the form\n\n`POST /login` moved to `POST /sign-in`."
