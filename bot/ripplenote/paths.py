"""Paths as git spells them: from the root, with forward slashes."""


def folder_prefix(path: str) -> str:
    """`a/` for `a/b` and for `a/b/`; empty at the root."""
    return path[: path.rstrip("/").rfind("/") + 1]
