"""`ripplenote graph`: every call edge of one revision."""

import json
from itertools import groupby

import click

from ripplenote.analysis.change import Edge
from ripplenote.analysis.languages import all_languages
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.cli import options, output
from ripplenote.markup.markdown import code


@click.command("graph")
@options.rev_option
@options.format_option
@options.no_model_option
@options.directory_option
def command(rev: str, output_format: str) -> None:
    """List every call edge, with the analyser that found it."""
    workspace = options.current_workspace()
    snapshot = snapshot_at(workspace, workspace.repo.commit(rev))
    with output.progress("Tracing calls"):
        graphs = (language.call_graph(snapshot) for language in all_languages(snapshot))
        edges = [edge for graph in graphs for edge in graph.edges()]
    edges.sort(key=lambda edge: (edge.caller, edge.callee))
    warnings = list(dict.fromkeys([*snapshot.warnings, *workspace.cache.warnings]))
    if output_format == "json":
        click.echo(_as_json(edges, warnings))
    else:
        output.show_text(_as_markdown(edges) or "No calls were found.")
    output.warn(warnings)


def _as_json(edges: list[Edge], warnings: list[str]) -> str:
    """An edge a line: easy to grep, and far quicker to write than indented JSON."""
    quote = json.dumps
    rows = ",\n".join(
        f'  {{"caller": {quote(edge.caller)}, "callee": {quote(edge.callee)}, '
        f'"source": "{edge.source}", "line": {edge.line or "null"}}}'
        for edge in edges
    )
    return f'{{"schema": 1, "edges": [\n{rows}\n], "warnings": {quote(warnings)}}}'


def _as_markdown(edges: list[Edge]) -> str:
    lines = []
    for caller, calls in groupby(edges, key=lambda edge: edge.caller):
        lines.append(f"- {code(caller)}")
        for edge in calls:
            source = "a guess by name" if edge.source == "name" else edge.source
            lines.append(f"  - {code(edge.callee)} ({source})")
    return "\n".join(lines)
