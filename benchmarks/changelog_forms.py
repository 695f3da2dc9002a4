"""Adds a made-up release to real changelogs, and compares its form with its neighbours'."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from benchmarks.published.projects import GROUPS, PROJECTS, changelog_of, last_finals
from benchmarks.support import arguments, clone, git, print_table
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.release.changelog.locate import find_changelog
from ripplenote.release.changelog.outline import read_outline
from ripplenote.release.sections import TITLES, default_sections
from ripplenote.release.values import Entry, Person, Release
from ripplenote.release.versions import Version, family_of, raise_version
from ripplenote.writing.notes.changelog.edit import Editor, Mode
from ripplenote.writing.notes.changelog.opening import top_of
from ripplenote.writing.notes.rewording import Wording

_NEIGHBOURS = 5
_ENTRIES = tuple(
    Entry(pr, ("abc1234",), line, line, "", kind, sections=(TITLES[kind],), people=(ann,))
    for ann in [Person("Ann", "ann")]
    for pr, line, kind in [(90001, "Add an export", "features"), (90002, "Round totals", "fixes")]
)
_REFERENCE = re.compile(r"\S*(?:#|`|/pull/|/issues/)\d{2,}\b\S*")


def shape(line: str) -> str:
    """Its punctuation, with each run of words, each address and each rule as one letter."""
    line = re.sub(r"(\W)\1{3,}", r"\1\1\1", re.sub(r"https?://[^\s)>]+", "u", line.rstrip()))
    return re.sub(r"\w[\w .,'/-]*\w|\w", "w", line)


def features(lines: Sequence[str]) -> dict[str, set[str]]:
    text = "\n".join(lines)
    titles = re.findall(r"(?m)^(?:#+ |\*\*(?=[\w ]+\W+$))|^\w[\w ]{2,30}(?::$|\n[-~^+=]{3})", text)
    return {
        "subheadings": set(map(shape, titles)),
        "bullets": set(re.findall(r"(?m)^ {0,2}[-*+] +", text)),
        "tags": {shape(tag) for tag in re.findall(r"(?m)^[-*+] (\[[A-Z]+\]) ", text)},
        "references": {shape(found).strip(".,()") for found in _REFERENCE.findall(text)},
    }


def differences(path: str, text: str, prefix: str, last: Version) -> Iterator[str]:
    old = read_outline(path, text)
    released = [part for part in old.parts if part.version and not part.pending]
    released = [part for part in released if not (part.version and part.version.prerelease)]
    version = raise_version(released[0].version or last, "patch")
    tag, before = prefix + version, prefix + last.text
    release = Release(
        *(tag, before, before, "f" * 40, tag, version, date(2030, 1, 12), "patch", version, tag),
        *(False, True, True),
        entries=_ENTRIES,
        sections=default_sections(_ENTRIES),
    )
    editor = Editor(path, text, "https://github.com/o/r")
    editor.put(release, Wording(), Mode.FILL)
    new = read_outline(path, editor.finish().text)
    part = next(part for part in new.parts if part.version and part.version.text == version)
    neighbours = released[:_NEIGHBOURS]
    openings = [list(map(shape, old.lines[top_of(old, x) : x.heading.end])) for x in neighbours]
    if list(map(shape, new.lines[top_of(new, part) : part.heading.end])) not in openings:
        yield "heading"
    theirs = [features(old.body(each)) for each in neighbours]
    for name, ours in features(new.body(part)).items():
        is_usual = sum(bool(each[name]) for each in theirs) * 2 > len(theirs)
        if not ours <= {form for each in theirs for form in each[name]} or (is_usual and not ours):
            yield name
    written = "\n".join(new.lines[part.heading.start : part.end])
    labels = re.findall(r"\[(#9000\d|v?[\d.]+)\](?![(:])", written)
    if "]: http" in text and not all(f"[{x}]: " in "\n".join(new.lines) for x in labels):
        yield "link definitions"


def check(folder: Path, name: str) -> list[str]:
    tag, last = last_finals(folder, PROJECTS[name][0], 1)[0]
    path, prefix = changelog_of(name, last), tag.removesuffix(last.text)
    tree = Tree(Repository.discover(folder), git(folder, "rev-parse", "HEAD"))
    package = "".join(re.findall(r"^packages/\w+/", path))
    found = find_changelog(tree.blobs, tree.read, package, family_of(prefix))
    is_found = re.sub(r"[\d.]", "", found or "") == re.sub(r"[\d.]", "", path)
    text = (tree.read(path) or b"").decode()
    return [*["not found"] * (not is_found), *differences(path, text, prefix, last)]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("projects", nargs="*", default=list(PROJECTS), help="only these")
    options = parser.parse_args()
    rows = []
    for group, projects in GROUPS.items():
        found = {x: check(clone(options.repos, x), x) for x in projects if x in options.projects}
        unlike = [f"{name} ({', '.join(parts)})" for name, parts in found.items() if parts]
        rows.append((group, len(found), len(found) - len(unlike), "; ".join(unlike)))
    print_table(("Projects", "Files", "Same form", "Differences"), rows)


if __name__ == "__main__":
    main()
