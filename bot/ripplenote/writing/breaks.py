"""Words one break of the public API that several names share."""

from collections.abc import Sequence

from ripplenote.text import series

_PLURAL = {"was": "were", "is": "are", "has": "have", "takes": "take"}


def said_of(names: Sequence[str], reason: str, limit: int | None = None) -> str:
    """`a was removed`, or `a and b were removed`. `reason` is worded for one name."""
    if len(names) == 1:
        return f"{names[0]} {reason}"
    verb, _, rest = reason.partition(" ")
    if verb in _PLURAL and _PLURAL.keys().isdisjoint(rest.partition(".")[0].split()):
        return f"{series(names, limit)} {_PLURAL[verb]} {rest}"
    return f"Each of {series(names, limit)} {reason}"
