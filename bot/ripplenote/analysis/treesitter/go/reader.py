"""What Go expressions, types and bindings mean."""

import re
from functools import partial

from tree_sitter import Node

from ripplenote.analysis.treesitter.go.dialect import names_of
from ripplenote.analysis.treesitter.go.shapes import shape_of
from ripplenote.analysis.treesitter.inventory import (
    FOREIGN_TERM,
    VALUES,
    Facts,
    Symbol,
    Term,
    UseKind,
)
from ripplenote.analysis.treesitter.reading.declarations import Declaration
from ripplenote.analysis.treesitter.reading.reader import Reader, unknown, wrap
from ripplenote.analysis.treesitter.reading.syntax import (
    descendants,
    field,
    first,
    has_token,
    parts,
    text,
    type_of,
)
from ripplenote.analysis.treesitter.shape import Shape
from ripplenote.regex import Regex

_TEST = Regex(r"(?!TestMain$)(Test|Benchmark|Fuzz|Example)(?![a-z])")
_IGNORED = Regex(rb"^//(go:build| \+build) .*\b(ignore|none)\b", re.MULTILINE)
_COLLECTIONS = (
    "slice_type",
    "array_type",
    "implicit_length_array_type",
    "map_type",
    "channel_type",
)


class GoReader(Reader):
    def read(self) -> Facts:
        self.facts.package = text(first(first(self.document.root, "package_clause")))
        self.facts.is_built = not _IGNORED.search(self.document.source)
        return super().read()

    def expression(self, node: Node) -> Term:
        match node.type:
            case "type_identifier" if type_of(node.parent) == "qualified_type":
                return None
            case "identifier" | "type_identifier" | "package_identifier":
                return self.name(text(node), node)
            case "selector_expression" | "qualified_type":
                return ("member", self.term(first(node)), text(field(node, "field", "name")))
            case "call_expression":
                callee, argument = field(node, "function"), first(field(node, "arguments"))
                if text(callee) in ("new", "make"):
                    return self.annotation(argument)
                return (
                    self.term(argument)
                    if text(callee) == "append"
                    else wrap("call", self._callee(callee))
                )
            case "type_conversion_expression" if type_of(field(node, "type")) == "generic_type":
                return wrap("call", self.term(field(node, "type")))
            case "composite_literal" | "type_assertion_expression" | "type_conversion_expression":
                return self.annotation(field(node, "type"))
            case "unary_expression" if has_token(node, "<-"):
                return wrap("item", self.term(first(node)))
            case (
                "parenthesized_expression"
                | "unary_expression"
                | "slice_expression"
                | "generic_type"
            ):
                return self.term(first(node))
            case "index_expression":
                return wrap("item", self.term(first(node)))
            case "func_literal":
                return self._signature(node)
        return FOREIGN_TERM if node.type.endswith("_literal") else None

    def _callee(self, node: Node | None) -> Term:
        """`Map[int](...)` reads like an index."""
        inner = first(node) if type_of(node) == "index_expression" else None
        return self.term(inner if text(inner).rpartition(".")[2][:1].isupper() else node)

    def annotation(self, node: Node | None) -> Term:
        kind = type_of(node)
        if kind in ("pointer_type", "parenthesized_type", "generic_type"):
            return self.annotation(first(node))
        if kind in _COLLECTIONS:
            return ("many", self.annotation(field(node, "element", "value")))
        if kind == "function_type" and node:
            return self._signature(node)
        if kind == "parameter_list":
            results = [
                self.annotation(field(n, "type")) for n in parts(node) for _ in names_of(n) or [""]
            ]
            rows = ((str(index), term) for index, term in enumerate(results))
            return results[0] if len(results) == 1 else ("record", *rows)
        return wrap("new", self.term(node))

    def _signature(self, node: Node) -> Term:
        return ("function", self.annotation(field(node, "result")))

    def read_binding(self, node: Node) -> None:
        scope, start = self.scope_of(node), node.end_byte
        if node.type == "type_switch_statement":
            self._bind_cases(node)
        elif field(node, "left"):
            for index, name in enumerate(parts(field(node, "left")) * has_token(node, ":=")):
                self.bind(text(name), scope, partial(self._assigned, node, index), start)
        elif scope != self.document.root:
            is_type = node.type in ("type_spec", "type_parameter_declaration")
            for index, own in enumerate(names_of(node)):
                value = unknown if is_type else partial(self._assigned, node, index)
                self.bind(own, scope, value, 0 if is_type else start)

    def _bind_cases(self, switch: Node) -> None:
        for case in parts(switch, "type_case", "default_case") if field(switch, "alias") else ():
            types = case.children_by_field_name("type")
            value = partial(self.annotation, types[0]) if len(types) == 1 else unknown
            self.bind(text(field(switch, "alias")), case, value)

    def _assigned(self, node: Node, index: int) -> Term:
        if declared := field(node, "type"):
            term = self.annotation(declared)
            return ("many", term) if node.type.startswith("variadic") else term
        right = field(node, "right", "value")
        if node.type == "range_clause":
            return wrap("item", self.term(right)) if index == 1 else None
        values = parts(right) if type_of(right) == "expression_list" else [right] if right else []
        names = parts(field(node, "left")) or names_of(node)
        if len(values) == 1 and len(names) > 1 and values[0].type == "call_expression":
            return ("member", self.term(values[0]), str(index))
        return self.term(values[index]) if index < len(values) else None

    def read_import(self, node: Node) -> None:
        for spec in descendants(node, "import_spec"):
            path = text(field(spec, "path"))[1:-1]
            usual = re.sub(r"^go-|[.-]go$|\.v\d+$", "", re.sub(r"/v\d+$", "", path).split("/")[-1])
            name, term = text(field(spec, "name")) or usual, ("module", path)
            self.use(spec, "import", term)
            if name == ".":
                self.facts.stars.append(("", term, False))
            elif field(spec, "name"):
                self.bind(name, self.document.root, partial(tuple, term))
            else:
                self.facts.imports[name] = term

    def read_call(self, node: Node) -> None:
        callee = field(node, "function", "type")
        if callee is None:
            return
        arguments = parts(field(node, "arguments"))
        # `f(g())` passes all that `g` returns.
        is_spread = [each.type for each in arguments] == ["call_expression"]
        is_spread |= any(each.type == "variadic_argument" for each in arguments)
        is_counted = node.type == "call_expression" and not is_spread
        self.use(callee, "call", self._callee(callee), len(arguments) if is_counted else None)

    def use(self, node: Node, kind: UseKind, term: Term, arguments: int | None = None) -> None:
        holder = node.parent if kind == "reference" else None
        is_key = holder and holder.type == "literal_element" and type_of(holder.next_sibling) == ":"
        is_declared = (
            holder and holder.type == "expression_list" and type_of(holder.next_sibling) == ":="
        )
        if not (is_key or is_declared):  # In `Config{Port: 80}`, `Port` is a field.
            super().use(node, kind, term, arguments)

    def has_receiver(self, function: Node) -> bool:
        return function.type != "function_declaration"

    def shape(self, item: Declaration) -> Shape:
        return shape_of(self.document.dialect, item)

    def describe(self, item: Declaration, symbol: Symbol) -> None:
        node = item.node
        symbol.bases += map(self.annotation, self.document.dialect.bases(item))
        symbol.is_abstract = node.type == "method_elem"
        symbol.is_test = bool(item.function and _TEST.match(item.name.rpartition(".")[2]))
        if item.function:
            symbol.value = self.annotation(field(node, "result"))
        elif item.kind in VALUES:
            symbol.value = self._assigned(node, names_of(node).index(item.name.rpartition(".")[2]))
        elif node.type == "type_alias":
            symbol.value = self.annotation(field(node, "type"))
        if node.type == "method_declaration":
            symbol.owner = ("new", ("name", item.name.partition(".")[0], ""))
