"""What is taken from a changelog or a lock file keeps the meaning that it had there."""

from dataclasses import replace

import pytest

from ripplenote.analysis.change import DependencyChange
from tests.rigs.changes import SMALL


@pytest.mark.parametrize(
    ("entry", "opening"),
    [
        ("Some cents go missing on a refund.", "Fixed: "),
        ("Refunds now keep their cents.", ""),
        ("Prevent the loss of cents on a refund.", ""),
    ],
)
def test_a_mended_fault_is_not_told_as_a_present_one(propose, summarise, entry, opening):
    propose({"a.py": "A = 1\n"}, {"a.py": "A = 2\n", "CHANGELOG.md": f"### Fixed\n\n- {entry}\n"})

    assert summarise("Fix the sums").wording.lead == opening + entry


def test_a_locked_version_is_not_told_as_a_requirement(render):
    changes = (
        DependencyChange("attrs", "1.0", "2.0", "poetry.lock"),
        DependencyChange("redis", "4", "5", "pyproject.toml"),
    )

    text = render(replace(SMALL, dependencies=changes))

    assert "`redis` 4 → 5; in the lock file, `attrs` 1.0 → 2.0" in text
