import pytest

from ripplenote.analysis.intent.prose import clean_body


@pytest.mark.parametrize(
    "noise",
    [
        "<!-- Describe\nyour change -->",
        "<!-- never closed",
        "Please confirm:\n\n- [x] I ran the tests\n  on Linux\n- [ ] I wrote docs",
        "## Checklist\n\nTick what applies.\n* [X] Tests",
        '![shot](https://example.invalid/a.png)\n<img width="3" src="b.png">',
        "## Screenshots\n\nhttps://github.com/user-attachments/assets/0a1b",
        "## Summary by CodeRabbit\n\n* **New Features**\n  * Adds things",
        "<!-- This is an auto-generated comment: release notes -->\nWords\n"
        "<!-- end of auto-generated comment: release notes -->",
        "<!-- CURSOR_SUMMARY -->\n> Words\n<!-- /CURSOR_SUMMARY -->",
        "<!-- ripplenote:start -->\n### feat: ours\n<!-- ripplenote:end -->",
        "<!-- ripplenote:start -->\n### feat: ours, with the end mark deleted",
        "<details>\n<summary>Commits</summary>\n\nabc\n</details>",
        "## Motivation\n\n<!-- why -->\n\n## Notes",
    ],
)
def test_only_the_authors_words_are_left(noise):
    assert clean_body(f"Stops the crash.\r\n\r\n{noise}") == "Stops the crash."


@pytest.mark.parametrize(
    "text",
    [
        "Keeps `<!-- this -->` and `<br>` in the output.",
        "Run:\n\n```sh\n# build\n<!-- x -->\n- [ ] y\n```",
        "## Why\n\nList<T> was slow.\n\n- one\n- two",
        "Co-authored-by: A <a@example.invalid>",
    ],
)
def test_code_and_ordinary_text_are_untouched(text):
    assert clean_body(text) == text


def test_text_between_a_templates_comments_is_the_authors():
    body = "<!-- Start with the reason -->\nIt crashed.\n<!-- End with an issue number -->"
    assert clean_body(body) == "It crashed."
