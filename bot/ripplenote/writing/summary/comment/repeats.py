"""What the lead or another line has already told, and the comment need not say again."""

import re
from collections.abc import Collection
from dataclasses import replace

from ripplenote.analysis.change import Change
from ripplenote.markup.markdown import CODE_SPAN
from ripplenote.writing.summary.comment.labelled import areas_of_dependencies
from ripplenote.writing.wording import Row, Wording


def beyond_the_lead(change: Change, lead: str) -> Change:
    """Without the new routes, options and settings of which there is only the name to tell."""
    untold = (
        found
        for found in change.contracts
        if found.change != "added"
        or found.details
        or found.breaking
        or found.kind not in ("route", "option", "setting")
        or not _names(lead, found.name)
    )
    return replace(change, contracts=tuple(untold))


def table_rows(change: Change, wording: Wording, labels: Collection[str]) -> list[Row]:
    """`labels` are those of the lines that stand under the table."""
    told = areas_of_dependencies(change) if "Dependencies" in labels else set()
    told |= {"Tests"} if "Tests" in labels and change.edited_tests else set()
    return [row for row in wording.rows if row.is_news and row.area not in told]


def _names(lead: str, name: str) -> bool:
    code = " ".join(span[2] for span in CODE_SPAN.finditer(lead))
    return set(name.split()) <= set(re.split(r"[\s()=,]+", code))
