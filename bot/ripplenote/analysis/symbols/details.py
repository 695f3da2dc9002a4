"""Says in a few words how a definition differs from its earlier self."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ripplenote.analysis.outline import VARIADIC, Definition, Parameter


def describe_edit(old: Definition, new: Definition) -> tuple[str, ...]:
    details = []
    if old.kind != new.kind:
        details.append(f"now a {new.kind}")
    if old.is_async != new.is_async:
        details.append("now async" if new.is_async else "no longer async")
    if old.parameters is not None and new.parameters is not None:
        details += _parameter_details(old.parameters, new.parameters)
    details += _differences(
        "base class" if new.kind == "class" else "supertype", old.bases, new.bases
    )
    details += _differences("attribute", old.fields, new.fields)
    decorators = ([f"@{item.partition('(')[0]}" for item in side.decorators] for side in (old, new))
    details += _differences("decorator", *decorators)
    return tuple(details)


def is_rename(was: Parameter, now: Parameter) -> bool:
    """For two parameters at one position. Options come and go, so their names must be alike."""
    if was.default is None or now.default is None:
        return True
    first, second = (item.name.lower().strip("_") for item in (was, now))
    shares_a_word = set(first.split("_")) & set(second.split("_"))
    return bool(shares_a_word) or SequenceMatcher(None, first, second).ratio() > 0.6


def _parameter_details(old: Sequence[Parameter], new: Sequence[Parameter]) -> Iterator[str]:
    before, after = ({item.label: item for item in side} for side in (old, new))
    renamed = {
        now.label: was.label
        for was, now in zip(old, new, strict=False)
        if was.label not in after and now.label not in before and was.kind == now.kind
        if was.default == now.default and is_rename(was, now)
    }
    for name, now in after.items():
        was = before.get(name)
        if name in renamed:
            yield f"parameter `{renamed[name]}` renamed to `{name}`"
        elif was is None:
            required = now.default is None and now.kind not in VARIADIC
            yield f"new {'required ' * required}parameter `{name}`"
        elif was.default is None and now.default is not None:
            yield f"`{name}` now optional"
        elif was.default is not None and now.default is None:
            yield f"`{name}` now required"
        elif was.default != now.default:
            yield f"`{name}` now defaults to `{now.default}`"
        elif was.kind != now.kind and now.kind != "either":
            yield f"`{name}` now {now.kind}-only"
    for name in before:
        if name not in after and name not in renamed.values():
            yield f"parameter `{name}` removed"


def _differences(noun: str, old: Sequence[str], new: Sequence[str]) -> list[str]:
    added = [f"new {noun} `{item}`" for item in new if item not in old]
    return added + [f"{noun} `{item}` removed" for item in old if item not in new]
