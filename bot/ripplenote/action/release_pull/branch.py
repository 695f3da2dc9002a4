"""Builds the release branch: afresh while it is only ours, on top once people have committed."""

from collections.abc import Sequence

from ripplenote.action.job import Job
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.merge import Merger
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.git.work_tree import WorkTree
from ripplenote.github.values import WORKFLOW_LOGIN
from ripplenote.preparing.plan import Prepared, prepare
from ripplenote.records import record
from ripplenote.release.build import build_release
from ripplenote.release.manifests.files import Files
from ripplenote.release.tags import released_packages
from ripplenote.workspace import Workspace

BRANCH = "ripplenote/release"
_EMAIL = f"41898282+{WORKFLOW_LOGIN}@users.noreply.github.com"
_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", WORKFLOW_LOGIN), ("EMAIL", _EMAIL))
}
_TRAILER = "Prepared-From: "


@record
class Branch:
    tip: str | None = None
    ours: Sequence[Commit] = ()  # Those that are not merged, newest first.
    has_edits: bool = False


@record
class Built:
    commit: str
    prepared: Sequence[Prepared]


def read_branch(repo: Repository, merged: Sequence[str]) -> Branch:
    """`merged` are the default branch's tip, and the heads of what was squashed into it."""
    if (tip := repo.find_commit(f"refs/remotes/origin/{BRANCH}")) is None:
        return Branch()
    selection = (tip, *(f"^{sha}" for sha in merged if repo.find_commit(sha)))
    commits = read_commits(repo, *selection)
    # An amended commit keeps its author and its message, but not its committer.
    untouched = repo.text("rev-list", "-F", f"--committer=<{_EMAIL}>", *selection).split()
    ours = [commit for commit in commits if _TRAILER in commit.message]
    return Branch(
        tip, ours, sum(c.sha in untouched and c.email == _EMAIL for c in ours) < len(commits)
    )


def title_for(tags: Sequence[str]) -> str:
    return f"chore: release {tags[0]}" if len(tags) == 1 else "chore: version packages"


def build(job: Job, workspace: Workspace, head: str, branch: Branch) -> Built:
    """Raises `TextualConflict` when people's commits do not merge with `head`."""
    repo, base, source = workspace.repo, head, None
    if branch.tip and branch.has_edits:
        base = branch.tip
        if (fork := repo.merge_base(head, base)) != head:
            tree = Merger(repo).merge(fork or repo.empty_tree, base, head)
            base = _commit(repo, tree, f"Merge the default branch\n\n{_TRAILER}{head}", base, head)
        source = _source(repo, branch)
    start = Tree(repo, base)
    files, prepared = Files(start.blobs, start.read), []
    for package in released_packages(workspace):
        release = build_release(workspace, None, github=job.github, head=head, package=package)
        settled = None
        if source:
            settled = build_release(
                workspace, None, github=job.github, head=source, package=package
            )
        before = dict(files.changes)
        each = prepare(workspace, files, release, job.github.web_url, settled=settled)
        job.runner.warn(*(each.warnings if each else ()))
        if each and (files.changes != before or branch.has_edits):
            prepared.append(each)
    if not files.changes:
        # With nothing to add, people's branch is not cluttered with a merge.
        return Built(branch.tip if branch.tip and branch.has_edits else head, prepared)
    tree = WorkTree(repo).overlay(
        base, {p: None if d is None else (d, False) for p, d in files.changes.items()}
    )
    message = f"{title_for([each.tag for each in prepared])}\n\n{_TRAILER}{head}"
    newest = next(iter(branch.ours), None)
    is_same = newest and newest.sha == branch.tip and newest.parents == (base,)
    if newest and is_same and repo.text("rev-parse", f"{newest.sha}^{{tree}}") == tree:
        return Built(newest.sha, prepared)
    return Built(_commit(repo, tree, message, base), prepared)


def _source(repo: Repository, branch: Branch) -> str | None:
    """The commit of the default branch whose changes the changelog last took in."""
    named = (commit.message.partition(_TRAILER)[2].split("\n")[0] for commit in branch.ours)
    return next(filter(None, map(repo.find_commit, named)), None)


def _commit(repo: Repository, tree: str, message: str, *parents: str) -> str:
    options = [word for parent in parents for word in ("-p", parent)]
    made = repo.run("commit-tree", "--no-gpg-sign", *options, "-m", message, tree, env=_IDENTITY)
    return made.decode().strip()
