"""All that is decided about a branch or a pull request before any of it is worded."""

from ripplenote.analysis.change import Change
from ripplenote.git.tree import Tree
from ripplenote.intent.assessment import Assessment, assess
from ripplenote.intent.conventions import Conventions
from ripplenote.intent.habits import adopt_prefix, choose_scope, usual_marker
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.routine import is_release
from ripplenote.intent.story import Story, read_story
from ripplenote.intent.subjects import unmarked
from ripplenote.intent.work import Work, holds_code
from ripplenote.records import record

_OPEN_TYPES = ("feat", "fix", "perf", "refactor", "docs", "chore")


@record
class Reading:
    change: Change
    proposal: Proposal
    conventions: Conventions
    story: Story
    assessment: Assessment
    subject: str  # In people's words; empty when they gave none.
    marker: str  # The type word or emoji that the author or the history chose.

    @property
    def is_breaking(self) -> bool:
        return self.assessment.declared_break or bool(self.change.breaking)


def open_types(reading: Reading) -> tuple[str, ...]:
    """Those that a model may suggest: none where people, or the files alone, have settled it."""
    said = reading.story.said
    is_declared = reading.assessment.chosen or said.title.type or said.commits_type
    is_routine = reading.assessment.section == "dependencies" or is_release(reading.subject)
    if is_declared or is_routine or not any(f.role == "source" for f in reading.change.files):
        return ()
    return tuple(kind for kind in _OPEN_TYPES if reading.conventions.lint.allows("type-enum", kind))


def read_intent(
    change: Change, proposal: Proposal, conventions: Conventions, suggested_type: str | None = None
) -> Reading:
    repo = conventions.history.repo if conventions.history else None
    story, work = read_story(change, proposal, repo), Work.of(change)
    has_code = not repo or holds_code(work.paths) or holds_code(Tree(repo, change.head).blobs)
    if story.said.title.subject and not has_code:
        work = Work()
    found = assess(
        story.said,
        work,
        lambda: conventions,
        recorded_type=suggested_type,
        breaks_api=bool(change.breaking),
    )
    title = adopt_prefix(story.title, conventions)
    subject, scope = unmarked(title.subject), title.scope
    # An author who wrote a typed title with no scope meant none.
    is_settled = story.is_own_title and title.type and conventions.style == "conventional"
    if not is_settled or conventions.lint.forbids("scope-empty"):
        scope = choose_scope(scope, subject, change, conventions)
    own_marker = (
        title.marker if title.type in (found.type, None) or title.style == "gitmoji" else ""
    )
    marker = own_marker or usual_marker(found.type, subject, change, conventions)
    return Reading(
        change, proposal, conventions, story, found._replace(scope=scope), subject, marker
    )
