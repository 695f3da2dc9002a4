import re

import pytest

MESSAGES = (
    "feat: take card payments",
    "fix(totals): round halves upward (#12)\n\nBanks rejected fractions.\n\nFixes #7",
    "feat: allow partial refunds",
    "perf: memoise exchange rates",
    "fix: reject expired vouchers",
)


@pytest.fixture
def history(repo):
    """Five commits, each adding a module with one function and one outside call."""
    for number, message in enumerate(MESSAGES):
        source = f"import os\nfrom bank import api{number}\n\ndef step{number}():\n"
        source += f"    return api{number}(os.getcwd(), len(''))\n"
        repo.commit(message, {f"shop/part{number}.py": source})
    return repo


class Reader:
    """A scripted model that writes controls, and judges by the words that they share."""

    def __init__(self):
        self.fixed_score = None
        self.write = lambda request: "add a step"

    def __call__(self, request):
        text = request.text
        if text.startswith("Paraphrase"):
            return "Put differently: " + text.partition("# Message\n")[2]
        if text.startswith("Write a plausible"):
            return "Never " + text.partition("# Message\n")[2]
        if text.startswith("Score how fully"):
            return self._judge(*text.partition("# Reference\n")[2].split("# Candidate\n"))
        if request.schema and "subject" in request.schema["properties"]:
            reply = {"summary": "Adds a step.", "areas": [], "body": "", "release_note": ""}
            return reply | {"subject": self.write(request)}
        return None

    def _judge(self, reference, candidate):
        wanted, given = (set(re.findall(r"\w+", text.lower())) for text in (reference, candidate))
        score = 1 if "never" in given else 1 + 4 * len(wanted & given) // len(wanted)
        return {"missing": " ".join(sorted(wanted - given)), "score": self.fixed_score or score}


@pytest.fixture
def reader(model):
    model.handler = Reader()
    return model.handler


@pytest.fixture
def means():
    """The mean of one metric for each row of a result."""
    return lambda result, metric: {
        row["variant"] or row["writer"]: row["scores"][metric]["mean"]
        for row in result["results"]
        if metric in row["scores"]
    }
