"""Compares two lists of parameters. Each language then says which differences break a call."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ripplenote.analysis.difference import Difference, Kind
from ripplenote.analysis.outline import VARIADIC, Parameter
from ripplenote.analysis.symbols.renaming import is_renamed_parameter

POSITIONAL = ("positional", "either")
# Reads the function on both sides, each from its name on. Few comparisons need that.
Texts = Callable[[], tuple[str, str]]


class Altered(NamedTuple):
    """For a parameter that came or went, `was` and `now` are the same."""

    difference: Difference
    was: Parameter
    now: Parameter


def compare_parameters(
    old: Sequence[Parameter],
    new: Sequence[Parameter],
    texts: Texts = lambda: ("", ""),
    *,
    by_position: bool = False,
) -> list[Altered]:
    """Those of `new` in order, then those that went. `by_position` where calls name none."""
    origins = _origins(old, new, by_position)
    found = []
    for at, now in enumerate(new):
        if at in origins:
            was = old[origins[at]]
            differences = _differences(was, now, origins[at], at, texts)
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
    was: Parameter, now: Parameter, before: int, after: int, texts: Texts
) -> Iterator[Difference]:
    if was.kind in POSITIONAL and now.kind in POSITIONAL and before != after:
        yield Difference(Kind.POSITION, was.name, str(before + 1), str(after + 1))
    if was.annotation != now.annotation and was.kind == now.kind:
        yield Difference(Kind.PARAMETER_TYPE, now.name, was.annotation, now.annotation)
    is_same = True
    if was.name != now.name and was.kind not in VARIADIC:
        is_same = is_renamed_parameter(was.name, now.name, *texts())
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
