import pytest

from ripplenote.analysis.change import Hunk
from ripplenote.git.tree import Tree
from ripplenote.index.hunks import read_lines, shown_hunks
from ripplenote.index.privacy import Privacy


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_has_the_same_lines(repo, workspace, encoding):
    repo.commit("Start", {"a.py": "a = 'č'\r\nb = 2\r\n".encode(encoding)})
    opened = workspace()
    tree = Tree(opened.repo, opened.repo.commit("HEAD"))
    assert read_lines(Privacy(opened, tree), tree, "a.py") == ["a = 'č'", "b = 2", ""]


@pytest.mark.parametrize("gap", [0, 100])
@pytest.mark.parametrize(
    ("line", "heading", "shown"),
    [
        ("def run():", "def run():", "def run():"),
        ("def run():", "def run():  # A stripped comment.", ""),
        ("requirepass Zq7kxW9pLm42Tr", "requirepass Zq7kxW9pLm42Tr", ""),
    ],
)
def test_a_heading_is_kept_only_if_its_line_may_be_shown(line, heading, shown, gap):
    above = [line, *[""] * gap]
    hunk = Hunk(gap + 2, gap + 2, heading, ("- a", "+ b"))
    (result,) = shown_hunks([hunk], [*above, " a"], [*above, " b"], ())
    assert (result.heading, result.lines) == (shown, hunk.lines)
