"""Follows a name through imports, aliases and inheritance to the object that it is."""

import ast
from collections import defaultdict
from functools import cache, lru_cache

from ripplenote.analysis.change import symbol_id
from ripplenote.analysis.python.api.bindings import Binding, Class, Import, Scope, Value
from ripplenote.analysis.python.api.standard import provides, standard_class
from ripplenote.analysis.python.api.surface import read_module
from ripplenote.analysis.python.imports import ImportFinder, Location, is_package
from ripplenote.analysis.python.parsing import Function, dotted, parse_shared, statements
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.records import record

_MAX_HOPS = 20
_RECENT = 16
_SIGNS_OF_MORE = (b"import *", b"globals()", b"sys.modules")
# Outside bases that are known to give their subclasses no ordinary public names.
ENUM_BASES = frozenset({"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"})
PLAIN_BASES = ENUM_BASES | {"object", "ABC", "Generic", "Protocol", "TypedDict", "NamedTuple"}


@record
class Object:
    """With no binding, it is a module (no name) or something that cannot be read (no path)."""

    path: str
    name: str
    binding: Binding | None = None

    @property
    def id(self) -> str:
        return symbol_id(self.path, self.name)

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def scope(self) -> Scope:
        return self.binding.scope if isinstance(self.binding, Class) else Scope()


def unknown(name: str) -> list[Object]:
    return [Object("", name)]


class Objects:
    """A lookup gives every object that the name can be: none only when it is surely missing."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.imports = snapshot.view(ImportFinder)
        self._scopes: dict[str, Scope] = {}
        self._lineages: dict[Object, list[Object]] = {}
        self._asking: set[tuple[str, str]] = set()
        self._found: dict[tuple[str, str], list[Object]] = {}
        self._may_bind_more = cache(self._has_signs_of_more)
        # Asked for each changed name of a file in turn, and too large to keep for every file.
        self._definitions = lru_cache(_RECENT)(self._read_definitions)

    def scope(self, path: str) -> Scope:
        if path not in self._scopes:
            source = self.source(path)
            try:
                is_small = len(source) <= self._snapshot.settings.max_file_bytes
                scope = read_module(parse_shared(source)) if is_small else Scope(is_open=True)
            except (SyntaxError, RecursionError):
                scope = Scope(is_open=True)
            self._scopes[path] = scope
        return self._scopes[path]

    def source(self, path: str) -> bytes:
        return self._snapshot.tree.read(path) or b""

    def as_written(self, item: Object) -> list[Function | ast.ClassDef]:
        """A definition with its body, which scopes do not keep, after any overloads of it."""
        kept = item.binding.node if isinstance(item.binding, Class) else item.binding
        if not isinstance(kept, Function | ast.ClassDef):
            return []
        found = self._definitions(item.path, item.name.rpartition(".")[0]).get(kept.name, ())
        return [node for node in found if node.lineno <= kept.lineno]

    def _read_definitions(self, path: str, owner: str) -> dict[str, list[Function | ast.ClassDef]]:
        if owner:
            outer, _, name = owner.rpartition(".")
            named = self._definitions(path, outer).get(name, ())
            body = [node for each in named if isinstance(each, ast.ClassDef) for node in each.body]
        else:
            body = parse_shared(self.source(path)).body
        found = defaultdict(list)
        for node in statements(body):
            if isinstance(node, Function | ast.ClassDef):
                found[node.name].append(node)
        return found

    def functions_as_written(self, item: Object) -> list[Function]:
        return [node for node in self.as_written(item) if isinstance(node, Function)]

    def lookup(self, path: str, name: str) -> list[Object]:
        """What `from MODULE import name` gives."""
        key = path, name
        if self._asking:  # In a circle of imports, the answer depends on the way here.
            return self._lookup_once(key)
        if key not in self._found:
            self._found[key] = self._lookup_once(key)
        return self._found[key]

    def _lookup_once(self, key: tuple[str, str]) -> list[Object]:
        if key in self._asking:
            return self._submodule(*key)
        if len(self._asking) > _MAX_HOPS:
            return unknown(key[1])
        self._asking.add(key)
        try:
            return self._lookup(*key)
        finally:
            self._asking.discard(key)

    def evaluate(self, path: str, expression: ast.expr) -> list[Object]:
        """What a dotted name means at the top level of `path`."""
        first, *rest = dotted(expression).split(".")
        found = self._bound(path, first) if first in self.scope(path).typing_only else None
        found = found or self.lookup(path, first) or unknown(first)
        for name in rest:
            found = [inner for item in found for inner in self._attribute(item, name)]
        return found or unknown(dotted(expression))

    def lineage(self, item: Object) -> list[Object]:
        """A class, then its ancestors, each after every class that derives from it."""
        if item not in self._lineages:
            self._lineages[item] = [item]  # Ends a cycle.
            bases = item.binding.node.bases if isinstance(item.binding, Class) else []
            line = [item]
            for base in bases:
                for parent in self._base(item, base):
                    line += self.lineage(parent)
            self._lineages[item] = list(dict.fromkeys(reversed(line)))[::-1]
        return self._lineages[item]

    def member(self, item: Object, name: str) -> list[Object]:
        line = self.lineage(item)
        for owner in line:
            if bindings := owner.scope.names.get(name):
                return [found for b in bindings for found in self._member(owner, name, b)]
        return unknown(name) if any(_may_provide(owner, name) for owner in line) else []

    def is_compiled(self, path: str) -> bool:
        return self.imports.is_compiled(path.removesuffix(".py"))

    def _lookup(self, path: str, name: str) -> list[Object]:
        scope = self.scope(path)
        is_dynamic = scope.is_open or name in scope.served
        if name in scope.names and (is_dynamic or name not in scope.typing_only):
            return self._bound(path, name)
        for star in reversed(scope.stars):
            source = self.imports.find_file(path, star.module, star.level)
            is_dynamic |= source is None
            if source and self._is_starred(source, name) and (found := self.lookup(source, name)):
                return found
        return self._submodule(path, name) or (unknown(name) if is_dynamic else [])

    def _bound(self, path: str, name: str) -> list[Object]:
        bindings = self.scope(path).names[name]
        return [found for binding in bindings for found in self._follow(path, name, binding)]

    def _is_starred(self, path: str, name: str) -> bool:
        if not self._may_bind_more(path) and name.encode() not in self.source(path):
            return False  # Saves parsing it.
        scope = self.scope(path)
        if scope.listed is None or scope.is_listing_partial:
            return not name.startswith("_")
        return name in scope.listed

    def _has_signs_of_more(self, path: str) -> bool:
        return any(sign in self.source(path) for sign in _SIGNS_OF_MORE)

    def _submodule(self, path: str, name: str) -> list[Object]:
        if child := self.imports.child(path, name):
            return _module(child, name)
        is_compiled = is_package(path) and self.is_compiled(path.removesuffix("__init__.py") + name)
        return unknown(name) if is_compiled else []

    def _follow(self, path: str, name: str, binding: Binding) -> list[Object]:
        if isinstance(binding, Import):
            source = self.imports.find(path, binding.module, binding.level)
            if binding.name and isinstance(source, str):
                return self.lookup(source, binding.name)
            if binding.name and source:
                source = self.imports.child(source, binding.name)
            return _module(source, ".".join(filter(None, (binding.module, binding.name))))
        if isinstance(binding, Value) and (alias := _alias(binding)):
            return self.evaluate(path, alias)
        return [Object(path, name, binding)]

    def _attribute(self, item: Object, name: str) -> list[Object]:
        if isinstance(item.binding, Class):
            # Not followed further: through an instance or a class, a method takes other arguments.
            bindings = item.scope.names.get(name, ())
            inner = [Object(item.path, f"{item.name}.{name}", b) for b in bindings]
            if inner and all(isinstance(b, Class | Value) for b in bindings):
                return inner
        elif item.path and not item.name:
            return self.lookup(item.path, name)
        return unknown(f"{item.name}.{name}")

    def _base(self, item: Object, base: ast.expr) -> list[Object]:
        if isinstance(base, ast.Call) or not dotted(base):
            return unknown("")
        found = [parent for parent in self.evaluate(item.path, base) if parent != item]
        return [
            p if isinstance(p.binding, Class) else Object("", p.name) for p in found
        ] or unknown("")

    def _member(self, owner: Object, name: str, binding: Binding) -> list[Object]:
        alias = dotted(_alias(binding)) if isinstance(binding, Value) else ""
        bindings = owner.scope.names.get(alias, [binding])
        return [Object(owner.path, f"{owner.name}.{name}", item) for item in bindings]


def _module(location: Location | None, name: str) -> list[Object]:
    return [Object(location, "")] if isinstance(location, str) else unknown(name)


def builtin_class(item: Object) -> type | None:
    return None if item.path else standard_class(item.name)


def _alias(value: Value) -> ast.expr | None:
    is_name = isinstance(value.expression, ast.Name | ast.Attribute) and dotted(value.expression)
    return value.expression if is_name else None


def _may_provide(owner: Object, name: str) -> bool:
    if isinstance(owner.binding, Class):
        return owner.scope.is_open
    if builtin := builtin_class(owner):
        return provides(builtin, name)
    if owner.short_name == "BaseModel":  # Pydantic's, whose fields are worth checking.
        return name.startswith(("model_", "_")) or name in ("dict", "json", "copy", "Config")
    return owner.short_name not in PLAIN_BASES or name in ("name", "value", "count", "index")
