"""reStructuredText changelogs, read by docutils."""

from xml.etree import ElementTree

import pytest

from tests.rigs import tools

pytestmark = pytest.mark.real

OLD = "Changes\n=======\n\n1.0.0 (2020-01-01)\n------------------\n\n"
FILES = {
    "new": "",
    "flat": f"{OLD}- First.\n",
    "sections": f"{OLD}修正 Fixes\n~~~~~~~~~~\n\n* First, `#1 <https://example.invalid/1>`__\n",
    "wrapped": OLD + f"-   {'word ' * 13}word\n    and more.\n" * 3,
    "tilde": "Changes\n~~~~~~~\n",
    "dashes": "Changes\n-------\n\nAll that changed.\n",
}
TITLES = (
    "Pass *args and **kwargs on",
    "Rename from_ to |start| as in [1]_",
    "Make`code`touch words and `a``b` too",
    "A stray ` backtick, and a \\ backslash",
    "Ends with a colon pair::",
    "1. Looks like a list",
    ".. raw:: html",
    "--flag  takes a value",
    ":field: marker",
    "| Line block",
    "==========",
    "Escape __dunder__ and :role:`text`",
    "Wrap " + "many long words - with dashes :: and .. dots | bars " * 6 + "here",
)


@pytest.mark.parametrize("old", FILES.values(), ids=FILES)
def test_a_changelog_parses_cleanly_and_titles_stay_text(repo, run, old):
    repo.git("remote", "add", "origin", "https://github.com/octo/demo")
    repo.commit("Start", {"CHANGES.rst": old})
    repo.git("tag", "v1.0.0")
    for number, title in enumerate(TITLES, 1):
        repo.commit(
            f"fix(part{number}): {title} (#{number})" if number % 5 == 0 else f"fix: {title}"
        )
    repo.commit("feat!: new syntax\n\nBREAKING CHANGE: * use `new`_ instead")
    repo.git("tag", "v2.0.0")
    assert run("release", "v2.0.0", "--changelog", "CHANGES.rst").exit_code == 0

    docutils = tools.python_tools("docutils", "docutils==0.21.2")
    xml = tools.run(docutils / "rst2xml", "--halt=warning", repo.path / "CHANGES.rst")
    document = ElementTree.fromstring(xml)

    items = [*document.iter("list_item")]
    assert len(items) >= len(TITLES) + 2
    assert {child.tag for item in items for child in item} == {"paragraph", "bullet_list"}
    inline = {child.tag for item in items for child in item.find("paragraph")}
    assert inline <= {"literal", "strong", "reference"}
    assert "Pass *args and **kwargs on" in "".join(document.itertext())
    # The file's title is still over everything.
    assert document.find("title").text in ("Changes", "Changelog")
