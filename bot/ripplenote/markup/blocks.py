"""Finds the code blocks and headings of a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from ripplenote.records import record
from ripplenote.regex import Regex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LINE_END = Regex(r"\r\n|\r|\n")
_MAY_HOLD_CODE = Regex(r"```|~~~| {4}|\t")
_STAND_IN = Regex("\x02(\\d+)\x03")
_FRONT_MATTER = Regex(r"---\n[\w-]+:.*?\n---$", re.MULTILINE | re.DOTALL)
_RULE = Regex(r"([=\-~^*#+\"'`:._])\1{2,}[ \t]*")
_MAY_MARK_A_HEADING = Regex(r" {0,3}(?:#|[=-]+\s*$)")
_ITEM = Regex(r"[-*+] {1,3}[^\s*+-]")
_IN_AN_ITEM = Regex(r" +[\w`(\[]|  [-*+] +\w")
_BOLD_LINE = Regex(r"\s*\*\*([^*]+)\*\*:?\s*")
_FEW_WORDS = Regex(r"[\w*/&-]+(?: [\w*/&-]+){0,3}:?")
BOLD_RANK = 7


@record
class Code:
    source: str  # As written, with its fence or its indent.
    content: str
    language: str


@record
class Heading:
    start: int  # Its first line, from 0, and the one after its last.
    end: int
    title: str
    rank: int  # 1 for the highest.
    mark: str  # `##`, the character that underlines it, or a form such as `{}:`.
    underlined: bool = False
    overlined: bool = False

    @property
    def look(self) -> tuple[str, bool, bool]:
        return self.mark, self.underlined, self.overlined

    def write(self, title: str) -> list[str]:
        if "{}" in self.mark:
            return [self.mark.format(title)]
        if not self.underlined:
            return [f"{self.mark} {title}"]
        rule = self.mark * max(len(title) + sum(east_asian_width(c) in "WF" for c in title), 4)
        return [rule, title, rule] if self.overlined else [title, rule]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock, html_block

    def comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        # People write a fence or a heading right under a tag, and mean it as one.
        is_comment = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
        return is_comment and html_block(state, line, end, silent)

    parser = MarkdownIt().disable("inline")
    parser.block.ruler.at("html_block", comment, {"alt": ["paragraph", "reference", "blockquote"]})
    return parser


def _tokens(lines: Sequence[str]) -> list["Token"]:
    return _parser().parse("\n".join(line.replace("\r", "") for line in lines) + "\n")


def split_code(text: str) -> Iterator[str | Code]:
    """Prose and code blocks in turn, each a run of whole lines."""
    lines, end = LINE_END.split(text), 0
    for token in _tokens(lines) if _MAY_HOLD_CODE.search(text) else ():
        if token.map and token.type in ("fence", "code_block"):
            if token.map[0] > end:
                yield "\n".join(lines[end : token.map[0]])
            source, end = "\n".join(lines[slice(*token.map)]), token.map[1]
            language = re.split(r"\W", token.info.strip(), maxsplit=1)[0]
            yield Code(source, token.content, language)
    if end < len(lines):
        yield "\n".join(lines[end:])


def without_code(text: str, instead: str = "") -> str:
    return "\n".join(part if isinstance(part, str) else instead for part in split_code(text))


def outside_code(text: str, edit: Callable[[str], str]) -> str:
    """Edit a text in which each code block is one opaque line: kept whole, or dropped whole."""
    parts = list(split_code(text.replace("\x02", "")))
    masked = (part if isinstance(part, str) else f"\x02{at}\x03" for at, part in enumerate(parts))
    sources = [part if isinstance(part, str) else part.source for part in parts]
    return _STAND_IN.sub(lambda found: sources[int(found[1])], edit("\n".join(masked)))


def without_front_matter(text: str) -> str:
    """Its lines are left empty, so that the others keep their numbers."""
    found = _FRONT_MATTER.match(text)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown", ".mdx"))


def headings(lines: Sequence[str], *, rst: bool = False) -> list[Heading]:
    """The headings of a page in Markdown or reStructuredText."""
    if rst:
        return _underlined(lines)
    rows = without_front_matter("\n".join(lines)).split("\n")
    if not any(map(_MAY_MARK_A_HEADING.match, rows)):
        return []
    kept = _without_inner_items(rows)
    return [
        replace(each, start=kept[each.start], end=kept[each.end - 1] + 1)
        for each in _headings(_tokens([rows[at] for at in kept]))
    ]


def _without_inner_items(lines: Sequence[str]) -> list[int]:
    """The places of the lines that bear on headings. Most of a changelog is long lists.

    An item that the next one follows is left out, unless it could end a fence or a comment.
    """
    kept: list[int] = []
    item = None  # Where in `kept` the current one starts.
    for at, line in enumerate(lines):
        if "-->" in line or "```" in line or "~~~" in line:
            item = None
        elif _ITEM.match(line):
            item = len(kept) if item is None else item
            del kept[item:]
        elif line and not line.startswith("    ") and not _IN_AN_ITEM.match(line):
            item = None
        kept.append(at)
    return kept


def section_headings(lines: Sequence[str]) -> list[Heading]:
    """The headings of a description, where a line in bold serves as one."""
    if not any(line.lstrip().startswith(("#", "**", "==", "--")) for line in lines):
        return []
    tokens = _tokens(lines)
    paragraphs = (token.map for token in tokens if token.map and token.type == "paragraph_open")
    bold = [
        Heading(at, at + 1, found[1], BOLD_RANK, "**")
        for start, end in paragraphs
        for at in range(start, end)
        if (found := _BOLD_LINE.fullmatch(lines[at]))
    ]
    # People end a sentence with a rule under it, not knowing that this makes a heading.
    meant = [
        each
        for each in _headings(tokens)
        if not each.underlined or each.title.endswith("?") or _FEW_WORDS.fullmatch(each.title)
    ]
    return sorted(bold + meant, key=lambda heading: heading.start)


def _headings(tokens: Sequence["Token"]) -> Iterator[Heading]:
    for at, token in enumerate(tokens):
        if token.map and token.type == "heading_open" and not token.level:
            (start, end), title = token.map, tokens[at + 1].content
            if "\n" not in title:
                yield Heading(start, end, title, int(token.tag[1]), token.markup, end - start > 1)


def _underlined(lines: Sequence[str]) -> list[Heading]:
    found: list[Heading] = []
    ranks: dict[tuple[str, bool], int] = {}  # By the order in which the page first uses a look.
    for at, (title, rule) in enumerate(pairwise(lines)):
        above = lines[at - 1].strip() if at else ""
        if (
            _RULE.fullmatch(rule)
            and title.strip()
            and not (_RULE.fullmatch(title) or re.match(r"[-*+] ", title))
            and (not above or _RULE.fullmatch(above))
        ):
            over = above == rule.strip() and (not found or found[-1].end < at)
            rank = ranks.setdefault((rule[0], over), len(ranks) + 1)
            found.append(Heading(at - over, at + 2, title.strip(), rank, rule[0], True, over))
    return found
