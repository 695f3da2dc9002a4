"""The model writer: one request words the summary and the squash message."""

import re
from dataclasses import replace
from functools import cached_property

from ripplenote.git.tree import Tree
from ripplenote.index.descriptions import known_descriptions
from ripplenote.index.privacy import Privacy
from ripplenote.intent.reading import Reading, open_types
from ripplenote.llm.errors import ContextOverflow
from ripplenote.llm.model import Model
from ripplenote.llm.tokens import estimate_tokens
from ripplenote.records import record
from ripplenote.text import count
from ripplenote.workspace import Workspace
from ripplenote.writing.check import Known
from ripplenote.writing.summary.areas import ELSEWHERE, divide
from ripplenote.writing.summary.model import briefing, reading
from ripplenote.writing.summary.model.anchors import Anchors
from ripplenote.writing.summary.model.blocks import BlockReader
from ripplenote.writing.summary.model.budget import REPLY_TOKENS, Budget, plan, spendable
from ripplenote.writing.summary.model.excerpts import Excerpt, find_excerpts, reached_files
from ripplenote.writing.summary.model.fitting import size_of
from ripplenote.writing.summary.model.reply import Reader, Reply
from ripplenote.writing.summary.model.visible import Visible, quoting_only
from ripplenote.writing.summary.ranking import rank_files
from ripplenote.writing.wording import Wording, clip

_ATTEMPTS = 5
REACHED_DESCRIBED = 3
_EXAMPLES = 3
_MAX_SEARCHES = 25


@record
class Context:
    """What the model is shown besides the diff and people's words."""

    descriptions: bool = True  # Of the reached files.
    impact: bool = True  # Findings, symbols, entry points, and callers with their excerpts.
    chunked: bool = False  # Read the diff in parts even where one request would hold it.


FULL_CONTEXT = Context()


class ModelWriter:
    def __init__(
        self, workspace: Workspace, intent: Reading, model: Model, context: Context = FULL_CONTEXT
    ) -> None:
        change = intent.change
        self._workspace = workspace
        self._proposal = intent.proposal
        self._conventions = intent.conventions
        self._types = open_types(intent)
        self._model = model
        self._context = context
        self._head = Tree(workspace.repo, change.head)
        self._privacy = Privacy(workspace, self._head, Tree(workspace.repo, change.base))
        self._visible = Visible(change, self._privacy.is_private)
        self._change = quoting_only(self._visible.change, self._privacy.is_indexed)
        self._areas = divide(change)
        self._ranked = rank_files(self._change)
        self._reader = BlockReader(workspace, self._visible, self._privacy, self._head)
        self._tokens = spendable(workspace, model)
        self._warnings: list[str] = []
        self._searches = 0

    def reword(self, wording: Wording) -> tuple[Wording, list[str]]:
        """The rule writer's work in the model's words, with warnings. Raises `ModelError`."""
        readable = {a.name for a in self._areas if any(map(self._reader.may_read, a.files))}
        asked = [row.area for row in wording.rows if row.area in readable - {ELSEWHERE}]
        reply, shown = self._ask_until_it_fits(asked)
        files = filter(self._reader.may_read, self._ranked) if reply.watch else ()
        reader = Reader(self._known(shown), Anchors(files, self._excerpts))
        result = reader.wording(reply, wording, asked)
        if (suggested := reply.type.strip().lower()) in self._types:
            result = replace(result, suggested_type=suggested)
        if removed := len(set(reader.removed)):
            remark = (
                f"Part of the model's text was removed: it held {count(removed, 'reference')} "
                "to things that are not in the change or the repository."
            )
            result = replace(result, remarks=(remark,))
        return result, [*self._warnings, *result.remarks]

    def _ask_until_it_fits(self, areas: list[str]) -> tuple[Reply, str]:
        # An overflow teaches the model its true context, which the next plan then follows.
        # Parts race, so what they taught is kept: a rerun must plan alike to reuse the replies.
        store, setting = self._workspace.cache.replies, self._workspace.settings.models
        key = f"context:2:{self._model.name}:{setting.context_tokens}:{self._change.head}"
        if learnt := store.get([key]).get(key):
            self._model.narrow_context(int(learnt))
        for _ in range(_ATTEMPTS - 1):
            budget = plan(self._workspace, self._model, self._tokens)
            try:
                return self._ask(areas, budget)
            except ContextOverflow:
                store.put({key: str(self._model.context_tokens)})
        return self._ask(areas, plan(self._workspace, self._model, self._tokens))

    def _ask(self, areas: list[str], budget: Budget) -> tuple[Reply, str]:
        """The reply, and the code and facts that it was made from."""
        render = self._workspace.templates.render
        language = self._workspace.settings.language
        instructions = render(
            "prompts/summary.j2", language=language, areas=areas, types=self._types
        )
        room = budget.request - estimate_tokens(instructions)
        selection = reading.select(self._ranked, self._reader, budget, room - budget.briefing)
        sections = briefing.within(self._sections(selection), budget.briefing)
        room -= estimate_tokens(
            render("prompts/summary_change.j2", sections=sections, diff=" ", is_noted=True)
        )
        blocks = selection.blocks
        diff = reading.join(blocks)
        is_noted = bool(blocks) and (self._context.chunked or sum(map(size_of, blocks)) > room)
        told = (
            reading.take_notes(self._workspace, self._model, blocks, budget, room)
            if is_noted
            else diff
        )
        prompt = render(
            "prompts/summary_change.j2", sections=sections, diff=told, is_noted=is_noted
        )
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": prompt},
        ]
        longest = min(REPLY_TOKENS, self._model.context_tokens // 3)
        reply = self._model.structured("summary", messages, Reply, longest, cached=True)
        self._warnings += selection.warnings
        # Notes and descriptions are a model's own words, so they vouch for nothing.
        facts = briefing.analysis_found(self._change).values()
        excerpts = (excerpt.text for excerpt in self._excerpts)
        return reply, "\n".join([diff, *excerpts, *(line for lines in facts for line in lines)])

    def _sections(self, selection: reading.Selection) -> briefing.Sections:
        sections = briefing.people_said(self._change, self._proposal)
        examples = [text.partition("\n")[0] for text in self._conventions.examples[:_EXAMPLES]]
        sections["Earlier subjects, for style"] = [clip(subject, 100) for subject in examples]
        shown = {block.path for block in selection.blocks}
        if self._context.impact:
            sections |= briefing.analysis_found(self._change, shown - set(selection.shortened))
            sections["Unchanged code that uses it"] = [found.text for found in self._excerpts]
        if self._context.descriptions:
            sections |= briefing.described(self._descriptions)
        masked = {name: list(map(self._visible.mask, lines)) for name, lines in sections.items()}
        return masked | briefing.not_shown([f for f in self._ranked if f.path not in shown])

    @cached_property
    def _excerpts(self) -> list[Excerpt]:
        return find_excerpts(self._change, self._reader.source) if self._context.impact else []

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        """Cached, or made by rules. The changed files need none, as the diff shows them."""
        paths = [path for path in reached_files(self._change) if self._privacy.may_send(path)]
        return known_descriptions(self._workspace, self._head, paths[:REACHED_DESCRIBED])

    def _known(self, shown: str) -> Known:
        proposal = self._proposal
        said = briefing.people_said(self._change, proposal)
        numbers = [f"#{proposal.number}"] if proposal.number else []
        # A changelog or a comment can cite an issue. Only people's words can close one.
        numbers += re.findall(r"(?<![\w&/])#[1-9]\d*\b", shown)
        paths = [path for file in self._ranked for path in (file.path, file.old_path) if path]
        return Known.from_texts(
            [*numbers, *(line for lines in said.values() for line in lines)],
            self._is_in_repo,
            code=[shown, *paths],
        )

    def _is_in_repo(self, name: str) -> bool:
        if any(f"/{name}/" in f"/{path}/" for path in self._head.blobs):
            return True
        self._searches += 1
        is_word = name.isidentifier() and self._searches <= _MAX_SEARCHES
        return is_word and bool(self._head.mentioning([name]))
