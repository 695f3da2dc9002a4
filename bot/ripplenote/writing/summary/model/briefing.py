"""What the prompt tells besides the diff: people's words, and the facts that analysis found."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ripplenote.analysis.change import MODULE, Change, FileChange, name_of, path_of
from ripplenote.intent.proposal import Proposal
from ripplenote.llm.tokens import estimate_tokens
from ripplenote.markup.prose import clean_body
from ripplenote.secrets import redact
from ripplenote.text import count
from ripplenote.writing import clashes, phrases
from ripplenote.writing.contracts.sentences import contract_sentences
from ripplenote.writing.stale import why_stale
from ripplenote.writing.summary.comment.reach import callers_of
from ripplenote.writing.summary.model.blocks import file_line
from ripplenote.writing.summary.ranking import edits_by_file, rank_edits
from ripplenote.writing.wording import clip

Sections = dict[str, list[str]]

_MOST_ALIKE = 6
_MOST_CALLERS = 6


def people_said(change: Change, proposal: Proposal) -> Sections:
    commits = [commit for commit in change.commits if not commit.is_merge]
    messages = [
        _brief(f"{commit.subject}\n{clean_body(commit.body)}", 600 if len(commits) < 4 else 160)
        for commit in commits[:200]
    ]
    return {
        "Title": [_brief(proposal.title, 300)],
        "Description": [clip(line, 1500) for line in redact(clean_body(proposal.body)).split("\n")],
        "Linked issues": [
            _brief(f"{ticket.key} {ticket.title}: {clean_body(ticket.body)}", 700)
            for ticket in proposal.tickets
        ],
        "Commits": [text for text in dict.fromkeys(messages) if text != proposal.title],
    }


def analysis_found(change: Change, shown: Collection[str] = ()) -> Sections:
    """The symbols of the files in `shown` are left to their diffs."""
    broken = contract_sentences(found for found in change.contracts if found.breaking)
    return {
        "Breaks": [
            *(f"{b.name or name_of(b.id)} {phrases.reason(b.difference)}" for b in change.breaking),
            *broken,
        ],
        "Calls left broken": [
            f"{c.path}:{c.line} {why_stale(c.reason)}" for c in change.stale_calls
        ],
        "Broken once merged": [
            f"{c.path}:{c.line} {clashes.conflict(c, change.base_tip)}" for c in change.conflicts
        ],
        "Behaviour": list(_behaviour(change)),
        "Changed symbols": _symbols(change, shown),
        "Entry points reached": [_some(_entries(change), 8)],
        "Callers": _callers(change),
        "Dependencies": [
            f"{found.name} {'new' if found.old is None else found.old} -> "
            f"{'dropped' if found.new is None else found.new}"
            for found in change.dependencies
        ],
        "Migrations": [phrases.step(s) for found in change.migrations for s in found.operations],
    }


def _behaviour(change: Change) -> Iterator[str]:
    yield from contract_sentences(c for c in change.contracts if not c.breaking)[:_MOST_ALIKE]
    expected = {clashes.expectation(found): found.test for found in change.expectations}
    yield from (f"{name_of(expected[said])} {said}" for said in list(expected)[:_MOST_ALIKE])
    for test in change.dropped_tests[:_MOST_ALIKE]:
        yield f"{name_of(test.test)} {clashes.dropped(test)}"


def described(descriptions: Mapping[str, str]) -> Sections:
    return {
        "File descriptions": [f"{path}: {clip(text, 450)}" for path, text in descriptions.items()]
    }


def not_shown(files: Sequence[FileChange]) -> Sections:
    """Code by name; the rest by name where it is little, and otherwise counted."""
    totals = Counter(file.role for file in files)
    named = [file_line(f) for f in files if f.role == "source" or totals[f.role] <= 4]
    counted = [count(n, f"{role} file") for role, n in totals.items() if role != "source" and n > 4]
    return {"Changed, but not shown": [*counted, *named]}


def within(sections: Sections, tokens: int) -> Sections:
    """Share `tokens` out evenly. What a short section leaves goes to the longer ones."""
    sizes = {name: sum(map(estimate_tokens, lines)) for name, lines in sections.items()}
    kept = {}
    for index, name in enumerate(sorted(sections, key=sizes.__getitem__)):
        kept[name] = _first_lines(filter(None, sections[name]), tokens // (len(sections) - index))
        tokens -= sum(map(estimate_tokens, kept[name]))
    return {name: kept[name] for name in sections if kept[name]}


def _first_lines(lines: Iterable[str], tokens: int) -> list[str]:
    every = list(lines)
    kept: list[str] = []
    for line in every:
        if estimate_tokens(line) > tokens:
            start = [clip(line, tokens * 2)] if tokens > 20 else []
            rest = len(every) - len(kept) - len(start)
            return [*kept, *start, *([f"[{rest} more]"] if rest else [])]
        kept.append(line)
        tokens -= estimate_tokens(line)
    return kept


def _brief(text: str, limit: int) -> str:
    # Redacted first: part of a credential would no longer be recognised as one.
    return clip(redact(text), limit)


def _symbols(change: Change, shown: Collection[str]) -> list[str]:
    source = {file.path for file in change.files if file.role == "source"}
    edits = [e for path, found in edits_by_file(change).items() if path in source for e in found]
    by_file: dict[str, list[str]] = defaultdict(list)
    for edit in rank_edits(edit for edit in edits if edit.name != MODULE):
        symbol = edit.symbol
        if path_of(symbol.id) in shown and not symbol.old_id:
            continue
        notes: list[str] = [symbol.change] if symbol.change != "modified" else []
        notes += [f"from {symbol.old_id}"] if symbol.old_id else []
        notes += ["public"] if symbol.public else []
        by_file[path_of(symbol.id)].append(edit.name + (f" ({', '.join(notes)})" if notes else ""))
    return [f"{path}: {_some(names, 12)}" for path, names in by_file.items()]


def _entries(change: Change) -> list[str]:
    """Not the far ones, which a model would give for the point of the change."""
    near = {way[0] for way in change.ways} | {symbol.id for symbol in change.symbols}
    return [entry.label for entry in change.entry_points if entry.id in near]


def _callers(change: Change) -> list[str]:
    callers = [reach for reach in callers_of(change) if not reach.guessed]
    by_file: dict[str, list[str]] = defaultdict(list)
    for reach in callers[:_MOST_CALLERS]:
        by_file[path_of(reach.id)].append(name_of(reach.id))
    lines = [f"{path}: {', '.join(names)}" for path, names in by_file.items()]
    more = len(callers) - _MOST_CALLERS
    return lines + ([f"[{more} more]"] if more > 0 else [])


def _some(names: list[str], limit: int) -> str:
    return ", ".join(names[:limit]) + (f" [{len(names) - limit} more]" if names[limit:] else "")
