"""Declares settings as plain dataclasses, so that a run with no file never imports pydantic."""

from dataclasses import field
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")


class Section:
    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "coerce_numbers_to_str": True,
    }


def setting(default: T, description: str, **limits: float) -> T:
    """A key with its default and its line in the reference. `limits` are `ge`, `gt` and `le`."""
    return field(default=default, metadata={"description": description, **limits})
