"""On a push to the default branch: release what was merged, then propose what comes next.

Each step reads how things stand and does what is missing, so any later run finishes a failed one.
A missing permission fails the job, as nobody would get their release.
"""

from collections.abc import Callable
from functools import partial

from ripplenote.action.job import Job
from ripplenote.action.release_pull import description
from ripplenote.action.release_pull.branch import BRANCH, Built, build, read_branch, title_for
from ripplenote.action.release_pull.tagging import tags_for
from ripplenote.action.releases import release_tag
from ripplenote.git.merge import TextualConflict
from ripplenote.git.pushing import RefMoved, push
from ripplenote.git.repository import Repository
from ripplenote.github.values import PullRequest


def keep_release_pull(job: Job, base: str) -> bool:
    """Returns whether a release was made."""
    pull = _last_pull(job, base)
    # After the pull request, so that this has its merge. The event's commit may be long past.
    repo = job.fetcher.branches(base, BRANCH)
    is_due = pull is not None and pull.merged and not description.is_released(pull.body)
    if pull and is_due:
        _release(job, repo, pull)
        if job.inputs.dry_run:
            return True
    _propose(job, repo, base, pull)
    return is_due


def is_being_released(job: Job, commit: str) -> bool:
    """A tag that was pushed with a personal token starts a second run, beside the merge's."""
    base = job.event.text("repository.default_branch") or job.github.default_branch()
    pull = _last_pull(job, base)
    return bool(pull and pull.merge_commit == commit and not description.is_released(pull.body))


def _last_pull(job: Job, base: str) -> PullRequest | None:
    pull = job.github.branch_pulls.newest(BRANCH, base)
    # Just after a merge, a list can still show it open.
    return job.github.pull_request(pull.number) if pull and pull.state == "open" else pull


def _release(job: Job, repo: Repository, pull: PullRequest) -> None:
    commit = repo.find_commit(pull.merge_commit) if pull.merge_commit else None
    tags = tags_for(job, repo, commit, description.proposed_tags(pull.body)) if commit else []
    if not tags:
        job.runner.warn(f"#{pull.number} left no version to tag; tag its release by hand.")
    for tag in tags:
        ref = f"refs/tags/{tag}"
        if commit and not repo.find_commit(ref):
            job.write(f"tag {tag}", partial(push, repo, commit, ref, expected=None), required=True)
            if not job.inputs.dry_run:
                repo.run("update-ref", ref, commit)  # The next release is counted from it.
        if not job.inputs.dry_run:
            release_tag(job, tag)
    job.runner.set_outputs({"tags": "" if job.inputs.dry_run else " ".join(tags)})
    _edit(job, pull.number, lambda now: {"body": description.released(now.body, tags)})


def _propose(job: Job, repo: Repository, base: str, last: PullRequest | None) -> None:
    head = repo.commit(f"refs/remotes/origin/{base}")
    workspace = job.workspace(repo, head)
    pull = last if last and last.state == "open" else None
    branch = read_branch(repo, [head, *([last.head_sha] if last and last.merged else [])])
    try:
        built = build(job, workspace, head, branch)
    except TextualConflict as conflict:
        job.runner.warn(reason := description.conflict(conflict.paths))
        if pull:
            _edit(job, pull.number, lambda now: {"body": description.stuck(now.body, reason)})
        return
    if not built.prepared:
        job.runner.log("No change calls for a release.")
        if pull and not branch.has_edits:
            _edit(job, pull.number, lambda now: {"state": "closed"} if now.state == "open" else {})
        return
    if last and not pull and not last.merged and last.head_sha == built.commit:
        job.runner.log(f"#{last.number} was closed, and nothing has changed since.")
        return
    if built.commit != branch.tip:
        move = partial(push, repo, built.commit, f"refs/heads/{BRANCH}", expected=branch.tip)
        try:
            job.write(f"update the branch {BRANCH}", move, required=True)
        except RefMoved:
            job.runner.warn(f"Somebody has just pushed to {BRANCH}; the next run builds on that.")
            return
    _describe(job, built, base, pull, job.publishes(workspace))


def _describe(job: Job, built: Built, base: str, pull: PullRequest | None, publish: bool) -> None:
    title = title_for([each.tag for each in built.prepared])

    def body(current: str) -> str:
        return description.proposing(current, built.prepared, job.runner.clean, publish=publish)

    def changes(now: PullRequest) -> dict[str, str]:
        is_ours = now.title == title_for(description.proposed_tags(now.body))
        return {"body": body(now.body), "title": title if is_ours else now.title}

    job.runner.show(body(""))
    if pull:
        _edit(job, pull.number, changes)
    else:
        create = partial(job.github.branch_pulls.create, BRANCH, base, title=title, body=body(""))
        pull = job.write("open the release pull request", create, required=True)
    job.runner.set_outputs({"release-pull-request": str(pull.number) if pull else ""})


def _edit(job: Job, number: int, changes: Callable[[PullRequest], dict[str, str]]) -> None:
    """It is read only now, so that what a person wrote during the run is seen."""
    now = job.github.pull_request(number)
    if fields := {name: new for name, new in changes(now).items() if new != getattr(now, name)}:
        job.write(
            f"update #{number}",
            partial(job.github.branch_pulls.edit, number, fields),
            required=True,
        )
