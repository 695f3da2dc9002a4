import pytest

CODE = "shop/__init__.py"


def offering(*names):
    functions = "".join(f"\n\ndef {name}():\n    return {name!r}\n" for name in names)
    return {
        CODE: f"__all__ = {list(names)}\n{functions}",
        "pyproject.toml": '[project]\nname="shop"',
    }


def test_an_abandoned_prerelease_is_no_target(project, release):
    for tag in ("v0.1.0", "v1.0.0b0", "v0.2.0"):
        project.release(tag)
    project.push("feat: more")

    assert release()["next_version"] == "0.3.0"


@pytest.mark.parametrize(("features", "version"), [(1, "1.0.5"), (4, "1.1.0")])
def test_a_project_that_ships_small_features_in_patches(project, release, features, version):
    for number in range(5):
        project.release(f"v1.0.{number}", "feat: a little")
    for number in range(features):
        project.push(f"feat: more {number}")

    assert release()["next_version"] == version


def test_a_declared_feature_is_minor_where_patches_never_had_one(project, release):
    for number in range(5):
        project.release(f"v1.0.{number}", "fix: a little")
    project.push("feat: more")

    assert release()["next_version"] == "1.1.0"


@pytest.mark.parametrize(
    ("kept", "title", "setting", "version"),
    [
        ("bc", "Remove deprecated b", "auto", "1.2.0"),
        ("abc", "Remove deprecated b", "auto", "2.0.0"),
        ("bc", "feat!: remove b", "auto", "2.0.0"),
        ("bc", "Remove deprecated b", "major", "2.0.0"),
        ("abc", "feat!: remove b", "minor", "1.2.0"),
    ],
)
def test_a_break_takes_the_projects_usual_step(project, release, kept, title, setting, version):
    project.push("Start", offering(*"abc"))
    project.tag("v1.0.0")
    project.push("Tidy", offering(*kept, "d"))
    project.tag("v1.1.0")
    project.push(title, offering(*kept.replace("b", ""), "d"))
    project.repo.write({".github/ripplenote.yml": f"release:\n  breaking_bump: {setting}\n"})

    found = release()

    assert (found["next_version"], len(found["breaking"])) == (version, 1)
    project.tag("v1.2.0")
    assert bool(release("v1.2.0")["warnings"]) == (version == "2.0.0")


@pytest.mark.parametrize(("module", "version"), [("base", "1.2.0"), ("other", "2.0.0")])
def test_a_sites_habit_follows_what_its_reference_rests_on(project, release, module, version):
    def holding(name, *methods, base=""):
        return f"class {name}({base}):\n" + "".join(f"    def {m}(self): ...\n" for m in methods)

    panel = "from shop.base import Base\n" + holding("Panel", "draw", "hide", base="Base")
    site = {
        "pyproject.toml": '[project]\nname="shop"',
        "manage.py": "",
        "docs/plugins.md": "::: shop.panels.Panel\n",
        "shop/__init__.py": "",
        "shop/panels.py": panel,
        "shop/base.py": "__all__ = []\n" + holding("Base", "a", "b"),
        "shop/other.py": "__all__ = []\n" + holding("Other", "a", "b"),
    }
    project.push("Start", site)
    project.tag("v1.0.0")
    project.push("Tidy", {f"shop/{module}.py": "__all__ = []\n" + holding(module.title(), "a")})
    project.tag("v1.1.0")
    project.push("Remove hide", {"shop/panels.py": panel.replace("hide", "_hide")})

    assert release()["next_version"] == version


def test_a_resolver_gives_the_only_version(project, release):
    config = {".github/release-drafter.yml": "version-resolver:\n  default: minor\n"}
    project.push("Start", config)
    project.tag("v1.0.0")
    project.push("feat!: redo")
    project.tag("v1.1.0")

    found = release("v1.1.0")

    assert found["next_version"] == "1.1.0"
    assert found["warnings"] == [
        "The version follows .github/release-drafter.yml, although the notes list a break."
    ]


def test_a_major_changeset_leaves_zero(project, release):
    project.release("v0.3.0")
    project.push("Settle", {".changeset/a.md": "---\nshop: major\n---\nStable now\n"})

    assert release()["next_version"] == "1.0.0"


def test_a_tag_is_told_the_version_that_was_due_before_it(project, release):
    for tag in ("v1.0.0", "v2.0.0-rc.1"):
        project.release(tag)
    project.push("fix: mend")
    due = release()["next_version"]
    project.tag("v2.0.0")

    assert release("v2.0.0")["next_version"] == due == "2.0.0"


@pytest.mark.parametrize(
    ("waiting", "version"),
    [
        ("### Removed\n\n- The `old` option", "1.1.0"),
        ("### Added\n\n- An export", "1.1.0"),
        ("**Breaking changes**\n\n- Totals are in cents", "2.0.0"),
        ("- Something small", "1.0.1"),
        ("### Removed\n\n### Docs\n\n- A guide", "1.0.0"),
        ("### Added\n\n- Nothing yet", "1.0.0"),
        ("### Added\n\n- Stale", "1.0.0"),
    ],
)
def test_what_people_wrote_under_unreleased_counts(project, release, waiting, version):
    log = "## Unreleased\n\n{}\n\n## 1.0.0\n"
    project.push("Start", {"CHANGELOG.md": log.format("### Added\n\n- Stale"), "a.c": "1"})
    project.tag("v1.0.0")
    project.push("Update the changelog", {"CHANGELOG.md": log.format(waiting) + "\n"})

    assert release()["next_version"] == version


def test_an_advisory_is_a_patch_whatever_it_adds(project, release):
    project.release("v1.0.0")
    project.push("Merge commit from fork", offering(*"abcdefgh"))

    assert release()["next_version"] == "1.0.1"


def test_every_tag_follows_the_habits_only_where_its_bump_is_shown(
    project, run, run_json, monkeypatch
):
    for number in range(6):
        project.release(f"v1.0.{number}", "feat: a little")

    with monkeypatch.context() as patch:
        patch.delattr("ripplenote.release.habits.Habits.step_of_features")
        assert run("release", "--all").stdout.count("A little") == 6
    assert run_json("release", "--all")["releases"][0]["bump"] == "patch"
    project.push("ci: own notes", {".github/ripplenote/templates/notes.md.j2": "{{release.bump}}"})
    assert run("release", "--all").stdout.split("\n\n")[1] == "patch"
