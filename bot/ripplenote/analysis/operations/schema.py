"""One wording for schema changes, whichever tool makes them."""

_WORDING = {
    "create table": "creates the table `{0}`",
    "drop table": "drops the table `{0}`",
    "rename table": "renames the table `{0}` to `{1}`",
    "add column": "adds the column `{0}.{1}`",
    "drop column": "drops the column `{0}.{1}`",
    "alter column": "alters the column `{0}.{1}`",
    "rename column": "renames the column `{0}.{1}` to `{2}`",
    "add index": "adds an index on `{0}`",
    "drop index": "drops an index",
    "add constraint": "adds a constraint on `{0}`",
    "drop constraint": "drops a constraint on `{0}`",
    "change rows": "changes rows of `{0}`",
    "run code": "runs code on the data",
    "run sql": "runs SQL",
}


def word(operation: str, *names: str | None) -> str | None:
    """None when a name that the wording needs is only known at run time."""
    template = _WORDING[operation]
    needed = template.count("{")
    return template.format(*names) if len(names) >= needed and all(names[:needed]) else None
