import subprocess

import pytest
from click.testing import CliRunner

from ripplenote.cli import main
from ripplenote.release.tags import is_release_tag


def test_a_later_backport_is_neither_a_base_nor_latest(project, release):
    project.release("v0.1.0")
    project.release("v0.2.0", "feat: two")
    project.branch("0.1.x", "v0.1.0")
    project.release("v0.1.1", "fix: old")
    project.switch("main")
    project.release("v0.3.0", "feat: three")

    found = [release(tag) for tag in ("v0.1.1", "v0.2.0", "v0.3.0")]

    assert [(each["previous_tag"], each["latest"]) for each in found] == [
        ("v0.1.0", False),
        ("v0.1.0", False),
        ("v0.2.0", True),
    ]


@pytest.mark.parametrize("how", [["-x"], []])
def test_release_branches_that_never_merge_back(project, release, how):
    project.push("feat: start")
    project.branch("1.2.x")
    project.switch("main")
    shipped = project.push("fix: shipped early")
    project.push("feat: new")
    project.switch("1.2.x")
    project.pick(*how, shipped)
    project.release("v1.2.0", "Release 1.2.0")
    project.switch("main")
    assert release()["previous_tag"] == "v1.2.0"
    project.branch("1.3.x")
    project.push("Release 1.3.0", {"VERSION": "1.3.0"})
    project.tag("v1.3.0")

    found = release("v1.3.0")

    assert (found["previous_tag"], found["titles"]) == ("v1.2.0", ["feat: new"])
    assert {
        "commits": [shipped],
        "pr": None,
        "reason": "already released in v1.2.0, as a cherry-pick",
    } in found["left_out"]
    project.switch("1.2.x")
    assert release()["previous_tag"] == "v1.2.0"


def test_the_same_title_on_two_branches_is_no_cherry_pick(project, release):
    project.release("v1.0.0")
    project.branch("1.0.x")
    project.push("fix: typo", {"a.c": "one"})
    project.tag("v1.0.1")
    project.switch("main")
    project.push("fix: typo", {"a.c": "two"})
    project.tag("v1.1.0")

    assert release("v1.1.0")["titles"] == ["fix: typo"]


def test_a_backport_that_was_taken_back_is_still_news(project, release):
    project.release("v1.0.0")
    fix = project.push("fix: risky (#4)")
    project.branch("1.0.x", "v1.0.0")
    project.revert(project.pick("-x", fix))
    project.tag("v1.0.1")
    project.switch("main")
    project.release("v1.1.0", "feat: more (#5)")

    assert release("v1.1.0")["prs"] == [4, 5]


def test_a_pick_stays_released_after_its_branch_is_merged_back(project, release):
    project.release("v1.0.0")
    project.push("feat: new (#1)")
    fix = project.push("fix: crash (#2)")
    project.branch("stable", "v1.0.0")
    project.pick(fix)
    project.tag("v1.0.1")
    project.switch("main")
    project.merge("stable", "Merge branch 'stable'")

    assert release()["prs"] == [1]


def test_prefixes_are_compared_apart(project, release):
    for tag in ("api-1.0.0", "web-0.1.0", "api-2.0.0", "web-0.2.0"):
        project.release(tag)

    assert release("api-2.0.0")["previous_tag"] == "api-1.0.0"
    assert release("web-0.2.0")["previous_tag"] == "web-0.1.0"
    assert release("web-0.1.0")["previous_tag"] is None
    assert release()["previous_tag"] == "web-0.2.0"
    assert "--package" in release()["warnings"][0]


def test_a_final_covers_its_prereleases(project, release):
    project.release("v1.0.0")
    project.release("v1.1.0-rc.1", "feat: one (#1)")
    project.release("v1.1.0-rc.2", "fix: two (#2)")
    assert release()["next_tag"] == "v1.1.0"
    project.release("v1.1.0", "fix: three (#3)")

    final, candidate = release("v1.1.0"), release("v1.1.0-rc.2")

    assert (final["previous_tag"], final["prs"], final["prerelease"]) == (
        "v1.0.0",
        [1, 2, 3],
        False,
    )
    assert (candidate["previous_tag"], candidate["prs"]) == ("v1.1.0-rc.1", [2])
    assert (candidate["prerelease"], candidate["latest"]) == (True, False)


@pytest.mark.parametrize(
    "tags",
    [
        ["1.9", "1.10", "1.10.post1", "2.0a1", "2.0b1", "2.0rc1"],
        ["2023.9.1", "2023.10.1", "2024.01.0"],
        ["2024-01-05", "2024-11-02"],
        ["release-1.8.0", "v1.9.0", "1.10.0", "v1.11.0+build.5"],
        ["v1", "v2", "v10"],
    ],
)
def test_versions_follow_in_version_order(project, release, tags):
    for place, tag in enumerate(tags):
        project.push("fix: more")
        project.tag(tag, annotated=place % 2)

    assert [release(tag)["previous_tag"] for tag in tags] == [None, *tags[:-1]]


def test_floating_and_other_tags_are_ignored(project, release, workspace):
    project.release("v1.0.0")
    project.release("nightly", "fix: one")
    project.release("v1.0.1", "fix: two")
    project.tag("v1")
    project.tag("v1.0")
    project.git("tag", "key", project.git("rev-parse", "HEAD^{tree}"))
    project.release("v1.1.0", "feat: three")

    assert release("v1.0.1")["previous_tag"] == "v1.0.0"
    assert release("v1.1.0")["previous_tag"] == "v1.0.1"
    names = ("v1", "v1.0", "nightly", "v1.0.1", "v2.0.0")
    assert [name for name in names if is_release_tag(workspace(), name)] == ["v1.0.1", "v2.0.0"]
    assert "not a version tag" in release("nightly")["warnings"][0]


def test_the_first_tag_covers_all_history(project, release):
    project.push("feat: one")
    project.release("v0.1.0", "fix: two")

    found = release("v0.1.0")

    assert (found["previous_tag"], found["titles"]) == (None, ["feat: one", "fix: two"])


def test_two_tags_on_one_commit(project, release):
    project.release("v1.0.0")
    project.tag("v1.0.1")

    found = release("v1.0.1")

    assert (found["entries"], found["bump"]) == ([], "none")
    assert found["notes"] == "No changes since v1.0.0."


def test_a_deleted_tag_is_one_sentence_and_no_base(project, release, run):
    for tag in ("v1.0.0", "v1.1.0", "v1.2.0"):
        project.release(tag)
    project.git("tag", "-d", "v1.1.0")

    result = run("release", "v1.1.0")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "Unknown revision 'v1.1.0'" in result.stderr
    assert release("v1.2.0")["previous_tag"] == "v1.0.0"


def test_a_feature_older_than_the_hotfix_before_it_is_listed(project, release):
    project.release("v1.0.0")
    project.branch("develop")
    project.merge_pull(1, "feat: export")
    project.push("fix: squashed on develop (#2)")
    project.switch("main")
    project.release("v1.0.1", "fix: hotfix (#3)")
    project.merge("develop", "Merge pull request #4 from acme/develop\n\nShip it")
    project.tag("v1.1.0")

    assert release("v1.1.0")["prs"] == [1, 2]


@pytest.mark.parametrize(("depth", "code"), [(1, 1), (2, 0)])
def test_a_shallow_clone_says_what_to_set(project, repo, tmp_path, depth, code):
    project.push("feat: before")
    project.release("v1.0.0")
    project.release("v1.1.0", "feat: next")
    clone = tmp_path / "clone"
    subprocess.run(
        ["git", "clone", "-q", f"--depth={depth}", repo.path.as_uri(), clone], check=True
    )

    result = CliRunner().invoke(main, ["-C", str(clone), "release", "v1.1.0"])

    assert result.exit_code == code
    assert "fetch-depth: 0" in result.stderr
    assert ("- Next" in result.stdout) == (code == 0)


def test_from_overrides_the_previous_tag(project, release, run):
    project.release("v1.0.0")
    middle = project.push("fix: one")
    project.release("v1.0.1", "fix: two")
    project.release("v1.0.2", "fix: three")

    assert len(release("v1.0.2", "--from", "v1.0.0")["entries"]) == 3
    assert release("v1.0.2", "--from", middle)["titles"] == ["fix: two", "fix: three"]
    assert run("release", "v1.0.0", "--from", "v1.0.2").exit_code == 2


def test_all_writes_each_tag_as_it_would_alone(project, run, run_json):
    assert run("release", "--all").exit_code == 2
    for tag in ("v1.0.0", "v1.1.0", "v1.1.1"):
        project.release(tag, f"fix: something in {tag}")

    every = run_json("release", "--all")["releases"]

    assert every == [run_json("release", tag) for tag in ("v1.1.1", "v1.1.0", "v1.0.0")]
    assert run("release", "--all").stdout.startswith("# v1.1.1 (2023-11-14)\n")


def test_packages_list_only_their_own_paths(project, release):
    config = """
        release:
          packages:
            - {tag_prefix: api-, paths: [api/]}
            - {tag_prefix: web-v, paths: web}
    """
    project.push("chore: start", {".github/ripplenote.yml": config})
    project.tag("api-1.0.0")
    project.push("feat: route (#1)", {"api/a.c": "1"})
    project.push("fix: button (#2)", {"web/b.c": "1"})
    project.push("fix: both (#3)", {"web/b.c": "2", "api/a.c": "2"})

    api, web = release("--package", "api"), release("--package", "web")

    assert (api["prs"], api["next_tag"]) == ([1, 3], "api-1.1.0")
    assert api["left_out"][0]["reason"] == "touches nothing in api/"
    assert (web["prs"], web["next_tag"]) == ([2, 3], "web-v0.1.0")


def test_a_package_is_found_by_its_manifest(project, release, run):
    project.push("chore: start", {"packages/cli/package.json": "{}"})
    project.tag("v1.0.0")
    project.tag("cli@1.0.0")
    project.push("fix: core (#1)")
    project.push("fix(cli): flag (#2)", {"packages/cli/a.c": "1"})
    project.tag("v1.0.1")
    project.tag("cli@1.0.1")

    core, cli = release("v1.0.1"), release("cli@1.0.1")

    assert (core["prs"], core["latest"], cli["prs"], cli["latest"]) == ([1], True, [2], False)
    assert "- Flag (#2)" in run("release", "cli@1.0.1").stdout
    assert "choose from `cli`" in run("release", "--package", "nope").stderr


@pytest.mark.parametrize(
    "tags", [("1.0", "2.0.dev1", "2.0a1"), ("2024.10", "1!0.1", "1!0.2")], ids=["dev", "epoch"]
)
def test_each_pep_440_release_follows_the_one_before(project, release, tags):
    for tag in tags:
        project.release(tag)

    assert [release(tag)["previous_tag"] for tag in tags] == [None, *tags[:-1]]
