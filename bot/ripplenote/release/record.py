"""What a pull request's comment remembers for the release notes, as a hidden HTML comment."""

import base64
import json
from dataclasses import asdict

from ripplenote.intent.titles import TYPES
from ripplenote.records import record
from ripplenote.regex import Regex
from ripplenote.release.worded_break import WordedBreak

FORMAT_VERSION = 1
MAX_TEXT = 300
MAX_ITEMS = 10

# Base64, so that no title can close the HTML comment.
_RECORD = Regex(r"<!-- ripplenote:record (\d+) ([A-Za-z0-9+/=]*) -->")


@record
class Record:
    head: str  # The commit and the title that it was made for.
    title: str
    line: str  # The change in one line, for users.
    type: str
    breaks: tuple[WordedBreak, ...] = ()
    areas: tuple[str, ...] = ()
    declared_break: bool = False

    def describes(self, head: str, title: str) -> bool:
        return self.head == head and self.title == title[:MAX_TEXT]


def encode_record(record: Record) -> str:
    """Put the result after all other text of the comment: the last record is the one read."""
    fields = {
        "head": record.head,
        "title": record.title[:MAX_TEXT],
        "line": record.line[:MAX_TEXT],
        "type": record.type,
        "breaks": [
            {key: text[:MAX_TEXT] for key, text in asdict(item).items()}
            for item in record.breaks[:MAX_ITEMS]
        ],
        "areas": [area[:MAX_TEXT] for area in record.areas[:MAX_ITEMS]],
        "declared_break": record.declared_break,
    }
    payload = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    encoded = base64.b64encode(payload.encode(errors="replace")).decode()
    return f"<!-- ripplenote:record {FORMAT_VERSION} {encoded} -->"


def decode_record(comment_body: str) -> Record | None:
    """None for a missing, damaged or newer record: people with write access can edit it."""
    found = _RECORD.findall(comment_body)
    if not found or found[-1][0] != str(FORMAT_VERSION):
        return None
    try:
        fields = json.loads(base64.b64decode(found[-1][1], validate=True))
        record = Record(
            head=_text(fields["head"]),
            title=_text(fields["title"]),
            line=_text(fields["line"]),
            type=_text(fields["type"]),
            breaks=tuple(
                WordedBreak(*(_text(item[key]) for key in ("id", "reason", "advice", "name")))
                for item in _items(fields["breaks"])
            ),
            areas=tuple(map(_text, _items(fields["areas"]))),
            declared_break=fields["declared_break"] is True,
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return record if record.type in TYPES else None


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        raise ValueError("not a short text")
    return value


def _items(value: object) -> list[dict[str, object]]:
    if not isinstance(value, list) or len(value) > MAX_ITEMS:
        raise ValueError("not a short list")
    return value
