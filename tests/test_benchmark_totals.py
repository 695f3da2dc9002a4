from collections import Counter

from benchmarks.stale_calls import cells
from benchmarks.totals import print_totals, worst_share

HEADER = ("Projects", "Commits", "Alarms", "Breaks", "Caught", "Worst")
RESULTS = [
    ("Tuned on", "shop", Counter(commits=5, breaks=10, caught=9)),
    ("Held out", "blog", Counter(commits=2, reports=1, breaks=4, caught=0)),
    ("Tuned on", "bank", Counter(commits=5, breaks=4, caught=2)),
]


def test_each_group_is_one_row_that_names_its_worst_project(capsys):
    print_totals(HEADER, RESULTS, cells, each=False)
    assert capsys.readouterr().out.strip().splitlines()[2:] == [
        "| Tuned on | 10 | 0 | 14 | 11 | 50% (bank) |",
        "| Held out | 2 | 1 | 4 | 0 | 0% |",
    ]


def test_projects_come_before_their_total_on_request(capsys):
    print_totals(HEADER, RESULTS, cells, each=True)
    labels = [row.split(" | ")[0] for row in capsys.readouterr().out.strip().splitlines()[2:]]
    assert labels == ["| shop", "| bank", "| **Tuned on**", "| blog", "| **Held out**"]


def test_a_project_with_nothing_to_find_is_not_the_worst():
    tallies = {"shop": Counter(breaks=2, caught=1), "blog": Counter()}
    assert worst_share(tallies, "caught", "breaks") == "50%"
