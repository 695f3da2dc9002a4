"""Turns one landing into the entry that users read."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ripplenote.analysis.areas import area_of
from ripplenote.analysis.roles import role_of
from ripplenote.git.history import Commit
from ripplenote.intent.assessment import Statement
from ripplenote.intent.routine import is_bookkeeping, is_by_update_bot, read_bump, without_count
from ripplenote.intent.subjects import split_topic
from ripplenote.intent.titles import (
    UNEXPLAINED_BREAK,
    Title,
    declared_break,
    is_revert,
    parse_title,
)
from ripplenote.intent.work import tells_a_role
from ripplenote.markup.references import CLOSING_KEYWORD
from ripplenote.regex import Regex
from ripplenote.release.assessing import Assessor
from ripplenote.release.corrections import Declared
from ripplenote.release.inner import Inside, inside_branch, inside_squash
from ripplenote.release.landings.claims import ADVISORY_SUBJECTS
from ripplenote.release.landings.landing import Landing
from ripplenote.release.parts import with_parts
from ripplenote.release.people import people_of
from ripplenote.release.record import Record, decode_record
from ripplenote.release.values import Entry, Person
from ripplenote.text import capitalised

_VERSION_FILE = Regex(r"(?i)(?:version|__init__|__about__|conf|const(?:ants)?)\w*(?:\.\w+)?$")
_PLAIN_WORD = Regex(r"[a-z]+(?:'[a-z]+|-[a-z]+)?(?= |$)")
_CLOSING_PREFIX = Regex(rf"{CLOSING_KEYWORD}:? #\d{{1,9}}(?:,? #\d{{1,9}})* ?[:–-] +(?=\S)", re.I)
UNWORDED_ADVISORY = "Fix a security vulnerability"

_parse_title = lru_cache(maxsize=4096)(parse_title)


def only_records_a_release(landing: Landing, paths: tuple[str, ...]) -> bool:
    """The title alone is not enough: a branch called "Release 1.2" can bring features along."""
    title = _parse_title(landing.title)
    if (
        title.type in ("feat", "fix")
        or not is_bookkeeping(title.subject)
        or title.breaking
        or _declared_break(landing) is not None
    ):
        return False
    if all(map(_may_hold_a_version, paths)):
        return True
    is_one_commit = len(landing.authored) == 1 and not inside_squash(title, landing.body).lines
    return is_one_commit and any(role_of(path) in ("changelog", "docs", "build") for path in paths)


class EntryMaker(NamedTuple):
    logins: Mapping[str, str]
    assessor: Assessor
    paths_of: Callable[[Commit], Iterable[str]]
    warnings: list[str]

    def make(self, landing: Landing, paths: tuple[str, ...], override: Sequence[Declared]) -> Entry:
        title, record = _parse_title(landing.title), None if override else _record(landing)
        labels = landing.hosted.labels if landing.hosted else ()
        people = people_of(landing, self.logins)
        said = Statement(title, landing.body, labels, people[0].name, is_advisory=landing.advisory)
        if override:
            inside = Inside(None, tuple((each, None) for each in override), keeps_title=False)
            advice = None
        else:
            said, advice, inside = self._with_commits(said, landing)
            if landing.is_untitled and said.title.subject not in landing.title:
                landing = landing._replace(title=said.title.subject)
        declares = advice is not None or bool(record and record.declared_break)
        said = said._replace(commits_type=said.commits_type or inside.type, declares_break=declares)
        entry = self._entry(said, landing, paths, people, advice, record)
        parts = []
        for declared, step in inside.lines:
            own = tuple(p for p in self.paths_of(step.commits[0]) if p in paths) if step else paths
            if own or not paths:
                part = Statement(declared.title, declares_break=declared.is_breaking)
                message = landing._replace(title=_written(declared.title))
                parts.append(self._entry(part, message, own, people, declared.advice))
        if landing.advisory and landing.title.startswith(ADVISORY_SUBJECTS) and not override:
            entry = entry._replace(line=UNWORDED_ADVISORY)
        if not parts:
            return entry
        # A break is listed once, on the line that declared it.
        if override or (any(part.breaking for part in parts) and not title.breaking):
            footer = None if override else declared_break(landing.body)
            entry = entry._replace(breaking=False, advice=entry.advice if footer else "")
        own_line = [entry._replace(advice="")] if inside.keeps_title else []
        whole = with_parts(entry, [*own_line, *parts])
        return whole._replace(paths=paths, areas=entry.areas, breaks=entry.breaks)

    def _with_commits(
        self, said: Statement, landing: Landing
    ) -> tuple[Statement, str | None, Inside]:
        """The statement as its commits complete it, the advice on a break, and their own lines."""
        if story := self.assessor.story(said, landing):
            if story.break_note is None and not said.title.breaking:
                self.warnings.extend(story.doubts)
            inside = inside_branch(said.title, story.told)
            return story.said._replace(is_advisory=said.is_advisory), story.break_note, inside
        marked = (_parse_title(commit.subject) for commit in landing.commits[1:])
        advice = _declared_break(landing) or next((t.subject for t in marked if t.breaking), None)
        if len(landing.commits) > 1 or is_by_update_bot(said.author):
            return said, advice, Inside()
        return said, advice, inside_squash(said.title, landing.commits[0].body)

    def _entry(
        self,
        said: Statement,
        landing: Landing,
        paths: tuple[str, ...],
        people: tuple[Person, ...],
        advice: str | None,
        record: Record | None = None,
    ) -> Entry:
        found = self.assessor.assess(said, landing, paths, record.type if record else None)
        scope, line = found.scope, _line(landing.title, _parse_title(landing.title))
        is_update = found.section in ("dependencies", "features")
        bump = read_bump(line, landing.body) if is_update else None
        if found.section == "dependencies":
            scope, line, record = None, without_count(line), None
        if closing := _CLOSING_PREFIX.match(line):
            line = _sentence(line[closing.end() :])
        is_repeat = advice is None or _sentence(advice) in (line, _sentence(UNEXPLAINED_BREAK))
        return Entry(
            pr=landing.pr,
            commits=landing.shas,
            title=landing.title,
            line=_sentence(record.line) if record and record.line else line,
            type=found.type,
            kind=found.section,
            bump=found.bump,
            chosen=found.chosen or record is not None,
            scope=scope,
            recorded=bool(record and record.line),
            breaking=found.declared_break,
            advice="" if is_repeat else str(advice),
            breaks=record.breaks if record else (),
            dependency=bump,
            labels=landing.hosted.labels if landing.hosted else (),
            people=people,
            paths=paths,
            areas=_areas(paths, record),
            body=landing.body,
            base_branch=landing.hosted.base_branch if landing.hosted else "",
            head_branch=landing.hosted.head_branch if landing.hosted else "",
            issues=tuple(map(int, re.findall(r"\d+", closing[0]))) if closing else (),
        )


def _written(title: Title) -> str:
    scope = f"({title.scope})" if title.scope else ""
    return f"{title.marker}{scope}{'!' * title.breaking}: {title.subject}"


def _may_hold_a_version(path: str) -> bool:
    is_routine = tells_a_role(path) and role_of(path) != "source"
    return is_routine or _VERSION_FILE.search(path) is not None


def _record(landing: Landing) -> Record | None:
    if (pull := landing.hosted) is None:
        return None
    records = filter(None, map(decode_record, pull.own_comments))
    return next((record for record in records if record.describes(pull.head, pull.title)), None)


def _line(written: str, title: Title) -> str:
    """The title as a sentence without its markers."""
    if title.type == "revert" and not is_revert(line := title.subject):
        quoted = line if line.startswith('"') else f'"{line}"'
        title = replace(
            title, subject=written if written.startswith("Revert ") else f"Revert {quoted}"
        )
    return _sentence(split_topic(title)[1]) or written or "(no message)"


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
