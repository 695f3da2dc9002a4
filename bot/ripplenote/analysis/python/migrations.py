"""The schema changes in a Django or Alembic migration."""

import ast
from collections.abc import Iterator

from ripplenote.analysis.operations.schema import word
from ripplenote.analysis.operations.sql import sql_operations
from ripplenote.analysis.python.parsing import (
    Function,
    argument,
    assigned_names,
    last_name,
    parse,
    statements,
    string_of,
)

# Each call's operation, and the position and keyword of the names in its wording.
_Arguments = tuple[tuple[int | None, str], ...]
_MODEL: _Arguments = ((0, "model_name"),)
_FIELD: _Arguments = (*_MODEL, (1, "name"))
_TABLE: _Arguments = ((0, "table_name"),)
_INDEXED: _Arguments = ((1, "table_name"),)
_CALLS: dict[str, tuple[str, _Arguments]] = {
    "CreateModel": ("create table", ((0, "name"),)),
    "DeleteModel": ("drop table", ((0, "name"),)),
    "RenameModel": ("rename table", ((0, "old_name"), (1, "new_name"))),
    "AddField": ("add column", _FIELD),
    "RemoveField": ("drop column", _FIELD),
    "AlterField": ("alter column", _FIELD),
    "RenameField": ("rename column", (*_MODEL, (1, "old_name"), (2, "new_name"))),
    "AddIndex": ("add index", _MODEL),
    "AddIndexConcurrently": ("add index", _MODEL),
    "RemoveIndex": ("drop index", ()),
    "AddConstraint": ("add constraint", _MODEL),
    "RemoveConstraint": ("drop constraint", _MODEL),
    "RunPython": ("run code", ()),
    "create_table": ("create table", _TABLE),
    "drop_table": ("drop table", _TABLE),
    "rename_table": ("rename table", ((0, "old_table_name"), (1, "new_table_name"))),
    "add_column": ("add column", (*_TABLE, (1, "column"))),
    "drop_column": ("drop column", (*_TABLE, (1, "column_name"))),
    "alter_column": ("alter column", (*_TABLE, (1, "column_name"), (None, "new_column_name"))),
    "create_index": ("add index", _INDEXED),
    "drop_index": ("drop index", ()),
    "create_foreign_key": ("add constraint", ((1, "source_table"),)),
    "create_unique_constraint": ("add constraint", _INDEXED),
    "create_check_constraint": ("add constraint", _INDEXED),
    "drop_constraint": ("drop constraint", _INDEXED),
}


def migration_operations(source: bytes) -> list[str] | None:
    """None when `source` is no migration."""
    try:
        module = parse(source)
    except SyntaxError:
        return None
    for node in module.body:
        if isinstance(node, ast.ClassDef) and node.name == "Migration":
            lists = (vars(s).get("value") for s in node.body if "operations" in assigned_names(s))
            calls = (item for value in lists for item in getattr(value, "elts", ()))
            return [text for call in calls for text in _describe(call, None) if text]
        if isinstance(node, Function) and node.name == "upgrade":
            return [text for text in _upgrade(node) if text]
    return None


def _upgrade(function: Function) -> Iterator[str | None]:
    batches: dict[ast.AST, ast.expr] = {}  # The table of each statement in `batch_alter_table`.
    for node in statements(function.body):
        for item in node.items if isinstance(node, ast.With) else ():
            call = item.context_expr
            if isinstance(call, ast.Call) and (table := argument(call, 0, "table_name")):
                batches |= dict.fromkeys(statements([node]), table)
        if isinstance(node, ast.Expr):
            yield from _describe(node.value, batches.get(node))


def _describe(call: ast.expr, table: ast.expr | None) -> Iterator[str | None]:
    name = last_name(call)
    if not isinstance(call, ast.Call):
        return
    if name in ("RunSQL", "execute"):
        script = _text(argument(call, 0, "sql", "sqltext")) or ""
        found = sql_operations(script)
        yield from found
        if not found:
            yield word("run sql")
    elif name in _CALLS:
        operation, places = _CALLS[name]
        if table and places:  # In a batch, the table is left out of the arguments.
            index = places[0][0] or 0
            call = ast.Call(
                call.func, [*call.args[:index], table, *call.args[index:]], call.keywords
            )
        names = [_text(argument(call, position, keyword)) for position, keyword in places]
        is_rename = name == "alter_column" and names[2]
        yield word("rename column" if is_rename else operation, *names)


def _text(node: ast.expr | None) -> str | None:
    """A string, or the one that `sa.Column("name", ...)` or `text("...")` starts with."""
    return string_of(argument(node, 0, "name") if isinstance(node, ast.Call) else node)
