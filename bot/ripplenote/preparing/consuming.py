"""Takes away a fragment whose words are now in the changelog."""

import re

from ripplenote.errors import RipplenoteError
from ripplenote.preparing.package import Package
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.node import package_name
from ripplenote.release.values import Fragment, Release
from ripplenote.text import decode
from ripplenote.workspace import Workspace


def consume(
    workspace: Workspace, files: Files, release: Release, package: Package, fragment: Fragment
) -> None:
    """A changeset that names other packages too stays for them."""
    path = fragment.path
    if files.read(path) is None:
        return
    committed = decode(workspace.repo.read_object(f"{release.head}:{path}") or b"")
    if _words(decode(files.original(path) or b"")) != _words(committed):
        raise RipplenoteError(f"{path} has changes that are not committed; commit them first.")
    text, family = files.text(path), package.family
    names = {name for name, _ in fragment.bumps}
    own = names & {family, package_name(files, package.folder)} if family else names
    for name in own:
        line = rf"""^[ \t]*["']?{re.escape(name)}["']?[ \t]*:.*(?:\r\n|\n)"""
        text = re.sub(line, "", text, count=1, flags=re.MULTILINE)
    if own != names and not re.match(r"\s*---\s*---", text):
        files.write_text(path, text)
    else:
        files.write(path, None)


def _words(fragment: str) -> str:
    """Without a changeset's packages, of which an earlier run may have taken some."""
    return re.sub(r"(?s)\A\s*---\n.*?^---", "", fragment, flags=re.MULTILINE)
