"""Which manifest is a package's own, and the version that it states."""

import re
from collections.abc import Sequence

from ripplenote.config.settings import PackageSettings
from ripplenote.errors import ConfigError
from ripplenote.git.tree import Tree
from ripplenote.paths import folder_prefix
from ripplenote.regex import Regex
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Place
from ripplenote.release.manifests.written import find_places
from ripplenote.release.packages import Scope, manifest_folders, path_matcher
from ripplenote.release.versions import Version, family_of, parse_version

_UNFINISHED = Regex(r"[-.]?(?:dev\d*|snapshot)$", re.IGNORECASE)


def first_version(
    tree: Tree, packages: Sequence[PackageSettings], family: str, scope: Scope | None
) -> Version | None:
    """That of a package with no tag yet."""
    files = Files(tree.blobs, tree.read)
    try:
        places = find_places(files, package_folder(files, packages, family, scope), None)
    except ConfigError:
        return None  # Notes can be written without a valid manifest.
    return stated_version(places)


def stated_version(places: Sequence[Place]) -> Version | None:
    """`1.2.0.dev0` says 1.2.0, and `0.0.0` says nothing."""
    version = parse_version(_UNFINISHED.sub("", places[0].old)) if places else None
    return version if version and any(version.numbers) else None


def package_folder(
    files: Files, packages: Sequence[PackageSettings], family: str, scope: Scope | None
) -> str:
    own = next((each for each in packages if family_of(each.tag_prefix) == family), None)
    if own and own.paths:
        return _first_folder(own.paths, files)
    return next(iter(manifest_folders(files.paths, scope)), "") if family and scope else ""


def _first_folder(patterns: tuple[str, ...], files: Files) -> str:
    """Later patterns are often libraries that it shares, so only the first counts."""
    if found := manifest_folders(files.paths, Scope(path_matcher(patterns[:1]), "")):
        return found[0]
    literal = re.split(r"[*?\[]", patterns[0].lstrip("/"))[0]
    return folder_prefix(
        literal if "." in literal or "*" in patterns[0] else f"{literal.rstrip('/')}/"
    )
