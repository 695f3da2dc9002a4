import json

import pytest

from ripplenote.preparing import saving

PYPROJECT = '[project]\nname = "shop"\nversion = "{}"\n'
SHOP = {"pyproject.toml": PYPROJECT.format("1.0.0")}
OLD = "## 1.0.0\n\n- First (#1)\n"
MONOREPO = {
    ".github/ripplenote.yml": """
        release:
          packages:
            - {tag_prefix: api@, paths: [api/, shared/]}
            - {tag_prefix: web@, paths: [web/]}
    """,
    "api/package.json": '{"name": "@shop/api", "version": "1.0.0"}',
    "web/package.json": '{"name": "@shop/web", "version": "3.0.0"}',
    "shared/package.json": '{"name": "shared", "version": "1.0.0"}',
}


def test_a_project_with_no_changelog_gets_one(start, prepare, today):
    start(SHOP, "feat: add export (#2)", "ci: cache wheels (#3)")

    assert prepare()["CHANGELOG.md"].decode() == (
        f"# Changelog\n\n## [1.1.0] - {today}\n\n### Added\n\n"
        "- Add export ([#2](https://github.com/o/r/pull/2))\n\n"
        "[1.1.0]: https://github.com/o/r/compare/v1.0.0...v1.1.0\n"
    )


def test_a_dry_run_shows_the_diff_and_writes_nothing(start, repo, run):
    start(SHOP)

    assert '-version = "1.0.0"\n+version = "1.1.0"' in run("prepare", "--dry-run").stdout
    report = json.loads(run("prepare", "--dry-run", "--format", "json").stdout)
    assert report["releases"][0]["tag"] == "v1.1.0"
    assert {"path": "CHANGELOG.md", "status": "added"} in report["files"]
    assert repo.git("status", "--porcelain") == ""


def test_routine_work_calls_for_no_release_unless_one_is_named(start, prepare):
    start(SHOP, "ci: cache wheels (#2)")

    assert prepare() == {}
    assert b"Maintenance only: 1 internal change." in prepare("v1.0.1")["CHANGELOG.md"]


def test_another_version_takes_over_what_was_prepared(start, prepare):
    start({**SHOP, "CHANGELOG.md": OLD})
    prepare()

    assert prepare("2.0.0")["CHANGELOG.md"].decode() == f"## 2.0.0\n\n- Add export (#2)\n\n{OLD}"
    assert prepare() == {}


def test_once_committed_only_later_work_is_added(start, prepare, repo):
    start({**SHOP, "CHANGELOG.md": OLD}, "fix: round totals (#2)")
    prepare()
    repo.commit("chore: release 1.0.1")
    assert prepare() == {}
    repo.commit("feat: add tax (#4)", {"src/tax.c": "int x;\n"})

    assert prepare()["CHANGELOG.md"].decode() == (
        f"## 1.1.0\n\n- Add tax (#4)\n\n## 1.0.1\n\n- Round totals (#2)\n\n{OLD}"
    )


@pytest.mark.parametrize(
    ("stated", "tag", "expected"), [("3.0.0.dev0", "v1.0.0", "3.0.0"), ("0.4.2", None, "0.4.2")]
)
def test_a_version_that_people_wrote_is_used(start, prepare, repo, stated, tag, expected):
    start({"pyproject.toml": PYPROJECT.format(stated)}, tag=tag)

    assert f"## [{expected}]".encode() in prepare()["CHANGELOG.md"]
    assert (repo.path / "pyproject.toml").read_text() == PYPROJECT.format(expected)


def test_with_no_tag_the_history_is_not_added_to_an_old_section(start, prepare, run):
    start({**SHOP, "CHANGELOG.md": OLD}, tag=None)

    assert prepare() == {}
    assert "tag that release as v1.0.0" in run("prepare").stderr


def test_tags_of_another_history_give_no_first_version(start, repo, run):
    start(SHOP)
    repo.git("checkout", "-q", "--orphan", "rewritten")
    repo.commit("feat: start again")
    repo.git("branch", "-M", "main")

    assert "No v* tag comes before this commit" in run("prepare").stderr


def test_the_real_changelog_is_found_behind_a_pointer(start, prepare):
    pages = {"docs/releases/1.0.md": f"# Shop 1.0\n\n{OLD}", "docs/releases/0.9.md": "## 0.9.0\n"}
    start({"CHANGELOG.md": "See the manual.\n", **pages})

    assert prepare("1.0.1") == {
        "docs/releases/1.0.md": f"# Shop 1.0\n\n## 1.0.1\n\n- Add export (#2)\n\n{OLD}".encode()
    }


def test_fragments_become_lines_and_go(start, prepare, repo, run):
    start({**SHOP, "changelog.d/README.md": "Put fragments here.\n"})
    repo.commit("Tweak (#3)", {"changelog.d/3.bugfix.md": "Totals are rounded.\n", "a.c": "1"})
    repo.write({"changelog.d/3.bugfix.md": "Better words.\n"})
    assert "3.bugfix.md has changes that are not committed" in run("prepare").stderr
    repo.commit("Reword")

    changed = prepare()

    assert changed.keys() == {"CHANGELOG.md", "pyproject.toml", "changelog.d/3.bugfix.md"}
    assert changed["changelog.d/3.bugfix.md"] is None
    assert b"- Better words" in changed["CHANGELOG.md"]
    repo.commit("chore: release 1.1.0")
    assert prepare() == {}


@pytest.fixture
def monorepo(repo):
    repo.commit("feat: start", MONOREPO)
    repo.git("tag", "api@1.0.0")
    repo.git("tag", "web@3.0.0")
    changeset = '---\n"@shop/api": minor\n"@shop/web": patch\n---\n\nTimeouts are in seconds.\n'
    repo.commit("Tweak (#2)", {".changeset/fox.md": changeset, "api/a.c": "1", "web/a.c": "1"})


def test_each_package_of_a_monorepo_is_prepared(monorepo, prepare):
    changed = prepare()

    assert changed.pop(".changeset/fox.md") is None
    assert b'"1.1.0"' in changed.pop("api/package.json")
    assert b'"3.0.1"' in changed.pop("web/package.json")
    assert changed.keys() == {"api/CHANGELOG.md", "web/CHANGELOG.md"}
    assert all(b"in seconds" in text for text in changed.values())


def test_a_shared_changeset_stays_for_the_other_package(monorepo, prepare, run):
    assert "--package" in run("prepare", "2.0.0").stderr

    changed = prepare("api@2.0.0")

    assert changed.keys() == {".changeset/fox.md", "api/CHANGELOG.md", "api/package.json"}
    assert changed[".changeset/fox.md"].startswith(b'---\n"@shop/web": patch\n---\n')
    assert prepare("--package", "web")[".changeset/fox.md"] is None


@pytest.mark.parametrize(
    ("args", "extra", "said"),
    [
        (["soon"], {}, "is not a version"),
        (["1.0.0"], {}, "already tagged"),
        (["0.9.0"], {}, "lower than 1.0.0"),
        (["2.0.0-nightly.x"], {}, "pyproject.toml cannot hold"),
        ([], {"package.json": "{,"}, "package.json cannot be read"),
        ([], {".github/ripplenote.yml": "release: {version_files: [no.txt]}"}, "no.txt is not"),
        ([], {".github/ripplenote.yml": "release: {version_files: [a]}", "a": "7.7"}, "a holds"),
        ([], {".github/ripplenote.yml": "release: {changelog: ../a.md}"}, "outside the"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(start, repo, run, args, extra, said):
    start({**SHOP, **extra})

    result = run("prepare", *args)

    assert (result.exit_code, repo.git("status", "--porcelain")) == (2, "")
    assert said in result.stderr


def test_a_failed_write_puts_back_the_files_before_it(start, repo, run, monkeypatch):
    start({**SHOP, "shop/__init__.py": '__version__ = "1.0.0"\n'})
    before, replace_file = repo.contents(), saving.replace_file

    def fill_the_disk(target, *args):
        if target.name == "__init__.py":
            raise OSError(28, "No space left on device")
        replace_file(target, *args)

    monkeypatch.setattr(saving, "replace_file", fill_the_disk)

    assert "nothing was changed" in run("prepare").stderr
    assert repo.contents() == before


@pytest.mark.parametrize(
    ("files", "package", "tag"),
    [
        ({"pyproject.toml": PYPROJECT.format("2.3.0")}, (), "v2.3.0"),
        ({"pyproject.toml": PYPROJECT.format("2.3.0.dev0")}, (), "v2.3.0"),
        ({"package.json": '{"version": "0.0.0"}'}, (), "v0.1.0"),
        (MONOREPO, ("--package", "web@"), "web@3.0.0"),
    ],
)
def test_release_and_prepare_agree_on_a_first_version(start, run, files, package, tag):
    start(files, tag=None)

    suggested = json.loads(run("release", *package, "--format", "json").stdout)
    prepared = json.loads(run("prepare", *package, "--format", "json").stdout)

    assert suggested["next_tag"] == prepared["releases"][0]["tag"] == tag


def test_a_first_release_has_the_version_that_a_trailer_asks_for(start, prepare):
    start(SHOP, "feat: add export\n\nRelease-As: 2.0.0", tag=None)

    assert prepare()["pyproject.toml"].decode() == PYPROJECT.format("2.0.0")


def test_an_invalid_manifest_does_not_stop_the_first_notes(start, run):
    start({"package.json": "{"}, tag=None)

    assert json.loads(run("release", "--format", "json").stdout)["next_tag"] == "v0.1.0"
