"""The rule writer's message: the reason that people gave, or else the parts of the work."""

import re
from collections.abc import Sequence

from ripplenote.intent.reading import Reading
from ripplenote.intent.steps import Step
from ripplenote.intent.subjects import PREPOSITIONS, says_nothing, tidy
from ripplenote.intent.titles import REVERTED_COMMIT, parse_title
from ripplenote.intent.words import content_words, score_words
from ripplenote.markup.markdown import mask_code
from ripplenote.regex import Regex
from ripplenote.writing.message.from_diff import describe_api, describe_diff
from ripplenote.writing.message.reason import reason_from
from ripplenote.writing.message.subjects import recase
from ripplenote.writing.message.wrapping import BULLET
from ripplenote.writing.sentences import sentences
from ripplenote.writing.wording import Wording

_MOST_LISTED = 8
_LEAST_KEPT = 0.5  # Below this share of its lines, a commit describes an earlier design.
_FOR_USERS = ("feat", "fix", "perf")
_ABOUT_THE_WORK = Regex(
    r"\b(?:tests?|specs?|review\w*|feedback|comments?|docstrings?|typos?|lint\w*|mypy|typing|"
    r"imports|format\w*|indent\w*|clean\w*|tidy|refactor\w*|renam\w+|simplif\w+|unused|"
    r"ci|wip|oops|again|back|revert\w*|previous commit|i|me|my|we|let['’]s|"
    r"(?:wrong|bad|broken) (?:merge|rebase)|merge conflicts?)\b(?![/.]\w)",
    re.IGNORECASE,
)
_FIRST_PERSON = Regex(r"\b(?:I(?![/.\w-])|[Mm]y\b|me\b|[Nn]o idea|[Nn]ot sure)")
# A remark beside the purpose, or the fault in the present tense, as though the change brought it.
_BY_THE_WAY = Regex(
    r"(?:Currently|Right now|At the moment|Today|Note|NB|Also|Additionally|However|Otherwise|"
    r"See|But|And|While (?:here|at it)|(?:This|It) (?:also|is only))\b"
)
# It answers the commit's own subject, and makes no sense under another.
_GOES_ON = Regex(r"(?:Instead(?! of)|Otherwise|And|But|So|Also|Because|Which|They|These|Those)\b")
# It leans on a subject or a discussion that the reader of a lead does not have.
_POINTS_BACK = Regex(
    r"^(?:It|They|That|These|Those|Both|Such|Same)\b"
    r"|\b(?:that|those) (?:patch|commit|change|PR|one)(?:e?s)?\b|\b(?:the|as|see) (?:above|below)\b"
    r"|(?<!\bis )(?<!\bare )\bthere(?=[,.;]|$| (?:and|but|too|instead)\b)"
)
_REVERTS = Regex(rf"(?:This )?{REVERTED_COMMIT.pattern}", re.IGNORECASE)


def word_message(reading: Reading) -> Wording:
    subject = reading.subject or describe_diff(reading.change)
    return Wording(subject, _body(subject, reading))


def _body(subject: str, reading: Reading) -> str:
    lead, told = reading.story.lead, reading.story.told
    if reason := _new_to(subject, reason_from(reading.proposal.body)):
        return reason
    reason = _new_to(subject, _reason_of(lead)) if lead else ""
    if lead and _GOES_ON.match(reason) and _words(tidy(lead.title.subject)) != _words(subject):
        reason = ""
    if not (lead or told):
        # Contracts, which the message gains later, say more than the names that serve them.
        has_contracts = any(found.kind != "error" for found in reading.change.contracts)
        return "" if has_contracts else describe_api(reading.change, subject)
    parts = [step for step in told if _is_a_part(step, subject, reading)]
    # The title stands for the main commit, but a bare list without it would pass for the whole.
    if reason or parts == [lead]:
        parts = [step for step in parts if step is not lead]
    elif parts and lead and lead not in parts:
        return f"Also:\n{_listing(parts, reading)}"
    return f"{reason}\n\n{_listing(parts, reading)}".strip()


def _is_a_part(step: Step, subject: str, reading: Reading) -> bool:
    """Whether a commit is a change of its own, and not a step on the way to the title's."""
    title, lead = step.title, reading.story.lead
    if step.outdates(title.subject):
        return False
    if lead is None or title.number not in (None, reading.story.number):
        return True  # It was merged by itself before.
    if not step.touches_source or step.reworks or step.share_kept < _LEAST_KEPT:
        return False
    if title.type:
        is_news = title.type in _FOR_USERS
    else:
        scores = score_words(title.subject)
        is_news = not any(scores[kind] >= 2.5 for kind in scores if kind not in _FOR_USERS)
    words = content_words(title.subject)
    return (
        is_news
        and step.weight >= lead.weight / 10
        and len(title.subject.split()) > 2
        and len(words - content_words(subject)) * 2 > len(words)
        and not _ABOUT_THE_WORK.search(title.subject)
    )


def recorded_reason(subject: str, reading: Reading) -> str:
    """Why, in the main commit's opening paragraph, where the description does not say."""
    lead, told = reading.story.lead, reading.story.told
    if lead is None or reason_from(reading.proposal.body):
        return ""
    if len(told) > 1 and _words(tidy(lead.title.subject)) != _words(subject):
        return ""  # It may be the reason for one part alone.
    reason = _new_to(subject, _reason_of(lead))
    if sum(not BULLET.match(part) for part in reason.split("\n\n")) > 2:
        return ""  # A long account opens with its background.
    opening = reason.partition("\n")[0]
    is_aside = opening.endswith(":") or "://" in opening or _REVERTS.match(opening)
    is_aside = is_aside or _BY_THE_WAY.match(opening) or _POINTS_BACK.search(mask_code(opening))
    # Over our name, the author's "I" would be ours.
    is_aside = is_aside or _FIRST_PERSON.search(mask_code(opening))
    # In lower case, it goes on from a subject that was too long for one line.
    is_a_tail = opening.partition(" ")[0] in PREPOSITIONS
    return "" if is_aside or is_a_tail or BULLET.match(opening) else opening


def _reason_of(step: Step) -> str:
    """What its author wrote, up to the first sentence that later commits made untrue."""
    if step.share_kept < _LEAST_KEPT:
        return ""
    reason = _written_reason(step)
    said = (part for line in reason.split("\n") for part in sentences(line))
    outdated = next(filter(step.outdates, said), None)
    kept = reason[: reason.index(outdated)].rstrip() if outdated else reason
    return "" if kept.endswith(":") else kept


def _written_reason(step: Step) -> str:
    first, *side = step.commits
    if not first.is_merge:
        # GitHub's default squash body lists the commits, afterthoughts and all.
        return "" if first.body.startswith("* ") and step.title.number else reason_from(first.body)
    own = first.body.partition("\n")[2] if first.subject.startswith("Merge") else first.body
    work = [commit for commit in side if not commit.is_merge and not says_nothing(commit.subject)]
    return reason_from(own) or (reason_from(work[0].body) if len(work) == 1 else "")


def _listing(steps: Sequence[Step], reading: Reading) -> str:
    """The weightiest of the steps, in the order in which they were made."""
    distinct = {_words(tidy(step.title.subject)): step for step in steps}
    casing, own = reading.conventions.casing, (None, reading.story.number)
    shown = sorted(distinct.values(), key=lambda step: -step.weight)[:_MOST_LISTED]
    lines = [
        f"- {recase(tidy(step.title.subject), casing)}"
        + ("" if step.title.number in own else f" (#{step.title.number})")
        for step in distinct.values()
        if step in shown
    ]
    # No count, since many commits never became one of `steps`.
    if len(distinct) > len(shown):
        lines.append(f"- {recase('and', casing)} other changes")
    return "\n".join(lines)


def _new_to(subject: str, text: str) -> str:
    """`text` without an opening paragraph that adds next to nothing to the subject."""
    first, _, rest = text.partition("\n\n")
    opening, said = _words(tidy(parse_title(first[:300]).subject)), _words(subject)
    if _REVERTS.match(first) and "revert" not in subject.lower():
        return rest
    repeats = opening[: len(said)] == said and len(opening) <= len(said) + 2
    is_a_piece = f" {' '.join(opening)} " in f" {' '.join(said)} "
    return rest if repeats or is_a_piece else text


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))
