import pytest

from ripplenote.git.repository import GitError
from ripplenote.release.authors import known_by
from ripplenote.release.identities import keys_of

ANN, BO, CY = (keys_of(name, f"{name}@x.invalid") for name in ("Ann", "Bo", "Cy"))


def test_the_walk_reads_past_long_messages_and_is_kept_only_when_whole(project, workspace):
    project.push("Start\n\nCo-authored-by: Bo <bo@x.invalid>")
    for _ in range(3):
        start = project.push("Work\n\n" + "word\n" * 12_000, author="Ann <ann@x.invalid>")
    opened = workspace()

    def known(*people):
        return known_by(opened.repo, opened.cache.facts, start, people)

    assert known(ANN) == [ANN]
    assert known(CY, BO, ANN) == [BO, ANN]
    assert known(BO, CY) == [BO]


def test_a_failed_walk_makes_nobody_new(project, workspace):
    project.push("Start")
    opened = workspace()

    with pytest.raises(GitError, match="rev-list"):
        known_by(opened.repo, opened.cache.facts, "1" * 40, [ANN])
