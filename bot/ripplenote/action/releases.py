"""Keeps one release for each tag, and for each package a rolling draft that becomes its next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ripplenote import markdown
from ripplenote.action.job import Job, Skipped
from ripplenote.action.packing import pack, unpack
from ripplenote.action.sections import main_section, write_section
from ripplenote.errors import RipplenoteError
from ripplenote.git.tags import read_tags
from ripplenote.github.errors import PermissionDenied
from ripplenote.github.values import HostedRelease
from ripplenote.release.build import build_release
from ripplenote.release.tags import families_of, is_release_tag
from ripplenote.release.values import Release
from ripplenote.release.versions import family_of, parse_version, raise_version
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.write import Notes, write_notes

MAX_BODY = 125_000
_MIN_NOTES = 2_000
# The rolling draft's section is named for the tag we suggested, to tell it from a person's choice.
_ROLLING = "unreleased/"

Find = Callable[[Sequence[HostedRelease]], HostedRelease | None]


def release_tag(job: Job, tag: str) -> None:
    if parse_version(tag) is None:  # Known before any history is fetched.
        raise Skipped(f"{tag} is not a version.")
    repo = job.fetcher.history(tag=tag)
    if (commit := repo.find_commit(f"refs/tags/{tag}")) is None:
        raise Skipped(f"The tag {tag} no longer exists.")
    workspace = job.workspace(repo, commit)
    if not is_release_tag(workspace, tag):
        raise Skipped(f"{tag} is a floating tag, or belongs to no package that is released.")
    release = build_release(workspace, tag, github=job.github)
    draft = _write(job, workspace, release, partial(_release_of, release))
    _set_outputs(job, draft)
    wanted = job.inputs.publish
    publish = workspace.settings.release.publish if wanted is None else wanted
    # Listed only now, so that an edit made while the notes were being written is seen.
    if existing := _release_of(release, _list_releases(job)):
        draft.update(existing, tag, publish=publish)
    else:
        draft.create(tag, publish=publish)


def refresh_rolling_drafts(job: Job, branch: str, head: str) -> None:
    """One for each configured package, and one for the repository's own tags."""
    workspace = job.workspace(job.fetcher.history(branch=branch), head)
    drafts = []
    for package in _packages(workspace):
        release = build_release(workspace, None, github=job.github, head=head, package=package)
        release = replace(release, next_tag=_unused_tag(workspace, release))
        find = partial(_rolling_draft, tag=release.next_tag)
        drafts.append(_write(job, workspace, release, find, titled=package is not None))
    _set_outputs(job, next((draft for draft in drafts if draft.release.entries), drafts[0]))
    compared = job.optional(partial(job.github.compare, head, branch))
    if compared and compared[1]:
        raise Skipped(f"{branch} has moved on from {head[:7]}; the newer run refreshes the draft.")
    hosted = _list_releases(job)
    for draft in drafts:
        _roll(draft, hosted, branch)


def _packages(workspace: Workspace) -> list[str | None]:
    families = [family_of(each.tag_prefix) for each in workspace.settings.release.packages]
    own = [""] if families and "" in families_of(read_tags(workspace.repo)) else []
    return [*dict.fromkeys([*own, *families])] or [None]


def _unused_tag(workspace: Workspace, release: Release) -> str:
    """Changes that call for no new version still must not be drafted under the last one."""
    version = parse_version(release.next_tag)
    if version and workspace.repo.find_commit(f"refs/tags/{release.next_tag}"):
        return version.prefix + raise_version(version, "patch")
    return release.next_tag


def _roll(draft: "_Draft", hosted: Sequence[HostedRelease], branch: str) -> None:
    release, repo = draft.release, draft.workspace.repo
    existing = _rolling_draft(hosted, release.next_tag)
    taken = next((r for r in hosted if r.tag == release.next_tag and r != existing), None)
    if release.previous_tag and repo.find_commit(release.previous_tag) == release.head:
        draft.job.runner.log(f"Nothing is unreleased since {release.previous_tag}.")
    elif existing:
        chosen = existing.tag != _suggested_tag(existing) or taken
        draft.update(existing, existing.tag if chosen else release.next_tag)
    elif release.entries and not taken:
        draft.create(release.next_tag, target=branch)
    elif release.entries and taken and taken.draft:
        draft.update(taken, taken.tag)  # A person started it, or it lost our section.


@dataclass(frozen=True)
class _Draft:
    """A release's notes, ready to go to GitHub."""

    job: Job
    workspace: Workspace
    release: Release
    notes: Notes

    def create(self, tag: str, *, publish: bool = False, target: str | None = None) -> None:
        create = partial(
            self.job.github.create_release,
            tag,
            name=self._name(tag),
            body=self._body(""),
            draft=not publish,
            prerelease=self.release.prerelease,
            latest=self.release.latest,
            target=target,
        )
        self._link(self.job.write(f"{'publish' if publish else 'draft'} the release {tag}", create))

    def update(self, existing: HostedRelease, tag: str, *, publish: bool = False) -> None:
        """A name, flags or a published state that a person may have chosen are left alone."""
        body, publish = self._body(existing.body), publish and existing.draft
        suggested = _suggested_tag(existing) if existing.draft else None
        ours = existing.draft and existing.name in ("", suggested)
        decide = publish or (suggested is not None and self.release.tag is not None)
        if (body, tag) == (existing.body, existing.tag) and not publish:
            self.job.runner.log(f"The release {tag} is up to date.")
            self._link(existing)
            return
        edit = partial(
            self.job.github.edit_release,
            existing,
            tag=tag,
            body=body,
            name=self._name(tag) if ours else None,
            draft=False if publish else None,
            prerelease=existing.prerelease or self.release.prerelease if decide else None,
            latest=self.release.latest and not existing.prerelease if decide else None,
        )
        self._link(self.job.write(f"{'publish' if publish else 'update'} the release {tag}", edit))

    def _name(self, tag: str) -> str:
        return self.job.runner.clean(self.release.name) if self.release.tag else tag

    def _body(self, current: str) -> str:
        name = "notes" if self.release.tag else _ROLLING + self.release.next_tag
        clean, replies = self.job.runner.clean, self.notes.wording.replies
        notes, section = clean(self.notes.markdown), main_section(current)
        # Cleaned first, as nothing finds a secret once it is packed.
        memo = pack({key: clean(text) for key, text in sorted(replies.items())}) if replies else ""
        if len(body := write_section(current, name, notes, section, memo)) <= MAX_BODY:
            return body
        while len(body := write_section(current, name, notes, section)) > MAX_BODY:
            limit = len(notes) - (len(body) - MAX_BODY) - _MIN_NOTES
            shorter = notes
            if limit >= _MIN_NOTES:
                url = self.job.github.web_url
                shorter = clean(
                    write_notes(self.workspace, self.release, url, limit, replies).markdown
                )
            if len(shorter) >= len(notes):
                raise RipplenoteError(
                    "The release's own text leaves no room for the notes; shorten it and rerun."
                )
            notes = shorter
        return body

    def _link(self, hosted: HostedRelease | None) -> None:
        if hosted:
            self.job.runner.set_outputs({"url": hosted.url})


def _write(
    job: Job, workspace: Workspace, release: Release, find: Find, *, titled: bool = False
) -> _Draft:
    """Write the notes, and show them in the job summary. `find` picks their earlier version."""
    replies: dict[str, str] = {}
    if workspace.models.for_role("writing") and release.entries:
        # A tag's run has no cache to save to, so the release itself keeps what was paid for.
        earlier = find(job.optional(lambda: list(job.github.releases())) or [])
        section = main_section(earlier.body) if earlier else None
        kept = unpack(section.memo) if section else {}
        replies = {key: text for key, text in kept.items() if isinstance(text, str)}
    notes = write_notes(workspace, release, job.github.web_url, replies=replies)
    job.runner.warn(*notes.warnings)
    # Warnings are for the maintainer, so they stay out of the public notes.
    warnings = "".join(f"\n> - {markdown.text(warning)}" for warning in notes.warnings)
    title = f"# {markdown.text(release.next_tag)}" if titled else ""
    parts = (title, warnings and f"> [!WARNING]{warnings}", notes.markdown)
    job.runner.show("\n\n".join(filter(None, parts)))
    return _Draft(job, workspace, release, notes)


def _set_outputs(job: Job, draft: _Draft) -> None:
    release = draft.release
    breaking = bool(release.breaks) or any(entry.breaking for entry in release.entries)
    job.runner.set_outputs(
        {
            "notes": draft.notes.markdown,
            "bump": release.bump,
            "breaking": str(breaking).lower(),
            "next-version": release.next_version,
        }
    )


def _list_releases(job: Job) -> list[HostedRelease]:
    try:
        return list(job.github.releases())
    except PermissionDenied as error:
        job.runner.warn(str(error))
        raise Skipped("The token cannot reach releases; the job summary has the notes.") from error


def _release_of(release: Release, hosted: Sequence[HostedRelease]) -> HostedRelease | None:
    """The tag's own, or the rolling draft, which a backport or a prerelease leaves rolling."""
    assert release.tag
    own = min((r for r in hosted if r.tag == release.tag), key=lambda r: r.draft, default=None)
    return own or (_rolling_draft(hosted, release.tag) if release.leads else None)


def _rolling_draft(hosted: Sequence[HostedRelease], tag: str) -> HostedRelease | None:
    """The one for the same package as `tag`."""
    for release in hosted:
        suggested = _suggested_tag(release)
        if release.draft and suggested and _family(suggested) == _family(tag):
            return release
    return None


def _family(tag: str) -> str | None:
    version = parse_version(tag)
    return version.family if version else None


def _suggested_tag(release: HostedRelease) -> str | None:
    section = main_section(release.body)
    rolling = section and section.name.startswith(_ROLLING)
    return section.name.removeprefix(_ROLLING) if section and rolling else None
