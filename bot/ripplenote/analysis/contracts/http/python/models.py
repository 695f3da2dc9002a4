"""The fields of pydantic and SQLModel models, dataclasses and typed dictionaries."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from ripplenote.analysis.contracts.http.python.annotations import (
    NULL,
    Annotations,
    Marker,
    Variables,
    subscripts,
)
from ripplenote.analysis.contracts.http.python.constants import (
    default_of,
    is_false,
    is_true,
    resolved,
)
from ripplenote.analysis.contracts.http.python.pydantic_version import PydanticVersions
from ripplenote.analysis.contracts.http.values import Field, Members, Shape, Type, label_of
from ripplenote.analysis.python.api.bindings import Class
from ripplenote.analysis.python.api.objects import PLAIN_BASES, Object
from ripplenote.analysis.python.entry_points.sources import Sources
from ripplenote.analysis.python.parsing import (
    Function,
    argument,
    assigned_names,
    last_name,
    statements,
    string_of,
)

MODEL_BASES = frozenset({"BaseModel", "SQLModel", "GenericModel", "TypedDict"})
_NOT_FIELDS = ("Relationship", "relationship", "PrivateAttr")
_VALIDATORS = ("field_validator", "validator")
_MAX_NESTING = 200  # Of a label: a generic model can hold a longer version of itself.
_Naming = Callable[[str], str]


class Models:
    """As a request gives them, or as a response shows them: aliases and exclusions differ."""

    def __init__(self, sources: Sources, *, is_request: bool) -> None:
        self._sources, self._objects, self._is_request = sources, sources.objects, is_request
        self.annotations = Annotations(self._objects, self.type)
        self._versions = sources.snapshot.view(PydanticVersions)
        self._types: dict[tuple[str, str], Type] = {}

    def type(self, item: Object, given: Sequence[Type] = ()) -> Type:
        """Nothing if the class is no model, or if the names of its fields cannot be known."""
        label = item.short_name + (f"[{', '.join(map(label_of, given))}]" if given else "")
        if (item.id, label) not in self._types:
            is_model = is_schema(self._objects.lineage(item)) and len(label) < _MAX_NESTING
            naming = self._naming(item) if is_model else None
            members = naming and cache(partial(self._members, item, given, naming))
            found = (Shape("object", label, members=members),) if members else ()
            self._types[item.id, label] = found
        return self._types[item.id, label]

    def _members(self, item: Object, given: Sequence[Type], naming: _Naming) -> Members:
        line = self._objects.lineage(item)
        variables = dict(self._variables(item, given, ()))
        by_name = self._setting(item, "populate_by_name", "allow_population_by_field_name")[1]
        fields: dict[str, tuple[str, Field] | None] = {}
        methods: dict[str, tuple[Object, Function]] = {}
        bare: set[str] = set()  # With no annotation, which pydantic 1 takes as fields too.
        for owner in reversed(line):
            for node in _body(owner):
                if isinstance(node, Function):
                    methods[node.name] = (owner, node)
                elif isinstance(node, ast.AnnAssign) and _is_field(node):
                    name = assigned_names(node)[0]
                    fields[name] = self._field(owner, node, variables.get(owner, {}), naming)
                elif isinstance(node, ast.Assign) and 1 in self._versions.of(line):
                    bare.update(map(naming, assigned_names(node)))
        is_open = any(not base.path and base.short_name not in _KNOWN_BASES for base in line)
        for owner, method in methods.values():
            is_open |= "model_serializer" in map(last_name, method.decorator_list)
            self._apply(fields, owner, method, naming)
        shown = {
            found[0]: replace(found[1], aliases=found[1].aliases | {name})
            if self._is_request and is_true(by_name)
            else found[1]
            for name, found in fields.items()
            if found
        }
        return Members(shown, is_open, frozenset(bare), checks_output=True)

    def _field(
        self, owner: Object, node: ast.AnnAssign, variables: Variables, naming: _Naming
    ) -> tuple[str, Field] | None:
        """With the name that it has in JSON."""
        path, value = owner.path, node.value
        markers = self.annotations.unwrap(path, node.annotation)[2]
        own = [(path, value)] if isinstance(value, ast.Call) and _is_marker(value) else []
        markers = [marker for marker in (*markers, *own) if _is_marker(marker[1])]
        if not self._is_request and is_true(given(markers, "exclude")[1]):
            return None
        declared = self.annotations.limited(
            self.annotations.type(path, node.annotation, variables), own
        )
        home, default = default_in(markers, None if own else value, path)
        versions = self._versions.of(self._objects.lineage(owner))
        if versions == {1} and _is_constant(default, None) and NULL not in declared:
            declared = (*declared, NULL)  # In pydantic 1, the default is enough to allow it.
        names = self._names(markers) or [naming(assigned_names(node)[0])]
        if not self._is_request:
            return names[0], Field(declared, path=path)
        required: bool | None = default is None and not given(markers, "default_factory")[1]
        if required and 1 in versions and _implies_none(declared, value, markers):
            required = False if versions == {1} else None
        if last_name(node.annotation) == "NotRequired" or is_false(
            self._setting(owner, "total")[1]
        ):
            required = False
        aliases = set(names[1:])
        if own and (wrapper := self._wrapper(*own[0])):
            # A project's own `Field` may set anything, so any string in it may be an alias.
            required = required and None
            aliases |= set(filter(None, map(string_of, ast.walk(wrapper))))
        literal = default_of(self._objects, home, default)
        return names[0], Field(declared, required, literal, frozenset(aliases), path=path)

    def _names(self, markers: Sequence[Marker]) -> list[str]:
        side = "validation_alias" if self._is_request else "serialization_alias"
        path, alias = given(markers, side) if given(markers, side)[1] else given(markers, "alias")
        options = alias.args if isinstance(alias, ast.Call) else [alias]
        return [text for option in options if (text := self._sources.text_of(path, option))]

    def _wrapper(self, path: str, call: ast.Call) -> ast.AST | None:
        item = self._objects.evaluate(path, call)[0]
        return self._sources.source(item.path).definitions.get(item.name) if item.path else None

    def _apply(
        self,
        fields: dict[str, tuple[str, Field] | None],
        owner: Object,
        method: Function,
        naming: _Naming,
    ) -> None:
        """What a method's decorators do to the fields."""
        for decorator in method.decorator_list:
            kind = last_name(decorator)
            if kind == "computed_field" and not self._is_request:
                declared = self.annotations.type(owner.path, method.returns, {})
                fields[method.name] = naming(method.name), Field(declared, path=owner.path)
            for name in map(string_of, getattr(decorator, "args", ())):
                if name is None or (found := fields.get(name)) is None:
                    continue
                if kind in _VALIDATORS and self._can_refuse(owner, method):
                    checks = found[1].checks | {method.name}
                    fields[name] = found[0], replace(found[1], checks=checks)
                elif kind == "field_serializer" and not self._is_request:
                    fields[name] = found[0], replace(found[1], type=())

    def _can_refuse(self, owner: Object, method: Function) -> bool:
        whole = self._sources.source(owner.path).definitions.get(f"{owner.name}.{method.name}")
        body = statements(whole.body) if whole else ()
        return any(isinstance(node, ast.Raise | ast.Assert) for node in body)

    def _variables(
        self, item: Object, given: Sequence[Type], seen: tuple[Object, ...]
    ) -> Iterator[tuple[Object, Variables]]:
        """What the type variables stand for, in a class and in each of its ancestors."""
        if not isinstance(item.binding, Class) or item in seen:
            return
        own = dict(zip(_type_parameters(item.binding.node), given, strict=False))
        yield item, own
        for base in item.binding.node.bases:
            passed = [self.annotations.type(item.path, node, own) for node in subscripts(base)]
            for parent in self._objects.evaluate(item.path, base):
                yield from self._variables(parent, passed, (*seen, item))

    def _naming(self, item: Object) -> _Naming | None:
        generator = self._setting(item, "alias_generator")[1]
        if generator is None or isinstance(generator, ast.Constant):
            return str
        return _camel if "camel" in last_name(generator).lower() else None

    def _setting(self, item: Object, *names: str) -> tuple[str, ast.expr | None]:
        """From `model_config`, an inner `Config` or the class's keywords, the nearest first."""
        for owner in self._objects.lineage(item):
            for name, value in self._settings(owner):
                if name in names:
                    return owner.path, value
        return "", None

    def _settings(self, owner: Object) -> Iterator[tuple[str | None, ast.expr | None]]:
        if isinstance(owner.binding, Class):
            yield from ((item.arg, item.value) for item in owner.binding.node.keywords)
        for node in _body(owner):
            if isinstance(node, ast.ClassDef) and node.name == "Config":
                for line in node.body:
                    yield from ((n, getattr(line, "value", None)) for n in assigned_names(line))
            elif "model_config" in assigned_names(node):
                value = resolved(self._objects, owner.path, getattr(node, "value", None))[1]
                if isinstance(value, ast.Dict):
                    yield from zip(map(string_of, value.keys), value.values, strict=True)
                yield from ((item.arg, item.value) for item in getattr(value, "keywords", ()))


_KNOWN_BASES = PLAIN_BASES | MODEL_BASES


def is_schema(lineage: Sequence[Object]) -> bool:
    binding = lineage[0].binding
    decorators = binding.node.decorator_list if isinstance(binding, Class) else []
    has_base = any(not base.path and base.short_name in MODEL_BASES for base in lineage)
    return has_base or "dataclass" in map(last_name, decorators)


def given(markers: Sequence[Marker], name: str) -> tuple[str, ast.expr | None]:
    """The last value that `markers` give a keyword, with its file."""
    values = ((path, argument(call, None, name)) for path, call in reversed(markers))
    return next((pair for pair in values if pair[1]), ("", None))


def default_in(
    markers: Sequence[Marker], plain: ast.expr | None, path: str
) -> tuple[str, ast.expr | None]:
    """The default that is written plainly or in a marker, with its file. `...` means none."""
    options = [(path, plain), *((home, argument(c, 0, "default")) for home, c in markers[::-1])]
    path, node = next((pair for pair in options if pair[1]), (path, None))
    return path, None if _is_constant(node, ...) else node


def _implies_none(declared: Type, value: ast.expr | None, markers: Sequence[Marker]) -> bool:
    """Whether pydantic 1 gives the default `None` to a field that has no default written."""
    written = (value, *(argument(call, 0, "default") for _, call in markers))
    is_nullable = any(shape == NULL or shape.label == "Any" for shape in declared)
    return is_nullable and not any(_is_constant(node, ...) for node in written)


def _is_constant(node: ast.expr | None, value: object) -> bool:
    return isinstance(node, ast.Constant) and node.value is value


def _body(item: Object) -> Iterator[ast.AST]:
    return statements(item.binding.node.body if isinstance(item.binding, Class) else ())


def _is_field(node: ast.AnnAssign) -> bool:
    name = next(iter(assigned_names(node)), "_")
    is_hidden = name.startswith("_") or name == "model_config"
    is_other = last_name(node.annotation) == "ClassVar" or last_name(node.value) in _NOT_FIELDS
    return not is_hidden and not is_other


def _is_marker(call: ast.Call) -> bool:
    name = last_name(call)
    return name.endswith("Field") or name in ("field", "Query", "Body", "Form", "Header")


def _type_parameters(node: ast.ClassDef) -> list[str]:
    if listed := getattr(node, "type_params", None):
        return [parameter.name for parameter in listed]
    # On a Python older than that syntax, `parse` leaves them at the end of the body.
    last = node.body[-1] if node.body else None
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Name):
        return re.findall(r"(?:^|[\[,(])\s*(\w+)", last.value.id)
    bases = [base for base in node.bases if last_name(base) == "Generic"] or node.bases
    return [inner.id for base in bases for inner in subscripts(base) if isinstance(inner, ast.Name)]


def _camel(name: str) -> str:
    return re.sub(r"(?<=[^_])_+([^_])", lambda match: match[1].upper(), name)
