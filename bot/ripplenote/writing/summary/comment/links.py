"""Addresses of lines and files on the repository's site."""

from collections import defaultdict
from urllib.parse import quote

from ripplenote import markdown
from ripplenote.analysis.change import MODULE, Change, name_of, path_of
from ripplenote.writing.summary.wording import clip


class Links:
    """With no `web_url`, everything is rendered the same but unlinked."""

    def __init__(self, change: Change, web_url: str | None) -> None:
        self._change = change
        self._web_url = web_url.rstrip("/") if web_url else None
        self._lines = {found.id: found.line for found in change.impact}
        self._lines |= {found.id: found.line for found in change.entry_points}
        self._lines |= {found.id: found.line for found in change.symbols}
        self._removed = {symbol.id for symbol in change.symbols if symbol.change == "removed"}
        self._removed |= {file.path for file in change.files if file.status == "removed"}
        self._meanings: dict[str, set[str]] = defaultdict(set)
        for symbol in change.symbols:
            self._meanings[name_of(symbol.id)].add(symbol.id)
        for file in change.files:
            parts = file.path.split("/")
            for start in range(len(parts)):
                self._meanings["/".join(parts[start:])].add(file.path)

    def text(self, value: str, limit: int = 1200) -> str:
        """Plain text as Markdown. A code span that names one changed thing links to it."""
        return markdown.text(clip(value, limit), self._url_of_name)

    def symbol(self, symbol: str, label: str = "") -> str:
        if not label and name_of(symbol) == MODULE:
            return f"the top level of {self.symbol(symbol, path_of(symbol))}"
        name = markdown.code(clip(label or name_of(symbol), 120))
        return markdown.link(name, self._url_of(symbol))

    def line(self, path: str, line: int) -> str:
        label = markdown.code(f"{clip(path, 200)}:{line}")
        return markdown.link(label, self._url(self._change.head, path, line))

    def _url_of_name(self, name: str) -> str | None:
        meanings = self._meanings.get(name.removesuffix("()"), set())
        return self._url_of(next(iter(meanings))) if len(meanings) == 1 else None

    def _url_of(self, target: str) -> str | None:
        rev = self._change.base if target in self._removed else self._change.head
        if target in self._lines:
            return self._url(rev, path_of(target), self._lines[target])
        return None if "::" in target else self._url(rev, target)

    def _url(self, rev: str, path: str, line: int = 0) -> str | None:
        if not self._web_url or len(path) > 300:
            return None
        encoded = quote(path, errors="surrogateescape")
        return f"{self._web_url}/blob/{rev}/{encoded}" + (f"#L{line}" if line else "")
