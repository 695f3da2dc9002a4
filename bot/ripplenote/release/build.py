"""Builds the facts of a release from git and, when there is a token, from GitHub."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING

from ripplenote.analysis.change import Break, DependencyChange
from ripplenote.analysis.contracts.values import Contract
from ripplenote.analysis.roles import role_of
from ripplenote.errors import UsageError
from ripplenote.git.history import Commit
from ripplenote.git.patches import Patches
from ripplenote.git.tree import Tree
from ripplenote.github.files import read_file
from ripplenote.github.values import WORKFLOW_LOGIN
from ripplenote.release.ancestry import AskedHistory, LoadedHistory
from ripplenote.release.breaks import trace_breaks
from ripplenote.release.changelog.written import Changelogs
from ripplenote.release.findings import compare_contracts, unsaid
from ripplenote.release.habits import Habits
from ripplenote.release.imported.load import load_policy, without_labels
from ripplenote.release.imported.policy import Policy
from ripplenote.release.landings.gather import Gatherer
from ripplenote.release.landings.grouping import Grouping, group
from ripplenote.release.listing import Lister
from ripplenote.release.numbering import as_asked, day_of, fill_versions, number
from ripplenote.release.packages import Packages, Scope, choose_family
from ripplenote.release.parts import listed
from ripplenote.release.people import Knows, contributors_of, is_one_of
from ripplenote.release.sections import FOR_USERS, TITLES, default_sections, default_title
from ripplenote.release.span import DEEPEN, Span, Spans
from ripplenote.release.stepping import Changes, choose_step
from ripplenote.release.tags import is_latest, leads
from ripplenote.release.values import Entry, Release, Written
from ripplenote.release.versions import Version, family_of, parse_version
from ripplenote.workspace import Workspace

if TYPE_CHECKING:
    from ripplenote.github.client import GitHub
    from ripplenote.release.landings.hosted import Hosted

_AREAS = 5
_ONE_FOLDER = 0.6


def build_release(
    workspace: Workspace,
    tag: str | None,
    *,
    since: str | None = None,
    github: "GitHub | None" = None,
    head: str = "HEAD",
    package: str | None = None,
) -> Release:
    """The release `tag`; with None, what `package` has unreleased at `head`."""
    rev = tag.removeprefix("refs/tags/") if tag else head
    history = AskedHistory(workspace.repo, workspace.cache)
    spans = Spans(workspace.repo, history, rev, *filter(None, [since]))
    builder = _Builder(workspace, spans, github)
    if tag and (released := spans.release(rev)):
        span = spans.of_tag(released, since)
    else:
        span = spans.unreleased(rev, builder.family(package), since)
    release = builder.build([span])[0]
    if span.tag:
        return release
    if package is None and span.family and len(spans.families) > 1:
        warning = f"These are the notes of {span.family}; choose another package with --package."
        release = replace(release, warnings=(warning, *release.warnings))
    if tag is None:
        return release
    warning = f"{rev} is not a version tag, so its notes cover what was unreleased there."
    return replace(release, tag=rev, name=rev, latest=False, warnings=(warning, *release.warnings))


def build_releases(
    workspace: Workspace,
    *,
    github: "GitHub | None" = None,
    package: str | None = None,
    one_package: bool = False,
    shows_bumps: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Release]:
    """Every release of `package`, highest first; with none, of each package in turn.

    Without `shows_bumps`, features call for `minor` whatever the project's habits, which spares
    a second reading of the history. No line and no warning depends on that.
    """
    spans = Spans(workspace.repo, LoadedHistory(workspace.repo))
    builder = _Builder(workspace, spans, github, shows_bumps)
    chosen = [builder.family(package)] if package or one_package else sorted(spans.families)
    tags = [tag for family in chosen for tag in spans.families.get(family, [])]
    if not tags:
        fix = "name one with --package" if spans.families else "tag a release, such as v0.1.0"
        raise UsageError(f"There are no version tags to write notes for; {fix}.")
    return builder.build([spans.of_tag(tag) for tag in tags], on_progress)


class _Builder:
    def __init__(
        self, workspace: Workspace, spans: Spans, github: "GitHub | None", shows_bumps: bool = True
    ) -> None:
        self._workspace = workspace
        self._settings = workspace.settings.release
        self._spans = spans
        self._policy = (
            load_policy(workspace.read, partial(read_file, github) if github else None) or Policy()
        )
        self._weigh_features = shows_bumps or self._policy.layout is not None
        spans.same_branch = self._policy.same_branch
        self._changelogs = cache(self._find_changelogs)
        self._patches = Patches(workspace.repo)
        self._hosted = _hosted(workspace, github)
        self._gatherer = Gatherer(spans.history, self._patches, self._hosted)
        self._scope = cache(self._find_scope)
        self._habits = Habits(workspace, spans, self._patches, self._scope)
        self._lister = Lister(workspace, self._patches, self._hosted.logins if self._hosted else {})

    def family(self, package: str | None) -> str:
        if package is None and self._policy.tag_prefix:
            return family_of(self._policy.tag_prefix)
        return choose_family(package, self._settings.packages, self._spans.families)

    def build(
        self, spans: Sequence[Span], on_progress: Callable[[int, int], None] | None = None
    ) -> list[Release]:
        ranges = [self._spans.commits(span) for span in spans]
        groupings = list(map(group, ranges))
        self._patches.load(u for each in groupings for one in each.landings for u in one.units)
        if self._hosted and len(spans) > 1:
            self._hosted.read_ahead(ranges, groupings)
        releases = []
        for span, commits, grouping in zip(spans, ranges, groupings, strict=True):
            release = self._release(span, commits, grouping)
            releases.append(replace(release, written=self._written(span, release, len(spans) > 1)))
            if on_progress:
                on_progress(len(releases), len(spans))
        return releases

    def _release(self, span: Span, commits: list[Commit], grouping: Grouping) -> Release:
        landings, left_out = self._gatherer.gather(span, commits, grouping)
        has_labels = self._hosted is not None and not self._hosted.failure
        policy = self._policy if has_labels else without_labels(self._policy)
        scope = self._scope(span.family)
        listing = self._lister.read(landings, span, policy, scope)
        fragments = listing.fragments
        found, contracts, unread = self._compare(span, scope)
        is_declared = any(entry.breaking for entry in listing.entries)
        entries, breaks = self._with_breaks(listing.entries, found, commits)
        findings = unsaid(contracts, entries, self._lister.files_of)
        titles = policy.titles_for if policy.categories else lambda e: (default_title(e),)
        lines = [line._replace(sections=titles(line)) for line in listed(entries)]
        entries = [_placed(entry, titles) for entry in entries]
        has_lead = bool(breaks or findings or fragments.loose)
        hidden = frozenset(TITLES.get(x.lower(), x).lower() for x in self._settings.hide_sections)

        day = day_of(span.tag.timestamp) if span.tag else datetime.now(UTC).date()
        breaking = bool(breaks) or any(entry.breaks for entry in entries)
        announced = self._announced(span)
        changes = Changes(entries, fragments.loose, findings, is_declared, breaking, announced)
        undeclared = [] if is_declared else [item for item in found or () if item.promised]
        step = choose_step(span, changes, policy, self._habits, weigh_features=self._weigh_features)
        numbering = number(span, step, day, self._spans.families.get(span.family, ()), undeclared)
        if stated := self._first_version(span, scope):
            numbering = numbering._replace(next_version=stated.text)
        numbering = as_asked(span, numbering, listing.version)
        version = span.tag.version if span.tag else parse_version(numbering.next_version)
        assert version
        version = version._replace(prefix=self._prefix(span))
        resolved = version.text
        layout = policy.layout and policy.layout._replace(
            body=fill_versions(policy.layout.body, span, resolved)
        )
        next_tag = self._prefix(span) + numbering.next_version
        if layout and layout.tag and not span.family:
            next_tag = fill_versions(layout.tag, span, numbering.next_version)
        name = span.tag.name if span.tag else next_tag
        return Release(
            tag=span.tag.name if span.tag else None,
            previous_tag=span.start_name if span.starts_at_tag else None,
            start=span.start_name,
            head=span.head,
            name=fill_versions(layout.name, span, resolved) if layout and layout.name else name,
            version=span.tag.version.text if span.tag else None,
            date=day,
            bump=numbering.bump,
            next_version=numbering.next_version,
            next_tag=next_tag,
            is_asked=numbering.is_asked,
            prerelease=version.prerelease,
            latest=is_latest(version, self._spans.families),
            leads=leads(version, self._spans.families),
            entries=tuple(entries),
            sections=policy.sections(lines)
            if policy.categories
            else default_sections(lines, has_lead=has_lead),
            left_out=(*left_out, *listing.left_out),
            breaks=tuple(breaks),
            unpromised=tuple(item for item in found or () if not item.promised),
            fragments=tuple(fragments.used),
            notes=tuple(fragments.loose),
            findings=tuple(findings),
            hidden=hidden,
            imported_sections=bool(policy.categories),
            areas=_busiest_areas(entries),
            contributors=tuple(
                contributor
                for contributor in contributors_of(entries, self._earlier_authors(span, commits))
                if not is_one_of(contributor.person, policy.excluded_contributors)
            ),
            layout=layout,
            warnings=(
                *numbering.warnings,
                *policy.warnings,
                *unread,
                *listing.warnings,
                *self._gaps(scope),
            ),
        )

    def _first_version(self, span: Span, scope: Scope | None) -> Version | None:
        if self._spans.families.get(span.family):
            return None
        from ripplenote.release.manifests.stated import first_version

        tree = Tree(self._workspace.repo, span.head)
        return first_version(tree, self._settings.packages, span.family, scope)

    def _written(self, span: Span, release: Release, is_one_of_many: bool) -> Written | None:
        version = parse_version(release.version or release.next_version)
        # A range of the user's choosing has no section, nor has a version that is already out.
        if not version or span.since or (not span.tag and release.bump == "none"):
            return None
        # A whole history is read from its newest changelog, and not once for each tag.
        head = self._spans.families[span.family][0].commit if is_one_of_many else span.head
        found = self._changelogs(span.family, head).written_for(
            version, is_newest=head == span.head
        )
        if not found or found.is_own or not (span.tag and span.start):
            return found
        # Text that the last tag already had under "Unreleased" is no news of this one.
        earlier = self._changelogs(span.family, span.start).written_for(version, is_newest=True)
        return None if earlier == found else found

    def _announced(self, span: Span) -> tuple[str, ...]:
        if span.tag or span.since or not span.start:
            return ()
        now = self._changelogs(span.family, span.head).unreleased_items()
        # What the last tag already had there is no news.
        stale = now and self._changelogs(span.family, span.start).unreleased_items()
        return tuple(kind for kind, text in now if (kind, text) not in stale)

    def _find_changelogs(self, family: str, head: str) -> Changelogs:
        tree = Tree(self._workspace.repo, head)
        return Changelogs(tree, self._settings, family, self._scope(family))

    def _compare(
        self, span: Span, scope: Scope | None
    ) -> tuple[list[Break] | None, list[Contract | DependencyChange], list[str]]:
        """None when there is no comparison, which leaves the records' breaks standing."""
        if not self._settings.compare_api or not span.start or span.start == span.head:
            return None, [], []
        from ripplenote.analysis.ranges import Range
        from ripplenote.release.unreleased_api import felt_breaks

        ends = Range(self._workspace, span.start, span.head, scope.owns if scope else None)
        breaks = ends.breaks()
        if not span.starts_at_tag:
            breaks = felt_breaks(self._workspace, breaks, span.start, span.head, ends.files)
        contracts, failures = compare_contracts(self._workspace, ends)
        return breaks, contracts, ends.warnings + failures

    def _with_breaks(
        self, entries: list[Entry], found: list[Break] | None, commits: list[Commit]
    ) -> tuple[list[Entry], list[Break]]:
        breaks: list[Break] = []
        if found is not None:
            by_sha = {commit.sha: commit for commit in commits}
            files_of = cache(lambda sha: self._patches.files(by_sha[sha]))
            entries, breaks = trace_breaks(entries, [b for b in found if b.promised], files_of)
        return [e._replace(breaking=True) if e.breaks else e for e in entries], breaks

    def _earlier_authors(self, span: Span, commits: list[Commit]) -> Knows | None:
        # Everyone is new in a first release, which is no news.
        if span.start is None or not commits or self._workspace.repo.is_shallow:
            return None
        return partial(self._spans.history.known_by, span.start, {c.sha for c in commits})

    def _find_scope(self, family: str) -> Scope | None:
        families, repo = self._spans.families, self._workspace.repo
        tips = [tags[0].commit for name, tags in families.items() if name == family]
        tree = Tree(repo, next(iter(tips), None) or self._spans.history.trunk or repo.empty_tree)
        return Packages(self._settings.packages, families, tree).scope(family)

    def _prefix(self, span: Span) -> str:
        if known := span.tag or span.previous:
            return known.version.prefix
        prefixes = [*(p.tag_prefix for p in self._settings.packages), self._policy.tag_prefix]
        return next((p for p in prefixes if p and family_of(p) == span.family), "v")

    def _gaps(self, scope: Scope | None) -> list[str]:
        gaps = [scope.note] if scope and scope.note else []
        if self._hosted and self._hosted.failure:
            gaps.append(f"Some pull requests were read from git alone. {self._hosted.failure}")
        if self._workspace.repo.is_shallow:
            gaps.append(f"This clone is shallow, so first-time contributors are unknown; {DEEPEN}.")
        return gaps + self._workspace.cache.warnings


def _hosted(workspace: Workspace, github: "GitHub | None") -> "Hosted | None":
    if github is None:
        return None
    from ripplenote.release.landings.hosted import Hosted

    # On a person's machine the token is theirs, but the comments are the Action's.
    in_action = workspace.environment.get("GITHUB_ACTIONS")
    return Hosted(github, also_own=None if in_action else WORKFLOW_LOGIN)


def _placed(entry: Entry, titles: Callable[[Entry], tuple[str, ...]]) -> Entry:
    return entry._replace(sections=tuple(dict.fromkeys(chain(*map(titles, listed([entry]))))))


def _busiest_areas(entries: Sequence[Entry]) -> tuple[tuple[str, int], ...]:
    seen = [entry for entry in entries if entry.breaking or entry.kind in FOR_USERS]
    counts = Counter(area for entry in seen for area in entry.areas)
    # Where nearly everything is in one folder, its files say more.
    if counts and max(counts.values()) > _ONE_FOLDER * counts.total():
        counts = Counter(p for entry in seen for p in entry.paths if role_of(p) == "source")
    return tuple(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:_AREAS])
