"""Fills in the type, scope and emoji that this repository gives to changes like this one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ripplenote.analysis.change import Change
from ripplenote.analysis.intent.classify import infer_type
from ripplenote.analysis.intent.gitmoji import find_gitmoji
from ripplenote.analysis.intent.titles import Title
from ripplenote.analysis.intent.words import is_dependency_update, is_release
from ripplenote.writing.message.conventions import Conventions
from ripplenote.writing.message.history import agreed, shares

_AREA_PREFIX = re.compile(r"([\w./-]+): +(.+)|\[([\w./ -]+)\]:? +(.+)")
_BY_FILES, _BY_VERB = 2.0, 2.0  # What full agreement adds to a score; a clear verb adds 4.
_GENERIC = re.compile(r"__\w+__|index|main|mod|lib|src")
_HOUSEKEEPING = {"docs", "test", "ci", "build", "chore", "style"}


def adopt_prefix(title: Title, conventions: Conventions) -> Title:
    """In Conventional style, the `cache` of `cache: keep keys` is a scope or a type of our own."""
    found = _AREA_PREFIX.fullmatch(title.subject)
    if conventions.style != "conventional" or title.style != "plain" or not found:
        return title
    word, subject = found[1] or found[3], found[2] or found[4]
    if word in conventions.lint.required("type-enum"):
        return replace(title, subject=subject, marker=word, style="conventional")
    if re.fullmatch(r"[A-Z][A-Z0-9]+-\d+", word):
        return replace(title, subject=f"{subject} ({word})")
    if word.lower() in ("wip", "draft", "rfc"):
        return title
    return replace(
        title, subject=subject, scope=word if word in conventions.scopes else word.lower()
    )


def usual_type(subject: str, change: Change, conventions: Conventions) -> str:
    """From the words and the diff. Projects disagree on what is a chore, so precedent counts."""
    if kind := agreed(_routine(subject, conventions), lambda title: title.type, least=1):
        return kind
    neighbours = _neighbours(change, conventions)
    if not any(file.role == "source" for file in change.files):
        kind = agreed(neighbours, lambda title: title.type)
        return kind if kind in _HOUSEKEEPING else infer_type(subject, change=change)
    leanings = {kind: _BY_FILES * share for kind, share in shares(neighbours).items()}
    if conventions.history and conventions.style != "plain":
        for kind, share in shares(conventions.history.opening_like(subject)).items():
            leanings[kind] = leanings.get(kind, 0) + _BY_VERB * share
    return infer_type(subject, change=change, leanings=leanings)


def choose_scope(
    stated: str | None, subject: str, change: Change, conventions: Conventions
) -> str | None:
    """The author's, or else the usual one. Where commitlint insists on one, the files name it."""
    scope = stated or _usual_scope(subject, change, conventions)
    if not conventions.lint.forbids("scope-empty"):
        return scope
    listed = {name.lower(): name for name in conventions.lint.required("scope-enum")}
    files = sorted(change.files, key=lambda f: (f.role != "source", -f.added - f.deleted))
    places = [PurePosixPath(file.path.lower()) for file in files]
    names = [name.lstrip(".") for p in places for name in (p.stem, *reversed(p.parent.parts))]
    options = [scope, *(name for name in names if not _GENERIC.fullmatch(name))]
    return next(
        (name for name in options if name and (not listed or name.lower() in listed)), scope
    )


def _usual_scope(subject: str, change: Change, conventions: Conventions) -> str | None:
    """Only a scope that the repository already uses or lists."""
    if conventions.style != "conventional" or not conventions.scopes:
        return None
    if scope := agreed(_routine(subject, conventions), lambda title: title.scope):
        return scope
    neighbours = _neighbours(change, conventions)
    if scope := agreed(neighbours, lambda title: title.scope):
        return scope
    files = [file for file in change.files if file.role == "source"] or change.files
    names = [set(re.split(r"[/.]", file.path.lower())) for file in files]
    shared = set.intersection(*names) if names else set()
    fitting = [scope for scope in conventions.scopes if scope.lower() in shared]
    # Where such changes usually go without a scope, a folder's name is no reason for one.
    if not fitting or (len(neighbours) > 2 and not any(t.scope in fitting for t in neighbours)):
        return None
    return max(fitting, key=lambda scope: files[0].path.lower().rfind(scope.lower()))


def usual_marker(kind: str, subject: str, change: Change, conventions: Conventions) -> str:
    """`release` rather than `chore`, 🌐 rather than 📝, where that is the custom."""
    if conventions.style == "plain":
        return ""
    for titles in (_routine(subject, conventions), _neighbours(change, conventions)):
        marker = agreed((title for title in titles if title.type == kind), lambda t: t.marker)
        if marker and (conventions.style == "gitmoji" or is_release(subject)):
            return marker
    gitmoji = find_gitmoji(":arrow_up:" if is_dependency_update(subject) else "")
    return gitmoji.symbol if gitmoji and conventions.style == "gitmoji" else ""


def _routine(subject: str, conventions: Conventions) -> Sequence[Title]:
    """Earlier rounds of the same routine: a release, a dependency update, the same words."""
    if not conventions.history or conventions.style == "plain":
        return ()
    titles = conventions.history.worded_like(subject)
    for routine in (is_release, is_dependency_update):
        # One package's last update says less than all the updates do.
        if len(titles) < 2 and routine(subject):
            titles = [p.title for p in conventions.history.precedents if routine(p.title.subject)]
    return [title for title in titles if title.style == conventions.style][:30]


def _neighbours(change: Change, conventions: Conventions) -> Sequence[Title]:
    if not conventions.history or conventions.style == "plain":
        return ()
    titles = conventions.history.touching([file.path for file in change.files])
    return [title for title in titles if title.style == conventions.style]
