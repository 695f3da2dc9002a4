"""What people and the model wrote reaches the comment whole, and means the same there."""

import pytest

from ripplenote.writing.check import Known, check_text
from ripplenote.writing.message.reason import reason_from
from ripplenote.writing.summary.rules.markup import plain
from tests.rigs.changes import WEB

BEFORE = {"shop/cart.py": "def total(prices):\n    return sum(prices)\n"}
AFTER = {"shop/cart.py": "def total(prices):\n    return round(sum(prices))\n"}
KNOWN = Known.from_texts([], code=['route("items.json", r"/api/items(.json)?")', "shop/cart.py"])


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Serves `/api/items.json`.", True),
        ("It is no valid reStructuredText.", True),
        ("Calls `[route](items)`.", True),
        ("Serves `/api/items.xml`.", False),
        ("Serves `/admin/items.json`.", False),
        ("Serves `/shop/admin/items`.", False),
        ("Edits `api/items.json`.", False),
        ("Writes `[items](https://a.example/items)`.", False),
    ],
)
def test_a_sentence_stays_as_written_or_goes(text, is_kept):
    assert check_text(text, KNOWN).text == (text if is_kept else "")


def test_the_form_of_a_number_is_kept_only_where_it_cannot_link(propose, summarise, model):
    propose(BEFORE, AFTER)
    form = "Totals are now written as `(#123)`."
    model.reply({"summary": f"{form} See `#124`. See (#125).", "subject": "Round", "body": form})

    summary = summarise("Round totals")

    assert summary.summary == form
    assert "#123" not in summary.message


def test_a_link_in_a_code_span_stays_as_written(propose, summarise, model):
    said = "Writes `[total](https://a.example/t)`, as [the plan](https://a.example/p) asks."
    kept = "Writes `[total](https://a.example/t)`, as the plan asks."
    propose(BEFORE, AFTER)
    model.reply({"summary": said, "subject": "Round totals"})

    assert summarise("Round totals", said).summary == kept
    assert reason_from(said) == kept


def test_a_name_that_is_also_a_folder_is_not_linked(propose, summarise, model):
    code = "def shop():\n    return {0}\n\n\ndef total():\n    return {0}\n"
    propose({"shop/cart.py": code.format(1)}, {"shop/cart.py": code.format(2)})
    model.reply({"summary": "In `shop`, `total` doubles.", "subject": "Double totals"})

    assert "In `shop`, [`total`](" in summarise("Double totals", web_url=WEB).markdown


def test_the_model_is_told_of_an_assignment_that_stays(propose, summarise, model):
    kept = "LIMIT = 1\n" + "".join(f"N{n} = {n}\n" for n in range(20))
    propose({"shop/settings.py": f"{kept}LIMIT = 2\nGONE = 3\n"}, {"shop/settings.py": kept})
    model.reply({"summary": "Lowers the limit.", "subject": "Lower the limit"})

    summarise("Lower the limit")

    (request,) = (each for each in model.requests if not each.is_description)
    assert "still assigned in this file: LIMIT = 1]" in request.text
    assert request.text.count("still assigned") == 1


def test_the_commit_that_the_title_repeats_gives_the_type(repo, summarise):
    repo.commit("Start", BEFORE)
    repo.branch("topic")
    helpers = "".join(f"def step_{n}(x):\n    return x + {n}\n\n\n" for n in range(60))
    repo.commit("refactor: gather the helpers", {"shop/_steps.py": helpers})
    repo.commit("fix: round cart totals", AFTER)

    assert summarise("Round cart totals at checkout", use_model=False).type == "fix"


def test_the_models_subject_does_not_echo_the_authors_type(propose, summarise, model):
    propose(BEFORE, AFTER)
    model.reply({"summary": "Rounds totals.", "subject": "Fix rounding of totals"})

    assert summarise("fix: totals").title.lower() == "fix: correct rounding of totals"


def test_roles_keep_their_text():
    entry = "Fixed :external+python:exc:`~http.cookies.CookieError` with the :cve:`2020-1` patch"
    assert plain(entry) == "Fixed `CookieError` with the CVE-2020-1 patch"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_lead_in_goes_with_its_list_of_issues(gap):
    assert reason_from(f"Refs:{gap}- #1\n- #2\n\nTotals were off.") == "Totals were off."
