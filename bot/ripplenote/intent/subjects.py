"""Tells what a subject line says, if anything."""

import re

from ripplenote.git.history import Commit
from ripplenote.intent.titles import DRAFT_MARK, Title, is_revert
from ripplenote.intent.words import opening_verb
from ripplenote.regex import Regex
from ripplenote.text import printable

_PULL_REQUEST_MERGE = Regex(r"Merge pull request #(\d+) |Merged in .*\(pull request #(\d+)\)")
_BRANCH_MERGE = Regex(
    r"Merge (?:(?:remote-tracking )?branch(?:es)?|tag|commit|remote|pull request)\b|"
    r"Merge \S+(?: (?:branch|back))?(?: (?:in)?to \S+)?(?: \(#\d+\))?$",
    re.IGNORECASE,
)
_LONG_LIVED_MERGE = Regex(
    r"Merge (?:(?:remote-tracking )?branch )?['`]?(?:\w+/)?"
    r"(?:main|master|stable|develop|dev|next|release[\w/.-]*|v?\d+(?:\.[\dx]+)+)"
    r"['`]?(?:$| (?:in)?to )",
    re.IGNORECASE,
)
_AFTERTHOUGHT = Regex(
    r"(?:fixup|squash|amend)!|(?:apply|address|applied|addressed|addressing|incorporate|respond to|"
    r"attend)\b.{0,30}\b(?:reviews?|suggestions?|feedback|comments?|nits?)\b|"
    r"\[pre-commit\.ci[^\]]*\] auto|\[autofix\.ci\]|auto format|make \w+ happy|"
    r"(?:new file|modified|deleted|renamed): +\S+$|(?:re-?)?trigger (?:ci|build)|"
    r"work in progress$|[a-z]$|(?:code )?review(?: comments| feedback| fixes| changes)?$|"
    r"(?:update|create|delete) \S+\.\w+$|add files via upload",
    re.IGNORECASE,
)
# A subject made of these words alone says nothing about the change.
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """
        a add added address after again all also an and another apply as attempt back black broken
        bug build change changed changelog changes checkpoint ci clean cleanup code comment comments
        commit conflict conflicts correct coverage cr done draft eslint entry error errors
        failing feedback few file files final finish first fix fixed fixes fixing fixup flake8 fmt
        for format formatting from green improve
        improvement improvements in init initial issue issues it last lint linter
        linting little main make master me merge minor misc more mypy my nit nits now of on oops
        pass passing patch per please polish pr prettier quick rebase refactor remove
        requested resolve revert review reviewer reviews ruff second small some
        stuff style suggestion suggestions temp test tests that the things this tidy tmp to todo try
        tweak tweaks typo typos undo up update updated updates wip work working works
        """,
    )
)
_VAGUE = Regex(
    r"(?:\b(?:wip|draft|tmp|temp|updates?|fix(?:es)?|changes?|stuff|misc|patch|minor|small|some|"
    r"more|various|untitled|\d+)\b|\W)*",
    re.IGNORECASE,
)
_MARKS = Regex(rf"{DRAFT_MARK.pattern}| ?\[(?:skip ci|ci skip|no ci|wip)\]", re.IGNORECASE)
_BRACKETED = Regex(r"\[(?:automated|pre-commit\.ci|skip ci|ci skip|refactor)\]\s*", re.I)
_CLOSES = Regex(r"\s*\((?:(?:fix|close|resolve)\w*:? #\d+[, ]*)+\)", re.IGNORECASE)
_TOPIC = Regex(r"`?([a-z_][\w./,-]{1,30})`?: +(?=\S)")
_NOT_TOPICS = ("add", "change", "improve", "remove", "update", "wip")
_AREA_PREFIX = Regex(r"([\w./-]+): +(.+)|\[([\w./ -]+)\]:? +(.+)")
PREPOSITIONS = {"to", "for", "in", "of", "from", "on", "and", "are", "is", "by", "with"}
_ALWAYS_VERBS = {"add", "fix", "remove", "update", "implement", "introduce", "refactor", "rename"}

# After the opening word: an issue, as in `Fixes #7: …`, or the verb of `Removed items are kept`.
_NO_OBJECT = Regex(
    r"\S*#\d|(?:(?!(?:when|if|that|where|which)\b)\S+ ){0,3}"
    r"(?:is|are|was|were|should|must|can|cannot|do|does|now|no longer)(?:n['’]t)? "
)

# As an opening word, `Changed` is a verb where `Changes` may be a noun.
_PAST_TENSE = {"Made": "Make", "Rewrote": "Rewrite", "Dropped": "Drop"} | {
    re.sub("e$", "", re.sub("y$", "i", verb)) + "ed": verb
    for verb in re.findall(
        r"\w+",
        """Adjust Allow Avoid Bump Change Clarify Clean Convert Correct Create Delete Document
        Enable Ensure Handle Improve Migrate Move Optimize Prevent Replace Simplify Switch
        Upgrade Use""",
    )
}


def title_of(commit: Commit) -> str:
    """A commit's subject; for a merged pull request its title, and for other merges nothing."""
    if found := _PULL_REQUEST_MERGE.match(commit.subject):
        title = commit.body.partition("\n")[0].strip()
        return f"{title} (#{found[1] or found[2]})" if title else ""
    subject = re.sub(r"^Merge pull request (#\d+)[,:] +(.+)", r"\2 (\1)", commit.subject)
    merges = _BRANCH_MERGE.match(subject) or merges_long_lived_branch(subject)
    return "" if merges and commit.is_merge else subject


def merges_long_lived_branch(title: str) -> bool:
    return bool(_LONG_LIVED_MERGE.match(title))


def split_area(subject: str) -> tuple[str, str]:
    """The `cache` of `cache: keep keys` or `[cache] Keep keys`, or nothing; and the rest."""
    found = _AREA_PREFIX.fullmatch(subject)
    if not found or re.fullmatch(r"(?i:wip|draft|rfc)|[A-Z][A-Z\d]+-\d+", found[1] or found[3]):
        return "", subject
    return found[1] or found[3], found[2] or found[4]


def split_topic(title: Title) -> tuple[str | None, str]:
    """The scope that a title states, as in `cache: keep keys` too, and the rest without marks."""
    line = _BRACKETED.sub("", title.subject)
    line = (_CLOSES.sub("", line) if "#" in line else line).strip()
    topic = None if title.scope or title.type == "revert" or is_revert(line) else _TOPIC.match(line)
    if topic and topic[1] not in _NOT_TOPICS:
        return topic[1], line[topic.end() :]
    return title.scope, line


def is_placeholder(title: str) -> bool:
    """Stricter than `says_nothing`: `Fix typo` and `Fix tests` can be a whole change."""
    text = tidy(title)
    return bool(_BRANCH_MERGE.match(text) or _AFTERTHOUGHT.match(text) or _VAGUE.fullmatch(text))


def says_nothing(subject: str) -> bool:
    """True of `wip`, `fix typo`, `address review` and their kind."""
    words = re.findall(r"[^\W\d_]\w*|\d+\.\d+", subject.lower())
    return bool(_AFTERTHOUGHT.match(subject)) or all(word in _FILLER for word in words)


def unmarked(subject: str) -> str:
    """One line in its author's words, with no draft mark and no full stop."""
    return _MARKS.sub("", " ".join(printable(subject).split())).rstrip(". ")


def tidy(subject: str) -> str:
    """`unmarked`, and in the imperative."""
    text = unmarked(subject)
    first, _, rest = text.partition(" ")
    present = _PAST_TENSE.get(first.capitalize(), "").lower()
    verb = present or opening_verb(first)
    is_verb = present or (verb in _ALWAYS_VERBS and rest.partition(" ")[0] not in PREPOSITIONS)
    if first.isalpha() and is_verb and not _NO_OBJECT.match(rest):
        return f"{verb.capitalize() if first[0].isupper() else verb} {rest}".strip()
    return text
