import pytest
from hypothesis import given
from hypothesis import strategies as st

from ripplenote.evaluation.statistics import Estimate, mean, pooled, proportion, rouge_l


@pytest.mark.parametrize(
    ("reference", "candidate", "score"),
    [
        ("police killed the gunman", "police kill the gunman", 0.75),
        ("police killed the gunman", "the gunman kill police", 0.5),
        ("Fix `read_file`.", "fix read file", 1),
        ("a b c d", "a d", 2 / 3),
        ("修复缓存", "修复日志", 0.5),
        ("something", "", 0),
        ("", "", 0),
    ],
)
def test_rouge_l(reference, candidate, score):
    assert rouge_l(reference, candidate) == pytest.approx(score)


@pytest.mark.parametrize(
    ("values", "margin"), [([1, 2, 3, 4, 5], 1.963), ([2, 4] * 6, 0.664), ([2, 4] * 50, 0.199)]
)
def test_a_mean_has_students_interval(values, margin):
    assert mean(values, 1, 5).interval == pytest.approx((3 - margin, 3 + margin), abs=0.002)


def test_too_few_cases_claim_no_interval():
    assert mean([4], 1, 5) == mean([4, 4, 4], 1, 5) == Estimate(4)
    assert pooled([(1, 2), (0, 0)]) == Estimate(0.5)
    assert mean([], 1, 5) is proportion(0, 0) is pooled([(0, 0)]) is None


def test_a_proportion_has_wilsons_interval():
    assert proportion(8, 10).interval == pytest.approx((0.490, 0.943), abs=0.001)


def test_items_that_fail_together_widen_the_interval():
    low, high = pooled([(20, 20), (0, 20)] * 3).interval
    assert low < 0.2 and high > 0.8


def test_a_few_perfect_commits_are_not_certainty():
    assert pooled([(1, 1)] * 3).interval[0] < 0.5


@given(st.lists(st.integers(1, 5), min_size=2).filter(lambda values: len(set(values)) > 1))
def test_an_interval_holds_its_mean_and_stays_on_the_scale(values):
    estimate = mean(values, 1, 5)
    assert 1 <= estimate.interval[0] <= estimate.value <= estimate.interval[1] <= 5
