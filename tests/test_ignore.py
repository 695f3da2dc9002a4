import pytest

from ripplenote.ignore import Patterns


@pytest.mark.parametrize(
    ("lines", "matched"),
    [
        (["."], ["api/a.py", "api/old/b.py", "web/api/c.py"]),
        (["api"], ["api/a.py", "api/old/b.py", "web/api/c.py"]),
        (["./api"], ["api/a.py", "api/old/b.py"]),
        (["api/", "!./api/old"], ["api/a.py", "web/api/c.py"]),
        (["[z-a", "!api"], []),
    ],
)
def test_a_list_of_patterns_in_a_setting(lines, matched):
    paths = ["api/a.py", "api/old/b.py", "web/api/c.py"]
    assert list(filter(Patterns(lines).matches, paths)) == matched
