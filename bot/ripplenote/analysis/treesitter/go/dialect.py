"""How Go writes its declarations."""

from collections.abc import Iterator

from tree_sitter import Node

from ripplenote.analysis.outline import Parameter, ParameterKind
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect, Field
from ripplenote.analysis.treesitter.reading.syntax import (
    Grammar,
    descendants,
    field,
    first,
    one_line,
    parts,
    text,
    type_of,
)
from ripplenote.regex import Regex

_HOOK = Regex(r"\.(String|Error|Unwrap|Is|ServeHTTP|Len|Less|Swap|(Unm|M)arshal[A-Z]\w+)$")
_SHAPES = {"struct_type": "struct", "interface_type": "interface"}


class GoDialect(Dialect):
    grammar = Grammar("tree_sitter_go", ["go/queries.scm"], ["go/uses.scm"])
    result_field = "result"
    groups = ("type_declaration", "const_declaration", "var_declaration")

    def declare(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        if kind == "type":
            kind = _SHAPES.get(type_of(field(node, "type")), kind)
        receiver = type_name(field(first(field(node, "receiver")), "type"))
        for name in names_of(node):
            item = self.declaration(kind, node, parent, f"{receiver}.{name}".lstrip("."))
            if node.parent and node.parent.type in self.groups and node.parent.child_count == 2:
                item.nodes = [node.parent]
            if name != "_":
                yield item

    def body(self, item: Declaration) -> Node | None:
        shape = field(item.node, "type")
        if shape and shape.type in _SHAPES:
            return shape.child(1)
        return field(item.node, "body")

    def is_hook(self, item: Declaration) -> bool:
        return bool(_HOOK.search(item.name))

    def is_exported(self, item: Declaration) -> bool:
        return item.name.rpartition(".")[2][:1].isupper()

    def parameters(self, function: Node) -> tuple[Parameter, ...]:
        found = []
        for node in parts(field(function, "parameters")):
            annotation = one_line(text(field(node, "type")))
            kind: ParameterKind = "rest" if node.type.startswith("variadic") else "either"
            found += [Parameter(n, kind, None, annotation) for n in names_of(node) or [annotation]]
        return tuple(found)

    def fields(self, item: Declaration) -> Iterator[Field]:
        for node in _field_declarations(item):
            for name in names_of(node) or [type_name(field(node, "type"))]:
                yield Field(name, node, name[:1].isupper())

    def bases(self, item: Declaration) -> list[Node]:
        embedded = [field(n, "type") for n in _field_declarations(item) if not names_of(n)]
        embedded += map(first, parts(field(item.node, "type"), "type_elem"))
        return [node for node in embedded if node]


def names_of(node: Node) -> list[str]:
    return [text(name) for name in node.children_by_field_name("name") if name.is_named]


def type_name(node: Node | None) -> str:
    return text(next(descendants(node, "type_identifier"), None)) if node else ""


def _field_declarations(item: Declaration) -> list[Node]:
    return parts(first(field(item.node, "type"))) if item.kind == "struct" else []
