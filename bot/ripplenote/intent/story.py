"""What a change's title, description and commits say together."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.change import Change
from ripplenote.git.repository import Repository
from ripplenote.intent.assessment import Statement
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.routine import is_dependency_update, is_release
from ripplenote.intent.steps import Step, read_steps
from ripplenote.intent.subjects import is_placeholder, merges_long_lived_branch
from ripplenote.intent.survival import copies_of_base
from ripplenote.intent.titles import Title, declared_break, parse_title
from ripplenote.intent.words import content_words, score_words
from ripplenote.records import record

_FOR_USERS = {"feat": 1.5, "fix": 0.7, "perf": 0.7}


@record
class Story:
    said: Statement  # Its title's subject is empty when nobody said what the change is.
    title: Title  # For the message. That of a forward merge says nothing of the type.
    is_own_title: bool  # The pull request's, and no commit's.
    lead: Step | None  # The commit that stands for the change.
    told: tuple[Step, ...]  # Those that say something.
    break_note: str | None  # What people wrote of a break.
    number: int | None  # Of the pull request.
    undone: frozenset[str]  # Commits whose work is not in the final diff.
    copies: frozenset[str]  # Those of them that the base has too.
    doubts: tuple[str, ...]  # Warnings of declared breaks that may no longer stand.
    has_stale_entry: bool  # A changelog entry may describe an earlier design.


def read_story(change: Change, proposal: Proposal, repo: Repository | None) -> Story:
    copies = copies_of_base(repo, change.commits) if repo else frozenset()
    steps = read_steps(change, repo, copies)
    told = [step for step in steps if step.is_informative]
    lead = _lead(told) or _only_word(steps, proposal)
    stated = _uncut(parse_title(proposal.title), steps, proposal.body)
    merge = _forward_merge(change, stated, told)
    title = merge or _choose_title(stated, lead, proposal, change)
    notes = [note for step in steps if step.intact and (note := step.declared_break)]
    break_note = declared_break(proposal.body) or " ".join(dict.fromkeys(notes)) or None
    telling = lead.title if merge and lead else title
    live = {commit.sha for step in steps if not step.undone for commit in step.commits}
    said = Statement(
        replace(telling, type=stated.type, breaking=stated.breaking),
        proposal.body,
        proposal.labels,
        proposal.author or (change.commits[0].author if change.commits else ""),
        _declared_by_commits(told, _named_by(title, told) or lead, by_title=title is stated),
        declares_break=break_note is not None,
    )
    return Story(
        said=said,
        title=title,
        is_own_title=title is stated,
        lead=None if merge else lead,
        told=tuple(told),
        break_note=break_note,
        number=proposal.number or stated.number or _number_in(steps, merge),
        undone=frozenset(commit.sha for commit in change.commits if commit.sha not in live),
        copies=copies,
        doubts=_doubted_breaks(steps),
        has_stale_entry=any(step.has_stale_entry for step in steps),
    )


def _uncut(stated: Title, steps: Sequence[Step], body: str) -> Title:
    """GitHub proposes a commit's subject for the title. It cuts a long one with an ellipsis, and
    opens the description with the rest.
    """
    start, mark, rest = stated.subject.partition("…")
    if not (start and mark) or rest:
        return stated
    whole = [step.title.subject for step in steps if step.title.subject.startswith(start)]
    if body.startswith("…"):
        whole.append(start + body.splitlines()[0][1:])
    return replace(stated, subject=whole[0]) if whole else stated


def _lead(told: Sequence[Step]) -> Step | None:
    """The commit that stands for the change: the weightiest, with a lean to the first."""

    def score(step: Step) -> float:
        subject = step.title.subject
        words = score_words(subject if step.touches_source else "")
        guess = max(words, key=words.__getitem__, default="")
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


def _choose_title(stated: Title, lead: Step | None, proposal: Proposal, change: Change) -> Title:
    # GitHub's "Delete old.patch" is a default, but it is true, and more than the diff would give.
    gone = (f"Delete {file.path}" for file in change.files if file.status == "removed")
    if stated.subject and (not is_placeholder(stated.subject) or stated.subject in gone):
        return stated
    if lead:
        subject = "" if lead.outdates(lead.title.subject) else lead.title.subject
        return replace(lead.title, subject=subject, scope=stated.scope or lead.title.scope)
    ticket = next((ticket.title for ticket in proposal.tickets if ticket.title), "")
    return replace(stated, subject=parse_title(ticket).subject)


def _named_by(title: Title, told: Sequence[Step]) -> Step | None:
    """The commit for users that the title repeats. The work that prepares it may weigh more."""
    said = content_words(title.subject)
    for step in told:
        words = content_words(step.title.subject)
        if step.title.type in _FOR_USERS and words <= said and len(words) * 2 > len(said):
            return step
    return None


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


def _doubted_breaks(steps: Sequence[Step]) -> tuple[str, ...]:
    return tuple(
        f"Commit {step.commits[0].sha[:7]} declares a break, but later commits change the same "
        "code; if it still stands, declare it in the title or the description."
        for step in steps
        if step.declared_break
    )
