"""Puts one step's question to the model, in the room that there is."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel

from ripplenote.assistant.improve.run import RUN_SCRIPT, Run
from ripplenote.llm.errors import ContextOverflow
from ripplenote.llm.replies import Message
from ripplenote.llm.tokens import estimate_tokens

Shape = TypeVar("Shape", bound=BaseModel)

_MOST_MATERIAL = 40_000
_MOST_SHORTENINGS = 3


def ask(
    run: Run,
    step: str,
    shape: type[Shape],
    material: Callable[[int], str],
    *,
    turns: Sequence[Message] = (),
    max_output: int = 800,
) -> Shape:
    """`material(tokens)` is what the model reads; `turns` follow it. The prompt is the step's."""
    templates = run.workspace.templates
    values = {
        "request": run.request,
        "answers": run.answers,
        "assumptions": run.assumptions,
        "feedback": run.feedback,
        "language": run.workspace.settings.language,
        "new_project": run.options.is_new_project,
        "run_script": RUN_SCRIPT,
    }
    instructions = templates.render(f"prompts/improve_{step}.j2", **values)
    task = templates.render("prompts/improve_task.j2", **values)
    fixed = estimate_tokens("".join([instructions, task, *(turn["content"] for turn in turns)]))
    shortenings = 0
    while True:
        output = min(max_output, run.model.context_tokens // 4)
        room = min(run.model.prompt_allowance(output) - fixed, _MOST_MATERIAL)
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": f"{material(max(room, 0))}\n\n{task}".strip()},
            *turns,
        ]
        try:
            with run.user.waiting():
                return run.model.structured(step, messages, shape, output)
        except ContextOverflow:
            shortenings += 1
            if shortenings > _MOST_SHORTENINGS:
                raise
