"""JSON, compressed and spelled so that it can hide in an HTML comment."""

import base64
import json
import zlib
from typing import Any

_MAX_UNPACKED = 500_000


def pack(values: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(values).encode())).decode()


def unpack(packed: str) -> dict[str, Any]:
    """Empty when it is damaged, as it can be: people with write access can edit it."""
    try:
        data = base64.b64decode(packed, validate=True)
        values = json.loads(zlib.decompressobj().decompress(data, _MAX_UNPACKED))
    except (ValueError, RecursionError, zlib.error):
        return {}
    return values if isinstance(values, dict) else {}
