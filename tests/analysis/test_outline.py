from dataclasses import replace

from ripplenote.analysis.outline import Definition, UnreadDefinition


def test_a_definition_is_read_once_and_only_when_needed_and_can_be_copied():
    asked = []

    def read(name):
        asked.append(name)
        return Definition(name, "function", 3, 9, "code", "text", signature="f(x)")

    found = UnreadDefinition.of(("f", "function", 3, 9, "source"), read)
    assert (found.name, found.line, asked) == ("f", 3, [])

    moved = replace(found, line=5)
    assert (moved.line, moved.signature, found.code_hash, asked) == (5, "f(x)", "code", ["f"])
