import pytest

from ripplenote.analysis.pipeline import analyse_selection
from ripplenote.analysis.selection import select_range
from ripplenote.intent.conventions import Conventions
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import read_intent
from ripplenote.writing.result import Summary
from ripplenote.writing.summary.comment import walkthrough
from ripplenote.writing.summary.comment.render import render_comment
from ripplenote.writing.summary.rules.writer import word_by_rules
from ripplenote.writing.wording import Wording
from ripplenote.writing.write import write_summary
from tests.rigs.changes import WEB


@pytest.fixture
def short_lists(monkeypatch):
    """Changed code is listed however little there is, so that examples can be small."""
    monkeypatch.setattr(walkthrough, "_HANDFUL", 0)


@pytest.fixture
def propose(repo):
    """Commit `before` on main and `after` on a branch."""

    def commit(before, after, message="Change things"):
        repo.commit("Start", before)
        repo.branch("topic")
        repo.commit(message, after)

    return commit


@pytest.fixture
def summarise(workspace):
    """The summary of the branch, in a run of its own."""

    def write(title="", body="", use_model=True, **details):
        opened = workspace(trusted_rev="main", use_model=use_model)
        change = analyse_selection(select_range(opened, "main", "HEAD"))
        proposal = Proposal(title, body, **details)
        return write_summary(opened, change, proposal)

    return write


@pytest.fixture
def render(workspace):
    """The comment on a change that is made of values."""
    opened = workspace()

    def markdown(change, title="A title", message=None, bump="patch"):
        proposal = Proposal(title, web_url=WEB)
        reading = read_intent(change, proposal, Conventions())
        wording = word_by_rules(reading, Wording(title))
        message = message or f"{title}\n\n{title}"
        summary = Summary(reading, bump, wording, wording, change.warnings, title, message)
        return render_comment(opened, summary, "rules")

    return markdown
