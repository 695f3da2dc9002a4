"""Tests whose text changed, but not what they do."""

from collections.abc import Sequence
from textwrap import dedent

from ripplenote.analysis.change import SymbolChange, path_of
from ripplenote.analysis.python.annotations import only_annotations_differ
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.analysis.symbols.pairing import short_name
from ripplenote.analysis.symbols.renaming import is_imported, swapped_names
from ripplenote.analysis.testing.lines import Lines, source_of

_MOST_COMPARED = 200


def restyled_tests(
    base: Snapshot, head: Snapshot, symbols: Sequence[SymbolChange], tests: Sequence[SymbolChange]
) -> set[str]:
    """Those of `tests` that differ only in name, place, annotations or the names that they use."""
    renames = {(short_name(s.old_id), short_name(s.id)) for s in symbols if s.old_id}
    found = set()
    for test in [test for test in tests if test.change != "added"][:_MOST_COMPARED]:
        old_id = test.old_id or test.id
        before, after = source_of(base, old_id), source_of(head, test.id)
        swaps = swapped_names(before, after).items()
        old_file = base.view(Lines).text(path_of(old_id))
        is_renamed = bool(swaps) and all(
            pair in renames or _is_other_helper(*pair, old_file, head, test.id) for pair in swaps
        )
        is_moved = old_id != test.id and _unnamed(before, old_id) == _unnamed(after, test.id)
        is_retyped = path_of(test.id).endswith(".py") and only_annotations_differ(before, after)
        if is_renamed or is_moved or is_retyped:
            found.add(test.id)
    return found


def _is_other_helper(was: str, now: str, old_file: str, head: Snapshot, test: str) -> bool:
    """One imported function took another's place. A class does not count: it may be expected."""
    new_file = head.view(Lines).text(path_of(test))
    is_swapped = is_imported(was, old_file) and not is_imported(was, new_file)
    return is_swapped and was[0].islower() and is_imported(now, new_file)


def _unnamed(text: str, test: str) -> str:
    """Without what a new name or a new class changes."""
    text = dedent(text).replace(short_name(test), "", 1)
    return text.replace("(self, ", "(", 1).replace("(self)", "()", 1)
