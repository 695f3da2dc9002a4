"""The outline of a parsed file."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from itertools import islice

from tree_sitter import Node

from ripplenote.analysis.change import MODULE
from ripplenote.analysis.outline import Definition, Outline, UnreadDefinition, digest
from ripplenote.analysis.treesitter.inventory import VALUES
from ripplenote.analysis.treesitter.reading.comments import first_paragraph
from ripplenote.analysis.treesitter.reading.declarations import Declaration, Dialect, Document
from ripplenote.analysis.treesitter.reading.fingerprint import code_tokens
from ripplenote.analysis.treesitter.reading.open_files import open_view
from ripplenote.analysis.treesitter.reading.syntax import (
    COMMENTS,
    descendants,
    field,
    line_of,
    one_line,
    parts,
    text,
)
from ripplenote.regex import Regex

# Values that are safe to show: any other string could be a credential.
_PLAIN_VALUE = Regex(r"-?[\d._]{1,20}|true|false|[\"']v?\d+(\.\w{1,12}){1,4}[\"']")
_REST_OF_LINE = Regex(rb"[;,]?[ \t]*(//[^\n]*)?")
_AFTER_NAME = Regex(" (?:is (?=an? |the ))?([a-z])")
_FEW_TOKENS = 4


def open_outline(dialect: Dialect, path: str, source: bytes) -> Outline:
    def reopen() -> _Outliner:
        return open_view(dialect, path, source, _Outliner)

    def read(name: str) -> Definition:
        return reopen().definition(name)

    outliner = reopen()
    found = (UnreadDefinition.of(known, read) for known in outliner.known_at_once)
    return Outline(tuple(found), outliner.file_doc(), outliner.problem)


def skim_outline(document: Document) -> Outline:
    outliner = _Outliner(document)
    found = (outliner.heading(group) for group in outliner.groups.values())
    return Outline(tuple(found), outliner.file_doc(), document.problem)


class _Outliner:
    def __init__(self, document: Document) -> None:
        self._document, self._dialect = document, document.dialect
        self.problem = document.problem
        self._read: dict[str, Definition] = {}
        # An `impl` block is part of its type when that is in this file, else of top-level code.
        self.groups = {n: g for n, g in document.groups().items() if g[0].kind != "impl"}
        self._inner: dict[Declaration | None, list[Declaration]] = defaultdict(list)
        for item in (item for group in self.groups.values() for item in group):
            outer = item.parent
            while outer and outer.name not in self.groups:
                outer = outer.parent
            self._inner[outer].append(item)

    @cached_property
    def known_at_once(self) -> list[tuple[str, str, int, int, str]]:
        whole = self._source_hash([(0, len(self._document.source), None)])
        found = [(MODULE, "module", 1, self._last_line(), whole)]
        ends = [0, *sorted(item.end - 1 for item in self._document.declarations)]
        for name, group in self.groups.items():
            # From the declaration before it, which is quicker than finding its comments.
            spans = ((ends[max(bisect_left(ends, d.start) - 1, 0)], self._end(d), d) for d in group)
            found.append((name, group[0].kind, *_lines(group[0]), self._source_hash(spans)))
        return found

    def _source_hash(self, spans: Iterable[tuple[int, int, Declaration | None]]) -> str:
        source, kept = self._document.source, []
        for start, end, holder in spans:
            for first, last in sorted((item.start, item.end) for item in self._inner[holder]):
                kept.append(source[start:first])
                start = max(start, last)
            kept += [source[start:end], b"\1"]
        # Around an error, the same text can parse differently.
        return "" if self.problem else blake2b(b"\0".join(kept), digest_size=12).hexdigest()

    def _last_line(self) -> int:
        source = self._document.source
        return max(1, source.count(b"\n") + (not source.endswith(b"\n")))

    def _module(self) -> Definition:
        document = self._document
        imports = document.captures["import"]
        skipped = {node.id for item in self._inner[None] for node in item.nodes}
        code = [node for node in document.root.children if node.type not in self._dialect.groups]
        # Sorting or regrouping imports is formatting.
        top = [node for node in imports if node.parent == document.root]
        tokens = sorted({token for node in top for token in _import_tokens(node)})
        tokens += code_tokens(code, (), skipped | {node.id for node in top})
        written = self._own_text(0, len(document.source), self._inner[None])
        end, code_hash = self._last_line(), digest(tokens) if tokens else ""
        return Definition(MODULE, "module", 1, end, code_hash, digest(written), doc=self.file_doc())

    def heading(self, group: Sequence[Declaration]) -> Definition:
        main = group[0]
        exported = any(map(self._dialect.is_exported, group)) and not main.is_local
        return Definition(
            main.name, main.kind, *_lines(main), "", "", doc=self._doc(main), exported=exported
        )

    def definition(self, name: str) -> Definition:
        if name not in self._read:
            group = self.groups.get(name)
            self._read[name] = self._definition(name, group) if group else self._module()
        return self._read[name]

    def _definition(self, name: str, group: Sequence[Declaration]) -> Definition:
        main, dialect = group[0], self._dialect
        names = name.split(".")
        written = [x for i in group for x in self._own_text(*self._extent(i), self._inner[i])]
        found = replace(
            self.heading(group),
            code_hash=self._code_hash(name, group),
            text_hash=digest(line.replace(names[-1], "") for line in written),
            signature=self._signature(main),
            decorators=tuple(_decorator(node) for node in dialect.decorators(main)),
            bases=tuple(one_line(text(node)) for item in group for node in dialect.bases(item)),
            is_trivial=self._is_trivial(main),
            fields=tuple(dict.fromkeys(f.name for f in dialect.fields(main) if f.exported)),
        )
        if not main.function:
            return found
        # Overloads have no one list of parameters.
        signatures = sorted({self._signature(item) for item in group if item.function})
        return replace(
            found,
            signature="; ".join(signatures),
            parameters=dialect.parameters(main.function) if len(signatures) == 1 else None,
            decorators=tuple(
                dict.fromkeys(
                    _decorator(n) for i in group if i.function for n in dialect.decorators(i)
                )
            ),
            is_async=dialect.is_async(main.function),
            is_hook=dialect.is_hook(main),
        )

    def _code_hash(self, name: str, group: Sequence[Declaration]) -> str:
        tokens: list[str] = []
        for item in group:
            skipped = {node.id for member in self._inner[item] for node in member.nodes}
            above = self._document.comments_above(item.start)
            tokens += code_tokens([*above, *item.nodes], name.split("."), skipped)
        return digest(tokens)

    def _signature(self, item: Declaration) -> str:
        own = item.name.rpartition(".")[2]
        if item.kind == "test":
            return own
        if item.kind in VALUES:
            value = text(field(item.node, "value"))
            return f"{own} = {value}" if _PLAIN_VALUE.fullmatch(value) else own
        body, source = self._dialect.body(item), self._document.source
        position, end = item.nodes[-1].start_byte, body.start_byte if body else item.node.end_byte
        comments = descendants(item.nodes[-1], *COMMENTS, body.type if body else "")
        gaps = [*self._dialect.decorators(item), *(n for n in comments if n.type in COMMENTS)]
        kept = []
        for gap in sorted(gaps, key=lambda node: node.start_byte):
            if position <= gap.start_byte < end:
                kept.append(source[position : gap.start_byte])
                position = gap.end_byte
        header = one_line(b" ".join([*kept, source[position:end]]).decode(errors="replace"))
        return re.sub(r"^(export (default )?)?| ?(=>|[=;])$", "", header)

    def _is_trivial(self, item: Declaration) -> bool:
        body = self._dialect.body(item) or field(item.node, "value")
        skipped = {node.id for member in self._inner[item] for node in member.nodes}
        tokens = code_tokens([body] if body else [], (), skipped)
        words = (token for token in tokens if token[:1] not in "(){}")
        enough = 1 if item.function else _FEW_TOKENS
        return len(list(islice(words, enough))) < enough

    def _doc(self, item: Declaration) -> str:
        above = (self._document.comments_above(node.start_byte) for node in item.nodes)
        doc = first_paragraph(comment for comments in above for comment in comments)
        # By Go's custom it begins with the name, which is always shown beside it.
        own = item.name.rpartition(".")[2]
        found = doc.startswith(own) and _AFTER_NAME.match(doc, len(own))
        return found[1].upper() + doc[found.end() :] if found else doc

    def file_doc(self) -> str:
        """The first opening comment that is neither a licence nor about one definition."""
        leading = min(self._inner[None], key=lambda item: item.start, default=None)
        taken = self._extent(leading)[0] if leading else len(self._document.source)
        blocks: list[list[Node]] = []
        for node in self._document.root.children:
            if node.type not in (*COMMENTS, "hash_bang_line") or node.start_byte >= taken:
                break
            if blocks and line_of(node) == line_of(blocks[-1][-1]) + 1:
                blocks[-1].append(node)
            elif node.type in COMMENTS:
                blocks.append([node])
        return next(filter(None, map(first_paragraph, blocks)), "")

    def _extent(self, item: Declaration) -> tuple[int, int]:
        """Its bytes, with the comments above it and at the end of its last line."""
        above = self._document.comments_above(item.start)
        return above[0].start_byte if above else item.start, self._end(item)

    def _end(self, item: Declaration) -> int:
        rest = _REST_OF_LINE.match(self._document.source, item.end)
        return rest.end() if rest else item.end

    def _own_text(self, start: int, end: int, inner: Sequence[Declaration]) -> list[str]:
        source, kept = self._document.source, []
        for first, last in sorted(map(self._extent, inner)):
            kept.append(source[start:first])
            start = max(start, last)
        lines = b"".join([*kept, source[start:end]]).decode(errors="replace").split("\n")
        # Blank lines come and go with the definitions between them.
        return [line for line in lines if line.strip()] if inner or not start else lines


def _lines(item: Declaration) -> tuple[int, int]:
    row, column = item.nodes[-1].end_point
    return line_of(item.nodes[0]), row + bool(column)


def _import_tokens(node: Node) -> Iterator[str]:
    if items := list(descendants(node, "import_spec")):
        yield from (" ".join(code_tokens([item], (), ())) for item in items)
    elif lists := list(descendants(node, "use_list", "named_imports")):
        prefix = " ".join(code_tokens([node], (), {lists[0].id}))
        for item in parts(lists[0]):
            yield " ".join([prefix, *code_tokens([item], (), ())])
    else:
        yield " ".join(code_tokens([node], (), ()))


def _decorator(node: Node) -> str:
    written = one_line(text(node))
    return written[2:-1] if written.startswith("#[") else written.removeprefix("@")
