"""The two ends of a change: a branch and its base, or work that is not yet committed."""

from dataclasses import replace

from ripplenote.analysis.change import BaseTip, Uncommitted
from ripplenote.errors import UsageError
from ripplenote.git.history import Commit, read_commits
from ripplenote.git.repository import HASH, Repository
from ripplenote.records import record
from ripplenote.workspace import Workspace


@record
class Selection:
    workspace: Workspace  # For uncommitted work, only this one can read `head`.
    base: str  # The merge base.
    head: str
    commits: tuple[Commit, ...] = ()  # Oldest first.
    base_tip: BaseTip | None = None  # Set when the base has moved on since the merge base.
    uncommitted: Uncommitted | None = None


def select_range(workspace: Workspace, base_rev: str | None, head_rev: str) -> Selection:
    """What `head_rev` adds since it left `base_rev`, which defaults to the default branch."""
    head = workspace.repo.commit(head_rev)
    return _since(workspace, base_rev or workspace.repo.default_branch(), head_rev, head)


def select_uncommitted(
    workspace: Workspace, where: Uncommitted, base_rev: str | None = None
) -> Selection:
    """Against `HEAD`; or, with the branch's commits, since the branch left `base_rev`."""
    repo = workspace.repo
    workspace, tree = capture(workspace, where)
    head = repo.find_commit("HEAD")
    if base_rev is None or (base_rev == "HEAD" and head is None):
        return Selection(workspace, head or repo.empty_tree, tree, uncommitted=where)
    # During a merge, the files already hold what the other parent brings.
    parents = filter(None, (repo.commit("HEAD"), repo.find_commit("MERGE_HEAD")))
    return replace(_since(workspace, base_rev, "HEAD", *parents), head=tree, uncommitted=where)


def capture(workspace: Workspace, where: Uncommitted) -> tuple[Workspace, str]:
    """The index or the work tree as a tree's hash, with the workspace that can read it."""
    if workspace.repo.bare:
        raise UsageError(
            f"A bare repository has no {where}; run this in a clone, or name commits instead."
        )
    from ripplenote.git.work_tree import WorkTree

    work = WorkTree(workspace.repo)
    tree = work.staged() if where == "index" else work.capture()
    return replace(workspace, repo=work.repo), tree


def _since(workspace: Workspace, base_rev: str, head_rev: str, *heads: str) -> Selection:
    repo = workspace.repo
    base = repo.commit(base_rev)
    fork_point = repo.text("merge-base", base, *heads, ok=(0, 1))
    if not fork_point:
        fix = (
            "this clone is shallow, so run `git fetch --unshallow`"
            if repo.is_shallow
            else "name the right base with --base REV"
        )
        raise UsageError(f"{base_rev} and {head_rev} share no history; {fix}.")
    commits = read_commits(repo, "--topo-order", *heads, f"^{base}", "--")
    tip = BaseTip(base, branch_named(repo, base_rev)) if base != fork_point else None
    return Selection(workspace, fork_point, heads[0], tuple(commits[::-1]), tip)


def branch_named(repo: Repository, rev: str, kinds: tuple[str, ...] = ("heads", "remotes")) -> str:
    """Empty when `rev` names a commit in some other way."""
    if HASH.fullmatch(rev):
        return ""
    args = ("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", rev)
    kind, _, name = repo.text(*args, ok=(0, 1, 128)).removeprefix("refs/").partition("/")
    return name if kind in kinds else ""
