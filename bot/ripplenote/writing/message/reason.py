"""Picks the reason for a change out of a description."""

import re
from itertools import pairwise

from ripplenote.intent.subjects import PREPOSITIONS
from ripplenote.intent.words import is_verb
from ripplenote.markup.blocks import section_headings, without_code
from ripplenote.markup.markdown import sub_outside_code
from ripplenote.markup.prose import clean_body
from ripplenote.markup.references import only_references
from ripplenote.markup.trailers import split_trailers
from ripplenote.regex import Regex
from ripplenote.writing.message.wrapping import BULLET
from ripplenote.writing.sentences import AFTER_STOP

_LONGEST = 900
_OFF_TOPIC = Regex(
    r"\b(?:test(?:s|ing|ed)?|verif\w+|validation|qa|review\w*|breaking|release notes?|changelog|"
    r"kind of|todo|demo|references?|links?|additional|notes?|before|after|reproduc\w+|"
    r"discussion)\b",
    re.IGNORECASE,
)
_NOT_PROSE = Regex(
    r"\s*(?:[|>]|\W{0,8}(?:BREAKING[ -]CHANGE|Breaking [Cc]hanges?\W{0,8}:|BREAKING:)|"
    r"updated-dependencies:|[A-Z][\w -]{1,20}: +(?=[a-f]*\d)[0-9a-f]{7,40}\b|"
    r"(?:new file|modified|deleted|renamed): +\S+\s*$|"
    r"\(cherry picked from|# Conflicts|\[[^\]]+\]: |- \[(?:Release notes|Changelog|Commits)\])",
    re.MULTILINE,
)
_CHATTER = Regex(
    r"\.\.\.|…|.*\w\?$|\W*(?:(?:we could (?:instead|also)|maybe|perhaps)\b|"
    r"(?:hi|hello|hey|thanks|thank you|cheers|ptal|cc|please|let me know|happy to|"
    r"feel free|sorry|i hope|hope this|i(?: have|['’]ve)? (?:also )?tested|"
    r"(?:i(?:['’]m| am) )?not sure|(?:i have )?no idea|i don['’]t know|"
    r"(?:resolv|address)\w* (?:\w+ ){0,2}(?:feedback|comments)|"
    r"(?:as )?per (?:the )?review\w*)\b|(?:fixes|closes|resolves):? *(?:#(?!\d)|$)|"
    r"(?:n/?a|none|todo|tbd|wip|no description provided|see title)\W*$)",
    re.IGNORECASE,
)
# After code that is left out, these go on from what the reader no longer has.
_GOES_ON = Regex(r"[a-z]+\b(?![.(_])|(?:But|And|So|Which|Instead|After|Now|It also)\b")
# A colon, or a last sentence that is left open though the one before it was closed.
_LEADS_IN = Regex(r":\Z|\A[^\n]*[a-z]\. [A-Z][^.\n]*[a-z]\Z")
_SENTENCE_END = Regex(f"{AFTER_STOP} +")
# No item of a list ends or starts with one of these.
_JOINING = PREPOSITIONS | {"or", "but", "so", "as", "that", "which", "when", "if", "because", "at"}
_JOINING |= {"a", "an", "the", "be", "not", "than", "since", "it", "we", "this", "while", "where"}
_NARROWEST = 50
_CLOSED = Regex(r"[.!?](?: |$)|[,;:]\s*$")
_LINK = Regex(r"\[([^\[\]]+)\]\([^()\s]*(?:\([^()\s]*\))?[^()\s]*\)")
_BOLD = Regex(r"(`[^`]*`)|\*\*(?=\w|`)([^*]+)\*\*")


def reason_from(description: str) -> str:
    """The opening prose, as unwrapped paragraphs and `- ` items, with no footers."""
    text = split_trailers(without_code(clean_body(description), "\n|\n"))[0]
    kept: list[str] = []
    after_a_gap = False
    for block in _blocks(text):
        if not block:
            after_a_gap = True
            # What introduced a table or a code block makes no sense without it.
            if kept and _LEADS_IN.search(kept[-1]):
                kept[-1] = " ".join(_SENTENCE_END.split(kept[-1])[:-1])
            continue
        if after_a_gap and _GOES_ON.match(block):
            continue
        after_a_gap = False
        room = _LONGEST - sum(map(len, kept))
        if len(block) > room:
            if not any(kept):
                kept.append(_opening(block, room))
            break
        kept.append(block)
    kept = list(filter(None, kept))
    if kept and kept[-1].endswith(":"):
        kept[-1] = " ".join(_SENTENCE_END.split(kept[-1])[:-1])
    return "\n\n".join(filter(None, kept))


def _blocks(text: str) -> list[str]:
    """The paragraphs and lists that are on topic; an empty one stands for what is not prose."""
    blocks, lines, start, on_topic = [], text.split("\n"), 0, True
    for heading in [*section_headings(lines), None]:
        for raw in re.split(
            r"\n\s*\n", "\n".join(lines[start : heading.start if heading else None])
        ):
            if _NOT_PROSE.match(raw) or raw.startswith(("    ", "\t")):
                blocks.append("")
            elif on_topic and raw.strip():
                items = [_plain(item) for item in _items(raw)]
                blocks += filter(None, ["\n".join(filter(None, items))])
                # "Refs:" introduces nothing once its issues have gone to the footer.
                if items[-1:] == [""] and blocks and blocks[-1].endswith(":"):
                    blocks += filter(None, [_opening(last := blocks.pop(), len(last))])
        if heading:
            start, on_topic = heading.end, not _OFF_TOPIC.search(heading.title)
    return blocks


def _items(block: str) -> list[str]:
    """One line for each list item and for the text above them."""
    items: list[str] = []
    for above, line in pairwise(["", *_bulleted(block.strip("\n").split("\n"))]):
        if _NOT_PROSE.match(line):
            break
        if bullet := BULLET.match(line):
            items.append(f"{bullet[1] or '-'} {line[bullet.end() :]}")
        elif only_references(line) and not _ends_a_sentence(above, line):
            items.append("")
        elif items and not _starts_afresh(above, line):
            items[-1] += f" {line.strip()}"
        else:
            items.append(line)
    return items


def _bulleted(lines: list[str]) -> list[str]:
    """Notes in lower case, one to a line and with no full stop, are a list without its bullets."""
    if not all(line[:1].islower() and not _CLOSED.search(line) for line in lines):
        return lines
    width, listed, sure = max(_NARROWEST, *map(len, lines)), [f"- {lines[0]}"], 0
    for above, line in pairwise(lines):
        word = line.split()[0]
        goes_on = bool(_JOINING & {word, above.split()[-1]})
        sure += not goes_on and (is_verb(word) or len(above) + len(word) < width)
        listed.append(line if goes_on else f"- {line}")
    return listed if sure * 2 >= len(lines) - 1 and sure else lines


def _ends_a_sentence(above: str, line: str) -> bool:
    """Wrapping can leave a sentence's last word, an issue, on a line of its own."""
    is_open = above.rstrip()[-1:].isalpha() or above.rstrip().endswith(",")
    return is_open and line.rstrip().endswith(".") and not line.lstrip()[:1].isupper()


def _starts_afresh(above: str, line: str) -> bool:
    """People list things one to a line, with no bullet and no full stop."""
    word = line.partition(" ")[0]
    if above.rstrip().endswith(tuple(".,;:!?")) or not word.istitle():
        return False
    # No editor wraps a line early, or leaves one far too long.
    return is_verb(word) or len(above) + len(word) < _NARROWEST or len(above) > 85


def _plain(item: str) -> str:
    text = sub_outside_code(_LINK, lambda link: link[1], " ".join(item.split()))
    text = _BOLD.sub(lambda found: found[1] or found[2], text)
    sentences = _SENTENCE_END.split(text)
    return " ".join(s for s in sentences if not _CHATTER.match(s) and not only_references(s))


def _opening(block: str, room: int) -> str:
    """The whole sentences or items that fit."""
    ends = [found.start() for found in re.finditer(rf"{_SENTENCE_END.pattern}|\n", block)]
    return block[: max((end for end in ends if end <= room), default=0)]
