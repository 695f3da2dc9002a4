"""The "Parameters" line: new optional parameters, and the callers that were left without them."""

from ripplenote.analysis.change import Change
from ripplenote.analysis.new_parameters import optional_added
from ripplenote.markup.markdown import code
from ripplenote.text import inflect
from ripplenote.writing.summary.comment.links import Links
from ripplenote.writing.wording import clip, listing

_MOST_TOLD = 2


def new_parameters(change: Change, links: Links) -> str:
    """A new required one is a break, or else every caller is in the diff."""
    sentences = []
    for symbol in sorted(filter(optional_added, change.symbols), key=lambda s: not s.public):
        if callers := links.symbols([u.user for u in change.left_without if u.used == symbol.id]):
            names = [code(clip(name, 80)) for name in optional_added(symbol)]
            sentences.append(
                f"{links.symbol(symbol.id)} gains the optional {listing(names)}; its "
                f"{inflect(len(callers), 'caller')} {listing(callers)} "
                f"{'are' if callers[1:] else 'is'} unchanged."
            )
    return " ".join(sentences[:_MOST_TOLD])
