import pytest

from ripplenote.trackers.ticket import Ticket
from ripplenote.writing.summary.rules.markup import plain

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n'
    '[tool.lint]\nselect = [\n "A",\n]\n',
    "shop/__init__.py": "",
    "lib/cart.rb": "class Cart\n  def empty?\n    1\n  end\nend\n",
    "shop/cart.py": "def total(items):\n    # Add up.\n    return sum(items)\n",
    "CHANGES.rst": "Version 1.1\n-----------\n\n-   Older news.\n",
    "docs/guide.md": "# Guide\n\n## Install\n\nRun teh installer.\n\n## Use\n\nCall it.\n",
    ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n",
}
FIX = {
    "shop/cart.py": "def total(items):\n    items = list(items)\n    return max(sum(items), 0)\n"
}
ENTRY = "-   A refund no longer makes :func:`~shop.cart.total`\n    negative. :issue:`12`\n"


def edit(path, old, new):
    assert old in PROJECT[path]
    return {path: PROJECT[path].replace(old, new)}


@pytest.mark.parametrize(
    "after",
    [
        edit("docs/guide.md", "teh", "the"),
        edit("lib/cart.rb", "    1\n", "    log\n    2\n"),
        edit("pyproject.toml", "1.0", "1.1"),
        edit(".github/workflows/ci.yml", "steps:\n", "steps:\n      - run: make\n"),
        edit("shop/cart.py", "    # Add up.\n", ""),
    ],
)
def test_with_nothing_to_add_to_the_title_the_comment_is_one_line(propose, summarise, after):
    propose(PROJECT, after)

    summary = summarise("chore: tidy up", "I saw this while reading.")

    assert "\n" not in summary.markdown
    assert summary.markdown.startswith("**chore: tidy up**")
    assert summary.summary == "Tidy up."


def test_no_scrap_of_code_and_no_list_of_symbols_is_a_lead(propose, summarise):
    propose(PROJECT, edit("shop/cart.py", "sum(", "max("))

    assert summarise("Take the largest").wording.lead == ""


def test_the_docstring_of_the_main_new_name_gives_the_purpose(propose, summarise):
    code = 'class Tax:\n    """Rates by region."""\n    def rate(self): ...\n'
    propose(PROJECT, {"shop/tax.py": code})

    assert summarise("Make a change").summary == "New `Tax`: Rates by region."


def test_the_purpose_comes_from_the_changelog_unless_the_description_has_it(propose, summarise):
    propose(PROJECT, FIX | edit("CHANGES.rst", "-   Older", f"{ENTRY}-   Older"))
    purpose = "A refund no longer makes `total` negative."

    told = summarise("Clamp the sum", "Refunds will no longer make the total negative.")

    assert summarise("Clamp the sum").summary == purpose
    assert told.wording.lead == ""
    assert told.release_line == purpose.removesuffix(".")


def test_a_linked_issue_gives_the_purpose(propose, summarise):
    propose(PROJECT, FIX)

    summary = summarise("Clamp the sum", tickets=(Ticket("#12", "Refunds pay the customer"),))

    assert summary.summary == "For #12, “Refunds pay the customer”."


def test_a_change_across_areas_is_outlined_with_code_first(propose, summarise):
    after = {
        "docs/api.md": "# API\n",
        "shop/api/views.py": "def show(): return 1\ndef hide(): return 2\n",
        **FIX,
    }
    propose(PROJECT, after)

    summary = summarise()

    assert [(row.area, row.text) for row in summary.wording.rows] == [
        ("shop/", "Changes `total`"),
        ("shop/api/", "Adds `hide` and `show`"),
        ("Docs", "Adds `docs/api.md`"),
    ]
    assert "| Area" not in summary.markdown


@pytest.mark.parametrize(
    "marked, text",
    [
        ("Use ``x`` with {class}`~a.B`. {pr}`1`, {issue}`2`", "Use `x` with `B`."),
        ("🐛 Fix `f()`. PR [#1](https://a.example) by [@al](https://a.example/al).", "Fix `f()`."),
        (
            "**core:** keep it ([#3](u)) ([abc1234](u))",
            "core: keep it",
        ),
        ("See :pep:`604` and `the guide <https://a.example>`_.", "See PEP 604 and the guide."),
        (
            "Accept `a[0](x)` and `**kwargs` or `**rest`.",
            "Accept `a[0](x)` and `**kwargs` or `**rest`.",
        ),
    ],
)
def test_markup_and_credits_are_taken_out_of_quoted_text(marked, text):
    assert plain(marked) == text


def test_many_areas_share_their_parents_row(propose, summarise):
    plugins = {f"plugins/p{n}/main.rb": f"puts {n}\n" for n in range(30)}
    propose(PROJECT, plugins | FIX | {"docs/api.md": "# API\n"})

    assert [row.area for row in summarise().wording.rows] == ["shop/", "plugins/", "Docs"]


def test_the_main_commit_gives_the_purpose_that_the_description_lacks(propose, summarise):
    propose(PROJECT, FIX, "Clamp the sum\n\nRefunds could make us pay the customer.")
    assert summarise().summary == "Refunds could make us pay the customer."
    assert summarise("Clamp the sum", "It went below zero.").wording.lead == ""


@pytest.mark.parametrize(
    ("path", "line"),
    [(".env", "DATABASE={}\n"), ("settings.ini", 'password = "{}"\n'), ("a.py", 'SECRET = "{}"\n')],
)
def test_a_credential_is_never_quoted(propose, summarise, path, line):
    propose({path: line.format("swordfish")}, {path: line.format("marlinfish")})
    assert "fish" not in summarise().markdown


def test_small_edits_across_one_folder_need_no_table(propose, summarise):
    def files(value):
        return {f"shop/m{n}.py": f"def f{n}():\n    return {value}\n" for n in range(5)}

    propose(PROJECT | files(1), files(2))

    assert summarise().wording.rows == ()


def test_a_declared_break_does_not_repeat_the_title(propose, summarise):
    propose(PROJECT, FIX)

    assert "> Declared as breaking.\n" in summarise("fix!: clamp the sum").markdown


def test_a_tools_config_is_not_untested_code(propose, summarise):
    propose(PROJECT, {"rollup.dts.config.js": "function patch() {}\n"})

    assert "None found" not in summarise().markdown


@pytest.mark.parametrize(
    ("body", "lead"),
    [
        ("Carts are read on each page.\n\nThey can hold refunds.\n\nSo we clamp the sum.", ""),
        ("No idea why this fails on my machine.", ""),
        ("Blocking I/O made each refund wait.", "Blocking I/O made each refund wait."),
        (
            "items was read twice, and items[0] failed.",
            "items was read twice, and items[0] failed.",
        ),
    ],
)
def test_a_lead_keeps_the_authors_names_and_never_their_first_person(
    propose, summarise, body, lead
):
    propose(PROJECT, FIX, f"Clamp the sum\n\n{body}")

    assert summarise().wording.lead == lead


@pytest.mark.parametrize(("title", "has_lead"), [("Release 1.2.0", False), ("Mend it", True)])
def test_a_release_is_not_summed_up_by_the_entries_it_adds(propose, summarise, title, has_lead):
    propose(PROJECT, FIX | edit("CHANGES.rst", "-   Older", f"{ENTRY}-   Older"))

    assert bool(summarise(title).wording.lead) is has_lead


def test_a_changelog_entry_that_outlived_its_code_is_no_lead(repo, propose, summarise):
    entry = edit("CHANGES.rst", "-   Older", f"{ENTRY}-   Older")
    propose(PROJECT, edit("shop/cart.py", "sum(items)", "max(sum(items), 0)") | entry)
    repo.commit("Round instead", edit("shop/cart.py", "sum(items)", "round(sum(items))"))

    assert summarise("Mend the sum").wording.lead == ""


@pytest.mark.parametrize(
    "link", ["([#37])", "[37](https://example.com/o/r/pull/37)", "https://example.com/o/r/pull/37"]
)
def test_a_closing_link_that_shows_a_number_is_dropped(link):
    assert plain(f"Keep `a[#1]` whole {link}") == "Keep `a[#1]` whole"


def test_entries_made_from_fragments_are_no_lead(propose, summarise):
    fragment, entry = (
        ".changeset/calm-owls.md",
        edit("CHANGES.rst", "-   Older", f"{ENTRY}-   Older"),
    )
    propose(PROJECT | {fragment: "Refunds are clamped.\n"}, FIX | entry | {fragment: None})

    assert summarise("Ship it").wording.lead == ""


def test_entries_made_from_commits_are_no_lead(propose, summarise):
    entry = "-   7fa4264: Refunds are clamped at zero.\n"
    propose(PROJECT, FIX | edit("CHANGES.rst", "-   Older", f"{entry}-   Older"))

    assert summarise("Ship it").wording.lead == ""
