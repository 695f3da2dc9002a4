"""Which files the model reads, and how much of each."""

from tests.rigs.improve import choice, edit_requests, edits

DOUBLE = edits(("shop/prices.py", "sum(items)", "sum(items) + 0"))
LITE = ("improve", "Add nothing", "--lite", "-f", "shop/prices.py")


def test_feedback_brings_in_the_file_that_it_names(shop, run, model):
    model.reply(DOUBLE, edits(("shop/prices.py", "+ 0", "- 0")))
    assert run(*LITE, input="y\nSee test_other.py\ny\na\n").exit_code == 0
    first, second = edit_requests(model)
    assert "must not run" not in first.text and "must not run" in second.text


def test_the_model_can_ask_for_files_but_not_private_ones(shop, run, model):
    shop.commit("Hide", {".llmignore": "vault.py\n", "vault.py": "margin = 31337\n"})
    model.reply(edits() | {"read_files": ["tests/test_other.py", "vault.py", "../x"]})
    model.reply(edits() | {"read_files": ["vault.py"]}, DOUBLE)
    assert run(*LITE, "--yes").exit_code == 0
    _, second, third = edit_requests(model)
    assert "must not run" in second.text and "No more of read_files" in third.text
    assert "31337" not in model.sent


def test_the_file_to_edit_gets_its_room_before_its_callers(repo, run, model):
    def filler(name):
        return "".join(f"{name}_{n} = 'some words to fill up the line {n}'\n" for n in range(1200))

    core = filler("own") + "def total(items):\n    return sum(items)\n"
    call = "from core import total\ndef use():\n    return total([])\n"
    repo.commit("Start", {"core.py": core, **{f"u{n}.py": call + filler("u") for n in range(4)}})
    repo.commit("Room", {".github/ripplenote.yml": "models: {context_tokens: 64000}"})
    model.reply(choice("core.py", symbols=["total"]), edits(("core.py", "sum(", "max(")))
    assert run("improve", "Take the most", "--yes").exit_code == 0
    text = edit_requests(model)[0].text
    assert core in text and text.count("return total([])") == 4


def test_a_credential_is_hidden_where_a_cut_parts_it_from_its_name(repo, run, model):
    lines = [f"key_{n}: some words to fill up the line" for n in range(3000)]
    lines[1499:1501] = ["password: >-", "  Zq7kxW9pLm42Tr"]
    lines[1490] = "long: " + "too many words to fit " * 600
    lines[1510] = "rate: 1"
    config = {".github/ripplenote.yml": "models: {context_tokens: 2400}"}
    repo.commit("Start", {"a.yml": "\n".join(lines), **config})
    model.reply(edits(("a.yml", "rate: 1", "rate: 2")))
    assert run("improve", "Raise a.yml:1511", "--lite", "-f", "a.yml", "--yes").exit_code == 0
    assert "rate: 1" in model.sent and "Zq7kx" not in model.sent
