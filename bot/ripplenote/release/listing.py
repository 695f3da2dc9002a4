"""Decides which landings are listed, and in whose words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

from ripplenote.analysis.roles import role_of
from ripplenote.git.history import Commit
from ripplenote.git.patches import FilePatch, Patches
from ripplenote.git.tree import Tree
from ripplenote.intent.work import holds_code
from ripplenote.release.assessing import Assessor
from ripplenote.release.corrections import Corrections, read_corrections
from ripplenote.release.entries import UNWORDED_ADVISORY, EntryMaker, only_records_a_release
from ripplenote.release.fragments.find import Finder, Found
from ripplenote.release.fragments.formats import Formats
from ripplenote.release.gone import gone_names
from ripplenote.release.imported.policy import Policy
from ripplenote.release.landings.landing import Landing
from ripplenote.release.mapping import exclusion, mapped
from ripplenote.release.no_news import follow_ups, passed_over
from ripplenote.release.packages import Scope
from ripplenote.release.parts import with_notes
from ripplenote.release.span import Span
from ripplenote.release.values import Entry, LeftOut
from ripplenote.workspace import Workspace

_BOOKKEEPING = "only records a release or its changelog"


@dataclass
class Listing:
    fragments: Found
    entries: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    version: str | None = None  # The last that a `Release-As` trailer asked for.
    warnings: list[str] = field(default_factory=list)


class Lister:
    def __init__(self, workspace: Workspace, patches: Patches, logins: Mapping[str, str]) -> None:
        self._workspace, self._patches, self._logins = workspace, patches, logins
        self._settings = workspace.settings.release
        self._has_code = False
        self._units: dict[str, Sequence[Commit]] = {}
        self._files = lru_cache(maxsize=256)(patches.files)

    def files_of(self, entry: Entry) -> list[FilePatch]:
        return [file for unit in self._units[entry.commits[0]] for file in self._files(unit)]

    def read(
        self, landings: Sequence[Landing], span: Span, policy: Policy, scope: Scope | None
    ) -> Listing:
        head = Tree(self._workspace.repo, span.head)
        self._units = {landing.commits[0].sha: landing.units for landing in landings}
        self._patches.load(unit for landing in landings for unit in landing.units)
        touched = [
            tuple(dict.fromkeys(chain(*map(self._patches.paths, each.units)))) for each in landings
        ]
        self._has_code = self._has_code or holds_code(chain(*touched)) or holds_code(head.blobs)
        assessor = Assessor(
            self._workspace, self._patches, span.head, len(landings), has_code=self._has_code
        )
        fragments = Finder(self._workspace, self._patches, self._formats, span, scope).find(
            landings
        )
        listing = Listing(fragments, warnings=list(fragments.warnings))
        maker = EntryMaker(self._logins, assessor, self._patches.paths, listing.warnings)
        for landing, paths in zip(landings, touched, strict=True):
            # A fragment is deleted once it is used, so nothing may leave its words out.
            notes = fragments.notes.get(landing.commits[0].sha, [])
            own, corrections = self._own(paths, scope), read_corrections(landing)
            if own or not paths:
                listing.version = corrections.version or listing.version
            reason = None if notes else self._omission(landing, paths, scope, corrections)
            if not reason:
                entry = maker.make(landing, own, corrections.override)
                entry = policy.labelled(
                    entry, entry.head_branch or landing.branch.partition("/")[2]
                )
                entry = mapped(with_notes(entry, notes or corrections.notes), self._settings)
                reason = None if notes else self._exclusion(entry, policy)
                listing.entries += [] if reason else [entry]
            listing.left_out += [landing.leave_out(reason)] if reason else []
        if self._settings.compare_api:
            self._drop_gone(listing, head)
        self._fold_no_news(listing, span)
        listing.warnings += [
            f"The security fix {_mention(entry)} has no description; give it a line by hand."
            for entry in listing.entries
            if entry.line == UNWORDED_ADVISORY
        ]
        return listing

    @cached_property
    def _formats(self) -> Formats:
        return Formats(self._workspace.read)

    def _own(self, paths: tuple[str, ...], scope: Scope | None) -> tuple[str, ...]:
        """Nothing where all its code is another package's, whatever tests and docs they share."""
        if scope is None:
            return paths
        own = tuple(
            path for path in paths if scope.owns(path) and not self._formats.is_fragment(path)
        )
        is_theirs = holds_code(paths) and not any(role_of(p) in ("source", "build") for p in own)
        return () if is_theirs else own

    def _omission(
        self, landing: Landing, paths: tuple[str, ...], scope: Scope | None, said: Corrections
    ) -> str | None:
        if said.skip:
            return "was left out by its author"
        if scope and paths and not self._own(paths, scope):
            return scope.reason
        is_routine = only_records_a_release(landing, paths) or (
            paths and all(map(self._formats.is_fragment, paths))
        )
        return _BOOKKEEPING if is_routine and not (said.notes or said.override) else None

    def _exclusion(self, entry: Entry, policy: Policy) -> str | None:
        rejected = f"is excluded by {policy.source}" if policy.rejects(entry) else None
        return exclusion(entry, self._settings) or rejected

    def _fold_no_news(self, listing: Listing, span: Span) -> None:
        entries = listing.entries
        places = passed_over(entries) if listing.fragments.used else []
        if self._settings.compare_api and span.start and span.starts_at_tag:
            places += follow_ups(entries, Tree(self._workspace.repo, span.start), self.files_of)
        for at in places:
            entries[at] = entries[at]._replace(kind="internal", bump="none")

    def _drop_gone(self, listing: Listing, head: Tree) -> None:
        for entry, name in gone_names(listing.entries, head, self.files_of):
            gone = f"names `{name}`, which a later change took away"
            if entry.note or entry.breaking:
                listing.warnings.append(f"{_mention(entry)} {gone}; check its line.")
                continue
            listing.entries.remove(entry)
            listing.left_out.append(LeftOut(entry.commits, gone, entry.pr))
            listing.warnings.append(
                f"{_mention(entry)} is left out: it {gone}. "
                "Give it a release note if some of it stands."
            )


def _mention(entry: Entry) -> str:
    return f"#{entry.pr}" if entry.pr else entry.commits[0][:7]
