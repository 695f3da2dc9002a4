"""Asks for a pydantic class as a strict JSON Schema, and reads the reply as one."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ripplenote.llm.errors import BadReply
from ripplenote.llm.replies import Message, Reply

Shape = TypeVar("Shape", bound=BaseModel)

# Strict mode refuses defaults, and llama.cpp meets `maxLength` by stopping in mid-sentence.
_LEFT_OUT = ("default", "title", "maxLength", "minLength")
_MOST_OPENINGS = 20


def response_schema(shape: type[BaseModel]) -> Message:
    loose = shape.model_json_schema()
    schema = _tighten(loose, loose.pop("$defs", {}))
    has_open_mapping = re.search(r'"additionalProperties": (true|\{)', json.dumps(schema))
    name = re.sub(r"\W", "_", shape.__name__)[:64]
    return {"name": name, "strict": not has_open_mapping, "schema": schema}


def _tighten(node: Any, definitions: Message) -> Any:
    """References are written out, as not every server follows them. No shape may hold itself."""
    if isinstance(node, list):
        return [_tighten(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _tighten(definitions[node["$ref"].rpartition("/")[2]], definitions)
    tight = {
        key: {name: _tighten(part, definitions) for name, part in value.items()}
        if key == "properties"
        else _tighten(value, definitions)
        for key, value in node.items()
        if key not in _LEFT_OUT
    }
    if "properties" in tight:
        tight |= {"required": list(tight["properties"]), "additionalProperties": False}
    return tight


def parse(reply: Reply, shape: type[Shape]) -> Shape:
    """Fences and chatter around the object are forgiven."""
    problem = "it was cut off" if reply.cut_off else "it was not JSON"
    if (found := _first_object(reply)) is not None:
        try:
            return shape.model_validate_json(found)
        except ValidationError as error:
            # The reply's own words stay out, since this message can be published.
            first = error.errors()[0]
            field = next((p for p in first["loc"][:1] if p in shape.model_fields), None)
            problem = f"{f'`{field}`' if field else 'the object'}: {first['msg']}"
    raise BadReply(f"The model's reply did not have the form that was asked for ({problem}).")


def _first_object(reply: Reply) -> str | None:
    # Inside a reply that was cut off, a later brace opens only a part of the object.
    openings = [found.start() for found in re.finditer(r"\{", reply.text)]
    for start in openings[: 1 if reply.cut_off else _MOST_OPENINGS]:
        try:
            return json.dumps(json.JSONDecoder(strict=False).raw_decode(reply.text, start)[0])
        except (ValueError, RecursionError):
            continue
    return None
