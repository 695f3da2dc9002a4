"""The changed functions that nothing could lead a test to. Any doubt keeps a function out."""

from collections.abc import Collection, Sequence

from ripplenote.analysis.change import MODULE, EntryPoint, SymbolChange, name_of, path_of
from ripplenote.analysis.language import SeesHiddenUses
from ripplenote.analysis.languages import by_language, language_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import enclosing
from ripplenote.analysis.testing.leads import Leads, is_test_code, suite_of
from ripplenote.analysis.testing.naming import is_named_after

_FUNCTIONS = ("function", "method")


def find_untested(
    head: Snapshot,
    edited: Sequence[SymbolChange],
    leads: Leads,
    entry_points: Sequence[EntryPoint],
    unexplained: Collection[str],
) -> list[str]:
    """`unexplained` are the edited tests that have no known way to anything changed."""
    entered = {item.id for item in entry_points if not _is_judged_by_its_suite(item)}
    files = {path_of(test) for test in unexplained}
    functions = [
        item
        for item in edited
        if item.kind in _FUNCTIONS and head.role(path_of(item.id)) == "source"
        if not is_test_code(item.id)
    ]
    upstream = {}
    for item in functions:
        if _outermost(head, item.id) != item.id:
            continue
        if suite_of(head, item.id).is_override(item.id):
            continue  # Any call that is written for its base may come to it.
        users = leads.upstream(item.id)
        if users is None or not entered.isdisjoint(users):
            continue
        if any(name_of(user) == MODULE for user in users):
            continue
        if not any(_may_be_meant(head, user, file) for user in users for file in files):
            upstream[item.id] = users
    found = {
        symbol
        for _, ids in by_language(upstream)
        for symbol in suite_of(head, ids[0]).out_of_reach({key: upstream[key] for key in ids})
    }
    # Of nested functions, the outermost one with an edit of its own is named.
    own = [f.id for f in functions if not f.through_member and _outermost(head, f.id) in found]
    return [symbol for symbol in own if set(own).isdisjoint(enclosing(symbol))]


def _is_judged_by_its_suite(entry: EntryPoint) -> bool:
    """Whether the language's suite can tell that no test asks for this route or command."""
    return isinstance(language_of(path_of(entry.id)), SeesHiddenUses)


def _may_be_meant(head: Snapshot, symbol: str, test_file: str) -> bool:
    """Whether a test that was edited in `test_file` may have been edited for `symbol`."""
    path = path_of(symbol)
    if language_of(path) is not language_of(test_file):
        return False
    if path == test_file or is_named_after(path, test_file):
        return True
    text = head.tree.read(test_file) or b""
    return name_of(symbol).partition(".")[0].encode() in text or b"subprocess" in text


def _outermost(snapshot: Snapshot, symbol: str) -> str:
    """The function around it, whose callers decide whether it can run; or else itself."""
    around = (
        s for s in enclosing(symbol) if (d := snapshot.definition(s)) and d.kind in _FUNCTIONS
    )
    return min(around, key=len, default=symbol)
