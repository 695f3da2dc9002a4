"""What is newly marked as deprecated, and new deprecation warnings."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ripplenote.analysis.change import MODULE, FileChange, name_of, path_of
from ripplenote.analysis.contracts.comparison import Comparison, edits
from ripplenote.analysis.contracts.errors.sites import new_sites
from ripplenote.analysis.contracts.errors.values import Mark, Site
from ripplenote.analysis.contracts.quoting import quoted
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.analysis.languages import SOURCE_GLOBS
from ripplenote.regex import Regex

_MARKS = Regex(r"@[\w.]*[dD]eprecated\b|// Deprecated:|#\[deprecated|\bdeprecated(\(|::)")
_POINT = Regex(r"(?s)(?<=\. )[A-Z](?:(?!\. ).)*deprecat.*")  # From the sentence that says so.
_WORDS = Regex(r"[^{}…\n\0]{40,60}")
_WARNS = Regex(r"(?i)deprecat|RemovedIn|\bwarn\(")


def find_deprecations(comparison: Comparison) -> Iterator[Contract]:
    yield from _marked(comparison)
    said: set[Detail] = set()
    added = {item.id for item in comparison.symbols if item.change == "added"}
    new = dict(new_sites(comparison, _WARNS, _read_warnings))
    copies = _copies(comparison, [site for symbol in added & new.keys() for site in new[symbol]])
    for symbol, found in new.items():
        sites = [site for site in found if symbol not in added or site not in copies]
        path, name = path_of(symbol), name_of(symbol).removesuffix(".__init__")
        if name in (MODULE, "__getattr__"):
            name = posixpath.splitext(path)[0].removesuffix("/__init__").removeprefix("src/")
            name = name.replace("/", ".") if path.endswith(".py") else path
        details = tuple(dict.fromkeys(_warning(site, name) for site in sites))
        if details := tuple(d for d in details if (d.old or d.new) and d not in said):
            said.update(item for item in details if "deprecated" in item.new)
            yield Contract("deprecation", name, "added", path, sites[0].line, details=details)


def _copies(comparison: Comparison, sites: list[Site]) -> list[Site]:
    """Those whose warning the base gives somewhere."""
    starts = [(site, start[0]) for site in sites if (start := _WORDS.match(site.message))]
    if not starts:
        return []
    found = comparison.base.tree.lines_holding("\n".join(s for _, s in starts), SOURCE_GLOBS)
    lines = b"\n".join(line for lines in found.values() for line in lines).decode(errors="replace")
    return [site for site, start in starts if start in lines]


def _warning(site: Site, name: str) -> Detail:
    message = quoted(site.message, name=name, is_prose=True)
    if "deprecat" not in message and (point := _POINT.search(site.message)):
        message = quoted(point[0], name=name, is_prose=True)
    condition = "" if message else quoted(site.condition, name=name)
    return Detail(Aspect.WARNS, old=condition, new=message)


def _marked(comparison: Comparison) -> Iterator[Contract]:
    files = [file for file in comparison.code() if edits(file, _MARKS)]
    if not any(edits(file, _MARKS, "+") for file in files):
        return
    old = {f: list(_read_marks(f.old_path or f.path, comparison.texts(f)[0])) for f in files}
    new = {f: list(_read_marks(f.path, comparison.texts(f)[1])) for f in files}
    # Counted by their last names, since a mark moves with its class or its file.
    gained = Counter(_own(mark) for marks in new.values() for mark in marks)
    gained.subtract(_own(mark) for marks in old.values() for mark in marks)
    for file, marks in new.items():
        for mark in marks:
            is_known = Counter(m.name for m in old[file])[mark.name] >= sum(
                m.name == mark.name for m in marks
            )
            if gained[_own(mark)] > 0 and not is_known and _was_in_use(comparison, file, mark):
                told = [m for m in marks if m.name == mark.name and m.message] or [mark]
                message = quoted(told[0].message, name=mark.name, is_prose=True)
                kind = Aspect.OVERLOAD if mark.is_overload else Aspect.MESSAGE
                details = (Detail(kind, new="" if mark.is_overload and len(told) > 1 else message),)
                yield Contract(
                    "deprecation", mark.name, "added", file.path, mark.line, False, details
                )


def _was_in_use(comparison: Comparison, file: FileChange, mark: Mark) -> bool:
    """Whether it was there before, for users, and gave no warning yet."""
    path, before = file.old_path or file.path, comparison.texts(file)[0]
    if re.search(r"(^|\.)(_(?!_)|#)", mark.name):
        return False
    if item := comparison.base.definitions(path).get(mark.name):
        lines = (site.line for site in _read_warnings(path, before) if not site.guard)
        return item.kind == "class" or not any(item.line <= line <= item.end_line for line in lines)
    owner = mark.name.rpartition(".")[0]
    is_owner_new = owner and owner not in comparison.base.definitions(path)
    is_definition = mark.name in comparison.head.definitions(file.path)
    word = rb"\b%b\b" % re.escape(_own(mark).encode())
    return not is_owner_new and not (owner and is_definition) and bool(re.search(word, before))


def _own(mark: Mark) -> str:
    return mark.name.rpartition(".")[2]


def _read_marks(path: str, source: bytes) -> Iterable[Mark]:
    if path.endswith(".py"):
        from ripplenote.analysis.contracts.errors import python

        return python.read_marks(path, source)
    from ripplenote.analysis.contracts.errors import marks

    return marks.read_marks(path, source)


def _read_warnings(path: str, source: bytes) -> Iterable[Site]:
    if path.endswith(".py"):
        from ripplenote.analysis.contracts.errors import python

        return python.read_warnings(path, source)
    from ripplenote.analysis.contracts.errors import others

    return others.read_warnings(path, source)
