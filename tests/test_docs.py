import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from ripplenote.config.settings import Settings, load_settings

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def yaml_blocks(page):
    return re.findall(r"^```yaml\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_config_example_is_valid_for_us_and_for_editors():
    schema = Draft7Validator(json.loads(text_of(PROJECT / "ripplenote.schema.json")))
    examples = [
        (block, value)
        for page in PAGES
        for block in yaml_blocks(page)
        if isinstance(value := yaml.safe_load(block), dict)
        if value.keys() & schema.schema["properties"].keys()
    ]
    assert len(examples) > 3
    for block, value in examples:
        assert isinstance(load_settings({".github/ripplenote.yml": block.encode()}.get), Settings)
        assert schema.is_valid(value), block
    assert not schema.is_valid({"analysis": {"pygc": True}})
