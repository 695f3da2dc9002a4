"""Lays a message out: the first line, the body, then footers that people wrote."""

import re

from ripplenote.analysis.change import Change
from ripplenote.intent.conventions import Conventions
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import Reading
from ripplenote.intent.subjects import unmarked
from ripplenote.intent.titles import UNEXPLAINED_BREAK
from ripplenote.markup.references import CLOSING, find_closings, find_mentions
from ripplenote.markup.site import pull_reference
from ripplenote.markup.trailers import find_trailers, split_trailers
from ripplenote.regex import Regex
from ripplenote.text import printable, series
from ripplenote.writing.contracts.sentences import contract_sentences, in_brief
from ripplenote.writing.message.from_diff import describe_breaks, describe_diff
from ripplenote.writing.message.header import LONGEST, render_header
from ripplenote.writing.message.subjects import recase, shorten
from ripplenote.writing.message.wrapping import wrap
from ripplenote.writing.wording import Wording

_WIDTH = 72
_MOST_CONTRACTS = 5
_TYPICAL_NUMBER = " (#1234)"
_BREAK_FOOTER = Regex(r"^BREAKING[ -]CHANGES?:.*(?:\n.+)*", re.MULTILINE)


def render_title(reading: Reading, wording: Wording) -> str:
    """The first line as a headline: with no number, and not cut to git's width."""
    return render_header(reading, wording.subject, LONGEST)[0]


def render_message(reading: Reading, wording: Wording) -> str:
    change, proposal, conventions = reading.change, reading.proposal, reading.conventions
    lint = conventions.lint
    live = [commit.message for commit in change.commits if commit.sha not in reading.story.undone]
    closings = find_closings([proposal.title, proposal.body, *live], proposal.web_url)
    header, was_cut = _header(reading, wording.subject, closings)

    body = _only_prose(wording.body, closings, proposal)
    if facts := _only_prose(_contracts(change, wording.subject, body), closings, proposal):
        body = f"{body}\n\n{facts}".strip()
    if was_cut:
        body = f"{_sentence(_only_prose(wording.subject, closings, proposal))}\n\n{body}".strip()
    if not body and lint.forbids("body-empty"):
        body = _sentence(describe_diff(change))
    body = _fit_body(body, conventions)

    footer_limit = lint.limit("footer-max-line-length")
    width = min(_WIDTH, footer_limit or _WIDTH)
    breaking = f"BREAKING CHANGE: {_break_text(reading)}" if reading.is_breaking else ""
    own = (commit.body for commit in change.commits if commit.sha not in reading.story.copies)
    trailers = find_trailers([*own, proposal.body])
    said = "\n".join([header, body, breaking, *trailers])
    closed = find_closings([" ".join(said.split())], proposal.web_url)
    references = [line for issue, line in closings.items() if issue not in closed]
    mentions = find_mentions([proposal.body, *live], proposal.web_url)
    names = proposal.tracker_keys(change, conventions.tracker_projects)
    itself = f"/pull/{reading.story.number}"
    names += [
        n for issue, n in mentions.items() if issue not in closings and not n.endswith(itself)
    ]
    if unsaid := [name for name in names if not re.search(rf"{re.escape(name)}\b", said)]:
        references.append(f"Refs: {', '.join(unsaid)}")
    # Git reads trailers only from a last paragraph that holds nothing else.
    paragraphs = (
        header,
        body,
        wrap(breaking, width, footer_limit),
        wrap("\n".join(references), footer_limit or 100),
        "\n".join(_fit_trailer(trailer, footer_limit) for trailer in trailers),
    )
    return printable("\n\n".join(filter(None, paragraphs)))


def message_warnings(message: str, conventions: Conventions) -> list[str]:
    """Rules that could not be read, and those that could be met only by inventing something."""
    lint = conventions.lint
    missing = []
    if lint.forbids("scope-empty") and not re.match(r"[\w-]+\(", message):
        missing.append("a scope")
    if lint.forbids("references-empty") and not re.search(r"#\d|\b[A-Z][A-Z\d]+-\d", message):
        missing.append("an issue reference")
    trailers = dict.fromkeys((*lint.required("signed-off-by"), *lint.required("trailer-exists")))
    missing += [f"a `{trailer}` trailer" for trailer in trailers if f"\n{trailer}" not in message]
    unmet = [f"commitlint requires {series(missing)}, which the change does not give."]
    return [*lint.warnings, *(unmet if missing else ())]


def declared_text(reading: Reading) -> str | None:
    """What people said of a break. A title that only marks one is its whole explanation."""
    if not reading.assessment.declared_break:
        return None
    return reading.story.break_note or reading.subject or describe_diff(reading.change)


def _contracts(change: Change, subject: str, body: str) -> str:
    """What users will notice. Beside people's own account, only what breaks them is added."""
    news = [
        found
        for found in sorted(change.contracts, key=lambda c: (not c.breaking, c.change == "changed"))
        if found.breaking or not (body or found.kind == "error" or found.name in subject)
    ]
    # One new field shows in many routes, which would bury the rest.
    main = [c for c in news if c.breaking or (c.kind, c.change) != ("route", "changed")]
    lines = contract_sentences(in_brief(main or news))
    if len(lines) > _MOST_CONTRACTS + 1:
        lines[_MOST_CONTRACTS:] = [f"And {len(lines) - _MOST_CONTRACTS:,} more."]
    return "\n".join(f"- {line}" if lines[1:] else line for line in lines)


def _break_text(reading: Reading) -> str:
    note = reading.story.break_note
    explained = note if note not in (reading.subject, UNEXPLAINED_BREAK) else None
    text = explained or describe_breaks(reading.change) or declared_text(reading) or ""
    return " ".join(text.split())


def _header(reading: Reading, subject: str, closings: dict[str, str]) -> tuple[str, bool]:
    number, room = reading.story.number, reading.conventions.max_title_length
    suffix = f" ({pull_reference(reading.proposal.host, number)})" if number else ""
    subject = _only_prose(subject.removesuffix(suffix), closings, reading.proposal) or subject
    if number:
        return render_header(reading, subject, room, suffix)
    # GitHub adds the number to a squash; a commit made from staged work never gets one.
    if reading.change.commits:
        room -= len(_TYPICAL_NUMBER)
    return render_header(reading, subject, room)


def _only_prose(text: str, closings: dict[str, str], proposal: Proposal) -> str:
    """A model's wording can bring footers of its own. Only those that people wrote may stand."""

    def disarm(found: re.Match[str]) -> str:
        asked = find_closings([found[0]], proposal.web_url).keys() <= closings.keys()
        negated = re.search(r"(?:not|n['’]t|partially|partly) $", found.string[: found.start()])
        return found[0] if asked or negated else f"see {found[2]}{found[3]}"

    prose = _BREAK_FOOTER.sub("", split_trailers(printable(text))[0])
    lines = [line for line in prose.split("\n") if not CLOSING.fullmatch(line.strip(" ."))]
    return CLOSING.sub(disarm, "\n".join(lines)).strip()


def _sentence(subject: str) -> str:
    text = recase(unmarked(subject), "upper")
    return text if text.endswith("…") else f"{text}."


def _fit_body(body: str, conventions: Conventions) -> str:
    lint = conventions.lint
    if lint.demands("body-empty"):
        return ""
    limits = [lint.limit(f"{part}-max-line-length") for part in ("body", "footer")]
    # commitlint takes everything from the first `#12` on for the footer.
    limit = min(filter(None, limits), default=None)
    if "sentence-case" in lint.required("body-case"):
        body = recase(body, "upper")
    text = wrap(body, min(_WIDTH, limit or _WIDTH), limit)
    return shorten(text, lint.limit("body-max-length") or len(text))


def _fit_trailer(trailer: str, limit: int | None) -> str:
    """Credit goes by the address, so a name can give way. Git lets other trailers fold."""
    if limit is None or len(trailer) <= limit:
        return trailer
    person = re.fullmatch(r"(\S+: )(.+)( <[^<>]+>)", trailer)
    if person and (room := limit - len(person[1]) - len(person[3])) > 0:
        return f"{person[1]}{person[2][:room].rstrip()}{person[3]}"
    return wrap(trailer, limit - 1).replace("\n", "\n ")
