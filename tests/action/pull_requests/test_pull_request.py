import pytest

from ripplenote.release.record import decode_record


def test_opening_and_pushing_leave_one_current_comment(project):
    pull = project.open_pull()
    outcome = project.review(pull)
    assert outcome.exit_code == 0
    assert outcome.outputs["bump"] == "patch"
    assert outcome.outputs["message"].startswith("fix: round totals (#1)")
    assert outcome.outputs["summary"] in project.comment(pull).body
    assert outcome.outputs["summary"] in outcome.job_summary
    assert str(project.comment(pull).id) in outcome.outputs["url"]

    head = project.push(pull, {"shop/coupons.py": "def discount():\n    return 5\n"})
    project.review(pull, "synchronize")
    assert "discount" in project.comment(pull).body
    assert decode_record(project.comment(pull).body).describes(head, pull.title)


@pytest.mark.parametrize("depth", [1, 0, None])
def test_an_ordinary_run_makes_at_most_eight_requests(project, github, writer, tmp_path, depth):
    issue = github.open_issue("Totals show 0.30000000000000004")
    pull = project.open_pull(body=f"Fixes #{issue.number}")
    for action in ("opened", "synchronize"):
        folder = tmp_path / action
        if depth is None:
            folder.mkdir()
        else:
            github.checkout(folder, pull.head, depth=depth)
        github.requests.clear()
        assert project.review(pull, action, cwd=folder).exit_code == 0
        assert pull.head_sha[:7] in project.comment(pull).body
        assert len(github.requests) <= 8, [*map(str, github.requests)]
        project.push(pull, {"README.md": action})
    assert issue.title in writer.sent


def test_it_runs_with_five_variables_and_a_sparse_payload(project, github):
    pull = project.open_pull()
    event = github.events.pull_request(pull)
    ends = {"base": {"sha": pull.base_sha}, "head": {"sha": pull.head_sha}}
    event.payload = {"pull_request": {"number": pull.number, "title": pull.title, **ends}}
    github.has_graphql = False
    github.fail("GET .*/pulls/1$", 404, times=None)
    absent = ("ACTIONS", "REF", "SHA", "OUTPUT", "STEP_SUMMARY", "SERVER_URL", "GRAPHQL_URL")
    for _ in range(2):
        outcome = project.run(event, **{f"GITHUB_{name}": None for name in absent})
        assert outcome.exit_code == 0
    assert "### fix: round totals" in outcome.log
    assert "### fix: round totals" in project.comment(pull).body
    assert not github.git_requests


def test_a_payload_with_only_a_number_is_enough(project, github):
    pull = project.open_pull()
    event = github.events.pull_request(pull)
    event.payload = {"number": pull.number}
    project.run(event)
    assert "round totals" in project.comment(pull).body


def test_a_changed_title_or_base_refreshes_the_comment(project, repo):
    pull = project.open_pull()
    project.push(pull, {"shop/coupons.py": "def discount():\n    return 5\n"})
    project.review(pull)
    pull.title = "feat: offer coupons"
    project.review(pull, "edited")
    assert "### feat: offer coupons" in project.comment(pull).body
    assert "`total" in project.comment(pull).body

    repo.git("branch", "stacked", f"{pull.head}~1")
    pull.base = "stacked"
    project.review(pull, "edited")
    assert "`total" not in project.comment(pull).body


def test_a_draft_waits_until_it_is_ready(project):
    pull = project.open_pull(draft=True)
    assert project.review(pull).outputs == {"skipped": "#1 is a draft."}
    assert not project.writes
    pull.draft = False
    project.review(pull, "ready_for_review")
    assert project.comment(pull)


@pytest.mark.parametrize(
    ("skip", "details", "skipped"),
    [
        ("{}", {"author": "dependabot[bot]"}, True),
        ("{bots: false}", {"author": "dependabot[bot]"}, False),
        ("{bots: false, authors: Dependabot}", {"author": "dependabot[bot]"}, True),
        ("{drafts: false}", {"draft": True}, False),
        ("{}", {"labels": ["Skip-Ripplenote"]}, True),
        ("{labels: [wip]}", {"labels": ["wip"]}, True),
        ("{paths: ['*.md']}", {"files": {"docs/a.md": "A"}}, True),
        ("{paths: ['*.md']}", {"files": {"docs/a.md": "A", "b.py": "B = 1"}}, False),
        ("{}", {"files": {}}, True),
    ],
)
def test_skips(project, skip, details, skipped):
    project.configure(f"pull_requests:\n  skip: {skip}\n")
    pull = project.open_pull(**details)
    assert project.review(pull).exit_code == 0
    assert len(project.ours(pull)) == (0 if skipped else 1)


def test_a_closed_pull_request_is_left_alone(project):
    pull = project.open_pull()
    pull.state = "closed"
    assert "closed" in project.review(pull, "edited").outputs["skipped"]


def test_findings_only_is_silent_and_free_until_there_is_one(project, writer):
    project.configure("pull_requests: {comment: findings}")
    pull = project.open_pull()
    assert "round totals" in project.review(pull).job_summary
    assert not project.writes
    assert not writer.requests

    project.push(pull, {"shop/prices.py": "def total(items, tax):\n    return tax\n"})
    project.review(pull, "synchronize")
    assert "[!WARNING]" in project.comment(pull).body

    project.push(pull, {"shop/prices.py": "def total(items, tax=0):\n    return tax\n"})
    project.review(pull, "synchronize")
    assert "[!WARNING]" not in project.comment(pull).body


def test_findings_only_waits_for_a_contract_that_breaks(project):
    def settings(*fields):
        head = "from pydantic_settings import BaseSettings\nclass Env(BaseSettings):\n"
        return {"shop/env.py": head + "".join(f"    {field}\n" for field in fields)}

    project.configure("pull_requests: {comment: findings}", settings("PORT: int = 80"))
    pull = project.open_pull(files=settings("PORT: int = 80", "DEBUG: bool = False"))
    assert "**Behaviour**" in project.review(pull).job_summary
    assert not project.writes

    project.push(pull, settings("PORT: int"))
    outcome = project.review(pull, "synchronize")
    assert "is now required" in project.comment(pull).body.partition("[!WARNING]")[2]
    assert (outcome.outputs["breaking"], outcome.outputs["bump"]) == ("false", "patch")


def test_stale_calls_fail_the_job_only_on_request_and_after_the_comment(project):
    pull = project.open_breaking_pull()
    failed = project.review(pull, INPUT_FAIL_ON="stale_calls")
    assert failed.exit_code == 1
    assert "::error file=shop/cart.py,line=4::" in failed.log
    assert "update shop/cart.py:4" in failed.log
    assert "shop/cart.py:4" in project.comment(pull).body
    assert project.review(pull).exit_code == 0


@pytest.mark.parametrize(
    ("title", "body", "exit_code"),
    [
        ("feat: add tax", "", 1),
        ("feat!: add tax", "", 0),
        ("feat: add tax", "BREAKING CHANGE: pass `tax` to `total`.", 0),
    ],
)
def test_a_break_fails_the_job_until_it_is_declared(project, writer, title, body, exit_code):
    project.configure("""
        pull_requests:
          fail_on: undeclared_break
          description: section
          labels: {apply: [breaking]}
    """)
    pull = project.open_breaking_pull(title, body=body)
    # Neither our own label nor our own text may pass for a declaration on the second run.
    outcomes = [project.review(pull) for _ in range(2)]
    assert [outcome.exit_code for outcome in outcomes] == [exit_code] * 2
    assert ("its file under `analysis.internal`" in outcomes[0].log) == bool(exit_code)
    assert pull.labels == ["breaking"]


@pytest.mark.parametrize(
    ("args", "variables"), [(["--dry-run"], {}), ([], {"INPUT_DRY_RUN": "True"})]
)
def test_a_dry_run_writes_nothing(project, github, args, variables):
    project.configure("pull_requests: {description: section, labels: {apply: [type, size]}}")
    event = github.events.pull_request(project.open_pull())
    outcome = project.run(event, *args, **variables)
    assert "Dry run: would comment on #1." in outcome.log
    assert "round totals" in outcome.job_summary
    assert not project.writes


def test_labels_follow_the_change_and_spare_those_that_people_chose(project):
    project.configure("pull_requests: {labels: {apply: [type, size, breaking]}}")
    pull = project.open_breaking_pull(labels=["needs review"])
    project.review(pull)
    assert set(pull.labels) == {"needs review", "enhancement", "size/XS", "breaking"}

    pull.title = "fix: round totals"
    files = {
        "shop/prices.py": "def total(items):\n" + "    items = items\n" * 40,
        "uv.lock": "line\n" * 900,
    }
    project.push(pull, files)
    project.review(pull, "synchronize")
    assert set(pull.labels) == {"needs review", "bug", "size/M"}

    chosen = project.open_pull(labels=["Documentation", "breaking"])
    project.review(chosen)
    project.review(chosen)
    assert set(chosen.labels) == {"Documentation", "breaking", "size/XS"}


def test_a_label_is_not_put_straight_back(project):
    project.configure("pull_requests: {labels: {apply: type}}")
    pull = project.open_pull()
    project.review(pull)
    pull.labels.remove("bug")
    project.run(project.github.events.pull_request(pull, "unlabeled", label={"name": "bug"}))
    assert pull.labels == []


@pytest.mark.parametrize(
    ("variables", "exit_code", "sentence"),
    [
        ({"GITHUB_TOKEN": "not-the-right-token"}, 1, "token"),
        ({"GITHUB_TOKEN": ""}, 2, "needs GITHUB_TOKEN"),
        ({"GITHUB_EVENT_NAME": None}, 2, "needs GITHUB_EVENT_NAME"),
        ({"GITHUB_EVENT_PATH": "no-such.json"}, 2, "no-such.json cannot be read"),
        ({"GITHUB_EVENT_PATH": __file__}, 2, "is not JSON"),
        ({"GITHUB_EVENT_NAME": "workflow_run"}, 2, "has no `workflow_run.head_sha`"),
        ({"GITHUB_EVENT_NAME": "star"}, 0, "not among the events handled"),
        ({"INPUT_DRY-RUN": "maybe"}, 2, "set it to true or false"),
        ({"INPUT_FAIL_ON": "typos"}, 2, "stale_calls"),
    ],
)
def test_a_wrong_set_up_gets_one_sentence(project, variables, exit_code, sentence):
    outcome = project.review(project.open_pull(), **variables)
    assert outcome.exit_code == exit_code
    (line,) = outcome.log.splitlines()
    assert sentence in line
    assert not project.writes


def test_broken_config_names_its_line(project):
    project.configure("pull_requests:\n  coment: never\n")
    outcome = project.review(project.open_pull())
    assert outcome.exit_code == 2
    assert "line 2" in outcome.log
    assert "comment" in outcome.log
