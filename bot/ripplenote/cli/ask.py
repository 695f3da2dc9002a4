"""`ripplenote ask`."""

import click

from ripplenote.assistant.view import View, open_view
from ripplenote.cli import options, output, terminal
from ripplenote.cli.dialogue import NO_MODEL, Dialogue
from ripplenote.cli.search import results_json, results_markdown
from ripplenote.errors import UsageError
from ripplenote.index.search import search


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@options.format_option
@options.model_options
@options.no_model_option
@options.directory_option
def command(question: tuple[str, ...], output_format: str) -> None:
    """Answer QUESTION about the repository. With no model, show the files that match it."""
    words = " ".join(question).strip()
    if not words:
        raise UsageError("The question is empty; say what you want to know.")
    view = open_view(options.current_workspace())
    model = view.workspace.models.for_role("chat")
    if model is None:
        _show_matches(view, words, output_format)
        return
    answer = Dialogue(view, model, stream=output_format != "json").ask(words)
    if output_format == "json":
        output.show_json(
            {
                "schema": 1,
                "model": model.name,
                "answer": answer.text,
                "tool_calls": [{"name": c.name, "arguments": c.arguments} for c in answer.calls],
                "results": [],
                "tokens": answer.usage.tokens,
                "cost": answer.usage.cost,
                "warnings": answer.warnings,
            }
        )
    output.warn(answer.warnings)
    terminal.aside(f"{model.name} · {answer.usage.describe()}")


def _show_matches(view: View, question: str, output_format: str) -> None:
    with output.progress("Searching"):
        results = search(view.workspace, view.snapshot.tree, question)
    notice = f"{NO_MODEL} These files match the question."
    if output_format == "json":
        unanswered = {"model": None, "answer": None, "tool_calls": (), "tokens": 0, "cost": 0.0}
        warnings = [notice, *results.warnings]
        output.show_json({**results_json(results), **unanswered, "warnings": warnings})
    else:
        output.show_markdown(f"{notice}\n\n{results_markdown(results)}")
    output.warn(results.warnings)
