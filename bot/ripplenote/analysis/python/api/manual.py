"""The Python names that a project's docs show to its users."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from ripplenote.analysis.roles import role_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import decode

_PAGE = Regex(
    r"((^|/)(docs?|documentation|website|wiki|guides?|manual)/.*|(^|/)readme[^/]*|^[^/]+)"
    r"\.(mdx?|markdown|rst|txt|adoc|qmd)$|(^|/)readme$"
)
# These name what is internal, or what is gone.
_NOT_FOR_USERS = Regex(
    r"(^|/)(\.|contribut|hacking|agents\.|claude\.|architecture|adrs?/|todo"
    r"|change_?log|changes\b|history\b|news\b|what.?s.?new|release(s\b|.?notes))"
)
# Without mkdocstrings, gen-files writes pages of another kind, such as a command's help.
_GENERATOR = Regex(
    r"autoapi|apidoc|autodoc2|api-autonav|:recursive:|\A(?=[\s\S]*gen-files)[\s\S]*mkdocstrings"
)
_DOTTED = Regex(r"(?<![\w./@-])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+")
# These open with their word, which the search finds much faster than a boundary.
_FROM = Regex(r"from(?<!\wfrom) +([\w.]+) +import +(\([^()]*\)|[\w ,]+)")
_IMPORT_AS = Regex(r"import(?<!\wimport) +([\w.]+) +as +(\w+)")
_IMPORTED = Regex(r"(\w+)(?: +as +(\w+))?")
# Sphinx in reStructuredText or MyST, and mkdocstrings, each with the lines that belong to it.
_ENTRY = Regex(
    r"^([ \t]*)(?:\.\. +(?:py:)?(\w+)::|[`:]{3,}\{(?:py:)?(\w+)\}|::: )[ \t]*(?:async +)?([\w.]*).*"
    r"(?=((?:\n(?:[ \t]*(?=\n)|\1(?:[ \t]|:\w).*))*))",
    re.MULTILINE,
)
_OBJECTS = Regex(r"auto\w+|function|class|exception|data|decorator|(class|static)?method")
_CHOSEN = Regex(r"members:[ \t]*([\w\[].*|(?:\n[ \t]*- .*)+)")


@dataclass(slots=True)
class Names:
    """Each is dotted, as a user would import it."""

    entries: set[str] = field(default_factory=set)  # With an entry in an API reference.
    whole: set[str] = field(default_factory=set)  # Modules and classes listed with all they hold.
    picks_members: bool = False  # The reference chooses members by hand.


class Manual:
    """Nothing is read until it is asked."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._shown_in = cache(lambda text: set(_shown(text)))

    @cached_property
    def pages(self) -> list[str]:
        paths = (p for p in self._tree.blobs if _PAGE.search(p.lower()) and role_of(p) == "docs")
        return list(self._read(paths))

    @cached_property
    def names(self) -> Names:
        names = Names()
        for page in self.pages:
            _read_entries(page, names)
        return names

    def shown(self, word: str) -> set[str]:
        """The dotted names, in an example or in a sentence, of the pages that hold `word`."""
        return set().union(*(self._shown_in(page) for page in self.pages if word in page))

    def shows(self, dotted: str) -> bool:
        return self._is_in(self.pages, dotted)

    def has_example_of(self, dotted: str) -> bool:
        """Whether an example program or a notebook uses the name."""
        return self._is_in(self._examples, dotted)

    def _is_in(self, texts: list[str], dotted: str) -> bool:
        last = dotted.rpartition(".")[2]
        return any(dotted in self._shown_in(text) for text in texts if last in text)

    @cached_property
    def _examples(self) -> list[str]:
        code = (path for path in self._tree.blobs if path.endswith((".py", ".ipynb")))
        paths = (p for p in code if role_of(p) == "example" or _is_in_docs(p))
        return list(self._read(paths))

    @cached_property
    def is_generated(self) -> bool:
        """Whether a tool writes the reference from every module, so that no page lists names."""
        settings = ("conf.py", "mkdocs.yml", "mkdocs.yaml")
        paths = (path for path in self._tree.blobs if path.rpartition("/")[2] in settings)
        texts = self._read(p for p in paths if "/" not in p or role_of(p) in ("docs", "config"))
        return any(map(_GENERATOR.search, texts)) or any(":recursive:" in p for p in self.pages)

    def names_member(self, cls: str, member: str) -> bool:
        """On a page that speaks of its class."""
        return self._holds(cls, rf"(?:[.`~]|:: +|def ){re.escape(member)}\b", member)

    def quotes(self, name: str) -> bool:
        """Whether a page gives the bare name as code, in a way that no ordinary word would be."""
        is_distinct = "_" in name or not (name[1:].islower() or name.isupper())
        return self._holds(name, rf"`{re.escape(name)}{'[(`]' if is_distinct else '[(]'}")

    def _holds(self, word: str, pattern: str, other: str = "") -> bool:
        pages = (page for page in self.pages if word in page and other in page)
        return any(re.search(pattern, page) for page in pages)

    def _read(self, paths: Iterator[str]) -> Iterator[str]:
        wanted = (path for path in paths if not _NOT_FOR_USERS.search(path.lower()))
        return (decode(data).replace("\r\n", "\n") for _, data in self._tree.read_many(wanted))


def _is_in_docs(path: str) -> bool:
    return role_of(path) == "docs" and not path.endswith("/conf.py")


def _shown(text: str) -> Iterator[str]:
    meanings = {alias: module for module, alias in _IMPORT_AS.findall(text)}
    for module, imported in _FROM.findall(text):
        for name, alias in _IMPORTED.findall(re.sub("#.*", "", imported)):
            meanings[alias or name] = f"{module}.{name}"
            yield f"{module}.{name}"
    words = " ".join(word for word in set(text.split()) if "." in word[:-1])
    for chain in set(_DOTTED.findall(words)):
        first, _, rest = chain.partition(".")
        for spelling in (chain, f"{meanings[first]}.{rest}") if first in meanings else (chain,):
            while "." in spelling:  # To show `shop.Cart.add` is to show `shop.Cart`.
                yield spelling
                spelling = spelling.rpartition(".")[0]


def _read_entries(page: str, names: Names) -> None:
    module = ""
    for _, in_rst, in_myst, target, body in _ENTRY.findall(page):
        directive = in_rst or in_myst
        if directive in ("module", "currentmodule", "automodule"):
            module = target
        if directive == "autosummary":
            listed = re.findall(r"^[ \t]*~?([\w.]+)[ \t]*$", body, re.MULTILINE)
            found = {full for name in listed for full in (name, f"{module}.{name}")}
            names.entries |= found
            names.whole |= found
        elif target and (not directive or _OBJECTS.fullmatch(directive)):
            spellings = {target, f"{module}.{target}"}
            names.entries |= spellings
            chosen = _CHOSEN.search(body.replace("-members:", ""))
            members = re.findall(r"\w+", chosen[1]) if chosen else []
            names.picks_members |= bool(chosen) or directive.endswith("method")
            if members in (["true"], ["yes"]) or (
                not chosen and (not directive or ":members:" in body)
            ):
                names.whole |= spellings
            else:
                names.entries |= {f"{each}.{member}" for each in spellings for member in members}
