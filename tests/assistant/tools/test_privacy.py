"""A tool that shows or edits a few lines keeps to the same bounds as one that reads a file."""

import json
import os

import pytest

from ripplenote.assistant.errors import ToolError

VALUE = "Zq7kxW9pLm42Tr"


@pytest.mark.parametrize(
    "lines",
    [
        f"password: >-\n  {VALUE} # rate\n",
        f'- name: DB_PASSWORD\n  value: "{VALUE}"  # rate\n',
        f"requirepass {VALUE} # rate\n",
        f"rate = '{'x' * 455}'; password = '{VALUE * 3}'\n",
    ],
    ids=["folded", "named above", "at the start of a line", "where the line is cut"],
)
def test_a_credential_is_known_by_the_lines_that_are_not_shown(repo, call, lines):
    repo.commit("Start", {"a.yml": f"{lines}a: 1\nb: 2\nc: 3\n"})
    number = lines.count("\n")
    replies = [
        call("find_references", name="rate"),
        call("search_text", query="rate"),
        call("read_file", path="a.yml", start_line=number),
        call("replace_text", path="a.yml", old_text="c: 3", new_text="c: 4"),
    ]
    assert [reply for reply in replies if VALUE[:6] in reply] == []
    assert (repo.path / "a.yml").read_text() == f"{lines}a: 1\nb: 2\nc: 4\n"


@pytest.mark.parametrize(
    "lines",
    [
        "password: >-\n  {}\n",
        "- name: DB_PASSWORD\n  value: {}\n",
        "requirepass {}\n",
        f"requirepass {VALUE}\n" + " #\n" * 60 + " # {:.1}\n",
    ],
    ids=["folded", "named above", "at the start of a line", "in the heading"],
)
def test_the_diff_shows_no_credential(repo, call, lines):
    repo.commit("Start", {"a.yml": lines.format(f"A{VALUE}")})
    repo.write({"a.yml": lines.format(f"B{VALUE}")})
    reply = call("read_diff")
    assert "\n+" in reply and VALUE[:6] not in reply


def test_findings_quote_no_credential_and_no_withheld_file(shop, call):
    shop.commit("More", {"shop/db.py": f"def connect(password='{VALUE}'): ...\n"})
    shop.write({"shop/db.py": "def connect(password): ...\n", "vault/pricing.py": "def (:\n"})
    shop.write({"vault/new.py": "from shop.db import connect\nconnect()\n"})
    reply = call("check_changes")
    assert json.loads(reply)["files"] == ["shop/db.py"]
    assert not [word for word in (VALUE, "vault", "hidden_margin") if word in reply]


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_nothing_withheld_or_outside_is_searched_or_edited(shop, call, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "a.py").write_text("checkout(31337)\n")
    (shop.path / "out").symlink_to(outside)
    (shop.path / "link.py").symlink_to(outside / "a.py")
    (shop.path / "inner.py").symlink_to("vault/pricing.py")
    for glob in ("", "*.py", "**/*"):
        assert "31337" not in call("find_references", name="checkout", path=glob)
    before = shop.contents()
    paths = ("vault/pricing.py", ".env", "debug.log", "inner.py", "link.py", "out/a.py")
    for path in (*paths, "../outside/a.py", str(outside / "a.py")):
        with pytest.raises(ToolError):
            call("replace_text", path=path, old_text="31337", new_text="1")
        with pytest.raises(ToolError):
            call("find_references", name="checkout", path=path)
    assert shop.contents() == before and "31337" in (outside / "a.py").read_text()
