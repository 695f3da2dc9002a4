"""Comments and releases as web pages, through GitHub's parser and in its style."""

import html
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options

from tests.rigs import tools
from tests.rigs.gfm import Page

_PACKAGES = ("github-markdown-css@5", "@mermaid-js/tiny@11", "@primer/octicons@19")
_ASSETS = (
    "github-markdown-css/github-markdown-light.css",
    "@mermaid-js/tiny/dist/mermaid.tiny.js",
)
_ICONS = {"WARNING": "alert", "NOTE": "info"}
_PAGE = """<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="github-markdown-light.css">
<style>
section {{ max-width: 814px; margin: 8px 0; border: 1px solid #d1d9e0; border-radius: 6px }}
header {{ padding: 9px 16px; border-bottom: 1px solid #d1d9e0; border-radius: 6px 6px 0 0;
  background: #f6f8fa; color: #59636e; font: 14px -apple-system, "Noto Sans", Arial, sans-serif }}
.markdown-body {{ padding: 16px; border-radius: 6px; font-size: 14px }}
.markdown-alert-title svg {{ margin-right: 8px; fill: currentColor }}
</style>
{sections}
<script src="mermaid.tiny.js"></script>
<script>
mermaid.initialize({{startOnLoad: false}});
document.addEventListener("toggle", event => mermaid.run(
  {{nodes: event.target.querySelectorAll("pre[lang=mermaid] code")}}), true);
</script>
"""
# GitHub adds alerts after parsing.
_ALERT = re.compile(
    r"<blockquote>\n<p>\[!(WARNING|NOTE)\](?:<br />\n|</p>)(.*?)</blockquote>", re.S
)


def visible_text(markdown: str) -> str:
    """What a reader sees with every fold closed."""
    return str(Page(re.sub(r"(?s)</summary>.*?\n</details>", "</summary>\n", markdown)).text)


def write_page(path: Path, texts: Mapping[str, str]) -> None:
    """One box for each text, under its heading. The Markdown is saved beside the page."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for asset in _ASSETS:
        shutil.copy(_modules() / asset, path.parent)
    sections = "\n".join(_box(heading, text) for heading, text in texts.items())
    path.write_text(_PAGE.format(sections=sections), encoding="utf-8")
    source = "".join(f"<!-- {heading} -->\n{text}\n\n" for heading, text in texts.items())
    path.with_suffix(".md").write_text(source, encoding="utf-8")


def _modules() -> Path:
    return Path(tools.npm_tools("github-look", *_PACKAGES), "node_modules")


def _box(heading: str, markdown: str) -> str:
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS
    body = _ALERT.sub(_alert, cmarkgfm.github_flavored_markdown_to_html(markdown, options=options))
    header = f"<header>{html.escape(heading)}</header>"
    return f'<section>{header}<div class="markdown-body">{body}</div></section>'


def _alert(found: re.Match[str]) -> str:
    icon = (_modules() / f"@primer/octicons/build/svg/{_ICONS[found[1]]}-16.svg").read_text()
    title = f'<p class="markdown-alert-title">{icon}{found[1].capitalize()}</p>'
    body = found[2] if found[2].startswith("\n") else f"<p>{found[2]}"
    return f'<div class="markdown-alert markdown-alert-{found[1].lower()}">{title}{body}</div>'
