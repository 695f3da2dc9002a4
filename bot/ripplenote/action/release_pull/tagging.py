"""Which tags a merged release pull request calls for."""

from collections.abc import Collection

from ripplenote.action.job import Job
from ripplenote.git.repository import Repository
from ripplenote.git.tags import read_tags
from ripplenote.git.tree import Tree
from ripplenote.preparing.package import read_package
from ripplenote.release.build import build_release
from ripplenote.release.manifests.files import Files
from ripplenote.release.tags import families_of, released_packages
from ripplenote.release.versions import parse_version


def tags_for(job: Job, repo: Repository, commit: str, proposed: Collection[str]) -> list[str]:
    """The versions are read from the merged files, as people may have changed what we proposed."""
    workspace, tree = job.workspace(repo, commit), Tree(repo, commit)
    families = {version.family for tag in proposed if (version := parse_version(tag))}
    known, tags = families_of(read_tags(repo)), []
    for name in released_packages(workspace):
        if families and name is not None and name not in families:
            continue
        release = build_release(workspace, None, head=commit, package=name)
        package = read_package(workspace, Files(tree.blobs, tree.read), release)
        made = [tag.name for tag in known.get(package.family, ()) if tag.commit == commit]
        if made:
            tags.append(made[0])
        elif package.prepared and (version := package.prepared.version):
            if package.stated and package.stated.key != version.key:
                job.runner.warn(
                    f"{package.changelog} says {version.text}, but the tag follows "
                    f"{package.places[0].path}, which says {package.stated.text}."
                )
                version = package.stated
            tags.append(package.prefix + version.text)
    return tags
