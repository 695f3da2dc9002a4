"""Finds the fragments of a release, and the change that each one speaks for."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ripplenote.analysis.documents import read_json
from ripplenote.analysis.private_files import PrivateFiles
from ripplenote.analysis.roles import role_of
from ripplenote.errors import ConfigError
from ripplenote.git.history import Commit
from ripplenote.git.patches import Patches
from ripplenote.git.tree import Tree
from ripplenote.release.fragments.changesets import is_changeset
from ripplenote.release.fragments.formats import Formats
from ripplenote.release.landings.landing import Landing
from ripplenote.release.packages import Scope
from ripplenote.release.span import Span
from ripplenote.release.values import Fragment, Note
from ripplenote.text import decode, some_names
from ripplenote.workspace import Workspace


@dataclass
class Found:
    used: list[Fragment] = field(default_factory=list)
    notes: dict[str, list[Note]] = field(default_factory=dict)  # By each landing's first commit.
    loose: list[Note] = field(default_factory=list)  # Of no change in the range.
    warnings: list[str] = field(default_factory=list)


@dataclass
class Finder:
    workspace: Workspace
    patches: Patches
    formats: Formats
    span: Span
    scope: Scope | None

    def find(self, landings: Sequence[Landing]) -> Found:
        edits = self._edits(landings)
        waiting = set() if self.span.tag else {*filter(self.formats.is_fragment, self._tree.blobs)}
        by_number = {landing.pr: landing for landing in landings}
        found, released = Found(), []
        for path in sorted(edits.keys() | waiting):
            adding = (by for by, unit in edits[path] if self.patches.status(unit, path) == "A")
            author = next(adding, None)
            if not (author or path in waiting):
                continue
            if self._private.includes(path):
                found.warnings.append(f"`{path}` is in .llmignore, so its text was not used.")
                continue
            try:
                fragment = self._read(path, [unit for _, unit in edits[path]])
            except ConfigError as error:
                found.warnings.append(f"A fragment was not used. {error}")
                continue
            if fragment is None:
                continue
            if not author and self.span.start and Tree(self._tree.repo, self.span.start).blob(path):
                released.append(path)
                continue
            if self.span.tag or path in waiting:
                found.used.append(fragment)
            for note in fragment.notes:
                # A fragment that was forgotten comes later, under its pull request's number.
                owner = next((by_number[n] for n in note.issues if n in by_number), author)
                if owner:
                    found.notes.setdefault(owner.commits[0].sha, []).append(note)
                elif note.text:
                    found.loose.append(note)
        if released:
            found.warnings.append(
                f"{self.span.start_name} already had {some_names(released)}, so that text is not "
                "used again; delete what was released."
            )
        return found

    def _edits(self, landings: Sequence[Landing]) -> dict[str, list[tuple[Landing, Commit]]]:
        edits = defaultdict(list)
        for landing in landings:
            for unit in landing.units:
                for path in filter(self.formats.is_fragment, self.patches.paths(unit)):
                    edits[path].append((landing, unit))
        return edits

    def _read(self, path: str, edits: Sequence[Commit]) -> Fragment | None:
        if self.scope and not is_changeset(path) and not self.scope.owns(path):
            return None
        data = self.workspace.repo.read_object(f"{self.span.head}:{path}")
        if data is None:
            # It was consumed if a changelog grew as it went, and was otherwise withdrawn.
            last = next((unit for unit in edits if self.patches.status(unit, path) == "D"), None)
            if last and last.parents and any(map(self._is_changelog, self.patches.paths(last))):
                data = self.workspace.repo.read_object(f"{last.parents[0]}:{path}")
        return None if data is None else self.formats.read(path, data, self._is_ours)

    def _is_changelog(self, path: str) -> bool:
        return role_of(path) == "changelog" and not self.formats.is_fragment(path)

    def _is_ours(self, package: str) -> bool:
        return self.scope is None or package == self.span.family or package in self._packages

    @cached_property
    def _packages(self) -> set[str]:
        assert self.scope
        manifests = (p for p in self._tree.blobs if posixpath.basename(p) == "package.json")
        own = self._tree.read_many(filter(self.scope.owns, manifests))
        return {str(read_json(decode(data)).get("name")) for _, data in own}

    @cached_property
    def _private(self) -> PrivateFiles:
        return PrivateFiles(self.workspace, self._tree)

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self.workspace.repo, self.span.head)
