"""How TypeScript and JavaScript write their declarations."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ripplenote.analysis.outline import Parameter
from ripplenote.analysis.treesitter.inventory import CALLABLES, VALUES
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect, Field
from ripplenote.analysis.treesitter.reading.syntax import (
    Grammar,
    field,
    first,
    has_token,
    one_line,
    parts,
    text,
    type_of,
)
from ripplenote.analysis.treesitter.typescript.gaps import respell
from ripplenote.regex import Regex

TYPED = (".ts", ".tsx", ".mts", ".cts")
UNTYPED = (".js", ".jsx", ".mjs", ".cjs")
FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
CASTS = ("as_expression", "satisfies_expression", "parenthesized_expression", "non_null_expression")

_TYPED = ("typescript/javascript.scm", "typescript/typed.scm")
_UNTYPED = ("typescript/javascript.scm", "typescript/untyped.scm")
_USES, _JSX = "typescript/uses.scm", "typescript/jsx.scm"
_JAVASCRIPT = Grammar("tree_sitter_javascript", _UNTYPED, [_USES, _JSX])
_TYPESCRIPT = Grammar("tree_sitter_typescript", _TYPED, [_USES], "language_typescript")
_TSX = Grammar("tree_sitter_typescript", _TYPED, [_USES, _JSX], "language_tsx")
_COMPONENT = Regex(r"(React\.)?(memo|forwardRef|observer)")
_TEST = Regex(r"(Deno\.|x)?(it|test)(?![\w$])(?!\.(describe|step|extend|use)\b)(\.|$)")
_SUITE = Regex(r"(test\.|x)?(describe|suite|context)(\.|$)")
_ASSIGNED = Regex(r"(?:module\.)?exports(?:\.([\w$]+))?|([\w$]+)(?:\.prototype)?\.([\w$]+)")
_SIGNATURES = ("function_signature", "method_signature", "interface_declaration")
_MAX_TITLE = 120


class TypeScriptDialect(Dialect):
    wrappers = (
        "export_statement",
        "lexical_declaration",
        "variable_declaration",
        "ambient_declaration",
        "expression_statement",
    )

    def grammar_for(self, path: str) -> Grammar:
        return _TSX if path.endswith(".tsx") else _TYPESCRIPT if is_typed(path) else _JAVASCRIPT

    def prepare(self, path: str, source: bytes) -> bytes:
        return respell(source, has_jsx=path.endswith("x") or not is_typed(path))

    def declare(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        if kind == "test":
            if (title := _test_title(node)) and not parent:
                yield self.declaration(kind, node, None, title)
        elif kind == "method":
            yield from self._method(node, parent)
        elif kind in ("constant", "default", "assigned"):
            yield from self._value(kind, node, parent)
        else:
            item = self.declaration(kind, node, parent, text(field(node, "name")))
            item.is_secondary = node.type in _SIGNATURES or kind in ("type", "namespace")
            yield item

    def _method(self, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        """The methods of an object that has no name belong to the function around it."""
        holder, name = node.parent, field(node, "name", "key", "property")
        kind = "method"
        if holder and not parent and text(field(holder.parent, "left")) == "module.exports":
            kind = "function"
        elif not parent or self._members(parent) != holder:
            return
        own = text(name).strip("'\"")
        if re.fullmatch(r"#?[\w$]+", own):
            item = self.declaration(kind, node, parent, own)
            item.function = field(node, "value") or node
            item.is_secondary = node.type in _SIGNATURES or has_token(node, "set")
            yield item

    def _members(self, item: Declaration) -> Node | None:
        value = value_of(item.node)
        return value if type_of(value) == "object" else field(value or item.node, "body")

    def _value(self, kind: str, node: Node, parent: Declaration | None) -> Iterator[Declaration]:
        value = value_of(node)
        function = _function_in(value)
        if parent and parent.kind in CALLABLES and not function and type_of(value) != "class":
            return  # A local variable.
        name = text(field(node, "name"))
        if kind == "default":
            name = "" if type_of(value) == "identifier" else text(field(value, "name")) or "default"
        elif kind == "assigned":
            name = _assigned_name(node, value, is_code=bool(function) or type_of(value) == "class")
        if not name or is_import(value):
            return
        if function:
            item = self.declaration("method" if "." in name else "function", node, parent, name)
            item.function = function
        else:
            is_fixed = kind != "constant" or has_token(node.parent, "const")
            shape = "class" if type_of(value) == "class" else "constant" if is_fixed else "variable"
            item = self.declaration(shape, node, parent, name)
        statement = node.parent if kind != "default" else node
        while statement and statement.type in self.wrappers:
            statement = statement.parent
        in_namespace = statement and type_of(statement.parent) == "internal_module"
        is_top = type_of(statement) == "program" or in_namespace
        if is_top or (parent and kind == "constant" and item.kind not in VALUES):
            yield item

    def decorators(self, item: Declaration) -> list[Node]:
        holders = dict.fromkeys((item.nodes[-1], item.node))
        return [*item.nodes[:-1], *(n for holder in holders for n in parts(holder, "decorator"))]

    def body(self, item: Declaration) -> Node | None:
        if item.kind == "type":
            return field(item.node, "value")
        return field(item.function or value_of(item.node) or item.node, "body")

    def is_exported(self, item: Declaration) -> bool:
        if item.kind == "method":
            return _is_visible(item.node)
        assigned = field(item.node, "left") or field(
            item.node.parent and item.node.parent.parent, "left"
        )
        return item.nodes[-1].type == "export_statement" or "exports" in text(assigned)

    def is_async(self, function: Node) -> bool:
        return has_token(function, "async")

    def parameters(self, function: Node) -> tuple[Parameter, ...]:
        if single := field(function, "parameter"):
            return (Parameter(text(single)),)
        found = []
        for node in parts(field(function, "parameters")):
            pattern = field(node, "pattern", "left") or node
            annotation = one_line(text(first(field(node, "type"))))
            default = one_line(text(field(node, "value", "right"))) or None
            if node.type == "optional_parameter" or re.search(r"(^|\| )void\b", annotation):
                default = default or "undefined"
            name = one_line(text(pattern)).removeprefix("...")
            if pattern.type in ("object_pattern", "array_pattern"):
                name = f"{name[0]}…{name[-1]}"
            if pattern.type == "rest_pattern":
                found.append(Parameter(name, "rest", None, annotation))
            elif pattern.type != "this":
                found.append(Parameter(name, "either", default, annotation))
        return tuple(found)

    def fields(self, item: Declaration) -> Iterator[Field]:
        if item.kind not in ("class", "interface", "enum"):
            return
        for node in parts(self._members(item)):
            name = field(node, "name", "property")
            if node.type == "property_identifier":
                yield Field(text(node), node, True)
            elif node.type.endswith(("field_definition", "property_signature", "enum_assignment")):
                if type_of(field(node, "value")) not in FUNCTIONS:
                    yield Field(text(name), node, _is_visible(node))
            elif text(name) == "constructor":
                for each in parts(field(node, "parameters")):
                    if has_token(each, "accessibility_modifier", "readonly"):
                        yield Field(text(field(each, "pattern")), each, _is_visible(each))

    def bases(self, item: Declaration) -> list[Node]:
        node = value_of(item.node) or item.node
        clauses = parts(first(node, "class_heritage")) or parts(node, "extends_type_clause")
        found = (parts(each) if each.type.endswith("_clause") else [each] for each in clauses)
        return [base for listed in found for base in listed if base.type != "type_arguments"]


def is_typed(path: str) -> bool:
    return path.endswith(TYPED)


def value_of(node: Node) -> Node | None:
    value = field(node, "value", "right")
    while type_of(value) in CASTS:
        value = first(value)
    return value


def is_import(node: Node | None) -> bool:
    while type_of(node) in ("member_expression", "await_expression"):
        node = first(node)
    return text(field(node, "function")) in ("require", "import")


def _function_in(value: Node | None) -> Node | None:
    while value and _COMPONENT.fullmatch(text(field(value, "function"))):
        value = first(field(value, "arguments"))
    return value if type_of(value) in FUNCTIONS else None


def _assigned_name(node: Node, value: Node | None, *, is_code: bool) -> str:
    """For `exports.name =`, `module.exports =` and `Type.prototype.name =`."""
    match = _ASSIGNED.fullmatch(text(field(node, "left")))
    if not match:
        return ""
    if match[1]:
        return "" if type_of(value) == "identifier" else match[1]
    if not is_code:
        return ""
    return f"{match[2]}.{match[3]}" if match[2] else text(field(value, "name")) or "default"


def _is_visible(member: Node) -> bool:
    is_private = text(first(member, "accessibility_modifier")) == "private"
    return not is_private and not text(field(member, "name", "property")).startswith("#")


def _test_title(call: Node) -> str:
    """The titles of its suites and its own. A dot would read as nesting, so it is respelled."""
    if not _TEST.match(text(field(call, "function"))) or len(parts(field(call, "arguments"))) < 2:
        return ""
    titles, node = [_title(call)], call.parent
    while node:
        if node.type == "call_expression" and _SUITE.match(text(field(node, "function"))):
            titles.insert(0, _title(node))
        node = node.parent
    return re.sub(":+", ":", " > ".join(titles).replace(".", "·")).strip(": ")


def _title(call: Node) -> str:
    written = text(first(field(call, "arguments")))
    title = written[1:-1] if written[:1] in "'\"`" and written[:1] == written[-1:] else written
    return " ".join(title.split())[:_MAX_TITLE]
