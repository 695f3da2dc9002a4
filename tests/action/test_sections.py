import pytest
from hypothesis import given
from hypothesis import strategies as st

from ripplenote.action.sections import END, START, find_sections, without_sections, write_section


def refresh(text, content):
    return write_section(text, "notes", content, next(iter(find_sections(text)), None))


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("", ""), ["- new", "- one", "- two", "- four"]),
        (("- one", "- One, reworded"), ["- new", "- One, reworded", "- two", "- four"]),
        (("- two\n", ""), ["- new", "- one", "- four"]),
        (("- two", "Mine\n- two"), ["- new", "- one", "Mine", "- two", "- four"]),
        (("- three", "- Three!"), ["- new", "- one", "- two", "- Three!", "- four"]),
        (("\n", "\r\n"), ["- new", "- one", "- two", "- four"]),
    ],
)
def test_edits_inside_the_section_survive_every_refresh(edit, expected):
    text = refresh("", "- one\n- two\n- three").replace(*edit)
    for _ in range(3):
        text = refresh(text, "- new\n- one\n- two\n- four")
        assert list(find_sections(text)[0].lines) == expected


def test_a_deleted_fold_that_gains_a_line_is_still_closed():
    fold = "<details><summary>Internal ({})</summary>\n\n{}\n\n</details>\n\n"
    old = fold.format(1, "- one")
    text = refresh("", f"Top\n\n{old}Bottom").replace(old, "")
    assert refresh(text, f"Top\n\n{old}Bottom") == text
    text = refresh(text, "Top\n\n" + fold.format(2, "- one\n- two") + "Bottom")
    assert "- one" not in text
    assert text.index("- two") < text.index("</details>") < text.index("Bottom")


def test_a_bare_pair_of_markers_chooses_the_place():
    text = refresh(f"Above\n{START}\n{END}\nBelow", "Ours")
    assert text.startswith(f"Above\n{START}\nOurs\n")
    assert text.endswith(f"{END}\nBelow")


@pytest.mark.parametrize(
    "theirs", [f"{START}\nMine", f"Mine\n{END}", f"```\n{START}\nMine\n{END}\n```"]
)
def test_stray_markers_cost_nobody_their_text(theirs):
    text = refresh(refresh(theirs, "Old"), "New")
    assert without_sections(text) == theirs
    assert "Old" not in text


lines = st.lists(st.sampled_from(["", "## A", "## B", "- a", "- b", "- c", START, END]), max_size=8)


@given(old=lines, new=lines, position=st.integers(0, 8))
def test_a_persons_lines_are_kept_once_whatever_we_write(old, new, position):
    rows = refresh("Above", "\n".join(old)).split("\n")
    rows.insert(min(3 + position, len(rows) - 2), "Inside")
    text = "\n".join([*rows, "Below"])
    for _ in range(2):
        text = refresh(text, "\n".join(new))
    assert text.count("Inside") == 1
    assert without_sections(text).split() == ["Above", "Below"]
    assert {line for line in new if line.startswith("-")} <= set(text.split("\n"))
