"""The files as the model reads them: whole where they fit, else the parts that matter most."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from ripplenote.analysis.change import MODULE, name_of, path_of
from ripplenote.assistant.errors import ToolError
from ripplenote.assistant.improve.run import Run
from ripplenote.assistant.tools.changes import read_diff
from ripplenote.index.search.terms import with_whole_names
from ripplenote.llm.tokens import clip, estimate_tokens
from ripplenote.records import record
from ripplenote.secrets import redact
from ripplenote.text import decode, is_binary

_BLOCK_LINES = 20
_FRAME_TOKENS = 30  # A file's tags, or the note of a gap.
_LEAST_SHARE = 300  # For a file that is read only beside the ones to edit.


@record
class Excerpt:
    path: str
    text: str
    is_whole: bool  # Nothing is left out, not even a comment.

    def __str__(self) -> str:
        return f'<file path="{self.path}">\n{self.text.rstrip()}\n</file>'


def pull_request_diff(run: Run, tokens: int) -> str:
    """What the pull request, if there is one, did to the chosen files."""
    if run.draft.pull is None:
        return ""
    view = run.draft.view
    changed = {file.path for file in run.draft.pull.files}
    diff = "\n".join(read_diff(view, path=path) for path in run.files if path in changed)
    return f"<pull_request_diff>\n{clip(diff, tokens)}\n</pull_request_diff>" if diff else ""


def read_excerpts(run: Run, about: str, tokens: int) -> list[Excerpt]:
    """`about` is the text whose words tell which parts matter."""
    originals = {path: _text(run, path) for path in dict.fromkeys([*run.draft.edits, *run.files])}
    prepare = run.draft.view.privacy.prepare
    texts = {path: prepare(path, text) for path, text in originals.items() if text is not None}
    words, shown = _words(about), {}
    first = [path for path in texts if path in run.targets or path in run.draft.edits]
    rest = [path for path in texts if path not in first]
    held_back = min(len(rest) * _LEAST_SHARE, tokens // 4)
    for group, spared in ((first, held_back), (rest, 0)):
        # Smallest first, so that what a short file does not need goes to the long ones.
        for done, path in enumerate(sorted(group, key=lambda path: len(texts[path]))):
            share = (tokens - spared) // (len(group) - done) - _FRAME_TOKENS
            text = texts[path]
            if estimate_tokens(text) > share:
                # Before the cut, since a credential is known by what stands around it.
                text = redact(text, run.workspace.environment.secrets())
                text = _best_parts(text, words, _focus(run, path, about), share)
            shown[path] = Excerpt(path, text, text == originals[path])
            tokens -= estimate_tokens(text) + _FRAME_TOKENS
    return [shown[path] for path in texts]


def _text(run: Run, path: str) -> str | None:
    if path not in run.draft.edits and not run.draft.view.privacy.may_send(path):
        return None
    try:
        data = run.draft.read(path)
    except ToolError:
        return None  # An edit to it will say why.
    return None if data is None or is_binary(data) else decode(data)


def _focus(run: Run, path: str, about: str) -> list[range]:
    """The lines that were edited, that a failure points at, or that a chosen definition has."""
    lines = []
    if path in run.draft.edits:
        hunks = (h for file in run.draft.change().files if file.path == path for h in file.hunks)
        lines += [range(hunk.new_start, hunk.new_start + len(hunk.lines)) for hunk in hunks]
    numbers = re.findall(rf'{re.escape(path)}(?::|", line )(\d{{1,7}})', about)
    lines += [range(int(number) - 5, int(number) + 5) for number in numbers]
    names = [name_of(s) for s in run.symbols if path_of(s) == path and name_of(s) != MODULE]
    known = run.draft.snapshot.definitions(path) if names else {}
    return lines + [range(known[n].line, known[n].end_line + 1) for n in names if n in known]


def _best_parts(text: str, words: Collection[str], focus: Sequence[range], tokens: int) -> str:
    lines = text.removesuffix("\n").split("\n")
    starts = range(0, len(lines), _BLOCK_LINES)
    blocks = ["\n".join(lines[start : start + _BLOCK_LINES]) for start in starts]
    matches = [_words(block).intersection(words) for block in blocks]
    spread = Counter(word for found in matches for word in found)
    scores = [sum(1 / spread[word] for word in found) for found in matches]

    def rank(at: int) -> tuple[int, float]:
        first, last = starts[at] + 1, starts[at] + _BLOCK_LINES
        holding = (n for n, span in enumerate(focus) if span.start <= last and first < span.stop)
        # The imports come before all else, and a match brings the lines around it.
        nearby = max(scores[max(at - 1, 0) : at + 2])
        return -1 if at == 0 else next(holding, len(focus)), -(scores[at] + nearby)

    kept = set()
    for at in sorted(range(len(blocks)), key=rank):
        if (size := estimate_tokens(blocks[at]) + _FRAME_TOKENS) <= tokens:
            kept.add(at)
            tokens -= size
    parts = (
        block if at in kept else "[Lines left out here.]"
        for at, block in enumerate(blocks)
        if at in kept or at - 1 in kept or at == 0
    )
    return "\n".join(parts)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", with_whole_names(text).lower()))
