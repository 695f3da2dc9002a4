"""What people said about a change."""

from collections.abc import Sequence
from dataclasses import replace

from ripplenote.analysis.change import Change
from ripplenote.markup.prose import visible_text
from ripplenote.markup.references import find_keys
from ripplenote.markup.site import Host
from ripplenote.records import record
from ripplenote.trackers.ticket import Ticket
from ripplenote.workspace import Workspace


@record
class Proposal:
    """A pull request's own words. All of it is untrusted, and any of it can be absent."""

    title: str = ""
    body: str = ""
    number: int | None = None
    labels: tuple[str, ...] = ()
    branch: str = ""
    author: str = ""
    tickets: tuple[Ticket, ...] = ()
    web_url: str | None = None  # The repository's page, for links to lines.
    warnings: tuple[str, ...] = ()  # From look-ups that failed.
    host: Host = "github"

    def tracker_keys(self, change: Change, projects: Sequence[str]) -> list[str]:
        """The tickets that it names, those of the title and the branch first."""
        branch = self.branch.upper() if projects else self.branch
        body, messages = visible_text(self.body, code=False), (c.message for c in change.commits)
        return find_keys([self.title, branch, body, *messages], projects)


def find_tickets(workspace: Workspace, proposal: Proposal, change: Change) -> Proposal:
    """Adds the Jira tickets that it names, when `JIRA_BASE_URL` is set."""
    if not (base_url := workspace.environment.get("JIRA_BASE_URL")):
        return proposal
    from ripplenote.trackers.jira import read_tickets

    named = proposal.tracker_keys(change, workspace.settings.message.tracker_projects)
    keys = [key for key in named if key not in {ticket.key for ticket in proposal.tickets}]
    tickets, warnings = read_tickets(base_url, keys, workspace.environment)
    warned = tuple(dict.fromkeys((*proposal.warnings, *warnings)))
    return replace(proposal, tickets=(*proposal.tickets, *tickets), warnings=warned)
