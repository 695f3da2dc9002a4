"""`ripplenote prepare`: write the next release into the work tree."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff

import click

from ripplenote.cli import options, output
from ripplenote.cli.origin import url_for_notes
from ripplenote.errors import UsageError
from ripplenote.git.work_tree import require_work_tree, work_tree_paths
from ripplenote.github.connection import connect
from ripplenote.preparing.plan import Prepared, prepare
from ripplenote.preparing.saving import write_all
from ripplenote.release.build import build_release
from ripplenote.release.manifests.files import Files
from ripplenote.release.tags import released_packages
from ripplenote.release.versions import Version, parse_version
from ripplenote.text import decode, series
from ripplenote.workspace import Workspace


@click.command("prepare")
@click.argument("version", required=False)
@click.option(
    "--package", metavar="PREFIX", help="In a monorepo, only the package with these tags."
)
@click.option("--dry-run", is_flag=True, help="Show the changes as a diff, and write nothing.")
@options.format_option
@options.no_model_option
@options.model_options
@options.directory_option
def command(version: str | None, package: str | None, dry_run: bool, output_format: str) -> None:
    """Write the next release into the changelog and the version files, and consume fragments.

    VERSION is by default the one that the changes call for. Nothing is committed or tagged.
    """
    workspace = options.current_workspace()
    repo = workspace.repo
    require_work_tree(repo)
    chosen = parse_version(version) if version else None
    if version and not chosen:
        raise UsageError(f"{version!r} is not a version; write one such as 1.2.0.")
    files = Files(dict.fromkeys(work_tree_paths(repo, "--exclude-standard")), workspace.read)
    github, url = connect(workspace.environment, repo), url_for_notes(workspace.environment, repo)
    prepared: list[Prepared] = []
    for name in _packages(workspace, package, chosen):
        with output.progress("Reading the history"):
            release = build_release(workspace, None, github=github, package=name)
            prepared += filter(None, [prepare(workspace, files, release, url, chosen=chosen)])
    statuses = {path: _status(files, path) for path in files.changes}
    diff = "\n".join(_diff(files)) if dry_run else ""
    if not dry_run:
        write_all(repo.root, files.changes)
    warnings = list(dict.fromkeys(warning for each in prepared for warning in each.warnings))
    if output_format == "json":
        releases = [
            {"tag": each.tag, "version": each.release.version, "changelog": each.changelog}
            for each in prepared
        ]
        changed = [{"path": path, "status": status} for path, status in statuses.items()]
        output.show_json(
            {"schema": 1, "releases": releases, "files": changed, "warnings": warnings}
        )
    elif statuses:
        lines = (f"{status.capitalize()} {path}" for path, status in statuses.items())
        output.show_text(diff or "\n".join(lines))
    output.warn(warnings)
    output.note(_outcome(series([each.tag for each in prepared]), bool(statuses), dry_run))


def _packages(
    workspace: Workspace, package: str | None, chosen: Version | None
) -> Sequence[str | None]:
    if chosen and chosen.family and package is None:
        return [chosen.family]
    packages = released_packages(workspace) if package is None else [package]
    if chosen and len(packages) > 1:
        if "" in packages:
            return [""]
        raise UsageError(f"Several packages could become {chosen.text}; name one with --package.")
    return packages


def _outcome(tags: str, changed: bool, dry_run: bool) -> str:
    if not tags:
        return "No change calls for a release. To make one anyway, name its version."
    if not changed:
        return f"Already prepared: {tags}."
    if dry_run:
        return f"Would prepare {tags}; nothing was written."
    return f"Prepared {tags}. Review the changes, commit them, then tag."


def _status(files: Files, path: str) -> str:
    if files.read(path) is None:
        return "removed"
    return "added" if files.original(path) is None else "modified"


def _diff(files: Files) -> Iterator[str]:
    for path, new in files.changes.items():
        sides = {f"a/{path}": files.original(path), f"b/{path}": new}
        old_name, new_name = ("/dev/null" if data is None else name for name, data in sides.items())
        before, after = (decode(data or b"").splitlines() for data in sides.values())
        yield from unified_diff(before, after, old_name, new_name, lineterm="")
