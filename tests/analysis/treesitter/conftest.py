import pytest

from ripplenote.analysis.languages import all_languages
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.cache import Store


@pytest.fixture
def change(repo, workspace):
    """Commit `before`, then `after`, and analyse the difference."""

    def make(before, after):
        base, head = repo.commit("Before", before), repo.commit("After", after)
        return analyse(workspace(), base, head)

    return make


@pytest.fixture
def edit(change):
    """Analyse the replacement of `old` by `new` in one of `files`."""

    def make(files, path, old, new):
        assert old in files[path]
        return change(files, {path: files[path].replace(old, new)})

    return make


@pytest.fixture
def calls(repo, workspace, tmp_path):
    """Each edge as `caller -> callee`, with `?` after a guess, found whole, cached and lazily."""

    def find(files):
        head = repo.commit("Start", files)
        whole, cached, lazy = (snapshot_at(workspace(), head) for _ in range(3))
        lazy.facts = Store(tmp_path / "empty.sqlite")
        (language,) = all_languages(whole)
        edges = language.call_graph(whole).edges()
        searched = language.call_graph(lazy).callers({edge.callee for edge in edges})
        assert searched == language.call_graph(cached).callers({edge.callee for edge in edges})
        assert {(e.caller, e.callee) for e in edges} <= {(e.caller, e.callee) for e in searched}
        return {
            f"{edge.caller.partition('::')[2]} -> {edge.callee}" + "?" * (edge.source == "name")
            for edge in edges
        }

    return find
