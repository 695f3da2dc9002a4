"""How Java writes its declarations."""

from collections.abc import Iterator

from tree_sitter import Node

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.treesitter.inventory import CONSTRUCTOR
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect, Field
from ripplenote.analysis.treesitter.reading.syntax import (
    Grammar,
    field,
    first,
    one_line,
    parts,
    text,
    type_of,
)

TYPES = ("class", "interface", "enum")


class JavaDialect(Dialect):
    grammar = Grammar("tree_sitter_java", ["java/queries.scm"], ["java/uses.scm"])
    result_field = "type"
    wrappers = ("field_declaration", "constant_declaration")

    def declare(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        """What an anonymous class declares belongs to the method or the constant around it."""
        member = node.parent if kind == "constant" else node
        if kind not in TYPES and parent and not _is_member(member, parent):
            return
        name = CONSTRUCTOR if "constructor" in node.type else text(field(node, "name"))
        is_fixed = type_of(member) == "constant_declaration" or has_modifier(
            member, "static", "final"
        )
        if kind != "constant" or (is_fixed and name[:1].isupper()):
            yield self.declaration(kind, node, parent, name)

    def decorators(self, item: Declaration) -> list[Node]:
        return parts(first(item.nodes[-1], "modifiers"), "annotation", "marker_annotation")

    def is_exported(self, item: Declaration) -> bool:
        return _is_visible(item.node.parent if item.kind == "constant" else item.node, item.parent)

    def parameters(self, function: Node) -> tuple[Parameter, ...]:
        if function.type == "compact_constructor_declaration" and function.parent:
            function = function.parent.parent or function
        found = []
        for node in parts(field(function, "parameters"), "formal_parameter", "spread_parameter"):
            kind, name = typed_name(node)
            annotation = one_line(text(kind) + text(field(node, "dimensions")))
            is_rest = node.type == "spread_parameter"
            found.append(Parameter(name, "rest" if is_rest else "either", None, annotation))
        return tuple(found)

    def fields(self, item: Declaration) -> Iterator[Field]:
        if item.kind not in TYPES:
            return
        for node in parts(field(item.node, "parameters")):
            yield Field(typed_name(node)[1], node, True)
        for node in _members(item):
            if node.type == "enum_constant":
                yield Field(text(field(node, "name")), node, True)
            is_fixed = node.type == "constant_declaration" or has_modifier(node, "static", "final")
            for name in (text(first(each)) for each in parts(node, "variable_declarator")):
                if not (is_fixed and name[:1].isupper()):
                    yield Field(name, node, _is_visible(node, item))

    def bases(self, item: Declaration) -> list[Node]:
        lists = parts(item.node, "super_interfaces", "extends_interfaces")
        return [
            *parts(field(item.node, "superclass")),
            *(n for each in lists for n in parts(first(each))),
        ]


def has_modifier(node: Node | None, *words: str) -> bool:
    modifiers = first(node, "modifiers")
    return modifiers is not None and {child.type for child in modifiers.children}.issuperset(words)


def typed_name(node: Node) -> tuple[Node | None, str]:
    """The type and the name of a parameter or a pattern."""
    own = [each for each in parts(node) if each.type not in ("modifiers", "dimensions")]
    name = field(node, "name") or (own[-1] if own else None)
    return field(node, "type", "right") or (own[0] if own[1:] else None), text(name)


def _is_member(node: Node | None, owner: Declaration) -> bool:
    body = node.parent if node else None
    if body and body.type == "enum_body_declarations":
        body = body.parent
    return owner.kind in TYPES and body == field(owner.node, "body")


def _members(item: Declaration) -> list[Node]:
    body = field(item.node, "body") if item.kind in TYPES else None
    return [*parts(body), *parts(first(body, "enum_body_declarations"))]


def _is_visible(node: Node | None, owner: Declaration | None) -> bool:
    if owner and owner.kind == "interface":
        return not has_modifier(node, "private")
    is_extensible = owner is not None and not has_modifier(owner.node, "final")
    return has_modifier(node, "public") or (is_extensible and has_modifier(node, "protected"))
