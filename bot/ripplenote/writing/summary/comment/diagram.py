"""A small Mermaid flowchart of the ways from entry points to the changed code."""

from collections import Counter
from itertools import pairwise

from ripplenote.analysis.change import Change, name_of, path_of
from ripplenote.regex import Regex
from ripplenote.writing.summary.comment.reach import entries_reached
from ripplenote.writing.wording import clip

# Mermaid takes any line with "direction TB" in it for that statement, quoted or not.
_SYNTAX = Regex(r"[^\w ./,-]|_(?![^\W_])|^\W|\.(?= )|(?<=direction) ")
_MAX_NODES = 12


def diagram(change: Change) -> str:
    """Mermaid source. Empty unless it shows which way leads where, or steps that no line names."""
    ways = [way for way in change.ways if len(way) > 1]
    symbols = dict.fromkeys(symbol for way in ways for symbol in way)
    is_news = len({way[-1] for way in ways}) > 1 or any(way[3:] for way in ways)
    if len(ways) < 2 or not is_news or len(symbols) > _MAX_NODES:
        return ""
    labels = {entry.id: entry.label for entry in entries_reached(change)}
    nodes = {symbol: f"n{index}" for index, symbol in enumerate(symbols)}
    lines = ["flowchart LR"]
    for symbol, name in _names(list(nodes), labels).items():
        shape = '(["{}"])' if symbol in labels else '["{}"]'
        lines.append(f"  {nodes[symbol]}{shape.format(_label(name))}")
    calls = dict.fromkeys(call for way in ways for call in pairwise(way))
    calls |= {(u.user, u.used): None for u in change.uses if {u.user, u.used} <= nodes.keys()}
    lines += [f"  {nodes[caller]} --> {nodes[callee]}" for caller, callee in calls]
    changed = dict.fromkeys(nodes[way[-1]] for way in ways)
    lines.append("  classDef changed stroke:#d29922,stroke-width:3px")
    return "\n".join([*lines, f"  class {','.join(changed)} changed"])


def _names(symbols: list[str], labels: dict[str, str]) -> dict[str, str]:
    """Those that would look the same are told apart by their files."""
    names = {symbol: labels.get(symbol, name_of(symbol)) for symbol in symbols}
    uses = Counter(names.values())
    return {
        symbol: f"{name} in {'/'.join(path_of(symbol).split('/')[-2:])}" if uses[name] > 1 else name
        for symbol, name in names.items()
    }


def _label(text: str) -> str:
    """Anything that Mermaid could read as syntax, Markdown or HTML becomes a character code."""
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", clip(text, 60) or "?")
