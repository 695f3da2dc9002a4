"""Can a model name the definitions that a diff changes? Our syntax trees hold the answer."""

from collections.abc import Iterable, Iterator
from functools import partial

from ripplenote.analysis.change import FileChange, Hunk, SymbolChange, name_of, path_of
from ripplenote.analysis.outline import VALUE_KINDS
from ripplenote.analysis.pipeline import analyse
from ripplenote.evaluation.results import Outcome
from ripplenote.evaluation.sampling import Sample, Unsuitable
from ripplenote.evaluation.session import Session
from ripplenote.evaluation.tasks.names import MOST_TOKENS, TOO_LARGE, FileCase, score_names
from ripplenote.git.tree import Tree
from ripplenote.index.hunks import read_lines, shown_hunks
from ripplenote.index.privacy import Privacy
from ripplenote.llm.tokens import estimate_tokens
from ripplenote.regex import Regex

_METHOD = (
    "From a file's diff and its old text, a model names the changed classes, functions and "
    "methods. The answer is what Ripplenote's syntax trees find. The baseline reads git's hunk "
    "headings and the changed lines."
)
_DEFINITION = Regex(r"\b(?:def|class|fn|func|function|struct|interface)\s+(?:\(.*?\) )?(\w+)")


def evaluate(session: Session) -> Outcome:
    return score_names(session, session.cases(partial(_cases, session)), "hunk headings", _METHOD)


def _cases(session: Session, sample: Sample) -> list[FileCase]:
    workspace = session.workspace
    change = analyse(workspace, sample.base, sample.commit.sha, callers=False)
    session.warn_about(sample.commit.sha, change.warnings)
    base, head = Tree(workspace.repo, change.base), Tree(workspace.repo, change.head)
    privacy = Privacy(workspace, head)
    cases = []
    for file in change.files:
        symbols = [s for s in change.symbols if path_of(s.id) == file.path]
        expected = frozenset(name_of(s.id) for s in symbols if _is_asked_for(s, file))
        if not (expected and file.hunks and file.path in sample.paths):
            continue
        if not privacy.may_send(file.path):
            continue
        before = read_lines(privacy, base, file.old_path or file.path)
        after = read_lines(privacy, head, file.path)
        hunks = shown_hunks(file.hunks, before, after, workspace.environment.secrets())
        old, diff = "\n".join(before), "\n".join(_diff(hunks))
        if estimate_tokens(old + diff) > MOST_TOKENS:
            session.left_out[TOO_LARGE] += 1
            continue
        # What left this file is fair to name too, though analysis lists it at its new home.
        moved = [s.old_id for s in change.symbols if s.old_id]
        gone = [old_id for old_id in moved if path_of(old_id) == (file.old_path or file.path)]
        tolerated = frozenset(map(name_of, [*gone, *(symbol.id for symbol in symbols)]))
        shown = {"old": old, "diff": diff}
        cases.append(FileCase(sample.commit, file.path, shown, expected, _guess(file), tolerated))
    if not cases:
        raise Unsuitable("no changed definition to ask about")
    return cases


def _is_asked_for(symbol: SymbolChange, file: FileChange) -> bool:
    only_carried = symbol.change == "moved" and file.status == "renamed" and not symbol.edited
    return not (
        symbol.kind in VALUE_KINDS
        or symbol.through_member
        or symbol.change == "cosmetic"
        or only_carried
    )


def _diff(hunks: Iterable[Hunk]) -> Iterator[str]:
    for hunk in hunks:
        yield f"@@ -{hunk.old_start} +{hunk.new_start} @@"
        yield from hunk.lines


def _guess(file: FileChange) -> frozenset[str]:
    lines = [hunk.heading for hunk in file.hunks]
    lines += [line for hunk in file.hunks for line in hunk.lines if line[:1] != " "]
    return frozenset(found[1] for line in lines if (found := _DEFINITION.search(line)))
