"""The hook, run by real `git commit`."""

import pytest

from tests.rigs.model_server import stall

SUGGESTED = "feat: add `add_tax`"


@pytest.fixture
def staged(shop, run, monkeypatch):
    monkeypatch.setenv("GIT_EDITOR", "true")
    repo = shop()
    assert run("hook", "install", "--timeout", 120).exit_code == 0
    repo.write({"shop/tax.py": "def add_tax(price):\n    return price * 1.2\n"})
    repo.git("add", ".")
    return repo


def committed(repo, *arguments):
    repo.git("commit", *arguments)
    return repo.git("log", "-1", "--format=%B")


def test_the_editor_opens_with_a_message(staged):
    staged.git("config", "core.commentChar", ";")
    assert committed(staged, "--verbose", "--signoff") == (
        f"{SUGGESTED}\n\nSigned-off-by: Test Author <author@example.invalid>"
    )


def test_commit_all_describes_what_it_commits(staged):
    staged.git("commit", "-m", "feat: add tax")
    staged.write({"shop/tax.py": "def add_tax(price):\n    return price * 1.25\n"})
    assert committed(staged, "--all") == "fix: update `add_tax`"


def test_a_typed_or_amended_message_is_left_alone(staged):
    assert committed(staged, "-m", "My words") == "My words"
    staged.write({"README.md": "Shop\n"})
    staged.git("add", ".")
    assert committed(staged, "--amend") == "My words"


def test_text_in_the_file_is_left_alone_whatever_the_source(staged, run, tmp_path, monkeypatch):
    file = tmp_path / "message"
    file.write_bytes(b"caf\xe9\n# comment\n")
    assert run("hook", "run", file).exit_code == 0
    assert file.read_bytes() == b"caf\xe9\n# comment\n"

    file.write_text("#12 is what I typed\n")
    monkeypatch.setenv("PRE_COMMIT_COMMIT_MSG_SOURCE", "message")
    assert run("hook", "run", file).exit_code == 0
    assert file.read_text() == "#12 is what I typed\n"


def test_a_failure_never_blocks_the_commit(staged, run, tmp_path):
    staged.write({".github/ripplenote.yml": "message: [\n"})
    file = tmp_path / "message"
    file.write_text("# comment\n")
    result = run("hook", "run", file)
    assert (result.exit_code, file.read_text()) == (0, "# comment\n")
    assert "ripplenote.yml" in result.stderr
    assert run("hook", "run", tmp_path / "missing").exit_code == 0


def test_a_removed_install_never_blocks_the_commit(staged):
    hook = staged.path / ".git/hooks/prepare-commit-msg"
    hook.write_text(hook.read_text().replace("-m ripplenote", "-m ripplenote_is_gone"))
    assert committed(staged, "--allow-empty-message") == ""


def test_a_slow_model_gives_way_to_the_rules(staged, model, run, tmp_path):
    model.always(stall(120))
    file = tmp_path / "message"
    file.write_text("\n# comment\n")
    assert run("hook", "run", "--timeout", 6, file).exit_code == 0
    assert file.read_text() == f"{SUGGESTED}\n\n# comment\n"


def test_another_hook_is_never_replaced_or_removed(repo, run):
    repo.git("config", "core.hooksPath", "our hooks")
    hook = repo.path / "our hooks/prepare-commit-msg"
    assert [run("hook", step).exit_code for step in ("install", "install")] == [0, 0]
    assert hook.exists()
    assert run("hook", "uninstall").exit_code == 0
    assert not hook.exists()

    hook.write_text("#!/bin/sh\necho mine\n")
    refusal = run("hook", "install")
    assert (refusal.exit_code, run("hook", "uninstall").exit_code) == (1, 1)
    assert "add this line" in refusal.stderr
    assert hook.read_text() == "#!/bin/sh\necho mine\n"
