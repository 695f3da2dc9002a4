"""Names what each area of a change gains, loses and alters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ripplenote.analysis.change import FileChange, name_of, path_of
from ripplenote.markup import markdown
from ripplenote.markup.markdown import code
from ripplenote.text import capitalised, count
from ripplenote.writing.summary.areas import CHANGELOG, COMMENTS, ELSEWHERE, IMPORTS, LABELS, Area
from ripplenote.writing.summary.ranking import Edited, named_edits, rank_edits
from ripplenote.writing.wording import Row, clip, listing

_VERBS = {"added": "adds", "removed": "removes", "renamed": "renames", "moved": "moves"}
_MOST_FILES = 3


def outline(areas: Sequence[Area], edits: Mapping[str, list[Edited]]) -> tuple[Row, ...]:
    main = [area for area in areas if area.name not in (CHANGELOG, IMPORTS)] or areas
    changed = [file for area in areas for file in area.files]
    return tuple(Row(area.name, capitalised(_text(area, edits, changed))) for area in _placed(main))


def as_list(rows: Sequence[Row]) -> str:
    """Markdown, for a reader who has no list of files beside the comment."""
    return "\n".join(
        f"- {row.area if row.area in LABELS else code(row.area)}: {markdown.text(row.text)}"
        for row in rows
    )


def _placed(areas: Sequence[Area]) -> list[Area]:
    """What lies under a listed folder is not elsewhere."""
    files = {area.name: list(area.files) for area in areas}
    folders = sorted((name for name in files if name.endswith("/")), key=len, reverse=True)
    for file in files.pop(ELSEWHERE, []):
        home = next(filter(file.path.startswith, folders), ELSEWHERE)
        files.setdefault(home, []).append(file)
    return [Area(name, tuple(group)) for name, group in files.items()]


def _text(area: Area, edits: Mapping[str, list[Edited]], changed: Sequence[FileChange]) -> str:
    if area.name == COMMENTS:
        return f"edits only comments or formatting in {_names(area.files, area)}"
    symbols: dict[str, list[str]] = defaultdict(list)
    source = [file for file in area.files if area.is_code and file.role == "source"]
    gone = {file.path for file in source if file.status == "removed"}
    # A deleted file says more than its private names do, and so does a count of many.
    named = [
        edit
        for edit in named_edits(edits, source)
        if path_of(edit.symbol.id) not in gone or (edit.symbol.public and len(gone) <= _MOST_FILES)
    ]
    spoken = {path_of(edit.symbol.id) for edit in named}
    for edit in rank_edits(named):
        symbols[_VERBS.get(edit.symbol.effect, "changes")].append(_name(edit))
    files: dict[str, list[FileChange]] = defaultdict(list)
    for file in area.files:
        if file.path not in spoken:
            files[_VERBS.get(file.status, "updates")].append(file)
    clauses = [f"{verb} {listing(names)}" for verb, names in symbols.items()]
    # A folder's count is of all that it holds, whichever row or clause also tells of it.
    held = [file for file in changed if area.name.endswith("/") and file.path.startswith(area.name)]
    for verb, group in files.items():
        alike = [file for file in held or area.files if file.status == group[0].status]
        clauses.append(f"{verb} {_names(alike if len(group) > _MOST_FILES else group, area)}")
    return "; ".join(clauses)


def _name(edit: Edited) -> str:
    name, old_id = code(clip(edit.name, 80)), edit.symbol.old_id
    is_renamed = edit.symbol.change == "renamed"
    return f"{code(clip(name_of(old_id), 80))} to {name}" if old_id and is_renamed else name


def _names(files: Sequence[FileChange], area: Area) -> str:
    if [file.path for file in files] == [area.name]:
        return "the file"
    if len(files) > _MOST_FILES:
        return count(len(files), "file")
    inside = area.name if area.name.endswith("/") else ""
    return listing([code(clip(file.path.removeprefix(inside), 120)) for file in files])
