"""Keeps one release for each tag, and one rolling draft that becomes the next of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ripplenote import markdown
from ripplenote.action.job import Job, Skipped
from ripplenote.action.sections import main_section, write_section
from ripplenote.errors import RipplenoteError
from ripplenote.github.errors import PermissionDenied
from ripplenote.github.values import HostedRelease
from ripplenote.release.build import build_release
from ripplenote.release.tags import is_release_tag
from ripplenote.release.values import Release
from ripplenote.release.versions import parse_version
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.write import write_notes

MAX_BODY = 125_000
_MIN_NOTES = 2_000
# The rolling draft's section is named for the tag we suggested, to tell it from a person's choice.
_ROLLING = "unreleased/"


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
    draft = _Draft(job, workspace, release, _report(job, workspace, release))
    wanted = job.inputs.publish
    publish = workspace.settings.release.publish if wanted is None else wanted
    # Listed only now, so that an edit made while the notes were being written is seen.
    hosted = _list_releases(job)
    existing = min((r for r in hosted if r.tag == tag), key=lambda r: r.draft, default=None)
    if existing is None and release.latest:  # A backport or a prerelease leaves the draft rolling.
        existing = _rolling_draft(hosted, tag)
    if existing:
        draft.update(existing, tag, publish=publish)
    else:
        draft.create(tag, publish=publish)


def refresh_rolling_draft(job: Job, branch: str, head: str) -> None:
    workspace = job.workspace(job.fetcher.history(branch=branch), head)
    release = build_release(workspace, None, github=job.github, head=head)
    draft = _Draft(job, workspace, release, _report(job, workspace, release))
    compared = job.optional(partial(job.github.compare, head, branch))
    if compared and compared[1]:
        raise Skipped(f"{branch} has moved on from {head[:7]}; the newer run refreshes the draft.")
    hosted = _list_releases(job)
    existing = _rolling_draft(hosted, release.next_tag)
    taken = next((r for r in hosted if r.tag == release.next_tag and r != existing), None)
    if release.previous_tag and workspace.repo.find_commit(release.previous_tag) == head:
        job.runner.log("Nothing is unreleased.")
    elif existing:
        chosen = existing.tag != _suggested_tag(existing) or taken
        draft.update(existing, existing.tag if chosen else release.next_tag)
    elif taken and taken.draft and not workspace.repo.find_commit(f"refs/tags/{taken.tag}"):
        draft.update(taken, taken.tag)  # A person started it, or it lost our section.
    elif release.entries and not taken:
        draft.create(release.next_tag, target=branch)


@dataclass(frozen=True)
class _Draft:
    """A release's notes, ready to go to GitHub."""

    job: Job
    workspace: Workspace
    release: Release
    notes: str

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
        notes, section = self.notes, main_section(current)
        while len(body := write_section(current, name, notes, section)) > MAX_BODY:
            limit = len(notes) - (len(body) - MAX_BODY) - _MIN_NOTES
            shorter = notes
            if limit >= _MIN_NOTES:
                cut = write_notes(self.workspace, self.release, self.job.github.web_url, limit)
                shorter = self.job.runner.clean(cut.markdown)
            if len(shorter) >= len(notes):
                raise RipplenoteError(
                    "The release's own text leaves no room for the notes; shorten it and rerun."
                )
            notes = shorter
        return body

    def _link(self, hosted: HostedRelease | None) -> None:
        if hosted:
            self.job.runner.set_outputs({"url": hosted.url})


def _report(job: Job, workspace: Workspace, release: Release) -> str:
    """Write the notes, and give them to the job summary and the outputs."""
    notes = write_notes(workspace, release, job.github.web_url)
    job.runner.warn(*notes.warnings)
    # Warnings are for the maintainer, so they stay out of the public notes.
    warnings = "".join(f"\n> - {markdown.text(warning)}" for warning in notes.warnings)
    job.runner.show(f"> [!WARNING]{warnings}\n\n{notes.markdown}" if warnings else notes.markdown)
    breaking = bool(release.breaks) or any(entry.breaking for entry in release.entries)
    job.runner.set_outputs(
        {
            "notes": notes.markdown,
            "bump": release.bump,
            "breaking": str(breaking).lower(),
            "next_version": release.next_version,
        }
    )
    return job.runner.clean(notes.markdown)


def _list_releases(job: Job) -> list[HostedRelease]:
    try:
        return list(job.github.releases())
    except PermissionDenied as error:
        job.runner.warn(str(error))
        raise Skipped("The token cannot reach releases; the job summary has the notes.") from error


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
