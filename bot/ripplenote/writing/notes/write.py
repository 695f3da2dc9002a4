"""Writes a release's notes: by rules, with a model's wording when one is on."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from ripplenote.records import record
from ripplenote.release.values import Release
from ripplenote.text import count
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.drafter import drafter_blocks, render_drafter
from ripplenote.writing.notes.lines import Block, blocks_of
from ripplenote.writing.notes.markup import Markup
from ripplenote.writing.notes.page import render_page
from ripplenote.writing.notes.rewording import Wording
from ripplenote.writing.notes.written import lacking

# GitHub refuses over 125,000 characters.
MAX_LENGTH = 120_000

Render = Callable[[Sequence[Block], str], str]


@record
class Notes:
    markdown: str
    writer: Literal["rules", "model"]
    warnings: tuple[str, ...]  # The release's, and the writer's own.
    wording: Wording


def write_notes(
    workspace: Workspace,
    release: Release,
    web_url: str | None,
    limit: int = MAX_LENGTH,
    replies: Mapping[str, str] | None = None,
) -> Notes:
    """`replies` are those of an earlier `Wording`, which need not be paid for again."""
    markup = Markup(web_url, mention=workspace.settings.release.mention_contributors)
    render: Render
    if release.layout:
        wording = Wording()
        make = partial(drafter_blocks, layout=release.layout, markup=markup)
        render = partial(render_drafter, release, release.layout, markup)
    else:
        wording = _wording(workspace, release, replies or {})
        make = partial(blocks_of, wording=wording, markup=markup)
        render = partial(render_page, workspace.templates, release, wording, markup)
    blocks = lacking(release.written, release, make) if release.written else make(release)
    if release.written:
        render = partial(_below, release.written.markdown, render)
    warnings = (*release.warnings, *wording.warnings)
    if len(text := render(blocks, "")) > limit:
        text, missing = _cut(render, blocks, limit, markup, release)
        warnings += (f"The notes were cut to fit {limit:,} characters; {missing} not listed.",)
    return Notes(text, "model" if wording.model else "rules", warnings, wording)


def _below(written: str, render: Render, blocks: Sequence[Block], notice: str) -> str:
    has_more = any(not block.folded for block in blocks)
    parts = (written, "---\n\nAlso in this release:" if has_more else "", render(blocks, notice))
    return "\n\n".join(filter(None, parts))


def _wording(workspace: Workspace, release: Release, replies: Mapping[str, str]) -> Wording:
    model = workspace.models.for_role("writing") if workspace.use_model else None
    if model is None:
        return Wording()
    from ripplenote.writing.notes.model import word_release

    return word_release(workspace, model, release, replies)


def _cut(
    render: Render, blocks: Sequence[Block], limit: int, markup: Markup, release: Release
) -> tuple[str, str]:
    """Keep as many whole lines as fit. The sections come in order of importance."""
    lines = [line for block in blocks for line in block.lines]
    url = markup.compare_url(release)
    pointer = f"; see {markup.link('the full comparison', url)}" if url else ""

    def keeping(kept: int) -> tuple[str, str]:
        dropped = sum(len(line.entries) or 1 for line in lines[kept:])
        missing = count(dropped, "more change is", "more changes are")
        shown, room = [], kept
        for block in blocks:
            if room > 0:
                shown.append(block._replace(lines=block.lines[:room]))
            room -= len(block.lines)
        return render(shown, f"{missing} not listed here, for lack of room{pointer}."), missing

    fitting = bisect_right(range(len(lines)), limit, key=lambda kept: len(keeping(kept)[0]))
    text, missing = keeping(max(fitting - 1, 0))
    # With no lines left, only the credits can still be too long.
    return text if len(text) <= limit else text[:limit].rpartition("\n")[0].rstrip(), missing
