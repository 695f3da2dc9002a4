import pytest

PRICES = "def total(items):\n    return sum(items)\n"
REPORT = "from shop.prices import total\n\n\ndef show():\n    return total([])\n"
TAXED = {
    "shop/prices.py": PRICES.replace("(items):", "(items, tax):"),
    "shop/cart.py": "def checkout(items):\n    return 1\n",
}


@pytest.fixture
def rechecking(project):
    project.configure("pull_requests: {recheck: 2}")
    return project


def open_taxed(project, **details):
    return project.open_pull("feat!: add tax", files=TAXED, **details)


def test_a_conflict_is_found_in_a_shallow_checkout_and_can_fail_the_job(project, github, tmp_path):
    pull = project.open_pull("feat!: add tax", files=TAXED)
    tip = project.repo.commit("feat: report", {"shop/report.py": REPORT})
    folder = github.checkout(tmp_path / "checkout", pull.head)
    outcome = project.review(pull, cwd=folder, INPUT_FAIL_ON="conflicts")
    assert f"/blob/{tip}/shop/report.py#L5" in project.comment(pull).body
    assert outcome.exit_code == 1
    assert (
        "breaks once merged with `main`; merge that in, and update shop/report.py:5" in outcome.log
    )
    assert "file=shop/report.py" not in outcome.log  # The head has no such line.


@pytest.mark.parametrize(("action", "attempt"), [("edited", "1"), ("synchronize", "2")])
def test_later_runs_ask_where_the_base_is_now(project, action, attempt):
    pull = open_taxed(project)
    project.repo.commit("feat: report", {"shop/report.py": REPORT})
    project.review(pull, action, GITHUB_RUN_ATTEMPT=attempt)
    assert "merged, they fail" in project.comment(pull).body


def test_textual_conflicts_are_noted_in_the_job_summary_alone(project):
    pull = project.open_pull()
    project.repo.commit("fix: add one", {"shop/prices.py": PRICES.replace("sum(", "1 + sum(")})
    outcome = project.review(pull, INPUT_FAIL_ON="conflicts")
    assert "Clashes with the base were not checked" in outcome.job_summary
    assert "not checked" not in project.comment(pull).body
    assert outcome.exit_code == 0


def test_a_push_edits_a_comment_only_when_its_conflicts_change(rechecking, github):
    clashing, quiet = open_taxed(rechecking), rechecking.open_pull()
    rechecking.review(clashing)
    rechecking.review(quiet)

    def writes_of(files):
        github.requests.clear()
        assert rechecking.land("feat: report", files).exit_code == 0
        return len(rechecking.writes), "merged, they fail" in rechecking.comment(clashing).body

    assert writes_of({"shop/report.py": REPORT}) == (1, True)
    assert writes_of({"shop/report.py": f"import os\n{REPORT}"}) == (0, True)
    assert writes_of({"shop/report.py": None}) == (1, False)


def test_only_so_many_are_rechecked_and_drafts_take_no_turn(rechecking):
    pulls = [open_taxed(rechecking, draft=number == 3) for number in range(4)]
    outcome = rechecking.land("feat: report", {"shop/report.py": REPORT})
    assert [len(rechecking.ours(pull)) for pull in pulls] == [0, 1, 1, 0]
    assert "the findings changed for #3 and #2" in outcome.job_summary


def test_one_failure_spares_the_other_rechecks(rechecking, github):
    first, second = open_taxed(rechecking), open_taxed(rechecking)
    github.fail(f"POST .*/issues/{second.number}/comments", 422, times=None)
    outcome = rechecking.land("feat: report", {"shop/report.py": REPORT})
    assert (outcome.exit_code, len(rechecking.ours(first))) == (0, 1)
    assert f"#{second.number} was not checked against main" in outcome.log


def test_nothing_is_rechecked_unless_asked(project, github):
    open_taxed(project)
    project.land("feat: report", {"shop/report.py": REPORT})
    assert not github.requests


@pytest.mark.parametrize(("title", "code"), [("feat: drop a flag", 1), ("feat!: drop a flag", 0)])
def test_a_breaking_contract_fails_until_it_is_declared(project, title, code):
    command = "import click\n\n\n@click.command()\n{}def report(**options):\n    pass\n"
    project.configure(
        "pull_requests: {fail_on: [breaking_contracts]}",
        {"shop/cli.py": command.format("@click.option('--net')\n")},
    )
    outcome = project.review(project.open_pull(title, files={"shop/cli.py": command.format("")}))
    assert outcome.exit_code == code
    assert ("scripts or deployments (`report --net`)" in outcome.log) == bool(code)
