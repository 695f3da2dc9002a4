"""Finds credentials in text and replaces them. Line numbers stay as they are."""

from collections.abc import Iterable

from ripplenote.secrets.values import MARK

__all__ = ["MARK", "redact"]

_SHORTEST_KNOWN = 8  # Shorter values, such as the `x` that a local server takes, are just words.


def redact(text: str, known: Iterable[str] = ()) -> str:
    """`known` holds values that are secret whatever they look like."""
    from ripplenote.secrets.calls import in_calls
    from ripplenote.secrets.commands import in_commands
    from ripplenote.secrets.named import beside_names
    from ripplenote.secrets.shapes import blank_shapes

    for secret in sorted(known, key=len, reverse=True):
        if len(secret) >= _SHORTEST_KNOWN:
            text = text.replace(secret, MARK + "\n" * secret.count("\n"))
    text = blank_shapes(text)
    pieces, done = [], 0
    for start, end in sorted({*beside_names(text), *in_commands(text), *in_calls(text)}):
        if start >= done:
            pieces += [text[done:start], MARK]
        done = max(done, end)
    return "".join(pieces) + text[done:]
