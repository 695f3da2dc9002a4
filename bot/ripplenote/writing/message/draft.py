"""The rule writer: one message for the net change, in people's own words wherever they gave any."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ripplenote.analysis.change import Change
from ripplenote.analysis.intent.classify import (
    infer_type,
    is_breaking_label,
    most_important,
    stated_type,
)
from ripplenote.analysis.intent.titles import UNEXPLAINED_BREAK, Title, declared_break, parse_title
from ripplenote.writing.message.body import reason_from
from ripplenote.writing.message.conventions import Conventions
from ripplenote.writing.message.facts import describe_api, describe_breaks, describe_diff
from ripplenote.writing.message.habits import adopt_prefix, usual_marker, usual_scope, usual_type
from ripplenote.writing.message.steps import Step, read_steps
from ripplenote.writing.message.subjects import is_merge_title, recase, says_nothing, tidy
from ripplenote.writing.proposal import Proposal

_MOST_LISTED = 6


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


def draft_message(change: Change, proposal: Proposal, conventions: Conventions) -> Draft:
    steps = read_steps(change, conventions.history.repo if conventions.history else None)
    told = [step for step in steps if step.is_informative]
    lead = _lead(told) or _only_word(steps, proposal)
    stated = adopt_prefix(parse_title(proposal.title), conventions)
    title = _choose_title(stated, lead, change, proposal, conventions)
    subject = tidy(title.subject) or describe_diff(change)
    kind = (
        stated.type
        or _declared_by_commits(told, lead, by_title=title is stated)
        or stated_type(proposal.body, proposal.labels)
        or usual_type(subject, change, conventions)
        or infer_type(subject, change=change)
    )
    declared = _declared_break(stated, subject, proposal, steps)
    explained = declared if declared not in (subject, UNEXPLAINED_BREAK) else None
    own_marker = title.marker if title.type in (kind, None) else ""
    live = {commit.sha for step in steps if not step.undone for commit in step.commits}
    return Draft(
        type=kind,
        scope=title.scope or usual_scope(subject, change, conventions),
        subject=subject,
        body=_body(subject, proposal, lead, told, change),
        breaking=explained or describe_breaks(change) or declared,
        declared_break=declared is not None,
        marker=own_marker or usual_marker(kind, subject, change, conventions),
        number=proposal.number
        or stated.number
        or (steps[0].title.number if len(steps) == 1 else None),
        undone=frozenset(commit.sha for commit in change.commits if commit.sha not in live),
    )


def _lead(told: Sequence[Step]) -> Step | None:
    """The commit that stands for the change: the weightiest, with a lean to the first."""

    def score(step: Step) -> float:
        kind = step.title.type or infer_type(step.title.subject)
        for_users = {"feat": 1.5, "fix": 0.7, "perf": 0.7}.get(kind, 0)
        trust = 2 if step.title.type else 1
        return math.log1p(step.weight) + trust * for_users + 0.7 * (step is told[0])

    return max(told, key=score, default=None)


def _only_word(steps: Sequence[Step], proposal: Proposal) -> Step | None:
    """`Fix typo` says nothing of a larger change, but is the whole story of a lone commit."""
    if len(steps) != 1 or proposal.title or steps[0].undone:
        return None
    title = steps[0].title
    return steps[0] if title.marker or not _is_placeholder(title.subject) else None


def _is_placeholder(subject: str) -> bool:
    """Stricter than `says_nothing`: `Fix typo` and `Fix tests` can be a whole change."""
    text = tidy(subject)
    topic = (
        r"typos?|tests?|ci|lint\w*|format\w*|build|changelog|comments|coverage|mypy|ruff|initial"
    )
    afterthought = r"review|feedback|suggestion|address|wip|^(?:fixup|squash|amend)!"
    named = re.search(rf"\b(?:{topic})\b", text, re.I) and not re.search(afterthought, text, re.I)
    return is_merge_title(text) or (says_nothing(text) and not named)


def _choose_title(
    stated: Title, lead: Step | None, change: Change, proposal: Proposal, conventions: Conventions
) -> Title:
    if stated.subject and not _is_placeholder(stated.subject):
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
    kinds = [step.title.type for step in told]
    # Fixes that follow a commit in the same branch mend that commit, not the product.
    return "feat" if "feat" in kinds else most_important([lead.title.type])


def _declared_break(
    stated: Title, subject: str, proposal: Proposal, steps: Sequence[Step]
) -> str | None:
    notes = [note for step in steps if (note := step.declared_break)]
    found = declared_break(proposal.body) or " ".join(dict.fromkeys(notes))
    marked = stated.breaking or any(map(is_breaking_label, proposal.labels))
    return found or (subject if marked else None)


def _body(
    subject: str, proposal: Proposal, lead: Step | None, told: Sequence[Step], change: Change
) -> str:
    if reason := _new_to(subject, reason_from(proposal.body)):
        return reason
    reason = _new_to(subject, _reason_of(lead)) if lead else ""
    others = _other_work(subject, told) if len(told) > 1 else ""
    if reason or others:
        return f"{reason}\n\n{others}".strip()
    return describe_api(change, subject) if not told else ""


def _reason_of(step: Step) -> str:
    first, *side = step.commits
    if not first.is_merge:
        # GitHub's default squash body lists the commits, afterthoughts and all.
        return "" if first.body.startswith("* ") and step.title.number else reason_from(first.body)
    own = first.body.partition("\n")[2] if first.subject.startswith("Merge") else first.body
    work = [commit for commit in side if not commit.is_merge and not says_nothing(commit.subject)]
    return reason_from(own) or (reason_from(work[0].body) if len(work) == 1 else "")


def _other_work(subject: str, told: Sequence[Step]) -> str:
    """The other commits that are a real part of the result."""
    least = max(step.weight for step in told) / 10
    lines: dict[str, str] = {}
    heaviest = sorted(told, key=lambda step: -step.weight)
    for step in heaviest:
        line = recase(tidy(step.title.subject), "upper")
        if step.weight >= least and _new_to(subject, line):
            number = f" (#{step.title.number})" if step.title.number else ""
            lines.setdefault(_words(line), f"- {line}{number}")
    order = [_words(tidy(step.title.subject)) for step in told]
    return "\n".join(lines[key] for key in sorted(list(lines)[:_MOST_LISTED], key=order.index))


def _new_to(subject: str, text: str) -> str:
    """`text` without an opening paragraph that only repeats the subject."""
    first, _, rest = text.partition("\n\n")
    opening = _words(tidy(parse_title(first).subject)) if len(first) < 200 else first
    return rest if opening == _words(subject) else text


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
