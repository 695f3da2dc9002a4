"""What TypeScript and JavaScript expressions, types and bindings mean."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from ripplenote.analysis.treesitter.inventory import (
    FOREIGN_TERM,
    VALUES,
    Facts,
    Symbol,
    Term,
    UseKind,
)
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Field
from ripplenote.analysis.treesitter.reading.reader import Lazy, Reader, unknown, wrap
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
from ripplenote.analysis.treesitter.typescript import exports
from ripplenote.analysis.treesitter.typescript.dialect import CASTS, FUNCTIONS, is_typed, value_of
from ripplenote.analysis.treesitter.typescript.shapes import properties, shape_of, shape_of_field

_NAMES = ("identifier", "type_identifier", "shorthand_property_identifier")
_LITERALS = ("string", "template_string", "number", "regex", "true", "false")
_SAME_AS_ARGUMENT = ("Promise", "Readonly", "Partial", "Required", "NonNullable", "Awaited")
_COLLECTIONS = (
    "Array",
    "ReadonlyArray",
    "Set",
    "ReadonlySet",
    "Iterable",
    "Map",
    "WeakMap",
    "Record",
)
_EACH = ("map", "forEach", "filter", "find", "some", "every", "flatMap", "findIndex")
_NESTED = (*FUNCTIONS, "function_declaration", "method_definition", "class_declaration")


class TypeScriptReader(Reader):
    def read(self) -> Facts:
        self._declared = {item.node.id: item for item in self.document.declarations}
        for item in self.document.declarations:
            if item.parent and item.kind != "method":
                own = item.name.rpartition(".")[2]
                self.bind(own, self.scope_of(item.node), partial(tuple, ("own", item.name)))
        super().read()
        exports.read_exports(self)
        return self.facts

    def expression(self, node: Node) -> Term:
        kind = node.type
        if kind in _NAMES:
            return self.name(text(node), node)
        if kind in ("member_expression", "nested_identifier", "nested_type_identifier"):
            return ("member", self.term(first(node)), text(field(node, "property", "name")))
        if kind == "call_expression":
            return self._result(node)
        if kind == "new_expression":
            return self._instance(field(node, "constructor"), field(node, "type_arguments"))
        if kind in ("this", "super"):
            return wrap("new" if kind == "this" else "super", self._this(node))
        if kind in (*CASTS, "await_expression"):
            cast = (
                self.annotation(parts(node)[-1])
                if kind == "as_expression" and parts(node)[1:]
                else None
            )
            return cast or self.term(first(node))
        if kind in (*FUNCTIONS, "method_definition"):
            return ("function", self._returned(node))
        return self._compound(node)

    def _compound(self, node: Node) -> Term:
        if node.type == "object":
            entries = ((name, self.term(value)) for name, value in exports.entries(node))
            return ("record", *(row for row in entries if row[1] not in (None, FOREIGN_TERM)))
        if node.type == "array":
            return ("many", self.term(first(node)))
        if node.type == "subscript_expression":
            return wrap("item", self.term(first(node)))
        if node.type == "ternary_expression":
            return ("either", *map(self.term, parts(node)[1:]))
        if node.type == "binary_expression" and has_token(node, "||", "??"):
            return ("either", *map(self.term, parts(node)))
        return FOREIGN_TERM if node.type in _LITERALS else None

    def _result(self, call: Node) -> Term:
        callee, argument = field(call, "function"), first(field(call, "arguments"))
        if type_of(callee) in ("import", "identifier") and text(callee) in ("require", "import"):
            return exports.module_term(argument) if type_of(argument) == "string" else None
        if type_of(callee) == "await_expression":  # How the grammar reads `await f<T>()`.
            callee = first(callee)
        if text(field(callee, "property")) == "bind":
            return self.term(first(callee))
        return wrap("call", self.term(callee))

    def _this(self, node: Node) -> Term:
        outer = node.parent
        while outer and outer.type not in ("class_body", "function_declaration"):
            if outer.type in ("method_definition", "function_expression"):
                if outer.id in self._declared or (
                    outer.parent and outer.parent.id in self._declared
                ):
                    break
                return None
            outer = outer.parent
        owner = self.enclosing(node, "method", "class", "interface") if outer else None
        if owner is None or type_of(outer) == "function_declaration":
            return None
        return ("own", owner.name.rpartition(".")[0] if owner.kind == "method" else owner.name)

    def annotation(self, node: Node | None) -> Term:
        match type_of(node):
            case "type_annotation" | "parenthesized_type" | "readonly_type" | "constraint":
                return self.annotation(first(node))
            case "generic_type":
                return self._instance(first(node), field(node, "type_arguments"))
            case "type_identifier" | "nested_type_identifier" | "identifier" | "member_expression":
                return self._instance(node, None)
            case "array_type":
                return ("many", self.annotation(first(node)))
            case "union_type" | "intersection_type":
                choices = [self.annotation(n) for n in parts(node) if n.type != "literal_type"]
                return choices[0] if len(choices) == 1 else ("either", *choices)
            case "function_type":
                return ("function", self.annotation(field(node, "return_type")))
            case "type_query":
                return self.term(first(node))
            case "object_type":
                members = parts(node, "property_signature")
                rows = ((text(first(n)), self.annotation(field(n, "type"))) for n in members)
                return ("record", *(row for row in rows if row[1] not in (None, FOREIGN_TERM)))
        if node and node.type == "this_type":
            owner = self.enclosing(node, "class", "interface")
            return ("new", ("own", owner.name)) if owner else None
        return FOREIGN_TERM if text(node) in ("string", "number", "boolean", "void") else None

    def _instance(self, name: Node | None, arguments: Node | None) -> Term:
        if listed := parts(arguments):
            if text(name) in _SAME_AS_ARGUMENT:
                return self.annotation(listed[0])
            if text(name) in ("Pick", "Omit"):
                return wrap("either", self.annotation(listed[0]))
            if text(name) in _COLLECTIONS:
                return ("many", self.annotation(listed[-1]))
            if text(name) == "ReturnType":
                return wrap("call", self.annotation(listed[0]))
        term = self.term(name)
        is_type_parameter = term is not None and term[0] == "either"
        return term if is_type_parameter else wrap("new", term)

    def _returned(self, function: Node) -> Term:
        if declared := field(function, "return_type"):
            return self.annotation(declared)
        body = field(function, "body")
        if body is None or body.type != "statement_block":
            return self.term(body)
        returns = (
            n for n in descendants(body, "return_statement", *_NESTED) if n.type not in _NESTED
        )
        found = list(dict.fromkeys(self.term(first(node)) for node in returns if first(node)))
        return found[0] if len(found) == 1 else ("either", *found[:3]) if found else None

    def read_binding(self, node: Node) -> None:
        match node.type:
            case "variable_declarator" if node.id not in self._declared:
                self._bind(
                    field(node, "name"), self._variable_scope(node), partial(self._held, node)
                )
            case "formal_parameters":
                for index, each in enumerate(parts(node)):
                    value = partial(self._parameter, each, node.parent if index == 0 else None)
                    self._bind(field(each, "pattern") or each, self.scope_of(node), value)
            case "for_in_statement" if field(node, "kind"):
                items = field(node, "right") if has_token(node, "of") else None
                self._bind(field(node, "left"), node, lambda: wrap("item", self.term(items)))
            case "catch_clause":
                self._bind(field(node, "parameter"), node, unknown)
            case "type_parameter":
                bound = field(node, "constraint")
                self._bind(
                    first(node), self.scope_of(node), lambda: wrap("either", self.annotation(bound))
                )
            case "identifier" if node.parent:
                is_name = node.parent.type == "function_expression"
                self._bind(
                    node,
                    node.parent,
                    unknown if is_name else partial(self._parameter, node, node.parent),
                )

    def _variable_scope(self, node: Node) -> Node:
        scope = self.scope_of(node)
        while type_of(node.parent) == "variable_declaration" and scope.type not in (
            *_NESTED,
            "program",
        ):
            scope = self.scope_of(scope)
        return scope

    def _held(self, node: Node) -> Term:
        declared, value = field(node, "type"), self.term(field(node, "value"))
        if declared:
            return self.annotation(declared)
        can_change = node.type == "variable_declarator" and not has_token(node.parent, "const")
        return wrap("either", value) if can_change and not exports.is_module(value) else value

    def _parameter(self, node: Node, function: Node | None) -> Term:
        """`function` is given for its first parameter, which may be an item of a collection."""
        if declared := field(node, "type"):
            return self.annotation(declared)
        arguments = function.parent if function else None
        callee = field(arguments.parent, "function") if arguments else None
        method = text(field(callee, "property"))
        if method in _EACH:
            return wrap("item", self.term(first(callee)))
        return self.term(first(callee)) if method == "then" else None

    def _bind(self, pattern: Node | None, scope: Node, value: Lazy) -> None:
        for name, path in _names_in(pattern, ()):
            self.bind(name, scope, partial(_follow, value, path))

    def read_import(self, node: Node) -> None:
        exports.read_import(self, node)

    def read_call(self, node: Node) -> None:
        callee = field(node, "function", "constructor", "name")
        if type_of(callee) == "await_expression":
            callee = first(callee)
        if callee is None or (
            node.type.startswith("jsx") and text(callee).islower() and "." not in text(callee)
        ):
            return
        if text(callee) in ("require", "import"):
            self.use(node, "import", self.term(node))
            return
        if text(field(callee, "property")) in ("call", "apply"):
            self.use(callee, "call", self.term(first(callee)))
        listed = field(node, "arguments")
        is_counted = type_of(listed) == "arguments" and not has_token(listed, "spread_element")
        is_counted &= is_typed(self.facts.path)
        self.use(callee, "call", self.term(callee), len(parts(listed)) if is_counted else None)

    def use(self, node: Node, kind: UseKind, term: Term, arguments: int | None = None) -> None:
        is_passing = kind == "reference" and exports.is_handed_on(node)
        super().use(node, "mention" if is_passing else kind, term, arguments)

    def is_checked(self, node: Node, kind: UseKind) -> bool:
        source = self.document.source
        line = source.rfind(b"\n", 0, node.start_byte)
        is_excused = b"@ts-" in source[source.rfind(b"\n", 0, max(line, 0)) + 1 : node.start_byte]
        if is_excused or b"@ts-nocheck" in source[:500]:
            return False
        if node.type == "call_expression":  # An import that is only tried may fail.
            outer = node.parent
            while outer and outer.type != "try_statement":
                outer = outer.parent
            return outer is None
        if is_typed(self.facts.path):
            return True
        return kind in ("call", "import") and not has_token(node.parent, "optional_chain", "?.")

    def kind_of(self, group: list[Declaration]) -> str:
        is_getter = any(item.function and has_token(item.node, "get") for item in group)
        return "variable" if is_getter else group[0].kind

    def field_key(self, member: Field) -> str:
        return member.name.strip("'\"")

    def shape(self, item: Declaration) -> Shape:
        shape = shape_of(item)
        members = (*self.document.dialect.fields(item), *properties(item))
        fields = (self.tagged(shape_of_field(each), each.node) for each in members)
        return shape._replace(parts=(*shape.parts, *fields))

    def field_term(self, member: Field) -> Term:
        return self._held(member.node)

    def describe(self, item: Declaration, symbol: Symbol) -> None:
        node, dialect = item.node, self.document.dialect
        symbol.is_test = item.kind == "test"
        symbol.is_abstract = item.kind == "method" and not field(item.function, "body")
        symbol.bases += map(self.annotation, dialect.bases(item))
        if item.function and not symbol.is_test:
            symbol.value = self._returned(item.function)
            if field(node, "type") and node != item.function:  # Its declared type decides.
                symbol.signatures = []
            elif self._implements_overloads(item):
                del symbol.signatures[0]
        elif item.kind == "type":
            symbol.value = self.annotation(field(node, "value"))
        elif item.kind in VALUES:
            symbol.value = self._held(node) if field(node, "value") else self.term(value_of(node))
        elif item.kind == "class":
            symbol.is_open = b"Object.assign(" in self.document.source
            for name, term in self._assigned_fields(item):
                symbol.fields[name] = symbol.fields.get(name) or term

    def _implements_overloads(self, item: Declaration) -> bool:
        """Callers see only the overloads, however much their implementation accepts."""
        return bool(field(item.function, "body")) and any(
            other.node.type in ("function_signature", "method_signature")
            and other.parent is item.parent
            and has_token(other.node, "static") == has_token(item.node, "static")
            for other in self._groups[item.name]
        )

    def _assigned_fields(self, item: Declaration) -> Iterator[tuple[str, Term]]:
        for method in parts(self.document.dialect.body(item), "method_definition"):
            if text(field(method, "name")) == "constructor":
                for node in descendants(method, "assignment_expression"):
                    target = field(node, "left")
                    if type_of(field(target, "object")) == "this":
                        yield text(field(target, "property")), self.term(field(node, "right"))


def _names_in(
    pattern: Node | None, path: tuple[str | None, ...]
) -> Iterator[tuple[str, tuple[str | None, ...]]]:
    """Each name that a pattern binds, with the members that lead to it."""
    match type_of(pattern):
        case "identifier" | "type_identifier":
            yield text(pattern), path
        case "shorthand_property_identifier_pattern":
            yield text(pattern), (*path, text(pattern))
        case "pair_pattern":
            yield from _names_in(field(pattern, "value"), (*path, text(field(pattern, "key"))))
        case "assignment_pattern" | "object_assignment_pattern":
            yield from _names_in(field(pattern, "left"), path)
        case "object_pattern" | "array_pattern" | "rest_pattern" as kind:
            for inner in parts(pattern):
                yield from _names_in(inner, path if kind == "object_pattern" else (None,))


def _follow(value: Lazy, path: tuple[str | None, ...]) -> Term:
    if None in path:
        return None
    term = value()
    for name in path:
        term = ("member", term, name)
    return term
