"""`symbols`, `calls` and `types`."""

import pytest

CART = """
    LIMIT = 5

    class Cart:
        def total(self):
            return 1

        def empty(self):
            return True

    def legacy():
        return [x for x in "old"]
"""
CLIENT = """
    import json
    import requests as http
    from .models import Order
    from ..log import traced

    def local():
        return json.dumps(sorted([]))

    @traced
    def send():
        order = Order()
        saved = order.save()
        saved.commit()
        return http.post(local())
"""


@pytest.fixture
def edit(repo):
    repo.commit("Start", {"cart.py": CART})
    edited = CART.replace("return 1", "return 2  # Doubled").replace("= 5", "= 6")
    repo.commit("Double totals", {"cart.py": edited.partition("    def legacy")[0]})


@pytest.mark.parametrize(
    ("names", "precision", "recall"),
    [
        (["Cart.total", "legacy"], 1, 1),
        (["`cart.py::Cart.total()`", "def legacy", "legacy"], 1, 1),
        (["total", "Cart", "LIMIT"], 1, 0.5),
        (["Cart.total", "Cart.empty", "Other.total", "legacy"], 0.5, 1),
    ],
)
def test_symbols_are_scored_against_the_ast(edit, model, run_json, means, names, precision, recall):
    model.always({"names": names})
    result = run_json("eval", "symbols", "--last", 1)
    assert means(result, "precision")["scripted"] == precision
    assert means(result, "recall")["scripted"] == recall
    assert "def empty(self)" in model.sent and "+        return 2" in model.sent
    assert "Cart.total" not in model.sent


def test_stripped_comments_stay_out_of_the_diff(edit, repo, model, run_json):
    repo.write({".github/ripplenote.yml": "index: {strip_comments: true}"})
    run_json("eval", "symbols", "--last", 1)
    assert "return 2" in model.sent and "Doubled" not in model.sent


def test_a_reply_in_prose_counts_as_no_answer(edit, model, run_json):
    model.always("I would rather not.")
    row = run_json("eval", "symbols", "--last", 1)["results"][-1]
    assert (row["failures"], row["scores"]) == (1, {"recall": {"mean": 0, "interval": None}})


def test_calls_are_scored_against_pycg(repo, model, run_json, means):
    files = {"src/shop/__init__.py": "", "src/shop/api/__init__.py": "", "broken.py": "def ("}
    repo.commit("Start", files | {"src/shop/api/client.py": CLIENT})
    model.always({"names": ["requests.post", "models.Order.__init__", "json.dumps"]})
    result = run_json("eval", "calls")
    assert result["cases"][0]["expected"].split() == [
        "requests.post",
        "shop.api.models.Order",
        "shop.api.models.Order.save",
        "shop.log.traced",
    ]
    assert means(result, "precision") == {"called imports": 1, "scripted": 0.6667}
    assert means(result, "recall")["scripted"] == 0.5
    assert result["left_out"]["a file that does not parse"] == 1


def test_types_stand_beside_the_majority_class(history, model, run_json, means):
    model.always({"type": "perf"})
    accuracy = means(run_json("eval", "types"), "accuracy")
    assert accuracy.keys() == {"majority class (fix)", "rules", "scripted"}
    assert (accuracy["majority class (fix)"], accuracy["scripted"]) == (0.5, 0.25)


@pytest.mark.parametrize(
    "message",
    [
        "perf(rates)!: keep a table",
        "⚡️ keep a table",
        "perf: ⚡️ keep a table",
        "⚡️ perf: keep a table",
        "perf: keep a table (#3)\n\n* perf(rates): first try\n\n* ⚡️ second try",
    ],
)
def test_no_trace_of_the_type_is_shown(repo, model, run_json, message):
    repo.commit("Start", {"a.py": "x = 1\n"})
    repo.commit(message, {"a.py": "x = 2\n", "changelog.d/3.perf.md": "Quicker.\n"})
    assert run_json("eval", "types")["cases"][0]["expected"] == "perf"
    shown = model.requests[0].text.partition("# Message")[2]
    assert "keep a table" in shown
    assert not any(trace in shown for trace in ("perf", "rates", "⚡", "Quicker"))


@pytest.mark.parametrize("task", ["symbols", "calls", "types", "messages"])
def test_with_no_model_nothing_is_sent(history, model, run_json, task):
    result = run_json("eval", task, "--no-model", "--last", 2)
    assert result["commits"] == 2 and result["cap"] is None
    assert {row["kind"] for row in result["results"]} <= {"rules", "baseline"}
    assert not model.requests
