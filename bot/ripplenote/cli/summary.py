"""`ripplenote summary`."""

import re
import sys
from typing import Any

import click

from ripplenote.cli.change_options import change_options, read_change
from ripplenote.cli.options import (
    current_workspace,
    directory_option,
    format_option,
    model_options,
    no_model_option,
)
from ripplenote.cli.output import show_json, show_markdown, warn
from ripplenote.writing.summary.document import summary_json
from ripplenote.writing.summary.write import write_summary

# What only a browser can show, and what stands for it in a terminal.
_FOR_TERMINAL = (
    (r"^```mermaid\n(?s:.*?)^```\n", ""),
    (r"^<details><summary>Impact diagram</summary>$|^</details>$", ""),
    (r"^<details><summary>Impact diagram and tests to run</summary>$", "**Tests to run**"),
    (r"^<details><summary>(.*)</summary>$", r"**\1**"),
    (r"^> \[!(\w)(\w+)\]$", lambda alert: f"> **{alert[1]}{alert[2].lower()}**\n>"),
    (r"(?:^|<br>)<sub>(.*)</sub>$", r"\n\n*\1*"),
)


@click.command("summary")
@change_options
@format_option
@no_model_option
@model_options
@directory_option
def command(output_format: str, **selection: Any) -> None:
    """Describe the change from the merge base to the head, and what it reaches."""
    workspace = current_workspace()
    summary = write_summary(workspace, *read_change(workspace, **selection))
    if output_format == "json":
        show_json(summary_json(summary))
    elif sys.stdout.isatty():
        # The warnings are in the comment, on the same screen.
        show_markdown(for_terminal(summary.markdown))
        return
    else:
        show_markdown(summary.markdown)
    warn(summary.warnings)


def for_terminal(comment: str) -> str:
    for pattern, replacement in _FOR_TERMINAL:
        comment = re.sub(pattern, replacement, comment, flags=re.M)
    return comment
