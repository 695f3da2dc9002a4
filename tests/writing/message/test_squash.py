"""One message for the net change of a branch."""

import pytest

TAX = {"shop/tax.py": "def add_tax(price):\n    rate = 0.2\n    return price * (1 + rate)\n"}
COUNT = "def count(prices):\n    return len(prices)\n"
ANA = "Co-authored-by: Ana <ana@example.invalid>"
SIGNED = "Signed-off-by: Bo <bo@example.invalid>"


def test_commits_that_say_nothing_leave_the_diff_to_speak(shop, message):
    repo = shop()
    repo.commit("wip", {"shop/tax.py": "def ad_tax(price):\n    return price\n"})
    repo.commit("fix typo", {"shop/tax.py": "def add_tax(price):\n    return price\n"})
    repo.commit("address review", TAX)
    assert message() == "feat: add `add_tax`"
    assert message("--title", "WIP") == "feat: add `add_tax`"
    assert message("--title", "Support VAT") == "feat: support VAT\n\nAdd `add_tax`."


def test_an_attribute_that_becomes_a_property_is_not_added(shop, message):
    repo = shop()
    repo.commit("Add a till", {"shop/till.py": "class Till:\n    cash = 1\n"})
    computed = "class Till:\n    @property\n    def cash(self):\n        return 1\n"
    repo.commit("wip", {"shop/till.py": computed})
    assert message("--base", "HEAD^", "--title", "feat: count lazily") == "feat: count lazily"


def test_the_main_commit_gives_the_subject_and_the_reason(shop, edit, message):
    repo = shop()
    repo.commit("Mention tax in the readme", {"README.md": "Tax.\n"})
    repo.commit("Add tax to prices\n\nShops in the EU must show it.", TAX)
    edit("Round totals to cents")
    repo.commit("fixup! Add tax to prices", {"README.md": "Tax!\n"})
    assert message() == (
        "feat: add tax to prices\n\nShops in the EU must show it.\n\n- round totals to cents"
    )


def test_wrapped_lines_are_joined_and_listed_lines_are_not(shop, edit, message):
    shop()
    reason = "Receipts showed long fractions whenever a customer paid with\nVisa."
    edit(f"fix: round totals\n\n{reason}\n\nRound once\nDrop the old helper")
    assert message().split("\n\n")[1:] == [
        reason.replace("\n", " "),
        "Round once\nDrop the old helper",
    ]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Add retry", "feat: add retry"),
        ("[WIP] Fixed the build", "fix: correct the build"),
        ("Minor fixes", "fix: round totals"),
        ("Update cart.py", "fix: round totals"),
        ('Revert "feat: add tax"', 'revert: "feat: add tax"'),
    ],
)
def test_a_title_stands_unless_it_is_a_placeholder(shop, edit, message, title, expected):
    shop()
    edit("Round totals")
    assert message("--title", title) == expected


def test_a_lone_typo_fix_is_the_whole_story(shop, message):
    shop().commit("Fix typo", {"README.md": "Shop\n"})
    assert message() == "docs: fix typo"


def test_a_merge_commit_gives_its_pull_requests_title(shop, edit, message):
    repo = shop()
    edit("wip")
    repo.switch("main")
    repo.git("merge", "--no-ff", "topic", "-m", "Merge pull request #8 from a/b\n\nFix rounding")
    assert message("--base", "HEAD^") == "fix: correct rounding (#8)"


def test_merging_the_base_in_leaves_no_trace(shop, edit, message):
    repo = shop()
    edit("Prevent fractions of a cent")
    repo.switch("main")
    repo.commit(f"feat!: add tax\n\nFixes #1\n\n{ANA}", TAX)
    repo.switch("topic")
    repo.git("merge", "main", "-m", "Merge branch 'main' into topic")
    assert message() == "fix: prevent fractions of a cent"


def test_a_forward_merge_lists_what_it_brings(shop, edit, message):
    repo = shop("Add a cart", "Add prices", "Add counting", branch="stable")
    edit("Round totals (#1)")
    edit("Count unique prices (#2)", "len(prices)", "len(set(prices))")
    repo.commit("Add tax (#3)", TAX)
    repo.switch("main")
    repo.git("merge", "--no-ff", "stable", "-m", "Merge branch 'stable'")
    assert message("--base", "HEAD^") == (
        "Merge branch 'stable'\n\n- Round totals (#1)\n- Count unique prices (#2)\n- Add tax (#3)"
    )


@pytest.mark.parametrize("undo", ["git revert", "address review", "Bring count back"])
@pytest.mark.parametrize("title", [(), ("--title", "Prevent fractions of a cent")])
def test_a_break_that_was_undone_is_no_break(shop, edit, run_json, undo, title):
    repo = shop()
    edit("feat!: drop count\n\nCloses #3\n\nBREAKING CHANGE: `count` is gone", COUNT, "")
    if undo == "git revert":
        repo.git("revert", "--no-edit", "HEAD")
    else:
        edit(undo, "sum(prices)\n\n\n", f"sum(prices)\n\n\n{COUNT}")
    edit("fix: prevent fractions of a cent")
    result = run_json("message", *title)
    assert (result["message"], result["bump"]) == ("fix: prevent fractions of a cent", "patch")


def test_a_break_that_was_undone_in_a_commit_that_partly_stands(shop, edit, run_json):
    shop()
    edit("feat!: add tax\n\nBREAKING CHANGE: `count` is gone", COUNT, "", TAX)
    edit("address review", "sum(prices)\n\n\n", f"sum(prices)\n\n\n{COUNT}")
    result = run_json("message")
    assert (result["message"], result["bump"]) == ("feat: add tax", "minor")


def test_a_break_that_may_have_been_mended_is_a_warning(shop, edit, run_json):
    shop()
    edit("feat: add tax\n\nBREAKING CHANGE: pass a rate", "total(prices)", "total(prices, rate)")
    edit("address review", "rate)", "rate=0)")
    result = run_json("message")
    assert (result["message"], result["bump"]) == ("feat: add tax", "minor")
    assert "declares a break" in result["warnings"][0]


def test_work_that_was_rewritten_still_closes_its_issue(shop, message):
    repo = shop()
    repo.commit("Add a tax rate\n\nCloses #3", {"shop/tax.py": "RATE = 1\n"})
    repo.commit("wip\n\nFixes #4", {"shop/tax.py": "RATE = 2\n"})
    repo.commit("address review", {"shop/tax.py": "RATE = 3\n"})
    assert message() == "feat: add a tax rate\n\nCloses #3\nFixes #4"


def test_a_feature_that_was_dropped_is_not_the_headline(shop, edit, message):
    repo = shop()
    repo.commit("feat: add tax\n\nCloses #3", TAX)
    edit("fix: round totals")
    repo.commit("Leave tax for later", {"shop/tax.py": None})
    assert message() == "fix: round totals"


def test_a_commits_break_that_stands_is_kept(shop, edit, run_json):
    repo = shop()
    edit("fix: round totals\n\nBREAKING CHANGE: totals have two decimals")
    repo.commit("fix typo", {"README.md": "Shop\n"})
    result = run_json("message")
    assert result["message"] == "fix!: round totals\n\nBREAKING CHANGE: totals have two decimals"
    assert result["bump"] == "major"


def test_a_break_in_the_diff_needs_no_declaration(shop, edit, message):
    shop()
    edit("Simplify the cart", COUNT, "")
    header, footer = message().split("\n\n")
    assert header == "refactor!: simplify the cart"
    assert footer.startswith("BREAKING CHANGE: `shop.cart.count` ")


def test_the_pull_request_can_declare_a_break(shop, edit, message):
    shop()
    edit("wip")
    body = "Cents only.\n\n## Breaking changes\n\nTotals are rounded."
    assert message("--title", "fix: round totals", "--body", body) == (
        "fix!: round totals\n\nCents only.\n\nBREAKING CHANGE: Totals are rounded."
    )
    assert message("--title", "fix!: round totals").startswith("fix!: round totals")


def test_a_title_near_the_limit_fits_with_its_number(shop, edit, message):
    shop(files={".github/ripplenote.yml": "message:\n  max_title_length: 72\n"})
    edit("wip")
    title = "fix: round every total to whole cents before the receipt is printed out"
    assert len(title) == 71
    assert message("--title", title, "--pr", 1234) == (
        "fix: round every total to whole cents (#1234)\n\n"
        "Round every total to whole cents before the receipt is printed out."
    )
    assert len(message("--title", title).partition("\n")[0] + " (#1234)") <= 72


def test_the_number_is_never_doubled(shop, edit, message):
    shop()
    edit("wip")
    assert message("--title", "fix: round totals (#9)", "--pr", 9) == "fix: round totals (#9)"


def test_trailers_and_closing_references_are_kept_once_each(shop, edit, message):
    repo = shop()
    edit(f"fix: round totals\n\nFixes #7\n\n{ANA}\n{SIGNED}")
    repo.commit(
        f"wip\n\ncloses #7\nRefs: #5\nCo-Authored-By: ana b <ANA@example.invalid>\n{SIGNED}",
        {"README.md": "Shop\n"},
        author="Cy <cy@example.invalid>",
    )
    text = message("--body", "Receipts showed 0.30000004. Fixes #7.\n\nResolves a/b#2, #4")
    assert text == (
        "fix: round totals\n\nReceipts showed 0.30000004.\n\n"
        f"Fixes #7\nResolves a/b#2\nRefs: #4, #5\n\n{ANA}\n{SIGNED}"
    )
    repo.commit(text)
    assert repo.git("log", "-1", "--format=%(trailers:only)") == f"{ANA}\n{SIGNED}"


@pytest.mark.parametrize(
    "body",
    [
        "<!-- Fixes #1 -->",
        "```\nFixes #1\n```",
        "> Fixes #1",
        "- [ ] Fixes #1",
        "Fixes #(issue)\n" * 2,
    ],
)
def test_no_reference_is_invented(shop, edit, message, body):
    shop()
    edit("fix: round totals")
    assert message("--body", body) == "fix: round totals"


def test_a_reference_inside_a_sentence_stays_there(shop, edit, message):
    shop()
    edit("fix: round totals\n\nFixes #7")
    body = "Rounding early fixes #7 for receipts."
    assert message("--body", body) == f"fix: round totals\n\n{body}"


def test_a_link_to_the_pull_request_itself_is_no_reference(shop, edit, message):
    shop()
    url = "https://example.invalid/a/b"
    edit(f"fix: round totals\n\nRefs: {url}/pull/9#discussion_r1\nRefs: {url}/discussions/2")
    assert message("--pr", 9) == f"fix: round totals (#9)\n\nRefs: {url}/discussions/2"


def test_tracker_keys_are_kept(shop, edit, message):
    shop(branch="feature/PAY-12-rounding")
    edit("wip on OPS-3 with UTF-8, SHA-256 and CVE-2024-1234")
    assert message("--title", "fix: round totals").endswith("\n\nRefs: PAY-12, OPS-3")
    assert message("--title", "PAY-12: Prevent odd totals").startswith(
        "fix: prevent odd totals (PAY-12)\n"
    )


def test_a_template_and_other_bots_stay_out(shop, edit, message):
    shop()
    edit("wip")
    body = """<!-- Thanks for contributing! -->
## Description
Hi all! Receipts showed **long** [fractions](https://example.invalid/f).
![receipt](https://example.invalid/r.png)

The output was:
```
0.30000004
```
## How was this tested?
By hand.
## Checklist
- [x] I added tests
<!-- This is an auto-generated comment: release notes by coderabbit.ai -->
## Summary by CodeRabbit
- Fixes #99
<!-- end of auto-generated comment: release notes by coderabbit.ai -->
"""
    text = message("--title", "fix: round totals", "--body", body)
    assert text == "fix: round totals\n\nReceipts showed long fractions."


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"docs/tax.md": "Tax\n"}, "docs: add docs/tax.md"),
        ({"tests/test_cart.py": "def test_a():\n    pass\n"}, "test: add tests/test_cart.py"),
        (
            {"shop/cart.py": f"def total(prices, tax=0):\n    return sum(prices) + tax\n{COUNT}"},
            "feat: add parameter `tax` to `total`",
        ),
        (
            {"shop/cart.py": f"def total(prices):\n    return sum(prices or [])\n{COUNT}"},
            "fix: update `total`",
        ),
        (
            {"pyproject.toml": '[project]\nname = "shop"\ndependencies = ["rich"]\n'},
            "chore: add rich to the dependencies",
        ),
    ],
)
def test_the_diff_is_worded_when_nobody_said_anything(shop, message, files, expected):
    shop().commit("wip", files)
    assert message() == expected


def test_removed_names_share_a_sentence(repo, shop, message):
    shop()
    repo.commit("Empty the cart", {"shop/cart.py": "_unused = 1\n"})
    footer = message().rpartition("\n")[2]
    assert footer == "BREAKING CHANGE: `shop.cart.count` and `shop.cart.total` were removed."


def test_a_name_that_breaks_in_several_ways_is_given_once(shop, edit, message):
    shop()
    edit("Tax the totals", "total(prices)", "total(prices, rate, region)")
    footer = " ".join(message().rpartition("\n\n")[2].split())
    assert footer == (
        "BREAKING CHANGE: `shop.cart.total` has a new required parameter, `rate`. "
        "It has a new required parameter, `region`."
    )


def test_a_migration_is_named_by_its_operation(repo, shop, message):
    shop()
    source = """
        from alembic import op

        revision = "1"

        def upgrade():
            op.drop_column("users", "age")
        """
    repo.commit("wip", {"migrations/versions/1_age.py": source})
    assert message().endswith(": drop the column `users.age`")


def test_a_side_commits_revert_line_is_no_reason(shop, edit, message):
    shop()
    edit("Round the total again\n\nReverts commit 4d69165ab6.")
    assert message("--title", "Prevent odd totals") == "fix: prevent odd totals"


@pytest.mark.parametrize(
    ("above", "is_reference"),
    [
        ("- Tested without the server, which does not build", False),
        ("Related issues:", True),
        ("## Background", True),
        ("Totals were off.\n", True),
    ],
)
def test_a_link_cited_in_passing_is_no_reference(shop, edit, message, above, is_reference):
    shop()
    url = "https://example.invalid/other/project/issues/6"
    edit(f"fix: round totals\n\nReceipts were wrong.\n\n{above}\n- {url}")
    assert (f"Refs: {url}" in message()) == is_reference


def test_a_commit_that_the_base_also_has_is_not_this_changes_work(shop, edit, message):
    repo = shop()
    repo.commit("Add tax to prices", TAX)
    edit(f"Round totals to cents (#5)\n\nCloses #4\n\n{ANA}")
    repo.switch("main")
    edit("Round totals")
    repo.switch("topic")
    repo.git("merge", "--no-edit", "main")
    assert message() == "feat: add tax to prices"


def test_a_long_list_of_commits_gives_no_count_of_the_rest(shop, message):
    repo = shop()
    names = "tax fees gifts coupons refunds invoices baskets stock prices labels vouchers rates"
    for number, name in enumerate(names.split(), 1):
        repo.commit(f"Add {name} (#{number})", {f"shop/{name}.py": f"def {name}(): ...\n"})
    assert message("--title", "Open the till").endswith("\n- and other changes")
