import pytest

TAX = {"shop/tax.py": "def tax(amount):\n    return amount / 5\n"}
RATED = {"shop/tax.py": "def tax(amount, rate):\n    return amount * rate\n"}


@pytest.fixture(params=[0, 1, 3, None], ids=["full", "depth 1", "depth 3", "no checkout"])
def review(request, project, github, tmp_path):
    def outputs(pull):
        folder = tmp_path / "runner"
        if request.param is None:
            folder.mkdir()
        else:
            github.checkout(folder, pull.head_sha, depth=request.param)
        outcome = project.review(pull, cwd=folder)
        assert "::warning::" not in outcome.log
        return outcome.outputs["bump"], outcome.outputs["breaking"]

    return outputs


@pytest.fixture
def pull(project, repo):
    repo.git("tag", "v1.0.0")
    repo.commit("feat: add tax", TAX)
    for number in range(4):
        repo.commit("docs: explain", {"README.md": f"Shop {number}"})
    return project.open_pull("fix: take a rate", files=RATED, fork="visitor")


def test_changing_what_no_release_had_is_no_break(review, pull):
    assert review(pull) == ("patch", "false")


def test_it_is_a_break_once_a_release_had_it(review, pull, repo):
    repo.git("tag", "v1.1.0", "main~2")

    assert review(pull) == ("major", "true")


def test_the_break_stands_when_history_cannot_be_fetched(project, pull, repo, tmp_path):
    (repo.path / ".git/refs/tags/v0.9.0").write_text("1" * 40 + "\n")  # The server lacks it.
    (empty := tmp_path / "runner").mkdir()

    outcome = project.review(pull, cwd=empty)

    assert (outcome.exit_code, outcome.outputs["breaking"]) == (0, "true")
