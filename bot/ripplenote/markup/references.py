"""Finds the issues and tracker tickets that a text names or closes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ripplenote.markup.prose import spoken_text, visible_text
from ripplenote.regex import Regex

CLOSING_KEYWORD = r"(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)"
_ISSUE = r"(?:(?:\b[\w-]{1,39}/[\w.-]{1,100})?#\d+|GH-\d+|https?://[^\s)]{1,200}/(?:issues|pull|discussions)/\d+)\b"
CLOSING = Regex(
    rf"(?<![\w-])({CLOSING_KEYWORD}):? +({_ISSUE})((?:(?:,| and|, and) +{_ISSUE})*)", re.I
)
_BARE_LINK = Regex(rf"[\s*+(<-]*({_ISSUE})(?:[/#]\S*|[.)>]*)\s*")
_LINKING_WORDS = {
    *("this", "pr", "and", "also", "ref", "refs", "references", "see", "related", "to"),
    *("mentioned", "reported", "discussed", "in"),
}
_PRESENT_TENSE = {"clo": "Closes", "fix": "Fixes", "res": "Resolves"}
_NEGATED = Regex(r"(?:\bnot|n['’]t|\bnever|\bpartial(?:ly)?|\bpartly)(?: \w+)? +$", re.I)
_KEY = Regex(r"(?<![A-Za-z0-9.-])([A-Z][A-Z0-9]{1,9})-([1-9]\d{0,6})(?![A-Za-z0-9]|\.\d)")
# Names of standards, licences and hardware have the shape of a tracker key.
_NOT_PROJECTS = Regex(
    r"(?:UTF|UCS|SHA|MD|ISO|IEC|IEEE|RFC|PEP|CVE|CWE|GHSA|AES|RSA|CRC|ECMA|ES|TLS|SSL|HTTP|GPT|GH|PR|"
    r"[AL]?GPL|BSD|MPL|CC|BY|CP|LATIN|WINDOWS|ASCII|UTC|GMT|COVID|BASE|ARM|X|IPV|FIPS|BCP|WIN|"
    r"UUID|INT|FLOAT|PYSEC|RUSTSEC|ISSUE|PATCH|TOP|V|P|Q)\d*"
)


def referenced_numbers(text: str, full_name: str) -> list[int]:
    """Numbers in this repository, those that the text closes first. Templates' hints are not."""
    name = re.escape(full_name)
    prefix = rf"(?:(?<![\w/&])(?:#|GH-|{name}#)|https?://[\w.:-]{{1,100}}/{name}/issues/)"
    pattern = rf"(?P<closing>\b{CLOSING_KEYWORD}:? {{1,3}})?{prefix}(?P<number>[1-9]\d{{0,8}})\b"
    found = re.finditer(pattern, spoken_text(text), re.IGNORECASE | re.ASCII)
    ranked = sorted(found, key=lambda match: not match["closing"])
    return list(dict.fromkeys(int(match["number"]) for match in ranked))


def find_closings(texts: Iterable[str], web_url: str | None = None) -> dict[str, str]:
    """A line such as `Fixes #7` for each issue that the texts close, by issue."""
    kept: dict[str, str] = {}
    for text in texts:
        prose = re.sub(
            r"`[^`\n]*`|^(?:>| *[-*] \[ \]).*",
            "",
            visible_text(text, code=False),
            flags=re.MULTILINE,
        )
        for found in CLOSING.finditer(prose):
            if _NEGATED.search(prose[max(found.start() - 30, 0) : found.start()]):
                continue
            # Of a list, GitHub closes only the first, so the others must not gain a keyword.
            keyword = _PRESENT_TENSE[found[1][:3].lower()]
            kept.setdefault(_issue(found[2], web_url), f"{keyword} {found[2]}")
    return kept


def only_references(text: str) -> bool:
    """Whether a line or a sentence does nothing but close or mention issues."""
    rest, found = re.subn(rf"{_ISSUE}(?:[/#]\S*)?", "", CLOSING.sub("#0", text))
    return bool(found) and set(re.findall(r"\w+", rest.lower())) <= _LINKING_WORDS


def find_mentions(texts: Iterable[str], web_url: str | None = None) -> dict[str, str]:
    """The issues named on lines such as `Refs #7`, by issue."""
    lines = (line for text in texts for line in _without_citations(text, web_url))
    references = (
        line for line in lines if only_references(line) and not re.search(r"[>`]|\[ \]", line)
    )
    names = (name for line in references for name in re.findall(_ISSUE, line))
    return {(issue := _issue(name, web_url)): issue if issue[0] == "#" else name for name in names}


def _without_citations(text: str, web_url: str | None) -> Iterator[str]:
    """The lines, but for a bare link to another project that backs up the sentence above it."""
    follows_prose = False
    for line in visible_text(text, code=False).split("\n"):
        if link := _BARE_LINK.fullmatch(line):
            if follows_prose and not _issue(link[1], web_url).startswith("#"):
                continue
        else:
            words = set(re.findall(r"\w+", line.lower())) - _LINKING_WORDS - {"issue", "issues"}
            follows_prose = bool(words) and not line.startswith("#") and not only_references(line)
        yield line


def _issue(reference: str, web_url: str | None) -> str:
    def short(address: str) -> str:
        return re.sub("/(?:issues|pull)/", "#", re.sub(r"^https?://[^/]+/", "", address.lower()))

    name = re.sub(r"^gh-(?=\d+$)", "#", short(reference))
    return re.sub(rf"^{re.escape(short(web_url))}#", "#", name) if web_url else name


def is_tracker_key(word: str) -> bool:
    found = _KEY.fullmatch(word)
    return found is not None and not _NOT_PROJECTS.fullmatch(found[1])


def find_keys(texts: Iterable[str], projects: Sequence[str] = ()) -> list[str]:
    """Tracker keys such as `ABC-123`, in order. With `projects`, only theirs."""
    known = {project.upper() for project in projects}
    keys = [
        found[0]
        for text in texts
        for found in _KEY.finditer(re.sub(r"`[^`\n]*`|https?://(?!\S*/browse/)\S+", "", text))
        if (found[1] in known if known else not _NOT_PROJECTS.fullmatch(found[1]))
    ]
    return list(dict.fromkeys(keys))
