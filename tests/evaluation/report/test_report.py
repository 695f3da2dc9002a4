from html.parser import HTMLParser

import pytest

HOSTILE = '</pre><script>alert(1)</script><img src="x"> | {{ 7*7 }}'


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(run, tmp_path):
    def write(*arguments):
        result = run("eval", *arguments, "--report", tmp_path / "report.html")
        assert result.exit_code == 0, result.output
        return result.stdout, Page(tmp_path / "report.html")

    return write


@pytest.mark.parametrize("task", ["symbols", "calls", "types", "messages", "judge"])
def test_text_stays_text_and_nothing_is_fetched(history, reader, report, task):
    history.commit(f"fix: {HOSTILE}", {"a.py": "import b\ndef a(): b.c()"})
    table, page = report(task, "--last", 3, "--model", HOSTILE)
    assert HOSTILE in page.text
    tags = {tag for tag, _ in page.tags}
    assert "svg" in tags and not tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href"}
    rows = [line.replace("\\|", "") for line in table.split("\n") if line.startswith("|")]
    assert len({row.count("|") for row in rows}) == 1


def test_bars_and_examples_follow_the_scores(history, model, report):
    model.always({"type": "perf"})
    table, page = report("types")
    assert "| scripted | 25% (5% to 70%) | 4 |" in table
    bars = {tag["class"]: tag["width"] for name, tag in page.tags if name == "rect"}
    assert (bars["baseline"], bars["model"]) == ("50.0%", "25.0%")
    best, worst = page.text.split("Examples: ")[1].split("Worst")
    assert "memoise exchange rates" in best and "partial refunds" in worst


def test_a_credential_in_a_message_is_not_passed_on(history, model, reader, report):
    token = "ghp_" + "a1B2c3" * 6
    history.commit(f"fix: stop using {token}", {"a.py": "x = 1"})
    _, page = report("messages", "--last", 1, "--variant", "diff")
    assert "stop using" in page.text and token not in page.text + model.sent


def test_an_empty_result_says_why(repo, report):
    repo.commit("Start", {"a.py": "x = 1"})
    table, page = report("types")
    for text in (table, page.text):
        assert "Nothing was scored." in text and "no declared type (1)" in text
