"""One pull request, fetched, with its base branch's settings and all that is looked up."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from importlib.metadata import version

from ripplenote.action.job import Job
from ripplenote.action.pull_requests.description import own_words, read_template
from ripplenote.action.pull_requests.labels import labels_by_people
from ripplenote.action.pull_requests.state import Saved, read_saved
from ripplenote.analysis.change import BaseTip, Change
from ripplenote.analysis.conflicts.find import Clashes, find_conflicts
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.ranges import snapshot_at
from ripplenote.config.pull_requests import PullRequestSettings
from ripplenote.git.fetch import FetchedChange
from ripplenote.git.remote import FetchError
from ripplenote.git.tree import Tree
from ripplenote.github.errors import BadToken, GitHubError
from ripplenote.github.values import Comment, PullRequest
from ripplenote.intent.proposal import Proposal, find_tickets
from ripplenote.records import record
from ripplenote.release.unreleased_api import as_users_meet_it
from ripplenote.templating import OVERRIDES
from ripplenote.trackers.ticket import Ticket
from ripplenote.workspace import Workspace

MARKER = "<!-- ripplenote:summary -->"


@record
class FetchedPull:
    job: Job
    pull: PullRequest
    clone: FetchedChange
    workspace: Workspace
    trusted_rev: str  # The base branch's tip, which settings and templates come from.

    @property
    def settings(self) -> PullRequestSettings:
        return self.workspace.settings.pull_requests

    def without_model(self) -> "FetchedPull":
        return replace(self, workspace=replace(self.workspace, use_model=False))

    @cached_property
    def by_stranger(self) -> bool:
        """From a fork, by someone who is not known to have write permission."""
        job, pull = self.job, self.pull
        if pull.head_repository is None:
            # Where a fork's run has our secrets, an unknown origin counts as a fork.
            is_fork = pull.from_fork or job.event.name != "pull_request"
        else:
            here = f"{job.github.owner}/{job.github.name}"
            is_fork = pull.head_repository.casefold() != here.casefold()
        return is_fork and not job.optional(partial(job.github.can_write, pull.author))

    @cached_property
    def change(self) -> Change:
        commits = self.clone.commits[::-1]
        change = analyse(self.workspace, self.clone.merge_base, self.pull.head_sha, commits)
        change = self.clashes.added_to(change, BaseTip(self.pull.base_sha, self.pull.base_ref))
        # Only a break is worth fetching history for, which tells whether its name was released.
        if any(each.promised for each in change.breaking):
            with suppress(FetchError):
                repo = self.job.fetcher.with_tags(self.clone.repo, change.base, change.head)
                return as_users_meet_it(replace(self.workspace, repo=repo), change)
        return change

    @cached_property
    def clashes(self) -> Clashes:
        head = snapshot_at(self.workspace, self.pull.head_sha)
        return find_conflicts(head, self.clone.merge_base, self.pull.base_sha)

    @cached_property
    def template(self) -> str:
        """The repository's pull request template; empty when it has none."""
        return read_template(self._base)

    @property
    def comments(self) -> list[Comment]:
        """Our summary comments, as they stood before the writing began."""
        return self.first_look or []

    @cached_property
    def first_look(self) -> list[Comment] | None:
        """None when GitHub would not list the comments."""
        return self.job.optional(self.list_comments)

    @property
    def comment(self) -> Comment | None:
        return self.comments[0] if self.comments else None

    @cached_property
    def saved(self) -> Saved | None:
        return read_saved(self.comment.body) if self.comment else None

    @property
    def our_labels(self) -> tuple[str, ...]:
        return self.saved.state.labels if self.saved else ()

    def list_comments(self) -> list[Comment]:
        """Our summary comments, oldest first. Only runs that raced leave more than one."""
        marked = self.job.github.own_comments(self.pull.number, MARKER)
        return [comment for comment in marked if comment.body.startswith(MARKER)]

    @cached_property
    def proposal(self) -> Proposal:
        """People's words alone: nothing that an earlier run wrote or applied is among them."""
        pull, github = self.pull, self.job.github
        # Cleaned before a writer can cut a secret in half, where it would no longer be found.
        title, body = map(self.job.runner.clean, (pull.title, own_words(pull.body, self.template)))
        tickets: tuple[Ticket, ...] = ()
        warnings = self.clone.warnings
        try:
            issues = github.linked_issues(pull.number, f"{title}\n{body}")
            tickets = tuple(Ticket(f"#{issue.number}", issue.title, issue.body) for issue in issues)
        except BadToken:
            raise
        except GitHubError as error:
            warnings += (f"Linked issues were not read. {error}",)
        proposal = Proposal(
            title=title,
            body=body,
            number=pull.number,
            labels=labels_by_people(self.settings, pull.labels, self.our_labels),
            branch=pull.head_ref,
            author=pull.author,
            tickets=tickets,
            web_url=github.web_url,
            warnings=warnings,
        )
        # Otherwise anyone could have a private ticket quoted in public, by naming its key.
        if self.job.environment.get("JIRA_BASE_URL") and self.by_stranger:
            return proposal
        return find_tickets(self.workspace, proposal, self.change)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that could change the text, bar the model."""
        keys = tuple(Ticket(ticket.key, "") for ticket in self.proposal.tickets)
        overrides = [
            (path, blob)
            for path, blob in self._base.blobs.items()
            if path.startswith(f"{OVERRIDES}/") or path.endswith(".llmignore")
        ]
        inputs = (
            version("ripplenote"),
            self.clone.merge_base,
            self.pull.head_sha,
            replace(self.proposal, tickets=keys),
            self.workspace.settings,
            overrides,
        )
        return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]

    @cached_property
    def _base(self) -> Tree:
        return Tree(self.clone.repo, self.trusted_rev)


def fetch_pull(job: Job, pull: PullRequest) -> FetchedPull:
    """GitHub's `base.sha` can be far behind the base branch, so its tip is asked for."""
    tip = job.fetcher.branch_tip(pull.base_ref)  # Git's answer costs none of the API's quota.
    tip = tip or job.optional(partial(job.github.branch_tip, pull.base_ref))
    return fetch_against(job, pull, tip or pull.base_sha)


def fetch_against(job: Job, pull: PullRequest, tip: str) -> FetchedPull:
    """A closed pull request keeps its own base for the diff, as `tip` may contain it by now."""
    if pull.state == "open":
        pull = replace(pull, base_sha=tip)
    clone = job.fetcher.change(pull.base_sha, pull.head_sha, job.github.compare)
    if tip != pull.base_sha:
        ends = (tip, pull.base_sha, clone.merge_base, pull.head_sha)
        clone = replace(clone, repo=job.fetcher.commits(*ends))
    return FetchedPull(job, pull, clone, job.workspace(clone.repo, tip), tip)
