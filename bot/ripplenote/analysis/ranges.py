"""Single questions about two revisions, for those who need no whole analysis of the change."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import get_args

from ripplenote.analysis.change import Break, Change, FileChange, Role, SymbolChange, path_of
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.diff import list_files, read_files
from ripplenote.analysis.difference import Kind
from ripplenote.analysis.language import KnowsPromises
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.public_api import find_breaks
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.sources import (
    choose_sources,
    reading_problems,
    with_languages,
    with_roles,
)
from ripplenote.analysis.symbols.touched import touched_symbols
from ripplenote.analysis.withholding import Withholder
from ripplenote.git.tree import Tree
from ripplenote.workspace import Workspace

Owns = Callable[[str], bool]

# No finder reads the changed lines of these. An example or a script may turn out to be source.
_WITHOUT_CONTRACTS = set(get_args(Role)) - {"source", "build", "example", "script"}


def snapshot_at(workspace: Workspace, rev: str) -> Snapshot:
    tree = Tree(workspace.repo, rev)
    return Snapshot(tree, workspace.cache.facts, workspace.settings.analysis, language_of)


class Range:
    """Each side is read once, whatever is asked. `owns` picks the files to report on."""

    def __init__(
        self, workspace: Workspace, base: str, head: str, owns: Owns | None = None
    ) -> None:
        self._workspace = workspace
        self.owns: Owns = owns or (lambda path: True)
        self.before, self.after = snapshot_at(workspace, base), snapshot_at(workspace, head)
        self.warnings: list[str] = []  # What kept `breaks` from being whole.

    @cached_property
    def files(self) -> list[FileChange]:
        """Paths, statuses and roles alone."""
        return list_files(self._workspace.repo, self.before.tree.rev, self.after.tree.rev)

    def breaks(self, within: Sequence[str] = ()) -> list[Break]:
        """Promised or not. With `within`, only those files and folders are compared."""
        folders = tuple(f"{path.strip('/')}/" for path in within) or ("",)
        files = [file for file in self.files if f"{_origin(file)}/".startswith(folders)]
        sources = self._sources(files, self.warnings)
        symbols = touched_symbols(self.before, self.after, sources)
        found = self._breaks(symbols, files)
        self.warnings += reading_problems(self.before, self.after, sources)
        return list(self._withholder(files, symbols).breaks(found)) if found else []

    def breaks_a_promise(self) -> bool:
        """File by file, those that shrank most first, since one break is enough."""
        sources = list(filter(self._may_hold_promises, self._sources(self.files, [])))
        old = self.before.tree.sizes(map(_origin, sources))
        new = self.after.tree.sizes(file.path for file in sources)
        growth = {file: new.get(file.path, 0) - old.get(_origin(file), 0) for file in sources}
        kinds: set[Kind] = set()
        for file in sorted(sources, key=growth.__getitem__):
            found = self._breaks(touched_symbols(self.before, self.after, [file]), [])
            kinds.update(each.difference.kind for each in found if each.promised)
            if kinds - {Kind.UNLISTED}:
                return True
        # A move excuses a name that left `__all__`, and one file alone shows no move.
        rest = self.breaks() if kinds else self._breaks([], self.files)
        return any(each.promised for each in rest)

    def outline(self, skim: Collection[Role] = ()) -> Change:
        """The files and the symbols of shipped code. Files of the roles `skim` get no hunks."""
        before, after = self.before, self.after
        base, head = before.tree.rev, after.tree.rev
        every = read_files(self._workspace.repo, base, head, skim=skim)
        files = with_roles(before, after, [file for file in every if self.owns(file.path)])
        sources = choose_sources(before, after, [f for f in files if f.role == "source"], [])
        symbols = tuple(touched_symbols(before, after, sources))
        return Change(base, head, (), with_languages(before, after, files, sources), symbols)

    def contracts(self, *, only_warnings: bool = False) -> tuple[Contract, ...]:
        """With `only_warnings`, those that break or deprecate something."""
        from ripplenote.analysis.contracts.comparison import Comparison
        from ripplenote.analysis.contracts.find import find_contracts

        change = self.outline(skim=_WITHOUT_CONTRACTS)
        skip = ["error"] if only_warnings else []  # A new error is never called a break.
        found = find_contracts(
            Comparison(self.before, self.after, change.files, change.symbols), skip
        )
        if only_warnings:
            found = tuple(each for each in found if each.breaking or each.kind == "deprecation")
        return self._withholder(change.files, change.symbols).contracts(found) if found else ()

    def is_cosmetic(self, path: str) -> bool:
        """Whether only the comments, docstrings or layout of one file differ."""
        sides = (self.before, self.after)
        if any(not (found := side.outline(path)) or found.problem for side in sides):
            return False
        old, new = (side.definitions(path) for side in sides)
        return old.keys() == new.keys() and all(new[n].has_code_of(old[n]) for n in old)

    def _may_hold_promises(self, file: FileChange) -> bool:
        language = language_of(_origin(file))
        if file.status != "added" and isinstance(language, KnowsPromises):
            return language.may_hold_promises(self.before, _origin(file))
        return file.status != "added"

    def _sources(self, files: Sequence[FileChange], warnings: list[str]) -> list[FileChange]:
        shipped = [file for file in files if self.before.role(_origin(file)) == "source"]
        return choose_sources(self.before, self.after, shipped, warnings)

    def _breaks(self, symbols: Sequence[SymbolChange], files: Sequence[FileChange]) -> list[Break]:
        found = find_breaks(self.before, self.after, symbols, files)
        return [each for each in found if self.owns(path_of(each.id))]

    def _withholder(
        self, files: Sequence[FileChange], symbols: Sequence[SymbolChange]
    ) -> Withholder:
        return Withholder(self._workspace, (self.before.tree, self.after.tree), files, symbols)


def _origin(file: FileChange) -> str:
    return file.old_path or file.path
