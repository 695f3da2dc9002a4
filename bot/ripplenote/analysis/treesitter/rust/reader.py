"""What Rust expressions, types and bindings mean."""

import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from ripplenote.analysis.treesitter.inventory import (
    FOREIGN_TERM,
    Facts,
    Symbol,
    Term,
    UseKind,
    star_key,
)
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Field
from ripplenote.analysis.treesitter.reading.reader import Lazy, Reader, unknown, wrap
from ripplenote.analysis.treesitter.reading.syntax import (
    field,
    first,
    has_token,
    parts,
    text,
    type_of,
)
from ripplenote.analysis.treesitter.resolving.resolver import words
from ripplenote.analysis.treesitter.rust.dialect import is_public
from ripplenote.analysis.treesitter.rust.macros import segment, uses_in
from ripplenote.analysis.treesitter.rust.shapes import ABSTRACT, attributes_of, is_hidden, shape_of
from ripplenote.analysis.treesitter.shape import HIDDEN, Shape
from ripplenote.regex import Regex

_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_POINTERS = words("Box Rc Arc Cow Pin Ref RefMut MutexGuard")
_WRAPPERS = words("Option Result Vec VecDeque HashSet BTreeSet Mutex RwLock")
_EACH = words("map and_then filter for_each any all find filter_map flat_map is_some_and")
# These macros run their arguments as written.
_PLAIN_MACROS = Regex(r"(debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format|vec|panic|dbg")
_TEST = Regex(r"#\[(\w+::)*(test|rstest|test_case|quickcheck|\w+_test)\b")
_PLAIN_DERIVES = words("derive Debug Clone Copy Default Eq PartialEq Ord PartialOrd Hash Error")
_PLAIN_ATTRIBUTE = Regex(
    r"#\[(cfg|allow|deny|warn|expect|doc|inline|must_use|deprecated|non_exhaustive|repr|cold|serde"
    r"|track_caller|derive|test|cfg_attr|error)\b"
)


class RustReader(Reader):
    def read(self) -> Facts:
        for item in self.document.declarations:
            if item.is_local and item.kind not in ("method", "impl", "macro"):
                own = item.name.rpartition(".")[2]
                self.bind(own, self.scope_of(item.node), partial(tuple, ("own", item.name)))
        self._mark("", self.document.root)
        # What a macro among the items declares is not seen.
        macros = self.document.captures["macro"]
        owners = {self.document.spans.at(node.start_byte) for node in macros}
        self.facts.is_open |= any(owner is None or owner.kind == "mod" for owner in owners)
        self._open = {owner.name for owner in owners if owner and owner.kind in ("impl", "trait")}
        return super().read()

    def scope_name(self, node: Node) -> str:
        module = self.enclosing(node, "mod")
        return module.name if module else ""

    def name(self, name: str, node: Node) -> Term:
        if name not in ("self", "Self"):
            found = super().name(name, node)
            if name.endswith("::") and found and found[0] == "name":
                local = super().name(name[:-2], node)  # A `use` inside a function.
                if local and local[0] == "member" and local[2] == name[:-2]:
                    return ("member", local[1], name)
            return found
        owner = self.enclosing(node, "impl", "trait", "struct", "enum")
        if owner is None:
            return None
        own = (
            self.annotation(field(owner.node, "type"))
            if owner.kind == "impl"
            else ("new", ("own", owner.name))
        )
        if owner.kind == "trait":
            return wrap("either", own)
        return own[1] if name == "Self" and own and own[0] == "new" else own

    def expression(self, node: Node) -> Term:
        match node.type:
            case "identifier" | "type_identifier" | "self" | "super" | "crate":
                is_last = type_of(node.parent) in _SCOPED and field(node.parent, "name") == node
                return None if is_last else self.name(_segment(node, node), node)
            case "scoped_identifier" | "scoped_type_identifier":
                path, name = field(node, "path"), _segment(field(node, "name"), node)
                return ("member", self.term(path), name) if path else ("name", name, "")
            case "field_expression":
                return ("member", self.term(first(node)), f".{text(field(node, 'field'))}")
            case "call_expression":
                callee, argument = field(node, "function"), first(field(node, "arguments"))
                if text(callee) in ("Some", "Ok"):
                    return ("many", self.term(argument))
                is_pointer = text(callee).removesuffix("::new") in _POINTERS
                return self.term(argument) if is_pointer else wrap("call", self._callee(callee))
            case "struct_expression":
                return self.annotation(field(node, "name"))
            case "try_expression" | "index_expression":
                return wrap("item", self.term(first(node)))
            case (
                "reference_expression"
                | "await_expression"
                | "parenthesized_expression"
                | "unary_expression"
            ):
                return self.term(parts(node)[-1])
            case "generic_type" | "generic_type_with_turbofish":
                return self.term(first(node))
        return FOREIGN_TERM if node.type.endswith("_literal") else None

    def _callee(self, node: Node | None) -> Term:
        node = field(node, "function") if type_of(node) == "generic_function" else node
        if type_of(node) == "field_expression":
            return ("member", self.term(first(node)), text(field(node, "field")))
        return self.term(node)

    def annotation(self, node: Node | None) -> Term:
        match type_of(node):
            case "reference_type" | "pointer_type":
                return self.annotation(field(node, "type"))
            case "dynamic_type" | "abstract_type" | "bounded_type":
                return wrap("either", self.annotation(field(node, "trait") or first(node)))
            case "array_type":
                return ("many", self.annotation(field(node, "element")))
            case "tuple_type":
                return (
                    "record",
                    *((f".{i}", self.annotation(n)) for i, n in enumerate(parts(node))),
                )
            case "primitive_type":
                return FOREIGN_TERM
            case "generic_type":
                name = text(first(node)).rpartition("::")[2]
                inner = [n for n in parts(field(node, "type_arguments")) if n.type != "lifetime"]
                if inner and name in _POINTERS:
                    return self.annotation(inner[0])
                if inner and name in _WRAPPERS:
                    return ("many", self.annotation(inner[0]))
        term = self.term(node)
        return term if term and term[0] in ("either", "many") else wrap("new", term)

    def read_binding(self, node: Node) -> None:
        pattern, value = field(node, "pattern"), field(node, "value")
        if node.type == "type_parameters":
            for each in parts(node):
                bound = partial(self._bound, first(field(each, "bounds")))
                self.bind(text(field(each, "name", "left") or each), self.scope_of(node), bound)
        elif node.type == "closure_parameters":
            for index, each in enumerate(parts(node)):
                item = partial(self._item_given_to, node.parent) if index == 0 else unknown
                if each.type != "parameter":
                    self._bind(each, self.scope_of(node), item, 0)
        elif node.type == "match_arm":
            subject = field(node.parent and node.parent.parent, "value")
            self._bind(first(pattern), node, partial(self.term, subject), 0)
        elif node.type == "for_expression" and value:
            self._bind(pattern, node, lambda: wrap("item", self.term(value)), value.end_byte)
        else:
            declared = field(node, "type")
            held = partial(self.annotation, declared) if declared else partial(self.term, value)
            self._bind(pattern, self.scope_of(node), held, node.end_byte)

    def _bound(self, node: Node | None) -> Term:
        return wrap("either", self.annotation(node))

    def _item_given_to(self, closure: Node | None) -> Term:
        callee = field(closure and closure.parent and closure.parent.parent, "function")
        is_each = text(field(callee, "field")) in _EACH
        return wrap("item", self.term(first(callee))) if is_each else None

    def _bind(self, pattern: Node | None, scope: Node, value: Lazy, start: int) -> None:
        kind = type_of(pattern)
        if kind in ("identifier", "shorthand_field_identifier"):
            if not text(pattern)[:1].isupper():
                self.bind(text(pattern), scope, value, start)
        elif kind in ("mut_pattern", "ref_pattern", "reference_pattern"):
            self._bind(parts(pattern)[-1], scope, value, start)
        elif kind == "tuple_struct_pattern" and text(first(pattern)) in ("Some", "Ok"):
            self._bind(parts(pattern)[-1], scope, lambda: wrap("item", value()), start)
        elif kind not in _SCOPED:
            for index, inner in enumerate(parts(pattern)):
                part = partial(_part, value, index) if kind == "tuple_pattern" else unknown
                self._bind(inner, scope, part, start)

    def read_import(self, node: Node) -> None:
        scope, name = self.scope_name(node), text(field(node, "name"))
        if node.type == "mod_item":
            moved = re.search(r'path\s*=\s*"([^"]+)"', text(node.prev_named_sibling))
            place = moved[1] if moved else f"{scope.replace('.', '/')}/{name}".lstrip("/")
            self._import(node, f"{name}::", ("module", place), scope)
        elif node.type == "extern_crate_declaration":
            self._import(node, text(field(node, "alias")) or name, ("name", f"::{name}", ""), scope)
        for leaf, path, alias in _paths_in(field(node, "argument"), ()):
            *prefix, last = path
            term = _path_term([*(segment(each, is_prefix=True) for each in prefix), last], scope)
            if last in ("*", "self"):
                term = _path_term([segment(each, is_prefix=True) for each in prefix], scope)
            self.use(leaf, "import", term)
            if last == "*":
                self._mark(star_key(len(self.facts.stars)), node)
                self.facts.stars.append((scope, term, is_public(node)))
            else:
                self._import(
                    node, alias or (prefix[-1] if last == "self" and prefix else last), term, scope
                )

    def _import(self, node: Node, name: str, term: Term, scope: str) -> None:
        key = f"{scope}.{name}".lstrip(".")
        if type_of(node.parent) == "block":
            self.bind(name, self.scope_of(node), lambda: term)
            return
        self.facts.imports.setdefault(key, term)
        if is_public(node):
            self.facts.exports[key] = term
            self._mark(key, node)

    def _mark(self, key: str, node: Node) -> None:
        if is_hidden(attributes_of(node)):
            self.facts.export_marks[key] = [HIDDEN]

    def read_call(self, node: Node) -> None:
        callee = field(node, "function", "name", "macro")
        if callee is None:
            return
        if node.type != "macro_invocation":
            listed = field(node, "arguments")
            is_counted = listed and not has_token(listed, "attribute_item")
            self.use(
                callee, "call", self._callee(callee), len(parts(listed)) if is_counted else None
            )
            return
        self.use(callee, "call", ("name", f"{text(callee).rpartition('::')[2]}!", ""))
        for tree in parts(node, "token_tree"):
            for token, term, arguments, is_called in uses_in(self, tree):
                self.use(token, "call" if is_called else "reference", term, arguments)

    def is_checked(self, node: Node, kind: UseKind) -> bool:
        if type_of(node.parent) != "token_tree":
            return True
        outer = node.parent
        while outer and outer.type != "macro_invocation":
            if text(outer.prev_sibling) == "!" and type_of(outer.parent) == "token_tree":
                return False
            outer = outer.parent
        return bool(_PLAIN_MACROS.fullmatch(text(field(outer, "macro"))))

    def field_key(self, member: Field) -> str:
        return member.name if member.node.type == "enum_variant" else f".{member.name}"

    def field_term(self, member: Field) -> Term:
        if member.node.type == "enum_variant":
            return self.name("self", member.node)
        return super().field_term(member)

    def has_receiver(self, function: Node) -> bool:
        leading = first(field(function, "parameters"), "self_parameter", "parameter")
        return type_of(leading) == "self_parameter" or text(field(leading, "pattern")) == "self"

    def shape(self, item: Declaration) -> Shape:
        return shape_of(item)

    def describe(self, item: Declaration, symbol: Symbol) -> None:
        node, dialect = item.node, self.document.dialect
        attributes = [text(each) for each in dialect.decorators(item)]
        derived = {w for a in attributes if a.startswith("#[derive") for w in re.findall(r"\w+", a)}
        is_rewritten = not all(map(_PLAIN_ATTRIBUTE.match, attributes))
        symbol.is_open |= is_rewritten or not derived <= _PLAIN_DERIVES | {
            "Serialize",
            "Deserialize",
        }
        symbol.is_open |= item.name in self._open or "Deref" in text(field(node, "trait"))
        symbol.is_test = item.kind == "test" or any(map(_TEST.match, attributes))
        symbol.is_abstract = ABSTRACT in symbol.shape.marks
        symbol.bases += map(self.annotation, dialect.bases(item))
        if item.kind == "impl":
            symbol.owner = self.annotation(field(node, "type")) if symbol.kind == "impl" else None
            return
        symbol.value = self.annotation(field(node, "return_type", "type"))
        if item.parent and item.parent.kind == "impl":
            symbol.owner = self.annotation(field(item.parent.node, "type")) or FOREIGN_TERM
            symbol.overrides = field(item.parent.node, "trait") is not None
        if type_of(body := field(node, "body")) == "ordered_field_declaration_list" and body:
            types = enumerate(body.children_by_field_name("type"))
            symbol.fields |= {f".{index}": self.annotation(each) for index, each in types}


def _segment(name: Node | None, path: Node) -> str:
    is_prefix = type_of(path.parent) in _SCOPED and field(path.parent, "path") == path
    return segment(text(name), is_prefix=is_prefix)


def _part(value: Lazy, index: int) -> Term:
    return ("member", value(), f".{index}")


def _path_term(segments: list[str], scope: str) -> Term:
    term: Term = ("name", segments[0], scope) if segments else None
    for name in segments[1:]:
        term = ("member", term, name)
    return term


def _paths_in(
    node: Node | None, prefix: tuple[str, ...]
) -> Iterator[tuple[Node, tuple[str, ...], str]]:
    """Each path that a `use` spells, with its alias."""
    if node is None:
        return
    if node.type in ("use_list", "scoped_use_list"):
        prefix += tuple(re.findall(r"[\w#]+", text(field(node, "path"))))
        for inner in parts(field(node, "list") or node):
            yield from _paths_in(inner, prefix)
    elif own := re.findall(
        r"[\w#]+|\*", text(field(node, "path") if field(node, "alias") else node)
    ):
        yield node, (*prefix, *own), text(field(node, "alias"))
