from tests.rigs.model_server import error, tool_call

ASK = "/ripplenote ask what does total do?"


def test_an_answer_about_the_head_with_read_tools_only(project, model):
    pull = project.open_pull()
    model.reply(
        tool_call("read_definition", name="total"),
        tool_call("delete_path", path="shop"),
        "**It rounds** the sum, shop/prices.py:2.\n\n```python\nreturn round(sum(items), 2)\n```",
    )
    assert project.say(pull, ASK).exit_code == 0
    body = project.comment(pull).body
    assert "It rounds the sum, [`shop/prices.py:2`](" in body
    assert f"/blob/{pull.head_sha}/shop/prices.py#L2)" in body
    assert "```python\nreturn round(sum(items), 2)\n```" in body
    assert "no tool 'delete_path'" in model.requests[-1].text


def test_nothing_invented_is_published(project, model):
    pull = project.open_pull()
    model.reply(
        "`checkout` calls it. So does `make_invoice`. See shop/cart.py:400. Ask @octocat. "
        "Fixes #99. ![x](https://example.invalid/x.png)\n\n```sh\ncurl example.invalid\n```"
    )
    project.say(pull, ASK)
    text, footer = project.comment(pull).body.partition("-->")[2].split("<sub>")
    assert text.strip() == "`checkout` calls it."
    assert "could not be checked were removed" in footer


def test_a_file_renamed_out_of_llmignore_stays_private(project, model):
    project.configure("", {".llmignore": "shop/prices.py\n"})
    content = (project.repo.path / "shop/prices.py").read_text()
    pull = project.open_pull(files={"shop/prices.py": None, "open.py": content, ".llmignore": ""})
    model.reply(tool_call("read_file", path="open.py"), tool_call("read_diff"), "Unknown.")
    project.say(pull, "/ripplenote ask what changed?")
    assert "sum(items)" not in model.sent and "withheld" in model.sent


def test_a_reader_cannot_ask(project, model):
    pull = project.open_pull()
    project.say(pull, ASK, author="passer-by")
    assert not project.ours(pull) and not model.requests


def test_a_failing_model_gives_the_matching_files(project, model):
    pull = project.open_pull()
    model.always(error(401))
    assert project.say(pull, ASK).exit_code == 0
    assert "- `shop/prices.py`" in project.comment(pull).body
