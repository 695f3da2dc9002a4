from pathlib import Path

import pytest
import yaml

from ripplenote.github.workflows import FOLDER, render_workflow

PROJECT = Path(__file__).parents[2]
NAMES = ["ripplenote", "ripplenote-forks", "ripplenote-commands"]
ON = True  # What YAML 1.1 makes of the key `on`.


def workflows(repo):
    return {file.stem: yaml.safe_load(file.read_bytes()) for file in (repo.path / FOLDER).iterdir()}


def test_an_empty_repository_gets_every_event_covered(repo, run):
    repo.git("checkout", "-q", "-b", "c++")

    result = run("init")

    written = workflows(repo)
    assert result.stdout.splitlines() == [f"Wrote {FOLDER}/{name}.yml" for name in NAMES]
    assert written["ripplenote"][ON]["push"] == {"branches": [r"c\+\+"], "tags": ["**"]}
    assert written["ripplenote-forks"][ON]["workflow_run"]["workflows"] == ["Ripplenote"]
    assert {"merge_group", "workflow_dispatch"} <= written["ripplenote"][ON].keys()
    assert "workflow_dispatch" in written["ripplenote"]["jobs"]["release"]["if"]
    assert "issue_comment" in written["ripplenote-commands"][ON]
    for workflow in written.values():
        assert workflow["permissions"] == {}
        for job in workflow["jobs"].values():
            assert [step["uses"].split("@")[0] for step in job["steps"]] == ["OWNER/ripplenote"]


def test_the_default_branch_is_found_from_a_feature_branch(repo, run):
    repo.commit("Start")
    repo.git("branch", "-m", "master")
    repo.branch("feature")

    run("init")

    assert workflows(repo)["ripplenote"][ON]["push"]["branches"] == ["master"]


def test_nothing_is_overwritten(repo, run):
    mine = {f"{FOLDER}/ripplenote.yml": b"mine: 1", f"{FOLDER}/ripplenote-forks.yaml": b""}
    repo.write(mine)

    result = run("init")

    assert result.exit_code == 0
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["Kept", "Kept", "Wrote"]
    assert {name: (repo.path / name).read_bytes() for name in mine} == mine
    assert "Wrote" not in run("init").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pasted_workflow_is_followed_instead_of_doubled(repo, run, encoding):
    pasted = render_workflow("ripplenote", "OWNER/ripplenote@v1", "main")
    pasted = pasted.replace("name: Ripplenote", "name: 'Notes'").replace("\n", "\r\n")
    repo.write({f"{FOLDER}/notes.yml": pasted.encode(encoding)})

    run("init")

    written = workflows(repo)
    assert sorted(written) == ["notes", "ripplenote-commands", "ripplenote-forks"]
    assert written["ripplenote-forks"][ON]["workflow_run"]["workflows"] == ["Notes"]


def test_a_pinned_action_needs_no_exception(repo, run):
    run("init", "--action", f"me/ripplenote@{'a' * 40}")
    assert "zizmor" not in (repo.path / FOLDER / "ripplenote.yml").read_text()


def test_bad_input_gets_a_sentence(repo, run):
    assert "OWNER/NAME@REF" in run("init", "--action", "x\nrun: y").stderr
    assert not (repo.path / ".github").exists()
    repo.write({".github": "a file"})
    result = run("init")
    assert (result.exit_code, "is in the way" in result.stderr) == (1, True)


@pytest.mark.parametrize("name", NAMES)
def test_our_own_workflows_are_the_ones_that_init_writes(name):
    ours = (PROJECT / FOLDER / f"{name}.yml").read_text(encoding="utf-8")
    assert ours == render_workflow(name, "./", "main")


def test_the_manual_shows_the_workflow_that_init_writes(repo, run):
    run("init")
    written = (repo.path / FOLDER / "ripplenote.yml").read_text(encoding="utf-8")
    assert written in (PROJECT / "README.md").read_text(encoding="utf-8")


def test_a_release_pull_request_gets_its_permission_and_its_setting(repo, run):
    said = run("init", "--release-pull-request").stderr

    assert workflows(repo)["ripplenote"]["jobs"]["release"]["permissions"] == {
        "contents": "write",
        "pull-requests": "write",
    }
    settings = yaml.safe_load((repo.path / ".github/ripplenote.yml").read_bytes())
    assert settings == {"release": {"pull_request": True}}
    assert "create and approve pull requests" in said
    assert "needs `pull-requests: write`" in run("init").stderr
