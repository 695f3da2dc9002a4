"""Tags, as values."""

from typing import NamedTuple

from ripplenote.git.repository import Repository

_FIELDS = (
    "%(refname:lstrip=2)",
    "%(objecttype)",
    "%(objectname)",
    "%(committerdate:unix)",
    "%(*objecttype)",
    "%(*objectname)",
    "%(*committerdate:unix)",
)


class Tag(NamedTuple):
    name: str
    commit: str
    timestamp: int  # Of the commit: tags get made again long after their release.


def read_tags(repo: Repository) -> list[Tag]:
    """Every tag that leads to a commit, annotated or not."""
    listing = repo.text("for-each-ref", "--format=" + "%00".join(_FIELDS), "refs/tags")
    tags = []
    for row in filter(None, listing.split("\n")):
        name, *fields = row.split("\0")
        kind, target, timestamp = fields[3:] if fields[3] else fields[:3]
        if kind == "commit":
            tags.append(Tag(name, target, int(timestamp or 0)))
        elif kind == "tag" and (commit := repo.find_commit(target)):
            timestamp = repo.text("rev-list", "--timestamp", "-1", commit).split()[0]
            tags.append(Tag(name, commit, int(timestamp)))
    return tags
