"""Parsed files, with just enough name resolution to connect routers and views."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ripplenote.analysis.python.api.bindings import Class, Value
from ripplenote.analysis.python.api.objects import Objects
from ripplenote.analysis.python.parsing import (
    Function,
    assigned_names,
    dotted,
    parse_shared,
    statements,
    string_of,
)
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import whole_word

Place = tuple[str, str]  # A file, and the name of a variable or definition in it.


@dataclass
class Source:
    """Local scopes are merged into the file's, since application factories work in a function."""

    definitions: dict[str, Function | ast.ClassDef] = field(default_factory=dict)
    values: dict[str, ast.expr] = field(default_factory=dict)
    imports: dict[str, tuple[str, int, str]] = field(default_factory=dict)
    calls: list[ast.Call] = field(default_factory=list)


class Sources:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.objects = snapshot.view(Objects)
        self._sources: dict[str, Source] = {}
        self._mentions: dict[tuple[str, ...], list[str]] = {}

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = source = Source()
            text = self.snapshot.tree.read(path) or b""
            if len(text) <= self.snapshot.settings.max_file_bytes:
                try:
                    _collect(source, parse_shared(text).body, "")
                except SyntaxError:
                    return source
        return self._sources[path]

    def mentioning(self, *words: str) -> list[str]:
        """The product's files that hold one of them. git would unpack every file for each call."""
        if words not in self._mentions:
            self._mentions[words] = [
                path
                for path, text in self.snapshot.tree.read_many(self.product)
                if any(word.encode() in text and whole_word(word).search(text) for word in words)
            ]
        return self._mentions[words]

    @cached_property
    def product(self) -> list[str]:
        """The Python files that are shipped or run, without tests and examples."""
        code = (path for path in self.snapshot.tree.blobs if path.endswith(".py"))
        return [path for path in code if self.snapshot.role(path) in ("source", "script")]

    def place_of(self, path: str, node: ast.expr | None) -> Place | None:
        """Where the thing that a dotted name refers to is defined."""
        first, *rest = dotted(node).split(".")
        source = self.source(path)
        if first not in source.imports:
            return (path, ".".join([first, *rest])) if first else None
        module, level, name = source.imports[first]
        names = [*filter(None, (*module.split("."), name)), *rest]
        for split in range(len(names), -1, -1):
            file = self.objects.imports.find_file(path, ".".join(names[:split]), level)
            if file and names[split:]:
                found = self.objects.lookup(file, names[split])
                if found and found[0].path and found[0].name:
                    return found[0].path, ".".join([found[0].name, *names[split + 1 :]])
        return None

    def text_of(self, path: str, node: ast.expr | None, hops: int = 4) -> str | None:
        """The value of a string expression, through constants and settings objects."""
        if node is None or not hops or isinstance(node, ast.Constant):
            return string_of(node)
        if isinstance(node, ast.JoinedStr | ast.BinOp):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node.left, node.right]
            inner = (p.value if isinstance(p, ast.FormattedValue) else p for p in parts)
            texts = [self.text_of(path, part, hops - 1) for part in inner]
            is_joined = isinstance(node, ast.JoinedStr) or isinstance(node.op, ast.Add)
            return "".join(filter(None, texts)) if is_joined and None not in texts else None
        place = self.place_of(path, node) if isinstance(node, ast.Name | ast.Attribute) else None
        return self._text_at(place, hops - 1) if place else None

    def _text_at(self, place: Place, hops: int) -> str | None:
        path, (name, _, attribute) = place[0], place[1].partition(".")
        value = self.source(path).values.get(name)
        if not attribute:
            return self.text_of(path, value, hops)
        for owner in self.objects.evaluate(path, value or ast.Name(name)):
            if isinstance(owner.binding, Class):
                for member in self.objects.member(owner, attribute):
                    if isinstance(member.binding, Value):
                        return self.text_of(member.path, member.binding.expression, hops)
        return None


def _collect(source: Source, body: list[ast.stmt], prefix: str) -> None:
    for node in statements(body):
        if isinstance(node, Function | ast.ClassDef):
            source.definitions[prefix + node.name] = node
            _collect(source, node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Import | ast.ImportFrom):
            source.imports.update(_imports(node))
        elif isinstance(value := getattr(node, "value", None), ast.expr):
            for name in assigned_names(node):
                source.values.setdefault(name, value)
            if isinstance(value, ast.Call):
                source.calls.append(value)


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, tuple[str, int, str]]]:
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, (node.module or "", node.level, alias.name)
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, (alias.name if alias.asname else top, 0, "")
