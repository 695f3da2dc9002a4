"""Divides a change into the few parts that its table has rows for."""

from collections import defaultdict
from dataclasses import dataclass

from ripplenote.analysis.change import Change, FileChange, Role
from ripplenote.writing.summary.ranking import rank_files
from ripplenote.writing.summary.rules.files import common_folder

MAX_ROWS = 8
ELSEWHERE = "Elsewhere"
_SUPPORT: dict[Role, str] = {
    "test": "Tests",
    "docs": "Docs",
    "example": "Examples",
    "translation": "Translations",
    "ci": "CI",
    "build": "Build",
    "lock": "Build",
    "config": "Config",
    "script": "Scripts",
    "changelog": "Changelog",
    "asset": "Assets",
    "generated": "Generated",
    "vendored": "Vendored",
}
LABELS = frozenset((*_SUPPORT.values(), ELSEWHERE))


@dataclass(frozen=True, slots=True)
class Area:
    name: str  # A folder or a file for code; one of LABELS for the rest.
    files: tuple[FileChange, ...]

    @property
    def is_code(self) -> bool:
        return self.files[0].role == "source"

    @property
    def size(self) -> int:
        return sum(file.added + file.deleted for file in self.files)


def divide(change: Change) -> list[Area]:
    """Code by area, or by file where it all lies in one; the rest by what it is for."""
    files = rank_files(change)
    source = [file for file in files if file.role == "source"]
    by_file = len({file.area for file in source}) == 1 and len(source) <= 5
    groups: dict[str, list[FileChange]] = defaultdict(list)
    for file in files:
        if file.role != "source":
            groups[_SUPPORT[file.role]].append(file)
        else:
            groups[file.area if file.area.endswith("/") and not by_file else file.path].append(file)
    areas = [Area(_narrowed(name, group), tuple(group)) for name, group in groups.items()]
    if len(areas) > MAX_ROWS:
        rest = tuple(file for area in areas[MAX_ROWS - 1 :] for file in area.files)
        areas[MAX_ROWS - 1 :] = [Area(ELSEWHERE, rest)]
    return areas


def _narrowed(name: str, files: list[FileChange]) -> str:
    return common_folder([file.path for file in files]) or name if name.endswith("/") else name
