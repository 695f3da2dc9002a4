import subprocess

import pytest
from markdown_it import MarkdownIt

from tests.rigs.improve import choice, edit_requests, edits

ON = "pull_requests: {improve_command: true}\n"
IMPROVE = "/ripplenote improve round to three places"
SECRET = b"ghp_" + b"a1B2" * 9
THREE = ("shop/prices.py", ", 2)", ", 3)")


def apply_as_copied(project, pull, *options):
    """As from the rendered comment: with plain line ends, and none after the last line."""
    blocks = MarkdownIt().parse(project.comment(pull).body)
    (patch,) = (block.content for block in blocks if block.info == "diff")
    project.repo.switch(pull.head)
    subprocess.run(
        ["git", "apply", *options], cwd=project.repo.path, input=patch.strip().encode(), check=True
    )


def test_it_is_off_until_the_base_branch_turns_it_on(project, model):
    pull = project.open_pull(files={".github/ripplenote.yml": ON})
    project.say(pull, IMPROVE)
    assert "pull_requests.improve_command" in project.comment(pull).body and not model.requests


def test_it_replies_with_a_patch_and_pushes_and_runs_nothing(project, model, tmp_path):
    project.configure(ON + "assistant: {improve: {test_command: touch ran}}")
    pull = project.open_pull()
    before, refs = project.repo.contents(), project.repo.git("for-each-ref")
    tax = ("shop/prices.py", "total(items)", "total(items, tax)")
    model.reply(choice("shop/prices.py"), edits(THREE, tax, plan="Ask @octocat."))
    model.reply(edits(("shop/cart.py", "total(items)", "total(items, 0)")))
    assert project.say(pull, IMPROVE).exit_code == 0
    assert (project.repo.contents(), project.repo.git("for-each-ref")) == (before, refs)
    assert all("/comments" in write for write in project.writes)
    assert "+    return round(sum(items), 2)" in edit_requests(model)[0].text
    assert "octocat" not in project.comment(pull).body
    apply_as_copied(project, pull)
    assert project.repo.git("diff", "--name-only").split() == ["shop/cart.py", "shop/prices.py"]


def test_it_needs_no_checkout(project, model, tmp_path):
    project.configure(ON)
    pull = project.open_pull()
    model.reply(choice("shop/prices.py"), edits(THREE))
    comment = project.github.add_comment(pull.number, IMPROVE, "maintainer")
    (tmp_path / "empty").mkdir()
    project.run(project.github.events.issue_comment(comment), cwd=tmp_path / "empty")
    apply_as_copied(project, pull)
    assert ", 3)" in (project.repo.path / "shop/prices.py").read_text()


def test_the_patch_gives_the_exact_bytes_of_every_kind_of_file(project, model):
    files = {
        "crlf.txt": b"one\r\nold\r\nthree\r\n",
        "long crlf.txt": b"".join(b"row %d\r\n" % n for n in range(20_000)) + b"old",
        "no-end.txt": b"one\nold",
        "blank-end.txt": b"old\n\n\n",
        "latin.txt": b"caf\xe9\nold\n",
        "bom.txt": b"\xef\xbb\xbfold\n",
        "plan b/café [1].md": b"```\nold\n````\n</details> @someone\n",
        "marker.md": b"<!-- ripplenote:start -->\nold\n",
    }
    project.configure(ON, {".gitattributes": "latin.txt diff=csharp\n"})
    pull = project.open_pull(files=files | {"gone.txt": b"a\r\n", "gone.py": b"a = 1\n"})
    new = {"empty.txt": "", "bin/go.sh": "#!/bin/sh", "new.bat": "@echo off\r\n"}
    replacements = ((path, "old", "new") for path in files)
    model.reply(choice(), edits(*replacements, new=new, delete=["gone.txt", "gone.py"]))
    project.say(pull, IMPROVE)
    apply_as_copied(project, pull)
    expected = {path: data.replace(b"old", b"new") for path, data in files.items()}
    for path, data in (expected | {path: text.encode() for path, text in new.items()}).items():
        assert (project.repo.path / path).read_bytes() == data
    assert not list(project.repo.path.glob("gone.*"))
    body = project.comment(pull).body
    assert "+++ b/crlf.txt" in body and "mode 100755" in body


def test_no_form_of_the_patch_carries_a_secret(project, model):
    files = {"near.txt": SECRET + b"\nold\nend\n", "crlf.txt": SECRET + b"\r\nold\r\n"}
    project.configure(ON)
    pull = project.open_pull(files=files)
    model.reply(choice(), edits(*((path, "old", "new") for path in files)))
    project.say(pull, IMPROVE)
    body = project.comment(pull).body
    assert SECRET.decode() not in body and "GIT binary patch" not in body
    assert "leaves out `crlf.txt`" in body and "run `git apply --unidiff-zero`" in body
    apply_as_copied(project, pull, "--unidiff-zero")
    assert (project.repo.path / "near.txt").read_bytes() == SECRET + b"\nnew\nend\n"
    assert (project.repo.path / "crlf.txt").read_bytes() == files["crlf.txt"]


@pytest.mark.parametrize(
    "reply",
    [
        edits(),
        edits(new={"../invented.py": ""}),
        edits(new={"big.txt": "".join(f"row {n}\n" for n in range(9000))}),
        "No.",
    ],
)
def test_with_no_usable_patch_it_says_so(project, model, reply):
    project.configure(ON)
    pull = project.open_pull()
    model.reply(choice(), *[reply] * 3)
    assert project.say(pull, IMPROVE).exit_code == 0
    body = project.comment(pull).body
    assert "No patch" in body and "invented" not in body


def test_a_file_renamed_out_of_llmignore_stays_private(project, model):
    project.configure(ON, {".llmignore": "shop/prices.py\n"})
    content = (project.repo.path / "shop/prices.py").read_text()
    pull = project.open_pull(files={"shop/prices.py": None, "open.py": content, ".llmignore": ""})
    model.reply(choice("open.py"), *[edits(("open.py", "sum", "max"))] * 3)
    project.say(pull, "/ripplenote improve `total` in open.py")
    assert "sum(items)" not in model.sent and "No patch" in project.comment(pull).body


def test_no_patch_goes_through_a_link(project, model):
    (project.repo.path / "link").symlink_to("shop")
    project.configure(ON)
    pull = project.open_pull()
    model.reply(choice(), *[edits(new={"link/new.py": "a = 1\n"})] * 3)
    project.say(pull, IMPROVE)
    assert "symbolic link" in model.sent and "No patch" in project.comment(pull).body
