"""Each case is a diff: `+` marks a line that preparing 1.0.1 adds, and `~` one that it takes."""

import re
from dataclasses import replace
from datetime import date

import pytest

from ripplenote.release.sections import TITLES, default_sections
from ripplenote.release.values import Entry, Person, Release
from ripplenote.writing.notes.changelog.edit import Editor, Mode
from ripplenote.writing.notes.rewording import Wording

ENTRIES = [
    Entry(pr, ("abc1234",), line.lower(), line, "", kind, sections=(TITLES[kind],), people=(ann,))
    for ann in [Person("Ann", "ann")]
    for pr, line, kind in [(2, "Round totals", "fixes"), (3, "Cache wheels", "internal")]
]
RELEASE = Release(
    *("v1.0.1", "v1.0.0", "v1.0.0", "f" * 40, "v1.0.1", "1.0.1", date(2025, 3, 2), "patch"),
    *("1.0.1", "v1.0.1", False, True, True),
    entries=tuple(ENTRIES),
    sections=default_sections(ENTRIES),
)
CASES = {
    "labels, and numbers that are defined under each section.md": """
+## 1.0.1 (2 Mar 2025)
+Bugfixes:
+* [#2][]: Round totals.
+
+[#2]: https://h/o/r/pull/2
+
## 1.0.0 (2 Jan 2020)
Bugfixes:
* [#1][]: First.

[#1]: https://h/o/r/pull/1

## 0.9.0 (2 Jan 2019)
""",
    "numbers that are defined at the end.md": """
+## 1.0.1
+
+- Round totals ([#2])
+
## 1.0.0

- First ([#1])

[#1]: https://h/o/r/pull/1
+[#2]: https://h/o/r/pull/2
""",
    "labels in bold, and a stand-in that stays.md": """
## dev

- \\[Describe the change.\\]

+## 1.0.1
+
+**Bugfixes**
+- Round totals (#2)
+
## 1.0.0

**Bugfixes**
- First (#1)
""",
    "references in a paragraph of their own.rst": """
+1.0.1
+=====
+
+- Round totals.
+
+  *See:*
+  :issue:`2`.
+
1.0.0
=====

- First.

  *See:*
  :issue:`1`.

- Second.

  *See:*
  :issue:`7`, :issue:`8`.
""",
    "one title for every change, and references below.md": """
+## 1.0.1
+
+### Changes
+
+- Round totals.
+  #2
+
"""
    + "".join(f"## 0.{n}.0\n\n### Changes\n\n- Old.\n  #1{n}\n\n" for n in (3, 2, 1)),
    "a list that has its own mark.md": """
## Unreleased

+## 1.0.1
+
- By hand
+- Round totals (#2)

## 1.0.0

* First (#1)
* Second (#5)
""",
    "a page for one series, with rules and leading references.md": """
# Shop v1.0

+## v1.0.1 (2025-03-02)
+
+### Bug Fixes
+
+* [#2](https://h/o/r/pull/2) - Round totals
+
+---
+
## v1.0.0 (2020-01-02)

### Bug Fixes

* [#1](https://h/o/r/issues/1) - First

---

## v0.9.0 (2019-01-02)
""",
    "a plan above, and links below.md": """
## 2.0.0 - TBD

- Later (#9).

## [Unreleased] - ReleaseDate

+## [1.0.1] - 2025-03-02
+
+- Round totals (#2).
+
## [1.0.0] - 2020-01-02

- First (#1).

~[Unreleased]: https://h/o/r/compare/v1.0.0...main
+[Unreleased]: https://h/o/r/compare/v1.0.1...main
+[1.0.1]: https://h/o/r/releases/tag/v1.0.1
[1.0.0]: https://h/o/r/releases/tag/v1.0.0
[0.9.0]: https://h/o/r/releases/tag/v0.9.0
""",
    "anchors and an ordinal date.rst": """
News
====

+.. _v1_0_1:
+
+Shop 1.0.1 (2nd March, 2025)
+----------------------------
+
+-   Round totals. (:gh:`2`)
+
.. _v1_0_0:

Shop 1.0.0 (11th January, 2020)
-------------------------------

-   First. (:gh:`1`)
""",
    "an outer heading, a link and authors.md": """
+## v1.0.1
+
+[GitHub release](https://h/o/r/releases/tag/v1.0.1)
+
+### What's Changed
+
+#### Fixes
+
+* Round totals by @ann in [#2](https://h/o/r/pull/2)
+
## v1.0.0

[GitHub release](https://h/o/r/releases/tag/v1.0.0)

### What's Changed

#### Fixes

* First by @bo in [#1](https://h/o/r/pull/1)
""",
    "lines that already tell of the change.md": """
## Latest Changes

+## 1.0.1
+
### Fixes

* Sums are tidier. PR [#2](https://h/o/r/pull/2).

## 1.0.0
""",
    "the same words with no number.md": """
## Unreleased

+## 1.0.1
+
- Totals are now rounded

## 1.0.0
""",
    "a template under Unreleased.md": """
## Unreleased

### Added

<!-- New things -->

+### Fixed
+
+## 1.0.1
+
### Fixed

- Mine,
  on two lines
+- Round totals (#2)

## 1.0.0

### Added

- First (#1)
""",
    "a section that waits for its date.rst": """
Version 1.0.1
-------------

~Unreleased
+Released 2025-03-02

-   Mine. :issue:`7`
+-   Round totals. :pr:`2`

Version 1.0.0
-------------

Released 2020-01-02

-   First. :pr:`1`
""",
    "a date to be decided.md": """
~## 1.0.1 - TBD
+## 1.0.1 - March 2, 2025

+- Round totals (#2)
+
## 1.0.0 - January 12, 2020

- First (#1)
""",
    "small headings for patches, lower case and commits.md": """
+## <small>1.0.1</small>
+* round totals ([#2](https://h/o/r/pull/2)) ([abc1234](https://h/o/r/commit/abc1234))
+
## 1.0.0
* first ([#1](https://h/o/r/issues/1)) ([1234567](https://h/o/r/commit/1234567))

## <small>0.9.1</small>
""",
    "a prerelease's anchor, and a title of one release.rst": """
News
====

+.. _v1_0_1:
+
+1.0.1
+-----
+
+Fixes
+^^^^^
+
+- Round totals (#2)
+
.. _v1_0_a3:

1.0a3
-----

Fixes for Windows
^^^^^^^^^^^^^^^^^

- First (#1)
""",
    "changesets.md": """
# shop

+## 1.0.1
+
+### Patch Changes
+
+- Round totals (#2)
+
## 1.0.0

### Major Changes

- First (#1)
""",
    "only a marker.md": """
# Changelog

<!-- towncrier release notes start -->

+## [1.0.1] - 2025-03-02
+
+### Fixed
+
+- Round totals ([#2](https://h/o/r/pull/2))
+
## Older history
+
+[1.0.1]: https://h/o/r/compare/v1.0.0...v1.0.1
""",
    "oldest first.md": """
## 0.9.0

- First (#1)

## 1.0.0

- Second (#1)
+
+## 1.0.1
+
+- Round totals (#2)
""",
}


def edited(name, text, mode=Mode.PREPARE):
    editor = Editor(name, text, "https://h/o/r")
    editor.put(RELEASE, Wording(), mode)
    return editor.finish().text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", CASES)
def test_a_new_section_looks_like_its_neighbours(name, newline):
    old, new = (
        re.sub(rf"(?m)^[{drop}].*\n|^[+~]", "", CASES[name][1:]).replace("\n", newline)
        for drop in "+~"
    )

    assert edited(name, old) == new
    assert edited(name, new) == new


def test_after_the_tag_only_the_releases_own_lines_leave_unreleased():
    old = "## Unreleased\n\n- Sums are tidier (#2)\n- Later (#8)\n\n## 1.0.0\n"
    new = "## Unreleased\n\n- Later (#8)\n\n## 1.0.1\n\n- Sums are tidier (#2)\n\n## 1.0.0\n"

    assert edited("a.md", old, Mode.REPLACE) == new
    assert edited("a.md", new, Mode.REPLACE) == new


def test_a_section_with_an_inner_heading_is_replaced_whole():
    old = "## 1.0.1\n\n- Old\n\n## Steps\n\n### Fixed\n\n- Round totals (#2)\n\n## 1.0.0\n"

    new = "## 1.0.1\n\n### Fixed\n\n- Round totals (#2)\n\n## 1.0.0\n"
    assert edited("a.md", old, Mode.REPLACE) == new


@pytest.mark.parametrize(("others", "is_listed"), [(1, True), (4, False)])
def test_documentation_is_listed_where_that_is_usual(others, is_listed):
    entries = (ENTRIES[0]._replace(kind="docs", sections=(TITLES["docs"],)),)
    old = "## 1.0.0\n\n### Docs\n\n- A guide\n"
    old += "".join(f"\n## 0.{9 - n}.0\n\n### Fixes\n\n- Old\n" for n in range(others))
    editor = Editor("a.md", old, None)

    release = replace(RELEASE, entries=entries, sections=default_sections(entries))
    editor.put(release, Wording(), Mode.PREPARE)

    assert ("Round totals" in editor.finish().text) == is_listed
