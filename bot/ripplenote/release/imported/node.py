"""One mapping of another tool's YAML file, which remembers the keys that were never asked for."""

from collections.abc import Sequence
from typing import TypeVar

from ripplenote.errors import ConfigError
from ripplenote.text import series

T = TypeVar("T", bound=str)


class Node:
    def __init__(self, file: str, value: object, place: str = "") -> None:
        self.file = file
        self._place = place
        if value is not None and not isinstance(value, dict):
            subject = f"`{place.rstrip('.')}`" if place else "the file"
            raise ConfigError(f"{file}: {subject} must hold `key: value` lines.")
        self._values = {str(key): item for key, item in (value or {}).items() if item is not None}
        self._asked: set[str] = set()
        self._children: list[Node] = []

    def raw(self, key: str) -> object:
        self._asked.add(key)
        return self._values.get(key)

    def text(self, key: str) -> str | None:
        value = self.raw(key)
        if isinstance(value, dict | list):
            raise self.error(key, "must be text; put quotes around it")
        return None if value is None else str(value)

    def texts(self, *keys: str) -> tuple[str, ...]:
        """The values of all `keys`, each of which holds one text or a list."""
        found = []
        for key in keys:
            for item in self._items(key):
                if isinstance(item, dict | list):
                    raise self.error(key, "must be a list of texts; put quotes around each")
                found.append(str(item))
        return tuple(found)

    def choice(self, key: str, choices: Sequence[T]) -> T | None:
        if (value := self.text(key)) is None:
            return None
        for choice in choices:
            if choice == value.lower():
                return choice
        raise self.error(key, f"must be one of {', '.join(choices)}, not {value[:40]!r}")

    def flag(self, key: str) -> bool | None:
        value = self.choice(key, ("true", "false"))
        return None if value is None else value == "true"

    def number(self, key: str, default: int) -> int:
        value = self.text(key)
        try:
            return default if value is None else int(value)
        except ValueError as error:
            raise self.error(key, "must be a whole number") from error

    def child(self, key: str) -> "Node":
        return self._adopt(self.raw(key), f"{key}.")

    def children(self, key: str) -> list["Node"]:
        return [self._adopt(item, f"{key}[].") for item in self._items(key)]

    def error(self, key: str, problem: str) -> ConfigError:
        return ConfigError(f"{self.file}: `{self._place}{key}` {problem}.")

    def warnings(self) -> tuple[str, ...]:
        ignored = [f"`{key}`" for key in dict.fromkeys(self._unasked())]
        return (f"{self.file}: ignored {series(ignored)}.",) if ignored else ()

    def _unasked(self) -> list[str]:
        own = [self._place + key for key in self._values if key not in self._asked]
        return own + [key for child in self._children for key in child._unasked()]

    def _items(self, key: str) -> list[object]:
        value = self.raw(key)
        return [
            item for item in (value if isinstance(value, list) else [value]) if item is not None
        ]

    def _adopt(self, value: object, place: str) -> "Node":
        self._children.append(Node(self.file, value, self._place + place))
        return self._children[-1]
