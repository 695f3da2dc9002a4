"""CODEOWNERS, by GitHub's rules."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ripplenote.regex import Regex
from ripplenote.text import ReadFile, decode

PATHS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_OWNER = Regex(r"@[\w-]+(/[\w.-]+)?|[\w.+-]+@[\w.-]+")
_WORD = Regex(r"(?:\\.|\S)+")


class CodeOwners:
    def __init__(self, read: ReadFile, warnings: list[str]) -> None:
        self._rules: list[tuple[str, tuple[str, ...]]] = []
        path, data = next(((p, d) for p in PATHS if (d := read(p)) is not None), ("", b""))
        skipped = []
        for number, line in enumerate(decode(data).split("\n") if data else (), start=1):
            pattern, *rest = _WORD.findall(re.split(r"(?:^|\s)#", line)[0]) or [""]
            owners = tuple(filter(None, (word for item in rest for word in item.split(","))))
            if pattern.startswith(("!", "[", "^[")) or not all(map(_OWNER.fullmatch, owners)):
                skipped.append(number)
            elif pattern:
                self._rules.append((pattern, owners))
        if skipped:
            more = f", nor are {len(skipped) - 1} more" if skipped[1:] else ""
            warnings.append(
                f"Line {skipped[0]} of `{path}` is not a path and its owners{more}; it was skipped."
            )

    def of(self, paths: Iterable[str]) -> tuple[str, ...]:
        """The owners of any of `paths`. For each, the last rule that matches decides."""
        rules = [(_compile(pattern), owners) for pattern, owners in reversed(self._rules)]
        found = (next((o for rule, o in rules if rule.match(path)), ()) for path in paths)
        return tuple(dict.fromkeys(owner for owners in found for owner in owners))


@lru_cache(maxsize=4096)
def _compile(pattern: str) -> re.Pattern[str]:
    """Close to gitignore, but brackets are plain text and `docs/*` leaves out subfolders."""
    body = pattern.strip("/")
    if not body:
        return re.compile("")
    parts = map(_translate, re.findall(r"(?:\*\*/)+|\*+|\\.|.", body))
    start = "" if "/" in pattern.rstrip("/") else "(?:.*/)?"
    end = "/" if pattern.endswith("/") else "$" if pattern.endswith("/*") else "(?:/|$)"
    return re.compile(start + "".join(parts) + end)


def _translate(token: str) -> str:
    if token.startswith("**"):
        return "(?:.*/)?" if token.endswith("/") else ".*"
    return {"*": "[^/]*", "?": "[^/]"}.get(token) or re.escape(token[-1])
