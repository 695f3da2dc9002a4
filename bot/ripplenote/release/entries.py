"""Turns one landing into the entry that users read."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ripplenote.analysis.areas import area_of
from ripplenote.analysis.intent.classify import classify, is_breaking_label, stated_type
from ripplenote.analysis.intent.titles import Title, declared_break, parse_title
from ripplenote.analysis.roles import role_of
from ripplenote.release.chores import is_bookkeeping, is_dependency_work, read_bump
from ripplenote.release.landings.landing import Landing
from ripplenote.release.landings.reverts import is_revert
from ripplenote.release.people import people_of
from ripplenote.release.record import Record, decode_record
from ripplenote.release.sections import kind_of
from ripplenote.release.values import Entry

_BRACKETED = re.compile(r"\[(?:automated|pre-commit\.ci|skip ci|ci skip|refactor)\]\s*", re.I)
_CLOSES = re.compile(r"\s*\((?:(?:fix|close|resolve)\w*:? #\d+[, ]*)+\)", re.IGNORECASE)
_TOPIC = re.compile(r"([a-z_][\w./,-]{1,30}): +(?=\S)")
_PLAIN_WORD = re.compile(r"[a-z]+(?:'[a-z]+|-[a-z]+)?(?= |$)")
_DOCUMENTS = frozenset(("docs", "changelog", "example", "translation"))
_TOOLING = frozenset(("test", "ci", "script", "lock"))

_role = lru_cache(maxsize=1 << 15)(role_of)
_area = lru_cache(maxsize=1 << 15)(area_of)


def only_records_a_release(landing: Landing) -> bool:
    title = parse_title(landing.title)
    return title.type not in ("feat", "fix") and is_bookkeeping(title.subject)


def make_entry(landing: Landing, paths: tuple[str, ...], logins: Mapping[str, str]) -> Entry:
    title = parse_title(landing.title)
    labels = landing.hosted.labels if landing.hosted else ()
    record = _record(landing)
    people = people_of(landing, logins)
    scope, line = _wording(landing.title, title)
    type = (
        record.type
        if record and not (title.type or stated_type("", labels))
        else classify(landing.title, body=landing.body, labels=labels, paths=paths)
    )
    bump = read_bump(line)
    dependency_work = is_dependency_work(line, title.scope, people[0].name)
    if bump and not (dependency_work or bump.old or type in ("build", "chore", "ci")):
        bump = None  # Such as "Update timeout to 30".
    if (bump or dependency_work) and title.type != "feat" and type != "revert":
        kind = "dependencies"
    else:
        kind = _kind(landing, type, line, paths, labels)
    advice = _declared_break(landing)
    return Entry(
        pr=landing.pr,
        commits=landing.shas,
        title=landing.title,
        line=record.line if record and record.line and kind != "dependencies" else line,
        recorded=bool(record and record.line),
        type=type,
        kind=kind,
        scope=None if kind == "dependencies" else scope,
        breaking=bool(
            title.breaking
            or advice is not None
            or (record and record.declared_break)
            or any(map(is_breaking_label, labels))
        ),
        advice=advice or "",
        breaks=record.breaks if record else (),
        dependency=bump if kind == "dependencies" else None,
        people=people,
        labels=labels,
        paths=paths,
        areas=record.areas if record and record.areas else _areas(paths),
        body=landing.body,
        base_branch=landing.hosted.base_branch if landing.hosted else "",
        head_branch=landing.hosted.head_branch if landing.hosted else "",
    )


def _record(landing: Landing) -> Record | None:
    if (pull := landing.hosted) is None:
        return None
    records = filter(None, map(decode_record, pull.own_comments))
    return next((record for record in records if record.describes(pull.head, pull.title)), None)


def _kind(
    landing: Landing, type: str, line: str, paths: tuple[str, ...], labels: tuple[str, ...]
) -> str:
    roles = set(map(_role, paths))
    # A fix to the manual or to a test is no fix to the product, whatever its title calls it.
    ships = not roles or not roles <= _DOCUMENTS | _TOOLING
    if not ships and _is_stated(landing, type):
        ships = True
    elif not ships and type not in ("test", "ci") and not roles & {"test", "ci", "script"}:
        type = "docs" if roles & _DOCUMENTS else type
    security = landing.advisory or any(label.lower() == "security" for label in labels)
    return kind_of(type, line, security=security, ships=ships)


def _is_stated(landing: Landing, type: str) -> bool:
    """Whether someone chose the type for a changelog, by a Conventional title or by a label."""
    if landing.hosted and stated_type("", landing.hosted.labels) == type:
        return True
    return type in ("feat", "fix", "perf", "revert") and bool(
        re.match(rf"{type}(?:\((?!(?:docs?|tests?|ci)\))[^)]*\))?!?: ", landing.title)
    )


def _wording(written: str, title: Title) -> tuple[str | None, str]:
    """The scope, and the title as a sentence without its markers."""
    line, scope = title.subject, title.scope
    if title.type == "revert" and not is_revert(line):
        quoted = line if line.startswith('"') else f'"{line}"'
        line = written if written.startswith("Revert ") else f"Revert {quoted}"
    line = _CLOSES.sub("", _BRACKETED.sub("", line)).strip()
    if not scope and not is_revert(line) and (topic := _TOPIC.match(line)):
        scope, line = topic[1], line[topic.end() :]
    if _PLAIN_WORD.match(line):
        line = line[0].upper() + line[1:]
    if not line.endswith(".."):
        line = line.removesuffix(".")
    return scope, line or written or "(no message)"


def _declared_break(landing: Landing) -> str | None:
    texts = [landing.body]
    # A squashed commit's own message is the body already, unless the pull request gave another.
    if landing.hosted or len(landing.commits) > 1:
        texts += [commit.body for commit in landing.commits]
    found = (declared_break(text) for text in texts if text)
    return next((advice for advice in found if advice is not None), None)


def _areas(paths: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_area(path) for path in paths if _role(path) == "source"))
