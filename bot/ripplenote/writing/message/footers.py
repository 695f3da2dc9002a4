"""Finds the trailers, closing references and tracker keys that a message must keep."""

import re
from collections.abc import Iterable, Sequence

from ripplenote.analysis.change import Change
from ripplenote.analysis.intent.prose import visible_text
from ripplenote.github.references import CLOSING_KEYWORD
from ripplenote.writing.proposal import Proposal

_TRAILER = re.compile(
    r"((?:[a-z]+-)+(?:by|to|on|with|id)|cc|refs?|references|see-also|link|bug|pr-url|release-as|"
    r"changelog|cve): +(\S.*)",
    re.IGNORECASE,
)
_CUSTOM_TRAILER = re.compile(r"(?!BREAKING)([A-Z][A-Za-z]*(?:-[A-Za-z]+)+): +(\S.*)")
_ISSUE = r"(?:(?:\b[\w-]{1,39}/[\w.-]{1,100})?#\d+|GH-\d+|https?://[^\s)]{1,200}/(?:issues|pull|discussions)/\d+)\b"
CLOSING = re.compile(
    rf"(?<![\w-])({CLOSING_KEYWORD}):? +({_ISSUE})((?:(?:,| and|, and) +{_ISSUE})*)", re.I
)
_LINKING_WORDS = {"this", "pr", "and", "also", "ref", "refs", "references", "see", "related", "to"}
_PRESENT_TENSE = {"clo": "Closes", "fix": "Fixes", "res": "Resolves"}
_NEGATED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bpartial(?:ly)?|\bpartly)(?: \w+)? +$", re.I)
_KEY = re.compile(r"(?<![A-Za-z0-9.-])([A-Z][A-Z0-9]{1,9})-([1-9]\d{0,6})(?![A-Za-z0-9]|\.\d)")
# Names of standards, licences and hardware have the shape of a tracker key.
_NOT_PROJECTS = re.compile(
    r"(?:UTF|UCS|SHA|MD|ISO|IEC|IEEE|RFC|PEP|CVE|CWE|GHSA|AES|RSA|CRC|ECMA|ES|TLS|SSL|HTTP|GPT|GH|PR|"
    r"[AL]?GPL|BSD|MPL|CC|BY|CP|LATIN|WINDOWS|ASCII|UTC|GMT|COVID|BASE|ARM|X|IPV|FIPS|BCP|WIN|"
    r"UUID|INT|FLOAT|PYSEC|RUSTSEC|ISSUE|PATCH|TOP|V|P|Q)\d*"
)


def split_trailers(text: str) -> tuple[str, list[str]]:
    """The text without its trailers, and those. Squashed commits leave some in the middle."""
    lines = text.strip().split("\n")
    last_paragraph = max((index for index, line in enumerate(lines) if not line), default=-1)
    prose, trailers = [], []
    for index, line in enumerate(lines):
        found = _TRAILER.fullmatch(line.strip())
        if not found and index > last_paragraph:
            found = _CUSTOM_TRAILER.fullmatch(line.strip())
        if found:
            trailers.append(f"{found[1]}: {found[2]}")
        else:
            prose.append(line)
    return "\n".join(prose).strip(), trailers


def find_trailers(texts: Iterable[str]) -> list[str]:
    """Each trailer once. One address is one person, however the name is spelt."""
    kept: dict[tuple[str, str], str] = {}
    for text in texts:
        for trailer in split_trailers(visible_text(text, code=False))[1]:
            if only_references(trailer):
                continue
            name, _, value = trailer.lower().partition(": ")
            address = re.search(r"<([^<>]+)>", value)
            identity = "" if name == "change-id" else address[1] if address else value
            kept.setdefault((name, identity), trailer)
    return list(kept.values())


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
    lines = (line for text in texts for line in visible_text(text, code=False).split("\n"))
    references = (
        line for line in lines if only_references(line) and not re.search(r"[>`]|\[ \]", line)
    )
    names = (name for line in references for name in re.findall(_ISSUE, line))
    return {(issue := _issue(name, web_url)): issue if issue[0] == "#" else name for name in names}


def _issue(reference: str, web_url: str | None) -> str:
    def short(address: str) -> str:
        return re.sub("/(?:issues|pull)/", "#", re.sub(r"^https?://[^/]+/", "", address.lower()))

    name = re.sub(r"^gh-(?=\d+$)", "#", short(reference))
    return re.sub(rf"^{re.escape(short(web_url))}#", "#", name) if web_url else name


def is_tracker_key(word: str) -> bool:
    found = _KEY.fullmatch(word)
    return found is not None and not _NOT_PROJECTS.fullmatch(found[1])


def find_keys(proposal: Proposal, change: Change, projects: Sequence[str] = ()) -> list[str]:
    """Tracker keys such as `ABC-123`, those of the title and the branch first."""
    known = {project.upper() for project in projects}
    texts = [
        proposal.title,
        proposal.branch.upper() if known else proposal.branch,
        visible_text(proposal.body, code=False),
        *(commit.message for commit in change.commits),
    ]
    keys = [
        found[0]
        for text in texts
        for found in _KEY.finditer(re.sub(r"`[^`\n]*`|https?://(?!\S*/browse/)\S+", "", text))
        if (found[1] in known if known else not _NOT_PROJECTS.fullmatch(found[1]))
    ]
    return list(dict.fromkeys(keys))
