import random

from markdown_it import MarkdownIt

from ripplenote.markup.blocks import headings

ITEMS = ["- a", "* b c", "-   d", "  more", "    deep", ""]
OTHERS = ["# A", "  # B", "---", "===", "text", "```", "  ```", "- ```", "> q", "* * *", "- # C"]


def test_skipping_list_items_moves_and_loses_no_heading():
    chance, parser = random.Random(1), MarkdownIt()
    for _ in range(500):
        lines = ["", *chance.choices(ITEMS * 3 + OTHERS, k=12)]
        tokens = parser.parse("\n".join(lines) + "\n")
        opened = (t.map for t in tokens if t.type == "heading_open" and not t.level)
        expected = [(start, end) for start, end in opened if end - start <= 2]

        assert [(each.start, each.end) for each in headings(lines)] == expected, lines
