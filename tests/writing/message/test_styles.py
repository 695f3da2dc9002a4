"""A message follows the repository's history, settings and commitlint rules."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ripplenote.analysis.change import Change
from ripplenote.intent.commitlint import read_commitlint
from ripplenote.intent.conventions import Conventions, read_conventions
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import read_intent
from ripplenote.writing.message.render import render_message
from ripplenote.writing.message.rules import word_message

PLAIN = ("Add a cart", "Count prices", "Handle empty carts")
PRESET = {"extends": ["@commitlint/config-conventional"]}


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ((), "fix: prevent odd totals"),
        (PLAIN, "Prevent odd totals"),
        ([subject.lower() for subject in PLAIN], "prevent odd totals"),
        ([f"feat: {subject}" for subject in PLAIN], "fix: Prevent odd totals"),
        ([f"✨ {subject}" for subject in PLAIN], "🐛 Prevent odd totals"),
        ([f":sparkles: {subject}" for subject in PLAIN], ":bug: Prevent odd totals"),
    ],
)
@pytest.mark.parametrize("title", ["Prevent odd totals.", "fix: prevent odd totals"])
def test_the_history_sets_style_and_casing(shop, edit, message, history, title, expected):
    shop(*history)
    edit("wip")
    assert message("--title", title) == expected


def test_bots_do_not_set_the_style(repo, workspace):
    for subject in PLAIN:
        repo.commit(subject)
    for number in range(5):
        repo.commit(
            f"build(deps): bump a to {number}", author="dependabot[bot] <b@example.invalid>"
        )
    conventions = read_conventions(workspace(), "HEAD")
    assert (conventions.style, conventions.examples) == ("plain", PLAIN[::-1])


def test_a_mixed_history_keeps_the_authors_prefix(shop, edit, message):
    shop(*PLAIN, *PLAIN, "fix: trim names", "docs: explain tax", "ci: cache wheels")
    edit("wip")
    assert message("--title", "fix(cart): round totals") == "fix(cart): round totals"
    assert message("--title", "round totals") == "Round totals"


def test_a_shallow_clone_follows_the_author(shop, edit, message):
    repo = shop(*PLAIN)
    edit("wip")
    (repo.path / ".git/shallow").write_text(repo.git("rev-parse", "main") + "\n")
    assert message("--title", "Fix typing") == "Fix typing"
    assert message("--title", "fix(cart): round totals") == "fix(cart): round totals"


def test_the_setting_outranks_the_history(shop, edit, message):
    shop(*PLAIN, files={".github/ripplenote.yml": "message:\n  style: gitmoji\n"})
    edit("fix: round totals")
    assert message() == "🐛 Round totals"


def test_one_stray_spelling_is_not_copied(shop, edit, message):
    config = {".github/ripplenote.yml": "message:\n  style: conventional\n"}
    shop("Fix: count carts", *PLAIN, files=config)
    edit("Prevent odd totals")
    assert message() == "fix: prevent odd totals"


def test_scopes_and_spellings_are_the_repositorys_own(shop, edit, message):
    repo = shop("tests: cover carts", "tests: cover prices", "feat(tax): add rates")
    edit("fix(basket): count once", "len(prices)", "len(set(prices))")
    edit("fix(basket): count lists", "len(set(prices))", "len(list(prices))")
    edit("Prevent odd totals")
    assert message("--base", "HEAD^") == "fix(basket): prevent odd totals"
    assert message("--base", "HEAD^", "--title", "fix: keep it even") == "fix: keep it even"
    repo.commit("Add a zero rate", {"shop/tax/zero.py": "RATE = 0\n"})
    assert message("--base", "HEAD^") == "feat(tax): add a zero rate"
    repo.commit("Cover totals", {"tests/test_totals.py": "def test_a():\n    pass\n"})
    assert message("--base", "HEAD^") == "tests: cover totals"


def test_routine_work_is_titled_as_before(shop, message):
    shop("release: v1.0.0", "release: v1.1.0").commit("v1.2.0", {"CHANGELOG.md": "1.2.0\n"})
    assert message() == "release: v1.2.0"


@pytest.mark.parametrize(
    "files",
    [
        {".commitlintrc.json": json.dumps(PRESET)},
        {".commitlintrc": json.dumps(PRESET, indent="\t").encode("utf-16")},
        {".commitlintrc.yml": "extends: '@commitlint/config-conventional'\n"},
        {"package.json": json.dumps({"commitlint": PRESET})},
        {"commitlint.config.js": f"export default {json.dumps(PRESET)}"},
    ],
)
def test_commitlint_outranks_the_history(shop, edit, run, files):
    shop(*PLAIN, files=files)
    edit("wip")
    result = run("message", "--title", "TypeError is no longer raised")
    assert (result.stdout, result.stderr) == ("fix: `TypeError` is no longer raised\n", "")


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            {"type-enum": [2, "always", ["feature", "bugfix"]]},
            "bugfix(Cart): round totals to cents",
        ),
        ({"type-case": [2, "always", "upper-case"]}, "FIX(Cart): round totals to cents"),
        ({"scope-enum": [2, "always", ["api"]]}, "fix: round totals to cents"),
        ({"scope-enum": [2, "always", ["cart"]]}, "fix(cart): round totals to cents"),
        ({"scope-enum": [0, "always", ["api"]]}, "fix(Cart): round totals to cents"),
        ({"scope-case": [2, "always", "lower-case"]}, "fix(cart): round totals to cents"),
        ({"scope-empty": [2, "always"]}, "fix: round totals to cents"),
        ({"subject-case": [2, "always", "sentence-case"]}, "fix(Cart): Round totals to cents"),
        ({"subject-full-stop": [2, "always", "."]}, "fix(Cart): round totals to cents."),
        ({"subject-max-length": [2, "always", 15]}, "fix(Cart): round totals…"),
        ({"header-max-length": [2, "always", 35]}, "fix: round totals to cents"),
    ],
)
def test_commitlint_rules_are_obeyed(shop, edit, message, rules, expected):
    shop(files={".commitlintrc.json": json.dumps({"rules": rules})})
    edit("wip")
    assert message("--title", "fix(Cart): round totals to cents").partition("\n")[0] == expected


def test_a_required_scope_is_found_or_asked_for(shop, edit, run):
    rules = {"scope-empty": [2, "never"]}
    repo = shop(files={".commitlintrc.json": json.dumps({"rules": rules})})
    edit("fix: round totals")
    assert run("message").stdout == "fix(cart): round totals\n"
    rules["scope-enum"] = [2, "always", ["api", "ui"]]
    repo.write({".commitlintrc.json": json.dumps({"rules": rules})})
    result = run("message")
    assert result.stdout == "fix: round totals\n"
    assert "commitlint requires a scope" in result.stderr


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({".commitlintrc.yml": "rules: [\n"}, "were not applied"),
        ({".commitlintrc.json": "[]"}, "expected `extends`"),
        ({".commitlintrc.json": '{"rules": {"type-enum": 2}}'}, "type-enum was not applied"),
        ({".commitlintrc.json": '{"extends": ["./ours"]}'}, "./ours, which is code"),
        ({"commitlint.config.js": "require('fs').writeFileSync('ran', '')"}, "never run"),
    ],
)
def test_rules_that_cannot_be_read_are_a_warning(shop, edit, run_json, files, warning):
    repo = shop(files=files)
    edit("fix: round totals")
    result = run_json("message")
    assert result["message"] == "fix: round totals"
    assert warning in result["warnings"][0]
    assert not (repo.path / "ran").exists()


PIECES = st.sampled_from(
    [
        "fix: ",
        "Add ",
        "`a b` ",
        "#12 ",
        "Fixes #3",
        "\n",
        "\n\n",
        "- ",
        "(",
        "x" * 120,
        "é🙂 ",
        ". ",
    ]
)
TEXT = st.lists(PIECES | st.text(max_size=8), max_size=25).map("".join)


@given(TEXT, TEXT)
def test_any_title_and_body_fit_the_limits(title, body):
    lint = read_commitlint({".commitlintrc": json.dumps(PRESET).encode()}.get)
    conventions, change = Conventions(lint=lint, is_length_required=True), Change("a", "b")
    proposal = Proposal(title, body, 1234)
    reading = read_intent(change, proposal, conventions)
    text = render_message(reading, word_message(reading))
    header, *rest = text.split("\n")
    assert len(header) <= 72
    assert header.endswith(" (#1234)")
    assert header.partition(": ")[2].removesuffix("(#1234)").strip()
    assert rest[:1] in ([], [""])
    assert all(len(line) <= 100 and not line.startswith("#") for line in rest)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Fix rounding", "fix: correct rounding"),
        ("Fix a rare crash on refunds", "fix: resolve a rare crash on refunds"),
        ("Fix for odd totals", "fix: fix for odd totals"),
        ("fix: fix rounding", "fix: fix rounding"),
        ("Refactor the cart", "refactor: restructure the cart"),
        ("Changed the rounding", "fix: change the rounding"),
        ("Simplified the sum", "refactor: simplify the sum"),
        ("PAY-12 Add rounding", "feat: add rounding (PAY-12)"),
        ("Feature/round the total", "feat: round the total"),
        (
            "Add cent rounding so that receipts printed abroad always show believable totals",
            "feat: add cent rounding so that receipts printed abroad always show believable totals",
        ),
    ],
)
def test_a_plain_title_reads_well_as_a_conventional_one(shop, edit, message, title, expected):
    shop()
    edit("wip")
    assert message("--title", title).partition("\n")[0] == expected


@pytest.mark.parametrize("form", ["{}: ", "[{}] "])
@pytest.mark.parametrize(
    ("title", "area"),
    [
        ("Prevent odd totals", "cart"),
        ("tax: Prevent odd totals", "tax"),
        ("fix(tax): prevent odd totals", "tax"),
    ],
)
def test_a_history_of_areas_gives_the_area(shop, edit, message, form, title, area):
    shop(*(f"{form.format(name)}speed it up" for name in ("cart", "shop", "tax", "docs")))
    edit("wip")
    assert message("--title", title) == f"{form.format(area)}prevent odd totals"


def test_a_scope_that_is_rare_in_its_folder_is_not_added(repo, shop, edit, message):
    shop(branch="history")
    for number in range(9):
        repo.commit(
            f"feat{'(shop)' * (not number)}: sell item {number}", {f"shop/i{number}.py": ""}
        )
    edit("wip")
    assert message("--base", "HEAD^", "--title", "Prevent odd totals") == "fix: prevent odd totals"


def test_new_code_alone_is_a_feature(shop, edit, message):
    shop()
    edit("wip", "def count", "def tax(prices):\n    return 0\n\n\ndef count")
    assert message("--title", "Tax on prices") == "feat: tax on prices\n\nAdd `tax`."


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("fix: missing cents", "Fix missing cents"),
        ("fix: round totals", "Round totals"),
        ("fix: rounding warning on refunds", "fix: rounding warning on refunds"),
        ("fix: remove the warning on refunds", "Remove the warning on refunds"),
    ],
)
def test_a_plain_style_keeps_a_type_that_is_the_only_verb(shop, edit, message, title, expected):
    shop(*PLAIN, *PLAIN)
    edit("wip")
    assert message("--title", title) == expected
