"""Mermaid's own parser reads the diagram, whatever the names in it."""

import json
import random

import pytest

from ripplenote.writing.summary.comment.diagram import diagram
from tests.rigs import tools
from tests.rigs.changes import PIECES, change_with_every_fact

pytestmark = pytest.mark.real

PARSE = """
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");
const results = [];
for (const text of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    await mermaid.parse(text);
    const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
    results.push([db.getVertices().size, db.getEdges().length]);
  } catch (error) {
    results.push("rejected");
  }
}
console.log(JSON.stringify(results));
"""


def test_any_name_gives_the_same_nodes_and_arrows():
    folder = tools.npm_tools("mermaid", "mermaid@11", "jsdom@26")
    chance = random.Random(1)
    words = [*PIECES, *("".join(chance.choices(PIECES, k=6)) for _ in range(300))]
    words += ["direction TB", "style x:#f", "classDef a fill:#f;", "click n0 href"]
    sources = [diagram(change_with_every_fact(word)) for word in words]

    command = ("node", "--input-type=module", "-e", PARSE)
    output = tools.run(*command, cwd=folder, input=json.dumps(["flowchart LR\nA[f(x)]", *sources]))
    control, *results = json.loads(output)

    assert control == "rejected"
    assert [word for word, found in zip(words, results, strict=True) if found != [5, 3]] == []
