"""Phrases that the warnings of analysis share."""

from collections.abc import Iterable

from ripplenote.text import series


def some_names(names: Iterable[str]) -> str:
    """The first few paths or symbols, as code."""
    return series([f"`{name}`" for name in names], limit=3)
