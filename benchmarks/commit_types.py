"""How often the rule writer recovers a commit's type once it is masked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.support import arguments, clone
from benchmarks.totals import NOT_TUNED, TUNED, Tallies, print_totals, summed, worst_share
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import Change
from ripplenote.analysis.ranges import Range
from ripplenote.evaluation.masking import declared_type, without_type
from ripplenote.git.history import read_commits
from ripplenote.intent.conventions import Conventions
from ripplenote.intent.proposal import Proposal
from ripplenote.intent.reading import read_intent
from ripplenote.workspace import Workspace
from ripplenote.writing.write import write_message

TUNED_ON = ("vite", "griffe")
HISTORIES = (*TUNED_ON, "commitizen", "git-cliff", "nitro", "vue")


def masked_changes(workspace: Workspace, last: int) -> Iterator[tuple[str, Change]]:
    """The newest commits that declare one of the standard types, each with that type."""
    commits = read_commits(workspace.repo, "--no-merges", "--min-parents=1", "HEAD", "--")
    typed = [(kind, commit) for commit in commits if (kind := declared_type(commit))]
    for kind, commit in typed[:last]:
        change = Range(workspace, commit.parents[0], commit.sha).outline()
        yield kind, replace(change, commits=(without_type(commit),))


def score(workspace: Workspace, last: int) -> Counter[str]:
    truths: Counter[str] = Counter()
    right = right_alone = 0
    for kind, change in masked_changes(workspace, last):
        proposal = Proposal(title=change.commits[0].subject)
        truths[kind] += 1
        right += write_message(workspace, change, proposal).type == kind
        right_alone += read_intent(change, proposal, Conventions()).assessment.type == kind
    commonest = max(truths.values())
    return Counter(commits=truths.total(), right=right, alone=right_alone, commonest=commonest)


def cells(tallies: Tallies) -> list[object]:
    total = summed(tallies)
    rates = (f"{total[key] / total['commits']:.1%}" for key in ("right", "alone", "commonest"))
    lowest = (worst_share(tallies, key, "commits") for key in ("right", "alone"))
    return [total["commits"], *rates, " / ".join(lowest)]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--last", type=int, default=300)
    parser.add_argument("names", nargs="*", default=HISTORIES)
    options = parser.parse_args()
    results = []
    for name in options.names:
        with cold_workspace(clone(options.repos, name)) as workspace:
            group = TUNED if name in TUNED_ON else NOT_TUNED
            results.append((group, name, score(workspace, options.last)))
    header = ("Projects", "Commits", "Recovered", "Without history", "Commonest type")
    print_totals((*header, "Worst, with / without history"), results, cells, each=options.each)


if __name__ == "__main__":
    main()
