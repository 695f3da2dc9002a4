"""Where one package keeps its changelog and its version, and what they say of its next release."""

from contextlib import suppress

from ripplenote.analysis.roles import role_of
from ripplenote.config.settings import ReleaseSettings
from ripplenote.errors import ConfigError
from ripplenote.git.tags import read_tags
from ripplenote.git.tree import Tree
from ripplenote.records import record
from ripplenote.release.changelog.locate import find_changelog, named_changelog
from ripplenote.release.changelog.outline import Part, read_outline
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.places import Place
from ripplenote.release.manifests.stated import package_folder, stated_version
from ripplenote.release.manifests.written import find_places
from ripplenote.release.packages import Packages, manifest_folders
from ripplenote.release.tags import families_of
from ripplenote.release.values import Release
from ripplenote.release.versions import Version, family_of, parse_version
from ripplenote.text import decode
from ripplenote.workspace import Workspace


@record
class Package:
    prefix: str  # Of its tags.
    folder: str
    changelog: str
    version_files: tuple[str, ...]
    places: list[Place]
    previous: Version | None
    tagged: dict[object, str]  # The name of each tag, by its version's key.
    upcoming: list[Part]  # The changelog's sections above every tag, lowest first.

    @property
    def family(self) -> str:
        return family_of(self.prefix)

    @property
    def prepared(self) -> Part | None:
        """The section that is dated, and waits for its tag."""
        return next((part for part in reversed(self.upcoming) if not part.pending), None)

    @property
    def stated(self) -> Version | None:
        """What its manifest says, if that is still to be released."""
        version = stated_version(self.places)
        is_new = version and version.key not in self.tagged
        return version if version and is_new and _follows(version, self.previous) else None


def read_package(workspace: Workspace, files: Files, release: Release) -> Package:
    """`release` has what is unreleased."""
    settings, prefix = (
        workspace.settings.release,
        release.next_tag.removesuffix(release.next_version),
    )
    family, families = family_of(prefix), families_of(read_tags(workspace.repo))
    tags = families.get(family, [])
    previous = parse_version(release.previous_tag or "")
    released = previous.text if previous else None
    own = next((each for each in settings.packages if family_of(each.tag_prefix) == family), None)
    scope = Packages(settings.packages, families, Tree(workspace.repo, release.head)).scope(family)
    folder = package_folder(files, settings.packages, family, scope)
    places = find_places(files, folder, released)
    if not places and not folder and not family:
        folder, places = _members(workspace, files, manifest_folders(files.paths, scope), release)
    whole = ReleaseSettings() if folder and family else settings
    path = named_changelog(settings, family, is_whole=whole is settings)
    path = path or find_changelog(files.paths, files.read, folder, family)
    changelog = _checked(workspace, path or f"{folder}CHANGELOG.md")
    outline = read_outline(changelog, decode(files.read(changelog) or b""))
    tagged: dict[object, str] = {tag.version.key: tag.name for tag in tags}
    upcoming = {
        part.version.key: part
        for part in outline.parts
        if part.version and part.version.key not in tagged and _follows(part.version, previous)
        # Beside an "Unreleased", a version with no date is a plan for later.
        if not (part.pending and outline.unreleased)
    }
    named = (own and own.version_files) or whole.version_files
    parts = [upcoming[key] for key in sorted(upcoming)]
    return Package(prefix, folder, changelog, named, places, previous, tagged, parts)


def _follows(version: Version, previous: Version | None) -> bool:
    return previous is None or version.key > previous.key


def _members(
    workspace: Workspace, files: Files, folders: list[str], release: Release
) -> tuple[str, list[Place]]:
    """Where the root has no version, those folders have it that had it at the last tag."""
    if not (previous := parse_version(release.previous_tag or "")):
        return "", []
    tree = Tree(workspace.repo, workspace.repo.commit(f"refs/tags/{release.previous_tag}"))
    tagged = Files(tree.blobs, tree.read)
    members = []
    for folder in folders:
        if folder and folder.count("/") < 3 and role_of(f"{folder}index.js") == "source":
            with suppress(ConfigError):  # A template's manifest need not be valid.
                then = find_places(tagged, folder, previous.text)
                if then and then[0].old == previous.text:
                    members.append(folder)
    found = {folder: find_places(files, folder, previous.text) for folder in members}
    is_alone = len(found) == 1 and find_changelog(files.paths, files.read, next(iter(found)))
    return next(iter(found)) if is_alone else "", [p for each in found.values() for p in each]


def _checked(workspace: Workspace, path: str) -> str:
    root = workspace.repo.root
    is_local = workspace.trusted_rev is None
    if path.startswith(("../", "/", ".git/")) or (
        is_local and not (root / path).resolve().is_relative_to(root.resolve())
    ):
        raise ConfigError(
            f"{path} is outside the repository; set `release.changelog` to a file in it."
        )
    if not is_local and workspace.has_link(path):
        raise ConfigError(
            f"{path} is a link; set `release.changelog` to the file that it stands for."
        )
    return path
