"""`ripplenote release`."""

import os
from dataclasses import replace
from pathlib import Path

import click

from ripplenote.cli import options, output
from ripplenote.cli.origin import url_for_notes
from ripplenote.errors import UsageError
from ripplenote.github.connection import connect
from ripplenote.markup.markdown import text
from ripplenote.release.build import build_release, build_releases
from ripplenote.release.values import Release
from ripplenote.release.versions import parse_version
from ripplenote.text import decode, series
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.document import release_json, releases_json
from ripplenote.writing.notes.page import TEMPLATE
from ripplenote.writing.notes.write import Notes, write_notes

_MOST_WARNINGS = 3

Written = list[tuple[Release, Notes]]


@click.command("release")
@click.argument("tag", required=False, shell_complete=options.complete_revision)
@options.revision_option("--from", "since", help="Start after REV, not the previous tag.")
@click.option("--all", "every_tag", is_flag=True, help="Write the notes of every tag.")
@click.option("--package", metavar="PREFIX", help="In a monorepo, the package with these tags.")
@click.option(
    "--changelog",
    type=options.PATH,
    metavar="FILE",
    help="Put the notes into FILE, in its own style.",
)
@click.option(
    "--compare-api/--no-compare-api",
    default=None,
    help="Compare the public API at the two tags, to find undeclared breaks.  [default: on]",
)
@options.format_option
@options.no_model_option
@options.model_options
@options.directory_option
def command(
    tag: str | None,
    since: str | None,
    every_tag: bool,
    package: str | None,
    changelog: Path | None,
    compare_api: bool | None,
    output_format: str,
) -> None:
    """Write the notes for TAG; with none, for what is unreleased."""
    if every_tag and (tag or since):
        raise UsageError("--all covers every tag; leave out TAG and --from.")
    workspace = _workspace(compare_api)
    github = connect(workspace.environment, workspace.repo)
    if every_tag:
        with output.progress("Reading releases") as advance:
            releases = build_releases(
                workspace,
                github=github,
                package=package,
                one_package=changelog is not None,
                shows_bumps=output_format == "json" or workspace.templates.is_overridden(TEMPLATE),
                on_progress=advance,
            )
    else:
        with output.progress("Reading the history"):
            releases = [build_release(workspace, tag, since=since, github=github, package=package)]
    url = url_for_notes(workspace.environment, workspace.repo)
    with output.progress("Writing the notes"):
        written = [(release, write_notes(workspace, release, url)) for release in releases]
    if changelog:
        _update_changelog(workspace, changelog, written, url, every_tag)
    if output_format == "json":
        documents = [release_json(release, notes) for release, notes in written]
        output.show_json(releases_json(documents) if every_tag else documents[0])
    elif not changelog:
        output.show_markdown("\n\n".join(_page(*each, titled=every_tag) for each in written))
    if not every_tag and not tag and releases[0].bump != "none":
        output.note(f"Next version: {releases[0].next_tag} ({releases[0].bump})")
    warnings = list(dict.fromkeys(warning for _, notes in written for warning in notes.warnings))
    if every_tag and warnings[_MOST_WARNINGS + 1 :]:
        more = len(warnings) - _MOST_WARNINGS
        warnings[_MOST_WARNINGS:] = [f"{more:,} more about older tags, which --format json lists."]
    output.warn(warnings)
    if any(notes.writer == "model" for _, notes in written):
        output.note(f"Model: {workspace.models.ledger.describe()}")


def _workspace(compare_api: bool | None) -> Workspace:
    workspace = options.current_workspace()
    if compare_api is None:
        return workspace
    release = replace(workspace.settings.release, compare_api=compare_api)
    return replace(workspace, settings=replace(workspace.settings, release=release))


def _page(release: Release, notes: Notes, *, titled: bool) -> str:
    heading = f"# {text(release.name)} ({release.date})\n\n" if titled else ""
    return heading + notes.markdown


def _update_changelog(
    workspace: Workspace, path: Path, written: Written, url: str | None, every_tag: bool
) -> None:
    from ripplenote.release.changelog.outline import read_outline
    from ripplenote.writing.notes.changelog.edit import Mode
    from ripplenote.writing.notes.changelog.file import update_changelog

    file, release = options.current_directory() / path, written[0][0]
    name = (
        Path(os.path.realpath(file)).as_posix().removeprefix(f"{workspace.repo.root.as_posix()}/")
    )
    mode = Mode.FILL if every_tag else Mode.REPLACE
    if not every_tag and (version := parse_version(release.version or "")):
        # A section that the tag itself holds is one that people wrote or approved.
        tagged = decode(workspace.repo.read_object(f"{release.head}:{name}") or b"")
        mode = Mode.COMPLETE if read_outline(name, tagged).section_of(version) else mode
    edited = update_changelog(file, name, [(r, notes.wording) for r, notes in written], url, mode)
    done = {
        "added": edited.added,
        "replaced": edited.replaced,
        "completed": edited.completed,
        "kept your text for": edited.kept,
    }
    report = [f"{verb} {series(names, limit=3)}" for verb, names in done.items() if names]
    output.note(f"{path}: {'; '.join(report)}.")
