"""Turns one landing into the entry that users read."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ripplenote.analysis.areas import area_of
from ripplenote.analysis.intent.classify import infer_type, is_breaking_label, stated_type
from ripplenote.analysis.intent.titles import UNEXPLAINED_BREAK, Title, declared_break, parse_title
from ripplenote.analysis.roles import role_of
from ripplenote.release.chores import is_bookkeeping, is_dependency_work, read_bump, without_count
from ripplenote.release.kinds import kind_of
from ripplenote.release.landings.landing import Landing
from ripplenote.release.landings.reverts import is_revert
from ripplenote.release.people import people_of
from ripplenote.release.record import Record, decode_record
from ripplenote.release.values import Entry
from ripplenote.text import capitalised

_BRACKETED = re.compile(r"\[(?:automated|pre-commit\.ci|skip ci|ci skip|refactor)\]\s*", re.I)
_CLOSES = re.compile(r"\s*\((?:(?:fix|close|resolve)\w*:? #\d+[, ]*)+\)", re.IGNORECASE)
_TOPIC = re.compile(r"`?([a-z_][\w./,-]{1,30})`?: +(?=\S)")
_NOT_TOPICS = ("add", "change", "improve", "remove", "update", "wip")
_MANUAL = re.compile(r"(?:^|/)(?:[Dd]oc\w*/|[A-Z][A-Z_-]+\.txt$)")
_VERSION_FILE = re.compile(r"(?i)(?:version|__init__|__about__|conf|const(?:ants)?)\w*(?:\.\w+)?$")
_PLAIN_WORD = re.compile(r"[a-z]+(?:'[a-z]+|-[a-z]+)?(?= |$)")

_parse_title = lru_cache(maxsize=4096)(parse_title)


def only_records_a_release(landing: Landing, paths: tuple[str, ...]) -> bool:
    """The title alone is not enough: "Release 1.2" can bring features along."""
    title = _parse_title(landing.title)
    return (
        title.type not in ("feat", "fix")
        and is_bookkeeping(title.subject)
        and not title.breaking
        and _declared_break(landing) is None
        and all(map(_may_hold_a_version, paths))
    )


def make_entry(
    landing: Landing, paths: tuple[str, ...], logins: Mapping[str, str], *, has_code: bool
) -> Entry:
    """In a project with no code, the documents are the product, so files say nothing of a type."""
    title = _parse_title(landing.title)
    telling = tuple(filter(_tells_a_role, paths)) if has_code else ()
    roles = set(map(role_of, telling))
    labels = landing.hosted.labels if landing.hosted else ()
    record = _record(landing)
    people = people_of(landing, logins)
    scope, line = _wording(landing.title, title)
    may_state = labels or "[" in landing.body
    stated = title.type or (stated_type(landing.body, labels) if may_state else None)
    type = stated or (record.type if record else infer_type(title.subject, paths=telling))
    bump = read_bump(line, landing.body)
    routine = is_dependency_work(line, title.scope, people[0].name)
    if bump and not (routine or type in ("build", "chore", "ci")):
        only_code = "source" in roles and not roles & {"build", "lock", "vendored"}
        if only_code or title.type == "fix" or not (bump.old or "." in bump.new):
            bump = None  # Such as "Update timeout to 30", or an upgrade that mends something.
    # A gitmoji says what was done, but not to what: a bug in the manual gets one too.
    said = bool((stated and title.style != "gitmoji") or (labels and stated_type("", labels)))
    if landing.advisory or "security" in (title.marker.lower(), *map(str.lower, labels)):
        kind = "security"
    elif (bump or routine) and title.type not in ("feat", "revert"):
        kind, scope, line, record = "dependencies", None, without_count(line), None
    else:
        # A record's `chore` only says that nothing else fitted; users may still need to know.
        is_sure = record is not None and type not in ("chore", "refactor")
        kind = kind_of(type, scope, line, roles, chosen=said or is_sure)
    advice = _declared_break(landing)
    return Entry(
        pr=landing.pr,
        commits=landing.shas,
        title=landing.title,
        line=_sentence(record.line) if record and record.line else line,
        type=type,
        kind=kind,
        chosen=said or record is not None,
        scope=scope,
        recorded=bool(record and record.line),
        breaking=bool(
            title.breaking
            or advice is not None
            or (record and record.declared_break)
            or any(map(is_breaking_label, labels))
        ),
        advice="" if advice in (None, UNEXPLAINED_BREAK) else str(advice),
        breaks=record.breaks if record else (),
        dependency=bump if kind in ("dependencies", "features") else None,
        people=people,
        labels=labels,
        paths=paths,
        areas=_areas(paths, record),
        body=landing.body,
        base_branch=landing.hosted.base_branch if landing.hosted else "",
        head_branch=landing.hosted.head_branch if landing.hosted else "",
    )


@lru_cache(maxsize=1 << 15)
def _tells_a_role(path: str) -> bool:
    """Outside a manual, `words.txt` is as likely to be data as prose."""
    return not path.endswith(".txt") or role_of(path) != "docs" or bool(_MANUAL.search(path))


def _may_hold_a_version(path: str) -> bool:
    is_routine = _tells_a_role(path) and role_of(path) != "source"
    return is_routine or _VERSION_FILE.search(path) is not None


def _record(landing: Landing) -> Record | None:
    if (pull := landing.hosted) is None:
        return None
    records = filter(None, map(decode_record, pull.own_comments))
    return next((record for record in records if record.describes(pull.head, pull.title)), None)


def _wording(written: str, title: Title) -> tuple[str | None, str]:
    """The scope, and the title as a sentence without its markers."""
    line, scope = title.subject, title.scope
    if title.type == "revert" and not is_revert(line):
        quoted = line if line.startswith('"') else f'"{line}"'
        line = written if written.startswith("Revert ") else f"Revert {quoted}"
    line = _BRACKETED.sub("", line)
    line = (_CLOSES.sub("", line) if "#" in line else line).strip()
    topic = None if scope or is_revert(line) else _TOPIC.match(line)
    if topic and topic[1] not in _NOT_TOPICS:
        scope, line = topic[1], line[topic.end() :]
    return scope, _sentence(line) or written or "(no message)"


def _sentence(line: str) -> str:
    if _PLAIN_WORD.match(line):
        line = capitalised(line)
    return line if line.endswith("..") else line.removesuffix(".")


def _declared_break(landing: Landing) -> str | None:
    texts = [landing.body]
    # A squashed commit's own message is the body already, unless the pull request gave another.
    if landing.hosted or len(landing.commits) > 1:
        texts += [commit.body for commit in landing.commits]
    found = (declared_break(text) for text in texts if text)
    return next((advice for advice in found if advice is not None), None)


def _areas(paths: tuple[str, ...], record: Record | None) -> tuple[str, ...]:
    # `paths` are those of one package, while a record speaks of the whole pull request.
    recorded = [a for a in record.areas if any(p.startswith(a) for p in paths)] if record else []
    return tuple(recorded or dict.fromkeys(filter(None, map(_source_area, paths))))


@lru_cache(maxsize=1 << 15)
def _source_area(path: str) -> str | None:
    return area_of(path) if role_of(path) == "source" else None
