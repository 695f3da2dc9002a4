"""Which changes to a list of parameters fail a Python call that fitted it."""

from collections.abc import Callable, Sequence

from ripplenote.analysis.difference import PARAMETER_ADDED, Difference, Kind
from ripplenote.analysis.outline import VARIADIC, Parameter
from ripplenote.analysis.symbols.parameters import Altered, Texts, compare_parameters, was_caught

_SHIFT_OTHERS = (Kind.PARAMETER_REMOVED, Kind.CATCH_ALL_REMOVED, Kind.REQUIRED_ADDED)


def parameter_breaks(
    old: Sequence[Parameter],
    new: Sequence[Parameter],
    texts: Texts,
    same_default: Callable[[Difference], bool],
) -> list[Difference]:
    altered = compare_parameters(old, new, texts)
    had, has = ({item.kind for item in side if item.kind in VARIADIC} for side in (old, new))

    def breaks(difference: Difference, was: Parameter, now: Parameter) -> bool:
        is_private = was.name.startswith("_")
        by_name = was.kind != "positional" and not is_private
        match difference.kind:
            case Kind.PARAMETER_REMOVED:
                by_keyword = was.kind == "positional" or "keywords" in has
                by_position = was.kind == "keyword" or "rest" in has
                return not (by_keyword and by_position) and not (is_private and was.default)
            case Kind.CATCH_ALL_REMOVED:
                # One that gives way to named parameters usually spells out what it accepted.
                return not any(map(_is_new_and_named, altered))
            case Kind.REQUIRED_ADDED:
                return not was_caught(now, old, new)
            case Kind.POSITION:
                return not is_private
            case Kind.PARAMETER_RENAMED | Kind.PARAMETER_REPLACED:
                return by_name and not ("keywords" in has and now.default is not None)
            case Kind.POSITIONAL_ONLY:
                return by_name and was.name == now.name and "keywords" not in has
            case Kind.KEYWORD_ONLY:
                # A new `*args` before them is how positions are deprecated.
                return "rest" not in has - had
            case Kind.DEFAULT:
                return not same_default(difference)
        return difference.kind is Kind.NOW_REQUIRED

    found = [each.difference for each in altered if breaks(*each)]
    # A parameter that goes, or arrives as required, shifts the others: one finding says it all.
    causes = [each for kind in _SHIFT_OTHERS for each in found if each.kind is kind]
    moves = [each for each in found if each.kind is Kind.POSITION]
    first_move = sorted(moves, key=lambda each: int(each.old))[:1]
    return (causes or first_move) + [each for each in found if each not in causes + moves]


def _is_new_and_named(altered: Altered) -> bool:
    is_new = altered.difference.kind in PARAMETER_ADDED
    return is_new and altered.now.kind not in VARIADIC
