"""The schema changes in a SQL script."""

import re
from collections.abc import Iterator

from ripplenote.analysis.operations.schema import word

_NAME = r"([\w.]+)"
_IF = r"(?:if (?:not )?exists )?"
_DOWN = re.compile(
    r"^--\s*(\+goose down|\+migrate down|migrate:down)", re.IGNORECASE | re.MULTILINE
)
_INERT = re.compile(r"--[^\n]*|/\*.*?(?:\*/|\Z)|'[^']*'|\$\$.*?(?:\$\$|\Z)", re.DOTALL)
_STATEMENTS = {
    "create table": rf"create (?:unlogged )?table {_IF}{_NAME}",
    "drop table": rf"drop table {_IF}{_NAME}",
    "rename table": rf"rename table {_NAME} to {_NAME}",
    "add index": rf"create (?:unique )?index .*?\bon (?:only )?{_NAME}",
    "drop index": r"drop index\b",
    "change rows": rf"(?:insert into|update|delete from|truncate(?: table)?) {_NAME}",
}
_ALTER = re.compile(rf"alter table {_IF}(?:only )?{_NAME} (.*)", re.IGNORECASE)
_CLAUSES = {
    "add constraint": r"add (?:constraint|primary key|foreign key|unique|check)\b",
    "add index": r"add (?:index|key)\b",
    "drop constraint": r"drop (?:constraint|primary key|foreign key)\b",
    "drop index": r"drop (?:index|key)\b",
    "add column": rf"add (?:column )?{_IF}{_NAME}",
    "drop column": rf"drop (?:column )?{_IF}{_NAME}",
    "rename table": rf"rename to {_NAME}",
    "rename column": rf"rename (?:column )?{_NAME} to {_NAME}",
    "alter column": rf"(?:alter|modify|change) (?:column )?{_NAME}",
}


def sql_operations(script: str) -> list[str]:
    """In order, leaving out the part that undoes the migration."""
    text = re.sub(r'["`\[\]]', "", _INERT.sub(" ", _DOWN.split(script)[0]))
    statements = (" ".join(statement.split()) for statement in text.split(";"))
    return [found for statement in statements for found in _read(statement) if found]


def _read(statement: str) -> Iterator[str | None]:
    if altered := _ALTER.match(statement):
        for clause in altered[2].split(","):
            yield _first(_CLAUSES, clause.strip(), altered[1])
    else:
        yield _first(_STATEMENTS, statement)


def _first(rules: dict[str, str], text: str, *known: str) -> str | None:
    for operation, pattern in rules.items():
        if match := re.match(pattern, text, re.IGNORECASE):
            return word(operation, *known, *match.groups())
    return None
