"""Clauses about changed symbols, such as "adds `Lockout`"."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.markdown import code
from ripplenote.text import count, series
from ripplenote.writing.summary.ranking import Edited, rank_edits
from ripplenote.writing.summary.wording import clip

_DEPRECATION = re.compile(
    r"\s*(?:@(?:\w+\.)?[dD]eprecated\b|#\[deprecated|\* @deprecated|// Deprecated:)"
)
_RAISE = re.compile(r"\s*(?:raise|throw new) ((?:\w+\.)*[A-Z]\w+)")
_NAMES_SHOWN = 3


def symbol_clauses(edits: Sequence[Edited]) -> list[str]:
    groups: dict[str, list[Edited]] = defaultdict(list)
    for edit in rank_edits(edits):
        if edit.name != MODULE:
            groups[_group(edit)].append(edit)
    clauses = [
        # What users can see comes first, whatever was done to it.
        (not any(edit.symbol.public for edit in group), order, _clause(verb, group))
        for order, verb in enumerate(
            ("deprecates", "adds", "removes", "renames", "moves", "changes")
        )
        if (group := groups[verb])
    ]
    return [clause for *_, clause in sorted(clauses)]


def test_clauses(edits: Sequence[Edited], tests: Collection[str]) -> list[str]:
    groups: dict[str, list[Edited]] = defaultdict(list)
    for edit in edits:
        if is_test(edit, tests):
            groups[_group(edit)].append(edit)
    total = sum(map(len, groups.values()))
    clauses = []
    for verb in ("adds", "removes", "renames", "moves", "changes"):
        if group := groups[verb]:
            what = names(group) if total <= 2 else count(len(group), "test")
            clauses.append(f"{verb} {what}")
    return clauses


def is_test(edit: Edited, tests: Collection[str]) -> bool:
    named_so = edit.name.rpartition(".")[2].lower().startswith("test")
    return edit.symbol.id in tests or (named_so and edit.symbol.kind != "constant")


def names(edits: Sequence[Edited]) -> str:
    return listing([code(clip(edit.name, 80)) for edit in edits])


def listing(items: Sequence[str], limit: int = _NAMES_SHOWN) -> str:
    """Like `series`, but never "and 1 more" where the name itself would do."""
    unique = list(dict.fromkeys(items))
    return series(unique, limit if len(unique) > limit + 1 else None)


def _group(edit: Edited) -> str:
    verbs = {"added": "adds", "removed": "removes", "renamed": "renames", "moved": "moves"}
    if edit.symbol.change in verbs:
        return verbs[edit.symbol.change]
    return "deprecates" if _is_deprecated(edit) else "changes"


def _is_deprecated(edit: Edited) -> bool:
    """Only a marker on the definition itself: a warning inside it may be about one argument."""
    if edit.symbol.kind not in ("function", "method"):
        return False
    now, before = (any(map(_DEPRECATION.match, side)) for side in (edit.added, edit.removed))
    return now and not before


def _clause(verb: str, group: list[Edited]) -> str:
    if verb == "renames":
        pairs = [f"{code(name_of(e.symbol.old_id or ''))} to {code(e.name)}" for e in group]
        return f"renames {listing(pairs, 2)}"
    if verb == "moves":
        targets = [code(path_of(edit.symbol.id).rpartition("/")[2]) for edit in group]
        return f"moves {names(group)} to {listing(targets, 2)}"
    if verb == "changes":
        return f"changes {_with_details(group)}"
    return f"{verb} {names(group)}"


def _with_details(group: list[Edited]) -> str:
    items, said = [], set()
    for edit in group:
        detail = ", ".join(_details(edit)[:2])
        is_news = detail and detail not in said and len(said) < 2
        items.append(code(clip(edit.name, 80)) + (f" ({clip(detail, 120)})" if is_news else ""))
        if is_news:
            said.add(detail)
    return listing(items)


def _details(edit: Edited) -> list[str]:
    details = list(edit.symbol.details)
    if edit.symbol.kind in ("function", "method"):
        now, before = _raised(edit.added), _raised(edit.removed)
        if new := sorted(now - before):
            details.append(f"a new path raises {code(new[0])}")
        warned, was = (
            any("DeprecationWarning" in x for x in s) for s in (edit.added, edit.removed)
        )
        if warned and not was:
            details.append("new deprecation warning")
    return details


def _raised(lines: Sequence[str]) -> set[str]:
    return {found[1] for line in lines if (found := _RAISE.match(line))}
