"""Addresses of lines and files on the repository's site."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ripplenote.analysis.change import Change, Conflict, DroppedTest, Landmark, name_of, path_of
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.roles import is_code
from ripplenote.analysis.symbols.pairing import title_of
from ripplenote.markup import markdown
from ripplenote.markup.site import Host, Site
from ripplenote.regex import Regex
from ripplenote.writing.contracts.sentences import plain_name
from ripplenote.writing.summary.ranking import is_nameless
from ripplenote.writing.wording import clip

_LONG_PATH = 30
# An attribute, a keyword argument or an imported package.
_OTHER_USE = Regex(r"\b(?:self|this)\.(\w+)|\b(\w+)=(?!=)|^.\s*import (\w+)(?:$|\.| as |  #)")


class Links:
    """With no `web_url`, everything is rendered the same but unlinked."""

    def __init__(self, change: Change, web_url: str | None, host: Host = "github") -> None:
        self._change = change
        self._site = Site(web_url.rstrip("/"), host) if web_url else None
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
        self._unsure = set(_doubtful_names(change)) if web_url else set()

    def text(self, value: str, limit: int = 1200) -> str:
        """Plain text as Markdown. A code span that names one changed thing links to it."""
        shortened = markdown.CODE_SPAN.sub(self._shorten, clip(value, limit))
        return markdown.text(shortened, self._url_of_name)

    def phrase(self, value: str) -> str:
        """Words about a finding. Their code is values and conditions, so nothing is linked."""
        return markdown.text(clip(value, 500))

    def symbol(self, symbol: str, label: str = "") -> str:
        name = markdown.code(clip(label or _label(symbol), 120))
        return markdown.link(name, self._url_of(symbol))

    def symbols(self, symbols: Sequence[str]) -> list[str]:
        """Those that share a name are told apart by their files."""
        paths: dict[str, set[str]] = defaultdict(set)
        for symbol in symbols:
            paths[_label(symbol)].add(path_of(symbol))
        return [
            self._among(symbol, namesakes)
            if len(namesakes := paths[_label(symbol)]) > 1
            else self.symbol(symbol)
            for symbol in symbols
        ]

    def has_twin(self, symbol: str) -> bool:
        """Whether something else that changed goes by the same name."""
        return bool(self._meanings.get(name_of(symbol), set()) - {symbol})

    def _among(self, symbol: str, paths: Collection[str]) -> str:
        end = _telling_end(path_of(symbol), paths)
        if is_nameless(symbol):
            return self.symbol(symbol, end)
        return f"{self.symbol(symbol)} in {markdown.code(end)}"

    def line(self, path: str, line: int, *, at_base: bool = False) -> str:
        return self._link(markdown.code(f"{clip(path, 200)}:{line}"), path, line, at_base=at_base)

    def file(self, path: str, label: str) -> str:
        return self._link(label, path, 0)

    def file_of(self, symbol: str) -> str:
        short = _short_path(symbol)
        is_shared = self._meanings.get(short, set()) - {path_of(symbol)}
        return markdown.code(clip(path_of(symbol), 120) if is_shared else short)

    def test(self, test: str, line: int, *, path: str = "") -> str:
        name = markdown.code(clip(title_of_test(test), 70))
        return self._link(name, path or path_of(test), line)

    def dropped_test(self, found: DroppedTest) -> str:
        whole = name_of(found.test).replace("·", ".")
        name = clip(whole, 140) if found.has_namesake else clip(title_of_test(found.test), 70)
        is_gone = found.how == "removed"
        return self._link(markdown.code(name), path_of(found.test), found.line, at_base=is_gone)

    def landmark(self, found: Landmark) -> str:
        name = self._link(markdown.code(clip(found.label, 120)), path_of(found.id), found.line)
        # Beside a changed namesake, it would seem to reach itself.
        is_twin = found.kind in ("export", "subclass") and self._meanings.get(found.label)
        return f"{name} in {self.file_of(found.id)}" if is_twin else name

    def contract(self, found: Contract) -> str:
        name = markdown.text(found.name) if found.kind == "runtime" else plain_name(found)
        return self._link(name, found.path, found.line, at_base=found.change == "removed")

    def conflict(self, found: Conflict) -> str:
        tip = self._change.base_tip
        rev = tip.commit if tip and found.side == "base" else self._change.head
        label = markdown.code(f"{clip(found.path, 200)}:{found.line}")
        return markdown.link(label, self._url(rev, found.path, found.line))

    def _link(self, label: str, path: str, line: int, *, at_base: bool = False) -> str:
        rev = self._change.base if at_base else self._change.head
        return markdown.link(label, self._url(rev, path, line))

    def _shorten(self, span: re.Match[str]) -> str:
        """A long path goes by its last two parts, where its link holds the whole."""
        path, end = span[2], "/".join(span[2].split("/")[-2:])
        is_clear = self._meanings.get(end) == {path} and self._url_of_name(end)
        return markdown.code(end) if len(path) > _LONG_PATH and is_clear else span[0]

    def _url_of_name(self, name: str) -> str | None:
        name = name.removesuffix("()")
        meanings = self._meanings.get(name, set())
        is_sure = len(meanings) == 1 and name not in self._unsure
        return self._url_of(next(iter(meanings))) if is_sure else None

    def _url_of(self, target: str) -> str | None:
        rev = self._change.base if target in self._removed else self._change.head
        if target in self._lines:
            return self._url(rev, path_of(target), self._lines[target])
        return None if "::" in target else self._url(rev, target)

    def _url(self, rev: str, path: str, line: int = 0) -> str | None:
        return self._site.file(rev, path, line) if self._site and len(path) <= 300 else None


def _doubtful_names(change: Change) -> Iterator[str]:
    """Those that may as well mean something else than the changed thing that bears them."""
    changed = {symbol.id for symbol in change.symbols}
    yield from (name_of(found.id) for found in change.impact if found.id not in changed)
    yield from (found.name for found in change.dependencies)
    for file in change.files:
        *folders, name = file.path.split("/")
        yield from folders
        if folders and not is_code(name):  # Such as `.gitignore`: a kind of file.
            yield name
        lines = (line for hunk in file.hunks for line in hunk.lines if file.language)
        yield from ("".join(use) for line in lines for use in _OTHER_USE.findall(line))
    # The variables and fixtures of tests are named after what they stand in for.
    test_files = {file.path for file in change.files if file.role == "test"}
    for symbol in change.symbols:
        is_test = symbol.kind == "test" or name_of(symbol.id).lower().startswith("test")
        if path_of(symbol.id) in test_files and not is_test:
            yield name_of(symbol.id)


def _label(symbol: str) -> str:
    return _short_path(symbol) if is_nameless(symbol) else name_of(symbol)


def _short_path(symbol: str) -> str:
    return clip("/".join(path_of(symbol).split("/")[-2:]), 120)


def _telling_end(path: str, paths: Collection[str]) -> str:
    """The shortest end of `path` that none of the other `paths` has."""
    parts = path.split("/")
    ends = ("/".join(parts[start:]) for start in reversed(range(len(parts))))
    telling = (e for e in ends if sum(f"/{other}".endswith(f"/{e}") for other in paths) == 1)
    return clip(next(telling, path), 120)


def title_of_test(test: str) -> str:
    """Without its class or suite. In an id, a raised dot stands for one in a test's title."""
    return title_of(test).replace("·", ".")
