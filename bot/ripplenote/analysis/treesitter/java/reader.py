"""What Java expressions, types and bindings mean."""

import re
from functools import partial

from tree_sitter import Node

from ripplenote.analysis.treesitter.inventory import (
    FOREIGN_TERM,
    Facts,
    Signature,
    Symbol,
    Term,
    UseKind,
)
from ripplenote.analysis.treesitter.java.dialect import TYPES, typed_name
from ripplenote.analysis.treesitter.java.shapes import shape_of, shape_of_field
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Field
from ripplenote.analysis.treesitter.reading.reader import Reader, unknown, wrap
from ripplenote.analysis.treesitter.reading.syntax import (
    Spans,
    field,
    first,
    has_token,
    parts,
    text,
    type_of,
)
from ripplenote.analysis.treesitter.resolving.resolver import words
from ripplenote.analysis.treesitter.shape import Shape
from ripplenote.regex import Regex

_COLLECTIONS = words("""
    List ArrayList LinkedList Set HashSet Collection Iterable Iterator Optional Stream Deque Queue
    Map HashMap LinkedHashMap ConcurrentHashMap Supplier ThreadLocal AtomicReference
""")
_EACH = words("forEach map filter anyMatch allMatch flatMap ifPresent removeIf")
_TEST = Regex(r"@([\w.]+\.)?(\w*Test|TestFactory|TestTemplate|Theory)\b")
_GENERATES = Regex(rb"import (lombok|com\.google\.auto\.value|org\.immutables)")


class JavaReader(Reader):
    def read(self) -> Facts:
        document = self.document
        package = first(document.root, "package_declaration")
        self.facts.package = text(first(package, "scoped_identifier", "identifier"))
        self._is_generating = bool(_GENERATES.search(document.source))
        bodies = (node for node in document.captures["bind"] if node.type == "class_body")
        self._anonymous = Spans((node.start_byte, node.end_byte, node) for node in bodies)
        for item in document.declarations:
            if item.kind in TYPES and item.is_local:
                own = item.name.rpartition(".")[2]
                self.bind(own, self.scope_of(item.node), partial(tuple, ("own", item.name)))
        return super().read()

    def scope_name(self, node: Node) -> str:
        for item in self.document.spans.around(node.start_byte):
            body = field(item.node, "body")
            if item.kind in TYPES and body and body.start_byte < node.start_byte:
                return item.name
        return ""

    def expression(self, node: Node) -> Term:
        match node.type:
            case "type_identifier" if node.prev_named_sibling and _is_scoped(node.parent):
                return None
            case "identifier" | "type_identifier":
                return self.name(variable(text(node)), node)
            case "field_access" if text(field(node, "field")) == "this":
                return wrap("new", self.term(first(node)))
            case "field_access" | "scoped_type_identifier":
                return ("member", self.term(first(node)), variable(text(parts(node)[-1])))
            case "this" | "super":
                return self._this(node)
            case "method_invocation":
                return wrap("call", self._method(node))
            case "object_creation_expression" | "cast_expression":
                made = self.annotation(field(node, "type"))
                return wrap("either", made) if has_token(node, "class_body") else made
            case "parenthesized_expression" | "generic_type":
                return self.term(first(node))
            case "array_access":
                return wrap("item", self.term(first(node)))
        return FOREIGN_TERM if node.type.endswith("_literal") else None

    def _this(self, node: Node) -> Term:
        own = ("own", self.scope_name(node))
        if body := self._anonymous.at(node.start_byte):
            return wrap("either", self.annotation(field(body.parent, "type")))
        return ("super" if node.type == "super" else "new", own)

    def _method(self, call: Node) -> Term:
        receiver, name = field(call, "object"), text(field(call, "name"))
        if receiver:
            return ("member", self.term(receiver), name)
        term = self.name(name, call)
        if term and (body := self._anonymous.at(call.start_byte)):
            return ("either", ("member", self.annotation(field(body.parent, "type")), name), term)
        return term

    def annotation(self, node: Node | None) -> Term:
        kind = type_of(node)
        if kind == "array_type":
            return ("many", self.annotation(field(node, "element")))
        if kind in ("wildcard", "annotated_type", "catch_type"):
            return wrap("either", self.annotation(parts(node)[-1])) if parts(node) else None
        if kind == "generic_type" and text(first(node)) in _COLLECTIONS:
            listed = parts(first(node, "type_arguments"))
            return ("many", self.annotation(listed[-1]) if listed else None)
        if kind.endswith("_type") and kind != "generic_type":
            return FOREIGN_TERM
        term = self.term(node)
        return term if term and term[0] == "either" else wrap("new", term)

    def read_binding(self, node: Node) -> None:
        scope = self.scope_of(node)
        match node.type:
            case "type_parameter":
                bound = first(first(node, "type_bound"))
                name = text(first(node, "type_identifier"))
                self.bind(name, scope, lambda: wrap("either", self.annotation(bound)))
            case "local_variable_declaration":
                self._bind_variables(node, scope, node.start_byte)
            case "class_body":
                for member in parts(node):
                    self._bind_variables(member, node, 0)
                    if member.type == "method_declaration":
                        self.bind(text(field(member, "name")), node, unknown)
            case "lambda_expression":
                listed = field(node, "parameters")
                names = (
                    [listed]
                    if listed and listed.type == "identifier"
                    else parts(listed, "identifier")
                )
                for each in names:
                    value = partial(self._item_given_to, node) if len(names) == 1 else unknown
                    self.bind(variable(text(each)), node, value)
            case "enhanced_for_statement":
                value = partial(self._held, node, field(node, "type"))
                self.bind(variable(text(field(node, "name"))), node, value)
            case _ if field(node, "name") or node.type not in ("instanceof_expression", "resource"):
                kind, name = typed_name(node)
                self.bind(variable(name), scope, partial(self._held, node, kind), node.start_byte)

    def _bind_variables(self, declaration: Node, scope: Node, start: int) -> None:
        for each in parts(declaration, "variable_declarator"):
            value = partial(self._held, each, field(declaration, "type"))
            self.bind(variable(text(first(each))), scope, value, start)

    def _held(self, node: Node, kind: Node | None) -> Term:
        if text(kind) == "var":
            value = self.term(field(node, "value"))
            return wrap("item", value) if node.type == "enhanced_for_statement" else value
        is_array = node.type == "spread_parameter" or field(node, "dimensions")
        return ("many", self.annotation(kind)) if is_array else self.annotation(kind)

    def _item_given_to(self, function: Node) -> Term:
        call = function.parent.parent if function.parent else None
        is_each = text(field(call, "name")) in _EACH
        return wrap("item", self.term(field(call, "object"))) if is_each else None

    def read_import(self, node: Node) -> None:
        *outer, last = text(first(node, "scoped_identifier", "identifier")).split(".")
        holder: Term = ("module", "")
        for name in outer:
            holder = ("member", holder, name)
        term = ("member", holder, last)
        if has_token(node, "asterisk"):
            self.facts.stars.append(("", term, False))
        else:
            # Methods of one name can be imported from several classes.
            self.facts.imports[last] = (
                ("either", self.facts.imports[last], term) if last in self.facts.imports else term
            )
            self.use(node, "import", term)

    def read_call(self, node: Node) -> None:
        given = len(parts(field(node, "arguments")))
        match node.type:
            case "method_invocation":
                self.use(field(node, "name") or node, "call", self._method(node), given)
            case "method_reference":
                receiver, name = self.term(first(node)), text(node.children[-1])
                self.use(node, "call", receiver if name == "new" else ("member", receiver, name))
            case "object_creation_expression":
                kind = field(node, "type") or node
                self.use(kind, "call", self.term(kind), given)
            case _:
                word = field(node, "constructor") or node
                owner = self.enclosing(node, *TYPES)
                base = first(field(owner.node, "superclass")) if owner else None
                term = self.term(base) if word.type == "super" else ("own", self.scope_name(node))
                self.use(word, "call", term, given)

    def is_checked(self, node: Node, kind: UseKind) -> bool:
        """In `case RED:`, the name may be a constant of the enum that is switched on."""
        return node.type != "identifier" or type_of(node.parent) != "switch_label"

    def field_key(self, member: Field) -> str:
        # A record's component is also a method.
        return member.name if member.node.type == "formal_parameter" else variable(member.name)

    def field_term(self, member: Field) -> Term:
        if member.node.type == "enum_constant":
            return ("new", ("own", self.scope_name(member.node)))
        term = super().field_term(member)
        return ("function", term) if member.node.type == "formal_parameter" else term

    def shape(self, item: Declaration) -> Shape:
        fields = (
            self.tagged(shape_of_field(each), each.node)._replace(name=self.field_key(each))
            for each in self.document.dialect.fields(item)
        )
        return shape_of(item)._replace(parts=tuple(fields))

    def describe(self, item: Declaration, symbol: Symbol) -> None:
        node, dialect = item.node, self.document.dialect
        annotations = [text(each) for each in dialect.decorators(item)]
        symbol.bases += (wrap("new", self.term(base)) for base in dialect.bases(item))
        if item.kind in TYPES:
            symbol.is_open = self._is_generating or node.type == "annotation_type_declaration"
            for each in parts(field(node, "parameters")):
                kind, name = typed_name(each)
                symbol.fields[variable(name)] = self.annotation(kind)
            if node.type == "record_declaration":  # Its components are its constructor's too.
                parameters = dialect.parameters(node)
                symbol.signatures.append(Signature(parameters, "", symbol.exported, False, False))
            return
        is_junit3 = (
            re.search(r"\.test\w*$", item.name) and b"extends TestCase" in self.document.source
        )
        symbol.is_test |= bool(is_junit3) or any(map(_TEST.match, annotations))
        symbol.is_abstract = "abstract" in symbol.shape.marks
        symbol.overrides |= "@Override" in annotations
        value = self.annotation(field(node if item.function else node.parent, "type"))
        is_first = len(symbol.signatures) < 2
        symbol.value = (
            value if is_first or value == symbol.value else ("either", value, symbol.value)
        )


def variable(name: str) -> str:
    """A field and a method may share a name, so that of a field is marked."""
    return name if name[:1].isupper() else f".{name}"


def _is_scoped(node: Node | None) -> bool:
    return type_of(node) == "scoped_type_identifier"
