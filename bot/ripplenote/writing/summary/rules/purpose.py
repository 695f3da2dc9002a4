"""Finds a change's purpose where its author wrote it down outside the description."""

import re
from collections.abc import Iterator
from itertools import groupby

from ripplenote.analysis.change import Change, FileChange
from ripplenote.markup.markdown import mask_code
from ripplenote.regex import Regex
from ripplenote.secrets import redact
from ripplenote.writing.sentences import sentences
from ripplenote.writing.summary.rules.markup import plain
from ripplenote.writing.wording import clip, sentence

_BULLET = Regex(r" {0,3}[-*+]\s+(?=\S)")
VERSION_NOTE = Regex(r"(\s*)\.\. (?:version-?changed|deprecated)::")
_CLAUSE_END = Regex(r"; |, (?:and|so|but|which|while) ")
_POINTS_ON = Regex(r"(?i)\bthe following\b[^:]*$")
_THANKS = Regex(r"(?:Many thanks|Thanks?|Contributed by|Reported by|Patch by)\b")
_CITES_A_COMMIT = Regex(r"(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b")
_FILLERS = frozenset(("the", "and", "for", "with", "that", "this", "are", "now"))
_LIMIT = 280


def changelog_entries(change: Change) -> list[str]:
    """The entries that the change adds to changelogs and news fragments."""
    files = [file for file in change.files if file.role == "changelog"]
    # A release turns the fragments of earlier changes into entries, or writes them from commits.
    if any(file.status == "removed" for file in files):
        return []
    entries = list(dict.fromkeys(entry for file in files for entry in new_entries(file)))
    return [] if any(map(_CITES_A_COMMIT.match, entries)) else entries


def new_entries(file: FileChange) -> list[str]:
    entries = list(_bullets(file, "+"))
    is_hidden = file.path.rpartition("/")[2].startswith(".")  # It only keeps the folder in git.
    if not entries and file.status == "added" and not is_hidden:
        text = "\n".join(line[1:] for hunk in file.hunks for line in hunk.lines)
        text = re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S).strip()
        entries = [] if text.startswith("#") else [text.partition("\n\n")[0]]
    # An entry that was moved or reworded describes some earlier change.
    old = " ".join(line for hunk in file.hunks for line in hunk.lines if line[:1] == "-")
    old_words = _words(old)
    # So does one that was only lengthened.
    starts = tuple(text for text in map(plain, _bullets(file, "-")) if len(text.split()) > 4)
    texts = filter(None, (plain(_without_lead_in(entry)) for entry in entries[:200]))
    fresh = (t for t in texts if not _mostly_in(t, old_words, 0.5) and not t.startswith(starts))
    return [text for text in map(brief, fresh) if not _POINTS_ON.search(text)]


def _without_lead_in(entry: str) -> str:
    """A closing sentence that introduces a list means little without the list."""
    *whole, _ = sentences(entry) or [""]
    return " ".join(whole) if whole and entry.rstrip().endswith(":") else entry


def version_notes(change: Change) -> list[str]:
    """The text of new `versionchanged` and `deprecated` notes in docstrings."""
    notes = []
    for file in change.files:
        for block in _runs(file, "+") if file.role == "source" and file.status != "added" else ():
            for index, line in enumerate(block):
                if found := VERSION_NOTE.match(line):
                    notes.append(_indented_text(block[index + 1 :], len(found[1])))
    return list(dict.fromkeys(brief(text) for note in notes if (text := plain(note))))


def brief(text: str) -> str:
    """The first sentences of `text`, as many as read at a glance."""
    first, *rest = sentences(redact(text)) or [""]
    if rest and not _THANKS.match(rest[0]) and len(first) + len(rest[0]) < _LIMIT * 5 // 6:
        first = f"{first} {rest[0]}"
    if len(first) > _LIMIT:
        # A whole clause reads better than a longer stump.
        masked = mask_code(first)[:_LIMIT]
        ends = [end.start() for end in _CLAUSE_END.finditer(masked) if end.start() > 60]
        first = first[: ends[-1]] if ends else first
    return sentence(clip(first, _LIMIT))


def repeats(text: str, other: str) -> bool:
    """Whether a reader of `other` would learn next to nothing from `text`."""
    return _mostly_in(text, _words(other), 0.75)


def nearest_first(entries: list[str], said: str) -> list[str]:
    """Order `entries` by how many words they share with what the author said."""
    known = _words(said)
    return sorted(entries, key=lambda entry: -len(_words(entry) & known))


def _mostly_in(text: str, known: set[str], share: float) -> bool:
    words = _words(text)
    return len(words & known) >= share * len(words)


def _words(text: str) -> set[str]:
    # Five letters are enough of a stem to match "validate" with "validation".
    words = re.findall(r"[^\W_]{3,}", text.lower())
    return {word[:5].rstrip("s") for word in words if word not in _FILLERS}


def _runs(file: FileChange, sign: str) -> Iterator[list[str]]:
    for hunk in file.hunks:
        for mark, lines in groupby(hunk.lines, key=lambda line: line[:1]):
            if mark == sign:
                yield [line[1:] for line in lines]


def _bullets(file: FileChange, sign: str) -> Iterator[str]:
    for block in _runs(file, sign):
        margin = 3
        for index, line in enumerate(block):
            indent = len(line) - len(line.lstrip())
            if (bullet := _BULLET.match(line)) and indent <= margin:
                margin = indent
                rest = _indented_text(block[index + 1 : index + 20], indent)
                yield f"{line[bullet.end() :]} {rest}"


def _indented_text(lines: list[str], margin: int) -> str:
    """The paragraph at the start of `lines` that is indented past `margin`."""
    taken = []
    for line in lines:
        if (
            len(line) - len(line.lstrip()) <= margin
            or not line.strip()
            or _BULLET.match(line.lstrip())
        ):
            break
        taken.append(line.strip())
    return " ".join(taken)
