from dataclasses import replace

import pytest

from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.ranges import snapshot_at


@pytest.fixture
def graph_of(repo, workspace):
    """Commit `files`, if any, and open a new graph of the result."""

    def open_graph(files=None, **settings):
        if files:
            repo.commit("Add code", {"m.py": files} if isinstance(files, str) else files)
        snapshot = snapshot_at(workspace(), repo.git("rev-parse", "HEAD"))
        snapshot.settings = replace(snapshot.settings, **{"pycg": False, **settings})
        graph = PythonCallGraph(snapshot)
        graph.warnings = snapshot.warnings
        return graph

    return open_graph
