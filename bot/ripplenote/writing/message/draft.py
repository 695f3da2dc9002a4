"""The rule writer: one message for the net change, in people's own words wherever they gave any."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ripplenote.analysis.change import Change
from ripplenote.analysis.intent.classify import (
    infer_type,
    is_breaking_label,
    stated_type,
)
from ripplenote.analysis.intent.titles import UNEXPLAINED_BREAK, Title, declared_break, parse_title
from ripplenote.analysis.intent.words import is_dependency_update, is_release
from ripplenote.writing.message.body import recorded_reason, write_body
from ripplenote.writing.message.conventions import Conventions
from ripplenote.writing.message.facts import describe_breaks, describe_diff
from ripplenote.writing.message.habits import adopt_prefix, choose_scope, usual_marker, usual_type
from ripplenote.writing.message.steps import Step, read_steps
from ripplenote.writing.message.subjects import is_placeholder, merges_long_lived_branch, tidy
from ripplenote.writing.proposal import Proposal

_FOR_USERS = {"feat": 1.5, "fix": 0.7, "perf": 0.7}


@dataclass(frozen=True, slots=True)
class Draft:
    type: str
    scope: str | None
    subject: str
    body: str = ""  # Unwrapped paragraphs and `- ` items, with no footers.
    breaking: str | None = None  # The text of the `BREAKING CHANGE` footer.
    declared_break: bool = False
    marker: str = ""  # The type word or emoji that the author or the history chose.
    number: int | None = None  # Of the pull request.
    undone: frozenset[str] = frozenset()  # Commits whose work is not in the final diff.
    warnings: tuple[str, ...] = ()
    reason: str = ""  # From the main commit, when the description gives none.


def draft_message(change: Change, proposal: Proposal, conventions: Conventions) -> Draft:
    steps = read_steps(change, conventions.history.repo if conventions.history else None)
    told = [step for step in steps if step.is_informative]
    lead = _lead(told) or _only_word(steps, proposal)
    stated = adopt_prefix(parse_title(proposal.title), conventions)
    merge = _forward_merge(change, stated, told)
    title = merge or _choose_title(stated, lead, change, proposal, conventions)
    subject = tidy(title.subject) or describe_diff(change)
    kind = (
        stated.type
        or _declared_by_commits(told, lead, by_title=title is stated)
        or stated_type(proposal.body, proposal.labels)
        or usual_type(lead.title.subject if merge and lead else subject, change, conventions)
    )
    declared = _declared_break(stated, subject, proposal, steps)
    explained = declared if declared not in (subject, UNEXPLAINED_BREAK) else None
    own_marker = title.marker if title.type in (kind, None) else ""
    live = {commit.sha for step in steps if not step.undone for commit in step.commits}
    breaking = explained or describe_breaks(change) or declared
    # An author who wrote a typed title with no scope meant none.
    scope = title.scope
    is_settled = title is stated and stated.type and conventions.style == "conventional"
    if not is_settled or conventions.lint.forbids("scope-empty"):
        scope = choose_scope(scope, subject, change, conventions)
    return Draft(
        type=kind,
        scope=scope,
        subject=subject,
        body=write_body(subject, proposal, None if merge else lead, told, change, conventions),
        reason=recorded_reason(subject, proposal, None if merge else lead, told),
        breaking=breaking,
        declared_break=declared is not None,
        marker=own_marker or usual_marker(kind, subject, change, conventions),
        number=proposal.number or stated.number or _number_in(steps, merge),
        undone=frozenset(commit.sha for commit in change.commits if commit.sha not in live),
        warnings=() if breaking else _doubted_breaks(steps),
    )


def _lead(told: Sequence[Step]) -> Step | None:
    """The commit that stands for the change: the weightiest, with a lean to the first."""

    def score(step: Step) -> float:
        subject = step.title.subject
        guess = infer_type(subject) if step.touches_source else ""
        for_users = _FOR_USERS.get(step.title.type or guess, 0) * (2 if step.title.type else 1)
        routine = is_release(subject) or is_dependency_update(subject)
        return math.log1p(step.weight) + for_users + 0.7 * (step is told[0]) - 3 * routine

    return max(told, key=score, default=None)


def _forward_merge(change: Change, stated: Title, told: Sequence[Step]) -> Title | None:
    """No one commit stands for several changes brought over from a long-lived branch."""
    last = change.commits[-1] if change.commits else None
    lands = last is not None and last.is_merge and last.parents[0] == change.base
    title = stated if stated.subject or not (last and lands) else parse_title(last.subject)
    several = len(told) > 2 or not change.files
    return title if several and merges_long_lived_branch(title.subject) else None


def _only_word(steps: Sequence[Step], proposal: Proposal) -> Step | None:
    """`Fix typo` says nothing of a larger change, but is the whole story of a lone commit."""
    if len(steps) != 1 or proposal.title or steps[0].undone:
        return None
    title = steps[0].title
    return steps[0] if title.marker or not is_placeholder(title.subject) else None


def _choose_title(
    stated: Title, lead: Step | None, change: Change, proposal: Proposal, conventions: Conventions
) -> Title:
    if stated.subject and not is_placeholder(stated.subject):
        return stated
    if lead:
        title = adopt_prefix(lead.title, conventions)
        return replace(title, scope=stated.scope or title.scope)
    ticket = next((ticket.title for ticket in proposal.tickets if ticket.title), "")
    return replace(stated, subject=parse_title(ticket).subject or describe_diff(change))


def _declared_by_commits(told: Sequence[Step], lead: Step | None, *, by_title: bool) -> str | None:
    """A stray `docs:` among plain commits declares nothing about the whole."""
    if not lead or not lead.title.type:
        return None
    if by_title and not all(step.title.type for step in told):
        return None
    # Fixes that follow a commit in the same branch mend that commit, not the product.
    return "feat" if any(step.title.type == "feat" for step in told) else lead.title.type


def _number_in(steps: Sequence[Step], merge: Title | None) -> int | None:
    """The number of a pull request that is already merged, when the change is just that."""
    if merge:
        return merge.number
    return steps[0].title.number if len(steps) == 1 else None


def _declared_break(
    stated: Title, subject: str, proposal: Proposal, steps: Sequence[Step]
) -> str | None:
    notes = [note for step in steps if step.intact and (note := step.declared_break)]
    found = declared_break(proposal.body) or " ".join(dict.fromkeys(notes))
    marked = stated.breaking or any(map(is_breaking_label, proposal.labels))
    return found or (subject if marked else None)


def _doubted_breaks(steps: Sequence[Step]) -> tuple[str, ...]:
    return tuple(
        f"Commit {step.commits[0].sha[:7]} declares a break, but later commits change the same "
        "code; if it still stands, declare it in the title or the description."
        for step in steps
        if step.declared_break
    )
