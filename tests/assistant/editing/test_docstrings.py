"""Outside Python, documentation is the comment above a definition."""

import pytest

from ripplenote.assistant.editing.definitions import find_definition
from ripplenote.assistant.editing.docstrings import set_docstring
from ripplenote.assistant.editing.source import Source

GO = "package a\n\n{}func run() {{}}\n"
SCRIPT = "{}function run() {{}}\n"


@pytest.mark.parametrize(
    ("path", "code", "old", "text", "new"),
    [
        ("a.go", GO, "// Old.\n// More.\n", "New.", "// New.\n"),
        ("a.go", GO, "//go:noinline\n", "New.", "//go:noinline\n// New.\n"),
        ("a.rs", "{}fn run() {{}}\n", "", "One.\n\nTwo.", "/// One.\n///\n/// Two.\n"),
        ("a.ts", SCRIPT, "/**\n * Old.\n */\n", "Ends */ here.", "/** Ends *\\/ here. */\n"),
        ("a.ts", SCRIPT, "/* Licence. */\n", "A.\nB.", "/* Licence. */\n/**\n * A.\n * B.\n */\n"),
        ("a.ts", SCRIPT, "/** Old. */\n", "", ""),
    ],
)
def test_the_doc_comment_alone_is_replaced(path, code, old, text, new):
    source = Source.of(path, code.format(old).encode())
    assert set_docstring(source, find_definition(source, "run"), text).text == code.format(new)
