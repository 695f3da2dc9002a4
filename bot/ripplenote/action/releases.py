"""Keeps one release for each tag, and for each package a rolling draft that becomes its next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ripplenote.action.job import Job, Skipped
from ripplenote.action.release_draft import Draft, suggested_tag, write_draft
from ripplenote.github.errors import PermissionDenied
from ripplenote.github.values import HostedRelease
from ripplenote.release.build import build_release
from ripplenote.release.tags import is_release_tag, released_packages
from ripplenote.release.values import Release
from ripplenote.release.versions import parse_version, raise_version
from ripplenote.workspace import Workspace


def release_tag(job: Job, tag: str, is_under_way: Callable[[str], bool] | None = None) -> None:
    """`is_under_way` says whether a release pull request's run is releasing a commit."""
    if parse_version(tag) is None:  # Known before any history is fetched.
        raise Skipped(f"{tag} is not a version.")
    repo = job.fetcher.history(tag=tag)
    if (commit := repo.find_commit(f"refs/tags/{tag}")) is None:
        raise Skipped(f"The tag {tag} no longer exists.")
    workspace = job.workspace(repo, commit)
    if not is_release_tag(workspace, tag):
        raise Skipped(f"{tag} is a floating tag, or belongs to no package that is released.")
    if workspace.settings.release.pull_request and is_under_way and is_under_way(commit):
        raise Skipped(
            f"{tag} gets its release from the default branch's run; rerun that if it failed."
        )
    release = build_release(workspace, tag, github=job.github)
    draft = write_draft(job, workspace, release, partial(_release_of, release))
    _set_outputs(job, draft)
    publish = job.publishes(workspace)
    # Listed only now, so that an edit made while the notes were being written is seen.
    if existing := _release_of(release, _list_releases(job, tag)):
        draft.update(existing, tag, publish=publish)
    else:
        draft.create(tag, publish=publish)


def refresh_rolling_drafts(job: Job, branch: str, head: str) -> None:
    """One for each configured package, and one for the repository's own tags."""
    workspace = job.workspace(job.fetcher.history(branch=branch), head)
    drafts = []
    for package in released_packages(workspace):
        release = build_release(workspace, None, github=job.github, head=head, package=package)
        release = replace(release, next_tag=_unused_tag(workspace, release))
        find = partial(_rolling_draft, tag=release.next_tag)
        drafts.append(write_draft(job, workspace, release, find, titled=package is not None))
    _set_outputs(job, next((draft for draft in drafts if draft.release.entries), drafts[0]))
    compared = job.optional(partial(job.github.compare, head, branch))
    if compared and compared[1]:
        raise Skipped(f"{branch} has moved on from {head[:7]}; the newer run refreshes the draft.")
    hosted = _list_releases(job)
    for draft in drafts:
        _roll(draft, hosted, branch)


def _unused_tag(workspace: Workspace, release: Release) -> str:
    """Changes that call for no new version still must not be drafted under the last one."""
    version = parse_version(release.next_tag)
    if version and workspace.repo.find_commit(f"refs/tags/{release.next_tag}"):
        return version.prefix + raise_version(version, "patch")
    return release.next_tag


def _roll(draft: Draft, hosted: Sequence[HostedRelease], branch: str) -> None:
    release, repo = draft.release, draft.workspace.repo
    existing = _rolling_draft(hosted, release.next_tag)
    taken = next((r for r in hosted if r.tag == release.next_tag and r != existing), None)
    if release.previous_tag and repo.find_commit(release.previous_tag) == release.head:
        draft.job.runner.log(f"Nothing is unreleased since {release.previous_tag}.")
    elif existing:
        chosen = existing.tag != suggested_tag(existing) or taken
        draft.update(existing, existing.tag if chosen else release.next_tag)
    elif release.entries and not taken:
        draft.create(release.next_tag, target=branch)
    elif release.entries and taken and taken.draft:
        draft.update(taken, taken.tag)  # A person started it, or it lost our section.


def _set_outputs(job: Job, draft: Draft) -> None:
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


def _list_releases(job: Job, tag: str | None = None) -> list[HostedRelease]:
    try:
        return list(job.github.releases_for(tag))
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
        suggested = suggested_tag(release)
        if release.draft and suggested and _family(suggested) == _family(tag):
            return release
    return None


def _family(tag: str) -> str | None:
    version = parse_version(tag)
    return version.family if version else None
