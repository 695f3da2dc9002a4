"""Chooses the files that the model reads: those listed, or its pick after a search."""

from functools import partial

from pydantic import BaseModel

from ripplenote.assistant.improve.asking import ask
from ripplenote.assistant.improve.finding import (
    best_matches,
    focus_on,
    readable_paths,
    repository_map,
)
from ripplenote.assistant.improve.run import Run
from ripplenote.text import count

_CANDIDATES = 15
_MOST_FILES = 8
_BY_SEARCH_ALONE = 4


class FileChoice(BaseModel):
    files: list[str] = []
    symbols: list[str] = []


def choose_files(run: Run) -> None:
    if run.options.files or run.options.is_new_project:
        choose_without_model(run)
        return
    matches = best_matches(run, _CANDIDATES)
    reply = ask(run, "choose", FileChoice, partial(repository_map, run, matches))
    readable = set(readable_paths(run))
    named = dict.fromkeys(path.strip().removeprefix("./") for path in reply.files)
    files = [path for path in named if path in readable]
    if len(files) > _MOST_FILES:
        run.warn(f"The model chose {count(len(files), 'file')}, and reads the first {_MOST_FILES}.")
    if not files and matches:
        run.warn("The model chose no file that it may read, so the search's best matches are used.")
    focus_on(run, files[:_MOST_FILES] or matches[:_BY_SEARCH_ALONE], reply.symbols)


def choose_without_model(run: Run) -> None:
    if not run.options.is_new_project:
        focus_on(run, run.options.files or best_matches(run, _BY_SEARCH_ALONE))
