"""What a file imports and exports, as an ES module or through CommonJS."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from ripplenote.analysis.treesitter.inventory import Term, star_key
from ripplenote.analysis.treesitter.reading.declarations import Document
from ripplenote.analysis.treesitter.reading.reader import Reader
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
from ripplenote.analysis.treesitter.typescript.dialect import is_import
from ripplenote.regex import Regex

WHOLE = "="  # The export that `module.exports = value` makes.
TYPE_ONLY = "type"  # The mark of an export that leaves nothing at run time.
_SAYS_TYPE = Regex(rb"((im|ex)port\s+)?type\s*([{*]|\s(?!as\b(?!\s+as\b)|from\s*['\"])[\w$])")
_EXPORTS = Regex(r"(module\.)?exports(\.[\w$]+)?")


def module_term(source: Node | None) -> Term:
    return ("module", text(source)[1:-1])


def is_module(term: Term) -> bool:
    return term is not None and (
        term[0] == "module" or (term[0] == "member" and is_module(term[1]))
    )


def entries(literal: Node) -> Iterator[tuple[str, Node]]:
    for node in parts(literal, "pair", "shorthand_property_identifier", "method_definition"):
        yield _name(field(node, "key", "name") or node), field(node, "value") or node


def is_handed_on(node: Node) -> bool:
    """Whether a name is only imported or exported there, so that no code runs it."""
    outer = node.parent
    if type_of(outer) == "variable_declarator":
        return is_import(node)
    while outer and outer.type in ("pair", "object"):
        outer = outer.parent
    target = text(field(outer, "left")) if type_of(outer) == "assignment_expression" else ""
    return type_of(outer) == "export_statement" or bool(_EXPORTS.fullmatch(target))


def read_import(reader: Reader, statement: Node) -> None:
    required = first(statement, "import_require_clause")
    module = module_term(field(required or statement, "source"))
    reader.use(statement, "import", module)
    if has_token(statement, "*") and statement.type == "export_statement":
        _mark(reader, star_key(len(reader.facts.stars)), statement)
        reader.facts.stars.append(("", module, True))
    for node, name, term in _imported(statement, module):
        reader.use(node, "import", term)
        if statement.type == "export_statement":
            reader.facts.exports[name] = term
            _mark(reader, name, statement, node)
        else:
            reader.bind(name, reader.document.root, partial(tuple, term or ()))


def _mark(reader: Reader, key: str, *nodes: Node) -> None:
    """Note what the statement and the specifier that make an export say of it."""
    marks = {mark for node in nodes for mark in reader.tagged(Shape(), node).marks}
    marks |= {TYPE_ONLY for node in nodes if _says_type(reader, node)}
    if marks:
        reader.facts.export_marks[key] = sorted({*marks, *reader.facts.export_marks.get(key, ())})


def _says_type(reader: Reader, node: Node) -> bool:
    """Read from the source, since the keyword is blanked where the grammar does not know it."""
    return bool(_SAYS_TYPE.match(reader.document.source, node.start_byte, node.end_byte))


def _mark_listed(reader: Reader) -> None:
    """The exports of `export { a, b }`, which hand on only the type of what was imported so."""
    document, types = reader.document, set()
    for statement in document.captures["import"]:
        if statement.type == "import_statement":
            for node, name, _ in _imported(statement, None):
                if _says_type(reader, statement) or _says_type(reader, node):
                    types.add(name)
    for statement in (each for each in document.captures["export"] if not field(each, "source")):
        for node in parts(first(statement, "export_clause")):
            name = _name(field(node, "alias", "name"))
            if _name(field(node, "name")) in types:
                reader.facts.export_marks[name] = [TYPE_ONLY]
            _mark(reader, name, statement, node)


def _imported(statement: Node, module: Term) -> Iterator[tuple[Node, str, Term]]:
    whole = ("namespace_import", "namespace_export", "import_require_clause")
    for node in descendants(
        statement, "import_specifier", "export_specifier", "identifier", *whole
    ):
        if node.type in whole:
            yield node, _name(first(node)), module
        elif node.type == "identifier":
            yield node, text(node), ("member", module, "default")
        else:
            original = _name(field(node, "name"))
            yield node, _name(field(node, "alias")) or original, ("member", module, original)


def read_exports(reader: Reader) -> None:
    facts, document = reader.facts, reader.document
    declared = {item.node.id: item for item in document.declarations}
    for item in document.declarations:
        outer = item.nodes[-1]
        if not item.parent and item.kind != "method" and document.dialect.is_exported(item):
            is_whole = text(field(item.node, "left")) == "module.exports"
            name = WHOLE if is_whole else "default" if has_token(outer, "default") else item.name
            facts.exports[name] = ("own", item.name)
    for statement in document.captures["export"]:
        if statement.parent == document.root and not field(statement, "source"):
            for name, term in _exported(reader, statement):
                facts.exports.setdefault(name, term)
    _mark_listed(reader)
    understood = sum(
        _read_commonjs(reader, node, node.id in declared) for node in _assignments(reader)
    )
    facts.is_open |= not document.captures["export"] and _count_commonjs(document) > understood
    for name, term in facts.exports.items():
        if term and term[0] in ("name", "own") and (symbol := facts.symbols.get(term[1])):
            if not symbol.exported:  # Exported apart from its declaration.
                symbol.signatures = [replace(each, exported=True) for each in symbol.signatures]
            symbol.exported = True
            facts.exports[name] = ("own", symbol.name)


def _count_commonjs(document: Document) -> int:
    """How often the code names `exports` or `module.exports`."""
    matches = re.finditer(b"exports", document.source)
    nodes = (document.root.descendant_for_byte_range(*match.span()) for match in matches)
    return sum(
        (node.type, text(node)) == ("identifier", "exports")
        or text(node.parent) == "module.exports"
        for node in nodes
        if node
    )


def _exported(reader: Reader, statement: Node) -> Iterator[tuple[str, Term]]:
    if has_token(statement, "="):
        yield WHOLE, reader.term(first(statement))
    elif value := field(statement, "value"):
        yield "default", reader.term(value)
    for node in parts(first(statement, "export_clause")):
        own = field(node, "name")
        yield _name(field(node, "alias") or own), reader.term(own)
    for node in parts(field(statement, "declaration"), "variable_declarator"):
        pattern = field(node, "name") or node
        for name in descendants(pattern, "identifier", "shorthand_property_identifier_pattern"):
            if text(name) not in reader.facts.exports:
                yield text(name), reader.name(text(name), name)


def _assignments(reader: Reader) -> Iterator[Node]:
    for statement in parts(reader.document.root, "expression_statement"):
        node = first(statement)
        while node and node.type == "assignment_expression":
            yield node
            node = field(node, "right")


def _read_commonjs(reader: Reader, assignment: Node, is_declared: bool) -> bool:
    """Whether it is an export, and all of it was understood."""
    target, value = text(field(assignment, "left")), field(assignment, "right")
    while type_of(value) == "assignment_expression":
        value = field(value, "right")
    exports = reader.facts.exports
    holder, _, name = target.rpartition(".")
    if holder in ("exports", "module.exports"):
        exports.setdefault(name, reader.term(value))
        return True
    if target != "module.exports" or value is None:
        return False
    if value.type != "object":
        exports.setdefault(WHOLE, reader.term(value))
        return is_declared
    for name, entry in entries(value):
        exports.setdefault(name, reader.term(entry))
    spreads = parts(value, "spread_element")
    reader.facts.stars += [("", reader.term(first(node)), True) for node in spreads]
    return "[" not in "".join(exports)


def _name(node: Node | None) -> str:
    return text(node).strip("'\"")
