"""Reads a YAML file into dataclasses, and says where and why when it cannot."""

import dataclasses
import difflib
import types
from collections.abc import Hashable, Sequence
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import yaml

from ripplenote.errors import ConfigError
from ripplenote.text import decode, is_binary

T = TypeVar("T")
Location = tuple[str | int, ...]

# Aliases let a few lines stand for billions of values.
_MAX_VALUES = 100_000
_ENVIRONMENT_ONLY = ("key", "url", "endpoint", "token")
_TYPED_SPACES = str.maketrans({"\u00a0": " ", "\u200b": None, "\ufeff": None})


class _WrongSetting(Exception):
    def __init__(self, location: Location, problem: str) -> None:
        self.location = location
        self.problem = problem


def parse_yaml(path: str, data: bytes) -> object:
    """The file's value; None when it is empty."""
    return _load(path, data)[1]


def read_validated(shape: type[T], path: str, data: bytes) -> T:
    from pydantic import TypeAdapter, ValidationError

    root, value = _load(path, data)
    try:
        _refuse_repeated_keys(path, root)
        return TypeAdapter(shape).validate_python(_fit(shape, value, ()))
    except _WrongSetting as error:
        location, problem = error.location, error.problem
    except ValidationError as error:
        first = error.errors()[0]
        location = first["loc"]
        problem = _explain(location, first["type"], first["msg"], first["input"])
    raise ConfigError(f"{path}, line {_line_of(root, location)}: {problem}")


def _load(path: str, data: bytes) -> tuple[yaml.Node | None, object]:
    if is_binary(data):
        raise ConfigError(f"{path} is not a text file; save it as UTF-8.")
    text = decode(data).translate(_TYPED_SPACES)
    try:
        loader = yaml.SafeLoader(text)
        root = loader.get_single_node()
        if root is None:
            return None, None
        _refuse_expansion(path, root)
        # Constructing flattens `<<` merges in place, so keep an untouched tree for line numbers.
        return yaml.compose(text, yaml.SafeLoader), loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        where = f", line {mark.line + 1}" if mark else ""
        raise ConfigError(f"{path}{where}: {_syntax_advice(error)}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        reason = str(error).partition("\n")[0]
        raise ConfigError(f"{path} is not valid YAML ({reason}); mend that value.") from error


def _syntax_advice(error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or "unreadable"
    if "'\\t'" in problem:
        return "YAML does not allow tabs; indent with spaces."
    if "alias" in f"{error.context} {problem}" or "tag" in f"{error.context} {problem}":
        return "a value that starts with `*` or `!` needs quotes around it."
    return f"not valid YAML ({problem}); check the indentation, brackets and quotes there."


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [child for pair in node.value for child in pair]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []


def _refuse_expansion(path: str, root: yaml.Node) -> None:
    pending = [root]
    for _ in range(_MAX_VALUES):
        if not pending:
            return
        pending += _children(pending.pop())
    raise ConfigError(f"{path} holds over {_MAX_VALUES:,} values; remove its nested aliases.")


def _refuse_repeated_keys(path: str, node: yaml.Node | None) -> None:
    """YAML keeps the last of two equal keys, which would drop settings without a word."""
    if node is None:
        return
    if isinstance(node, yaml.MappingNode):
        seen: set[Hashable] = set()
        for key, _ in node.value:
            if key.value in seen:
                line = key.start_mark.line + 1
                raise ConfigError(f"{path}, line {line}: `{key.value}` is set twice; keep one.")
            seen.add(key.value)
    for child in _children(node):
        _refuse_repeated_keys(path, child)


def _fit(shape: Any, value: object, location: Location) -> object:
    """Accept the looser forms that people type, and catch unknown keys."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin in (Union, types.UnionType):
        options = [option for option in arguments if option is not type(None)]
        return (
            _fit(options[0], value, location) if len(options) == 1 and value is not None else value
        )
    if isinstance(shape, type) and dataclasses.is_dataclass(shape):
        return _fit_section(shape, {} if value is None else value, location)
    if origin in (tuple, list):
        items = value if isinstance(value, list) else [value]
        return [_fit(arguments[0], item, (*location, at)) for at, item in enumerate(items)]
    if origin is dict and isinstance(value, dict):
        return {key: _fit(arguments[1], item, (*location, key)) for key, item in value.items()}
    if origin is Literal:
        return _fit_choice(arguments, value)
    return value


def _fit_choice(choices: Sequence[object], value: object) -> object:
    # YAML reads a bare `off` or `on` as a boolean.
    typed = {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value).lower()
    return typed if value not in choices and typed in choices else value


def _fit_section(shape: type, value: object, location: Location) -> dict[str, object]:
    hints = get_type_hints(shape)
    keys = [field.name for field in dataclasses.fields(shape)]
    if not isinstance(value, dict):
        subject = f"`{_dotted(location)}`" if location else "the file"
        raise _WrongSetting(
            location, f"{subject} must hold `key: value` lines, such as `{keys[-1]}: …`."
        )
    for key in value:
        if key not in keys:
            raise _WrongSetting((*location, key), _unknown_key(shape, str(key), location))
    # A key left with no value keeps its default.
    given = {key: item for key, item in value.items() if item is not None}
    return {key: _fit(hints[key], item, (*location, key)) for key, item in given.items()}


def _unknown_key(shape: type, key: str, location: Location) -> str:
    problem = f"unknown key `{_dotted((*location, key))}`"
    wanted = key.lower().replace("-", "_")
    if wanted.endswith(_ENVIRONMENT_ONLY):
        return f"{problem}; endpoints and keys are set in the environment, never in a file."

    def closeness(path: Location) -> float:
        likeness = difflib.SequenceMatcher(None, wanted, str(path[-1])).ratio()
        return max(likeness - 0.25 * (len(path) > 1), float(wanted == _dotted(path)))

    nearest = max(_key_paths(shape), key=closeness)
    return f"{problem}; the nearest valid key is `{_dotted((*location, *nearest))}`."


def _key_paths(shape: type) -> list[Location]:
    hints = get_type_hints(shape)
    paths: list[Location] = []
    for field in dataclasses.fields(shape):
        paths.append((field.name,))
        if isinstance(inner := hints[field.name], type) and dataclasses.is_dataclass(inner):
            paths += [(field.name, *path) for path in _key_paths(inner)]
    return paths


def _explain(location: Location, kind: str, message: str, given: object) -> str:
    key = f"`{_dotted(location)}`"
    if kind == "missing":
        return f"{key} is missing; add it."
    if not message.startswith("Input should"):
        return f"{key}: {message.removeprefix('Value error, ').rstrip('.')}."
    wanted = message.removeprefix("Input ").partition(", unable")[0].replace("a valid ", "a ")
    wanted = wanted.replace("a boolean", "true or false").replace("a integer", "a whole number")
    return f"{key} {wanted}, not {str(given)[:60]!r}."


def _dotted(location: Location) -> str:
    return "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in location).lstrip(".")


def _line_of(node: yaml.Node | None, location: Location) -> int:
    line = node.start_mark.line if node else 0
    for part in location:
        if isinstance(node, yaml.MappingNode):
            pair = next((pair for pair in node.value if pair[0].value == str(part)), None)
            if pair is None:
                break
            line, node = pair[0].start_mark.line, pair[1]
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line if node else line
    return line + 1
