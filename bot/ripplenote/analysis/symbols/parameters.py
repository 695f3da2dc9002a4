"""Compares two lists of parameters. Each language then says which differences break a call."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import VARIADIC, Parameter

POSITIONAL = ("positional", "either")


class Altered(NamedTuple):
    """For a parameter that came or went, `was` and `now` are the same."""

    difference: Difference
    was: Parameter
    now: Parameter


def compare_parameters(
    old: Sequence[Parameter], new: Sequence[Parameter], *, by_position: bool = False
) -> list[Altered]:
    """Those of `new` in order, then those that went. `by_position` where calls name none."""
    origins = _origins(old, new, by_position)
    is_lone = sum(old[before].name != new[at].name for at, before in origins.items()) == 1
    found = []
    for at, now in enumerate(new):
        if at in origins:
            was = old[origins[at]]
            differences = _differences(was, now, origins[at], at, is_lone=is_lone)
            found += [Altered(each, was, now) for each in differences]
        else:
            is_required = now.default is None and now.kind not in VARIADIC
            kind = Kind.REQUIRED_ADDED if is_required else Kind.OPTIONAL_ADDED
            found.append(Altered(Difference(kind, now.label), now, now))
    for at, was in enumerate(old):
        if at not in origins.values():
            kind = Kind.CATCH_ALL_REMOVED if was.kind in VARIADIC else Kind.PARAMETER_REMOVED
            found.append(Altered(Difference(kind, was.label), was, was))
    return found


def was_caught(added: Parameter, old: Sequence[Parameter], new: Sequence[Parameter]) -> bool:
    """Whether a new parameter likely spells out what `*args` or `**kwargs` took before."""
    had, has = ({item.kind for item in side if item.kind in VARIADIC} for side in (old, new))
    catch_all = "keywords" if added.kind == "keyword" else "rest"
    return catch_all in had and (len(had) == 2 or catch_all not in has)


def _origins(
    old: Sequence[Parameter], new: Sequence[Parameter], by_position: bool
) -> dict[int, int]:
    """The old place of each new parameter that has one: by its name, or else by its position."""
    before, after = ([VARIADIC.get(item.kind, item.name) for item in side] for side in (old, new))
    origins = {at: before.index(key) for at, key in enumerate(after) if key in before}
    matched = len(set(origins.values()))  # Fewer than `origins` where several are unnamed.
    names_tell = len(old) != len(new) and matched == min(len(old), len(new))
    if matched < len(origins) or (by_position and not names_tell):
        origins = {}
    for at, (was, now) in enumerate(zip(old, new, strict=False)):
        is_in_place = {was.kind, now.kind} <= set(POSITIONAL) or was.kind == now.kind == "rest"
        if is_in_place and at not in origins and at not in origins.values():
            origins[at] = at
    return origins


def _differences(
    was: Parameter, now: Parameter, before: int, after: int, *, is_lone: bool
) -> Iterator[Difference]:
    """`is_lone` where just one of the parameters has another name."""
    if was.kind in POSITIONAL and now.kind in POSITIONAL and before != after:
        yield Difference(Kind.POSITION, was.name, str(before + 1), str(after + 1))
    if was.annotation != now.annotation and was.kind == now.kind:
        yield Difference(Kind.PARAMETER_TYPE, now.name, was.annotation, now.annotation)
    is_same = True
    if was.name != now.name and was.kind not in VARIADIC:
        # Options come and go, and lists are rewritten, so there only a like name is a rename.
        is_same = (is_lone and was.default is now.default is None) or _are_alike(was.name, now.name)
        kind = Kind.PARAMETER_RENAMED if is_same else Kind.PARAMETER_REPLACED
        yield Difference(kind, was.name, new=now.name)
    if was.kind != now.kind and now.kind != "either":
        kind = Kind.KEYWORD_ONLY if now.kind == "keyword" else Kind.POSITIONAL_ONLY
        yield Difference(kind, now.name)
    if was.default is None or now.default is None:
        if was.default != now.default:
            yield Difference(
                Kind.NOW_REQUIRED if now.default is None else Kind.NOW_OPTIONAL, now.name
            )
    elif was.default != now.default and (is_same or was.kind == "positional"):
        yield Difference(Kind.DEFAULT, now.name, was.default, now.default)


def _are_alike(one: str, other: str) -> bool:
    first, second = (name.lower().strip("_") for name in (one, other))
    shares_a_word = set(first.split("_")) & set(second.split("_"))
    return bool(shares_a_word) or SequenceMatcher(None, first, second).ratio() > 0.6
