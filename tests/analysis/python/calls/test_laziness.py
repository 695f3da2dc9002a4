import pytest

from ripplenote.analysis.python.calls.locating import project, units

FILES = {
    "lib/__init__.py": "",
    "lib/core.py": "class Engine:\n def ignite(self): ...",
    "lib/make.py": "from .core import Engine\ndef make(): return Engine()",
    "middle/__init__.py": "from lib.make import make",
    "app/__init__.py": "import middle\ndef f(): middle.make().ignite()",
    "lib/idle.py": "def idle(): ...",
    "other/__init__.py": "def g(x): x.ignite()",
}
TARGET = ["lib/core.py::Engine.ignite"]


@pytest.fixture
def parsed(monkeypatch):
    """The paths that get parsed, in a repository treated as a large one."""
    paths, read = [], project.sketch_module
    monkeypatch.setattr(
        project, "sketch_module", lambda p, *rest: paths.append(p) or read(p, *rest)
    )
    monkeypatch.setattr(units, "_ONE_UNIT_FILES", 0)
    return paths


@pytest.mark.parametrize("grep_from", [0, 1000])
def test_only_the_neighbourhood_is_parsed(graph_of, parsed, monkeypatch, grep_from):
    monkeypatch.setattr(units, "_GREP_FROM_FILES", grep_from)
    assert [e.caller for e in graph_of(FILES).callers(TARGET)] == ["app/__init__.py::f"]
    assert "lib/idle.py" not in parsed
    assert "other/__init__.py" not in parsed


def test_after_indexing_only_changed_files_are_parsed(graph_of, parsed):
    graph_of(FILES).warm()
    parsed.clear()
    edits = {
        "lib/new.py": "from .core import Engine\nEngine().ignite()",
        "app/__init__.py": "x = 1",
    }
    assert [e.caller for e in graph_of(edits).callers(TARGET)] == ["lib/new.py::<module>"]
    assert parsed == ["lib/new.py"]


def test_a_name_is_followed_through_star_imports_without_parsing_them(graph_of, parsed):
    files = {
        "lib/__init__.py": "",
        "lib/core.py": "def ignite(): ...",
        "lib/first.py": "from .core import *",
        "lib/second.py": "from .first import *",
        "lib/idle.py": "from .core import *",
        "lib/app.py": "from .second import *\ndef f(): ignite()",
    }
    edges = graph_of(files).callers(["lib/core.py::ignite"])
    assert [edge.caller for edge in edges] == ["lib/app.py::f"]
    assert "lib/idle.py" not in parsed


def test_a_function_that_does_not_parse_is_named_once_it_is_needed(graph_of):
    graph = graph_of({"m.py": "def f(): ...", "n.py": "import m\ndef g():\n    m.f() +\n"})
    assert graph.callers(["m.py::f"]) == []
    assert graph.warnings == ["Calls in `n.py` are unknown: not valid Python, or over 2 MB."]


def test_a_function_with_the_name_only_inside_a_longer_one_is_not_read(graph_of):
    user = "from m import get\ndef f():\n    get()\ndef g():\n    target +\n"
    graph = graph_of({"m.py": "def get(): ...", "n.py": user})
    assert [edge.caller for edge in graph.callers(["m.py::get"])] == ["n.py::f"]
    assert graph.warnings == []


def test_an_index_replaced_by_another_run_is_not_trusted(graph_of):
    graph_of(FILES).warm()
    reader = graph_of()
    reader.callers(["lib/idle.py::idle"])
    graph_of({"a.py": "first = 1", "app/__init__.py": None}).warm()
    assert "app/__init__.py::f" in [edge.caller for edge in reader.callers(TARGET)]


def test_a_search_past_its_budget_says_so(graph_of):
    files = {"m.py": "def f(): ...", "big.py": "import m\nm.f()\n" + "# padding\n" * 2000}
    assert graph_of(files, max_callers=1).affordable_callers(["m.py::f"]) == ([], {"m.py::f"})
    edges, cut_short = graph_of().affordable_callers(["m.py::f"])
    assert ([edge.caller for edge in edges], cut_short) == (["big.py::<module>"], set())
