"""Contracts as whole sentences, with those that changed alike said together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ripplenote.analysis.contracts.http.aspects import RouteAspect
from ripplenote.analysis.contracts.values import Aspect, Contract, Detail
from ripplenote.markup.markdown import code
from ripplenote.writing.contracts.words import MOST_ERRORS, detail
from ripplenote.writing.wording import clip, listing

_NEW = {"route": "New routes:", "setting": "New settings:", "option": "New on the command line:"}
_MOST_NAMES = 5
_MOST_DEPRECATIONS = 4  # With more, their messages repeat each other.
_QUOTES = (Aspect.RAISES, Aspect.REPLACES, Aspect.WARNS)
_LONG_CONDITION = 80
_LONG_QUOTES = 100  # A condition and its message together.


def plain_name(found: Contract) -> str:
    return found.name if found.kind == "runtime" else code(clip(found.name, 120))


def in_brief(contracts: Sequence[Contract]) -> list[Contract]:
    """For running text: one warning or all errors of each name, and several new names as a list."""
    contracts = [found for found in contracts if not _only_moved(found)]
    added = Counter(found.kind for found in contracts if found.change == "added")
    brief = []
    for found in contracts:
        quotes = [item for item in found.details if item.kind in _QUOTES]
        rest = [item for item in found.details if item.kind not in _QUOTES]
        if found.change == "added" and added[found.kind] > 1:
            rest = [item for item in rest if item.kind is not Aspect.DEFAULTS_TO]
        if found.kind != "error":
            quotes = quotes[:1]
        elif len(quotes) > MOST_ERRORS:  # Alone, one of them would pass for the change.
            when = quotes[0].old if quotes[0].kind is Aspect.RAISES else ""
            quotes = [replace(quotes[0], kind=Aspect.RAISES_SEVERAL, old=when)]
        brief.append(replace(found, details=(*map(_shortened, quotes), *rest)))
    return brief


def _only_moved(found: Contract) -> bool:
    """The sentence about its old address names this one."""
    return {item.kind for item in found.details} == {RouteAspect.MOVED_FROM}


def _shortened(quote: Detail) -> Detail:
    """Where the two are long, the condition or else the message tells of an error."""
    if not (quote.old and quote.new) or len(quote.old + quote.new) <= _LONG_QUOTES:
        return quote
    return replace(quote, old="") if len(quote.old) > _LONG_CONDITION else replace(quote, new="")


def contract_sentences(
    contracts: Iterable[Contract],
    name: Callable[[Contract], str] = plain_name,
    text: Callable[[str], str] = str,
) -> list[str]:
    """`name` and `text` render a contract's name and what is said of it."""
    alike: dict[tuple[str, str], list[Contract]] = defaultdict(list)
    contracts = list(contracts)
    is_sweep = sum(found.kind == "deprecation" for found in contracts) > _MOST_DEPRECATIONS
    for found in contracts:
        said = "" if is_sweep and found.kind == "deprecation" else detail(found)
        alike[found.kind, said].append(found)
    sentences = []
    for (kind, said), group in alike.items():
        first, names = group[0], listing(list(map(name, group)), _MOST_NAMES)
        stop = "" if said.endswith(('."', '?"', '!"')) else "."
        # The form of a route or an option says what it is; capitals could be any constant.
        is_bare = kind == "setting" and first.change == "removed" and not first.details
        if not said:
            sentences.append(f"New deprecations in {names}.")
        elif is_bare:
            is_one = len({found.name for found in group}) == 1
            said = f"setting {names} was" if is_one else f"settings {names} were"
            sentences.append(f"The {said} removed.")
        elif len({found.name for found in group}) == 1:
            sentences.append(f"{name(first)} {text(said)}{stop}")
        elif first.change == "removed" and not first.details:
            sentences.append(f"{names} were removed.")
        elif first.change == "added" and not first.details and kind in _NEW:
            sentences.append(f"{_NEW[kind]} {names}.")
        else:
            sentences.append(f"Each of {names} {text(said)}{stop}")
    return sentences
