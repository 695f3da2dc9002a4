"""Asks the user what the request leaves open, one question at a time."""

from functools import cache, partial

from pydantic import BaseModel

from ripplenote.assistant.improve.asking import ask
from ripplenote.assistant.improve.finding import best_matches, repository_map
from ripplenote.assistant.improve.run import Run


class Clarification(BaseModel):
    question: str = ""
    assumptions: list[str] = []


def clarify(run: Run) -> None:
    if not run.options.clarify:
        return
    material = cache(partial(repository_map, run, run.options.files or best_matches(run, 8)))
    for _ in range(run.settings.max_questions):
        reply = ask(run, "clarify", Clarification, material)
        if not (question := reply.question.strip()):
            return
        run.user.say(question)
        answer = (run.user.ask("Your answer, or c to let the model assume: ") or "").strip()
        if answer.lower() in ("c", ""):
            run.assumptions = [text.strip() for text in reply.assumptions if text.strip()]
            for assumption in run.assumptions:
                run.user.say(f"Assuming: {assumption}")
            return
        run.answers.append((question, answer))
