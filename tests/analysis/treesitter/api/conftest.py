import pytest

from ripplenote.analysis.ranges import Range
from ripplenote.writing.phrases import reason


@pytest.fixture
def told(repo, workspace):
    """The breaks from replacing `old` by `new` in `files`, the unpromised ones in brackets."""

    def find(files, old, new):
        edited = {path: text.replace(old, new) for path, text in files.items() if old in text}
        assert edited
        base, head = repo.commit("Before", files), repo.commit("After", edited)
        ends = Range(workspace(), base, head)
        found = ends.breaks()
        assert not ends.warnings
        lines = [(f"{each.name} {reason(each.difference)}", each.promised) for each in found]
        return "; ".join(line if promised else f"({line})" for line, promised in lines)

    return find
