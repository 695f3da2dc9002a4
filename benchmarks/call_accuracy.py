"""Score the call graph against the calls that packages' own tests made (see call_tracer.py).

recall     share of the traced explicit calls that the graph has. Explicit leaves out
           properties, operators, generators and dunders other than constructors.
confirmed  share of the graph's edges between traced functions that the trace also saw.
           A floor for precision: a true call that no test makes counts against it.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.support import arguments, source_repository
from benchmarks.totals import print_totals
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import Edge
from ripplenote.analysis.python.calls.graph import PythonCallGraph
from ripplenote.analysis.ranges import snapshot_at

TRACES = Path(__file__).with_name("call_traces")
# The resolver was written with the misses of the first two sets in view, never the third's.
SETS = {
    "Reference": ("click-8.5.1", "flask-3.1.3", "jinja2-3.1.6", "sqlparse-0.6.1"),
    "Further": ("markdown-3.11.4", "marshmallow-4.4.0", "tinydb-4.9.0"),
    "Held out": ("tomlkit-0.15.3", "werkzeug-3.1.9"),
}

Score = tuple[float, float]


def is_operator(qualname: str) -> bool:
    return qualname.endswith("__") and not qualname.endswith(("__init__", "__new__"))


def score(edges: Iterable[Edge], trace: Path) -> Score:
    """Recall and confirmed."""
    graph = {(edge.caller, edge.callee) for edge in edges}
    traced, explicit = set(), set()
    for caller_file, caller, callee_file, callee, kinds in json.loads(trace.read_text()):
        pair = (f"{caller_file}::{caller}", f"{callee_file}::{callee}")
        traced.add(pair)
        if "call" in kinds and not is_operator(callee):
            explicit.add(pair)
    ran = {node for pair in traced for node in pair}
    checkable = {(a, b) for a, b in graph if a in ran and b in ran}
    return len(graph & explicit) / len(explicit), len(checkable & traced) / max(1, len(checkable))


def scores(package: str) -> list[Score]:
    """Of PyCG alone, the resolver alone, and both."""
    with cold_workspace(source_repository(*package.split("-"))) as workspace:
        both, ours = (snapshot_at(workspace, workspace.repo.commit("HEAD")) for _ in range(2))
        ours.settings = replace(ours.settings, pycg=False)
        graph = PythonCallGraph(both)
        found = (graph.pycg_edges(), PythonCallGraph(ours).edges(), graph.edges())
    return [score(edges, TRACES / f"{package}.kinds.json") for edges in found]


def cells(results: Mapping[str, list[Score]]) -> list[str]:
    columns = [list(zip(*column, strict=True)) for column in zip(*results.values(), strict=True)]
    pairs = [*(map(mean, column) for column in columns), map(min, columns[-1])]
    return [f"{100 * recall:.1f} / {100 * confirmed:.1f}" for recall, confirmed in pairs]


def main() -> None:
    options = arguments(__doc__).parse_args()
    results = ((label, name, scores(name)) for label, names in SETS.items() for name in names)
    header = ["Recall / confirmed, %", "PyCG alone", "Resolver alone", "Both", "Both, lowest"]
    print_totals(header, results, cells, each=options.each)


if __name__ == "__main__":
    main()
