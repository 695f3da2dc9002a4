"""Gives `intent` the same evidence for a merged change as it had for the pull request."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from ripplenote.analysis.change import Role
from ripplenote.git.history import Commit
from ripplenote.git.patches import FilePatch, Patches
from ripplenote.intent.assessment import Assessment, Statement, assess
from ripplenote.intent.commitlint import Lint, read_commitlint
from ripplenote.intent.conventions import Conventions, conventions_of
from ripplenote.intent.precedents import History
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.story import Story, read_story
from ripplenote.intent.subjects import is_placeholder
from ripplenote.intent.titles import declared_break, parse_title
from ripplenote.intent.work import Work
from ripplenote.release.landings.landing import Landing
from ripplenote.workspace import Workspace

if TYPE_CHECKING:
    from ripplenote.analysis.ranges import Range

_MOST_READ = 1_000  # Landings. A longer release is judged by titles and paths.


class Assessor:
    """Diffs and precedents are read only for a guess, and only where `compare_api` reads code."""

    def __init__(
        self, workspace: Workspace, patches: Patches, head: str, size: int, *, has_code: bool
    ) -> None:
        self._workspace, self._patches, self._head = workspace, patches, head
        self._has_code = has_code
        self._reads = workspace.settings.release.compare_api and size <= _MOST_READ
        self._history = History(workspace.repo, head, size)

    def assess(
        self, said: Statement, landing: Landing, paths: Sequence[str], recorded_type: str | None
    ) -> Assessment:
        paths = paths if self._has_code else ()
        if not self._reads:
            return assess(said, Work(paths), recorded_type=recorded_type)

        def read() -> list[FilePatch]:
            return [file for unit in landing.units for file in self._patches.files(unit)]

        def conventions() -> Conventions:
            earlier = self._history.before(_ends(landing)[0].sha)
            return conventions_of(self._workspace, self._lint, earlier)

        work = Work(paths, self._role, read, lambda path: self._range(landing).is_cosmetic(path))
        return assess(said, work, conventions, recorded_type=recorded_type)

    def story(self, said: Statement, landing: Landing) -> Story | None:
        """Where a merge's commits can declare a type or a break, or outrank a title like "WIP"."""
        if not self._reads or len(landing.commits) == 1:
            return None
        titles = [parse_title(commit.subject) for commit in landing.authored]
        may_type = is_placeholder(said.title.subject) or all(title.type for title in titles)
        if not (
            landing.is_untitled
            or (may_type and not said.title.type)
            or (said.title.type != "feat" and any(title.type == "feat" for title in titles))
            or any(title.breaking for title in titles)
            or any(declared_break(commit.body) for commit in landing.authored)
        ):
            return None
        change = replace(self._range(landing).outline(), commits=landing.authored)
        title = "" if landing.is_untitled else landing.title
        proposal = Proposal(title, said.body, labels=tuple(said.labels), author=said.author)
        return read_story(change, proposal, self._workspace.repo)

    def _range(self, landing: Landing) -> "Range":
        from ripplenote.analysis.ranges import Range

        first, last = _ends(landing)
        base = next(iter(first.parents), self._workspace.repo.empty_tree)
        return Range(self._workspace, base, last.sha)

    @cached_property
    def _role(self) -> Callable[[str], Role]:
        from ripplenote.analysis.generated import DeclaredRoles, looks_generated
        from ripplenote.analysis.ranges import snapshot_at

        snapshot = snapshot_at(self._workspace, self._head)
        declared = DeclaredRoles(self._workspace.repo.read_object(f"{self._head}:.gitattributes"))

        @cache
        def role(path: str) -> Role:
            found = declared.of(path) or snapshot.role(path)
            is_made = found == "source" and looks_generated(path, snapshot.tree.read(path) or b"")
            return "generated" if is_made else found

        return role

    @cached_property
    def _lint(self) -> Lint:
        return read_commitlint(self._workspace.read)


def _ends(landing: Landing) -> tuple[Commit, Commit]:
    """Its oldest and its newest unit."""
    units = landing.units
    shas, parents = {unit.sha for unit in units}, {sha for unit in units for sha in unit.parents}
    first = next(unit for unit in units if shas.isdisjoint(unit.parents))
    return first, next(unit for unit in units if unit.sha not in parents)
