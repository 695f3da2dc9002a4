"""The options that name a change, and their reading into facts and a proposal."""

import gc
from collections.abc import Callable
from dataclasses import replace

import click

from ripplenote.analysis.change import Change, Uncommitted
from ripplenote.analysis.pipeline import analyse_selection
from ripplenote.analysis.selection import Selection, branch_named, select_range, select_uncommitted
from ripplenote.cli.ci import Request, find_request
from ripplenote.cli.options import F, revision_option
from ripplenote.cli.origin import find_site
from ripplenote.errors import UsageError
from ripplenote.github.connection import connect
from ripplenote.github.errors import GitHubError
from ripplenote.github.values import PullRequest
from ripplenote.intent.proposal import Proposal, find_tickets
from ripplenote.trackers.ticket import Ticket
from ripplenote.workspace import Workspace

_NUMBER_ALONE = (
    "#{} was not looked up, so only its number was used; that needs GITHUB_TOKEN and a "
    "repository on GitHub. Set the token, or give --title and --base."
)


def change_options(function: F) -> F:
    """The command receives `base`, `head`, `title`, `body` and `pr`, for `read_change`."""
    options = (
        revision_option("--base", help="Compare with REV.  [default: the default branch]"),
        revision_option("--head", help="The change ends at REV.  [default: HEAD]"),
        click.option("--title", help="The pull request's title."),
        click.option("--body", help="The pull request's description."),
        click.option(
            "--pr",
            type=click.IntRange(min=1),
            metavar="N",
            help="The pull request's number. With GITHUB_TOKEN, the rest is looked up.",
        ),
    )
    for option in reversed(options):
        function = option(function)
    return function


def read_change(
    workspace: Workspace,
    base: str | None = None,
    head: str | None = None,
    title: str | None = None,
    body: str | None = None,
    pr: int | None = None,
    *,
    uncommitted: Uncommitted | None = None,
    analyse: Callable[[Selection], Change] = analyse_selection,
) -> tuple[Workspace, Change, Proposal]:
    """The workspace that comes back is the one that can read the change's head."""
    gc.set_threshold(5_000_000)  # The command ends with this one change, so a sweep frees little.
    request = None if uncommitted else _request_for(workspace, head, pr)
    if uncommitted:
        selection = select_uncommitted(workspace, uncommitted, base)
        branch = workspace.repo.text("symbolic-ref", "--quiet", "--short", "HEAD", ok=(0, 1))
        proposal = Proposal(number=pr, branch=branch)
    elif request:
        base, proposal = (base, request.proposal) if base else request.base(workspace.repo)
        selection = select_range(
            workspace, base, head or request.own_head(workspace.repo) or "HEAD"
        )
    else:
        selection, proposal = _select_commits(workspace, base, head, body, pr)
    if site := find_site(workspace.environment, workspace.repo):
        # Lines that are not committed have no page.
        proposal = replace(proposal, web_url=None if uncommitted else site.url, host=site.host)
    change = analyse(selection)
    if pr and not (title or proposal.title or proposal.warnings or uncommitted or request):
        # For whoever runs the command, so it stays out of the comment.
        note = _NUMBER_ALONE.format(pr)
        change = replace(
            change, warnings=(*change.warnings, note), budget_notes=(*change.budget_notes, note)
        )
    proposal = replace(
        proposal,
        title=proposal.title if title is None else title,
        body=proposal.body if body is None else body,
    )
    return selection.workspace, change, find_tickets(workspace, proposal, change)


def split_range(text: str) -> tuple[str, str]:
    """The base and the head of `A..B`, `A...B` or `B^!`. As in git, a missing end is `HEAD`."""
    if text.endswith("^!"):
        return text.removesuffix("!"), text.removesuffix("^!")
    base, dots, head = text.partition("..." if "..." in text else "..")
    if not dots:
        raise UsageError(
            f"{text!r} is not a range; write {text}..HEAD for what came after it, "
            f"or {text}^! for that one commit."
        )
    return base or "HEAD", head or "HEAD"


def _request_for(workspace: Workspace, head: str | None, pr: int | None) -> Request | None:
    """The CI job's pull request, unless the options name some other change."""
    request, repo = find_request(workspace.environment), workspace.repo
    if request is None or pr not in (None, request.proposal.number):
        return None
    is_own = head is None or repo.commit(head) in (repo.commit("HEAD"), request.own_head(repo))
    return request if is_own else None


def _select_commits(
    workspace: Workspace, base: str | None, head: str | None, body: str | None, pr: int | None
) -> tuple[Selection, Proposal]:
    proposal, pull = _look_up(workspace, pr, body)
    if pull:
        head = head or _local_head(workspace, pull)
        # A merged request's head is in the base branch by now, so its recorded base comes first.
        candidates = (pull.base_sha, f"origin/{pull.base_ref}", pull.base_ref)
        base = base or next(filter(workspace.repo.find_commit, candidates), None)
    branch = proposal.branch or branch_named(workspace.repo, head or "HEAD", ("heads",))
    return select_range(workspace, base, head or "HEAD"), replace(proposal, branch=branch)


def _look_up(
    workspace: Workspace, number: int | None, body: str | None
) -> tuple[Proposal, PullRequest | None]:
    proposal, pull = Proposal(number=number), None
    if number is None:
        return proposal, None
    github = connect(workspace.environment, workspace.repo)
    if github is None:
        return proposal, None
    try:
        pull = github.pull_request(number)
        proposal = Proposal(pull.title, pull.body, number, pull.labels, pull.head_ref, pull.author)
        issues = github.linked_issues(number, pull.body if body is None else body)
    except GitHubError as error:
        return replace(proposal, warnings=(str(error),)), pull
    tickets = tuple(Ticket(f"#{issue.number}", issue.title, issue.body) for issue in issues)
    return replace(proposal, tickets=tickets), pull


def _local_head(workspace: Workspace, pull: PullRequest) -> str:
    if workspace.repo.find_commit(pull.head_sha):
        return pull.head_sha
    raise UsageError(
        f"The head of #{pull.number} is not in this clone; "
        f"run `git fetch origin pull/{pull.number}/head`, or name it with --head REV."
    )
