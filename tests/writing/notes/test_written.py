import pytest

MARKDOWN = """# Changelog

## {}

### Added

### Fixed

- Totals no longer drift, see [the guide] (#2).

## 1.0.0

- First.

[the guide]: https://example.com/guide
"""
RST = """Version 1.0.1
-------------

Released 2024-05-01

Fixed
~~~~~

-   :func:`~shop.total` keeps
    ``cents``. :pr:`2`

Version 1.0.0
-------------
"""


@pytest.fixture(autouse=True)
def changes(project):
    project.release("v1.0.0")
    project.push("fix: round totals (#2)")
    project.push("fix: mend the clock (#3)")


@pytest.mark.parametrize("heading", ["1.0.1 - 2024-05-01", "Unreleased"])
def test_the_changelogs_text_comes_first_and_what_it_lacks_below(project, release, heading):
    project.push("Update changelog", {"CHANGELOG.md": MARKDOWN.format(heading)})
    unreleased = release()["notes"]
    project.tag("v1.0.1")

    for notes in (unreleased, release("v1.0.1")["notes"]):
        assert notes.startswith(
            "## Fixed\n\n- Totals no longer drift, see [the guide] (#2).\n\n"
            "[the guide]: https://example.com/guide\n\n"
            "---\n\nAlso in this release:\n\n## Fixes\n\n- Mend the clock (#3)\n\n**"
        )


def test_restructured_text_becomes_markdown(project, release):
    project.push("Release 1.0.1", {"CHANGES.rst": RST})
    project.tag("v1.0.1")

    assert release("v1.0.1")["notes"].startswith("## Fixed\n\n-   `total` keeps `cents`. #2\n\n---")


def test_unreleased_text_that_the_last_tag_had_is_not_told_again(project, release):
    project.push("Update changelog", {"CHANGELOG.md": MARKDOWN.format("Unreleased")})
    project.tag("v1.0.1")
    project.release("v1.0.2", "fix: again")

    assert release("v1.0.2")["notes"].startswith("## Fixes\n\n- Again")


@pytest.mark.parametrize(
    ("title", "is_listed"),
    [
        ("Generic basket", False),
        ("Type `Basket` as generic", False),
        ("Resolve regression with tax/refund", False),
        ("Fix CSV export", True),
        ("Fix invoice CSV export", True),
        ("Round prices", True),
        ("Long exports", True),
    ],
)
def test_a_line_that_an_item_spells_out_is_not_repeated(project, release, title, is_listed):
    project.push(f"{title} (#4)")
    items = (
        "- `Basket` and what `add` returns are generic for type checks. They round prices. #9\n"
        "- A regression where `tax()` was left out of `refund()`.\n"
        "- Speed up the CSV export of long invoices.\n"
    )
    project.push("Update changelog", {"CHANGELOG.md": f"## Unreleased\n\n{items}"})

    assert ("#4" in release()["notes"]) is is_listed


def test_only_the_breaks_that_the_changelog_lacks_come_again(project, release):
    module = "src/shop/__init__.py"
    manifest = {"pyproject.toml": '[project]\nname = "shop"\n'}
    project.push("feat: two", {**manifest, module: "def total(): ...\ndef log(): ...\n"})
    project.tag("v1.1.0")
    changelog = "# Changelog\n\n## Unreleased\n\n- `total` is gone from the catalog.\n"
    project.push("Remove old code (#4)", {module: "", "CHANGELOG.md": changelog})

    added = release()["notes"].partition("Also in this release")[2]

    assert "`shop.log` was removed" in added
    assert "total" not in added
