"""What `summary` and `message` give."""

from typing import Literal

from ripplenote.analysis.change import Bump, Change
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import Reading
from ripplenote.intent.subjects import tidy
from ripplenote.records import record
from ripplenote.writing.wording import Wording, clip, sentence


@record
class Summary:
    """Its properties are the names by which JSON and templates know its parts."""

    reading: Reading
    bump: Bump  # As the release will have it.
    wording: Wording
    by_rules: Wording
    warnings: tuple[str, ...] = ()
    title: str = ""
    message: str = ""  # Empty when nothing changed.
    writer: Literal["rules", "model"] = "rules"
    markdown: str = ""  # The whole comment; empty where only the message was asked for.

    @property
    def change(self) -> Change:
        return self.reading.change

    @property
    def proposal(self) -> Proposal:
        return self.reading.proposal

    @property
    def type(self) -> str:
        return self.reading.assessment.type

    @property
    def declared_break(self) -> bool:
        return self.reading.assessment.declared_break

    @property
    def has_findings(self) -> bool:
        """Whether the comment has a warning."""
        change = self.change
        breaks_a_contract = any(found.breaking for found in change.contracts)
        is_broken = bool(change.stale_calls or change.conflicts)
        return self.reading.is_breaking or breaks_a_contract or is_broken

    @property
    def run_notes(self) -> tuple[str, ...]:
        """Those `warnings` that are for whoever runs Ripplenote, and not for reviewers."""
        return (*self.change.budget_notes, *self.wording.remarks)

    @property
    def summary(self) -> str:
        return self.wording.lead or sentence(self.wording.subject)

    @property
    def release_line(self) -> str:
        """One line for users, kept for the release notes."""
        line = self.wording.release_line or sentence(tidy(self.wording.subject))
        return clip(line, 300).removesuffix(".")
