"""Which tags are releases, and which release each one follows."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ripplenote.git.tags import Tag, read_tags
from ripplenote.release.ancestry import History
from ripplenote.release.versions import Version, family_of, parse_version
from ripplenote.workspace import Workspace

_NOT_RELEASES = frozenset(("nightly", "snapshot", "canary", "backup", "archive", "tmp", "test"))


class VersionTag(NamedTuple):
    name: str
    commit: str
    timestamp: int
    version: Version


def is_release_tag(workspace: Workspace, tag: str) -> bool:
    """False for floating tags such as `v1` and for names such as `nightly`."""
    # The tag may not have been fetched yet, and is then judged by its name and its neighbours.
    tags = {tag: Tag(tag, "", 0)} | {known.name: known for known in read_tags(workspace.repo)}
    version = parse_version(tag)
    packages = workspace.settings.release.packages
    if version is None or (
        packages and version.family not in {"", *(family_of(p.tag_prefix) for p in packages)}
    ):
        return False
    family = families_of(tags.values()).get(version.family, [])
    return any(member.name == tag for member in family)


def released_packages(workspace: Workspace) -> list[str | None]:
    """The configured ones, and the repository's own if it has tags. Else only None."""
    families = [family_of(each.tag_prefix) for each in workspace.settings.release.packages]
    own = [""] if families and "" in families_of(read_tags(workspace.repo)) else []
    return [*dict.fromkeys([*own, *families])] or [None]


def families_of(tags: Iterable[Tag]) -> dict[str, list[VersionTag]]:
    """The releases of each package, highest version first."""
    found = defaultdict(list)
    for tag in tags:
        version = parse_version(tag.name)
        if version and version.family.lower() not in _NOT_RELEASES:
            found[version.family].append(VersionTag(tag.name, tag.commit, tag.timestamp, version))
    families = {
        family: sorted(_fixed(members), key=lambda tag: tag.version.key, reverse=True)
        for family, members in found.items()
    }
    return {family: members for family, members in families.items() if members}


def _fixed(members: list[VersionTag]) -> list[VersionTag]:
    """Drop the tags that follow a series: `v1`, and `v1.2` where it stands for some `v1.2.N`."""
    longer = [tag for tag in members if len(tag.version.numbers) > 2]
    aliases = {(tag.version.numbers[:2], tag.commit) for tag in longer}
    spelled_out = {tag.version.key for tag in longer}
    dotted = any(len(tag.version.numbers) > 1 for tag in members)

    def floats(tag: VersionTag) -> bool:
        numbers = tag.version.numbers
        if len(numbers) == 1:
            return numbers[0] < 1990 and (dotted or len(members) == 1)
        return len(numbers) == 2 and (
            (numbers, tag.commit) in aliases or tag.version.key in spelled_out
        )

    return [tag for tag in members if not floats(tag)]


def previous_release(
    tag: VersionTag, family: list[VersionTag], history: History, *, same_branch: bool = False
) -> VersionTag | None:
    """The highest lower version that was out when `tag` was made. A final skips prereleases."""
    version = tag.version
    eligible = (
        other
        for other in family
        if other.version.key < version.key
        and (version.prerelease or not other.version.prerelease)
        # A `dev0` tag marks the start of work on a version; users never got it.
        and (version.development or not other.version.development)
        and _came_before(other, tag, history)
        and (not same_branch or history.is_ancestor(other.commit, tag.commit))
    )
    if (found := next(eligible, None)) is None:
        return None
    # The same version can be tagged both with and without a `v`.
    twins = (
        other
        for other in family
        if other.version.key == found.version.key and other.version.prefix == version.prefix
    )
    return next(twins, found)


def _came_before(other: VersionTag, tag: VersionTag, history: History) -> bool:
    fork = history.fork_point(other.commit, tag.commit)
    if fork in (other.commit, tag.commit):
        return fork == other.commit
    # On separate branches, only time tells a release branch from a later backport.
    same_series = other.version.numbers[:2] == tag.version.numbers[:2]
    if other.timestamp == tag.timestamp:
        return same_series or not any(other.version.numbers[2:])
    return same_series or other.timestamp < tag.timestamp


def releases_behind(head: str, family: list[VersionTag], history: History) -> Iterable[VersionTag]:
    """The releases that work at `head` follows, highest first.

    One on a release branch counts when `head` holds the commit where that branch left the trunk.
    """
    # This spares an old commit two questions for each later tag.
    ahead = history.ahead_of(head, {t.commit: t.timestamp for t in family}) if family else ()
    for tag in family:
        shared = None if tag.commit in ahead else history.fork_point(tag.commit, head)
        if shared == tag.commit or (
            shared and history.trunk and history.fork_point(tag.commit, history.trunk) == shared
        ):
            yield tag


def is_latest(version: Version, families: dict[str, list[VersionTag]]) -> bool:
    """Where the repository has releases of its own, those of its packages are never latest."""
    members = families.get(version.family, [])
    own = families.get("", [])
    if version.family and own and members and own[0].timestamp >= members[-1].timestamp:
        return False
    return leads(version, families)


def leads(version: Version, families: dict[str, list[VersionTag]]) -> bool:
    """Whether it is the highest final of its own package."""
    finals = (tag for tag in families.get(version.family, []) if not tag.version.prerelease)
    return not version.prerelease and not any(tag.version.key > version.key for tag in finals)
