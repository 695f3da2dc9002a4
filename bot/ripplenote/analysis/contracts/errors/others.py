"""Where TypeScript, JavaScript, Go, Rust and Java code makes an error."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ripplenote.analysis.contracts.errors.values import Site
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.treesitter.adapter import Adapter
from ripplenote.analysis.treesitter.reading.declarations import Document
from ripplenote.analysis.treesitter.reading.open_files import open_document
from ripplenote.analysis.treesitter.reading.syntax import (
    descendants,
    field,
    first,
    line_of,
    text,
    type_of,
)
from ripplenote.regex import Regex

_THROWN = Regex(rb"\bthrow\b")
_MADE = {
    ".go": Regex(rb"\berrors\.New\(|Errorf\(|\breturn\b[^\n(]*\b[eE]rr[A-Z]\w*\n"),
    ".rs": Regex(rb"\bErr\(|\bbail!"),
}
_SITES = ("throw_statement", "return_statement", "call_expression", "macro_invocation")
_STRINGS = ("string", "template_string", "string_literal", "interpreted_string_literal")
_FUNCTIONS = Regex(r"function|func_literal|method_|constructor_|lambda|closure")
_BRANCHES = Regex(r"switch|_case$|match_|catch_|let_declaration|ternary")
_PASSES_ON = Regex(r"(?i)\b\w*err(or)? != nil|errors\.(Is|As)\(|\blet Err\(|is_err\(|^err(or)?$")
_NO_FAILURE = Regex(r"(?i)AssertionError|unreachable|never happen|^internal error")
_WARNS = Regex(rb"(?i)warn\w*\(|\bdeprecate\(")


def read_document(path: str, source: bytes) -> Document | None:
    language = language_of(path)
    return open_document(language.dialect, path, source) if isinstance(language, Adapter) else None


def read_errors(path: str, source: bytes) -> Iterator[Site]:
    for node in _found(path, source, _MADE.get(path[-3:], _THROWN)):
        made = first(node) if node.type == "throw_statement" else None
        error = text(field(made, "constructor", "type")).rpartition(".")[2]
        if node.type != "throw_statement":
            named = re.search(r"^Err\(((?:\w+::)+[A-Z]\w*)|\b([eE]rr[A-Z]\w*)$", text(node))
            error = named[1] or named[2] if named else ""
        message = _message(node)
        guard, condition, is_leaving = _circumstances(node)
        is_told = bool(error or message) and not _NO_FAILURE.search(f"{message} {error}")
        is_passed_on = _PASSES_ON.search(guard) or "%w" in message
        is_telling = is_told and is_leaving and _is_returned(node) and not is_passed_on
        error = "" if error == "Error" else error
        yield Site(line_of(node), error, message, guard, condition, "", is_telling and bool(guard))


def read_warnings(path: str, source: bytes) -> Iterator[Site]:
    for node in _found(path, source, _WARNS):
        if "deprecated" in (message := _message(node)):
            guard, condition, _ = _circumstances(node)
            yield Site(line_of(node), "", message, guard, condition)


def _found(path: str, source: bytes, pattern: Regex[bytes]) -> Iterator[Node]:
    """The statements and calls that start with a match, which leaves out strings and comments."""
    if not pattern.search(source) or (document := read_document(path, source)) is None:
        return
    for match in pattern.finditer(document.source):
        node = document.root.descendant_for_byte_range(match.start(), match.start() + 1)
        for _ in range(3):
            if node is None or re.search("string|comment|pattern|block", node.type):
                break
            if node.type in _SITES:
                yield node
                break
            node = node.parent


def _is_returned(node: Node) -> bool:
    outer = node.parent
    if node.type != "call_expression" or outer is None:
        return True
    if outer.type == "expression_list":
        outer = outer.parent or outer
    return outer.type in ("return_statement", "return_expression", "block", "try_expression")


def _circumstances(node: Node) -> tuple[str, str, bool]:
    """The nearest test, the whole condition if it is plain, and whether the error gets out."""
    tests: list[str] = []
    guard, is_plain, is_leaving = "", True, True
    while (outer := node.parent) and not _FUNCTIONS.search(outer.type):
        if outer.type in ("if_statement", "if_expression") and node != field(outer, "condition"):
            test = field(outer, "condition")
            test = first(test) if test and test.type == "parenthesized_expression" else test
            written = " ".join(text(test).split())
            guard = guard or written
            if not _is_else_if(node, outer):
                # `!ok` tells nothing without the line before it.
                is_plain &= not re.search(r"\b(ok|found)\b|^let |//|/\*", written)
                is_plain &= node == field(outer, "consequence")
                tests.insert(0, written)
        elif _BRANCHES.search(outer.type):
            is_plain = False
        elif outer.type.startswith("try_") and node == field(outer, "body"):
            is_leaving &= not first(outer, "catch_clause")
        node = outer
    tests = [f"({test})" if "||" in test and len(tests) > 1 else test for test in tests]
    return guard, " && ".join(tests) if is_plain else "", is_leaving


def _is_else_if(branch: Node, choice: Node) -> bool:
    inner = first(branch) if branch.type == "else_clause" else branch
    return branch == field(choice, "alternative") and type_of(inner) == choice.type


def _message(node: Node) -> str:
    """Its first string, and those that are joined to it."""
    string = next(descendants(node, *_STRINGS), None)
    if string is None or string.parent is None:
        return ""
    message = text(string)[1:-1]
    while (outer := string.parent) and outer.type == "binary_expression":
        if (right := field(outer, "right")) == string:
            message = f"…{message}"
        else:
            message += text(right)[1:-1] if right and right.type in _STRINGS else "…"
        string = outer
    message = re.sub(r"\$\{(?![\w.]+\})(?:[^{}]|\{[^{}]*\})*\}", "…", message)
    message = re.sub(r"""\\(["'`])""", r"\1", re.sub(r"\\[nt\n]", " ", message))
    return message if " " in message.strip() else ""
