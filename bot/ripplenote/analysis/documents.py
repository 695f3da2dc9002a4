"""Reads parsed JSON and TOML, where any value may have the wrong type."""

from typing import Any


def table(document: object, *keys: str) -> dict[str, Any]:
    """A nested table; empty when it is absent or something else."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}
