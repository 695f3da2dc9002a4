import json

import pytest

from tests.rigs.model_server import error


def statuses(result):
    return {check["name"]: check["status"] for check in json.loads(result.stdout)["checks"]}


@pytest.fixture(autouse=True)
def history(repo):
    repo.commit("Start", {".github/ripplenote.yml": "analysis: {pycg: false}"})


def test_no_key_and_no_token_is_healthy(run):
    result = run("doctor")
    assert result.exit_code == 0
    assert "**GitHub** (off)" in result.stdout and "**Model** (off)" in result.stdout
    assert "```yaml\nanalysis.pycg: false\n```" in result.stdout


def test_a_working_token_and_model(run, github, model):
    assert set(statuses(run("doctor", "--format", "json")).values()) == {"ok"}
    assert len(model.requests) == 1


def test_bad_credentials_fail_and_are_not_shown(run, github, model, monkeypatch):
    for name in ("GITHUB_TOKEN", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "wrong-credential")
    model.always(error(401, "Incorrect key wrong-credential"))
    result = run("doctor", "--format", "json")
    assert (statuses(result)["GitHub"], statuses(result)["Model"]) == ("failed", "failed")
    assert result.exit_code == 1 and "wrong-credential" not in result.output


def test_a_shallow_clone_is_named(repo, run, tmp_path):
    repo.commit("More")
    repo.git("clone", "--depth", "1", repo.path.as_uri(), str(tmp_path / "shallow"))
    assert "git fetch --unshallow" in run("doctor", "-C", tmp_path / "shallow").stdout
