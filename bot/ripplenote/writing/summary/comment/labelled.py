"""The labelled lines of the comment: those in sight, and those in the fold."""

import re
from collections.abc import Sequence

from ripplenote.analysis.change import (
    Change,
    DependencyChange,
    FileChange,
    name_of,
    path_of,
)
from ripplenote.analysis.operations.components import UNNAMED
from ripplenote.analysis.roles import is_code, role_of
from ripplenote.markup import markdown
from ripplenote.markup.markdown import code
from ripplenote.regex import Regex
from ripplenote.text import series
from ripplenote.writing import phrases
from ripplenote.writing.summary.areas import changes_code, divide, slight_files
from ripplenote.writing.summary.comment.findings import unpromised
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.summary.comment.parameters import new_parameters
from ripplenote.writing.summary.comment.reach import (
    callers_line,
    callers_of,
    reach_line,
    subclasses_line,
)
from ripplenote.writing.summary.comment.testing import tests_line
from ripplenote.writing.wording import clip, listing

_LOCAL = Regex(r"(?:file|link|workspace):")  # A package of this same repository.
_LOCKED = "in the lock file, "  # What the manifest asks for stays as it was.
_VERSION = Regex(r"__version(?:_info)?__|VERSION")


def highlights(
    change: Change, links: Links, title: str, lead: str, behaviour: Sequence[str]
) -> list[tuple[str, str]]:
    """Each label with its Markdown."""
    runtimes = {found.name.lower() for found in change.contracts if found.kind == "runtime"}
    dependencies = [found for found in change.dependencies if found.name not in runtimes]
    lines = (
        ("Behaviour", " ".join(behaviour)),
        ("Parameters", new_parameters(change, links)),
        ("Migrations", _migrations(change, links)),
        ("Dependencies", _dependencies(_beyond(title, dependencies))),
        ("Reaches", reach_line(change, links, f"{title} {lead}")),
        ("Callers", callers_line(change, links)),
        ("Subclasses", subclasses_line(change, links)),
        ("Tests", tests_line(change, links)),
    )
    return [(label, text) for label, text in lines if text]


def background(change: Change, links: Links) -> list[tuple[str, str]]:
    lines = (
        ("Importable names", unpromised(change, links)),
        ("Not traced", _untraced(change)),
        ("Components", _components(change)),
        ("Owners", _codes(change.owners, 5) if changes_code(change) else ""),
    )
    return [(label, text) for label, text in lines if text]


def areas_of_dependencies(change: Change) -> set[str]:
    """The areas of which the "Dependencies" line tells all."""
    manifests = {found.manifest for found in change.dependencies}
    names = {found.name.lower() for found in change.dependencies}

    def is_told(file: FileChange) -> bool:
        edits = (line.lower() for hunk in file.hunks for line in hunk.lines if line[0] in "+-")
        is_all = file.path in manifests and all(any(n in line for n in names) for line in edits)
        return is_all or file.role == "lock"

    return {area.name for area in divide(change) if all(map(is_told, area.files))}


def only_sets_the_version(change: Change) -> bool:
    """What reads the version number is of no interest to whoever reviews a release."""
    edited = [s for s in change.symbols if s.change != "cosmetic"]
    return bool(edited) and all(_VERSION.fullmatch(name_of(symbol.id)) for symbol in edited)


def _untraced(change: Change) -> str:
    """So that silence about a file's callers is never read as their absence."""
    unread = [
        file.path
        for file in change.files
        if file.role == "source" and file.language is None and is_code(file.path)
    ]
    if not unread or not (change.impact or change.tests or change.untested):
        return ""
    return f"callers and tests of {_codes(unread, 2)}."


def _components(change: Change) -> str:
    """Those that ship changed or reached code, where there are several."""
    paths = {file.path for file in change.files if file.role == "source"}
    paths -= slight_files(change).keys()
    direct = (r for r in callers_of(change) if r.distance == 1 and not r.guessed)
    reached = {path_of(reach.id) for reach in direct if reach.role == "source"}
    folders = {part.folder.removeprefix("./").rstrip("/"): part for part in change.components}
    homes = {
        path: max((f for f in folders if not f or path.startswith(f"{f}/")), key=len, default=None)
        for path in paths | reached
    }
    nearest, edited = set(homes.values()), {homes[path] for path in paths}
    names = {
        folder: part.name
        for folder, part in folders.items()
        if folder in edited or (folder in nearest and part.is_user)
    }
    if names.get("") == UNNAMED:  # It only holds the others together.
        del names[""]
    is_news = len({names[f] for f in names.keys() - ({""} - edited)}) > 1 and None not in edited
    # What the top of a repository holds is its product, and no component of it.
    if not (is_news and any(edited) and changes_code(change)):
        return ""
    own = _codes([name for folder, name in names.items() if folder in edited], 5)
    users = _codes([name for folder, name in names.items() if folder and folder not in edited], 5)
    return f"{own}, used by {users}" if users else own


def _beyond(title: str, changes: Sequence[DependencyChange]) -> list[DependencyChange]:
    """What users install, and the development tools, are each told whole or not at all."""
    untold = {found.development for found in changes if not _tells(title, found)}
    return [found for found in changes if found.development in untold]


def _tells(title: str, found: DependencyChange) -> bool:
    """Whether the title already has the package and its new version."""
    words = {word.lstrip("v") for word in re.findall(r"[\w@/.-]*\w", title.lower())}
    version = (found.new or "").lstrip("<>=~^ v")
    return found.name.lower().lstrip("v") in words and version in words


def _dependencies(changes: Sequence[DependencyChange]) -> str:
    """Development tools are only counted beside what users install."""
    changes = [c for c in changes if not (c.development and _LOCAL.match(c.new or c.old or ""))]
    installed = [found for found in changes if not found.development]
    if not (text := _requirements(installed, 5)):
        text = _requirements(changes, 3)
        return text and f"{_whose(changes)}{text} ({'all for ' * ('; ' in text)}development)"
    whose = _whose(installed)
    where = ", there or elsewhere" if whose and whose != _whose(changes) else ""
    tools = {found.name for found in changes} - {found.name for found in installed}
    return whose + (f"{text}; also {len(tools):,} for development{where}" if tools else text)


def _whose(changes: Sequence[DependencyChange]) -> str:
    """What one module needs would otherwise read as a need of the whole product."""
    paths = sorted({found.manifest for found in changes})
    is_nested = any("/" in path and not path.endswith((".txt", ".in")) for path in paths)
    return f"in {_codes(paths, 3)}: " if is_nested else ""


def _requirements(changes: Sequence[DependencyChange], limit: int) -> str:
    """What is added and dropped comes first."""
    groups: dict[str, list[str]] = {"adds ": [], "drops ": [], "": [], _LOCKED: []}
    # What another manifest had before is not new, and what one still has is not gone.
    had = {found.name for found in changes if found.old is not None}
    moved = had & {found.name for found in changes if found.new is not None}
    first: dict[str, DependencyChange] = {}
    for found in changes:
        if found.name not in moved or (found.old is not None and found.new is not None):
            first.setdefault(found.name, found)
    for found in first.values():
        name = code(clip(found.name, 80))
        old, new = (_constraint(side) if side else "unpinned" for side in (found.old, found.new))
        if found.old is None:
            groups["adds "].append(f"{name} {new}" if found.new else name)
        elif found.new is None:
            groups["drops "].append(name)
        else:
            groups[_LOCKED if role_of(found.manifest) == "lock" else ""].append(
                f"{name} {old} → {new}"
            )
    return "; ".join(verb + listing(items, limit) for verb, items in groups.items() if items)


def _constraint(version: str) -> str:
    """Versions are plain text, so that the names stand out; an address or a path is code."""
    is_version = re.fullmatch(r"[<>=~^! ]*v?\d[\w.,<>=~^!* +-]{0,40}", version)
    # In the middle of a line, a leading ">" starts no quotation.
    return markdown.text(version).replace("\\>", ">") if is_version else code(clip(version, 40))


def _migrations(change: Change, links: Links) -> str:
    parts = []
    for migration in change.migrations[:5]:
        steps = series(list(map(phrases.step, migration.operations)), 4)
        # Generated names are long, and beside its steps a lone migration needs none.
        is_clear = steps and len(change.migrations) == 1
        name = "One, which" if is_clear else code(clip(migration.path.rpartition("/")[2], 120))
        parts.append(f"{links.file(migration.path, name)} {links.phrase(steps)}".rstrip())
    more = len(change.migrations) - len(parts)
    return "; ".join(parts) + (f"; and {more:,} more." if more else "." if parts else "")


def _codes(names: Sequence[str], limit: int) -> str:
    """As code, which also keeps an owner from being pinged."""
    return listing([code(clip(name, 120)) for name in names], limit)
