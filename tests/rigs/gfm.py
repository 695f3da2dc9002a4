"""Markdown as GitHub's own parser reads it."""

from html.parser import HTMLParser

import cmarkgfm
from cmarkgfm.cmark import Options


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags = []  # As opened and closed: "td", "/td".
        self.links = []
        self.comments = []
        self.text = ""
        self.prose = ""  # Outside code, where a mention pings.
        self.code = []
        self._in_code = False
        self.feed(
            cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)
        )

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "br":
            self.prose += "\n"
        if tag == "a":
            self.links.append(dict(attrs).get("href"))
        if tag == "code":
            self._in_code = True
            self.code.append("")

    def handle_endtag(self, tag):
        self.tags.append(f"/{tag}")
        self._in_code = self._in_code and tag != "code"

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self._in_code else data
        if self._in_code:
            self.code[-1] += data

    def handle_comment(self, data):
        self.comments.append(data)
