"""Checks a model's text against what it was given, and takes out what it made up.

A sentence that holds an unknown name, path, issue number, closing keyword, mention or address
goes whole: with the name alone cut out, the rest would still make its claim. Only where it stands
in a closing "such as" does the sentence stay, without that example.
"""

import builtins
import keyword
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from ripplenote.markup.markdown import CODE_SPAN, sub_outside_code
from ripplenote.markup.references import CLOSING_KEYWORD
from ripplenote.records import record
from ripplenote.regex import Regex
from ripplenote.text import printable
from ripplenote.writing.examples import without_closing_example, without_examples
from ripplenote.writing.sentences import sentences

_WORD = Regex(r"[A-Za-z_]\w*", re.ASCII)
_PATH_LIKE = Regex(r"[\w./-]+")
_FILE = Regex(
    r"[\w./-]*\w\.(?:pyi?|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|cpp|[ch]|sh|sql|md|rst|txt|"
    r"toml|ya?ml|json|ini|cfg|lock|html|css|vue|xml)"
)
_HASH = Regex(r"(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40}")  # GitHub links it to a commit.
_URL = Regex(r"(?:\b[a-z][a-z0-9+]{1,15}://|\bwww\.|\bmailto:)[^\s<>`\"')\]]+", re.I)
_EMAIL = Regex(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[A-Za-z][\w.-]*\w", re.ASCII)
_MENTION = Regex(r"(?<![A-Za-z0-9])@[A-Za-z0-9][\w/-]*", re.ASCII)
_NUMBER = r"(?:(?<![\w.-])[\w.-]+/[\w.-]+)?#\d+|\bGH-\d+"
_REFERENCE = Regex(rf"{_NUMBER}|\b(?:issue|PR|pull request) \d+\b", re.I)
_NUMBER_FORM = Regex(r"[^\w\s]+#\d+[^\w\s]*")
_CLOSING = Regex(rf"\b{CLOSING_KEYWORD}\b[:\s]*({_NUMBER}|https?://\S+/\d+)", re.I)
_TRACKER_KEY = Regex(r"\b(?!(?:UTF|SHA|ISO|AES|RSA|RFC|PEP|HTTP|TLS|GH)-)[A-Z]{2,10}-\d[\d-]*\b")
_IMAGE = Regex(r"!\[[^\]\n]*\](?:\(([^)\n]*)\)|\[[^\]\n]*\])")
_LINK = Regex(r"(?<![\w\]])\[([^\]\n]*)\]\(([^)\n]*)\)")
_HTML = Regex(r"<!--.*?-->|</?(?:a|img|picture|source|video|script|iframe)\b[^>]*>", re.I)
_CODE_NAME = Regex(r"\w_\w|^_\w|[a-z][A-Z][a-z]|[A-Z]{2}[a-z]{2}")
_DOTTED = Regex(r"[A-Za-z_]\w+(?:\.[A-Za-z_]\w+)+", re.ASCII)
_BULLET = Regex(r"\s*(?:[-*+]|\d+[.)])\s+")
_EVERYDAY = frozenset(
    (
        *dir(builtins),
        *keyword.kwlist,
        *("true", "false", "null", "nil", "undefined", "self"),
        *("GitHub", "GitLab", "JavaScript", "TypeScript", "PostgreSQL", "SQLite", "OAuth"),
        *("OpenAPI", "WebSocket", "WebSockets", "PowerShell", "Node.js", "CPython"),
        *("reStructuredText", "AsciiDoc", "CommonMark", "LaTeX", "JSDoc", "WebAssembly", "PyPy"),
    )
)


@record
class Checked:
    text: str
    removed: tuple[str, ...] = ()  # What was unknown. It is invented, so never publish it.


@record
class Known:
    """What a model's text may name."""

    words: frozenset[str]
    paths: frozenset[str]
    folders: frozenset[str]  # The top ones, of the files in `paths`.
    references: frozenset[str]  # Issue numbers, closing keywords, mentions and addresses.
    is_in_repo: Callable[[str], bool]
    is_markdown: bool = False  # Where the text goes, a number in a code span links to nothing.

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        is_in_repo: Callable[[str], bool] | None = None,
        *,
        code: Iterable[str] = (),
    ) -> "Known":
        """`texts` vouch for all that they hold; `code` only for names and paths.

        `is_in_repo` is asked about each name or path that neither holds.
        """
        said = "\n".join(texts)
        everything = "\n".join([said, *code])
        tokens = {token.strip("./") for token in _PATH_LIKE.findall(everything)}
        return cls(
            words=frozenset(_WORD.findall(everything))
            | frozenset(_TRACKER_KEY.findall(everything)),
            paths=frozenset(part for token in tokens for part in _subpaths(token)),
            folders=frozenset(t.partition("/")[0] for t in tokens if _FILE.fullmatch(t)),
            references=frozenset(key for key, _ in _references(said)),
            is_in_repo=cache(is_in_repo or (lambda name: False)),
        )

    def has_word(self, word: str) -> bool:
        return word in self.words or word in _EVERYDAY or self.is_in_repo(word)

    def has_path(self, path: str) -> bool:
        is_address, path = path.startswith("/"), path.strip("./")
        # A route is often written without its format: `/api/items` serves `/api/items.json`.
        route, ending = posixpath.splitext(path)
        if is_address and ending and {route, posixpath.basename(path)} <= self.paths:
            return True
        return path in self.paths or path in _EVERYDAY or self.is_in_repo(path)


def check_text(text: str, known: Known) -> Checked:
    removed: list[str] = []
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", printable(text)):
        kept = [_check_item(item, known, removed) for item in _items(paragraph)]
        if any(kept):
            paragraphs.append("\n".join(filter(None, kept)))
    return Checked("\n\n".join(paragraphs), tuple(dict.fromkeys(removed)))


def _items(paragraph: str) -> list[str]:
    """Each list item, or the whole paragraph, on one line."""
    items: list[str] = []
    for line in paragraph.strip().split("\n"):
        if items and not _BULLET.match(line):
            items[-1] += " " + line.strip()
        else:
            items.append(line.rstrip())
    return items


def _check_item(item: str, known: Known, removed: list[str]) -> str:
    def unlink(url: str, whole: str, rest: str) -> str:
        if _address(url) in known.references:
            return whole
        removed.append(url)
        return rest

    bullet = found.group() if (found := _BULLET.match(item)) else ""
    text = sub_outside_code(_IMAGE, lambda m: unlink(m[1] or m[0], m[0], ""), item[len(bullet) :])
    text = sub_outside_code(_LINK, lambda m: unlink(m[2], m[0], m[1]), text)
    text = sub_outside_code(_HTML, lambda m: unlink(m[0], "", ""), text)
    kept = []
    for sentence in sentences(text):
        unknown = list(_unknown(sentence, known))
        removed += unknown
        if not unknown:
            kept.append(sentence)
        elif not any(_unknown(claim := without_closing_example(sentence), known)):
            kept.append(claim)
    result = " ".join(" ".join(kept).split())
    # Two harmless halves can meet as a closing keyword once what stood between them is gone.
    if joined := [m[0] for m in _CLOSING.finditer(result) if _closes(m) not in known.references]:
        removed += joined
        return ""
    return bullet + result if result else ""


def _unknown(sentence: str, known: Known) -> Iterator[str]:
    sentence = without_examples(sentence)
    if known.is_markdown:  # `(#123)` shows how a number is written, and cites nothing.
        sentence = CODE_SPAN.sub(lambda m: " " if _NUMBER_FORM.fullmatch(m[2]) else m[0], sentence)
    prose = CODE_SPAN.sub(" ", sentence)
    for key, shown in _references(sentence):
        is_decorator = key.startswith("@") and shown not in prose
        if key not in known.references and not is_decorator:
            yield shown
    yield from (key for key in _TRACKER_KEY.findall(sentence) if not known.has_word(key))
    for span in CODE_SPAN.finditer(sentence):
        yield from _unknown_names(span[2], known, is_code=True)
    yield from _unknown_names(prose, known, is_code=False)


def _unknown_names(text: str, known: Known, *, is_code: bool) -> Iterator[str]:
    text = _MENTION.sub(lambda m: m[0] if is_code else " ", _EMAIL.sub(" ", _URL.sub(" ", text)))
    for match in re.finditer(r"[\w./-]+", text, re.ASCII):
        token = match.group().rstrip(".")
        if _is_path(token, known) or _HASH.fullmatch(token):
            if not known.has_path(token):
                yield token
            continue
        called = text[match.end() : match.end() + 2] == "()"
        is_name = is_code or called or _DOTTED.fullmatch(token)
        words = [word for word in _WORD.findall(token) if is_name or _CODE_NAME.search(word)]
        if not all(map(known.has_word, words)):
            yield token


def _is_path(token: str, known: Known) -> bool:
    """`read/write` is none: with no ending, a path must start at a folder that is known."""
    first, slash, rest = token.strip("./").partition("/")
    is_folder = bool(first) and token.endswith("/")
    is_nested = slash and (first in known.folders or re.search(r"\w\.[a-z]\w*$", rest))
    return bool(_FILE.fullmatch(token) or is_folder or is_nested)


def _references(text: str) -> Iterator[tuple[str, str]]:
    """Each reference in a form that compares, and as it was written."""
    yield from ((_closes(match), match.group()) for match in _CLOSING.finditer(text))
    yield from ((_address(url), url) for url in _URL.findall(text))
    for url in _URL.findall(text):
        if linked := re.search(r"/([^/]+/[^/]+)/(?:issues|pull)/(\d+)", url):
            yield f"#{linked[2]}", url
            yield f"{linked[1].lower()}#{linked[2]}", url
    text = _URL.sub(" ", text)
    yield from ((_number(found), found) for found in _REFERENCE.findall(text))
    yield from ((found.lower(), found) for found in _MENTION.findall(text) + _EMAIL.findall(text))


def _closes(match: re.Match[str]) -> str:
    return f"closes {_number(match[1])}"


def _number(reference: str) -> str:
    return re.sub(r"^(?:gh-|[a-z ]+ )", "#", reference.lower())


def _address(url: str) -> str:
    return url.strip().rstrip(".,;:!?/")


def _subpaths(token: str) -> Iterator[str]:
    parts = token.split("/")[-12:]
    for start in range(len(parts)):
        yield from ("/".join(parts[start:end]) for end in range(start + 1, len(parts) + 1))
