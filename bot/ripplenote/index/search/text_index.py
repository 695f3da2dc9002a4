"""The FTS5 index. It follows whichever tree was last searched, changing only the rows that differ.

Holding one tree keeps word statistics, and so rankings, independent of earlier searches.
"""

import hashlib
import json
import math
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ripplenote.cache import Database, Unavailable
from ripplenote.git.tree import Tree
from ripplenote.index import rules
from ripplenote.index.descriptions import Catalogue, describer_for
from ripplenote.index.files import TextFile, read_text_files
from ripplenote.index.privacy import IGNORE_FILES
from ripplenote.index.search.terms import match_expression, split_identifiers, with_whole_names
from ripplenote.index.sketch import Sketch, sketch
from ripplenote.workspace import Workspace

T = TypeVar("T")

VERSION = 1
_BODY_CHARACTERS = 300_000
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS state (stamp TEXT)",
    "CREATE TABLE IF NOT EXISTS files"
    " (id INTEGER PRIMARY KEY, identity TEXT, path BLOB, description TEXT, weight REAL)",
    "CREATE VIRTUAL TABLE IF NOT EXISTS words"
    " USING fts5(path, names, description, body, tokenize = 'porter unicode61')",
)
_RANK = """
    SELECT files.path, -bm25(words, 8, 4, 2, 1) * weight AS score, files.description
    FROM words JOIN files ON files.id = words.rowid
    WHERE words MATCH ? AND weight > 0 ORDER BY score DESC, files.path LIMIT ?
"""
# A feature's words recur in its tests, manual and changelog; the code is what people look for.
_ROLE_WEIGHTS = {"source": 1.0, "build": 0.75, "ci": 0.75, "config": 0.75, "script": 0.75}
_OTHER_WEIGHT = 0.6
_REPEATING_ROLES = ("changelog", "translation", "vendored", "generated")


@dataclass(frozen=True, slots=True)
class Hit:
    path: str
    score: float
    description: str


def role_weight(role: str) -> float:
    return _ROLE_WEIGHTS.get(role, _OTHER_WEIGHT / 2 if role in _REPEATING_ROLES else _OTHER_WEIGHT)


class TextIndex:
    def __init__(self, workspace: Workspace, tree: Tree) -> None:
        self._workspace = workspace
        self._tree = tree
        cache = workspace.cache
        self._database = Database(cache.folder / "search.sqlite", _SCHEMA, cache.warn)

    def update(self) -> None:
        self._read(lambda _: None)

    def rank(self, query: str, limit: int) -> list[Hit]:
        if not (expression := match_expression(query)):
            return []
        return self._hits(_RANK, expression, min(limit, 2**31))

    def files(self) -> list[Hit]:
        """Every file, with its weight as the score."""
        return self._hits("SELECT path, weight, description FROM files WHERE weight > 0")

    def _hits(self, query: str, *values: object) -> list[Hit]:
        rows = self._read(lambda db: db.execute(query, values).fetchall())
        return [Hit(path.decode(errors="surrogateescape"), *rest) for path, *rest in rows]

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        stamp = self._stamp()

        def work(db: sqlite3.Connection) -> T:
            # One transaction, so that another process cannot swap the tree before the read.
            db.execute("BEGIN")
            if db.execute("SELECT stamp FROM state").fetchone() != (stamp,):
                db.execute("ROLLBACK")
                db.execute("BEGIN IMMEDIATE")
                self._follow_tree(db)
                db.execute("DELETE FROM state")
                db.execute("INSERT INTO state VALUES (?)", (stamp,))
            return read(db)

        try:
            return self._database.run(work)
        except Unavailable:
            self._database = Database(None, _SCHEMA, self._workspace.cache.warn)
            return self._database.run(work)

    def _stamp(self) -> str:
        workspace, describer = self._workspace, describer_for(self._workspace)
        settings = workspace.settings
        return _digest(
            self._variant(),
            self._tree.rev,
            settings.include,
            settings.exclude,
            [repr(workspace.read(name)) for name in (*IGNORE_FILES, ".gitattributes")],
            describer and (describer.key(""), workspace.cache.descriptions.revision()),
        )

    def _variant(self) -> str:
        settings = self._workspace.settings.index
        return f"{VERSION}:{rules.VERSION}:{settings.mode}:{settings.strip_comments}"

    def _follow_tree(self, db: sqlite3.Connection) -> None:
        catalogue, variant = Catalogue(self._workspace, self._tree, None), self._variant()
        by_model, blobs, role = catalogue.by_model(), self._tree.blobs, catalogue.privacy.role
        wanted = {
            _digest(variant, path, blobs[path], role(path), by_model.get(path)): path
            for path in catalogue.paths
        }
        present = dict(db.execute("SELECT identity, id FROM files"))
        stale = [(row,) for identity, row in present.items() if identity not in wanted]
        db.executemany("DELETE FROM words WHERE rowid = ?", stale)
        db.executemany("DELETE FROM files WHERE id = ?", stale)
        new = {path: identity for identity, path in wanted.items() if identity not in present}
        for file in read_text_files(catalogue.privacy, list(new)):
            weight = role_weight(role(file.path)) * _size_weight(len(file.text))
            self._insert(db, new.pop(file.path), file, by_model.get(file.path), weight)
        # What is left is binary. A row of no weight saves reading it again.
        db.executemany("INSERT INTO files (identity, weight) VALUES (?, 0)", zip(new.values()))

    def _insert(
        self, db: sqlite3.Connection, identity: str, file: TextFile, text: str | None, weight: float
    ) -> None:
        mode = self._workspace.settings.index.mode
        outline = sketch(file.path, file.text) if file.text else Sketch()
        description = "" if mode == "none" else text or rules.describe_by_rules(file, mode, outline)
        row = db.execute(
            "INSERT INTO files VALUES (NULL, ?, ?, ?, ?)",
            (identity, file.path.encode(errors="surrogateescape"), description, weight),
        ).lastrowid
        names = map(with_whole_names, (file.path, " ".join(outline.names)))
        prose = map(split_identifiers, (description, file.text[:_BODY_CHARACTERS]))
        db.execute(
            "INSERT INTO words (rowid, path, names, description, body) VALUES (?, ?, ?, ?, ?)",
            (row, *names, *prose),
        )


def _size_weight(characters: int) -> float:
    """BM25 favours short files, but a long one holds more of what there is to find."""
    return 1 + math.log10(1 + min(characters, _BODY_CHARACTERS) / 1000) / 5


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
