"""A model's words and the lines by rules do not say one thing twice."""

import pytest

from tests.writing.summary.test_model_writer import PACKAGE, reply

NEW = "def a(): return 1\ndef b(): return 2\n"
COMMAND = """
    import os
    import click

    @click.command()
    def serve():
        return {}
"""


@pytest.mark.parametrize("text", ["", "Now serves the numbers"])
def test_a_row_with_nothing_to_add_is_left_out(propose, summarise, model, text):
    test = "from shop.api.x import a\ndef test_a():\n    assert a()\n"
    propose(PACKAGE, {"shop/api/x.py": NEW, "shop/jobs/y.py": NEW, "tests/test_x.py": test})
    texts = {"shop/api/": text, "shop/jobs/": "Counts nightly", "Tests": "Cover `a`"}
    areas = [{"area": area, "text": said} for area, said in texts.items()]
    model.reply(reply(summary="Serves numbers.", areas=areas))

    summary = summarise()

    assert "**`shop/jobs/`** Counts nightly." in summary.markdown
    assert "| Area" not in summary.markdown and "`shop/api/`" not in summary.markdown
    assert "**Tests** Adds `test_a`" in summary.markdown
    assert all(row.text for row in summary.wording.rows) and len(summary.wording.rows) == 3


def test_one_edit_in_many_places_gets_no_table(propose, summarise, model):
    before = {f"shop/{n}/x.py": f"def {n}(text):\n    return text.strip()\n" for n in "abcd"}
    propose(PACKAGE | before, {p: code.replace("strip", "rstrip") for p, code in before.items()})
    model.reply(reply(summary="Keeps leading spaces."))

    assert "| Area" not in summarise().markdown
    assert "areas: []" in model.sent


def test_a_name_in_the_lead_is_not_announced_again(propose, summarise, model):
    settings = "os.environ.get('SHOP_HOME'), os.environ.get('SHOP_PORT')"
    propose(PACKAGE | {"shop/cli.py": COMMAND.format(1)}, {"shop/cli.py": COMMAND.format(settings)})
    model.reply(
        reply(summary="The server reads more."), reply(summary="`serve` reads `SHOP_HOME`.")
    )

    vague, named = (summarise(title).markdown.partition("<details>")[0] for title in "AB")

    assert "`SHOP_HOME`" in vague
    assert "**Behaviour** `SHOP_PORT` is a new setting." in named
    assert named.count("`serve`") == named.count("`SHOP_HOME`") == 1
