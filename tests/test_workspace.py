import pytest

from ripplenote.errors import ConfigError

OVERRIDE = ".github/ripplenote/prompts/sample.j2"


def test_settings_come_from_the_trusted_revision(repo, workspace):
    base = repo.commit("Start", {".github/ripplenote.yml": "language: German"})
    repo.commit("Edit", {".github/ripplenote.yml": "language: French"})
    assert workspace().settings.language == "French"
    assert workspace(trusted_rev=base).settings.language == "German"


def test_a_link_out_of_the_repository_is_not_read(repo, workspace, tmp_path):
    (tmp_path / "outside").write_text("private")
    (repo.path / "link").symlink_to(tmp_path / "outside")
    assert workspace().read("link") is None


def test_clones_of_one_origin_share_a_cache_outside_the_work_tree(repo, workspace, monkeypatch):
    monkeypatch.delenv("RIPPLENOTE_CACHE_DIR")
    folders = []
    for url in ("https://u:secret@host/o/r.git", "git@host:o/r", "https://host/o/other"):
        repo.git("config", "remote.origin.url", url)
        folders.append(workspace().cache.folder)
    assert folders[0] == folders[1] != folders[2]
    assert not folders[0].is_relative_to(repo.path)


def test_values_stay_text_in_an_override(repo, workspace):
    repo.write({OVERRIDE: "Say {{ title }}"})
    assert workspace().templates.render("prompts/sample.j2", title="{{ x }}") == "Say {{ x }}"


@pytest.mark.parametrize("source", ["{% if %}", "{{ unknown }}", "{{ title.__class__.__mro__ }}"])
def test_a_broken_override_is_named(repo, workspace, source):
    repo.write({OVERRIDE: source})
    with pytest.raises(ConfigError, match=f"{OVERRIDE}.*Mend the file"):
        workspace().templates.render("prompts/sample.j2", title="")
