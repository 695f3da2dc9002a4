"""Names what each area of a change gains, loses and alters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ripplenote.analysis.change import FileChange, name_of, path_of
from ripplenote.markup import markdown
from ripplenote.markup.markdown import code
from ripplenote.text import capitalised, count
from ripplenote.writing.summary.areas import CHANGELOG, COMMENTS, IMPORTS, LABELS, Area
from ripplenote.writing.summary.ranking import Edited, named_edits, rank_edits
from ripplenote.writing.wording import Row, clip, listing

_VERBS = {"added": "adds", "removed": "removes", "renamed": "renames", "moved": "moves"}
_MOST_FILES = 3


def outline(areas: Sequence[Area], edits: Mapping[str, list[Edited]]) -> tuple[Row, ...]:
    main = [area for area in areas if area.name not in (CHANGELOG, IMPORTS)] or areas
    return tuple(Row(area.name, capitalised(_text(area, edits))) for area in main)


def as_list(rows: Sequence[Row]) -> str:
    """Markdown, for a reader who has no list of files beside the comment."""
    return "\n".join(
        f"- {row.area if row.area in LABELS else code(row.area)}: {markdown.text(row.text)}"
        for row in rows
    )


def _text(area: Area, edits: Mapping[str, list[Edited]]) -> str:
    if area.name == COMMENTS:
        return f"edits only comments or formatting in {_names(area.files, area)}"
    symbols: dict[str, list[str]] = defaultdict(list)
    named = named_edits(edits, area.files) if area.is_code else []
    spoken = {path_of(edit.symbol.id) for edit in named}
    for edit in rank_edits(named):
        symbols[_VERBS.get(edit.symbol.effect, "changes")].append(_name(edit))
    files: dict[str, list[FileChange]] = defaultdict(list)
    for file in area.files:
        if file.path not in spoken:
            files[_VERBS.get(file.status, "updates")].append(file)
    clauses = [f"{verb} {listing(names)}" for verb, names in symbols.items()]
    clauses += [f"{verb} {_names(group, area)}" for verb, group in files.items()]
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
