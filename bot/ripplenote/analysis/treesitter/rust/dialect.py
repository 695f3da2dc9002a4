"""How Rust writes its declarations."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect, Field
from ripplenote.analysis.treesitter.reading.syntax import (
    Grammar,
    field,
    first,
    has_token,
    one_line,
    parts,
    text,
)
from ripplenote.regex import Regex

# The grammar takes no keyword or primitive type for the name of a macro.
_KEYWORD_MACRO = Regex(
    rb"\b(try|await|str|bool|char|[iuf](8|16|32|64|128|size))!(?=\s*[(\[{])"
    rb"|(?<=macro_rules! )(try|await|str)\b"
)


class RustDialect(Dialect):
    grammar = Grammar("tree_sitter_rust", ["rust/queries.scm"], ["rust/uses.scm"])
    wrappers = ("expression_statement",)

    def prepare(self, path: str, source: bytes) -> bytes:
        return _KEYWORD_MACRO.sub(lambda match: match[0].capitalize(), source)

    def declare(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        if kind == "test":
            yield from self._made_test(node, parent)
            return
        is_member = parent is not None and parent.kind in ("impl", "trait")
        name = _type_name(field(node, "type")) if kind == "impl" else text(field(node, "name"))
        if name == "_" or (kind == "type" and is_member):
            return
        item = self.declaration(
            "method" if is_member and kind == "function" else kind, node, parent, name
        )
        item.is_secondary = kind in ("impl", "macro", "mod")
        yield item

    def _made_test(self, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        """`case!(name, ...)` among the tests defines the test `name`."""
        is_among_tests = "test" in (parent.name if parent else text(field(node, "macro")))
        if is_among_tests and (parent is None or parent.kind == "mod"):
            item = self.declaration("test", node, parent, text(first(first(node, "token_tree"))))
            item.function = None
            yield item

    def body(self, item: Declaration) -> Node | None:
        if item.kind == "macro":
            return item.node.child(2)
        return field(item.node, "type" if item.kind == "type" else "body")

    def is_exported(self, item: Declaration) -> bool:
        if item.kind == "macro":
            return any("macro_export" in text(node) for node in self.decorators(item))
        return is_public(item.node) or (item.parent is not None and item.parent.kind == "trait")

    def is_hook(self, item: Declaration) -> bool:
        return item.parent is not None and field(item.parent.node, "trait") is not None

    def is_async(self, function: Node) -> bool:
        return has_token(first(function, "function_modifiers"), "async")

    def parameters(self, function: Node) -> tuple[Parameter, ...]:
        found = []
        for node in parts(field(function, "parameters"), "parameter", "variadic_parameter"):
            name = one_line(text(field(node, "pattern")))
            if node.type == "variadic_parameter":
                found.append(Parameter(name, "rest"))
            elif name != "self":
                # A parameter under `#[cfg]` may be compiled out.
                default = "cfg" if text(node.prev_named_sibling).startswith("#[cfg") else None
                found.append(
                    Parameter(name, "either", default, one_line(text(field(node, "type"))))
                )
        return tuple(found)

    def fields(self, item: Declaration) -> Iterator[Field]:
        if item.kind in ("struct", "enum"):
            for node in parts(field(item.node, "body"), "field_declaration", "enum_variant"):
                is_shown = "doc(hidden)" not in text(node.prev_named_sibling)
                exported = is_shown and (item.kind == "enum" or is_public(node))
                yield Field(text(field(node, "name")), node, exported)

    def bases(self, item: Declaration) -> list[Node]:
        clauses = parts(first(item.node, "where_clause")) if item.kind == "trait" else ()
        holders = [item.node, *(each for each in clauses if text(field(each, "left")) == "Self")]
        written = (node for holder in holders for node in parts(field(holder, "bounds")))
        bounds = [node for node in written if node.type != "lifetime"]
        return [trait] if (trait := field(item.node, "trait")) else bounds


def is_public(node: Node) -> bool:
    return text(first(node, "visibility_modifier")) == "pub"


def _type_name(node: Node | None) -> str:
    while inner := field(node, "type", "name", "trait", "element"):
        node = inner
    return "_".join(re.findall(r"\w+", text(node))) or "unit"
