"""Ranges and landings on histories of any shape."""

from hypothesis import given
from hypothesis import strategies as st

from ripplenote.git.history import Commit
from ripplenote.release.landings.grouping import group

SUBJECTS = ("work", "Fix it (#{})", "Merge pull request #{} from o/develop", "merge stable (#{})")


@st.composite
def histories(draw):
    commits = []
    for number in range(draw(st.integers(1, 14))):
        earlier = st.sampled_from([commit.sha for commit in commits] or [""])
        parents = draw(st.lists(earlier, max_size=3, unique=True)) if commits else []
        subject = draw(st.sampled_from(SUBJECTS)).format(draw(st.integers(1, 9)))
        commits.append(Commit(f"c{number}", tuple(parents), "A", "a@x.invalid", number, subject))
    return commits[::-1]


@given(histories())
def test_each_commit_is_placed_once(commits):
    found = group(commits)

    placed = [sha for landing in found.landings for sha in landing.shas]
    placed += [sha for merge in found.merges for sha in merge.commits]
    assert sorted(placed) == sorted(commit.sha for commit in commits)
