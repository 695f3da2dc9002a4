from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.git.work_tree import WorkTree


def test_git_settings_from_the_environment_still_apply(repo, tmp_path, monkeypatch):
    repo.commit("Start", {"a.py": "x = 1\n"})
    repo.write({"b.py": "y = 1\n", "notes.txt": "Mine\n"})
    (tmp_path / "ignored").write_text("notes.txt\n")
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", "core.excludesFile")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", str(tmp_path / "ignored"))
    work = WorkTree(Repository.discover(repo.path))
    assert list(Tree(work.repo, work.capture()).blobs) == ["a.py", "b.py"]
